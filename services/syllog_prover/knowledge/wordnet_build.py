"""Builds the bundled lexicon from the WordNet database: `python -m syllog_prover.knowledge.wordnet_build`."""

import argparse
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from syllog import artefacts
from syllog.logic.vocabulary import symbol_for, word_for
from syllog.morphology import lemmatise
from syllog.wordnet import LEXICOGRAPHER_FILES, Synset, WordNet
from syllog_prover.knowledge.wordnet import FILE, FOLDER, FORMAT_VERSION, KIND

_ANTONYM_SENSES = 2
_PREPOSITIONS = ("into", "in", "with", "on", "from", "through")


def build(wordnet: WordNet, folder: Path) -> None:
    senses = {key: _common_senses(wordnet, *key) for key in sorted(wordnet.senses)}
    words = {key: index for index, key in enumerate(senses)}
    synsets = {identifier: index for index, identifier in enumerate(wordnet.synsets)}
    antonyms: list[set[int]] = [set() for _ in words]
    derivations: list[set[int]] = [set() for _ in words]
    for synset in wordnet.synsets.values():
        for pointer in synset.pointers:
            table = {"antonym": antonyms, "derivation": derivations, "pertainym": derivations}.get(
                pointer.relation
            )
            target = wordnet.synsets[pointer.target]
            for head, tail in wordnet.word_links(synset, pointer) if table else ():
                one, other = (head.lower(), synset.pos), (tail.lower(), target.pos)
                if (
                    synset.id in senses[one][:_ANTONYM_SENSES]
                    and target.id in senses[other][:_ANTONYM_SENSES]
                ):
                    table[words[one]].add(words[other])  # type: ignore[index]
    lists = {
        "senses": [[synsets[identifier] for identifier in found] for found in senses.values()],
        "members": [
            [words[key] for lemma in s.lemmas if s.id in senses[key := (lemma.lower(), s.pos)]]
            for s in wordnet.synsets.values()
        ],
        "parents": [[synsets[parent] for parent in _parents(s)] for s in wordnet.synsets.values()],
        "antonyms": [sorted(found) for found in antonyms],
        "derivations": [sorted(found) for found in derivations],
    }
    arrays = {
        "words": _text([f"{word_for(symbol_for(lemma))}.{pos}" for lemma, pos in words]),
        "phrases": _text(sorted(set(_definitions(wordnet, senses)))),
        "tagged": np.array([wordnet.senses[key].tagged for key in words], np.uint8),
        "domains": np.array(
            [LEXICOGRAPHER_FILES.index(s.lexicographer_file) for s in wordnet.synsets.values()], np.uint8
        ),
    }
    for name, rows in lists.items():
        arrays[name] = np.array([item for row in rows for item in row], np.int32)
        arrays[f"{name}_starts"] = np.array([0, *accumulate(map(len, rows))], np.int32)
    np.savez_compressed(folder / FILE, allow_pickle=False, **arrays)
    artefacts.seal(folder, KIND, FORMAT_VERSION, [FILE])


def _text(lines: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _common_senses(wordnet: WordNet, lemma: str, pos: str) -> list[str]:
    """Without the proper names, if it has others: a crane is not Stephen Crane."""
    senses = wordnet.senses[lemma, pos].synsets
    return [sense for sense in senses if lemma in wordnet.synsets[sense].lemmas] or list(senses)


def _parents(synset: Synset) -> list[str]:
    return (
        synset.targets("similar_to") if synset.satellite else synset.targets("hypernym", "instance_hypernym")
    )


def _definitions(wordnet: WordNet, senses: dict[tuple[str, str], list[str]]) -> Iterator[str]:
    """Phrase rules from the glosses that are whole definitions: "a young dog", "cut into slices"."""
    for (lemma, pos), found in senses.items():
        if not lemma.isalpha() or len(lemma) < 3:
            continue
        for rank, synset in enumerate(wordnet.synsets[sense] for sense in found[:2]):
            above = [wordnet.synsets[parent] for parent in _parents(synset)]
            above += [wordnet.synsets[parent] for nearer in above for parent in _parents(nearer)]
            kinds = {name for parent in above for name in parent.lemmas} - {lemma}
            clause = re.sub(r"\(.*?\)", "", synset.definition).split(";")[0]
            words = [word for word in clause.split() if word not in ("a", "an")]
            if not all(word.isalpha() and word.islower() and symbol_for(word) == word for word in words):
                continue
            # Only the first sense may be unfolded, but a phrase may be folded into the second too.
            arrow = "->" if rank else "<->"
            if pos == "n" and len(words) == 2 and words[1] in kinds and (words[0], "a") in senses:
                yield f"{words[0]}(x) {words[1]}(x) {arrow} {lemma}(x)"
            elif pos == "v" and len(words) == 2 and words[0] in kinds and words[1].endswith("ly"):
                yield f"{words[0]}.v(e) {words[1]}(e) {arrow} {lemma}.v(e)"
            elif pos == "v" and len(words) == 3 and words[1] in _PREPOSITIONS and (words[0], "v") in senses:
                noun = lemmatise(words[2], "NNS")
                if (noun, "n") in senses and words[0] != lemma:
                    yield f"{words[0]}.v(e) {words[1]}(e,y) {noun}(y) {arrow} {lemma}.v(e)"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with data.noun, index.noun and the rest")
    build(WordNet.read(parser.parse_args().wordnet), FOLDER)

"""Builds the bundled lexicon from the WordNet database: `python -m syllog_prover.knowledge.wordnet_build`."""

import argparse
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from syllog import artefacts
from syllog.lexical.taxonomy.wordnet import FILE, FOLDER, FORMAT_VERSION, KIND
from syllog.logic.vocabulary import symbol_for, word_for
from syllog.wordnet import LEXICOGRAPHER_FILES, Synset, WordNet
from syllog_prover.knowledge.glosses import definitions

_ANTONYM_SENSES = 2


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
        "definitions": _text([f"{word}\t{';'.join(found)}" for word, found in definitions(wordnet, senses)]),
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
    if "wheeled_vehicle" in synset.lemmas:  # WordNet also makes it a container, which no bicycle is
        return synset.targets("hypernym")[:1]
    return (
        synset.targets("similar_to") if synset.satellite else synset.targets("hypernym", "instance_hypernym")
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with data.noun, index.noun and the rest")
    build(WordNet.read(parser.parse_args().wordnet), FOLDER)

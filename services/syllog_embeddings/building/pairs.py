"""Word pairs grouped by relation, from which the relation network learns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, permutations
from pathlib import Path

from syllog.lexical.morphology import lemmatise
from syllog.triples import Link
from syllog.wordnet import Synset, WordNet
from syllog_embeddings.building.glosses import gloss_pairs

EXAMPLES = Path(__file__).with_name("relation_examples.txt")

_INFLECTIONS = {
    "NNS": "plural",
    "VBZ": "present",
    "VBG": "gerund",
    "VBD": "past",
    "JJR": "comparative",
    "JJS": "superlative",
}
_PREFIXES = "un in im dis non re over under mis pre anti de out sub inter"
_SUFFIXES = """
    less ful ly ness er or ist ism ity ion ation ment able ive al ous y ic ize ish ance ence ship hood ess
    an ian ese
"""
# One name for a relation that several sources have.
_COMMON_NAMES = {
    "is_a": "hypernym",
    "part_holonym": "part_of",
    "member_holonym": "member_of",
    "substance_holonym": "substance_of",
    "instance_hypernym": "instance_of",
    "similar_to": "synonym",
}


def by_source(
    words: Sequence[str], wordnet: WordNet, conceptnet: Sequence[Link]
) -> dict[str, Iterator[Link]]:
    return {
        "written": written_examples(),
        "wordnet": wordnet_pairs(wordnet),
        "conceptnet": conceptnet_pairs(conceptnet),
        "form": chain(inflection_pairs(words, wordnet), affix_pairs(wordnet)),
        "gloss": gloss_pairs(wordnet),
    }


def written_examples() -> Iterator[Link]:
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, pairs = line.split(": ")
            for pair in pairs.split(", "):
                head, tail = pair.split()
                yield head, name, tail


def wordnet_pairs(wordnet: WordNet) -> Iterator[Link]:
    """Links between first senses. After "/" comes a finer class, which is learned but not shown."""
    for synset in wordnet.synsets.values():
        usual = _first_sense_lemmas(wordnet, synset)
        yield from ((head, f"synonym/{synset.pos}", tail) for head, tail in permutations(usual, 2))
        for pointer in synset.pointers:
            if not usual or re.search("hyponym|meronym|_member|usage", pointer.relation):
                continue
            target = wordnet.synsets[pointer.target]
            relation = _COMMON_NAMES.get(pointer.relation, pointer.relation)
            name = f"{relation}/{synset.lexicographer_file}/{target.pos}"
            for head, tail in wordnet.word_links(synset, pointer):
                if head in usual and wordnet.sense_rank(tail, target) < 2:
                    yield head, name, tail
        for name, path in (
            ("hypernym/distant", ["hypernym", "hypernym"]),
            ("same_kind/wordnet", ["hypernym", "hyponym"]),
            ("antonym/indirect", ["similar_to", "antonym"]),
            ("antonym/indirect", ["similar_to", "antonym", "similar_to"]),
        ):
            ends = [synset]
            for relation in path:
                ends = [wordnet.synsets[target] for end in ends for target in end.targets(relation)]
            # Neighbours in a long list of siblings are enough, and spread the pairs over all of them.
            ends = sorted(ends, key=lambda end: (end.id <= synset.id, end.id))[:4]
            tails = [lemma for end in ends for lemma in _first_sense_lemmas(wordnet, end)[:1]]
            yield from ((head, name, tail) for head in usual[:2] for tail in tails)


def conceptnet_pairs(triples: Sequence[Link]) -> Iterator[Link]:
    for head, relation, tail in triples:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", relation).lower()
        yield head, _COMMON_NAMES.get(name, name), tail


def inflection_pairs(words: Sequence[str], wordnet: WordNet) -> Iterator[Link]:
    verb_forms = defaultdict(list)
    for word in words:
        for tag, name in _INFLECTIONS.items():
            pos = {"N": "n", "V": "v", "J": "a"}[tag[0]]
            lemma = lemmatise(word, tag)
            ending = {"VBZ": "s", "VBG": "ing"}.get(tag, "")
            if lemma == word or (lemma, pos) not in wordnet.senses or not word.endswith(ending):
                continue
            if (tag == "VBD" and word.endswith(("ing", "s"))) or (
                pos == "a" and word.endswith("st") != (tag == "JJS")
            ):
                continue
            # "walks" is both a plural and a verb; it goes to the lemma's commoner part of speech.
            rival = wordnet.senses.get((lemma, "v" if tag == "NNS" else "n"))
            if tag not in ("NNS", "VBZ") or not rival or rival.tagged <= wordnet.senses[lemma, pos].tagged:
                yield lemma, name, word
                if pos == "v":
                    verb_forms[lemma].append((name, word))
    for forms in verb_forms.values():
        yield from (
            (a, f"{first}_to_{second}", b)
            for (first, a), (second, b) in permutations(forms, 2)
            if first < second
        )


def affix_pairs(wordnet: WordNet) -> Iterator[Link]:
    lemmas = dict.fromkeys(lemma for lemma, _ in wordnet.senses if lemma.isalpha())
    for stem in (lemma for lemma in lemmas if len(lemma) > 3):
        yield from (
            (stem, f"prefix_{prefix}", prefix + stem)
            for prefix in _PREFIXES.split()
            if prefix + stem in lemmas
        )
        bases = dict.fromkeys([stem, stem.removesuffix("e"), re.sub("y$", "i", stem), stem + stem[-1]])
        for suffix in _SUFFIXES.split():
            yield from (
                (stem, f"suffix_{suffix}", base + suffix) for base in bases if base + suffix in lemmas
            )


def _first_sense_lemmas(wordnet: WordNet, synset: Synset) -> list[str]:
    return [lemma for lemma in synset.lemmas if wordnet.sense_rank(lemma, synset) == 0]

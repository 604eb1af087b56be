"""English lemmas, by WordNet's method: irregular forms first, then endings checked against its words."""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import TypedDict

from syllog import artefacts

FOLDER = Path(__file__).parent / "data"
KIND, FORMAT_VERSION, FILE = "morphology", 1, "english.json.gz"

_VERB_ENDINGS = {
    "VBZ": (("s", ""), ("es", ""), ("ies", "y")),
    "VBG": (("ing", "e"), ("ing", "")),
    "VBD": (("ed", "e"), ("ed", ""), ("ied", "y")),
}
_PLURAL = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))
_COMPARATIVE = (("er", "e"), ("er", ""), ("ier", "y"))
_SUPERLATIVE = (("est", "e"), ("est", ""), ("iest", "y"))
# Penn tag -> WordNet's part of speech, and the endings to try.
_INFLECTED = {
    **{tag: ("v", endings) for tag, endings in _VERB_ENDINGS.items()},
    "VBN": ("v", _VERB_ENDINGS["VBD"]),
    "NNS": ("n", _PLURAL),
    "NNPS": ("n", _PLURAL),
    "JJR": ("a", _COMPARATIVE),
    "RBR": ("a", _COMPARATIVE),
    "JJS": ("a", _SUPERLATIVE),
    "RBS": ("a", _SUPERLATIVE),
}
_ANY_TAG = {"n't": "not", "nt": "not", "'m": "be", "'re": "be", "'ve": "have", "'ll": "will", "an": "a"}
_AS_VERB = {
    **dict.fromkeys(("installed", "installing"), "install"),
    **dict.fromkeys(("am", "are", "is", "was", "were", "been", "being", "'s", "s", "m", "re", "ai"), "be"),
    **dict.fromkeys(("has", "had", "'d", "ve"), "have"),
    "does": "do",
    "gon": "go",
    "wan": "want",
    "lying": "lie",
    "dying": "die",
    "tying": "tie",
}
_BY_TAG = {
    "MD": {"ca": "can", "wo": "will", "sha": "shall", "'d": "would", "d": "would", "ll": "will"},
    "TO": {"na": "to", "ta": "to"},
    "PRP": {"'s": "us"},
    "NNS": {"people": "person", "fries": "fry"},
    "RBR": {"better": "well"},
    "RBS": {"best": "well"},
}
# They look inflected, but the semantics needs them as they are.
_UNCHANGED = frozenset({"more", "most", "less", "least", "clothes", "pants", "shorts", "jeans", "series"})


class WordClass(TypedDict):
    senses: dict[str, int]  # lemma -> how many of its senses were seen in a corpus
    irregular: dict[str, list[str]]


@cache
def _word_classes() -> dict[str, WordClass]:
    artefacts.verify(FOLDER, KIND, FORMAT_VERSION)
    classes: dict[str, WordClass] = json.loads(gzip.decompress((FOLDER / FILE).read_bytes()))
    return classes


@lru_cache(maxsize=65536)
def lemmatise(word: str, penn_tag: str) -> str:
    """The lower-case dictionary form. `'s` as a verb is `be`; only its category can show that it is not."""
    word = word.lower().replace("’", "'")
    special = _AS_VERB if penn_tag.startswith("VB") else _BY_TAG.get(penn_tag, {})
    if lemma := special.get(word) or _ANY_TAG.get(word):
        return lemma
    if penn_tag not in _INFLECTED or word in _UNCHANGED:
        return word
    prefix, hyphen, last = word.rpartition("-")
    return prefix + hyphen + _uninflect(last, *_INFLECTED[penn_tag])


def is_known(word: str, *word_classes: str) -> bool:
    """Whether WordNet has the word in one of the classes n, v and a. A noun may be plural."""
    return any(
        form in _word_classes()[word_class]["senses"]
        for word_class in word_classes
        for form in (word.lower(), lemmatise(word, "NNS" if word_class == "n" else "XX"))
    )


def _uninflect(word: str, word_class: str, endings: tuple[tuple[str, str], ...]) -> str:
    senses, irregular = _word_classes()[word_class]["senses"], _word_classes()[word_class]["irregular"]
    stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old) and word != old]
    undoubled = [stem[:-1] for stem in stems if len(stem) > 3 and stem[-1] == stem[-2]]
    known = [lemma for lemma in irregular.get(word, []) + stems if lemma in senses and len(lemma) > 1]
    if word_class == "n" and senses.get(word, 0) > 0 and not any(senses[lemma] for lemma in known):
        return word  # "gas" is not the plural of "ga"
    if known := known or [lemma for lemma in undoubled if lemma in senses]:
        # A short stem would have doubled its last letter: "hoping" is not "hop", though "singing" is "sing".
        return max(known, key=lambda lemma: (senses[lemma] > 0, lemma in irregular.get(word, ())))
    if word in senses or not stems or word.endswith("ss") or (word_class == "n" and word.endswith("us")):
        return word
    return _guess(word, stems)


def _guess(word: str, stems: list[str]) -> str:
    if word.endswith("uses") and word[-5:-4] not in "aeiou":
        return word[:-2]
    if word.endswith(("ies", "ied", "sses", "shes", "ches", "xes", "men", "zzes")):
        return stems[-1]
    return stems[0] if word.endswith("s") or stems[-1].endswith(("iz", "at", "v", "c")) else stems[-1]

"""Web text has vectors for "techer" and "wierd". They are not words, and a caller is better told so."""

import re

import numpy as np
from rapidfuzz.distance import OSA
from wordfreq import zipf_frequency

from syllog.lexical.morphology import lemmatise
from syllog.wordnet import WordNet
from syllog_embeddings.vectors import Floats, Ids
from syllog_embeddings.vocabulary import Vocabulary

_TAGS = (("NNS", "n"), ("VBZ", "v"), ("VBG", "v"), ("VBD", "v"), ("JJR", "a"), ("JJS", "a"))
_PREFIXED = re.compile(r"(?:re|un|over)(.{4,})")
_COMMON_ROWS = 12_000
_SHORTEST = 5
# On the Zipf scale, where 1 is a factor of ten. Names and new coinages are seldom so far below a neighbour.
_RARER_BY, _UNATTESTED = 1.3, 2.0
_LEAST_COSINE = 0.3


def well_spelt(vocabulary: Vocabulary, vectors: Floats, wordnet: WordNet) -> Ids:
    """Every row but those that WordNet lacks and that are one slip from a far commoner word.

    That word must also be near in meaning, unless the rare one is all but unattested.
    """
    lemmas = {lemma for lemma, _ in wordnet.senses}

    def bases(word: str) -> set[str]:
        return {lemma for tag, pos in _TAGS if (lemma := lemmatise(word, tag), pos) in wordnet.senses}

    def is_slip_for(word: str, near: str) -> bool:
        if OSA.distance(word, near) != 1 or not near.isalpha() or not (near in lemmas or bases(near)):
            return False
        if (own := bases(word)) and own.isdisjoint(bases(near)):
            return False
        frequency = zipf_frequency(word, "en")
        cosine = float(vectors[vocabulary.find(word)].dot(vectors[vocabulary.find(near)]))
        is_rarer: bool = zipf_frequency(near, "en") >= frequency + _RARER_BY
        return is_rarer and (frequency < _UNATTESTED or cosine >= _LEAST_COSINE)

    def is_word(word: str) -> bool:
        if len(word) < _SHORTEST or not word.isalpha() or word in lemmas:
            return True
        if (prefixed := _PREFIXED.fullmatch(word)) and (prefixed[1], "v") in wordnet.senses:
            return True
        # "Occured" looks like a form of "occur", and only "occurred" shows that it is not.
        doubled = [word[: place + 1] + word[place:] for place in (len(word) - 3, len(word) - 4)]
        near = doubled if bases(word) else vocabulary.near_spellings(word, 6)
        return not any(vocabulary.find(other) is not None and is_slip_for(word, other) for other in near)

    return np.flatnonzero([row < _COMMON_ROWS or is_word(word) for row, word in enumerate(vocabulary.words)])

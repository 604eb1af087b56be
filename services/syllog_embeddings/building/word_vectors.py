"""Chooses the bundled vocabulary, and gives each word one vector from its usage and its definitions."""

import re
from collections.abc import Sequence

import numpy as np
import wordfreq
from scipy import sparse

from syllog.lexical.morphology import lemmatise
from syllog.triples import Link
from syllog.wordnet import WordNet
from syllog_embeddings.codes import random_rotation
from syllog_embeddings.retrofit import Links
from syllog_embeddings.vectors import Floats, VectorTable, normalise
from syllog_embeddings.vocabulary import Vocabulary, fold

WIDTH = 320
_COMMON_WORDS = 55_000
_STEM_WORDS = 12_000
_DEFINITION_WEIGHT = 0.6
_PHRASE_PART_RANK = 20_000
_EVERYDAY_FILES = ("noun.artifact", "noun.food", "verb.")
_AFFIXED = re.compile(r"(?:un|re|over)(.{4,})|(.{3,})(?:ness|less|able|ly|er|est|ment)")
_PLAIN = re.compile(r"[a-z]+(?:[_'-][a-z]+)*")


def choose_words(usage: Vocabulary, wordnet: WordNet) -> list[str]:
    """Most frequent first: common words, their derivatives, and WordNet's lemmas but for the most obscure."""
    listed = wordfreq.top_n_list("en", 400_000)
    ranks = {word: rank for rank, word in enumerate(listed)}
    attested = [word for word in listed if word.isascii() and word.isalpha() and usage.find(word) is not None]
    words = attested[:_COMMON_WORDS]
    stems = set(attested[:_STEM_WORDS])
    for word in usage.words:
        match = word.isascii() and word.isalpha() and word.islower() and _AFFIXED.fullmatch(word)
        if match and (stem := match[1] or match[2]) and {stem, stem + "e", re.sub("i$", "y", stem)} & stems:
            words.append(word)
    for (lemma, _), senses in wordnet.senses.items():
        synset = wordnet.synsets[senses.synsets[0]]
        parts = fold(lemma).split("_")
        everyday = (senses.tagged or synset.lexicographer_file.startswith(_EVERYDAY_FILES)) and all(
            ranks.get(part, _PHRASE_PART_RANK) < _PHRASE_PART_RANK for part in parts
        )
        plain_word = len(parts) == 1 and synset.pos in "av"  # unattested nouns are mostly jargon
        is_name = lemma not in synset.lemmas
        wanted = usage.find(lemma) is not None or (not is_name and (lemma in ranks or everyday or plain_word))
        if wanted and _PLAIN.fullmatch(lemma):
            words.append(lemma.replace("_", " "))
    distinct = {fold(word): word for word in reversed(words)}
    return sorted(distinct.values(), key=lambda word: (ranks.get(word, len(ranks)), word))


def word_vectors(
    vocabulary: Vocabulary, usage: VectorTable, wordnet: WordNet, definitions: Floats, triples: Sequence[Link]
) -> Floats:
    """A word that lacks either view has it predicted from the other, and from the words it is linked to."""
    find = Vocabulary(usage.words).find
    rows = np.array([-1 if (row := find(word)) is None else row for word in vocabulary.words])
    used = np.zeros((len(rows), usage.vectors.shape[1]), np.float32)
    used[rows >= 0] = _half_whitened(usage.vectors[rows[rows >= 0]])
    defined = normalise(
        _sense_weights(vocabulary, wordnet) @ normalise(definitions - definitions.mean(axis=0))
    )

    parts = [(word, "part", part) for word in vocabulary.words for part in fold(word).split("_")]
    linked, in_phrase = (
        _mean_of_tails(Links.match(links, vocabulary.find), used) for links in (triples, parts)
    )
    _predict_missing(used, np.hstack([defined, linked]))
    used[rows < 0] = normalise(used + 0.5 * in_phrase)[rows < 0]
    _predict_missing(defined, used)

    joint = np.hstack([used, _DEFINITION_WEIGHT * defined])
    common = joint[:_COMMON_WORDS]
    axes = np.linalg.svd(common.T @ common)[0][:, :WIDTH]
    return normalise(joint @ (axes @ random_rotation(axes.shape[1])))


def _half_whitened(vectors: Floats) -> Floats:
    """A few directions, which mostly tell frequency, would otherwise rule every cosine."""
    common = slice(40_000)
    vectors = normalise(normalise(vectors) - vectors[common].mean(axis=0))
    axes, variances, _ = np.linalg.svd(vectors[common].T @ vectors[common])
    return normalise(vectors @ (axes * variances**-0.25))


def _sense_weights(vocabulary: Vocabulary, wordnet: WordNet) -> sparse.csr_array:
    """A row for each word and a column for each synset. Early and attested senses weigh most."""
    columns = {synset: column for column, synset in enumerate(wordnet.synsets)}
    weights = sparse.dok_array((len(vocabulary), len(columns)), dtype=np.float32)
    for row, word in enumerate(vocabulary.words):
        key = word.replace(" ", "_")
        entries = [(key, pos) for pos in "nvar"]
        entries += [
            (lemmatise(key, tag), pos)
            for tag, pos in (("NNS", "n"), ("VBZ", "v"), ("VBG", "v"), ("VBD", "v"))
        ]
        for lemma, pos in dict.fromkeys(entry for entry in entries if entry in wordnet.senses):
            senses = wordnet.senses[lemma, pos]
            for rank, synset in enumerate(senses.synsets):
                weight = (2 if rank < senses.tagged else 1) * (1 + senses.tagged) ** 0.5 / (rank + 1)
                is_name = lemma not in wordnet.synsets[synset].lemmas
                weights[row, columns[synset]] = weight / 2 if is_name or lemma != key else weight
    return weights.tocsr()


def _mean_of_tails(links: Links, vectors: Floats) -> Floats:
    adjacency = sparse.csr_array(
        (np.ones(len(links), np.float32), (links.heads, links.tails)), (len(vectors),) * 2
    )
    return normalise(adjacency @ vectors)


def _predict_missing(targets: Floats, inputs: Floats) -> None:
    """Fills the zero rows of `targets` by ridge regression."""
    known = targets.any(axis=1)
    seen = inputs[known]
    mapping = np.linalg.solve(
        seen.T @ seen + np.eye(seen.shape[1], dtype=np.float32), seen.T @ targets[known]
    )
    targets[~known] = normalise(inputs[~known] @ mapping)

from collections import defaultdict

import numpy as np
import pytest

from syllog_embeddings.retrofit import Links, retrofit
from syllog_embeddings.vocabulary import Vocabulary

RELATIONS = ["synonym", "antonym", "IsA", "part of", "rare"]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def random_problem(seed):
    """Wider than one block of columns, with repeated triples, and words in no triple."""
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(30, 40)).astype(np.float32)
    ends = [random.choice(25, 2, replace=False) for _ in range(60)]
    triples = [(int(head), RELATIONS[random.integers(4)], int(tail)) for head, tail in ends]
    return vectors, [*triples, triples[0], (3, "rare", 4)]


def fitted(vectors, triples, *settings):
    vectors = vectors.copy()
    retrofit(vectors, Links.match(triples, int), *settings)
    return vectors


def paper_loop(vectors, triples, steps):
    for n in range(1, steps + 1):
        f, offsets, proposals = 1 / (n + 1), defaultdict(list), defaultdict(list)
        for head, relation, tail in triples:
            offsets[relation].append(vectors[tail] - vectors[head])
        for head, relation, tail in triples:
            b, c, d = vectors[head], vectors[tail], np.mean(offsets[relation], axis=0)
            m = (b + c) / 2
            proposals[head].append(b * (1 - f) + (m - d / 2) * f)
            proposals[tail].append(c * (1 - f) + (m + d / 2) * f)
        vectors = np.array([np.mean(proposals.get(row, [old]), axis=0) for row, old in enumerate(vectors)])
    return vectors


def default_loop(vectors, triples, steps):
    for n in range(1, steps + 1):
        offsets, pulls, weights = defaultdict(list), np.zeros_like(vectors), np.full(len(vectors), 2.0)
        for head, relation, tail in triples:
            offsets[relation].append(vectors[tail] - vectors[head])
        for head, relation, tail in triples:
            d = np.sum(offsets[relation], axis=0) / (len(offsets[relation]) + 2)
            for own, other, sign in ((head, tail, -1), (tail, head, 1)):
                gap = vectors[other] - vectors[own]
                special = {"synonym": (2, gap), "antonym": (6, -vectors[other] / 2)}
                weight, pull = special.get(relation, (1, gap + sign * d))
                pulls[own] += weight * pull
                weights[own] += weight
        vectors = vectors + pulls / weights[:, None] / 2 / (n + 1)
    return vectors


def faruqui_loop(first, triples, steps):
    neighbours = defaultdict(set)
    for head, relation, tail in triples:
        if relation != "antonym":
            neighbours[head].add(tail)
            neighbours[tail].add(head)
    vectors = first
    for _ in range(steps):
        means = [vectors[list(neighbours[row] or [row])].mean(axis=0) for row in range(len(first))]
        vectors = (first + means) / 2
    return vectors


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("method", "loop", "steps"),
    [("paper", paper_loop, 100), ("default", default_loop, 5), ("faruqui", faruqui_loop, 10)],
)
def test_the_vectorised_update_equals_a_plain_loop(method, loop, steps, seed):
    vectors, triples = random_problem(seed)
    expected = unit(loop(unit(vectors.astype(float)), triples, steps))
    np.testing.assert_allclose(fitted(vectors, triples, method), expected, atol=1e-5)


@pytest.mark.parametrize("method", ["default", "paper", "faruqui"])
def test_the_order_of_the_triples_does_not_matter(method):
    vectors, triples = random_problem(0)
    np.testing.assert_allclose(
        fitted(vectors, triples, method), fitted(vectors, triples[::-1], method), atol=1e-5
    )


def test_a_relations_offsets_grow_alike():
    vectors, _ = random_problem(0)
    triples = [(row, "part of", row + 15) for row in range(15)]

    def agreement(table):
        return np.linalg.norm(unit(table[15:] - table[:15]).mean(axis=0))

    assert agreement(fitted(vectors, triples)) > agreement(unit(vectors)) + 0.02


def test_synonyms_meet_and_antonyms_part():
    vectors, _ = random_problem(0)
    before, after = unit(vectors), fitted(vectors, [(0, "Synonym", 1), (2, "opposite_of", 3)])
    assert after[0] @ after[1] > before[0] @ before[1] + 0.2
    assert after[2] @ after[3] < before[2] @ before[3] - 0.2


def test_displacement_is_reported_and_unlinked_or_zero_vectors_stay():
    vectors, triples = random_problem(0)
    before = unit(vectors)
    vectors[3] = before[3] = 0
    shares = []
    moved = retrofit(vectors, Links.match(triples, int), progress=shares.append)
    np.testing.assert_allclose(moved, np.linalg.norm(vectors - before, axis=1), atol=1e-3)
    assert not vectors[3].any()
    assert not moved[25:].any()
    assert shares == [0.8, 1]


def test_triples_find_their_words_in_any_spelling():
    vocabulary = Vocabulary(["Turkey", "turkey", "ice_cream", "/c/en/hot_dog"])
    triples = [("Turkey", "r", "Ice Cream"), ("turkey", "R", "hot-dog"), ("turkey", "r", "missing")]
    links = Links.match(triples, vocabulary.find)
    assert (links.heads.tolist(), links.tails.tolist(), links.names) == ([0, 1], [2, 3], ["r"])

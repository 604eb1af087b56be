"""Triples as arrays, with the look-ups and samplers that training needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from syllog.triples import Link
from syllog_prover.kbc.model import INVERSES, relation_key, word_key

Ids = NDArray[np.int64]

SYMMETRIC = frozenset({"synonym", "antonym", "derivation"})


def oriented(link: Link) -> Link:
    """Spelt as the model does, and with a hyponym link turned into a hypernym link."""
    head, relation, tail = word_key(link[0]), relation_key(link[1]), word_key(link[2])
    return (tail, INVERSES[relation], head) if relation in INVERSES else (head, relation, tail)


def canonical(links: Iterable[Link]) -> list[Link]:
    """Oriented, without repeats, and with symmetric links in both directions."""
    found: dict[Link, None] = {}
    for head, relation, tail in map(oriented, links):
        found[head, relation, tail] = None
        if relation in SYMMETRIC:
            found[tail, relation, head] = None
    return list(found)


@dataclass(frozen=True)
class Graph:
    words: list[str]
    relations: list[str]
    triples: Ids

    @classmethod
    def of(cls, links: Sequence[Link]) -> "Graph":
        words = sorted({word for head, _, tail in links for word in (head, tail)})
        relations = sorted({relation for _, relation, _ in links})
        rows = {word: row for row, word in enumerate(words)}
        indices = {relation: index for index, relation in enumerate(relations)}
        return cls(words, relations, np.array([(rows[h], indices[r], rows[t]) for h, r, t in links]))

    def labels(self, heads: Ids, tails: Ids) -> NDArray[np.bool_]:
        """For each pair, which relations hold."""
        keys, table = self._pairs
        wanted = heads * len(self.words) + tails
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        labels: NDArray[np.bool_] = table[places].toarray() & (keys[places] == wanted)[:, None]
        return labels

    def walk(self, starts: Ids, random: np.random.Generator) -> Ids:
        """One step along a random link, either way. Two steps reach a sibling: cat, feline, lion."""
        adjacent = self._adjacent
        first, last = adjacent.indptr[starts], adjacent.indptr[starts + 1]
        ends: Ids = adjacent.indices[
            np.minimum(first + (random.random(starts.shape) * (last - first)).astype(int), adjacent.nnz - 1)
        ].astype(np.int64)
        return ends

    @cached_property
    def _pairs(self) -> tuple[Ids, sparse.csr_array]:
        heads, relations, tails = self.triples.T
        keys, places = np.unique(heads * len(self.words) + tails, return_inverse=True)
        shape = len(keys), len(self.relations)
        return keys, sparse.csr_array((np.ones(len(places), bool), (places, relations)), shape)

    @cached_property
    def _adjacent(self) -> sparse.csr_array:
        heads, _, tails = self.triples.T
        size = len(self.words)
        links = sparse.csr_array((np.ones(len(heads), bool), (heads, tails)), (size, size))
        return (links + links.T).tocsr()


def is_held_out_pair(heads: Ids, tails: Ids, share: float) -> NDArray[np.bool_]:
    """A fixed share of all pairs, whatever their order and relation, so that no inverse gives one away."""
    low, high = np.minimum(heads, tails).astype(np.uint64), np.maximum(heads, tails).astype(np.uint64)
    mixed = (low * np.uint64(0x9E3779B97F4A7C15) ^ high) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(40)) < share * 2**24

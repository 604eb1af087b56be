"""Moves word vectors toward the relations of a knowledge base.

Algorithm 1 of Summers-Stay and Li ("Analogical Reasoning with Knowledge-based Embeddings") pulls each linked
pair toward its relation's mean offset. Here a step is three sparse products, and a word in several triples
takes the mean of their pulls. No coordinate affects another, so a few columns at a time are relaxed, in place
and in cache.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from syllog.triples import Link
from syllog_embeddings.vectors import Floats, Ids, normalise
from syllog_embeddings.vocabulary import fold

Method = Literal["default", "paper", "faruqui"]
STEPS: dict[Method, int] = {"default": 5, "paper": 100, "faruqui": 10}

_COLUMNS = 32
# From here on fewer columns are taken, since several copies of them exist at once.
_MANY_ROWS = 110_000
_ALIKE = {
    "synonym",
    "synonyms",
    "similarto",
    "similar",
    "sameas",
    "alias",
    "equals",
    "equivalent",
    "verbgroup",
}
_OPPOSED = {"antonym", "antonyms", "opposite", "oppositeof", "distinctfrom", "disjointwith"}
_ALIKE_WEIGHT = 2.0
_OPPOSED_WEIGHT = 6.0
# As if every relation had this many more triples with no offset: a lone triple then draws its ends together.
_OFFSET_PRIOR = 2.0
# As if every word had this many more triples that hold it still: one triple is weak evidence.
_INERTIA = 2.0


@dataclass(frozen=True)
class Links:
    """Triples as rows of a vector table."""

    heads: Ids
    relations: Ids
    tails: Ids
    names: list[str]

    @classmethod
    def match(cls, triples: Sequence[Link], find: Callable[[str], int | None]) -> "Links":
        """Keeps the triples whose two ends have vectors, and different ones."""
        names: dict[str, int] = {}
        indices = {
            relation: names.setdefault(fold(relation).replace("_", ""), len(names))
            for relation in dict.fromkeys(relation for _, relation, _ in triples)
        }
        rows = (
            (head_row, indices[relation], tail_row)
            for head, relation, tail in triples
            if (head_row := find(head)) is not None and (tail_row := find(tail)) not in (None, head_row)
        )
        heads, relations, tails = np.fromiter(rows, np.dtype((np.int64, 3))).T
        return cls(heads, relations, tails, list(names))

    def __len__(self) -> int:
        return len(self.heads)

    def among(self, vectors: Floats) -> "Links":
        """Without the triples that have a zero vector, which has no direction to move from."""
        present = np.asarray(vectors.any(axis=1))
        keep = present[self.heads] & present[self.tails]
        return Links(self.heads[keep], self.relations[keep], self.tails[keep], self.names)

    def named(self, names: set[str]) -> np.ndarray:
        """For each relation, whether it is one of `names`."""
        return np.array([name in names for name in self.names], bool)

    @property
    def opposed(self) -> np.ndarray:
        return self.named(_OPPOSED)

    def opposites(self) -> Ids:
        """A column for each pair of antonyms, in each order."""
        ends = np.array([self.heads, self.tails])[:, self.opposed[self.relations]]
        return np.unique(np.hstack([ends, ends[::-1]]), axis=1)


def retrofit(
    vectors: Floats,
    links: Links,
    method: Method = "default",
    steps: int | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Floats:
    """Normalises and retrofits `vectors` in place, and returns how far each one moved."""
    links = links.among(normalise(vectors))
    rows, ends = np.unique([links.heads, links.tails], return_inverse=True)
    links = Links(ends[0], links.relations, ends[1], links.names)
    relax = (
        _faruqui(links, len(rows)) if method == "faruqui" else _springs(links, len(rows), method == "default")
    )
    overlaps, squares = np.zeros((2, len(rows)), np.float32)
    width = vectors.shape[1]
    columns = _COLUMNS if len(rows) < _MANY_ROWS else _COLUMNS // 4
    for start in range(0, width, columns):
        before = vectors[rows, start : start + columns]
        after = relax(before, steps or STEPS[method])
        vectors[rows, start : start + columns] = after
        overlaps += np.einsum("ij,ij->i", before, after)
        squares += np.einsum("ij,ij->i", after, after)
        progress(min(start + columns, width) / width)
    normalise(vectors)
    moved = np.zeros(len(vectors), np.float32)
    moved[rows] = np.sqrt(np.maximum(2 - 2 * overlaps / np.sqrt(np.maximum(squares, 1e-20)), 0))
    return moved


def _springs(links: Links, size: int, tuned: bool) -> Callable[[Floats, int], Floats]:
    """Algorithm 1. Tuned, synonyms have no offset and antonyms repel, where the paper draws both together."""
    alike, opposed = links.named(_ALIKE) & tuned, links.opposed & tuned
    weights = np.select([alike, opposed], [_ALIKE_WEIGHT, _OPPOSED_WEIGHT], 1.0)[links.relations]
    repelled = opposed[links.relations]
    ends = np.concatenate([links.heads, links.tails])
    both = np.tile(weights, 2)
    shares = sparse.diags_array(1 / (np.bincount(ends, both, size) + _INERTIA * tuned))
    # An antonym is a spring to the other word's negative, which would soon cancel both; it pushes only.
    pulls = _adjacency(links, size, np.where(repelled, -weights / 2, weights))
    pulls = shares @ (pulls - sparse.diags_array(np.bincount(ends, both * ~np.tile(repelled, 2), size)))
    signs = np.repeat([-1.0, 1.0], len(links)) * np.tile(~(alike | opposed)[links.relations], 2)
    roles = sparse.csr_array((signs, (ends, np.tile(links.relations, 2))), (size, len(links.names)))
    counts = np.bincount(links.relations, minlength=len(links.names)) + _OFFSET_PRIOR * tuned
    # Stored by word, so that the product reads the vectors in order.
    mean_offsets = (sparse.diags_array(1 / np.maximum(counts, 1)) @ roles.T).tocsc().astype(np.float32)
    pulls, roles = pulls.tocsr().astype(np.float32), (shares @ roles).tocsr().astype(np.float32)

    def relax(block: Floats, steps: int) -> Floats:
        for step in range(1, steps + 1):
            change = pulls @ block
            change += roles @ (mean_offsets @ block)
            change *= 0.5 / (step + 1)
            change += block
            block = change
        return block

    return relax


def _faruqui(links: Links, size: int) -> Callable[[Floats, int], Floats]:
    """Faruqui and others (2015): halfway between a word's first vector and its neighbours' mean."""
    neighbours = _adjacency(links, size, ~links.opposed[links.relations] * 1.0).sign()
    degrees = neighbours.sum(axis=1)
    means = sparse.diags_array(1 / np.maximum(degrees, 1)) @ neighbours + sparse.diags_array(
        1.0 * (degrees == 0)
    )
    means = means.tocsr().astype(np.float32)

    def relax(block: Floats, steps: int) -> Floats:
        current = block
        for _ in range(steps):
            current = (block + means @ current) / 2
        return current

    return relax


def _adjacency(links: Links, size: int, weights: np.ndarray) -> sparse.csr_array:
    one_way = sparse.csr_array((weights, (links.heads, links.tails)), (size, size))
    return one_way + one_way.T

"""a is to b as c is to d: choosing among given pairs, or searching a space for d."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from syllog_embeddings.relations import Pairs
from syllog_embeddings.space import Space
from syllog_embeddings.vectors import Floats, Ids, best_rows, normalise

Guess = tuple[str, float]

# Of the additive rule's best answers, the network reads those that lead once rare words are marked down.
_POOL = 100
_RERANKED = 24
_RELATION_WEIGHT = 0.12
_OPPOSITE_WEIGHT = 0.8
_RARITY_WEIGHT = 0.07
_COMMON_ROWS = 3000


@dataclass(frozen=True)
class Ranking:
    rows: Ids
    scores: Floats
    relation: Guess | None = None


def score_choices(space: Space, pairs: Pairs, relational: bool) -> tuple[Floats, Guess | None]:
    """Scores each later pair against the first, and names the first's relation."""
    if relational and space.relations:
        logits = space.relations.logits(pairs)
        likeness = space.relations.likeness(pairs, logits)
        odds = np.exp(likeness - likeness.max())
        return odds / odds.sum(), space.relations.name(logits[0], 1)[0]
    offsets = pairs.offsets
    return offsets[1:] @ offsets[0], None


def solve(space: Space, words: Sequence[str], top: int, method: str) -> Ranking:
    terms = [space.require(word) for word in words]
    a, b, c = (term.vector for term in terms)
    skip = [term.row for term in terms if term.row is not None]
    if method == "directional":
        return _directional(space, normalise(b - a), c, top, skip)
    if method == "additive" or not space.relations:
        return Ranking(*space.nearest(b - a + c, top, skip))

    # Retrofitting pushes antonyms apart, so the additive rule misses them, and they are looked up.
    opposites = np.setdiff1d(space.opposites(terms[2].row), skip)
    rows, scores = _candidates(space, normalise(b - a + c), top, skip, opposites)
    leaders = rows[: len(opposites) + _RERANKED]
    pairs = Pairs(
        [(words[0], words[1]), *((words[2], space.vocabulary.words[row]) for row in leaders)],
        np.vstack([a, *[c] * len(leaders)]),
        np.vstack([b, space.vectors(leaders)]),
    )
    logits = space.relations.logits(pairs)
    bonus = _RELATION_WEIGHT * space.relations.likeness(pairs, logits)
    scores[: len(leaders)] += bonus - bonus.min()
    scores[: len(opposites)] += _OPPOSITE_WEIGHT * space.relations.shares(logits[:1], frozenset({"antonym"}))
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best], space.relations.name(logits[0], 1)[0])


def _candidates(space: Space, query: Floats, top: int, skip: list[int], given: Ids) -> tuple[Ids, Floats]:
    """The `given` rows, then the nearest, best first, with rare words marked down."""

    def rarity(rows: Ids) -> Floats:
        # Rows are in order of frequency, and an answer is seldom much rarer than the question.
        ratios = np.maximum(rows / max([_COMMON_ROWS, *skip]), 1)
        return (_RARITY_WEIGHT * np.log(ratios)).astype(np.float32)

    rows, scores = space.nearest(query, max(top, _POOL), [*skip, *given])
    # No row past the pool may overtake it, or a longer list would start differently.
    scores[:_POOL] -= rarity(rows[:_POOL])
    scores[_POOL:] -= rarity(rows[:_POOL]).max()
    order = best_rows(scores, len(rows))
    given_scores = space.vectors(given) @ query - rarity(given)
    return np.concatenate([given, rows[order]]), np.concatenate([given_scores, scores[order]])


def _directional(space: Space, offset: Floats, c: Floats, top: int, skip: list[int]) -> Ranking:
    """The paper's score, cos(b - a, d - c). For unit vectors, |d - c|² = 2 - 2 d·c."""
    distances = np.sqrt(np.maximum(2 - 2 * space.cosines(c), 0.01))
    rough = space.cosines(offset) - offset @ c
    rough /= distances
    rows = space.shortlist(rough, top, skip)
    scores = normalise(space.vectors(rows) - c) @ offset
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best])

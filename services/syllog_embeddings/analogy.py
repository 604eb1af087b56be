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

    rows, scores = space.nearest(b - a + c, max(top, _POOL), skip)
    # Rows are in order of frequency, and an answer is seldom much rarer than the question.
    rarity = np.log(np.maximum(rows / max([_COMMON_ROWS, *skip]), 1))
    rarity[_POOL:] = rarity[:_POOL].max()
    scores -= _RARITY_WEIGHT * rarity
    order = best_rows(scores, len(rows))
    rows, scores = rows[order], scores[order]
    leaders = rows[:_RERANKED]
    pairs = Pairs(
        [(words[0], words[1]), *((words[2], space.vocabulary.words[row]) for row in leaders)],
        np.vstack([a, *[c] * len(leaders)]),
        np.vstack([b, space.vectors(leaders)]),
    )
    logits = space.relations.logits(pairs)
    bonus = _RELATION_WEIGHT * space.relations.likeness(pairs, logits)
    scores[:_RERANKED] += bonus - bonus.min()
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best], space.relations.name(logits[0], 1)[0])


def _directional(space: Space, offset: Floats, c: Floats, top: int, skip: list[int]) -> Ranking:
    """The paper's score, cos(b - a, d - c). For unit vectors, |d - c|² = 2 - 2 d·c."""
    distances = np.sqrt(np.maximum(2 - 2 * space.cosines(c), 0.01))
    rows = space.shortlist((space.cosines(offset) - offset @ c) / distances, top, skip)
    scores = normalise(space.vectors(rows) - c) @ offset
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best])

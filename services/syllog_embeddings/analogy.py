"""a is to b as c is to d: choosing among given pairs, or searching a space for d."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from syllog.lexical.morphology import is_known, lemmatise
from syllog_embeddings.relations import Pairs
from syllog_embeddings.space import Space
from syllog_embeddings.vectors import Floats, Ids, best_rows, normalise
from syllog_embeddings.vocabulary import fold

Guess = tuple[str, float]

# Of the additive rule's best answers, the network reads those that lead once rare words are marked down.
_POOL = 40
_RERANKED = 15
_RELATION_WEIGHT = 0.12
_OPPOSITE_WEIGHT = 0.8
_RARITY_WEIGHT = 0.07
_COMMON_ROWS = 3000
_MOST_ECHOES = 15
_FORMS = (("NNS", "n"), ("VBZ", "v"), ("VBG", "v"), ("VBD", "v"), ("JJR", "a"), ("JJS", "a"))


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
    opposites = np.array(sorted(set(space.opposites(terms[2].row).tolist()).difference(skip)), np.int64)
    echoes = _echoes(*words)
    rows, scores = _candidates(space, normalise(b - a + c), top + _MOST_ECHOES, skip, opposites)
    found, initials = [space.vocabulary.words[row] for row in rows.tolist()], {word[0] for word in echoes}
    is_new = [word[0] not in initials or _lemmas(word).isdisjoint(echoes) for word in found]
    rows, scores, opposites = rows[is_new], scores[is_new], opposites[is_new[: len(opposites)]]
    leaders = rows[: len(opposites) + _RERANKED]
    pairs = Pairs(
        [(words[0], words[1]), *((words[2], space.vocabulary.words[row]) for row in leaders)],
        np.array([a, *[c] * len(leaders)]),
        np.concatenate([b[None], space.vectors(leaders)]),
    )
    logits = space.relations.logits(pairs)
    bonus = _RELATION_WEIGHT * space.relations.likeness(pairs, logits)
    scores[: len(leaders)] += bonus - bonus.min()
    if len(opposites):
        scores[: len(opposites)] += _OPPOSITE_WEIGHT * space.relations.shares(
            logits[:1], frozenset({"antonym"})
        )
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best], space.relations.name(logits[0], 1)[0])


def _echoes(a: str, b: str, c: str) -> frozenset[str]:
    """The lemmas whose forms only repeat the question. In walk : walks :: dog, "dogs" does not."""
    first, second, third = map(_lemmas, (a, b, c))
    if not first.isdisjoint(second):
        return first | second
    return first | third if not first.isdisjoint(third) else first | second | third


@lru_cache(maxsize=50_000)
def _lemmas(text: str) -> frozenset[str]:
    """Itself, and each dictionary word that it could be a form of."""
    word = fold(text)
    return frozenset([word, *(form for tag, pos in _FORMS if is_known(form := lemmatise(word, tag), pos))])


def _candidates(space: Space, query: Floats, top: int, skip: list[int], given: Ids) -> tuple[Ids, Floats]:
    """The `given` rows, then the nearest, best first, with rare words marked down."""
    rows, scores = space.nearest(query, max(top, _POOL), [*skip, *given])
    if len(given):
        rows, scores = np.concatenate([given, rows]), np.concatenate([space.vectors(given) @ query, scores])
    # Rows are in order of frequency, and an answer is seldom much rarer than the question.
    pool = len(given) + _POOL
    rarity = _RARITY_WEIGHT * np.log(np.maximum(rows[:pool] / max([_COMMON_ROWS, *skip]), 1))
    scores[:pool] -= rarity
    scores[pool:] -= (
        rarity.max()
    )  # no row past the pool may overtake it, or a longer list would start differently
    order = np.concatenate([np.arange(len(given)), len(given) + best_rows(scores[len(given) :], len(rows))])
    return rows[order], scores[order]


def _directional(space: Space, offset: Floats, c: Floats, top: int, skip: list[int]) -> Ranking:
    """The paper's score, cos(b - a, d - c). For unit vectors, |d - c|² = 2 - 2 d·c."""
    distances = np.sqrt(np.maximum(2 - 2 * space.cosines(c), 0.01))
    rough = space.cosines(offset) - offset @ c
    rough /= distances
    rows = space.shortlist(rough, top, skip)
    scores = normalise(space.vectors(rows) - c) @ offset
    best = best_rows(scores, top)
    return Ranking(rows[best], scores[best])

"""The embeddings service: request in, reply out. Threads may share one."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from syllog.errors import InvalidInput, LimitExceeded
from syllog.models import embeddings as models
from syllog.models.embeddings import DEFAULT_SPACE, RelationGuess, ScoredWord, SpaceStatus
from syllog.triples import Link
from syllog_embeddings import analogy, offsets
from syllog_embeddings.affordances.choice import afford, reader_of
from syllog_embeddings.relations import Pairs
from syllog_embeddings.space import BUNDLED, Space
from syllog_embeddings.store import Coverage, SpaceStore
from syllog_embeddings.vectors import Floats, Ids

_DIGITS = 4


class Embeddings:
    def __init__(self, spaces_dir: Path, default_space: Path | None = None) -> None:
        self._default = Space(default_space or BUNDLED)
        self._store = SpaceStore(spaces_dir, self._default)

    @property
    def version(self) -> str:
        return self._default.version

    def space_version(self, name: str) -> str:
        return self.version if name == DEFAULT_SPACE else self._store.current(name)

    def warm(self) -> None:
        """Compiles the scan and reads the table, so that the first request does neither."""
        self._default.cosines(self._default.vectors(np.array([0]))[0])
        self._default.near_spellings("warming")
        reader_of(self._default)

    def is_building(self) -> bool:
        return self._store.is_building()

    def close(self) -> None:
        self._store.close()

    def analogy(self, request: models.AnalogyRequest) -> models.AnalogyReply:
        space = self._space(request)
        ranking = analogy.solve(space, (request.a, request.b, request.c), request.top, request.method)
        return models.AnalogyReply(
            results=_scored(space, ranking.rows, ranking.scores), relation=_guess(ranking.relation)
        )

    def choose(self, request: models.ChooseRequest) -> models.ChooseReply:
        space = self._space(request)
        places, pairs, unknown = _look_up(space, [request.stem, *request.choices])
        scores: list[float | None] = [None] * len(request.choices)
        if len(places) < 2 or places[0] != 0:
            return models.ChooseReply(answer=None, scores=scores, unknown=unknown)
        known, relation = analogy.score_choices(space, pairs, request.method == "relational")
        for place, score in zip(places[1:], known.tolist(), strict=True):
            scores[place - 1] = round(score, _DIGITS)
        answer = places[1 + int(known.argmax())] - 1
        return models.ChooseReply(answer=answer, scores=scores, relation=_guess(relation), unknown=unknown)

    def offsets(self, request: models.OffsetsRequest) -> models.OffsetsReply:
        """A caller's space was retrofitted from the default one, and that from its unfitted vectors."""
        space = self._space(request)
        earlier = self._default.unfitted() if space is self._default else self._default
        words = dict.fromkeys(word for pair in request.pairs for word in pair)
        views = [_vectors(view, words) for view in (space, earlier) if view]
        after, *before = offsets.draw([offsets.ends_of(request.pairs, view) for view in views])
        unknown = {word: space.near_spellings(word) for word in words if word not in views[0]}
        return models.OffsetsReply(before=before[0] if before else None, after=after, unknown=unknown)

    def similarity(self, request: models.SimilarityRequest) -> models.SimilarityReply:
        places, pairs, unknown = _look_up(self._space(request), request.pairs)
        scores: list[float | None] = [None] * len(request.pairs)
        for place, first, second in zip(places, pairs.firsts, pairs.seconds, strict=True):
            scores[place] = round(float(first @ second), _DIGITS)
        return models.SimilarityReply(scores=scores, unknown=unknown)

    def neighbours(self, request: models.NeighboursRequest) -> models.NeighboursReply:
        space = self._space(request)
        term = space.require(request.word)
        rows, scores = space.nearest(term.vector, request.top, [] if term.row is None else [term.row])
        return models.NeighboursReply(results=_scored(space, rows, scores))

    def relation(self, request: models.RelationRequest) -> models.RelationReply:
        space = self._space(request)
        if space.relations is None:
            raise InvalidInput(
                "no_relation_model", "only the bundled space and those made from it name relations"
            )
        first, second = (space.require(word).vector[None] for word in request.pair)
        logits = space.relations.logits(Pairs([request.pair], first, second))[0]
        guesses = map(_guess, space.relations.name(logits, request.top))
        return models.RelationReply(results=[guess for guess in guesses if guess])

    def affordance(self, request: models.AffordanceRequest) -> models.AffordanceReply:
        return afford(self._space(request), request)

    def put_space(self, name: str, request: models.SpaceRequest) -> SpaceStatus:
        """Starts the job and returns. The triples replace any that the space had."""
        triples = [(triple.head, triple.relation, triple.tail) for triple in request.triples]
        _check_terms({term for head, _, tail in triples for term in (head, tail)})
        steps = request.steps  # The job must not keep the whole request.

        def build(links: Sequence[Link], folder: Path, progress: Callable[[float], None]) -> Coverage:
            from syllog_embeddings.customise import customise  # keeps SciPy out of start-up

            return customise(self._default, links, steps, folder, progress)

        return self._store.submit(name, triples, build)

    def get_space(self, name: str) -> SpaceStatus:
        if name == DEFAULT_SPACE:
            return SpaceStatus(name=name, state="ready", progress=1, queryable=True, version=self.version)
        return self._store.status(name)

    def delete_space(self, name: str) -> SpaceStatus:
        self._store.delete(name)
        return SpaceStatus(name=name, state="deleted", progress=0, queryable=False)

    def _space(self, request: models.SpaceQuery) -> Space:
        return self._default if request.space == DEFAULT_SPACE else self._store.open(request.space)


def _check_terms(terms: set[str]) -> None:
    if len(terms) > models.MAX_SPACE_TERMS:
        raise LimitExceeded(
            "too_many_terms",
            f"the triples have {len(terms):,} terms; the limit is {models.MAX_SPACE_TERMS:,}",
        )
    for term in terms:
        if term.isspace() or len(term) > models.MAX_PHRASE_CHARACTERS:
            raise InvalidInput(
                "bad_term",
                f"a head or tail needs 1 to {models.MAX_PHRASE_CHARACTERS} characters, not {term[:40]!r}",
            )


def _vectors(space: Space, words: Iterable[str]) -> dict[str, Floats]:
    return {word: term.vector for word in words if (term := space.find(word))}


def _look_up(space: Space, pairs: Sequence[tuple[str, str]]) -> tuple[list[int], Pairs, dict[str, list[str]]]:
    """The places of the pairs whose words are known, those pairs, and near spellings of the other words."""
    words = dict.fromkeys(word for pair in pairs for word in pair)
    vectors = _vectors(space, words)
    places = [place for place, (first, second) in enumerate(pairs) if first in vectors and second in vectors]
    known = [pairs[place] for place in places]
    firsts, seconds = (np.array([vectors[pair[side]] for pair in known]) for side in (0, 1))
    unknown = {word: space.near_spellings(word) for word in words if word not in vectors}
    return places, Pairs(known, firsts, seconds), unknown


def _scored(space: Space, rows: Ids, scores: Floats) -> list[ScoredWord]:
    words = space.vocabulary.words
    return [
        ScoredWord(word=words[row], score=round(score, _DIGITS))
        for row, score in zip(rows.tolist(), scores.tolist(), strict=True)
    ]


def _guess(guess: analogy.Guess | None) -> RelationGuess | None:
    return RelationGuess(relation=guess[0], probability=round(guess[1], _DIGITS)) if guess else None

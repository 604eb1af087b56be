"""Analogies, similarity, affordances and the caller's own vector spaces."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from syllog.limits import MAX_ITEMS
from syllog.models.base import Reply, Request, Triple

DEFAULT_SPACE = "default"
MAX_SPACES = 100
MAX_STEPS = 100
MAX_PLOTTED_PAIRS = 50
MAX_SPACE_TERMS = 200_000
MAX_PHRASE_CHARACTERS = 200

Word = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_PHRASE_CHARACTERS)
]
WordPair = tuple[Word, Word]
Top = Annotated[int, Field(ge=1, le=MAX_ITEMS)]


class SpaceQuery(Request):
    space: str = DEFAULT_SPACE


class ScoredWord(Reply):
    word: str
    score: float


class RelationGuess(Reply):
    relation: str
    probability: float


class AnalogyRequest(SpaceQuery):
    """a is to b as c is to what?"""

    a: Word
    b: Word
    c: Word
    top: Top = 10
    method: Literal["relational", "additive", "directional"] = "relational"


class AnalogyReply(Reply):
    results: list[ScoredWord]
    relation: RelationGuess | None = Field(None, description="The relation that a seems to have to b")


class ChooseRequest(SpaceQuery):
    stem: WordPair
    choices: list[WordPair] = Field(min_length=1, max_length=MAX_ITEMS)
    method: Literal["relational", "directional"] = "relational"


class ChooseReply(Reply):
    answer: int | None = Field(description="Null when the stem, or every choice, has an unknown word")
    scores: list[float | None]
    relation: RelationGuess | None = Field(None, description="The relation that the stem seems to have")
    unknown: dict[str, list[str]] = Field({}, description="Each unknown word, with near spellings")


class OffsetsRequest(SpaceQuery):
    pairs: list[WordPair] = Field(min_length=1, max_length=MAX_PLOTTED_PAIRS)


class Arrow(Reply):
    start: list[float] = Field(min_length=2, max_length=2, description="x and y, from -1 to 1")
    end: list[float] = Field(min_length=2, max_length=2)
    score: float = Field(description="The cosine of this offset and the first pair's, in the whole space")


class OffsetsReply(Reply):
    before: list[Arrow | None] | None = Field(description="Null if the space keeps no earlier vectors")
    after: list[Arrow | None] = Field(description="On the same plane; null for a pair with an unknown word")
    unknown: dict[str, list[str]] = Field({}, description="Each unknown word, with near spellings")


class SimilarityRequest(SpaceQuery):
    pairs: list[WordPair] = Field(max_length=MAX_ITEMS)


class SimilarityReply(Reply):
    scores: list[float | None]
    unknown: dict[str, list[str]] = Field({}, description="Each unknown word, with near spellings")


class NeighboursRequest(SpaceQuery):
    word: Word
    top: Top = 10


class NeighboursReply(Reply):
    results: list[ScoredWord]


class RelationRequest(SpaceQuery):
    pair: WordPair
    top: Top = 3


class RelationReply(Reply):
    results: list[RelationGuess]


class AffordanceRequest(SpaceQuery):
    known: list[WordPair] = Field(
        min_length=1, max_length=MAX_ITEMS, description="Pairs of object and action"
    )
    target: Word
    never: list[WordPair] = Field(
        [], max_length=MAX_ITEMS, description="An object, and an action or an analogue never to choose for it"
    )


class AffordanceReply(Reply):
    action: str | None = Field(description="One of the caller's actions, or null when nothing known is alike")
    analogue: str | None
    score: float = Field(description="The probability that the target is handled as the likest object is")
    margin: float = Field(description="The lead over the best object that does not take this action")
    reason: Literal["alike", "nothing_alike", "ambiguous", "forbidden"] = "alike"
    tied: list[str] = Field([], description="If ambiguous, the two objects that the target is as much like")
    alternatives: list[str] = Field([], description="Other actions that the caller gave for the analogue")
    unknown: dict[str, list[str]] = Field({}, description="Known objects that have no vector")


class SpaceRequest(Request):
    triples: list[Triple] = Field(min_length=1, fail_fast=True)
    steps: int | None = Field(None, ge=1, le=MAX_STEPS)


class SpaceStatus(Reply):
    name: str
    state: Literal["queued", "running", "ready", "failed", "deleted"]
    progress: float = Field(description="Of the latest job, 0 to 1")
    queryable: bool = Field(description="True while any finished version exists, even if a later job failed")
    version: str | None = None
    triples: int = 0
    triples_used: int = 0
    new_words: int = Field(0, description="Words that had no vector and were placed by their triples")
    unknown_words: list[str] = Field([], description="Words that could not be placed")
    error: str | None = None

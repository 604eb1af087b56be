"""Scores for lexical links, and completion of a link's missing end."""

from typing import Self

from pydantic import Field, model_validator

from syllog.limits import MAX_ITEMS
from syllog.models.base import Reply, Request, Triple


class KbcScoreRequest(Request):
    triples: list[Triple] = Field(fail_fast=True)


class KbcScoreReply(Reply):
    scores: list[float | None] = Field(description="A probability, or null for an unknown word")


class KbcCompleteRequest(Request):
    """Give the head or the tail; the other is ranked."""

    head: str | None = Field(None, min_length=1)
    relation: str = Field(min_length=1)
    tail: str | None = Field(None, min_length=1)
    top: int = Field(10, ge=1, le=MAX_ITEMS)

    @model_validator(mode="after")
    def _one_end_is_missing(self) -> Self:
        if (self.head is None) == (self.tail is None):
            raise ValueError("give exactly one of head and tail")
        return self


class Completion(Reply):
    word: str
    score: float


class KbcCompleteReply(Reply):
    results: list[Completion]

"""Derivations in, clauses out."""

from pydantic import Field

from syllog.meaning.clauses import Analysis, Whole
from syllog.models.base import Reply, Request
from syllog.models.semantics import Derivation


class ClausesRequest(Request):
    derivations: list[Derivation]
    wholes: list[Whole] = Field(default_factory=list)
    corrections: list[int] = Field(default_factory=list, description='Where an "or" stands for "I mean"')
    shift: int = Field(0, ge=0, description="The length of a verb that was put before a text that has none")


class ClausesReply(Reply):
    analyses: list[Analysis]

"""Requests that start from text and pass through several services."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, model_validator

from syllog.ccg.tree import Tree
from syllog.limits import MAX_ITEMS, MAX_PREMISES, MAX_TIMEOUT_MS
from syllog.models.base import ErrorReply, Language, Reply, Request
from syllog.models.proving import ProofOptions, Verdict
from syllog.models.semantics import ComposeOptions


class EntailRequest(ProofOptions):
    premises: list[str] = Field(max_length=MAX_PREMISES, description="One sentence each")
    hypothesis: str
    language: Language = "en"


class EntailBatchRequest(Request):
    problems: list[EntailRequest] = Field(max_length=MAX_ITEMS)
    timeout_ms: int | None = Field(
        None,
        ge=1,
        le=MAX_TIMEOUT_MS,
        description="For the whole batch. By default the sum of the problems' own, if each gives one",
    )


class EntailBatchReply(Reply):
    results: list[Verdict | ErrorReply]


def _notation(tree: Any) -> str:
    return "auto" if isinstance(tree, str) else "json"


WrittenTree = Annotated[Annotated[str, Tag("auto")] | Annotated[Tree, Tag("json")], Discriminator(_notation)]


class ComposeRequest(ComposeOptions):
    """Give `sentences` or `trees`."""

    sentences: list[str] | None = Field(None, max_length=MAX_ITEMS)
    trees: list[WrittenTree] | None = Field(
        None, max_length=MAX_ITEMS, description="Each as `/v1/parse` gives it, or a line of CCGbank's AUTO"
    )
    language: Language = "en"

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.sentences is None) == (self.trees is None):
            raise ValueError("give exactly one of `sentences` and `trees`")
        return self

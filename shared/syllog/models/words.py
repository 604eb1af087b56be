"""What the prover's lexicon knows of single words."""

from typing import Annotated, Literal

from pydantic import Field

from syllog.limits import MAX_ITEMS
from syllog.models.base import Reply, Request


class WordsRequest(Request):
    words: list[tuple[Annotated[str, Field(max_length=1_000)], Literal["n", "v", "a"]]] = Field(
        max_length=MAX_ITEMS, description='Lemmas, with "_" for a space, and their parts of speech'
    )


class WordEntry(Reply):
    """All is empty for an unknown word."""

    synonyms: dict[str, float] = Field(default_factory=dict)
    hypernyms: dict[str, float] = Field(default_factory=dict)
    neighbours: list[tuple[str, str, int]] = Field(
        [], description="For a verb, in any sense: a word, its relation, and the two senses' ranks added"
    )
    antonyms: list[str] = Field(default_factory=list)
    verbs: list[str] = Field([], description='Those that a noun derives from: "inspect" for "inspection"')
    domains: list[str] = Field([], description='Of each sense, commonest first: "artifact", "act", "person"')


class WordsReply(Reply):
    entries: list[WordEntry]

"""Sites: a stored rule book and its things, and the questions put to them."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import (
    AllowInfNan,
    Field,
    NaiveDatetime,
    Strict,
    StrictBool,
    StrictInt,
    StringConstraints,
)

from syllog.limits import MAX_ITEMS, MAX_TIMEOUT_MS
from syllog.models.base import Reply, Request

MAX_SITES = 100
MAX_RULES = 1_000
MAX_DOCUMENT_CHARACTERS = 200_000
MAX_THINGS = 120_000
MAX_VALUES = 750_000
MAX_STORED_BYTES = 32 << 20
MAX_ATTRIBUTES = 100

DecisionLabel = Literal["permit", "deny", "undetermined"]
RuleKind = Literal["permission", "prohibition", "obligation", "definition", "fact", "note"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
AttributeValue = (
    StrictBool
    | StrictInt
    | Annotated[float, Strict(), AllowInfNan(False)]
    | Annotated[str, StringConstraints(max_length=1_000)]
    | Annotated[list[Name], Field(max_length=MAX_ITEMS)]
    | None
)


@lru_cache(maxsize=4096)
def attribute_words(name: str) -> str:
    """`battery_level`, `batteryLevel` and "Battery level" are all "battery level"."""
    return " ".join(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).lower().split())


class Thing(Request):
    """One row of facts. In an upsert, what it leaves out stays as it was."""

    id: Name
    type: Name | None = Field(None, description="Such as `pallet`. A new thing needs one")
    aliases: Annotated[list[Name], Field(max_length=MAX_ATTRIBUTES)] | None = Field(
        None, description="Other names that people call it by"
    )
    attributes: dict[Name, AttributeValue] = Field(
        default_factory=dict,
        max_length=MAX_ATTRIBUTES,
        description="true or false, an amount, an id or a list of ids, or other text. null removes one",
    )

    @property
    def value_count(self) -> int:
        """Its aliases and attributes, with a list counted by its ids."""
        values = self.attributes.values()
        return len(self.aliases or ()) + sum(len(one) or 1 if isinstance(one, list) else 1 for one in values)

    def over(self, earlier: "Thing | None") -> "Thing":
        """The row that this upsert leaves."""
        named = [*(earlier.attributes.items() if earlier else ()), *self.attributes.items()]
        attributes = {attribute_words(name): (name, value) for name, value in named}
        return Thing.model_construct(
            id=self.id,
            type=self.type or (earlier.type if earlier else None),
            aliases=self.aliases if self.aliases is not None else earlier.aliases if earlier else None,
            attributes={name: value for name, value in attributes.values() if value is not None},
        )


class RulesRequest(Request):
    document: str = Field(max_length=MAX_DOCUMENT_CHARACTERS, description="Plain text or Markdown")
    default: DecisionLabel = Field("undetermined", description="Where the rules are known to say nothing")
    dry_run: bool = Field(False, description="Read the rules back, and store nothing")
    timeout_ms: int | None = Field(None, ge=1, le=MAX_TIMEOUT_MS)


class SiteRule(Reply):
    id: str = Field(description='Its own number ("4.2"), if it has one')
    text: str
    start: int = Field(description="Character offsets of `text` in the document")
    end: int
    kind: RuleKind
    understood: bool
    reading: str = Field(description="The rule in fixed English, made from its logical form")
    problems: list[str] = Field([], description="The words that were trouble, and why")


class Conflict(Reply):
    rules: list[str] = Field(description="Their ids")
    because: str


class RulesReply(Reply):
    version: int
    rules: list[SiteRule]
    conflicts: list[Conflict] = Field([])


class FactsRequest(Request):
    upsert: list[Thing] = Field(default_factory=list, max_length=MAX_THINGS, fail_fast=True)
    delete: list[Name] = Field(default_factory=list, max_length=MAX_THINGS, fail_fast=True)
    complete: Annotated[list[Name], Field(max_length=MAX_ITEMS)] | None = Field(
        None, description="All the types of which the site holds every thing"
    )
    if_version: int | None = Field(None, description="Write only if the site is still at this version")


class FactsReply(Reply):
    version: int
    problems: list[str] = Field([], description="Attributes that were not understood")


class SiteQuestion(Request):
    question: str = Field(min_length=1, max_length=1_000)
    now: NaiveDatetime | None = Field(None, description="Local time. Without it, the time is unknown")
    suppose: list[Thing] = Field(
        default_factory=list, max_length=MAX_ITEMS, description="Upserts for this request alone"
    )
    timeout_ms: int | None = Field(None, ge=1, le=MAX_TIMEOUT_MS)


class Decision(Reply):
    decision: DecisionLabel
    rules: list[str] = Field([], description="The ids of the rules that decided")
    duties: list[str] = Field([], description="The obligations that come with the act")
    missing: list[str] = Field([], description="For undetermined: the facts or rules that it turns on")
    because: list[str] = Field([], description="The reasoning, in plain sentences")
    version: int | None = Field(None, description="The site's")


class SiteVersion(Reply):
    name: str
    version: int


class StoredSite(SiteVersion):
    """Everything stored, in the form that the writes take, and how its rules are read now."""

    document: str
    default: DecisionLabel
    complete: list[str]
    things: list[Thing]
    rules: list[SiteRule]
    conflicts: list[Conflict]
    changed_readings: dict[str, str] = Field(
        description="By rule id, the reading that was given when it was stored, if it is now read otherwise"
    )


class SiteNames(Reply):
    sites: list[str]

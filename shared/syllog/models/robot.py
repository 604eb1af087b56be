"""Spoken commands as skill calls, and phrases as perceived objects."""

from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, NaiveDatetime, StringConstraints, model_validator

from syllog.limits import MAX_ITEMS, MAX_PREMISES, MAX_TIMEOUT_MS
from syllog.models.base import Language, Reply, Request
from syllog.models.proving import ProofOptions
from syllog.models.sites import DecisionLabel, Thing

MAX_COMMAND_CHARACTERS = 4_000
MAX_EXAMPLES = 20
MAX_STEPS = 100
MAX_ALTERNATIVES = 10
MAX_THINGS_IN_A_REQUEST = 10_000
MAX_CANDIDATES = 100

Status = Literal[
    "ok",
    "conditional",
    "ambiguous",
    "incomplete",
    "prohibition",
    "not_a_command",
    "no_match",
    "forbidden",
    "undetermined",
]
_Short = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Skill(Request):
    name: _Short
    examples: list[_Short] = Field(
        min_length=1,
        max_length=MAX_EXAMPLES,
        description='Such as "bring {object} to {destination}". A slot that is in all of them is required',
    )


class Slot(Reply):
    text: str = Field(description="The whole phrase; for a pronoun, the phrase that it stands for")
    head: str = Field(description='Lower-case: the head noun, a whole name or id, a quantity, or "me"')
    start: int = Field(description="Character offsets of `text`. Both are 0 if an earlier turn said it")
    end: int
    relation: str | None = Field(None, description='The preposition as spoken: "under", "to the left of"')
    modifiers: list[str] = Field([], description='Such as "red" and "on the table"')
    quantity: FiniteFloat | None = Field(None, description="The number, as spoken")
    unit: str | None = None
    value: FiniteFloat | None = Field(None, description="The amount, in `base_unit`")
    base_unit: str | None = Field(None, description="`s`, `m`, `kg`, `l`, `%`, `degC`...; null for a count")
    id: str | None = Field(None, description="The thing that it names")
    ids: list[str] | None = Field(None, max_length=MAX_ITEMS, description="The things, if it names several")
    exclusions: list[str] = Field([], description='What was ruled out: "the blue one"')
    pronoun: str | None = Field(None, description="The pronoun that was spoken in this place")


class Step(Reply):
    skill: str
    args: dict[str, Slot]
    score: float = Field(description="How well the words fit the skill, 0 to 1; not a probability")
    why: str
    guard: str | None = Field(None, description="The condition on this step, if it has one")
    decision: DecisionLabel | None = Field(None, description="What the site's rules say of it")
    rules: list[str] = Field(default_factory=list, description="The ids of the rules that decided")
    duties: list[str] = Field(default_factory=list, description="The obligations that come with it")
    missing: list[str] = Field(default_factory=list, description="For undetermined: what it turns on")
    because: list[str] = Field(default_factory=list, description="The decision's reasoning")


class MissingSlot(Reply):
    skill: str
    slot: str


_Ids = Annotated[list[str], Field(max_length=MAX_ITEMS)]


class Draft(Reply):
    """A step as far as it is known."""

    skill: str
    example: str
    verb: str = Field(description="As spoken")
    args: dict[str, Slot] = Field(max_length=MAX_STEPS)
    score: FiniteFloat
    why: str
    missing: list[str] = Field(default_factory=list, max_length=MAX_STEPS)
    unclear: dict[str, _Ids] = Field(
        default_factory=dict, description="By slot, the things that may be meant"
    )
    rivals: dict[str, _Ids] = Field(default_factory=dict, description="Those that a slot's was chosen from")
    guard: str | None = None
    is_otherwise: bool = False


# Each way to take one clause, as its steps.
Options = Annotated[
    list[Annotated[list[Draft], Field(min_length=1, max_length=MAX_STEPS)]],
    Field(min_length=1, max_length=MAX_STEPS),
]


class Context(Reply):
    """Where a dialogue stands. Send it back as it came."""

    version: Literal[1] = 1
    moves: list[Options] = Field(default_factory=list, max_length=MAX_STEPS)
    is_pending: bool = Field(False, description="Whether the moves wait for an answer")
    prohibitions: list[str] = Field(default_factory=list, max_length=MAX_ITEMS)
    remarked: list[Slot] = Field(default_factory=list, max_length=MAX_STEPS, description="What was spoken of")


class InterpretRequest(Request):
    text: str = Field(max_length=MAX_COMMAND_CHARACTERS, description="What was said: one or more sentences")
    skills: list[Skill] = Field(min_length=1, max_length=MAX_ITEMS)
    things: Annotated[list[Thing], Field(max_length=MAX_THINGS_IN_A_REQUEST, fail_fast=True)] | None = Field(
        None, description="What slots may name"
    )
    site: _Short | None = Field(None, description="A stored site, whose things slots may name")
    actor: _Short | None = Field(None, description="The robot's id. With `site`, each step is decided")
    now: NaiveDatetime | None = Field(None, description="Local time, for the site's rules")
    context: Context | None = Field(None, description="That of the previous reply, as it came")
    language: Language = "en"
    timeout_ms: int | None = Field(None, ge=1, le=MAX_TIMEOUT_MS)

    @model_validator(mode="after")
    def _one_source_of_things(self) -> Self:
        if self.things is not None and self.site:
            raise ValueError("give either things or site")
        return self


class Interpretation(Reply):
    status: Status
    steps: list[Step] = Field([], description="In execution order. Empty unless the status is ok")
    unused: list[str] = Field([], description="The words that no step accounts for")
    reason: str | None = Field(None, description="Why there are no steps")
    prohibitions: list[str] = Field([], description="What the speaker ruled out, beside a command or alone")
    guard: str | None = Field(None, description="For conditional: a hypothesis for `/v1/entail`")
    guarded_steps: list[Step] = Field([], description="To run if the guard is entailed")
    otherwise_steps: list[Step] = Field([], description="To run if the guard is contradicted")
    alternatives: list[list[Step]] = Field([], description="For ambiguous: each plan that could be meant")
    missing: list[MissingSlot] = Field([], description="For incomplete: what to ask the speaker for")
    question: str | None = Field(None, description="For incomplete and ambiguous: what to ask the speaker")
    held_steps: list[Step] = Field(
        default_factory=list,
        description="Never to run. Those known so far, or those that the rules did not permit",
    )
    warnings: list[str] = Field(default_factory=list, description="Likely mistakes in the catalogue")
    context: Context | None = Field(None, description="To send with the next utterance")


class GroundRequest(ProofOptions):
    phrase: _Short = Field(description='Such as "a drink" or "the heavier box"')
    facts: list[str] = Field(max_length=MAX_PREMISES, description="One sentence each")
    candidates: list[_Short] = Field(max_length=MAX_CANDIDATES, description="Ids, as the facts spell them")
    language: Language = "en"


class Possible(Reply):
    id: str
    missing: list[str] = Field(description="The facts that would prove it")


class Grounding(Reply):
    proven: list[str]
    possible: list[Possible]
    excluded: list[str]
    because: dict[str, list[str]] = Field(
        {}, description="For each candidate, the reasons in plain sentences"
    )
    reason: str | None = Field(None, description="Set when the facts conflict, or a proof was cut short")

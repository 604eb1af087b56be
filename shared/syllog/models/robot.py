"""Spoken commands as skill calls, and phrases as perceived objects."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from syllog.limits import MAX_ITEMS, MAX_PREMISES, MAX_TIMEOUT_MS
from syllog.models.base import Language, Reply, Request
from syllog.models.proving import ProofOptions

MAX_COMMAND_CHARACTERS = 4_000
MAX_EXAMPLES = 20
MAX_STEPS = 100
MAX_CANDIDATES = 100

Status = Literal["ok", "conditional", "ambiguous", "incomplete", "prohibition", "not_a_command", "no_match"]
_Short = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Skill(Request):
    name: _Short
    examples: list[_Short] = Field(
        min_length=1,
        max_length=MAX_EXAMPLES,
        description='Such as "bring {object} to {destination}". A slot that is in all of them is required',
    )


class InterpretRequest(Request):
    text: str = Field(max_length=MAX_COMMAND_CHARACTERS, description="What was said: one or more sentences")
    skills: list[Skill] = Field(min_length=1, max_length=MAX_ITEMS)
    language: Language = "en"
    timeout_ms: int | None = Field(None, ge=1, le=MAX_TIMEOUT_MS)


class Slot(Reply):
    text: str = Field(description="The whole phrase; for a pronoun, the phrase that it stands for")
    head: str = Field(description='Lower-case: the head noun, a whole name or id, a quantity, or "me"')
    start: int = Field(description="Character offsets of `text` in the command")
    end: int
    relation: str | None = Field(None, description='The preposition as spoken: "under", "to the left of"')
    modifiers: list[str] = Field([], description='Such as "red" and "on the table"')
    quantity: float | None = None
    unit: str | None = None
    exclusions: list[str] = Field([], description='What was ruled out: "the blue one"')
    pronoun: str | None = Field(None, description="The pronoun that was spoken in this place")


class Step(Reply):
    skill: str
    args: dict[str, Slot]
    score: float = Field(description="How well the words fit the skill, 0 to 1; not a probability")
    why: str
    guard: str | None = Field(None, description="The condition on this step, if it has one")


class MissingSlot(Reply):
    skill: str
    slot: str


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
    reason: str | None = Field(None, description="Set when the facts conflict, or a proof was cut short")

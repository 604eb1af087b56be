"""Questions over sentences, as they pass from semantics to the prover and back."""

from typing import Literal

from pydantic import Field

from syllog.limits import MAX_PREMISES
from syllog.models.answers import Proven, Unsettled
from syllog.models.base import Language, Reply, Request
from syllog.models.proving import ProofOptions, Sequent
from syllog.models.semantics import Derivation, Reading

# The constant that stands for what a question is about: "Which box is red?" claims that it is a red box.
ASKED = "askedthing"

# The things that fit, or something of each: its place, its time, its amount, its nouns or its adjectives.
Wanted = Literal["things", "count", "place", "time", "amount", "kind", "property"]


class AskRequest(ProofOptions):
    premises: list[str] = Field(max_length=MAX_PREMISES, description="One sentence each")
    question: str = Field(description='Such as "Which crates need two robots?" or "Is door 3 open?"')
    language: Language = "en"


class Ranking(Reply):
    """Of the things that fit, only the one that has the most, or the least."""

    word: str
    is_upward: bool
    attribute: str = Field("", description='The noun in "has the lowest battery level".')
    scales: list[str]
    landmark: str = ""


class Question(Reply):
    wanted: Wanted = "things"
    sort: str = Field(
        "", description='The predicate of its own noun: "Which box ...", "What kind of tool ...".'
    )
    is_of_agents: bool = Field(False, description="Whether it asks who.")
    is_of_event: bool = Field(False, description="Whether it is about the claim's event, and has no ASKED.")
    scales: list[str] = Field([], description="Of the amount, likeliest first. With none, any will do.")
    landmark: str = Field("", description='The constant for the door in "how far from the door".')
    ranking: Ranking | None = None
    values: list[str] = Field([], description="The only properties that answer it, such as the colours.")
    among: list[str] = Field([], description="The only things that it offers, as written.")


class QuestionReading(Reply):
    question: Question
    claim: Reading


class ReadQuestionRequest(Request):
    derivations: list[Derivation] = Field(min_length=1, description="Its parses, best first.")
    language: Language = "en"
    is_phrase: bool = Field(False, description="Whether it is a noun phrase, which asks for what it names.")


class ReadQuestionReply(Reply):
    readings: list[QuestionReading] = Field(description="To be tried in order. A yes/no question has none.")


class SearchRequest(Request):
    sequent: Sequent
    question: Question
    candidates: list[str] | None = Field(None, description="Ids, each to be proven, excluded or left open.")


class Shown(Proven):
    because: list[str]
    premises_used: list[int]


class Open(Unsettled):
    because: list[str]


class Findings(Reply):
    proven: list[Shown] = Field(default_factory=list)
    possible: list[Open] = Field(default_factory=list)
    excluded: list[Shown] = Field(default_factory=list)
    count: int | None = None
    is_complete: bool = False
    notes: list[str] = Field(default_factory=list, description="Reasons that concern no one answer.")
    conflict: list[int] = Field(default_factory=list, description="Premises that cannot all be true.")
    identities: list[str] = Field(default_factory=list, description="Those that the conflict rests on.")
    doubt: Literal["gave_up", "timeout", "unparsed"] | None = None

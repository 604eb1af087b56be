"""Problems in, verdicts out."""

from typing import Literal

from pydantic import Field

from syllog.limits import MAX_PREMISES, MAX_TIMEOUT_MS
from syllog.logic.formula import Formula
from syllog.models.base import ErrorReply, Language, Reply, Request, Triple
from syllog.models.glossary import Glossary
from syllog.models.semantics import Reading

DEFAULT_TIMEOUT_MS = 5_000
HAPPENS_ONCE = "happens_once"
OUT_OF_TIME = "The time ran out before this was settled."

Label = Literal["entailment", "contradiction", "unknown", "inconsistent"]
Reason = Literal["proved", "not_provable", "gave_up", "timeout", "unparsed"]
KnowledgeLevel = Literal["none", "lexicon", "kbc"]
CertificateFormat = Literal["coq", "tptp", "smtlib"]


class ProofOptions(Request):
    knowledge: KnowledgeLevel = "kbc"
    lexicon: list[Triple] = Field([], fail_fast=True, description="The caller's axioms, used at every level.")
    same_scene: bool = Field(False, description="Whether matching indefinites name the same thing.")
    timeout_ms: int = Field(DEFAULT_TIMEOUT_MS, ge=1, le=MAX_TIMEOUT_MS)
    certificates: list[CertificateFormat] = Field([], description="Scripts for an outside checker.")


class ProveRequest(ProofOptions):
    premises: list[str] = Field(
        max_length=MAX_PREMISES, fail_fast=True, description="Formulas in NLTK's syntax."
    )
    hypothesis: str


class Problem(ProofOptions):
    """Each sentence comes as its readings, best first."""

    premises: list[list[Reading]]
    hypothesis: list[Reading]
    texts: list[str] = Field(default_factory=list, description="The sentences as typed, for quoting.")
    withdrawn: list[str] = Field(
        default_factory=list, description="Identities, as a verdict listed them, not to be assumed."
    )


class Axiom(Reply):
    head: str
    relation: str
    tail: str
    score: float
    source: str


class Premise(Reply):
    formula: Formula
    fact: Formula | None = Field(
        description="What it states: of an assertion that was understood, all of it."
    )
    identities: list[str] = Field(
        default_factory=list, description="Which of its mentions were taken to be earlier ones."
    )


class Assumption(Reply):
    """Holds unless the premises go against it. Those with the same text are withdrawn together."""

    formula: Formula
    text: str
    axiom: Axiom | None = None


class Name(Reply):
    text: str
    series: str = Field("", description='What it shares with ids that differ in number alone: "door #".')


class Ignored(Reply):
    """A sentence that was not understood. Sentences are numbered from 0, with the hypothesis last."""

    sentence: int
    cause: str
    bears_on: list[int] = Field(
        default_factory=list, description="The sentences that it might qualify or correct."
    )


class Sequent(ProofOptions):
    """A problem as logic, with its pronouns, ellipses and times resolved."""

    premises: list[Premise]
    goal: Formula = Field(description="What must follow for an entailment.")
    claim: Formula = Field(description="What must be impossible for a contradiction.")
    is_claim: bool = Field(True, description="False if the hypothesis claims nothing, or was not understood.")
    restates: int | None = Field(None, description="The premise that has the hypothesis's very words.")
    identities: list[str] = Field(default_factory=list, description="As a premise's, for the hypothesis.")
    claim_identities: list[str] = Field(
        default_factory=list, description="Those that only a contradiction rests on."
    )
    has_merged_indefinites: bool = Field(False, description="Whether only `same_scene` made two things one.")
    presuppositions: list[Formula] = Field(
        default_factory=list, description="That what the hypothesis describes exists."
    )
    told: list[Formula] = Field(
        default_factory=list, description="What the hypothesis's names tell: door 3 is a door."
    )
    postulates: list[Formula] = Field(default_factory=list, description="What the premises' words mean.")
    granted: list[Formula] = Field(default_factory=list, description="What the hypothesis's words mean.")
    laws: list[Formula] = Field(default_factory=list, description="The order of the problem's times.")
    assumptions: list[Assumption] = Field(default_factory=list)
    names: dict[str, Name] = Field(
        default_factory=dict, description="The constants that are taken to differ."
    )
    parts_of_speech: dict[str, str] = Field(default_factory=dict)
    wordings: list[str] = Field(default_factory=list, description="Each sentence, as abduction reads it.")
    ignored: list[Ignored] = Field(default_factory=list)
    language: Language = "en"
    glossary: Glossary


class ResolveRequest(Request):
    problems: list[Problem]


class ResolveReply(Reply):
    results: list[Sequent | ErrorReply]


class DecideRequest(Request):
    problems: list[Sequent]


class Formulas(Reply):
    premises: list[str]
    hypothesis: str


class Verdict(Reply):
    label: Label
    reason: Reason
    premises_used: list[int] = Field([])
    axioms: list[Axiom] = Field([])
    assumptions: list[str] = Field([], description="What else the proof takes for granted, as sentences.")
    ignored_premises: list[int] = Field([], description="The premises that were not understood.")
    because: list[str] = Field(
        [], description="The reasoning in plain sentences; for unknown, what is missing."
    )
    proof: list[str] = Field([])
    missing: list[str] = Field([], description="For unknown: the subgoals that stayed open, or the cause.")
    formulas: Formulas
    certificates: dict[str, str] = Field({}, description="By format. Coq needs a proof by the matcher.")


class Finding(Reply):
    verdict: Verdict
    is_near_miss: bool = Field(
        False, description="Whether all the words were found, but not in their places."
    )
    is_restated: bool = Field(False, description="Whether a premise has the hypothesis's very words.")


class DecideReply(Reply):
    results: list[Finding | ErrorReply]

"""Problems in, verdicts out."""

from typing import Literal

from pydantic import Field

from syllog.limits import MAX_PREMISES, MAX_TIMEOUT_MS
from syllog.models.base import ErrorReply, Reply, Request, Triple
from syllog.models.semantics import Reading

DEFAULT_TIMEOUT_MS = 5_000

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


class DecideRequest(Request):
    problems: list[Problem]


class Axiom(Reply):
    head: str
    relation: str
    tail: str
    score: float
    source: str


class Formulas(Reply):
    premises: list[str]
    hypothesis: str


class Verdict(Reply):
    label: Label
    reason: Reason
    premises_used: list[int] = Field([])
    axioms: list[Axiom] = Field([])
    proof: list[str] = Field([])
    missing: list[str] = Field([], description="For unknown: the subgoals that stayed open, or the cause.")
    formulas: Formulas
    certificates: dict[str, str] = Field({}, description="By format. Coq needs a proof by the matcher.")


class DecideReply(Reply):
    results: list[Verdict | ErrorReply]

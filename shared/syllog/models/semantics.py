"""Derivations in, readings out."""

from typing import Any, Literal

from pydantic import Field

from syllog.ccg.tree import Tree
from syllog.logic.formula import Formula
from syllog.meaning.acts import SpeechAct
from syllog.meaning.predicates import Predicate
from syllog.meaning.referents import Referent
from syllog.models.base import ErrorReply, Language, Reply, Request
from syllog.models.glossary import StatedAmount

Mood = Literal["declarative", "imperative", "question", "fragment"]
FormulaFormat = Literal["json", "tptp", "latex"]


class Derivation(Request):
    tree: Tree
    score: float = 0.0
    complete: bool = True


class ComposeOptions(Request):
    formats: list[FormulaFormat] = Field([], max_length=3, description="Other notations for each formula.")
    terms: bool = Field(False, description="Whether to give the derivation, with the term at each node.")


class DerivationsRequest(ComposeOptions):
    sentences: list[list[Derivation]] = Field(description="For each sentence, its parses, best first.")
    language: Language = "en"


class Renderings(Reply):
    tree: dict[str, Any] | None = Field(None, description="The formula as JSON: nodes that each have a type.")
    tptp: str | None = None
    latex: str | None = None


class TermNode(Reply):
    category: str
    term: Formula
    rule: str | None = None
    word: str | None = None
    children: list["TermNode"] = Field([])


class Reading(Reply):
    formula: Formula
    mood: Mood
    act: SpeechAct = Field(SpeechAct.ASSERTION, description="Only an assertion states its formula as a fact.")
    language: Language = "en"
    text: str = Field("", description="As it was parsed. Spans are offsets in this.")
    amounts: list[StatedAmount] = Field(default_factory=list)
    times: dict[str, str] = Field(default_factory=dict, description="Each time's constant, as written.")
    wording: str = Field("", description="Its words in lower case. A sentence follows from the same words.")
    complete: bool = Field(description="False if pieced together from fragments, or if a word was lost.")
    score: float = Field(0.0, description="The log-probability of its best parse.")
    approximations: list[str] = Field([], description="Constructions whose meaning is not captured.")
    referents: list[Referent] = Field([])
    predicates: list[Predicate] = Field([], description="What each word's predicate is, in the text's order.")
    parts_of_speech: dict[str, str] = Field({}, description="For each predicate, letters from n, v, a, r.")
    postulates: list[Formula] = Field([], description="What the formula's scales and modals mean.")
    asserted: Formula | None = Field(None, description="The formula with all that asserting it conveys.")
    expected: list[Formula] = Field([], description="What its speaker expects, such as that there are boxes.")
    kind_tense: str | None = Field(
        None, description="Past or Future, if it says what something was or will be."
    )
    comparison_classes: dict[str, str] = Field({}, description="In 'is a small elephant': small, elephant.")
    rendered: Renderings | None = None
    derivation: TermNode | None = None


class Readings(Reply):
    readings: list[Reading]


class ComposeReply(Reply):
    results: list[Readings | ErrorReply]

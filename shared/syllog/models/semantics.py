"""Derivations in, readings out."""

from typing import Any, Literal

from pydantic import Field

from syllog.ccg.tree import Tree
from syllog.logic.antecedents import Role
from syllog.models.base import ErrorReply, Language, Reply, Request
from syllog.models.formula import Formula

Mood = Literal["declarative", "imperative", "question", "fragment"]
ReferentKind = Literal["name", "definite", "indefinite", "pronoun"]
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


class Referent(Reply):
    """Something that a sentence mentions, and that another sentence may mention again."""

    name: str = Field(description="A constant of the formula, or one of its outermost variables.")
    kind: ReferentKind
    words: list[str] = Field(description="The words that describe it, head first.")
    details: list[str] = Field(default_factory=list, description="Its relations, numbers and denials")
    pronouns: list[str] = Field(description="Those of he, she, it and they that could stand for it.")
    description: Formula | None = Field(None, description="What a name or definite takes for granted.")
    role: Role = "other"
    is_subject: bool = False
    is_denied: bool = Field(False, description="Whether it is mentioned under a negation or in a condition.")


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
    complete: bool = Field(description="False if pieced together from fragments, or if a word was lost.")
    score: float = Field(0.0, description="The log-probability of its best parse.")
    approximations: list[str] = Field([], description="Constructions whose meaning is not captured.")
    referents: list[Referent] = Field([])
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

"""The things that a sentence mentions."""

from typing import Literal

from pydantic import BaseModel, Field

from syllog.logic.formula import Formula
from syllog.meaning.predicates import Span

ReferentKind = Literal["name", "definite", "indefinite", "pronoun"]
# An agent does something. A theme is acted on, or is said to be in some state.
Role = Literal["agent", "theme", "other"]
Number = Literal["singular", "plural"]


class Referent(BaseModel):
    """Something that a sentence mentions, and that another sentence may mention again."""

    name: str = Field(description="A constant of the formula, or one of its outermost variables.")
    kind: ReferentKind
    label: str = Field("", description="Of an id with its container, such as bed 1 on ward 3: the id alone.")
    number: Number = "singular"
    span: Span = Field((0, 0), description="Where its noun phrase starts and ends in the text.")
    text: str = Field("", description="Its noun phrase, as written.")
    words: list[str] = Field(description="The words that describe it, head first.")
    details: list[str] = Field(default_factory=list, description="Its relations, numbers and denials")
    pronouns: list[str] = Field(description="Those of he, she, it and they that could stand for it.")
    description: Formula | None = Field(None, description="What a name or definite takes for granted.")
    role: Role = "other"
    is_subject: bool = False
    is_denied: bool = Field(False, description="Whether it is mentioned under a negation or in a condition.")

    @property
    def is_definite(self) -> bool:
        return self.kind == "definite"

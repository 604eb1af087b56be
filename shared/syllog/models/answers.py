"""The answer to a question, whether its facts are sentences or a site's rows."""

from typing import Literal

from pydantic import Field

from syllog.models.base import Reply


class Proven(Reply):
    text: str
    id: str | None = None
    value: float | None = Field(None, description="An amount, in `base_unit`")
    base_unit: str | None = Field(None, description="Such as s, m, kg, l, m/s, % or degC; null for a count")


class Unsettled(Reply):
    text: str
    id: str | None = None
    missing: list[str] = Field(description="The facts that would settle it")


class Answer(Reply):
    verdict: Literal["yes", "no", "unknown"] | None = Field(None, description="For a yes/no question")
    answers: list[Proven] = Field([], description='For "where", the innermost place comes first')
    possible: list[Unsettled] = Field([], description="Things that the facts do not settle")
    count: int | None = Field(None, description='For "how many": how many are proven')
    complete: bool = Field(False, description="True if nothing else can be an answer")
    because: list[str] = Field([], description="The reasoning, in plain sentences")
    version: int | None = Field(None, description="The site's, if one was asked")

"""The user's own words for the symbols of a problem, so that a proof can be told in them."""

from pydantic import Field

from syllog.meaning.predicates import Predicate
from syllog.models.base import Language, Reply


class StatedAmount(Reply):
    text: str
    value: float = Field(description="In `base_unit`.")
    base_unit: str | None = None


class Glossary(Reply):
    sentences: list[str] = Field(description="As typed, with the hypothesis last.")
    things: dict[str, str] = Field(description="Each constant's first mention.")
    indefinites: dict[int, dict[str, str]] = Field(description="By sentence, each variable's noun phrase.")
    words: dict[str, Predicate]
    written: dict[str, str] = Field(description="Each predicate's word, in the last sentence that has it.")
    amounts: dict[int, list[StatedAmount]] = Field(description="By sentence.")
    language: Language = "en"

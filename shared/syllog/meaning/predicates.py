"""What each predicate of a formula is, so that nobody has to read that from its spelling."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

# Character offsets in the sentence's text, the end excluded.
Span: TypeAlias = tuple[int, int]


class PartOfSpeech(StrEnum):
    """The first four are WordNet's letters."""

    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"
    PREPOSITION = "p"
    OTHER = "x"


class PredicateKind(StrEnum):
    SORT = "sort"  # what a thing is: door(x)
    COMPOUND = "compound"  # the first half of a compound: of_fire(x), whose lemma is "fire"
    EVENT = "event"  # what happens: lift(e)
    PROPERTY = "property"  # what a thing or an event is like: red(x), slowly(e)
    RELATION = "relation"  # how two things stand: in(x, y)
    OPAQUE = "opaque"  # words that were not analysed, and match only themselves


@dataclass(frozen=True, slots=True)
class Predicate:
    """One word's predicate. A symbol that two words gave has two entries."""

    symbol: str
    lemma: str
    part_of_speech: PartOfSpeech
    kind: PredicateKind
    span: Span = (0, 0)

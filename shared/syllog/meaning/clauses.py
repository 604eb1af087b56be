"""A sentence as clauses: the speech act, predicate, arguments, conditions and order of each."""

from dataclasses import dataclass
from enum import StrEnum

from syllog.meaning.acts import SpeechAct
from syllog.meaning.phrases import Phrase, Phrases, Word, Words


@dataclass(frozen=True, slots=True)
class Predication:
    """A verb and its arguments. `verb` is a lemma, or empty where none was said: "two towels to room 6"."""

    verb: str
    head: Word
    phrases: Phrases  # as they stand, for a message or for "mix the oil and the vinegar"
    conjuncts: tuple[Phrases, ...]  # the arguments of each call, with corrections applied
    is_choice: bool = False  # the conjuncts are joined by "or"
    exclusions: tuple[Phrases, ...] = ()  # "not the blue one"
    is_corrected: bool = False
    is_denied: bool = False  # by an argument: "open no doors", "stop following me"
    with_purpose: tuple["Predication", ...] = ()  # "go to the dock to charge" as its two actions


class Dependence(StrEnum):
    """What a subordinate clause is to its main clause."""

    CONDITION = "condition"
    EARLIER = "earlier"  # "after you have scanned it"
    LATER = "later"  # "before loading it"
    AVOIDED = "avoided"  # "without waking her"
    REASON = "reason"
    OTHER = "other"  # a deadline, a means: "before the van leaves"


@dataclass(frozen=True, slots=True)
class Subordinate:
    dependence: Dependence
    phrase: Phrase
    steps: tuple[Predication, ...] = ()  # for EARLIER and LATER
    claim: Words = ()  # for a condition, what must hold: "it is not locked" for "unless it is locked"
    is_impersonal: bool = False  # its "it" stands for nothing: "if it is raining"
    nouns: Phrases = ()
    has_pronoun: bool = False  # or leaves its subject out


class Link(StrEnum):
    """How a clause is joined to the one before it."""

    AND = "and"
    OR = "or"
    THEN = "then"
    ELSE = "else"
    BUT = "but"
    INSTEAD = "instead"  # any word that opens what is to be done in place of something
    FIRST = "first"
    COMMA = "comma"
    CORRECTION = "correction"
    OTHER = "other"


class Caveat(StrEnum):
    """Why a clause that commands nothing puts the commands beside it in doubt."""

    OPEN_NEGATION = "open_negation"  # "don't, whatever happens, open it"
    REPORT = "report"  # "she said"
    LIMIT = "limit"  # "should the bell ring"


@dataclass(frozen=True, slots=True)
class Clause:
    act: SpeechAct
    words: Words
    is_denied: bool = False  # an instruction not to
    links: frozenset[Link] = frozenset()
    predications: tuple[Predication, ...] = ()  # its readings: "start recording" is `record`, or `start`
    subordinates: tuple[Subordinate, ...] = ()
    topics: Phrases = ()  # "the red cup, bring it here"
    nouns: Phrases = ()  # all that it mentions
    addressee: Phrase | None = None  # a person who is spoken to by name
    caveat: Caveat | None = None
    verbs: Words = ()
    is_finite: bool = False  # surely no misread command: "clean towels are in the closet"
    is_empty: bool = False  # nothing but asides
    may_continue: bool = False  # it may be the rest of the clause before it: "report to me what you saw"

    @property
    def is_command(self) -> bool:
        return self.act is SpeechAct.INSTRUCTION and not self.is_denied

    @property
    def is_prohibition(self) -> bool:
        return self.act is SpeechAct.INSTRUCTION and self.is_denied


@dataclass(frozen=True, slots=True)
class Analysis:
    """One reading of one sentence."""

    words: Words
    clauses: tuple[Clause, ...]
    is_complete: bool  # False if it was pieced together from fragments
    possible_verbs: Words = ()  # words that could open a command, but were not read as its verb
    opens_with_condition: bool = False
    phrases: Phrases = ()  # all of them, where the derivation is of a noun phrase


@dataclass(frozen=True, slots=True)
class Whole:
    """Characters that are one word, whatever the parser was shown in their place: a name or a number."""

    start: int
    end: int
    text: str
    kind: str = ""  # for the name of a known thing, the noun for its type

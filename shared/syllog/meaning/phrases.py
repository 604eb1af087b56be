"""The phrases of a clause, each with its role, and the parts of a noun phrase."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from syllog.lexical import function_words
from syllog.meaning.quantities import CELSIUS, DEGREES, METRES, PERCENT, SECONDS, Quantity


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or a name or number of several. One that was understood but not said starts at -1."""

    text: str
    lemma: str = ""
    pos: str = ""
    start: int = -1
    end: int = -1
    kind: str = ""  # for the name of a known thing, the noun for its type
    form: str = field(init=False, compare=False, repr=False)  # in lower case

    def __post_init__(self) -> None:
        object.__setattr__(self, "form", self.text.lower().replace("’", "'"))


Words = tuple[Word, ...]


_DIMENSIONS = {
    METRES: "length", SECONDS: "duration", "kg": "mass", "l": "volume", "m/s": "speed", "rpm": "speed",
    DEGREES: "degrees", CELSIUS: "degrees", PERCENT: "share",
}  # fmt: skip


def dimension_of(base_unit: str | None) -> str | None:
    return base_unit and _DIMENSIONS.get(base_unit, "other")


@dataclass(frozen=True, slots=True)
class Noun:
    """What a noun phrase says of its referent."""

    head: Words = ()  # empty for a bare measure: "two metres"
    modifiers: Words = ()
    numeral: Words = ()
    unit: Words = ()
    amount: Quantity | None = None
    dimension: str | None = None
    label: Words = ()  # the end of the head, if that is an id
    identifier: str = ""  # the label, or a bare number, as an id is written: "305" for "three oh five"
    measure: "Noun | None" = None  # one among the modifiers: "a five minute timer"
    is_name: bool = False
    is_plural: bool = False

    @property
    def word(self) -> str:
        """The common noun: "bin" for "bin A3", and for the name of a bin."""
        common = self.head[: len(self.head) - len(self.label)]
        return common[-1].kind or common[-1].form if common else ""

    @property
    def stated(self) -> Words:
        """The words of its amount."""
        return self.numeral + tuple(
            word for word in self.unit if word not in self.numeral and word.start >= 0
        )

    @property
    def is_inexact(self) -> bool:
        """Whether its amount is a range, or could not be read whole."""
        return bool(self.numeral) and self.amount is None


class Kind(StrEnum):
    NOUN = "noun"  # up to its head and id: "the red cup", "bin A3"
    VERB = "verb"
    WORD = "word"  # an adverb, particle or adjective
    CONJUNCTION = "conjunction"
    COMMA = "comma"
    CLAUSE = "clause"  # a subordinate one, with its marker as `relation`
    RELATIVE = "relative"  # a clause or participle that describes a noun
    BREAK = "break"  # between two main clauses


class Role(StrEnum):
    NONE = ""
    OBJECT = "object"
    RECIPIENT = "recipient"
    MEASURE = "measure"
    DIRECTION = "direction"
    VALUE = "value"  # the "red" of "paint it red"
    STATE = "state"  # on or off
    GOAL = "goal"
    PLACE = "place"
    SOURCE = "source"
    PATH = "path"
    TIME = "time"
    EXCLUSION = "exclusion"
    CONTENT = "content"  # what is said or asked
    CONJUNCT = "conjunct"  # the second of two things that are mixed
    # These are known only by their preposition.
    WITH = "with"
    WITHOUT = "without"
    FOR = "for"
    OF = "of"
    ABOUT = "about"
    AS = "as"


def role_of(relation: str) -> Role:
    """The part that a preposition gives its noun."""
    if relation in function_words.ROLES:
        return Role(function_words.ROLES[relation])
    first = Role(function_words.ROLES.get(relation.split()[0], Role.PLACE))
    return Role.PLACE if first is Role.GOAL else first  # "to the left of"


@dataclass(frozen=True, slots=True)
class Phrase:
    """Where the parser attached it is only a preference, since the skill's slots may know better."""

    kind: Kind
    words: Words
    head: Word
    marker: Words = ()  # the preposition or subordinator, as spoken
    relation: str = ""
    role: Role = Role.NONE
    noun: Noun = Noun()
    on_noun: bool = False
    feature: str = ""  # a verb's form: b, dcl, ng, pss, ...
    is_governed: bool = False  # a break within the reach of an earlier subject or auxiliary
    inner: tuple["Phrase", ...] = ()  # a clause's phrases, or what describes an antecedent
    pronoun: Word | None = None  # what was said, where the phrase is its antecedent
    is_implied: bool = False  # taken out of the verb's own noun: the "two" of "take two photos"

    @classmethod
    def of(cls, kind: Kind, word: Word, role: Role = Role.NONE) -> "Phrase":
        return cls(kind, (word,), word, role=role, noun=Noun((word,)) if kind is Kind.NOUN else Noun())

    @property
    def form(self) -> str:
        return self.head.form

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def spoken(self) -> Words:
        return (*self.marker, *self.words)

    @property
    def is_aside(self) -> bool:
        """Whether it is an adverb that is known to leave the action what it is."""
        return self.kind is Kind.WORD and " ".join(self.forms) in function_words.HARMLESS

    def as_object(self) -> "Phrase":
        return replace(self, marker=(), relation="", role=Role.OBJECT, on_noun=False)


Phrases = tuple[Phrase, ...]


def words_of(phrases: Iterable[Phrase]) -> list[Word]:
    return [word for phrase in phrases for word in phrase.spoken]


def has_verb(phrases: Iterable[Phrase]) -> bool:
    return any(phrase.kind is Kind.VERB for phrase in phrases)


def quote(text: str, words: Sequence[Word]) -> str:
    """The words as they were spelt, without whatever was passed over between them."""
    parts = []
    for index, word in enumerate(words):
        is_joined = not index or words[index - 1].end == word.start >= 0
        spelt = text[word.start : word.end]
        parts.append(" " * (not is_joined) + (spelt if spelt.lower() == word.text.lower() else word.text))
    return "".join(parts)

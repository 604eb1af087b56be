"""A dependency tree as the converter edits it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from syllog.ccg.category import Category


class Unconvertible(Exception):
    """The sentence has no derivation under our analysis."""


class Role(Enum):
    """How a phrase combines with its head."""

    MODIFIER = auto()
    SUBJECT = auto()
    ARGUMENT = auto()
    DETERMINER = auto()
    AUXILIARY = auto()  # also the copula and infinitival "to"
    MARKER = auto()  # a preposition, subordinator or fronted wh-phrase, which takes the rest as its argument
    NAME = auto()  # a later part of a name
    CONJUNCT = auto()
    CONJUNCTION = auto()
    PUNCTUATION = auto()


@dataclass(eq=False)
class Word:
    text: str
    tag: str  # Penn, or UniDic for Japanese
    upos: str
    relation: str = "root"
    position: float = 0
    head: "Word | None" = field(default=None, repr=False)
    dependents: list["Word"] = field(default_factory=list, repr=False)
    enhanced: list[tuple["Word", str]] = field(default_factory=list, repr=False)
    lemma: str = ""
    glued: bool = False  # no space follows
    depth: int = 0  # in the treebank's own tree, which decides the heads of the derivation
    role: Role = Role.MODIFIER
    form: str = "dcl"  # of a verb: the feature on its S
    trace: Category | None = None  # set on the silent word that stands where a phrase was extracted
    binds_gap: bool = False

    @property
    def lower(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def kind(self) -> str:
        """The relation without its subtype."""
        return self.relation.partition(":")[0]

    @property
    def precedes_head(self) -> bool:
        return self.head is not None and self.position < self.head.position

    def having(self, *relations: str) -> list["Word"]:
        return [word for word in self.dependents if word.relation in relations or word.kind in relations]

    def playing(self, *roles: Role) -> list["Word"]:
        return [word for word in self.dependents if word.role in roles]

    def phrase(self) -> Iterator["Word"]:
        yield self
        for dependent in self.dependents:
            yield from dependent.phrase()

    def attach(self, head: "Word | None", relation: str | None = None) -> None:
        if self.head:
            self.head.dependents.remove(self)
        self.head, self.relation = head, relation or self.relation
        if head:
            head.dependents.append(self)
            head.dependents.sort(key=lambda word: word.position)


def root_of(word: Word) -> Word:
    while word.head:
        word = word.head
    return word


def in_order(root: Word) -> list[Word]:
    return sorted(root.phrase(), key=lambda word: word.position)

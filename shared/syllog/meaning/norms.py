"""What a rule document means: norms about acts, and definitions of terms."""

from dataclasses import dataclass
from typing import Literal

from syllog.meaning.conditions import ALWAYS, Condition, Quantity
from syllog.models.sites import RuleKind

# The acts that the logic itself knows: who enters a place is in it, and in every place round it.
ENTER, BE_IN, LEAVE, TRAVEL, PUT = "enter", "be in", "leave", "travel", "put"
ANY_ACT = "act"
SPEED = "m/s"
DEFINED = "defined"  # the variable of a definition
INVOLVED = "involved"  # in a doubt: any thing that the act involves, or a place that holds one


@dataclass(frozen=True, slots=True)
class Norm:
    """Doing `verb` is permitted, is forbidden or brings `duty`, wherever `condition` holds of its roles."""

    force: Literal["permission", "prohibition", "duty"]
    verb: str
    condition: Condition
    duty: str = ""
    # A permission's: the `labels` of the norms that it is an exception to.
    overrides: tuple[str, ...] = ()
    subject_to: tuple[str, ...] = ()  # and of those that it never outranks
    labels: tuple[str, ...] = ()  # its sections and its rule, and last its own sentence


@dataclass(frozen=True, slots=True)
class Definition:
    """A thing of `domain` is `term` if `condition` holds, and with `both_ways` only then."""

    term: str
    domain: Condition
    condition: Condition
    both_ways: bool = True


@dataclass(frozen=True, slots=True)
class Doubt:
    """What a sentence that was not understood might bear on. With no `verbs`, that is any act."""

    verbs: tuple[str, ...]
    condition: Condition
    may_permit: bool


@dataclass(frozen=True, slots=True)
class ReadRule:
    id: str
    start: int
    end: int
    kind: RuleKind
    reading: str
    problems: tuple[str, ...] = ()
    norms: tuple[Norm, ...] = ()
    definitions: tuple[Definition, ...] = ()
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True)
class Term:
    """A word that the document brings in, for its other rules and for questions.

    A `kind` is exactly its `kinds`, and a `wider_kind` at least those. An adjective is said of them.
    """

    words: str
    sort: Literal["kind", "wider_kind", "noun", "adjective", "time", "amount"]
    kinds: tuple[str, ...] = ()
    time: Condition = ALWAYS
    amount: Quantity | None = None


@dataclass(frozen=True, slots=True)
class RuleBook:
    rules: tuple[ReadRule, ...] = ()
    terms: tuple[Term, ...] = ()

"""What a question to a site means."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from syllog.meaning.conditions import ALWAYS, Act, Condition

SOUGHT = "sought"  # the variable that a question asks about


@dataclass(frozen=True, slots=True)
class Whether:
    condition: Condition
    tag: Literal["whether"] = "whether"


@dataclass(frozen=True, slots=True)
class Which:
    """Finds the things that meet the condition. `wanted` is what to tell of them."""

    condition: Condition
    wanted: Literal["things", "count", "places", "kinds", "values", "total", "mean"] = "things"
    attributes: tuple[str, ...] = ()  # for values, total and mean: the first that each thing has
    tag: Literal["which"] = "which"


@dataclass(frozen=True, slots=True)
class May:
    """`given` describes the act's variables ("a heavy pallet") and its circumstances ("on a Sunday")."""

    act: Act
    given: Condition = ALWAYS
    tag: Literal["may"] = "may"


@dataclass(frozen=True, slots=True)
class WhenMay:
    proposal: May
    tag: Literal["when_may"] = "when_may"


@dataclass(frozen=True, slots=True)
class Unread:
    problem: str
    tag: Literal["unread"] = "unread"


Query: TypeAlias = Whether | Which | May | WhenMay | Unread


@dataclass(frozen=True, slots=True)
class Step:
    """An act that a command's step would be. Its things are ids, or nouns where no id is known."""

    actor: str
    verb: str
    object: str | None = None
    relations: tuple[tuple[str, str], ...] = ()  # each after its preposition
    amounts: tuple[tuple[str, float, str | None], ...] = ()  # preposition, value and base unit

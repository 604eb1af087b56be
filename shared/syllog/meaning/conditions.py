"""What a site's rule or question says of things: first-order conditions over rows.

A condition is true, false or unknown. Its words are already matched to the site's types and attributes, so
the prover needs no lexicon. Each class has a `tag`, by which pydantic tells them apart in JSON.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from syllog.meaning.times import Date, Period

_Node = TypeVar("_Node")

Operator = Literal["<", "<=", "=", ">=", ">"]
OPPOSITE: dict[Operator, Operator] = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}
CONVERSE: dict[Operator, Operator] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}

# The variables that an act binds. Any other role is named by its preposition.
ACTOR, OBJECT, PLACE, GOAL = "actor", "object", "in", "to"


@dataclass(frozen=True, slots=True)
class Name:
    """An id or an alias, as written."""

    text: str


Referent: TypeAlias = str | Name  # a string is a variable


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    base_unit: str | None
    text: str = ""  # as written
    tag: Literal["quantity"] = "quantity"


@dataclass(frozen=True, slots=True)
class Measure:
    """A thing's amount under the first of `attributes` that it has: 80% of its payload has factor 0.8."""

    thing: Referent
    attributes: tuple[str, ...]
    factor: float = 1.0
    tag: Literal["measure"] = "measure"


@dataclass(frozen=True, slots=True)
class ActMeasure:
    """The speed, duration or other amount that a question gives its act, or else `otherwise`."""

    base_unit: str | None
    otherwise: Measure | None = None
    tag: Literal["act_measure"] = "act_measure"


@dataclass(frozen=True, slots=True)
class Age:
    """The seconds from the date in an attribute to now."""

    thing: Referent
    attribute: str
    tag: Literal["age"] = "age"


Amount: TypeAlias = Quantity | Measure | ActMeasure | Age


@dataclass(frozen=True, slots=True)
class OfKind:
    """True of things of `types`, unknown of those of `doubtful`, and false of the site's other things."""

    thing: Referent
    word: str
    types: tuple[str, ...]
    doubtful: tuple[str, ...] = ()
    complete: bool = False  # the site holds every thing of this kind
    tag: Literal["kind"] = "kind"


@dataclass(frozen=True, slots=True)
class Among:
    """The thing is one of these."""

    thing: Referent
    others: tuple[Referent, ...]
    tag: Literal["among"] = "among"


@dataclass(frozen=True, slots=True)
class Flag:
    thing: Referent
    attribute: str
    tag: Literal["flag"] = "flag"


@dataclass(frozen=True, slots=True)
class HasValue:
    """The attribute's text, or one of its texts, is `value`. With no value: it has any."""

    thing: Referent
    attribute: str
    value: str | None
    # If given, the only other values that rule this one out: "open" is not "blocked", but "idle" may be.
    rivals: tuple[str, ...] | None = None
    tag: Literal["value"] = "value"


@dataclass(frozen=True, slots=True)
class SameValue:
    thing: Referent
    attribute: str
    other: Referent
    other_attribute: str
    tag: Literal["same_value"] = "same_value"


@dataclass(frozen=True, slots=True)
class Related:
    """`thing` lists `other` under one of `forward`, or `other` lists `thing` under one of `backward`."""

    thing: Referent
    other: Referent
    forward: tuple[str, ...]
    backward: tuple[str, ...] = ()
    is_order: bool = False  # transitive and asymmetric, like "left of"
    tag: Literal["related"] = "related"


@dataclass(frozen=True, slots=True)
class Inside:
    thing: Referent
    place: Referent
    tag: Literal["inside"] = "inside"


@dataclass(frozen=True, slots=True)
class HappensIn:
    """Where the question puts the act, or else where its object is, or else its actor."""

    place: Referent
    is_station: bool = False  # "at a dock": where the actor now is does not show that it is not
    tag: Literal["happens_in"] = "happens_in"


@dataclass(frozen=True, slots=True)
class Compared:
    left: Amount
    operator: Operator
    right: Amount
    tag: Literal["compared"] = "compared"


@dataclass(frozen=True, slots=True)
class Defined:
    """A term that the rule book defines."""

    thing: Referent
    term: str
    tag: Literal["defined"] = "defined"


@dataclass(frozen=True, slots=True)
class During:
    period: Period
    tag: Literal["during"] = "during"


@dataclass(frozen=True, slots=True)
class InSeason:
    """From the first date to the last, both included. Without years, it comes round again."""

    first: Date
    last: Date
    tag: Literal["season"] = "season"


@dataclass(frozen=True, slots=True)
class Unmatched:
    """Words that match nothing on the site. It is always unknown."""

    thing: Referent | None
    words: str
    tag: Literal["unmatched"] = "unmatched"


@dataclass(frozen=True, slots=True)
class Not:
    condition: "Condition"
    tag: Literal["not"] = "not"


@dataclass(frozen=True, slots=True)
class All:
    parts: tuple["Condition", ...]
    tag: Literal["all"] = "all"


@dataclass(frozen=True, slots=True)
class Either:
    parts: tuple["Condition", ...]
    tag: Literal["either"] = "either"


@dataclass(frozen=True, slots=True)
class Some:
    """At least `count` things meet the condition."""

    variable: str
    condition: "Condition"
    count: int = 1
    tag: Literal["some"] = "some"


@dataclass(frozen=True, slots=True)
class The:
    """ "The hatch is shut": settled only if the things that fit `description` all agree."""

    variable: str
    description: "Condition"
    condition: "Condition"
    is_place: bool = False  # of several aisles, "the aisle" is the one that the act is in, if any
    tag: Literal["the"] = "the"


@dataclass(frozen=True, slots=True)
class Extreme:
    """No thing that fits `rivals`, as `variable`, has more of the attribute, or less."""

    thing: Referent
    attributes: tuple[str, ...]
    greatest: bool
    variable: str
    rivals: "Condition"
    tag: Literal["extreme"] = "extreme"


@dataclass(frozen=True, slots=True)
class Act:
    """Something that a question proposes. `verb` is the first of its synonyms in the acts table."""

    verb: str
    roles: tuple[tuple[str, Referent], ...]
    amounts: tuple[Quantity, ...] = ()
    broader: tuple[str, ...] = ()  # verbs that it is a way of doing: to reverse is to travel
    similar: tuple[str, ...] = ()  # verbs that it may be another word for
    implied: tuple[
        str, ...
    ] = ()  # other acts that it is on this object: they may forbid it, but not permit it
    moves_actor: bool = False  # the actor goes to its goal


@dataclass(frozen=True, slots=True)
class Permitted:
    act: Act
    tag: Literal["permitted"] = "permitted"


Condition: TypeAlias = (
    OfKind
    | Among
    | Flag
    | HasValue
    | SameValue
    | Related
    | Inside
    | HappensIn
    | Compared
    | Defined
    | During
    | InSeason
    | Unmatched
    | Not
    | All
    | Either
    | Some
    | The
    | Extreme
    | Permitted
)
ALWAYS, NEVER = All(()), Either(())


def conjuncts(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, All) else (condition,)


def all_of(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
    return NEVER if NEVER in parts else parts[0] if len(parts) == 1 else All(parts)


def any_of(conditions: Iterable[Condition]) -> Condition:
    nested = (condition.parts if isinstance(condition, Either) else (condition,) for condition in conditions)
    parts = tuple(dict.fromkeys(part for group in nested for part in group))
    return ALWAYS if ALWAYS in parts else parts[0] if len(parts) == 1 else Either(parts)


def negated(condition: Condition) -> Condition:
    match condition:
        case Not(inner):
            return inner
        case Compared(left, operator, right) if operator in OPPOSITE:
            return Compared(left, OPPOSITE[operator], right)
        case All(parts):
            return any_of(map(negated, parts))
        case Either(parts):
            return all_of(map(negated, parts))
    return Not(condition)


def within(condition: Condition) -> Iterator[Condition]:
    """The condition and every condition in it."""
    yield condition
    match condition:
        case All(parts) | Either(parts):
            for part in parts:
                yield from within(part)
        case Not(inner) | Some(_, inner) | Extreme(rivals=inner):
            yield from within(inner)
        case The(_, description, inner):
            yield from within(description)
            yield from within(inner)


def referents(condition: Condition) -> Iterator[Referent]:
    """Every variable and name in it, bound or not."""
    for part in within(condition):
        match part:
            case Among(thing, others):
                yield from (thing, *others)
            case Related(thing, other) | Inside(thing, other) | SameValue(thing, _, other):
                yield from (thing, other)
            case HappensIn(place):
                yield place
            case Compared(left, _, right):
                sides = (side.otherwise if isinstance(side, ActMeasure) else side for side in (left, right))
                yield from (side.thing for side in sides if isinstance(side, Measure | Age))
            case Permitted(act):
                yield from (referent for _, referent in act.roles)
            case OfKind(thing) | Flag(thing) | HasValue(thing) | Defined(thing) | Extreme(thing):
                yield thing
            case Unmatched(about) if about is not None:
                yield about


def free_variables(condition: Condition) -> set[str]:
    match condition:
        case All(parts) | Either(parts):
            return {variable for part in parts for variable in free_variables(part)}
        case Not(inner):
            return free_variables(inner)
        case Some(variable, inner):
            return free_variables(inner) - {variable}
        case The(variable, description, inner):
            return (free_variables(description) | free_variables(inner)) - {variable}
    bound = {condition.variable} if isinstance(condition, Extreme) else set()
    return {referent for referent in referents(condition) if isinstance(referent, str)} - bound


def substituted(node: _Node, swaps: Mapping[Referent, Referent]) -> _Node:
    """A condition, or anything that holds conditions, with other variables and names."""

    def visit(field: str, value: Any) -> Any:
        if field in ("thing", "other", "place", "variable"):
            return swaps.get(value, value)
        if field == "others":
            return tuple([swaps.get(other, other) for other in value])
        if field == "roles":
            return tuple([(role, swaps.get(referent, referent)) for role, referent in value])
        if field == "parts":
            return tuple([visit("", part) for part in value])
        if hasattr(value, "tag") or isinstance(value, Act):
            return type(value)(*[visit(name, getattr(value, name)) for name in value.__slots__])
        return value

    result: _Node = visit("", node)
    return result

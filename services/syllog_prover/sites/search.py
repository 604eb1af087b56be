"""Which things are worth testing against a condition. An index only chooses; `Situation` decides."""

import operator
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING

from syllog import deadline
from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition, Referent, conjuncts
from syllog.meaning.norms import DEFINED
from syllog.meaning.site_vocabulary import value_key
from syllog_prover.sites.rows import PLACED, Shape

if TYPE_CHECKING:
    from syllog_prover.sites.situation import Situation

# Those of which the condition may be true, and those of which it may at best be unknown.
Candidates = tuple[Iterable[str], Iterable[str]]
COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_FEW = 24
# The conjunct to search by: the earlier, the fewer things it tends to leave.
_ORDER = (
    c.Among,
    c.Extreme,
    c.HappensIn,
    c.Related,
    c.Inside,
    c.Some,
    c.HasValue,
    c.Flag,
    c.Compared,
    c.Defined,
)
_DEEPEST = 6


def candidates(
    situation: "Situation", variable: str, condition: Condition, bindings: Mapping[str, str]
) -> Candidates:
    """Every known thing of which the condition is not false is among them."""
    return _Search(situation, variable, bindings, situation.rows.by_type, 0).among(condition)


def contenders(situation: "Situation", extreme: c.Extreme, bindings: Mapping[str, str]) -> Condition:
    """What the greatest or least thing must meet: to match the best that is known to be among the rivals."""
    units = situation.rows.units(extreme.attributes[0])
    if len(units) != 1 or len(extreme.attributes) != 1:
        return c.ALWAYS
    numbers = situation.rows.numbers(extreme.attributes[0], unit := units.pop())
    for thing in sorted(numbers, key=numbers.__getitem__, reverse=extreme.greatest):
        deadline.check()
        if situation.truth(extreme.rivals, {**bindings, extreme.variable: thing}):
            measure, best = (
                c.Measure(extreme.variable, extreme.attributes),
                c.Quantity(numbers[thing], unit or None),
            )
            return c.Compared(measure, ">=" if extreme.greatest else "<=", best)
    return c.ALWAYS


class _Search:
    def __init__(
        self,
        situation: "Situation",
        variable: str,
        bindings: Mapping[str, str],
        types: Collection[str],
        depth: int,
    ) -> None:
        self._situation, self._rows = situation, situation.rows
        self._variable, self._bindings, self._types, self._depth = variable, bindings, types, depth

    def among(self, condition: Condition) -> Candidates:
        parts = conjuncts(condition)
        for part in parts:
            if type(part) is c.OfKind and part.thing == self._variable:
                self._types = [kind for kind in (*part.types, *part.doubtful, "") if kind in self._types]
        ranked = sorted(
            parts, key=lambda part: _ORDER.index(type(part)) if type(part) in _ORDER else len(_ORDER)
        )
        for part in ranked if self._depth < _DEEPEST else ():
            if (found := self._by(part)) is not None:
                return found
        return self._everything(), ()

    def _everything(self) -> Iterable[str]:
        return chain.from_iterable(self._rows.by_type[kind] for kind in self._types)

    def _are_few(self) -> bool:
        return sum(len(self._rows.by_type[kind]) for kind in self._types) <= _FEW

    def _lacking(self, shape: Shape) -> Iterable[str]:
        return chain.from_iterable(self._rows.lacking(kind, shape) for kind in self._types)

    def _fixed(self, referent: Referent) -> str:
        return "" if referent == self._variable else self._situation.thing(referent, self._bindings)

    def _inner(self, variable: str, bindings: Mapping[str, str], types: Collection[str]) -> "_Search":
        return _Search(self._situation, variable, bindings, types, self._depth + 1)

    def _by(self, part: Condition) -> Candidates | None:
        variable = self._variable
        match part:
            case c.Among(thing, others) if thing == variable:
                things = [self._fixed(other) for other in others]
                is_known = all(one in self._rows.by_id for one in things)
                return (things, () if is_known else self._everything()) if all(things) else None
            case c.HappensIn(place, is_station) if place == variable and not is_station:
                scene = self._situation.scene(self._bindings)
                around, unplaced = self._situation.places(scene)
                return [scene, *around], self._everything() if unplaced else ()
            case c.Inside(thing, place) if place == variable and (inner := self._fixed(thing)):
                around, unplaced = self._situation.places(inner)
                return around, self._everything() if unplaced else ()
            case c.Related(thing, other, forward, backward, False) if thing == variable and self._fixed(
                other
            ):
                return self._linked(self._fixed(other), backward, forward)
            case c.Related(thing, other, forward, backward, False) if other == variable and self._fixed(
                thing
            ):
                return self._linked(self._fixed(thing), forward, backward)
        return None if self._are_few() else self._by_index(part)

    def _by_index(self, part: Condition) -> Candidates | None:
        variable, rows = self._variable, self._rows
        match part:
            case c.Inside(thing, place) if thing == variable and (outer := self._fixed(place)) in rows.by_id:
                return self._contents([outer])
            case c.Flag(thing, attribute) | c.Not(c.Flag(thing, attribute)) if thing == variable:
                return rows.holders(attribute, type(part) is c.Flag), self._lacking((attribute, "flag", ""))
            case c.HasValue(thing, attribute, str(value), None) if thing == variable:
                return rows.holders(attribute, value_key(value)), self._lacking((attribute, "text", ""))
            case c.Compared(c.Measure(thing, (attribute,), 1), relation, c.Quantity(value, unit)) if (
                thing == variable
            ):
                holds, numbers = COMPARISONS[relation], rows.numbers(attribute, unit or "")
                likely = [one for one, number in numbers.items() if holds(number, value)]
                return chain(likely, self._lacking((attribute, "measure", unit or ""))), ()
            case c.Defined(thing, term) if thing == variable:
                return self._defined(term)
            case c.Extreme(thing) if thing == variable:
                return self._by(
                    c.substituted(
                        contenders(self._situation, part, self._bindings), {part.variable: variable}
                    )
                )
            case c.Some():
                return self._joined(part)
            case c.Either(parts):
                found = [self._inner(variable, self._bindings, self._types).among(one) for one in parts]
                return chain(*(one[0] for one in found)), chain(*(one[1] for one in found))
        return None

    def _contents(self, places: Collection[str]) -> Candidates:
        rows = self._rows
        unsure = chain(self._lacking(PLACED), rows.contents(rows.open_places, self._types))
        return rows.contents(places, self._types), unsure

    def _linked(self, thing: str, own: tuple[str, ...], others: tuple[str, ...]) -> Candidates:
        """The things that `thing` lists under `own`, or that list it under `others`."""
        lists = [ids for name in own if (ids := self._situation.listed(thing, name)) is not None]
        row = self._rows.by_id.get(thing)
        keys = {value_key(name) for name in (thing, *(row.aliases if row else ()))}
        likely = chain(*lists, *(self._rows.holders(name, key) for name in others for key in keys))
        if lists and all(one in self._rows.by_id for ids in lists for one in ids):
            return likely, ()
        return likely, self._lacking((others[0], "text", "")) if others and row else self._everything()

    def _defined(self, term: str) -> Candidates | None:
        """Only if the definitions settle it for every type that is searched."""
        definitions = self._situation.definitions.get(term, ())
        if len(definitions) != 1 or not definitions[0].both_ways:
            return None
        domain = definitions[0].domain
        if domain != c.ALWAYS and not (type(domain) is c.OfKind and set(self._types) <= set(domain.types)):
            return None
        likely, doubtful = self._inner(DEFINED, {}, self._types).among(definitions[0].condition)
        return chain(likely, self._rows.holders(term, True)), doubtful

    def _joined(self, exists: c.Some) -> Candidates | None:
        """For "in a windy block", first find the blocks."""
        parts = conjuncts(exists.condition)
        own = [part for part in parts if self._variable not in c.referents(part)]
        links = [part for part in parts if part not in own]
        if self._depth or len(links) != 1 or links[0] != c.Inside(self._variable, exists.variable):
            return None
        proven, open_ = self._situation.matches(exists.variable, c.all_of(own), self._bindings)
        return self._contents([*proven, *open_])

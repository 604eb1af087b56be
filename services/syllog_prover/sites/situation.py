"""Whether a condition holds: true, false, or None where the rows leave it open.

This is the one place that gives conditions their meaning. The connectives are Kleene's, so a fact that is
added can settle an open condition, but cannot reverse a settled one.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz

from syllog import deadline
from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, OBJECT, PLACE, Condition, Name, Referent
from syllog.meaning.norms import DEFINED, Definition
from syllog.meaning.quantities import CELSIUS, DEGREES
from syllog.meaning.site_vocabulary import name_key, value_key
from syllog_prover.sites.cells import Cell, seconds
from syllog_prover.sites.rows import PLACED, Row, Rows
from syllog_prover.sites.search import COMPARISONS, candidates, contenders

Truth = bool | None
Bindings = Mapping[str, str]  # a variable's thing, by id
STRANGER = "\0"  # stands for any thing that the site does not hold
_ALIKE = 80  # of 100: a slip of the keyboard
_LABEL = re.compile(r"\d+|\b[a-z]$")


def every(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def some(truths: Iterable[Truth]) -> Truth:
    result: Truth = False
    for truth in truths:
        if truth:
            return True
        if truth is None:
            result = None
    return result


def opposite(truth: Truth) -> Truth:
    return None if truth is None else not truth


def agreed(truths: Iterable[Truth]) -> Truth:
    distinct = set(truths)
    return distinct.pop() if len(distinct) == 1 else None


@lru_cache(maxsize=65536)
def _may_name(name: str, thing: str, kind: str, aliases: tuple[str, ...]) -> bool:
    """Whether a name that the site lacks could be meant for this thing: "the cold room" for "Cold Store"."""
    key, own = name_key(name), [name_key(text) for text in (thing, *aliases)]
    if labels := _LABEL.findall(key):
        is_of_kind = bool(set(key.split()) & set(name_key(kind).split()))
        return any(
            _LABEL.findall(one) == labels and (is_of_kind or fuzz.ratio(key, one) > _ALIKE) for one in own
        )
    words = {word for text in (*own, name_key(kind)) for word in text.split() if len(word) > 2}
    return any(fuzz.ratio(word, other) > _ALIKE for word in key.split() for other in words)


class Situation:
    """The rows as one request sees them. `moments` are the times that it might be; none means any."""

    def __init__(
        self, rows: Rows, definitions: Mapping[str, Sequence[Definition]], now: datetime | None = None
    ) -> None:
        self.rows, self.definitions, self.now = rows, definitions, now
        self.moments = [now] if now else []
        self.amounts: Sequence[c.Quantity] = ()
        self.imagined: dict[str, Row] = {}  # things that a question only describes: "a heavy pallet"
        self.permits: Callable[[c.Act, Bindings], Truth] = lambda act, bindings: None
        self._places: dict[str, tuple[list[str], list[str]]] = {}
        self._orders: dict[tuple[str, tuple[str, ...], tuple[str, ...]], tuple[dict[str, str], bool]] = {}
        self._extremes: dict[tuple[c.Extreme, tuple[str | None, ...]], tuple[float | None, bool]] = {}
        self._defining: set[tuple[str, str]] = set()

    def forget(self) -> None:
        """Call it when the rows have changed."""
        for remembered in (self._places, self._orders, self._extremes):
            remembered.clear()

    def truth(self, condition: Condition, bindings: Bindings) -> Truth:
        return _MEANINGS[type(condition)](self, condition, bindings)

    def thing(self, referent: Referent, bindings: Bindings) -> str:
        """Its id. It is "" for a role that the question leaves out."""
        if isinstance(referent, str):
            return bindings.get(referent, "")
        return self.rows.resolve(referent.text) or referent.text

    def row(self, thing: str) -> Row | None:
        return self.rows.by_id.get(thing) or self.imagined.get(thing)

    def cell(self, thing: str, attribute: str) -> Cell | None:
        row = self.rows.by_id.get(thing) or self.imagined.get(thing)
        return row.cells.get(attribute) if row else None

    def listed(self, thing: str, attribute: str) -> list[str] | None:
        cell = self.cell(thing, attribute)
        if cell is None or cell.texts is None:
            return [] if cell and cell.sort == "flag" and not cell.value else None
        return [self.rows.resolve(text) or text for text in cell.texts]

    def same(self, thing: str, other: str) -> Truth:
        if not thing or not other:
            return None
        if thing == other:
            return True
        first, second = self.row(thing), self.row(other)
        if first and second:
            is_imagined = (thing in self.imagined) != (other in self.imagined)
            return None if is_imagined and first.type == second.type else False
        if STRANGER in (thing, other):
            return False
        if known := first or second:
            name = other if first else thing
            return None if _may_name(name, known.id, known.type, known.aliases) else False
        return name_key(thing) == name_key(other)

    def places(self, thing: str) -> tuple[list[str], list[str]]:
        """The places round a thing, innermost first, and the things on the way whose place is unknown."""
        if (found := self._places.get(thing)) is None:
            chain, unplaced = [thing], []
            for inner in chain:
                parents = row.parents if (row := self.row(inner)) else None
                if parents is None:
                    unplaced.append(inner)
                for parent in parents or ():
                    if (place := self.rows.resolve(parent) or parent) not in chain:
                        deadline.check()
                        chain.append(place)
            found = self._places[thing] = chain[1:], unplaced
        return found

    def move(self, thing: str, place: str) -> None:
        """Puts the thing in the place for this request. If its place was unknown, where in it stays so."""
        if (was_there := self.inside(thing, place)) is not True:
            around, unplaced = self.places(place)
            self._places[thing] = [place, *around], [thing] * (was_there is None) + unplaced

    def inside(self, thing: str, place: str) -> Truth:
        if not thing or not place:
            return None
        around, unplaced = self.places(thing)
        if place in around:
            return True
        if unplaced:
            # Nothing is inside itself, or inside what it holds.
            holders = [place, *self.places(place)[0]]
            return False if all(one in holders for one in unplaced) else None
        return False if place in self.rows.by_id else some(self.same(one, place) for one in around)

    def scene(self, bindings: Bindings) -> str:
        """The thing whose whereabouts are the act's."""
        if PLACE in bindings:
            return bindings[PLACE]
        row = self.rows.by_id.get(bindings.get(OBJECT, ""))
        return row.id if row and self.rows.is_usual(row.type, PLACED) else bindings.get(ACTOR, "")

    def measure(self, amount: c.Amount, bindings: Bindings) -> Cell | None:
        match amount:
            case c.Quantity(value, base_unit, text):
                return Cell("measure", text, base_unit or "", value)
            case c.Measure(referent, attributes, factor):
                thing = self.thing(referent, bindings)
                for attribute in attributes:
                    if (cell := self.cell(thing, attribute)) and cell.sort == "measure":
                        return cell if factor == 1 else cell._replace(value=round(cell.value * factor, 9))
            case c.ActMeasure(base_unit, otherwise):
                given = next((one for one in self.amounts if one.base_unit == base_unit), otherwise)
                return self.measure(given, bindings) if given else None
            case c.Age(referent, attribute):
                cell = self.cell(self.thing(referent, bindings), attribute)
                if cell and cell.sort == "date" and self.now:
                    age = seconds(self.now) - cell.value
                    return Cell("measure", f"{age / 3600:.1f} hours", "s", age)
        return None

    def order(
        self, thing: str, forward: tuple[str, ...], backward: tuple[str, ...]
    ) -> tuple[dict[str, str], bool]:
        """What a chain of the relation leads to, each with the link before it, and whether that is all."""
        if (found := self._orders.get((thing, forward, backward))) is None:
            reached: dict[str, str] = {}
            queue, is_closed = [thing], True
            for current in queue:
                deadline.check()
                lists = [ids for name in forward if (ids := self.listed(current, name)) is not None]
                is_closed &= bool(lists)
                holders = [self.rows.holders(name, value_key(current)) for name in backward]
                for following in (one for ids in (*lists, *holders) for one in ids):
                    if following not in reached:
                        reached[following] = current
                        queue.append(following)
            found = self._orders[thing, forward, backward] = reached, is_closed
        return found

    def matches(
        self, variable: str, condition: Condition, bindings: Bindings, enough: int | None = None
    ) -> tuple[list[str], list[str]]:
        """The things that meet a condition, and those that may. STRANGER is last if an unlisted thing may."""
        proven: dict[str, None] = {}
        open_: dict[str, None] = {}
        inner = dict(bindings)
        likely, doubtful = candidates(self, variable, condition, bindings)
        for things in (likely, doubtful):
            for thing in things:
                if enough and len(proven) + (things is doubtful and len(open_)) >= enough:
                    break
                deadline.check()
                inner[variable] = thing
                if (truth := self.truth(condition, inner)) is not False:
                    (proven if truth else open_)[thing] = None
        inner[variable] = STRANGER
        is_open = self.truth(condition, inner) is not False
        return list(proven), [*open_, *[STRANGER] * is_open]

    def _of_kind(self, kind: c.OfKind, bindings: Bindings) -> Truth:
        thing = self.thing(kind.thing, bindings)
        if (row := self.rows.by_id.get(thing)) is None:
            if (row := self.imagined.get(thing)) is None:
                return False if thing == STRANGER and kind.complete else None
            if row.type not in self.rows.by_type and not thing.startswith("its "):
                return True if row.type in kind.types else None
        return (
            True if row.type in kind.types else None if row.type in kind.doubtful or not row.type else False
        )

    def _among(self, among: c.Among, bindings: Bindings) -> Truth:
        thing = self.thing(among.thing, bindings)
        return some(self.same(thing, self.thing(other, bindings)) for other in among.others)

    def _flag(self, flag: c.Flag, bindings: Bindings) -> Truth:
        cell = self.cell(self.thing(flag.thing, bindings), flag.attribute)
        return bool(cell.value) if cell and cell.sort == "flag" else None

    def _has_value(self, has: c.HasValue, bindings: Bindings) -> Truth:
        cell = self.cell(self.thing(has.thing, bindings), has.attribute)
        if cell is None or cell.texts is None:
            return None
        if has.value is None:
            return bool(cell.texts) and cell.keys not in (("none",), ("",))
        if value_key(has.value) in cell.keys:
            return True
        return False if has.rivals is None or any(value_key(one) in cell.keys for one in has.rivals) else None

    def _same_value(self, same: c.SameValue, bindings: Bindings) -> Truth:
        first = self.cell(self.thing(same.thing, bindings), same.attribute)
        second = self.cell(self.thing(same.other, bindings), same.other_attribute)
        if first and second and first.sort == second.sort == "measure":
            return first.value == second.value if first.base_unit == second.base_unit else None
        if first is None or second is None or first.texts is None or second.texts is None:
            return None
        return not set(first.keys).isdisjoint(second.keys)

    def _related(self, link: c.Related, bindings: Bindings) -> Truth:
        thing, other = self.thing(link.thing, bindings), self.thing(link.other, bindings)
        if not thing or not other:
            return None
        if link.is_order:
            return self._ordered(link, thing, other)
        result: Truth = None
        for holder, held, attributes in ((thing, other, link.forward), (other, thing, link.backward)):
            for attribute in attributes:
                if (ids := self.listed(holder, attribute)) is not None:
                    if truth := some(self.same(one, held) for one in ids):
                        return True
                    result = result if truth is None else False
        return result

    def _ordered(self, link: c.Related, thing: str, other: str) -> Truth:
        """The chains are followed from the end that stays the same over a search, so each is walked once."""
        forward, backward = link.forward, link.backward
        if isinstance(link.other, Name) or not isinstance(link.thing, Name):
            thing, other, forward, backward = other, thing, backward, forward
        reached, is_closed = self.order(thing, forward, backward)
        if other in reached:
            return True
        if is_closed or thing == other or other in self.order(thing, backward, forward)[0]:
            return False
        return False if self.order(other, backward, forward)[1] else None

    def _inside(self, inside: c.Inside, bindings: Bindings) -> Truth:
        return self.inside(self.thing(inside.thing, bindings), self.thing(inside.place, bindings))

    def _happens_in(self, happens: c.HappensIn, bindings: Bindings) -> Truth:
        scene, place = self.scene(bindings), self.thing(happens.place, bindings)
        truth = some([self.same(scene, place), self.inside(scene, place)])
        return None if truth is False and happens.is_station and PLACE not in bindings else truth

    def _compared(self, compared: c.Compared, bindings: Bindings) -> Truth:
        left, right = self.measure(compared.left, bindings), self.measure(compared.right, bindings)
        if left is None or right is None:
            return None
        # A rule's plain "40 degrees" is on the scale that the row is written in.
        is_celsius = (left.base_unit, right.base_unit) == (CELSIUS, DEGREES) and left.written.endswith("C")
        if left.base_unit != right.base_unit and not is_celsius:
            return None
        return bool(COMPARISONS[compared.operator](left.value, right.value))

    def _defined(self, defined: c.Defined, bindings: Bindings) -> Truth:
        """A row's own flag of that name counts too. If the two disagree, it is unknown."""
        thing = self.thing(defined.thing, bindings)
        if not thing or (key := (defined.term, thing)) in self._defining:
            return None
        inner, met, is_decisive = {DEFINED: thing}, [], False
        self._defining.add(key)
        for definition in self.definitions.get(defined.term, ()):
            applies = self.truth(definition.domain, inner)
            is_decisive |= bool(applies and definition.both_ways)
            met.append(applies is not False and every([applies, self.truth(definition.condition, inner)]))
        self._defining.remove(key)
        derived = some(met) or (False if is_decisive and some(met) is False else None)
        stated = self._flag(c.Flag(DEFINED, defined.term), inner)
        return agreed({derived, stated} - {None})

    def _during(self, during: c.During, bindings: Bindings) -> Truth:
        return agreed(during.period.contains(moment) for moment in self.moments)

    def _in_season(self, season: c.InSeason, bindings: Bindings) -> Truth:
        if self.now is None:
            return None
        first, last = season.first, season.last
        has_years = bool(first.year and last.year)
        today = (self.now.year * has_years, self.now.month, self.now.day)
        start = ((first.year or 0) * has_years, first.month or 1, first.day or 1)
        end = ((last.year or 0) * has_years, last.month or 12, last.day or 31)
        return start <= today <= end if start <= end else not end < today < start

    def _all(self, conjunction: c.All, bindings: Bindings) -> Truth:
        result: Truth = True
        for part in conjunction.parts:  # not by `every`: most of a decision's time is spent here
            if (truth := _MEANINGS[type(part)](self, part, bindings)) is False:
                return False
            if truth is None:
                result = None
        return result

    def _some(self, exists: c.Some, bindings: Bindings) -> Truth:
        proven, open_ = self.matches(exists.variable, exists.condition, bindings, exists.count)
        if len(proven) >= exists.count:
            return True
        return None if STRANGER in open_ or len(proven) + len(open_) >= exists.count else False

    def meant(self, the: c.The, bindings: Bindings) -> list[str]:
        """What "the door" could be. Speaking of it shows that the site knows it, if the site knows any."""
        proven, open_ = self.matches(the.variable, the.description, bindings)
        if len(proven) > 1 and ACTOR in bindings:  # "the zone" is the one that the act is in
            scene = self.scene(bindings)
            around, unplaced = self.places(scene)
            here = [one for one in (scene, *around) if one in proven]
            return here if here or (the.is_place and not unplaced) else proven
        return proven or open_

    def _the(self, the: c.The, bindings: Bindings) -> Truth:
        if not (things := self.meant(the, bindings)):
            return False if the.is_place else None
        return agreed(self.truth(the.condition, {**bindings, the.variable: thing}) for thing in things)

    def _extreme(self, extreme: c.Extreme, bindings: Bindings) -> Truth:
        sign = 1 if extreme.greatest else -1
        measure = c.Measure(extreme.variable, extreme.attributes)
        outer = tuple(thing for variable, thing in bindings.items() if variable != extreme.thing)
        if (found := self._extremes.get((extreme, outer))) is None:
            proven, open_ = self.matches(
                extreme.variable, c.all_of([extreme.rivals, contenders(self, extreme, bindings)]), bindings
            )
            cells = {thing: self.measure(measure, {extreme.variable: thing}) for thing in (*proven, *open_)}
            best = max((sign * cell.value for thing in proven if (cell := cells[thing])), default=None)
            is_sure = len({cell.base_unit for cell in cells.values() if cell}) == 1 and all(
                cell and best is not None and sign * cell.value <= best
                for thing, cell in cells.items()
                if thing != STRANGER  # "the heaviest pallet" is the heaviest that the site knows of
            )
            found = self._extremes[extreme, outer] = best, is_sure
        own = self.measure(c.Measure(extreme.thing, extreme.attributes), bindings)
        if own is None or found[0] is None:
            return None
        return False if sign * own.value < found[0] else found[1] or None


_MEANINGS: dict[type, Callable[[Situation, Any, Bindings], Truth]] = {
    c.OfKind: Situation._of_kind,
    c.Among: Situation._among,
    c.Flag: Situation._flag,
    c.HasValue: Situation._has_value,
    c.SameValue: Situation._same_value,
    c.Related: Situation._related,
    c.Inside: Situation._inside,
    c.HappensIn: Situation._happens_in,
    c.Compared: Situation._compared,
    c.Defined: Situation._defined,
    c.During: Situation._during,
    c.InSeason: Situation._in_season,
    c.Unmatched: lambda situation, unmatched, bindings: None,
    c.Not: lambda situation, negation, bindings: opposite(situation.truth(negation.condition, bindings)),
    c.All: Situation._all,
    c.Either: lambda situation, either, bindings: some(
        situation.truth(one, bindings) for one in either.parts
    ),
    c.Some: Situation._some,
    c.The: Situation._the,
    c.Extreme: Situation._extreme,
    c.Permitted: lambda situation, permitted, bindings: situation.permits(permitted.act, bindings),
}

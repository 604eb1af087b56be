"""What one request takes for granted: its `suppose`, and its question's "while carrying a crate"."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from syllog.errors import InvalidInput
from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition, Referent, conjuncts
from syllog.meaning.site_vocabulary import IN, attribute_key
from syllog.meaning.times import DAY, Period
from syllog.meaning.wording import Wording, indefinite
from syllog.models.sites import AttributeValue, Thing
from syllog_prover.sites.cells import Cell, read_cell
from syllog_prover.sites.rows import Row, Rows
from syllog_prover.sites.situation import Situation

MONDAY = datetime(2001, 1, 1)
_STEP = 15  # minutes


class Unsupposable(Exception):
    """A question's circumstance that no row could state."""


class Changes:
    """Changes to the rows that are undone when the request ends."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.originals: dict[str, Row | None] = {}

    def put(self, row: Row) -> None:
        self.originals.setdefault(row.id, self._rows.put(row.id, row))

    def upsert(self, thing: Thing) -> None:
        new, old = Row.of(thing), self._rows.by_id.get(thing.id)
        if not (old or thing.type):
            raise InvalidInput("missing_type", f"suppose: {thing.id!r} is a new thing, so it needs a type")
        if old:
            removed = {attribute_key(name) for name, value in thing.attributes.items() if value is None}
            removed |= {read_cell(name, 0)[0] for name, value in thing.attributes.items() if value is None}
            cells = {name: cell for name, cell in old.cells.items() if name not in removed} | new.cells
            new = Row(
                new.id, new.type or old.type, old.aliases if thing.aliases is None else new.aliases, cells
            )
        self.put(new)


@contextmanager
def supposing(rows: Rows, things: Sequence[Thing]) -> Iterator[Changes]:
    changes = Changes(rows)
    try:
        for thing in things:
            changes.upsert(thing)
        yield changes
    finally:
        for name, row in changes.originals.items():
            rows.put(name, row)
        rows.settle()


def choices(condition: Condition, rows: Rows) -> int:
    """How many types the widest kind in it has."""
    kinds = (part for part in c.within(condition) if isinstance(part, c.OfKind))
    return max((sum(name in rows.by_type for name in kind.types) for kind in kinds), default=1) or 1


class Assumption:
    """Makes a condition true. "A vehicle" becomes an imagined thing of its type number `choice`."""

    def __init__(self, situation: Situation, changes: Changes, choice: int) -> None:
        self._situation, self._changes, self._choice = situation, changes, choice
        self.bindings: dict[str, str] = {}

    def assume(self, condition: Condition) -> None:
        parts = conjuncts(condition)
        for part in sorted(parts, key=lambda part: not isinstance(part, c.OfKind)):
            self._assume(part)

    def _assume(self, part: Condition) -> None:
        match part:
            case c.OfKind(str(variable), word, types) if variable not in self.bindings:
                known = [name for name in types if name in self._situation.rows.by_type] or [word]
                name = word if word.startswith("its ") else indefinite(word)
                while self._situation.row(name):
                    name += " (another)"
                kind = known[self._choice % len(known)].removeprefix("its ")
                self._situation.imagined[name] = Row(name, kind, (), {})
                self.bindings[variable] = name
            case c.The(variable, description, c.All(())):
                proven, open_ = self._situation.matches(variable, description, self.bindings, 2)
                if len(proven) != 1:
                    self.assume(description)
                self.bindings.setdefault(variable, (proven or open_ or [""])[0])
            case c.Flag(thing, name) | c.Defined(thing, name):
                self._set(thing, name, True)
            case c.Not(c.Flag(thing, name) | c.Defined(thing, name)):
                self._set(thing, name, False)
            case c.HasValue(thing, name, str(value)):
                self._set(thing, name, value)
            case c.Compared(c.Measure(thing, (name, *_), 1), "=", c.Quantity(value, base_unit, text)):
                self._put(thing, name, Cell("measure", text, base_unit or "", value))
            case c.Inside(thing, place):
                self._set(thing, IN, [self._id(place)])
            case c.Related(thing, other, (name, *_)) | c.Related(other, thing, (), (name, *_)):
                self._set(
                    thing, name, [*(self._situation.listed(self._id(thing), name) or ()), self._id(other)]
                )
            case c.Some(_, inner, 1):
                self.assume(inner)
            case c.The(variable, description, inner):
                self.assume(c.The(variable, description, c.ALWAYS))
                self.assume(inner)
            case c.During(period):
                self._situation.moments = _moments(period, self._situation.moments)
            case _:
                if not self._situation.truth(part, self.bindings):
                    raise Unsupposable(f"whether {Wording(self.bindings).clause(part)}")

    def _id(self, referent: Referent) -> str:
        return self._situation.thing(referent, self.bindings)

    def _set(self, referent: Referent, name: str, value: AttributeValue) -> None:
        self._put(referent, *read_cell(name, value))

    def _put(self, referent: Referent, name: str, cell: Cell) -> None:
        situation, thing = self._situation, self._id(referent)
        if (row := situation.row(thing)) is None:
            raise Unsupposable(f"what {thing or 'the thing'} is: the site has no such thing")
        row = row._replace(cells=row.cells | {name: cell})
        if thing in situation.imagined:
            situation.imagined[thing] = row
        else:
            self._changes.put(row)
        situation.forget()


def _moments(period: Period, known: list[datetime]) -> list[datetime]:
    """Times that stand for the period. A known time gives the day or the hour that the period leaves out."""
    days = {moment.weekday() for moment in known} if known and len(period.days) == 7 else period.days
    minutes = {60 * moment.hour + moment.minute for moment in known}
    if period.windows or not known:
        edges = [minute for window in period.windows for minute in (window.start, window.end - 1)]
        minutes = {*edges, *range(0, DAY, _STEP)}
    moments = (MONDAY + timedelta(days=day, minutes=minute) for day in days for minute in minutes)
    return [moment for moment in moments if period.contains(moment)]

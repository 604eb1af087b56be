"""A site's things, with the indexes that keep a question's cost from growing with them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from syllog.meaning.site_vocabulary import IN, Attribute, Sort, Vocabulary, name_key, singular_key, type_key
from syllog.models.sites import Thing
from syllog_prover.sites.cells import Cell, read_cell

Shape = tuple[str, Sort, str]  # an attribute, its sort and its base unit
PLACED: Shape = (IN, "text", "")
_LABEL = re.compile(r"(?:\d+|\b[a-z])$")
_NO_CELLS: dict[str, Cell] = {}


class Row(NamedTuple):
    id: str
    type: str
    aliases: tuple[str, ...]
    cells: dict[str, Cell]

    @classmethod
    def of(cls, thing: Thing) -> "Row":
        cells = [read_cell(name, value) for name, value in thing.attributes.items() if value is not None]
        return cls(thing.id, type_key(thing.type or ""), tuple(thing.aliases or ()), dict(cells))

    @property
    def parents(self) -> tuple[str, ...] | None:
        """The places that it is directly in, or None if they are unknown."""
        cell = self.cells.get(IN)
        return cell.texts if cell else None

    def has(self, shape: Shape) -> bool:
        cell = self.cells.get(shape[0])
        return cell is not None and cell.sort == shape[1] and cell.base_unit == shape[2]


def _add(index: dict[Any, set[str]], key: object, thing: str) -> None:
    index.setdefault(key, set()).add(thing)


def _discard(index: dict[Any, set[str]], key: object, thing: str) -> None:
    if (things := index.get(key)) is not None:
        things.discard(thing)
        if not things:
            del index[key]


class Rows:
    """`revision` changes with the vocabulary. Words that fall out of use stay in it until `settle`."""

    def __init__(self) -> None:
        self.by_id: dict[str, Row] = {}
        self.by_type: dict[str, set[str]] = {}
        self.revision = 0
        self._names: dict[str, set[str]] = {}
        self._labels: dict[str, set[str]] = {}  # "dock 3" for the dock D-3
        self._holders: dict[str | bool, dict[str, set[str]]] = {}  # by a cell's key, then its attribute
        self._numbers: dict[tuple[str, str], dict[str, float]] = {}
        self._lacking: dict[str, dict[Shape, set[str]]] = {}  # by type; kept up once asked for
        self._contents: dict[str, dict[str, set[str]]] = {}  # by place, then type
        self._inner_places: dict[str, set[str]] = {}
        self.open_places: set[str] = set()  # they hold things, and where they are is unknown
        self._uses: Counter[tuple[str, Shape | None]] = Counter()  # by type
        self._unused: set[tuple[str, Shape | None]] = set()
        self._emptied: set[tuple[str | bool, str]] = set()
        self._watched: Collection[str] = ()
        self._schema: tuple[int, Vocabulary] = (0, Vocabulary())

    def resolve(self, name: str) -> str | None:
        """The one thing with this id or alias, however it is spaced or capitalised."""
        if name in self.by_id:
            return name
        things = self.named(name_key(name))
        return next(iter(things)) if len(things) == 1 else None

    def named(self, key: str) -> Collection[str]:
        return self._names.get(key) or self._labels.get(key, ())

    def holders(self, attribute: str, key: str | bool) -> Collection[str]:
        return self._holders.get(key, {}).get(attribute, ())

    def numbers(self, attribute: str, base_unit: str) -> Mapping[str, float]:
        return self._numbers.get((attribute, base_unit), {})

    def units(self, attribute: str) -> set[str]:
        return {shape[2] for _, shape in self._uses if shape and shape[:2] == (attribute, "measure")}

    def lacking(self, kind: str, shape: Shape) -> Collection[str]:
        """The things of a type that have no such attribute."""
        if (kind, shape) not in self._uses:
            return self.by_type.get(kind, ())
        tracked = self._lacking.setdefault(kind, {})
        if shape not in tracked:
            tracked[shape] = {one for one in self.by_type.get(kind, ()) if not self.by_id[one].has(shape)}
        return tracked[shape]

    def is_usual(self, kind: str, shape: Shape) -> bool:
        return (kind, shape) in self._uses

    def contents(self, places: Iterable[str], types: Collection[str]) -> Iterator[str]:
        """The things of these types in the places, at any depth."""
        queue = list(places)
        seen = set(queue)
        for place in queue:
            for kind, things in self._contents.get(place, {}).items():
                if kind in types:
                    yield from things
            if inner := self._inner_places.get(place):
                queue += inner - seen
                seen |= inner

    def holding_types(self, kind: str) -> set[str]:
        """The types of the places that things of this type are directly in."""
        places = (self.by_id.get(place) for place, held in self._contents.items() if kind in held)
        return {row.type for row in places if row}

    def put(self, thing: str, row: Row | None) -> Row | None:
        """Replaces or removes a row, and returns the one that was there."""
        old = self.by_id.get(thing)
        is_same_thing = bool(old and row and old.type == row.type and old.aliases == row.aliases)
        if old:
            self._index(old, row.cells if row and is_same_thing else None, False)
            del self.by_id[thing]
        if row:
            self.by_id[thing] = row
            self._index(row, old.cells if old and is_same_thing else None, True)
        if thing in self._contents:
            self._mark_place(thing)
        return old

    def _index(self, row: Row, kept: dict[str, Cell] | None, adding: bool) -> None:
        """`kept` has the cells of the row's other version, if it is otherwise the same."""
        thing, change = row.id, _add if adding else _discard
        if kept is None:
            self._index_names(row, adding)
        for attribute, cell in row.cells.items():
            if (kept or _NO_CELLS).get(attribute) == cell:
                continue
            self._count((row.type, (attribute, cell.sort, cell.base_unit)), adding)
            if cell.sort == "measure" and adding:
                self._numbers.setdefault((attribute, cell.base_unit), {})[thing] = cell.value
            elif cell.sort == "measure":
                del self._numbers[attribute, cell.base_unit][thing]
            for key in cell.keys:
                self._hold(key, attribute, thing, adding)
            for place in (cell.texts or ()) if attribute == IN else ():
                change(self._contents.setdefault(place, {}), row.type, thing)
                _discard(self._inner_places, place, thing)
                self._mark_place(place)
        for shape, things in self._lacking.get(row.type, {}).items():
            if adding and not row.has(shape):
                things.add(thing)
            else:
                things.discard(thing)

    def _index_names(self, row: Row, adding: bool) -> None:
        change = _add if adding else _discard
        change(self.by_type, row.type, row.id)
        self._count((row.type, None), adding)
        keys = [(self._names, name_key(name)) for name in (row.id, *row.aliases)]
        if label := _LABEL.search(keys[0][1]):
            keys.append((self._labels, f"{name_key(row.type)} {label[0]}"))
        if (short := keys[0][1].removeprefix(f"{name_key(row.type)} ")) != keys[0][1] and " " in short:
            keys.append((self._labels, short))  # "A-3" for "Aisle A-3"
        for index, key in keys:
            change(index, key, row.id)
            self.revision += key in self._watched

    def _hold(self, key: str | bool, attribute: str, thing: str, adding: bool) -> None:
        by_attribute = self._holders.setdefault(key, {})
        if adding:
            self.revision += attribute not in by_attribute and self._is_watched_value(key)
            _add(by_attribute, attribute, thing)
        else:
            by_attribute[attribute].discard(thing)
            if not by_attribute[attribute]:
                self._emptied.add((key, attribute))

    def _is_watched_value(self, key: str | bool) -> bool:
        return key in self._watched and isinstance(key, str) and not self.named(key)

    def _count(self, use: tuple[str, Shape | None], adding: bool) -> None:
        self.revision += use not in self._uses
        self._uses[use] += 1 if adding else -1
        if not self._uses[use]:
            self._unused.add(use)

    def _mark_place(self, place: str) -> None:
        if not (holds_things := bool(self._contents.get(place))):
            self._contents.pop(place, None)
        parents = row.parents if (row := self.by_id.get(place)) else None
        (self.open_places.add if holds_things and parents is None else self.open_places.discard)(place)
        for parent in parents or ():
            (_add if holds_things else _discard)(self._inner_places, parent, place)

    def settle(self) -> None:
        for use in self._unused:
            if not self._uses[use]:
                del self._uses[use]
                self._lacking.pop(use[0], None)
                self.revision += 1
        for key, attribute in self._emptied:
            if not self._holders[key][attribute]:
                del self._holders[key][attribute]
                self.revision += self._is_watched_value(key)
                if not self._holders[key]:
                    del self._holders[key]
        self._unused.clear()
        self._emptied.clear()

    def watch(self, phrases: Collection[str]) -> None:
        """From now on, `revision` also changes when one of these comes or goes as a name or a value."""
        self._watched = {*phrases, *map(singular_key, phrases)}
        self.revision += 1

    def schema(self) -> Vocabulary:
        """The vocabulary without names and values."""
        if self._schema[0] != self.revision:
            attributes = (Attribute(shape[0], kind, *shape[1:]) for kind, shape in self._uses if shape)
            types = {kind for kind, _ in self._uses if kind}
            self._schema = self.revision, Vocabulary(tuple(sorted(types)), (), tuple(sorted(attributes)))
        return self._schema[1]

    def names_among(self, phrases: Iterable[str]) -> tuple[tuple[str, str], ...]:
        found = {(key, self.by_id[thing].type) for key in phrases for thing in self.named(key)}
        return tuple(sorted(found))

    def values_among(self, phrases: Iterable[str]) -> tuple[tuple[str, str], ...]:
        keys = {singular_key(phrase) for phrase in phrases if not self.named(phrase)}
        return tuple(sorted((key, attribute) for key in keys for attribute in self._holders.get(key, ())))

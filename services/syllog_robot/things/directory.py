"""The things that slots may name, indexed by name and by type."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache

from syllog import deadline
from syllog.lexical.morphology import lemmatise
from syllog.models.sites import Thing
from syllog_robot.things.names import Key, key_of

_Index = dict[Key, dict[str, None]]  # ids, in the order given
_Names = tuple[str, str, tuple[str, ...]]  # id, type and aliases


_LONGEST_SPELT = 5


class _Links:
    """For each value of an attribute, the things that have it."""

    def __init__(self) -> None:
        self.sources: dict[str, set[str]] = defaultdict(set)
        self._values: dict[str, list[str]] = {}

    def update(self, name: str, thing: Thing | None) -> None:
        for value in self._values.pop(name, ()):
            self.sources[value].discard(name)
            if not self.sources[value]:
                del self.sources[value]
        if thing:
            values = (
                one
                for value in thing.attributes.values()
                for one in (value if isinstance(value, list) else [value])
            )
            self._values[name] = list({value for value in values if isinstance(value, str)})
            for value in self._values[name]:
                self.sources[value].add(name)


class Directory:
    """Attributes are read from `things` when they are asked for. Call `refresh` first, and after a change."""

    def __init__(self, things: Mapping[str, Thing]) -> None:
        self.things = things
        self._by_name: _Index = defaultdict(dict)
        self._by_type: _Index = defaultdict(dict)
        self._by_noun: _Index = defaultdict(dict)  # the last word of a type or alias
        self._by_number: _Index = defaultdict(dict)  # the end of an id or alias, from its first number on
        self._indexed: dict[str, _Names] = {}
        self._links: _Links | None = None
        self._longest: dict[str, int] = {}  # of the keys of names, by their first part
        self._stale = deque(things)

    def refresh(self, ids: Iterable[str] = ()) -> None:
        """Takes in the rows that were added, changed or deleted. If time runs out, the next call goes on."""
        self._stale.extend(ids)
        while self._stale:
            deadline.check()
            name = self._stale.popleft()
            if self._links:
                self._links.update(name, self.things.get(name))
            thing, old = self.things.get(name), self._indexed.get(name)
            new = thing and (thing.id, thing.type or "thing", tuple(thing.aliases or ()))
            if new == old:
                continue
            for index, key in self._entries(old) if old else ():
                index[key].pop(name, None)
                if not index[key]:
                    del index[key]
            self._indexed.pop(name, None)
            if new:
                for index, key in self._entries(new):
                    index[key][name] = None
                    if index is self._by_name:
                        self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))
                self._indexed[name] = new

    def _entries(self, names: _Names) -> Iterator[tuple[_Index, Key]]:
        written, kind, aliases = names
        own_type = type_key(kind)
        yield self._by_type, own_type
        yield self._by_noun, own_type[-1:]
        for name in (written, *aliases):
            if not (key := key_of(name)):
                continue
            yield self._by_name, key
            if own_type[-1] not in key:  # "bay A-12", "the Clippy mower"
                yield self._by_name, own_type + key
                yield self._by_name, key + own_type
            if number := number_in(key):
                yield self._by_number, number
                if name is written and not any(number_in(key_of(alias)) for alias in aliases):
                    yield self._by_name, own_type + number  # "pallet 17"
            elif name is not written:
                yield self._by_noun, type_key(key[-1])

    def linked_to(self, ids: Iterable[str]) -> set[str]:
        """The things whose attributes lead to one of these, directly or through others."""
        if self._links is None:
            links = _Links()
            for name, thing in self.things.items():
                deadline.check()
                links.update(name, thing)
            self._links = links
        found: set[str] = set()
        new = set(ids)
        while new := {source for name in new for source in self._links.sources.get(name, ())} - found:
            found |= new
        return found

    def may_go_on(self, key: Key) -> bool:
        """Whether some name is at least as long, and opens in the same way. Letters may be spelling one."""
        is_spelling = len(key) == 1 and len(key[0]) <= _LONGEST_SPELT
        return (
            not key or is_spelling or len(key) <= self._longest.get(key[0], self._longest.get(key[0][:-1], 0))
        )

    def named(self, key: Key) -> list[str]:
        """ "Rooms four", which opens a list, is room 4."""
        is_numbered = len(key) > 1 and key[1][0].isdigit() and key not in self._by_name
        return list(self._by_name.get((lemmatise(key[0], "NNS"), *key[1:]) if is_numbered else key, ()))

    def of_type(self, key: Key) -> list[str]:
        return list(self._by_type.get(key, ()))

    def first_of_type(self, key: Key) -> str:
        return next(iter(self._by_type[key]))

    def called(self, noun: str) -> list[str]:
        """Those whose type or alias ends in the noun."""
        return list(self._by_noun.get(type_key(noun), ()))

    def numbered(self, number: Key) -> list[str]:
        return list(self._by_number.get(number, ()))

    def has_noun(self, noun: str) -> bool:
        return type_key(noun) in self._by_noun

    def has_type(self, key: Key) -> bool:
        return key in self._by_type

    def types(self) -> list[Key]:
        return list(self._by_type)

    def type_of(self, name: str) -> Key:
        return type_key(self._indexed[name][1])

    def words_of(self, name: str) -> set[str]:
        """Those of its id, type and aliases."""
        written, kind, aliases = self._indexed[name]
        return {part for text in (written, kind, *aliases) for part in key_of(text)}

    def spoken(self, name: str) -> str:
        """What to call it in a question."""
        aliases = self.things[name].aliases
        return aliases[0] if aliases else name


def directory_of(things: Sequence[Thing]) -> Directory:
    """For the things of one request. Rows with one id are upserts, in order."""
    rows: dict[str, Thing] = {}
    for thing in things:
        rows[thing.id] = thing.over(rows[thing.id]) if thing.id in rows else thing
    directory = copy(
        _indexed(tuple((one.id, one.type or "thing", *(one.aliases or ())) for one in rows.values()))
    )
    directory.things = rows
    return directory


@lru_cache(maxsize=4)
def _indexed(names: tuple[tuple[str, ...], ...]) -> Directory:
    """A controller sends the same names with each command, whatever their attributes."""
    rows = (Thing.model_construct(id=name, type=kind, aliases=aliases) for name, kind, *aliases in names)
    directory = Directory({row.id: row for row in rows})
    directory.refresh()
    return directory


@lru_cache(maxsize=4096)
def type_key(noun: str) -> Key:
    *modifiers, head = key_of(noun) or ("thing",)
    return (*modifiers, lemmatise(head, "NNS"))


def number_in(key: Key) -> Key:
    """("12", "a") for "room 12a", and ("3",) for "the third floor"."""
    for index, part in enumerate(key):
        if part[0].isdigit():
            return key[index:] if part.isdigit() else (part.removesuffix("th"),)
    return ()

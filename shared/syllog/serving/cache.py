"""Remembering answers. A cache may cost time, never change an answer."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, Protocol, TypeVar

from cachetools import LRUCache

from syllog.serving.call import current

Value = TypeVar("Value")

ENTRY_BYTES = 300


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """One sort of answer: how it is read from JSON, roughly its bytes in memory, and whether to keep it."""

    name: str
    read: Callable[[Any], Value]
    weight: Callable[[Value], int]
    keep: Callable[[Value], bool] = lambda _: True


class Store(Protocol):
    def get(self, kind: Kind[Value], keys: list[str]) -> dict[str, Value]: ...

    def put(self, kind: Kind[Value], entries: dict[str, Value]) -> None: ...


class MemoryStore:
    """Holds the objects themselves, and drops the least recently used."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[str, tuple[Any, int]] = LRUCache(max_bytes, getsizeof=itemgetter(1))
        self._lock = Lock()

    def get(self, kind: Kind[Value], keys: list[str]) -> dict[str, Value]:
        with self._lock:
            return {key: self._entries[key][0] for key in keys if key in self._entries}

    def put(self, kind: Kind[Value], entries: dict[str, Value]) -> None:
        weighed = {key: (value, ENTRY_BYTES + kind.weight(value)) for key, value in entries.items()}
        with self._lock:
            self._entries.update(item for item in weighed.items() if item[1][1] <= self._entries.maxsize)


def cached(
    store: Store,
    kind: Kind[Value],
    scope: Sequence[str | None],
    items: Sequence[str],
    compute: Callable[[list[str]], Sequence[Value]],
) -> list[Value]:
    """A value for each item, computing each distinct missing one once, all in one call.

    `scope` holds the versions and options that could change a value. While one is unknown, nothing is cached.
    """
    call = current()
    prefix = hashlib.blake2b(repr(scope).encode(), digest_size=16)
    keys = [f"{kind.name}:{_digest(prefix, item)}" for item in items]
    distinct = dict(zip(keys, items, strict=True))
    usable = call.use_cache and None not in scope
    values: dict[str, Value] = {}
    if usable and distinct:
        with call.stage("cache"):
            values = store.get(kind, list(distinct))
        call.count("cache", kind.name, "hit", len(values))
        call.count("cache", kind.name, "miss", len(distinct) - len(values))
    if missing := [key for key in distinct if key not in values]:
        fresh = dict(zip(missing, compute([distinct[key] for key in missing]), strict=True))
        values |= fresh
        # Computing turns `use_cache` off if a service answered from another version than the scope's.
        if usable and call.use_cache:
            store.put(kind, {key: value for key, value in fresh.items() if kind.keep(value)})
    return [values[key] for key in keys]


def _digest(prefix: hashlib.blake2b, text: str) -> str:
    digest = prefix.copy()
    digest.update(text.encode(errors="surrogatepass"))
    return digest.hexdigest()

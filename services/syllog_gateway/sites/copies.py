"""A stored site as one process holds it in memory, kept up with what any process writes."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Protocol

from syllog import deadline
from syllog.meaning.queries import Step
from syllog.models.answers import Answer
from syllog.models.sites import (
    MAX_THINGS,
    MAX_VALUES,
    Conflict,
    Decision,
    DecisionLabel,
    SiteQuestion,
    SiteRule,
    Thing,
)
from syllog_gateway.sites.store import Changes, RuleBook, Stamp, value_count

_WRITES_REMEMBERED = 64
_LOCK_POLL_SECONDS = 0.05
# Resident bytes, as measured. The costliest value is a text that no other thing has; a number takes half.
_THING_BYTES, _VALUE_BYTES = 1_600, 950
MAX_BYTES = MAX_THINGS * _THING_BYTES + MAX_VALUES * _VALUE_BYTES


class Engine(Protocol):
    """What gives a site's rules and rows their meaning. It need not be safe between threads."""

    def set_rules(self, document: str, default: DecisionLabel) -> None: ...

    def readings(self) -> dict[str, str]: ...

    def report(self) -> tuple[list[SiteRule], list[Conflict]]: ...

    def preview(self, document: str) -> tuple[list[SiteRule], list[Conflict]]: ...

    def write(
        self, things: Sequence[Thing], deleted: Sequence[str], complete: Sequence[str] | None
    ) -> list[str]: ...

    def decide(self, question: SiteQuestion) -> Decision: ...

    def ask(self, question: SiteQuestion) -> Answer: ...

    def decide_step(self, step: Step, now: datetime | None) -> Decision: ...

    def holds(self, ids: Sequence[str], phrase: str) -> Sequence[bool | None]: ...


class SiteChanged(Exception):
    """What was worked out from the site no longer holds."""


class SiteCopy:
    """Use it only inside `locked`."""

    def __init__(self, new_engine: Callable[[], Engine], release: str) -> None:
        self._new_engine, self._release = new_engine, release
        self._lock = threading.Lock()
        self._holder: int | None = None
        self._forget()

    @property
    def version(self) -> int:
        return self.stamp.version if self.stamp else 0

    @property
    def bytes(self) -> int:
        """The memory that its things take at most."""
        return len(self.things) * _THING_BYTES + self._values * _VALUE_BYTES

    @contextmanager
    def locked(self) -> Iterator["SiteCopy"]:
        self._take()
        try:
            yield self
        finally:
            if self._holder == threading.get_ident():
                self._give_up()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Inside `locked`, lets others use it meanwhile. Raises `SiteChanged` if one of them changed it.

        After an exception it is no longer locked.
        """
        stamp, engine = self.stamp, self.engine
        self._give_up()
        yield
        self._take()
        if self.stamp != stamp or self.engine is not engine:
            raise SiteChanged

    def apply(self, changes: Changes) -> list[str]:
        """Returns what was not understood in the rows. No deadline stops it half way."""
        try:
            with deadline.loading():
                return self._apply(changes)
        except BaseException:
            self._forget()
            raise

    def problems_of(self, ids: Iterable[str]) -> list[str]:
        """What was not understood in rows that are already here."""
        assert self.stamp
        rows: dict[str, Thing | None] = {name: self.things[name] for name in ids if name in self.things}
        return self.apply(Changes(self.stamp, False, None, self.complete, rows))

    def changed_since(self, stamp: Stamp | None) -> set[str] | None:
        """The ids of the rows that have changed, or None if that is no longer known."""
        changed: set[str] = set()
        for before, ids in reversed(self._writes) if stamp != self.stamp else ():
            changed.update(ids)
            if before == stamp:
                return changed
        return changed if stamp == self.stamp else None

    def changed_readings(self) -> dict[str, str]:
        """By rule id, the reading that was given when the document was stored, where it now differs."""
        stored = self.rule_book.readings
        now = self.engine.readings()
        return {rule: stored.get(rule, "") for rule, reading in now.items() if stored.get(rule) != reading}

    def _take(self) -> None:
        while not self._lock.acquire(blocking=False):
            deadline.may_block()
            deadline.check()
            if self._lock.acquire(timeout=_LOCK_POLL_SECONDS):
                break
        self._holder = threading.get_ident()

    def _give_up(self) -> None:
        self._holder = None
        self._lock.release()

    def _forget(self) -> None:
        self.stamp: Stamp | None = None
        self.engine = self._new_engine()
        self.things: dict[str, Thing] = {}
        self._values = 0
        self.rule_book = RuleBook()
        self.complete: list[str] = []
        #: The rules that this release reads otherwise than the one that stored them.
        self.reread: set[str] = set()
        self._writes: deque[tuple[Stamp, list[str]]] = deque(maxlen=_WRITES_REMEMBERED)

    def _apply(self, changes: Changes) -> list[str]:
        if changes.is_whole and self.stamp:
            self._forget()
        rows = {name: row for name, row in changes.rows.items() if row}
        deleted = [name for name, row in changes.rows.items() if not row and name in self.things]
        self._values += value_count(rows.values()) - value_count(map(self.things.get, changes.rows))
        for name in deleted:
            del self.things[name]
        self.things |= rows
        complete = None if changes.complete == self.complete else changes.complete
        problems = self.engine.write(list(rows.values()), deleted, complete)
        if book := changes.rule_book:
            self.rule_book = book
            self.engine.set_rules(book.document, book.default)
            self.reread = set(self.changed_readings()) if book.read_by != self._release else set()
        if self.stamp and self.stamp != changes.stamp:
            self._writes.append((self.stamp, list(changes.rows)))
        self.stamp, self.complete = changes.stamp, changes.complete
        return problems

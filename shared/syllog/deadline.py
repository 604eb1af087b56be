"""The one check that stops work: at its deadline, or when its caller has gone.

Call `check()` in every loop or recursion whose length the input decides. It costs about 0.1 µs, and does
nothing outside a request or a `limit`. State that outlives a request must be whole at each `check`.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic


class OutOfTime(Exception):
    """Not a `SyllogError`, so that code which skips a faulty item cannot return half an answer."""


class NeedsThread(BaseException):
    """A quick operation proved slow. Only a worker catches this, and starts it again on its own thread."""


@dataclass
class Budget:
    """One request's time, by `time.monotonic`. It may move its `deadline`, but not past `ceiling`."""

    deadline: float = math.inf
    ceiling: float = math.inf
    # Finite while the request runs on the thread that takes in its worker's jobs.
    inline_until: float = math.inf
    interrupts: set[Callable[[], object]] = field(default_factory=set)

    def cancel(self) -> None:
        """Safe to call from any thread."""
        self.deadline = self.ceiling = -math.inf
        self.interrupt()

    def interrupt(self) -> None:
        for interrupt in list(self.interrupts):
            interrupt()


_UNLIMITED = Budget()
budget: ContextVar[Budget] = ContextVar("budget", default=_UNLIMITED)
_limit: ContextVar[float] = ContextVar("limit", default=math.inf)
_loads: list[None] = []


def check() -> None:
    now, request = monotonic(), budget.get()
    if now >= request.deadline or now >= _limit.get():
        raise OutOfTime
    if now >= request.inline_until:
        raise NeedsThread


def seconds_left() -> float:
    """Above zero, and infinite where there is no deadline."""
    if (left := min(budget.get().deadline, _limit.get()) - monotonic()) <= 0:
        raise OutOfTime
    return left


@contextmanager
def limit(milliseconds: float) -> Iterator[None]:
    """A nearer deadline for part of a request, such as one proof of a batch."""
    token = _limit.set(min(_limit.get(), monotonic() + milliseconds / 1000))
    try:
        yield
    finally:
        _limit.reset(token)


def may_block() -> None:
    """Call it before waiting for a disk, a lock, the network or a model to load."""
    if budget.get().inline_until != math.inf:
        raise NeedsThread


@contextmanager
def interruptible(interrupt: Callable[[], object]) -> Iterator[None]:
    """For a call that cannot `check`, such as Z3's: `interrupt` is called once the request must stop."""
    may_block()
    request = budget.get()
    request.interrupts.add(interrupt)
    try:
        check()
        yield
    finally:
        request.interrupts.discard(interrupt)
    check()


@contextmanager
def loading() -> Iterator[None]:
    """For what is loaded once and kept. No deadline stops it, or a hurried caller would never get it."""
    may_block()
    tokens = budget.set(_UNLIMITED), _limit.set(math.inf)
    _loads.append(None)
    try:
        yield
    finally:
        _loads.pop()
        budget.reset(tokens[0])
        _limit.reset(tokens[1])


def is_loading() -> bool:
    """On any thread of this process."""
    return bool(_loads)

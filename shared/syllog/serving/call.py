"""What travels with one request through every stage: its id, its deadline and what was measured."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

from syllog.deadline import Budget, budget
from syllog.errors import DeadlineExceeded
from syllog.limits import MAX_TIMEOUT_MS
from syllog.models.proving import ProofOptions


@dataclass(kw_only=True)
class Call(Budget):
    request_id: str = "-"
    use_cache: bool = True
    # Whether its parts may run side by side. While every core has a request, that would only cost time.
    spare_cores: bool = True
    started: float = field(default_factory=time.monotonic)
    # The reply if the work overruns its deadline. Without one, the caller gets `DeadlineExceeded`.
    late_reply: object = None
    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    counts: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    _lock: Lock = field(default_factory=Lock)

    def allow(self, milliseconds: float) -> None:
        self.deadline = min(self.ceiling, self.started + min(milliseconds, MAX_TIMEOUT_MS) / 1000)

    def allow_as_asked(self, *problems: ProofOptions) -> None:
        """If every problem states its `timeout_ms`, together they are the deadline."""
        if problems and all("timeout_ms" in problem.model_fields_set for problem in problems):
            self.allow(sum(problem.timeout_ms for problem in problems))

    def seconds_left(self, waiting_for: str) -> float | None:
        """None where there is no deadline. Raises once it has passed."""
        if self.deadline == math.inf:
            return None
        if (left := self.deadline - time.monotonic()) <= 0:
            raise too_late(waiting_for)
        return left

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            with self._lock:
                self.seconds[name] += time.perf_counter() - start

    def count(self, metric: str, first_label: str, second_label: str, times: int = 1) -> None:
        with self._lock:
            self.counts[metric, first_label, second_label] += times


def current() -> Call:
    """Outside any request, a fresh call with no deadline."""
    call = budget.get()
    return call if isinstance(call, Call) else Call()


@contextmanager
def within(call: Call) -> Iterator[Call]:
    token = budget.set(call)
    try:
        yield call
    finally:
        budget.reset(token)


def too_late(waiting_for: str) -> DeadlineExceeded:
    return DeadlineExceeded(
        DeadlineExceeded.CODE, f"the deadline passed while waiting for the {waiting_for}; allow more time"
    )

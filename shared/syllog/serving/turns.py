"""Threads take turns at work that holds the interpreter's lock.

Running many at once finishes nothing sooner, and starves the thread that takes in new jobs.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from syllog.serving.call import current, too_late

PATIENCE_SECONDS = 0.02


class Turns:
    """One holder at a time, in order of arrival; but a slow holder is passed, so that it delays nobody."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        # Only the first in line watches the holder, so that the end of a turn wakes one thread.
        self._first_in_line = Lock()
        self._turn = Lock()  # held until the latest turn ends
        self._overdue_at = 0.0

    @contextmanager
    def take(self, service: str) -> Iterator[None]:
        if current().inline_until != math.inf:  # The jobs behind this one must not wait.
            yield
            return
        if not self._first_in_line.acquire(timeout=current().seconds_left(service) or -1):
            raise too_late(service)
        try:
            self._turn.acquire(timeout=max(self._overdue_at - time.monotonic(), 0))
            turn = self._turn = Lock()
            turn.acquire()
            self._overdue_at = time.monotonic() + self._patience
        finally:
            self._first_in_line.release()
        try:
            yield
        finally:
            turn.release()


INTERPRETER = Turns()

"""Splitting large jobs across cores, and merging small ones into one model batch."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from syllog.deadline import OutOfTime, may_block
from syllog.errors import SyllogError
from syllog.models.base import ErrorReply
from syllog.serving.call import current, too_late
from syllog.serving.logs import report_fault

Item = TypeVar("Item")
Result = TypeVar("Result")
Options = TypeVar("Options", bound=Hashable)


def slices(items: Sequence[Item], size: Callable[[Item], int], most: int) -> Iterator[list[Item]]:
    """Runs of items whose sizes add up to `most` at most. A larger item stands alone."""
    run: list[Item] = []
    total = 0
    for item in items:
        total += size(item)
        if run and total > most:
            yield run
            run, total = [], size(item)
        run.append(item)
    if run:
        yield run


def in_parallel(
    run: Callable[[list[Item]], list[Result]], parts: list[list[Item]], threads: int
) -> list[Result]:
    """The results of every part, joined in order."""
    if len(parts) <= 1:
        return run(parts[0]) if parts else []
    may_block()
    pool = ThreadPoolExecutor(threads)
    try:
        futures = [pool.submit(copy_context().run, run, part) for part in parts]
        return [result for future in futures for result in future.result()]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def isolated(
    run: Callable[[list[Item]], Sequence[Result | ErrorReply]], items: list[Item]
) -> list[Result | ErrorReply]:
    """An exception fails the item that causes it, and not its neighbours."""
    try:
        return list(run(items))
    except OutOfTime:
        return [ErrorReply.of(too_late("answer"))] * len(items)
    except Exception as error:
        if len(items) > 1:
            return [result for item in items for result in isolated(run, [item])]
        return [ErrorReply.of(error if isinstance(error, SyllogError) else report_fault(error))]


@dataclass(eq=False)
class _Job(Generic[Options, Item, Result]):
    options: Options
    items: list[Item]
    size: int
    future: Future[list[Result]] = field(default_factory=Future)


class Batcher(Generic[Options, Item, Result]):
    """Runs a model on a thread per core.

    A request is spread over the idle threads. Jobs that wait together share a batch; none waits for company.
    """

    def __init__(
        self,
        service: str,
        run: Callable[[Options, list[Item]], list[Result]],
        size: Callable[[Item], int],
        batch_size: int,
        threads: int,
    ) -> None:
        self._service = service
        self._run = run
        self._size = size
        self._batch_size = batch_size
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=service)
        self._waiting: deque[_Job[Options, Item, Result]] = deque()
        self._idle = threads
        self._lock = Lock()

    def __call__(self, options: Options, items: Sequence[Item]) -> list[Result]:
        may_block()
        results: list[Result] = []
        # A large request queues a few parts at a time, so that small ones get in between.
        queued: deque[Future[list[Result]]] = deque()
        share = math.ceil(sum(map(self._size, items)) / max(1, self._idle))
        try:
            for part in slices(items, self._size, min(share, self._batch_size)):
                if len(queued) > self._threads:
                    results += self._collect(queued)
                queued.append(self._submit(options, part))
            while queued:
                results += self._collect(queued)
        finally:
            for future in queued:
                future.cancel()
        return results

    def _collect(self, queued: deque[Future[list[Result]]]) -> list[Result]:
        with suppress(TimeoutError):
            queued[0].result(current().seconds_left(self._service))
            return queued.popleft().result()
        raise too_late(self._service)

    def _submit(self, options: Options, items: list[Item]) -> Future[list[Result]]:
        job: _Job[Options, Item, Result] = _Job(options, items, sum(map(self._size, items)))
        self._waiting.append(job)
        self._pool.submit(copy_context().run, self._run_next_batch)
        return job.future

    def _take_batch(self) -> list[_Job[Options, Item, Result]]:
        batch: list[_Job[Options, Item, Result]] = []
        room = self._batch_size
        with self._lock:
            self._idle -= 1
            while self._waiting:
                job = self._waiting[0]
                if batch and (self._idle or job.options != batch[0].options or job.size > room):
                    break
                if self._waiting.popleft().future.set_running_or_notify_cancel():
                    batch.append(job)
                    room -= job.size
        return batch

    def _run_next_batch(self) -> None:
        batch = self._take_batch()
        try:
            items = [item for job in batch for item in job.items]
            results = iter(self._run(batch[0].options, items) if batch else [])
        except Exception as error:
            for job in batch:
                job.future.set_exception(error)
            return
        finally:
            with self._lock:
                self._idle += 1
        for job in batch:
            job.future.set_result([next(results) for _ in job.items])

"""Splitting a large job into parts, running them side by side, and keeping one item's fault to itself."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import cache
from typing import TypeVar

from syllog.deadline import OutOfTime, may_block
from syllog.errors import SyllogError
from syllog.models.base import ErrorReply
from syllog.serving.call import too_late
from syllog.serving.logs import report_fault

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_HELPERS = 16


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
    """The results of every part, joined in order. The caller's thread works too, so it awaits no free one."""
    if min(len(parts), threads) <= 1:
        return [result for part in parts for result in run(part)]
    may_block()
    waiting = deque(enumerate(parts))
    results: list[list[Result]] = [[] for _ in parts]

    def work() -> None:
        try:
            while True:
                try:
                    index, part = waiting.popleft()
                except IndexError:
                    return
                results[index] = run(part)
        finally:
            waiting.clear()  # After a failure the others take no more.

    pool = _helpers(os.getpid())
    helpers = [pool.submit(copy_context().run, work) for _ in range(min(len(parts), threads) - 1)]
    try:
        work()
    finally:
        started = [helper for helper in helpers if not helper.cancel()]
        wait(started)
    for helper in started:
        helper.result()
    return [result for part in results for result in part]


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """One pool for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(MAX_HELPERS, thread_name_prefix="helper")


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

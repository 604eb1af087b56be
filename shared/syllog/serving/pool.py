"""Gives each request to the least busy worker, and holds the workers to their time and memory.

Work stops itself at `deadline.check`. A worker whose job does not, or that outgrows its memory, is killed and
forked afresh, and its other jobs start again elsewhere. All of this runs on the event loop, without locks.
"""

import asyncio
import json
import math
import os
import pickle
import signal
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any

import psutil

from syllog.api import Operation
from syllog.errors import LimitExceeded, Overloaded, SyllogError, Unavailable
from syllog.serving.admission import LARGE_BYTES
from syllog.serving.call import too_late
from syllog.serving.jobs import HEAD, TICK_SECONDS, Cancel, Done, Job, Progress, Status, framed
from syllog.serving.launchers import Launcher
from syllog.serving.logs import log

# Work that stops at its deadline knows more than we do, so it gets a moment to say so.
GRACE_SECONDS = 0.15
# A late job may only be importing a library, which killing would undo each time. So every job may run for
# the first of these, and a small one for the second if one of its operation was killed a short while ago.
MIN_RUN_SECONDS, SECOND_CHANCE_SECONDS, SHORT_WHILE_SECONDS = 1.0, 15.0, 30.0
# A slow job counts as this many, so that others go round it.
SLOW_WEIGHT = 4
STOP_SECONDS = 5
# A worker that has grown by less than this is as good as a fresh one.
FRESH_BYTES = 32 << 20


@dataclass(eq=False)
class _Task:
    job: Job
    operation: Operation[Any, Any]
    until_caller_goes: Callable[[], Awaitable[object]]
    leave: Callable[[], None]
    reply: asyncio.Future[Done]
    deadline: float
    late_reply: bytes | None = None
    caller_gone: asyncio.Future[object] | None = None
    is_retry: bool = False

    def answer(self, done: Done) -> None:
        if not self.reply.done():
            self.reply.set_result(done)
        if self.caller_gone:
            self.caller_gone.cancel()

    def finish(self, done: Done) -> None:
        """Only now is its place in the queue free, even if it was answered for earlier."""
        self.answer(done)
        self.leave()

    def late(self) -> Done:
        return Done(self.job.number, self.late_reply or too_late(f"{self.operation.stage} stage"))

    def is_slow(self, now: float) -> bool:
        return now > self.job.started + TICK_SECONDS or len(self.job.body) > LARGE_BYTES


@dataclass(eq=False)
class _Worker:
    channel: asyncio.StreamWriter
    tasks: dict[int, _Task] = field(default_factory=dict)
    status: Status | None = None
    bytes_at_start: int = 0
    # What its jobs are told if they cannot start again.
    fate: SyllogError | None = None

    def load(self, now: float) -> float:
        if self.fate or self.channel.is_closing():
            return math.inf
        background = SLOW_WEIGHT if self.status and self.status.has_background_work else 0
        return background + sum(SLOW_WEIGHT if task.is_slow(now) else 1 for task in self.tasks.values())

    @property
    def held(self) -> dict[str, int]:
        return self.status.held if self.status and not self.fate and not self.channel.is_closing() else {}

    def holds_what_is_named(self, job: Job) -> bool:
        """In the path, or as a string in the body, which is not decoded here. A false match does no harm."""
        return any(
            name in job.path.values()
            or any(json.dumps(name, ensure_ascii=escaped).encode() in job.body for escaped in (True, False))
            for name in self.held
        )

    def private_bytes(self) -> int:
        with suppress(psutil.Error):
            if self.status:
                memory = psutil.Process(self.status.pid).memory_info()
                return int(memory.rss - getattr(memory, "shared", 0))  # Only Linux tells mapped files apart.
        return 0

    def can_be_killed(self) -> bool:
        return bool(self.status and self.status.pid != os.getpid() and not self.fate)

    def is_writing(self) -> bool:
        in_background = self.status is not None and self.status.has_background_work
        return in_background or any(task.operation.writes for task in self.tasks.values())

    def send(self, message: Job | Cancel) -> None:
        if not self.channel.is_closing():
            self.channel.write(framed(message))

    def abandon(self, task: _Task, done: Done, now: float) -> None:
        task.deadline = min(task.deadline, now)
        task.answer(done)
        self.send(Cancel(task.job.number))

    def kill(self, fate: SyllogError) -> None:
        assert self.status
        self.fate = fate
        log.warning("replacing a worker: %s", fate.code)
        with suppress(ProcessLookupError):
            os.kill(self.status.pid, signal.SIGKILL)


class Pool:
    def __init__(self, launcher: Launcher, size: int, work_mb: int) -> None:
        """`work_mb` is what the workers together may take, beyond their shared models and a held site."""
        self._launcher = launcher
        self._size = size
        self._work_mb = work_mb
        self._workers: list[_Worker] = []
        self._listeners: set[asyncio.Task[None]] = set()
        self._killed_at: dict[str, float] = {}
        self._ticking = False
        self._closing = False

    @property
    def statuses(self) -> list[Status]:
        return [worker.status for worker in self._workers if worker.status]

    async def start(self) -> None:
        for _ in range(self._size):
            self._workers.append(await self._launch())
        while len(self.statuses) < self._size:
            await asyncio.sleep(0.005)

    async def close(self) -> None:
        self._closing = True
        for worker in self._workers:
            if not worker.channel.is_closing():
                worker.channel.write_eof()
        await asyncio.wait(self._listeners, timeout=STOP_SECONDS)
        for worker in self._workers:
            if not worker.channel.is_closing() and worker.can_be_killed():
                worker.kill(_lost())

    def submit(
        self,
        job: Job,
        operation: Operation[Any, Any],
        until_caller_goes: Callable[[], Awaitable[object]],
        leave: Callable[[], None],
    ) -> asyncio.Future[Done]:
        """`leave` is called once the work has really ended."""
        loop = asyncio.get_running_loop()
        task = _Task(job, operation, until_caller_goes, leave, loop.create_future(), job.deadline)
        self._assign(task)
        if not self._ticking:
            self._ticking = True
            loop.call_later(TICK_SECONDS, self._tick, context=Context())  # It is no one request's work.
        return task.reply

    def _assign(self, task: _Task) -> None:
        """Among equals the first worker is taken, so that a lone caller always meets the same cache."""
        now = time.monotonic()
        holders = [worker for worker in self._workers if worker.holds_what_is_named(task.job)]
        worker = min(holders or self._workers, key=lambda worker: worker.load(now))
        spare_cores = 2 * sum(len(worker.tasks) for worker in self._workers) < self._size
        worker.tasks[task.job.number] = task
        worker.send(task.job._replace(spare_cores=spare_cores))

    async def _launch(self) -> _Worker:
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours, limit=1 << 20)
        self._launcher.launch(theirs)
        worker = _Worker(writer)
        listener = asyncio.create_task(self._listen(worker, reader))
        self._listeners.add(listener)
        listener.add_done_callback(self._listeners.discard)
        return worker

    async def _listen(self, worker: _Worker, reader: asyncio.StreamReader) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                size = HEAD.unpack(await reader.readexactly(HEAD.size))
                _hear(worker, pickle.loads(await reader.readexactly(*size)))
        worker.channel.close()
        if not self._closing:
            await self._replace(worker)

    async def _replace(self, dead: _Worker) -> None:
        if not dead.fate:
            log.error("a worker died; starting another")
            await asyncio.sleep(TICK_SECONDS)  # If each one dies at once, we must not spin.
        try:
            self._workers[self._workers.index(dead)] = await self._launch()
        except OSError:
            log.error("no worker can be started; stopping")
            self._closing = True
            signal.raise_signal(signal.SIGTERM)
        for task in dead.tasks.values():
            if task.reply.done() or task.is_retry or task.operation.writes or self._closing:
                task.finish(Done(task.job.number, dead.fate or _lost()))
            else:
                task.is_retry = True
                self._assign(task)

    def _tick(self) -> None:
        self._ticking = any(worker.tasks for worker in self._workers)
        if self._ticking:
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        now = time.monotonic()
        slow = [
            (worker, task) for worker in self._workers for task in worker.tasks.values() if task.is_slow(now)
        ]
        for worker, task in slow:
            self._hold_to_deadline(worker, task, now)
        if slow:
            self._hold_to_memory(now)

    def _hold_to_deadline(self, worker: _Worker, task: _Task, now: float) -> None:
        if not task.reply.done():
            task.caller_gone = task.caller_gone or asyncio.ensure_future(task.until_caller_goes())
            if not (task.caller_gone.done() or now > task.deadline + GRACE_SECONDS):
                return
            worker.abandon(task, task.late(), now)
        was_killed = now < self._killed_at.get(task.operation.id, -math.inf) + SHORT_WHILE_SECONDS
        has_second_chance = was_killed and len(task.job.body) <= LARGE_BYTES
        allowed_until = task.job.started + (SECOND_CHANCE_SECONDS if has_second_chance else MIN_RUN_SECONDS)
        # Each neighbour may have kept it from its next check, and would have to start again.
        neighbours = sum(not other.reply.done() for other in worker.tasks.values())
        is_stuck = now > max(task.deadline, allowed_until) + GRACE_SECONDS * (1 + neighbours)
        if is_stuck and worker.can_be_killed() and not worker.is_writing():
            self._killed_at[task.operation.id] = now
            worker.kill(Overloaded("overran", "another request would not stop; try again"))

    def _hold_to_memory(self, now: float) -> None:
        if any(worker.fate for worker in self._workers):
            return
        growth = {worker: worker.private_bytes() - worker.bytes_at_start for worker in self._workers}
        held_mb = max(sum(worker.held.values()) for worker in self._workers)
        if sum(growth.values()) <= (self._work_mb + held_mb) << 20:
            return
        slow = [(one, task) for one in self._workers for task in one.tasks.values() if task.is_slow(now)]
        fate = _no_memory(self._work_mb, is_alone=len(slow) == 1)
        spendable = [one for one in growth if growth[one] > FRESH_BYTES and not one.is_writing()]
        # What it holds is an upper estimate, and at least half of it is not the work's.
        spare = {one: growth[one] - (sum(one.held.values()) << 19) for one in spendable}
        if spare and (largest := max(spare, key=spare.__getitem__)).can_be_killed():
            largest.kill(fate)
            return
        for worker, task in slow:  # The limits bound a write, so it is the work beside it that must go.
            if growth[worker] > FRESH_BYTES and not (task.operation.writes or task.reply.done()):
                worker.abandon(task, Done(task.job.number, fate), now)


def _hear(worker: _Worker, message: Status | Progress | Done) -> None:
    if isinstance(message, Done):
        worker.tasks.pop(message.number).finish(message)
    elif isinstance(message, Status):
        worker.status = message
        worker.bytes_at_start = worker.bytes_at_start or worker.private_bytes()
    elif (task := worker.tasks.get(message.number)) and not task.reply.done():
        task.deadline, task.late_reply = message.deadline, message.late_reply


def _lost() -> Unavailable:
    return Unavailable("worker_died", "the process that had the request died; try again")


def _no_memory(work_mb: int, is_alone: bool) -> SyllogError:
    if not is_alone:
        return Overloaded("out_of_memory", "the requests in progress need too much memory; try again")
    limit = f"the limit of {work_mb} MB (SYLLOG_WORK_MB)"
    return LimitExceeded("too_much_memory", f"the work grew past {limit}; send it in parts")

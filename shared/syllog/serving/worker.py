"""A worker: it reads each job's JSON, calls the service, and sends back the reply's bytes."""

import math
import os
import pickle
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from threading import Event, Lock, Thread
from typing import Any

from syllog import wire
from syllog.deadline import NeedsThread, OutOfTime, is_loading
from syllog.errors import DeadlineExceeded, NotJson, SyllogError
from syllog.serving.admission import LARGE_BYTES
from syllog.serving.call import Call, too_late, within
from syllog.serving.jobs import HEAD, TICK_SECONDS, Cancel, Done, Job, Progress, Status, framed
from syllog.serving.logs import report_fault
from syllog.serving.seam import Local

# How long a quick operation may hold up the jobs behind it, before it starts again on a thread.
INLINE_SECONDS = 0.01


class Worker:
    def __init__(self, name: str, service: Local, channel: socket.socket, max_jobs: int) -> None:
        self._service = service
        self._parts = service.routes.parts or {name: service}
        self._operations = {operation.id: operation for operation in service.routes.handlers}
        self._channel = channel
        self._sending = Lock()
        self._threads = ThreadPoolExecutor(max_jobs, thread_name_prefix="request")
        self._running: dict[int, Call] = {}
        self._status: Status | None = None
        self._ended = Event()

    def run(self) -> None:
        """Returns when the other end closes the channel, or dies."""
        self._send()
        Thread(target=self._report_progress, name="progress", daemon=True).start()
        with self._channel:
            for message in self._messages():
                if isinstance(message, Job):
                    self._start(message)
                elif call := self._running.get(message.number):
                    call.cancel()
            self._ended.set()
            for call in list(self._running.values()):
                call.cancel()
            self._service.close()

    def _messages(self) -> Iterator[Job | Cancel]:
        with (
            self._channel.makefile("rb") as stream,
            suppress(ConnectionError, pickle.UnpicklingError, EOFError),
        ):
            while len(head := stream.read(HEAD.size)) == HEAD.size:
                yield pickle.loads(stream.read(*HEAD.unpack(head)))

    def _start(self, job: Job) -> None:
        if self._operations[job.operation].quick and len(job.body) <= LARGE_BYTES:
            with suppress(NeedsThread):
                return self._do(job, _open_call(job, time.monotonic() + INLINE_SECONDS))
        call = self._running[job.number] = _open_call(job, math.inf)
        self._threads.submit(self._do, job, call)
        return None

    def _do(self, job: Job, call: Call) -> None:
        operation = self._operations[job.operation]
        reply: bytes | SyllogError
        with within(call):
            try:
                request = operation.request and wire.validate(operation.request, _read_json(job))
                answer = self._service.call(operation, request, **job.path)
                reply = answer if isinstance(answer, bytes) else wire.encode(answer)
            except (OutOfTime, DeadlineExceeded) as error:
                late = copy(error) if isinstance(error, SyllogError) else too_late(f"{operation.stage} stage")
                reply = late if call.late_reply is None else wire.encode(call.late_reply)
            except SyllogError as error:
                reply = copy(error)  # Its traceback would keep the work's memory.
            except Exception as error:
                reply = report_fault(error)
        self._running.pop(job.number, None)
        self._send(Done(job.number, reply, dict(call.seconds), dict(call.counts)))

    def _report_progress(self) -> None:
        reported: dict[int, tuple[float, bool]] = {}
        while not self._ended.wait(TICK_SECONDS if self._running else 4 * TICK_SECONDS):
            slow_since = time.monotonic() - TICK_SECONDS
            slow = {
                number: call for number, call in self._running.copy().items() if call.started < slow_since
            }
            for call in slow.values():
                if call.deadline <= time.monotonic():
                    call.interrupt()
            states = {number: (call.deadline, call.late_reply is None) for number, call in slow.items()}
            self._send(*(_progress(n, slow[n]) for n, state in states.items() if reported.get(n) != state))
            reported = states

    def _send(self, *messages: Progress | Done) -> None:
        """A change of status goes first, so that it is known by the time that a reply shows it."""
        with self._sending, suppress(OSError):
            status = Status(
                os.getpid(),
                {name: part.last_version for name, part in self._parts.items()},
                [name for name, part in self._parts.items() if not part.is_ready()],
                is_loading() or self._service.has_background_work(),
                self._service.routes.held(),
            )
            news = messages if status == self._status else (status, *messages)
            self._status = status
            if news:
                self._channel.sendall(b"".join(map(framed, news)))


def _open_call(job: Job, inline_until: float) -> Call:
    return Call(
        request_id=job.request_id,
        use_cache=job.use_cache,
        spare_cores=job.spare_cores,
        started=job.started,
        deadline=job.deadline,
        ceiling=job.ceiling,
        inline_until=inline_until,
    )


def _progress(number: int, call: Call) -> Progress:
    return Progress(number, call.deadline, None if call.late_reply is None else wire.encode(call.late_reply))


def _read_json(job: Job) -> Any:
    """JSON is read whatever the content type says, since `curl -d` calls it a form."""
    try:
        return wire.read_json(job.body)
    except SyllogError as error:
        if error.status != 400 or "json" in job.content_type.lower():
            raise
        raise NotJson("not_json", f"{error}; send JSON, with `Content-Type: {wire.JSON}`") from error

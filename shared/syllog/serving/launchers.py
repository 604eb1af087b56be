"""Starting workers: forked from a process that has loaded the models, so that they all share one copy."""

import gc
import os
import pickle
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, NoReturn, Protocol

from syllog.api import Operation
from syllog.errors import SyllogError, Unavailable
from syllog.serving.seam import Local
from syllog.serving.worker import Worker
from syllog.settings import Settings

# How long a busy thread keeps the interpreter from one that waits. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Launcher(Protocol):
    version: str
    operations: list[Operation[Any, Any]]

    def launch(self, channel: socket.socket) -> None:
        """Starts a worker that takes its jobs from `channel`."""


class Threads:
    """Workers in this process: for a system without `fork`, and to describe or test an app."""

    def __init__(self, name: str, service: Local, settings: Settings) -> None:
        self.version, self.operations = _describe(service)
        self._worker = partial(Worker, name, service, max_jobs=settings.max_queue)

    def launch(self, channel: socket.socket) -> None:
        Thread(target=self._worker(channel).run, name="worker", daemon=True).start()


class ForkServer:
    """Make it before any thread starts. Its process starts none either, so it is always safe to fork."""

    def __init__(self, name: str, service: Local, settings: Settings) -> None:
        self._control, theirs = socket.socketpair()
        if not (pid := os.fork()):
            self._control.close()
            _exit_after(lambda: _serve_forks(name, service, settings, theirs))
        self._pid = pid
        theirs.close()
        try:
            with self._control.makefile("rb") as stream:
                loaded = pickle.load(stream) if stream.peek(1) else _died()
            if isinstance(loaded, SyllogError):
                raise loaded
        except BaseException:
            self.close()
            raise
        self.version, self.operations = loaded

    def launch(self, channel: socket.socket) -> None:
        with channel:
            socket.send_fds(self._control, [b"."], [channel.fileno()])

    def close(self) -> None:
        self._control.close()
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)


def _describe(service: Local) -> tuple[str, list[Operation[Any, Any]]]:
    return service.version, list(service.routes.handlers)


def _died() -> Unavailable:
    return Unavailable("cannot_start", "the process that loads the models died; is there enough memory?")


def _serve_forks(name: str, service: Local, settings: Settings, control: socket.socket) -> None:
    # A signal may go to the whole group. The server then finishes its requests, and needs its workers.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    try:
        service.start()
    except SyllogError as error:
        control.sendall(pickle.dumps(error))
        return
    sys.setswitchinterval(SWITCH_SECONDS)
    # Scanning the models would be a pause in some request, and would copy their pages into each worker.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system reaps the workers.
    with suppress(ConnectionError):
        control.sendall(pickle.dumps(_describe(service)))
        while descriptors := socket.recv_fds(control, 1, 1)[1]:
            with socket.socket(fileno=descriptors[0]) as channel:
                if not os.fork():
                    control.close()
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    _exit_after(Worker(name, service, channel, settings.max_queue).run)


def _exit_after(work: Callable[[], None]) -> NoReturn:
    """A forked process must not return into its parent's code."""
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)

"""The real app around a service that does only what a test tells it to."""

import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from syllog import deadline
from syllog.api import Operation
from syllog.errors import InvalidInput
from syllog.models.base import Reply, Request
from syllog.serving.app import create_app
from syllog.serving.call import current
from syllog.serving.launchers import Threads
from syllog.serving.seam import Local, Routes
from syllog.settings import Settings
from tests.servers import free_port, wait_until


class Question(Request):
    text: str


class Echo(Reply):
    text: str
    request_id: str
    seconds_left: float | None
    thread: str


ECHO = Operation("echo", "POST /echo", Question, Echo, "echo", "Echo")
QUICK = Operation("quick", "POST /quick", Question, Echo, "echo", "Echo at once", quick=True)
WRITE = Operation("write", "PATCH /notes/{name}", Question, Echo, "echo", "Write a note")
READ = Operation("read", "GET /notes/{name}", None, Echo, "echo", "Read a note")


class Toy:
    def __init__(self):
        self.heard = []
        self.released = threading.Event()
        self.stopped = threading.Event()

    def echo(self, question):
        self.heard.append(question.text)
        if question.text.startswith("wait"):
            self.released.wait(20)
        if question.text == "block":
            deadline.may_block()
        if question.text.startswith("spin"):
            self._spin(float(question.text.split()[1]))
        if question.text.startswith("crash"):
            raise KeyError(question.text)
        if question.text == "refuse":
            raise InvalidInput("refused", "as asked")
        call = current()
        return Echo(
            text=question.text,
            request_id=call.request_id,
            seconds_left=call.seconds_left("toy"),
            thread=threading.current_thread().name,
        )

    def _spin(self, seconds):
        end = time.monotonic() + seconds
        try:
            while time.monotonic() < end:
                deadline.check()
                time.sleep(0.001)
        except deadline.OutOfTime:
            self.stopped.set()
            raise


@contextmanager
def serving(name="parser", version="1", host="127.0.0.1", port=None, **settings):
    toy = Toy()
    toy.port = port or free_port()
    toy.url = f"http://{host}:{toy.port}"
    handlers = {
        ECHO: toy.echo,
        QUICK: toy.echo,
        WRITE: lambda question, name: toy.echo(question),
        READ: lambda _, name: toy.echo(Question(text=name)),
    }
    chosen = Settings(**settings)
    app = create_app(name, Threads(name, Local(lambda: Routes(handlers, version)), chosen), chosen)
    server = uvicorn.Server(uvicorn.Config(app, host, toy.port, log_config=None, access_log=False, ws="none"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        wait_until(lambda: server.started)
        with httpx.Client(base_url=toy.url, verify=False, timeout=20, trust_env=False) as toy.http:
            yield toy
    finally:
        toy.released.set()
        server.should_exit = True
        thread.join()

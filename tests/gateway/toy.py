"""The real app around a service that does only what a test tells it to."""

import threading
from contextlib import contextmanager

import httpx
import uvicorn

from syllog.api import Operation
from syllog.errors import InvalidInput
from syllog.models.base import Reply, Request
from syllog.serving.app import create_app
from syllog.serving.call import current
from syllog.serving.seam import Local, Routes
from syllog.settings import Settings
from tests.servers import free_port, wait_until


class Question(Request):
    text: str


class Echo(Reply):
    text: str
    request_id: str
    seconds_left: float | None


ECHO = Operation("echo", "POST /echo", Question, Echo, "echo", "Echo")


class Toy:
    def __init__(self):
        self.heard = []
        self.released = threading.Event()

    def echo(self, question):
        self.heard.append(question.text)
        if question.text.startswith("wait"):
            self.released.wait(20)
        if question.text.startswith("crash"):
            raise KeyError(question.text)
        if question.text == "refuse":
            raise InvalidInput("refused", "as asked")
        call = current()
        return Echo(text=question.text, request_id=call.request_id, seconds_left=call.seconds_left("toy"))


@contextmanager
def serving(name="parser", version="1", host="127.0.0.1", port=None, **settings):
    toy = Toy()
    toy.port = port or free_port()
    toy.url = f"http://{host}:{toy.port}"
    app = create_app(name, Local(lambda: Routes({ECHO: toy.echo}, version)), Settings(**settings))
    server = uvicorn.Server(uvicorn.Config(app, host, toy.port, log_config=None, access_log=False, ws="none"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        wait_until(lambda: server.started)
        with httpx.Client(base_url=toy.url, verify=False, timeout=20) as toy.http:
            yield toy
    finally:
        toy.released.set()
        server.should_exit = True
        thread.join()

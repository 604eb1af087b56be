"""A real server, with forked workers, whose requests break the rules. Run it as a module."""

import os
import time
from contextlib import closing

import uvicorn

from syllog.serving.app import create_app
from syllog.serving.launchers import ForkServer
from syllog.serving.seam import Local, Routes
from syllog.settings import load_settings
from tests.gateway.toy import ECHO, WRITE, Echo


def build():
    loaded_in, held = os.getpid(), {}

    def echo(question, name=None):
        order, _, amount = question.text.partition(" ")
        if order == "sleep":  # It never checks its deadline.
            time.sleep(float(amount))
        elif order == "hoard":
            hoard = b"x" * (int(amount) << 20)
            time.sleep(60 if name is None else 0.5)
            del hoard
        elif order == "hold":
            held[amount] = 1
        elif order == "die":
            os._exit(1)
        return Echo(text=f"{loaded_in} {os.getpid()}", request_id="", seconds_left=None, thread="")

    return Routes({ECHO: echo, WRITE: echo}, "1", held=held.copy)


if __name__ == "__main__":
    settings = load_settings()
    with closing(ForkServer("parser", Local(build), settings)) as launcher:
        uvicorn.run(create_app("parser", launcher, settings), port=settings.port, log_level="warning")

"""The real containers, for tests and benchmarks. They need Docker, on this machine."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from syllog_gateway import SERVICES
from tests import servers

ROOT = Path(__file__).parents[1]
NAMES = ["gateway", *SERVICES, "redis"]
PORT = servers.free_port()


def docker(*arguments, check=True, **settings):
    env = servers.environment(**{"publish": f"127.0.0.1:{PORT}"} | settings)
    done = subprocess.run(["docker", *arguments], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done.stdout if check else done.stdout + done.stderr


def compose(*arguments, **options):
    return docker("compose", "--project-name", "syllog-test", *arguments, **options)


def inspect(name):
    return json.loads(docker("inspect", *compose("ps", "--all", "--quiet", name).split()))[0]


class Container(servers.Family):
    def __init__(self, name):
        self.name = name
        self.pid = inspect(name)["State"]["Pid"]

    def kill(self):
        compose("kill", self.name)

    def start(self):
        docker("start", inspect(self.name)["Id"])
        self.pid = inspect(self.name)["State"]["Pid"]

    def pause(self):
        compose("pause", self.name)

    def resume(self):
        compose("unpause", self.name)

    def output(self):
        return compose("logs", self.name)


@contextmanager
def running(folder=None):
    """`folder` is for the other layouts' files; containers keep theirs in volumes."""
    try:
        compose("up", "--build", "--detach", "--wait")
        yield servers.Stack({name: Container(name) for name in NAMES}, f"http://127.0.0.1:{PORT}")
    finally:
        compose("down", "--volumes", "--timeout", "10")

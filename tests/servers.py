"""Real processes on loopback, for tests and benchmarks."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import httpx
import psutil

from syllog_gateway import SERVICES

SYLLOG = [sys.executable, "-m", "syllog_gateway"]
_taken = set()


def free_port():
    """Below the range of outgoing connections, so that it is still free when its server restarts."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            if port not in _taken:
                _taken.add(port)
                return port


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SYLLOG_")}
    return inherited | {f"SYLLOG_{name.upper()}": str(value) for name, value in settings.items()}


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result


class Family:
    """The process `pid` and its descendants."""

    def family(self):
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_by_process(self):
        return self._each(lambda process: sum(process.cpu_times()[:2]))

    def megabytes(self):
        """A page that several processes share is counted once."""
        return self._each(lambda process: process.memory_full_info().pss).total() / 2**20

    def _each(self, measure):
        found = Counter()
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                found[process.pid] = measure(process)
        return found


class Process(Family):
    def __init__(self, command, port, log, env=None):
        self.command, self.port, self.log, self.env = command, port, log, env
        self.url = f"http://127.0.0.1:{port}"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        self.pid = self.process.pid
        return self

    def wait(self):
        def is_listening():
            assert self.process.poll() is None, self.log.read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        wait_until(is_listening, 120)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def output(self):
        return self.log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.resume()
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()


def syllog(folder, service="gateway", **settings):
    port = free_port()
    env = environment(port=port, spaces_dir=folder / "spaces", sites_dir=folder / "sites", **settings)
    return Process([*SYLLOG, "serve", service], port, folder / f"{service}-{port}.log", env)


def redis_server(folder):
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--dir", str(folder), "--save", ""]
    command += ["--maxmemory", "64mb", "--maxmemory-policy", "allkeys-lru"]
    server = Process(command, port, folder / f"redis-{port}.log")
    server.url = f"redis://127.0.0.1:{port}"
    return server


def is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/readyz", verify=False).status_code == 200


@dataclass
class Stack:
    processes: dict
    url: str

    def megabytes_each(self):
        return {name: process.megabytes() for name, process in self.processes.items()}

    def megabytes(self):
        return sum(self.megabytes_each().values())

    def cpu_by_process(self):
        return sum((process.cpu_by_process() for process in self.processes.values()), Counter())


@contextmanager
def running(processes):
    with ExitStack() as stack:
        for process in processes.values():
            stack.enter_context(process)
        for process in processes.values():
            process.wait()
        wait_until(lambda: is_ready(processes["gateway"].url), 120)
        yield Stack(processes, processes["gateway"].url)


def one_process(folder, **settings):
    return running({"gateway": syllog(folder, **settings)})


def split_services(folder):
    processes = {name: syllog(folder, name) for name in SERVICES} | {"redis": redis_server(folder)}
    urls = {f"{name}_url": process.url for name, process in processes.items()}
    return running(processes | {"gateway": syllog(folder, **urls)})

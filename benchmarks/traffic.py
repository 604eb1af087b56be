"""A load generator light enough to share two cores with the server that it measures."""

import asyncio
import json
import tempfile
import time
from argparse import ArgumentParser
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from syllog import wire
from syllog_gateway.evaluation.problems import read_problems
from tests import containers, servers

LAYOUTS = {"one-process": servers.one_process, "split": servers.split_services, "compose": containers.running}
DEFAULT_LAYOUTS = ["one-process", "split"]


def arguments(description, seconds, needs_problems=True):
    parser = ArgumentParser(description=description)
    parser.add_argument("--layout", choices=LAYOUTS, action="append", help="may be given several times")
    if needs_problems:
        parser.add_argument("problems", type=Path, help="such as SICK_trial.txt")
        parser.add_argument("--url", help="measure this server, and start none")
    if seconds:
        parser.add_argument("--seconds", type=float, default=seconds)
    return parser


def read_requests(path):
    problems = read_problems(path).problems
    return [{"premises": one.premises, "hypothesis": one.hypothesis, "same_scene": True} for one in problems]


def deployments(args):
    """Yields a name, a URL and a function that gives the resident megabytes, for each server in turn."""
    if args.url:
        yield args.url, args.url, lambda: float("nan")
        return
    for name in args.layout or DEFAULT_LAYOUTS:
        with started(name) as stack:
            yield name, stack.url, stack.megabytes


@contextmanager
def started(layout):
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, LAYOUTS[layout](Path(folder)) as stack:
        print(f"\n{layout}: ready in {time.monotonic() - start:.1f} s, {stack.megabytes():.0f} MB")
        yield stack


def post(path, body, use_cache, method="POST", timeout_ms=None):
    """A request's bytes. `body` is JSON's data, or bytes, or None."""
    content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [f"{method} {path} HTTP/1.1", "host: localhost", "content-type: application/json"]
    lines += [] if use_cache else ["cache-control: no-cache"]
    lines += [f"{wire.TIMEOUT}: {timeout_ms}"] if timeout_ms else []
    return "\r\n".join([*lines, f"content-length: {len(content)}", "", ""]).encode() + content


@dataclass
class Exchange:
    status: int
    body: bytes
    seconds: float
    timing: str

    def stages(self):
        return {"wall": self.seconds, **wire.read_timing(self.timing)}


class Connections:
    """Keeps connections alive, and opens another whenever all are in use."""

    def __init__(self, url):
        self._address = urlsplit(url)
        self._idle = []

    async def send(self, request):
        start = time.perf_counter()
        address = self._address.hostname, self._address.port
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(*address)
        if reader.at_eof():
            writer.close()
            return await self.send(request)
        writer.write(request)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers["content-length"]))
        self._idle.append((reader, writer))
        return Exchange(int(status.split()[1]), body, time.perf_counter() - start, headers[wire.TIMING])

    def close(self):
        for _, writer in self._idle:
            writer.close()


async def closed_loop(url, requests, clients, seconds=float("inf")):
    """Each client sends the next request on getting a reply. Returns the exchanges and the time taken."""
    connections, exchanges, requests = Connections(url), [], iter(requests)
    start = time.perf_counter()

    async def client():
        while time.perf_counter() - start < seconds and (request := next(requests, None)):
            exchanges.append(await connections.send(request))

    await asyncio.gather(*(client() for _ in range(clients)))
    connections.close()
    refused = next((exchange for exchange in exchanges if exchange.status != 200), None)
    assert refused is None, refused
    return exchanges, time.perf_counter() - start

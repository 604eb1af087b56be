"""Calls a service over HTTP JSON: pooled, spread over its replicas, and never past the deadline.

It uses `http.client`, which costs a fraction of what httpx does per call.
"""

import random
import socket
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Event, Thread
from urllib.parse import urlsplit

from syllog import api, wire
from syllog.api import Operation, Q, R
from syllog.errors import InvalidInput, Unauthorized, Unavailable
from syllog.serving.call import Call, current, within
from syllog.serving.logs import log

CONNECT_SECONDS = 0.5
PROBE_SECONDS = 2.0
WATCH_SECONDS = 1.0
ATTEMPTS = 3
MAX_IDLE_CONNECTIONS = 64


@dataclass(eq=False)
class _Replica:
    address: str
    idle: deque[HTTPConnection] = field(default_factory=deque)
    busy: set[HTTPConnection] = field(default_factory=set)
    # A silent replica would cost each call its whole deadline. One that refuses costs nothing to try.
    silent: bool = False
    failing: bool = False

    def drop_connections(self) -> None:
        with suppress(IndexError):
            while True:
                self.idle.pop().close()


class Remote:
    """Every address that the host name resolves to is a replica."""

    def __init__(self, name: str, url: str, api_key: str | None = None) -> None:
        parts = urlsplit(url)
        if parts.scheme != "http" or parts.path.strip("/"):
            raise InvalidInput("bad_setting", f"SYLLOG_{name.upper()}_URL must be http://HOST:PORT")
        self.version: str | None = None
        self._name = name
        self._host, self._port = parts.hostname or "", parts.port or 80
        self._headers = {"host": parts.netloc, "content-type": "application/json"}
        if api_key:
            self._headers["authorization"] = f"Bearer {api_key}"
        self._replicas: list[_Replica] = []
        self._surveyed = Event()
        self._closed = Event()
        Thread(target=self._watch, name=f"watch-{name}", daemon=True).start()

    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R:
        with current().stage(operation.stage):
            return self._call(operation, request, operation.url(**path))

    def _call(self, operation: Operation[Q, R], request: Q, url: str) -> R:
        self.start()
        body = None if request is None else wire.encode(request)
        replicas = [replica for replica in self._replicas if not replica.silent]
        replicas.sort(key=lambda replica: (replica.failing, len(replica.busy), random.random()))
        # Every operation is safe to repeat. Even a lone replica is retried: pooled connections go stale.
        for replica in (replicas * 2)[:ATTEMPTS]:
            try:
                status, reply = self._exchange(replica, operation.method, url, body)
            except (OSError, HTTPException):
                current().seconds_left(self._name)
                if replica.silent:
                    break
            else:
                try:
                    return wire.read_reply(operation.reply, status, reply, f"the {self._name} service")
                except Unauthorized as error:
                    raise self._unavailable("refuses the gateway's SYLLOG_API_KEY") from error
        raise self._unavailable("is not answering; try again shortly")

    def is_ready(self) -> bool:
        return any(not replica.failing for replica in self._replicas)

    def start(self) -> None:
        if not self._surveyed.is_set():
            self._surveyed.wait(min(CONNECT_SECONDS, current().seconds_left(self._name) or CONNECT_SECONDS))

    def close(self) -> None:
        self._closed.set()

    def _unavailable(self, why: str) -> Unavailable:
        return Unavailable(f"{self._name}_unavailable", f"the {self._name} service {why}")

    def _exchange(self, replica: _Replica, method: str, url: str, body: bytes | None) -> tuple[int, bytes]:
        call = current()
        headers = {**self._headers, wire.REQUEST_ID: call.request_id}
        if left := call.seconds_left(self._name):
            headers[wire.TIMEOUT] = str(wire.time_to_pass_on(left))
        try:
            connection = replica.idle.pop()
        except IndexError:
            connection = HTTPConnection(replica.address, self._port, min(CONNECT_SECONDS, left or 1))
        replica.busy.add(connection)
        try:
            response, reply = self._send(connection, method, url, body, headers)
            self._note_version(response)
        except (OSError, HTTPException) as error:
            connection.close()
            if not isinstance(error, TimeoutError):
                replica.failing = True
                replica.drop_connections()
            raise
        finally:
            replica.busy.discard(connection)
        replica.failing = False
        if response.will_close or len(replica.idle) >= MAX_IDLE_CONNECTIONS:
            connection.close()
        else:
            replica.idle.append(connection)
        return response.status, reply

    def _send(
        self, connection: HTTPConnection, method: str, url: str, body: bytes | None, headers: dict[str, str]
    ) -> tuple[HTTPResponse, bytes]:
        if connection.sock is None:
            connection.connect()
        sock, call = connection.sock, current()
        sock.settimeout(call.seconds_left(self._name))
        connection.request(method, url, body, headers)
        sock.settimeout(call.seconds_left(self._name))
        chunks = []
        with connection.getresponse() as response:
            while response.length and (chunk := response.read1()):
                chunks.append(chunk)
                if response.length:
                    sock.settimeout(call.seconds_left(self._name))
        if response.length != 0:
            raise HTTPException("the reply was cut short")
        return response, b"".join(chunks)

    def _note_version(self, response: HTTPResponse) -> None:
        name, _, version = response.getheader(wire.VERSION, "").partition("/")
        if name != self._name:  # A dead container's address may have gone to another service.
            raise HTTPException("another program answers at this address")
        if version != self.version:
            self.version = version
            current().use_cache = False

    def _watch(self) -> None:
        while True:
            self._resolve()
            probes = [Thread(target=self._probe, args=[replica], daemon=True) for replica in self._replicas]
            for probe in probes:
                probe.start()
            for probe in probes:
                probe.join()
            self._surveyed.set()
            if self._closed.wait(WATCH_SECONDS if self.is_ready() else WATCH_SECONDS / 5):
                break
        for replica in self._replicas:
            replica.drop_connections()

    def _resolve(self) -> None:
        try:
            found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
        except OSError:
            return  # The known addresses may still answer.
        known = {replica.address: replica for replica in self._replicas}
        addresses = dict.fromkeys(str(entry[4][0]) for entry in found)
        self._replicas = [known.pop(address, _Replica(address, failing=True)) for address in addresses]
        for gone in known.values():
            gone.drop_connections()

    def _probe(self, replica: _Replica) -> None:
        was_failing, call = replica.failing, Call()
        call.allow(PROBE_SECONDS * 1000)
        try:
            with within(call):
                self._exchange(replica, "GET", api.HEALTH.path, None)
            replica.silent = False
        except (TimeoutError, Unavailable):
            replica.silent = replica.failing = True
        except (OSError, HTTPException):
            replica.silent = False
        if replica.failing != was_failing:
            log.info("%s at %s is %s", self._name, replica.address, "down" if replica.failing else "up")

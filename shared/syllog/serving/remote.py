"""Calls a service over HTTP JSON with httpx: spread over its replicas, and never past the deadline.

The calls run on an event loop of their own, where one can be dropped at any moment. That closes its
connection, which tells the service to stop its work too.
"""

import asyncio
import random
import socket
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx

from syllog import api, deadline, wire
from syllog.api import Operation, Q, R
from syllog.errors import Forbidden, InvalidInput, Unauthorized, Unavailable
from syllog.serving.call import Call, current, too_late
from syllog.serving.logs import log

CONNECT_SECONDS = 0.5
PROBE_SECONDS = 2.0
WATCH_SECONDS = 1.0
ATTEMPTS = 3
POOL = httpx.Limits(max_connections=None, max_keepalive_connections=32, keepalive_expiry=60)

Result = TypeVar("Result")


@dataclass(eq=False)
class _Replica:
    address: str
    # A bare transport, unlike a client, ignores `http_proxy`.
    transport: httpx.AsyncHTTPTransport = field(
        default_factory=lambda: httpx.AsyncHTTPTransport(verify=False, limits=POOL)  # It speaks no TLS.
    )
    busy: int = 0
    # A silent replica would cost each call its whole deadline. One that refuses costs nothing to try.
    silent: bool = False
    failing: bool = True
    # Ends when the process that told us its version does.
    lifeline: asyncio.Task[None] | None = None

    @property
    def is_same_process(self) -> bool:
        return self.lifeline is not None and not self.lifeline.done()

    async def close(self) -> None:
        if self.lifeline:
            self.lifeline.cancel()
        await self.transport.aclose()


class Remote:
    """Every address that the host name resolves to is a replica."""

    def __init__(self, name: str, url: str, api_key: str | None = None, write_key: str | None = None) -> None:
        parts = urlsplit(url)
        if parts.scheme != "http" or parts.path.strip("/"):
            raise InvalidInput("bad_setting", f"SYLLOG_{name.upper()}_URL must be http://HOST:PORT")
        self.last_version: str | None = None
        self._name = name
        self._host, self._port, self._authority = parts.hostname or "", parts.port or 80, parts.netloc
        self._api_key, self._write_key = api_key, write_key
        self._replicas: list[_Replica] = []
        self._survey: asyncio.Task[None] | None = None
        self._surveyed = False
        self._closed = asyncio.Event()
        self._thread: Thread | None = None
        self._starting = Lock()

    @property
    def version(self) -> str | None:
        """A service that may have restarted is asked again, so that no cache speaks for its predecessor."""
        if any(replica.is_same_process for replica in self._replicas):
            return self.last_version
        if any(replica.silent for replica in self._replicas) or not self._survey_briefly():
            return None
        return self.last_version

    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R:
        call = current()
        with call.stage(operation.stage):
            if not self._surveyed:
                self._survey_briefly()
                self._surveyed = True
            body = b"" if request is None else wire.encode(request)
            status, reply = self._wait_for(self._call(operation, operation.url(**path), body, call))
            try:
                return wire.read_reply(operation.reply, status, reply, f"the {self._name} service")
            except Unauthorized as error:
                raise self._unavailable("refuses the gateway's SYLLOG_API_KEY") from error
            except Forbidden as error:
                raise self._unavailable(f"refuses the gateway: {error}") from error

    def is_ready(self) -> bool:
        self._ensure_watching()
        return any(not replica.failing for replica in self._replicas)

    def start(self) -> None:
        """Nothing to load. Its thread starts on first use, in the process that uses it."""

    def has_background_work(self) -> bool:
        return False

    def close(self) -> None:
        if self._thread:
            self._loop.call_soon_threadsafe(self._closed.set)
            self._thread.join(CONNECT_SECONDS)

    def _ensure_watching(self) -> None:
        with self._starting:
            if not self._thread:
                self._loop = asyncio.new_event_loop()
                self._thread = Thread(target=self._loop.run_until_complete, args=[self._watch()], daemon=True)
                self._thread.start()

    def _unavailable(self, why: str) -> Unavailable:
        return Unavailable(f"{self._name}_unavailable", f"the {self._name} service {why}")

    def _wait_for(self, work: Coroutine[Any, Any, Result]) -> Result:
        try:
            deadline.may_block()
            seconds = current().seconds_left(self._name)
        except BaseException:
            work.close()
            raise
        self._ensure_watching()
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            with deadline.interruptible(future.cancel):
                return future.result(seconds)
        except (TimeoutError, CancelledError, deadline.OutOfTime):
            future.cancel()
            raise too_late(self._name) from None

    def _survey_briefly(self) -> bool:
        """Whether every replica has answered or refused."""

        async def survey() -> bool:
            return bool((await asyncio.wait([self._surveying()], timeout=CONNECT_SECONDS))[0])

        deadline.may_block()
        with suppress(Unavailable):
            return self._wait_for(survey())
        return False

    async def _call(
        self, operation: Operation[Any, Any], url: str, body: bytes, call: Call
    ) -> tuple[int, bytes]:
        replicas = [replica for replica in self._replicas if not replica.silent]
        replicas.sort(key=lambda replica: (replica.failing, replica.busy, random.random()))
        # Even a lone replica is tried again, as it may have restarted.
        for replica in (replicas * 2)[:ATTEMPTS]:
            try:
                return await self._exchange(replica, operation, url, body, call)
            except httpx.TransportError as error:
                may_have_arrived = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                if replica.silent or (operation.writes and may_have_arrived):
                    break
        raise self._unavailable("is not answering; try again shortly")

    async def _exchange(
        self, replica: _Replica, operation: Operation[Any, Any], url: str, body: bytes, call: Call
    ) -> tuple[int, bytes]:
        headers = {"host": self._authority, "content-type": wire.JSON, wire.REQUEST_ID: call.request_id}
        if key := self._write_key if operation.writes else self._api_key:
            headers["authorization"] = f"Bearer {key}"
        if left := call.seconds_left(self._name):
            headers[wire.TIMEOUT] = str(wire.time_to_pass_on(left))
        if not call.use_cache:
            headers["cache-control"] = "no-cache"
        host = f"[{replica.address}]" if ":" in replica.address else replica.address
        request = httpx.Request(
            operation.method,
            f"http://{host}:{self._port}{url}",
            headers=httpx.Headers(headers, encoding="utf-8"),
            content=body,
            extensions={"timeout": {"connect": CONNECT_SECONDS}},
        )
        replica.busy += 1
        try:
            response = await replica.transport.handle_async_request(request)
            reply = await response.aread()
            self._note_version(response, call)
        except httpx.TransportError:
            replica.failing = True
            raise
        finally:
            replica.busy -= 1
        replica.failing = False
        return response.status_code, reply

    def _note_version(self, response: httpx.Response, call: Call) -> None:
        name, _, version = response.headers.get(wire.VERSION, "").partition("/")
        if name != self._name:  # A dead container's address may have gone to another service.
            raise httpx.RemoteProtocolError("another program answers at this address")
        if version != self.last_version:
            self.last_version = version
            call.use_cache = False

    async def _watch(self) -> None:
        while not self._closed.is_set():
            await self._surveying()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), WATCH_SECONDS / (1 if self.is_ready() else 5))
        for replica in self._replicas:
            await replica.close()

    def _surveying(self) -> asyncio.Task[None]:
        async def survey() -> None:
            await self._resolve()
            await asyncio.gather(*map(self._probe, self._replicas))

        if self._survey is None or self._survey.done():
            self._survey = asyncio.create_task(survey())
        return self._survey

    async def _resolve(self) -> None:
        try:
            found = await self._loop.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
        except (OSError, RuntimeError):  # The latter while Python exits.
            return  # The known addresses may still answer.
        known = {replica.address: replica for replica in self._replicas}
        addresses = dict.fromkeys(str(entry[4][0]) for entry in found)
        self._replicas = [
            known.pop(address) if address in known else _Replica(address) for address in addresses
        ]
        for gone in known.values():
            if not gone.busy:
                await gone.close()

    async def _probe(self, replica: _Replica) -> None:
        was_failing, lifeline = replica.failing, replica.lifeline
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                if not replica.is_same_process:
                    streams = await asyncio.open_connection(replica.address, self._port)
                    lifeline = asyncio.create_task(_until_closed(*streams))
                await self._exchange(replica, api.HEALTH, api.HEALTH.path, b"", Call())
            replica.silent, replica.lifeline = False, lifeline
        except (TimeoutError, httpx.TimeoutException):
            replica.silent = replica.failing = True
        except (OSError, httpx.TransportError):
            replica.silent, replica.failing = False, True
        if lifeline and lifeline is not replica.lifeline:
            lifeline.cancel()
        if replica.failing != was_failing:
            log.info("%s at %s is %s", self._name, replica.address, "down" if replica.failing else "up")


async def _until_closed(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        await reader.read(1)

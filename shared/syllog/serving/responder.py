"""One request from arrival to reply: access, admission, its deadline, timing and errors."""

import asyncio
import math
import random
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any

from fastapi import Request, Response
from fastapi.datastructures import Headers

from syllog import api, wire
from syllog.api import Operation
from syllog.deadline import NeedsThread, OutOfTime
from syllog.errors import NotFound, NotJson, SyllogError, Unauthorized, Unavailable, WrongMethod
from syllog.limits import MAX_BODY_BYTES
from syllog.models.base import ErrorReply
from syllog.models.status import Health, Info, Limits
from syllog.serving.access import Access
from syllog.serving.admission import LARGE_BYTES, Admission
from syllog.serving.call import Call, current, too_late, within
from syllog.serving.logs import log, report_fault, text_log
from syllog.serving.metrics import Metrics
from syllog.serving.seam import Local, Service
from syllog.settings import Settings

RETRY_AFTER_SECONDS = 1
# Makes a browser ask for the key as a password, and send it with the page's own requests.
BROWSER_CHALLENGE = 'Basic realm="Syllog: any user name, and the API key as the password", charset="UTF-8"'
SAFE_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
MILLISECONDS = re.compile(r"[0-9]{1,9}")
# The gateway's backlog is text, and about four full batches of it. Trees and formulas are far bulkier.
BACKLOG_BYTES = {"gateway": 512 * 1024}
DEFAULT_BACKLOG_BYTES = 2 * MAX_BODY_BYTES
# How long a quick operation may hold the event loop before it starts again on a thread.
INLINE_SECONDS = 0.01
# Work that stops at its deadline knows more than we do, so it gets a moment to say so.
GRACE_SECONDS = 0.25
# How soon we see that the caller has gone, or that the work has brought its deadline forward.
POLL_SECONDS = 0.05

AnyOperation = Operation[Any, Any]
Endpoint = Callable[..., object]


class Responder:
    def __init__(self, name: str, service: Local, settings: Settings) -> None:
        self._settings = settings
        self._stamp = f"{name}/{service.version}"
        self._access = Access(settings)
        self._admission = Admission(settings.max_queue, BACKLOG_BYTES.get(name, DEFAULT_BACKLOG_BYTES))
        self._threads = ThreadPoolExecutor(settings.max_queue, thread_name_prefix="request")
        self._metrics = Metrics()
        parts = service.routes.parts or {name: service}
        limits = Limits(max_queue=settings.max_queue, default_timeout_ms=settings.timeout_ms)
        # These answer on the event loop, so that they do even when the queue is full.
        self.status_handlers: Mapping[AnyOperation, Endpoint] = {
            api.HEALTH: lambda _: Health(),
            api.READY: lambda _: _readiness(parts),
            api.INFO: lambda _: Info(
                service=name,
                versions={key: part.last_version for key, part in parts.items()},
                limits=limits,
                needs_key=settings.key is not None,
            ),
            api.METRICS: lambda _: self._metrics.render(),
        }

    async def respond(self, operation: AnyOperation, endpoint: Endpoint, request: Request) -> Response:
        with within(_open_call(request.headers)) as call:
            try:
                self._access.check(request.headers, operation)
                body = await self._answer(operation, endpoint, request, call)
                response = Response(body, operation.status, media_type=operation.media_type)
            except OutOfTime:
                response = _refusal(too_late(f"{operation.stage} stage"))
            except Exception as error:
                response = _refusal(error if isinstance(error, SyllogError) else report_fault(error))
                if isinstance(error, Unauthorized) and operation is api.INDEX:
                    response.headers["www-authenticate"] = BROWSER_CHALLENGE
            return self._finished(operation, call, response)

    def refuse_unrouted(self, request: Request, methods: list[str]) -> Response:
        """`methods` are those that the request's path does take."""
        with within(_open_call(request.headers)) as call:
            try:
                self._access.check(request.headers, None)
                response = _no_such_operation(request, methods)
            except SyllogError as error:
                response = _refusal(error)
            return self._finished(None, call, response)

    async def _answer(
        self, operation: AnyOperation, endpoint: Endpoint, request: Request, call: Call
    ) -> bytes:
        if operation in self.status_handlers or operation is api.SCHEMA:
            return _as_bytes(endpoint(None))
        body = await self._admission.read_body(request, operation.max_body_bytes)
        text_log.info("%r", body)
        # Unless the caller says how long it will wait, a request is allowed a millisecond more for each byte.
        call.allow(self._settings.timeout_ms + len(body) if call.ceiling == math.inf else math.inf)
        leave = self._admission.enter(len(body))
        work = partial(_work, operation, endpoint, request, body)
        if operation.quick and len(body) <= LARGE_BYTES:
            call.inline_until = time.monotonic() + INLINE_SECONDS
            try:
                return work()
            except NeedsThread:
                call.counts.clear()
            finally:
                call.inline_until = math.inf
                leave()
            leave = self._admission.enter(len(body))
        working = asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, work)
        working.add_done_callback(lambda _: leave())  # Work that overran still counts against the queue.
        if await _ends_in_time(working, request, call):
            return working.result()
        if call.late_reply is None:
            raise OutOfTime
        return _as_bytes(call.late_reply)

    def _finished(self, operation: AnyOperation | None, call: Call, response: Response) -> Response:
        seconds = time.monotonic() - call.started
        timing = wire.write_timing({**call.seconds, "total": seconds})
        added = ((wire.TIMING, timing), (wire.REQUEST_ID, call.request_id), (wire.VERSION, self._stamp))
        response.raw_headers += [(name.encode(), value.encode()) for name, value in added]
        label = operation.id if operation else "unknown"
        self._metrics.record(label, response.status_code, seconds, call)
        write = log.debug if operation in self.status_handlers else log.info
        write("%s %d %s", label, response.status_code, timing)
        return response


def _work(operation: AnyOperation, endpoint: Endpoint, request: Request, body: bytes) -> bytes:
    current().seconds_left("queue")
    question = operation.request and wire.validate(operation.request, _read_json(request.headers, body))
    return _as_bytes(endpoint(question, **request.path_params))


async def _ends_in_time(working: asyncio.Future[bytes], request: Request, call: Call) -> bool:
    """Cancels the work if its caller goes, or if it overruns the deadline between two of its checks."""
    while True:
        left = call.deadline + GRACE_SECONDS - time.monotonic()
        await asyncio.wait([working], timeout=min(left, POLL_SECONDS))
        if working.done():
            return True
        if left <= POLL_SECONDS or await request.is_disconnected():
            call.cancel()
            working.add_done_callback(asyncio.Future.exception)  # Or asyncio logs it, with the user's text.
            return False


def _readiness(parts: Mapping[str, Service]) -> Health:
    if down := [name for name, part in parts.items() if not part.is_ready()]:
        raise Unavailable("not_ready", f"not answering: {', '.join(down)}")
    return Health()


def _open_call(headers: Headers) -> Call:
    request_id = headers.get(wire.REQUEST_ID, "")
    directives = headers.get("cache-control", "").lower()
    call = Call(
        request_id=request_id if SAFE_REQUEST_ID.fullmatch(request_id) else f"{random.getrandbits(64):016x}",
        use_cache="no-cache" not in directives and "no-store" not in directives,
    )
    timeout = headers.get(wire.TIMEOUT, "")
    call.ceiling = call.started + int(timeout) / 1000 if MILLISECONDS.fullmatch(timeout) else math.inf
    return call


def _read_json(headers: Headers, body: bytes) -> Any:
    """JSON is read whatever the content type says, since `curl -d` calls it a form."""
    if headers.get("content-encoding", "identity").lower() != "identity":
        raise NotJson("compressed_body", "send the body uncompressed, without a Content-Encoding header")
    try:
        return wire.read_json(body)
    except SyllogError as error:
        if error.status != 400 or "json" in headers.get("content-type", wire.JSON).lower():
            raise
        raise NotJson(
            "not_json", f"{error}; send JSON, with the header `Content-Type: {wire.JSON}`"
        ) from error


def _as_bytes(reply: object) -> bytes:
    return reply if isinstance(reply, bytes) else wire.encode(reply)


def _no_such_operation(request: Request, methods: list[str]) -> Response:
    if not methods:
        path = request.scope["path"][:80]
        return _refusal(NotFound("no_such_route", f"there is no route {path!r}; see /openapi.json"))
    wrong = WrongMethod("wrong_method", f"this route takes {' or '.join(methods)}, not {request.method}")
    response = _refusal(wrong)
    response.headers["allow"] = ", ".join(methods)
    return response


def _refusal(error: SyllogError) -> Response:
    headers = {}
    if error.status in (429, 503):
        headers["retry-after"] = str(RETRY_AFTER_SECONDS)
    elif error.status == 401:
        headers["www-authenticate"] = "Bearer"
    return Response(wire.encode(ErrorReply.of(error)), error.status, headers, wire.JSON)

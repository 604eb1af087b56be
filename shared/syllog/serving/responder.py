"""One request from arrival to reply: access, admission, its deadline, timing and errors."""

import itertools
import math
import random
import re
import time
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from fastapi import Request, Response
from fastapi.datastructures import Headers

from syllog import api, wire
from syllog.api import Operation
from syllog.errors import NotFound, NotJson, SyllogError, Unauthorized, Unavailable, WrongMethod
from syllog.limits import MAX_BODY_BYTES
from syllog.models.base import ErrorReply
from syllog.models.status import Health, Info, Limits
from syllog.serving.access import Access
from syllog.serving.admission import Admission
from syllog.serving.call import Call, within
from syllog.serving.jobs import Job
from syllog.serving.logs import log, report_fault, text_log
from syllog.serving.metrics import Metrics
from syllog.serving.pool import Pool
from syllog.settings import Settings

RETRY_AFTER_SECONDS = 1
# Makes a browser ask for the key as a password, and send it with the page's own requests.
BROWSER_CHALLENGE = 'Basic realm="Syllog: any user name, and the API key as the password", charset="UTF-8"'
SAFE_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
MILLISECONDS = re.compile(r"[0-9]{1,9}")
# The gateway's backlog is text, and about four full batches of it. Trees and formulas are far bulkier.
BACKLOG_BYTES = {"gateway": 512 * 1024}
DEFAULT_BACKLOG_BYTES = 2 * MAX_BODY_BYTES

AnyOperation = Operation[Any, Any]


class Responder:
    def __init__(
        self, name: str, version: str, pool: Pool, settings: Settings, schema: Callable[[], bytes]
    ) -> None:
        self._name = name
        self._stamp = f"{name}/{version}"
        self._pool = pool
        self._settings = settings
        self._access = Access(settings)
        self._admission = Admission(settings.max_queue, BACKLOG_BYTES.get(name, DEFAULT_BACKLOG_BYTES))
        self._metrics = Metrics()
        self._numbers = itertools.count()
        # These need no worker, so they answer even when the queue is full.
        self.status_handlers: Mapping[AnyOperation, Callable[[], bytes]] = {
            api.HEALTH: lambda: wire.encode(Health()),
            api.READY: self._readiness,
            api.INFO: self._info,
            api.METRICS: self._metrics.render,
            api.SCHEMA: schema,
        }

    async def respond(self, operation: AnyOperation, request: Request) -> Response:
        with within(_open_call(request.headers)) as call:
            try:
                self._access.check(request.headers, operation)
                status_handler = self.status_handlers.get(operation)
                body = status_handler() if status_handler else await self._answer(operation, request, call)
                response = Response(body, operation.status, media_type=operation.media_type)
            except Exception as error:
                response = _refusal(error if isinstance(error, SyllogError) else report_fault(error))
                if isinstance(error, Unauthorized) and operation.id == api.INDEX.id:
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

    async def _answer(self, operation: AnyOperation, request: Request, call: Call) -> bytes:
        body = await self._admission.read_body(request, operation.max_body_bytes)
        text_log.info("%r", body)
        if body and request.headers.get("content-encoding", "identity").lower() != "identity":
            raise NotJson("compressed_body", "send the body uncompressed, without a Content-Encoding header")
        # Unless the caller says how long it will wait, a request is allowed a millisecond more for each byte.
        call.allow(self._settings.timeout_ms + len(body) if call.ceiling == math.inf else math.inf)
        job = Job(
            number=next(self._numbers),
            operation=operation.id,
            path=request.path_params,
            body=body,
            content_type=request.headers.get("content-type", wire.JSON),
            request_id=call.request_id,
            use_cache=call.use_cache,
            started=call.started,
            deadline=call.deadline,
            ceiling=call.ceiling,
        )
        # Once the body has been read, the only message left is that the caller has gone.
        done = await self._pool.submit(job, operation, request.receive, self._admission.enter(len(body)))
        call.seconds.update(done.seconds)
        call.counts.update(done.counts)
        if isinstance(done.reply, SyllogError):
            raise copy(done.reply)  # The error itself would make a cycle with this frame, and keep the body.
        return done.reply

    def _readiness(self) -> bytes:
        if down := dict.fromkeys(name for status in self._pool.statuses for name in status.down):
            raise Unavailable("not_ready", f"not answering: {', '.join(down)}")
        return wire.encode(Health())

    def _info(self) -> bytes:
        settings = self._settings
        limits = Limits(
            max_queue=settings.max_queue,
            default_timeout_ms=settings.timeout_ms,
            work_mb=settings.total_work_mb,
        )
        versions = next((status.versions for status in self._pool.statuses), {})
        return wire.encode(
            Info(service=self._name, versions=versions, limits=limits, needs_key=bool(settings.key))
        )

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

"""The app factory: a service's operations, with access, limits, deadlines, timing and errors around them."""

import asyncio
import base64
import hmac
import math
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from functools import cache, partial
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from syllog import api, wire
from syllog.api import Operation
from syllog.errors import NotFound, NotJson, SyllogError, Unauthorized, Unavailable, WrongMethod
from syllog.limits import MAX_BODY_BYTES
from syllog.models.base import ErrorReply
from syllog.models.status import Health, Info, Limits
from syllog.serving import openapi
from syllog.serving.admission import Admission
from syllog.serving.call import Call, current, too_late, within
from syllog.serving.logs import log, report_fault, text_log
from syllog.serving.metrics import Metrics
from syllog.serving.overrun import ends_in_time
from syllog.serving.seam import Local, Service
from syllog.settings import Settings

JSON = "application/json"
METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY"]
RETRY_AFTER_SECONDS = 1
# Makes a browser ask for the key as a password, and send it with the page's own requests.
BROWSER_CHALLENGE = 'Basic realm="Syllog: any user name, and the API key as the password", charset="UTF-8"'
SAFE_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
MILLISECONDS = re.compile(r"[0-9]{1,9}")
# The gateway's backlog is text, and about four full batches of it. Trees and formulas are far bulkier.
BACKLOG_BYTES = {"gateway": 512 * 1024}
DEFAULT_BACKLOG_BYTES = 2 * MAX_BODY_BYTES

AnyOperation = Operation[Any, Any]
STATUS_OPERATIONS: list[AnyOperation] = [api.HEALTH, api.READY, api.INFO, api.METRICS, api.SCHEMA]


def create_app(name: str, service: Local, settings: Settings) -> Starlette:
    responder = _Responder(name, service, settings)
    by_path: dict[str, dict[str, AnyOperation]] = {}
    for operation in responder.operations:
        by_path.setdefault(operation.path, {})[operation.method] = operation
    routes = [Route(path, responder.endpoint(methods), methods=METHODS) for path, methods in by_path.items()]

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        service.close()

    async def unrouted(request: Request, _: Exception) -> Response:
        return await responder.endpoint({})(request)

    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=[wire.TIMING, "retry-after", wire.REQUEST_ID],
    )
    app = Starlette(
        routes=routes,
        middleware=[cors] if settings.cors_origins else [],
        exception_handlers={404: unrouted, 405: unrouted},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


class _Responder:
    def __init__(self, name: str, service: Local, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self._stamp = f"{name}/{service.version}"
        self._key = settings.key.encode() if settings.key else None
        self._admission = Admission(settings.max_queue, BACKLOG_BYTES.get(name, DEFAULT_BACKLOG_BYTES))
        self._threads = ThreadPoolExecutor(settings.max_queue, thread_name_prefix="request")
        self._metrics = Metrics()
        parts = service.routes.parts or {name: service}
        limits = Limits(max_queue=settings.max_queue, default_timeout_ms=settings.timeout_ms)
        # These answer on the event loop, so that they do even when the queue is full.
        self._instant: Mapping[AnyOperation, Callable[[], object]] = {
            api.HEALTH: Health,
            api.READY: partial(_readiness, parts),
            api.INFO: lambda: Info(
                service=name,
                versions={key: part.version for key, part in parts.items()},
                limits=limits,
                needs_key=self._key is not None,
            ),
            api.METRICS: self._metrics.render,
            api.SCHEMA: cache(lambda: wire.encode(openapi.document(self.operations))),
        }
        self.operations = [*service.routes.handlers, *STATUS_OPERATIONS]

    def endpoint(self, operations: Mapping[str, AnyOperation]) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            operation = operations.get("GET" if request.method == "HEAD" else request.method)
            with within(_open_call(request.headers)) as call:
                try:
                    if not (operation and operation.keyless):
                        self._check_key(request.headers)
                    if operation is None:
                        raise _no_such_operation(request, operations)
                    body = await self._answer(operation, request)
                    response = Response(body, operation.status, media_type=operation.media_type)
                except Exception as error:
                    response = _refusal(error if isinstance(error, SyllogError) else report_fault(error))
                    if isinstance(error, WrongMethod):
                        response.headers["allow"] = ", ".join(operations)
                    elif isinstance(error, Unauthorized) and operation is api.INDEX:
                        response.headers["www-authenticate"] = BROWSER_CHALLENGE
                self._finish(operation, call, response)
            return response

        return respond

    def _check_key(self, headers: Headers) -> None:
        if self._key is not None and not hmac.compare_digest(_offered_key(headers), self._key):
            raise Unauthorized("unauthorized", "send this server's API key as `Authorization: Bearer KEY`")

    async def _answer(self, operation: AnyOperation, request: Request) -> bytes:
        if instant := self._instant.get(operation):
            return _as_bytes(instant())
        body = await self._admission.read_body(request, operation.max_body_bytes)
        call = current()
        # Unless the caller says how long it will wait, a request is allowed a millisecond more for each byte.
        call.allow(self._settings.timeout_ms + len(body) if call.ceiling == math.inf else math.inf)
        leave = self._admission.enter(len(body))
        work = partial(copy_context().run, self._work, operation, request, body)
        working = asyncio.get_running_loop().run_in_executor(self._threads, work)
        working.add_done_callback(lambda _: leave())  # Work that overran still counts against the queue.
        if await ends_in_time(working, call):
            return working.result()
        if call.late_reply is None:
            raise too_late(f"{operation.stage} stage")
        return _as_bytes(call.late_reply)

    def _work(self, operation: AnyOperation, request: Request, body: bytes) -> bytes:
        text_log.info("%r", body)
        question = operation.request and wire.validate(operation.request, _read_json(request.headers, body))
        return _as_bytes(self._service.call(operation, question, **request.path_params))

    def _finish(self, operation: AnyOperation | None, call: Call, response: Response) -> None:
        seconds = time.monotonic() - call.started
        timing = wire.write_timing({**call.seconds, "total": seconds})
        added = ((wire.TIMING, timing), (wire.REQUEST_ID, call.request_id), (wire.VERSION, self._stamp))
        response.raw_headers += [(name.encode(), value.encode()) for name, value in added]
        label = operation.id if operation else "unknown"
        self._metrics.record(label, response.status_code, seconds, call)
        write = log.debug if operation in self._instant else log.info
        write("%s %d %s", label, response.status_code, timing)


def _offered_key(headers: Headers) -> bytes:
    scheme, _, token = headers.get("authorization", "").encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        with suppress(ValueError):
            return base64.b64decode(token).partition(b":")[2]
    return token.strip() if scheme.lower() == b"bearer" else headers.get("x-api-key", "").encode("latin-1")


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
        if error.status != 400 or "json" in headers.get("content-type", JSON).lower():
            raise
        raise NotJson("not_json", f"{error}; send JSON, with the header `Content-Type: {JSON}`") from error


def _as_bytes(reply: object) -> bytes:
    return reply if isinstance(reply, bytes) else wire.encode(reply)


def _no_such_operation(request: Request, operations: Mapping[str, AnyOperation]) -> SyllogError:
    if operations:
        return WrongMethod(
            "wrong_method", f"this route takes {' or '.join(operations)}, not {request.method}"
        )
    return NotFound("no_such_route", f"there is no route {request.scope['path'][:80]!r}; see /openapi.json")


def _refusal(error: SyllogError) -> Response:
    headers = {}
    if error.status in (429, 503):
        headers["retry-after"] = str(RETRY_AFTER_SECONDS)
    elif error.status == 401:
        headers["www-authenticate"] = "Bearer"
    return Response(wire.encode(ErrorReply.of(error)), error.status, headers, JSON)

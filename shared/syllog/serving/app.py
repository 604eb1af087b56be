"""The FastAPI app of a service: a route for each of its operations, and the OpenAPI document."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import cache, partial
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Body, FastAPI, Header, Path, Request, Response, Security
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.routing import Match

from syllog import wire
from syllog.models.base import ErrorReply
from syllog.models.status import release
from syllog.serving.launchers import Launcher
from syllog.serving.pool import Pool
from syllog.serving.responder import AnyOperation, Responder
from syllog.settings import Settings

ERRORS = {
    400: "The body is not valid JSON",
    401: "The server has an API key, and the request lacks it",
    403: "The key may not write, or the `Host` or `Origin` is not allowed",
    404: "There is no such site, space, word or route",
    409: "What is stored has changed since `if_version`",
    413: "The request is past a limit, which the message names",
    415: "The body is compressed, or neither is nor claims to be JSON",
    422: "A field is missing, misspelt or wrong; the message names it",
    429: "The queue is full; try again after `Retry-After` seconds",
    503: "A service, which the message names, is down or out of time",
    507: "The disk is full, or a stored file cannot be written or read",
}
TIMING_HEADER = {"Server-Timing": {"description": "Milliseconds by stage", "schema": {"type": "string"}}}
API_KEY = HTTPBearer(
    scheme_name="apiKey", description="`SYLLOG_API_KEY`, or for a write `SYLLOG_WRITE_KEY`", auto_error=False
)


class _OperationRoute(APIRoute):
    """Hands the endpoint the request itself: a worker decodes the body, so a large one delays no other."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


def create_app(name: str, launcher: Launcher, settings: Settings) -> FastAPI:
    pool = Pool(launcher, settings.workers, settings.total_work_mb)
    responder = Responder(name, launcher.version, pool, settings, cache(lambda: wire.encode(document(app))))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await pool.start()
        yield
        await pool.close()

    async def unrouted(request: Request, _: Exception) -> Response:
        routes = [route for route in app.routes if route.matches(request.scope)[0] is Match.PARTIAL]
        methods = [
            method for route in routes if isinstance(route, APIRoute) for method in route.methods or ()
        ]
        return responder.refuse_unrouted(request, methods)

    app = FastAPI(
        title="Syllog",
        version=release(),
        description="Language reasoning for robots: parses, formulas, proofs and analogies.",
        license_info={"name": "Apache-2.0", "identifier": "Apache-2.0"},
        openapi_url=None,  # Served as an operation, behind the key. FastAPI's own pages load from a CDN.
        separate_input_output_schemas=False,
        redirect_slashes=False,
        exception_handlers={404: unrouted, 405: unrouted},
        lifespan=lifespan,
        # Syllog reports to nobody, whatever the environment asks of OpenTelemetry.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.router.route_class = _OperationRoute
    for operation in [*launcher.operations, *responder.status_handlers]:
        _add_route(app, operation, responder)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=[wire.TIMING, "retry-after", wire.REQUEST_ID],
        )
    return app


def document(app: FastAPI) -> dict[str, Any]:
    """FastAPI's OpenAPI document, in the part of JSON Schema that client generators read well."""
    described = app.openapi()
    for model in described["components"]["schemas"].values():
        _simplify(model.get("properties", {}).values())
    return described


def _simplify(schemas: Any) -> None:
    """Generators name a class after each field's title, which collide, and few of them read `prefixItems`."""
    for schema in schemas:
        schema.pop("title", None)
        pair = schema.get("prefixItems", [])
        if pair and all(item == pair[0] for item in pair):
            schema["items"] = schema.pop("prefixItems")[0]
        _simplify([*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])])


def _add_route(app: FastAPI, operation: AnyOperation, responder: Responder) -> None:
    async def endpoint(request: Request) -> Response:
        return await responder.respond(operation, request)

    endpoint.__signature__ = _signature(operation)  # type: ignore[attr-defined]
    reply: dict[str, Any] = {"headers": TIMING_HEADER}
    if operation.reply is bytes:
        kind = "object" if operation.media_type == wire.JSON else "string"
        reply["content"] = {operation.media_type: {"schema": {"type": kind}}}
    extra: dict[str, Any] = {} if operation.keyless else {"security": [{}]}  # A server may have no key.
    if operation.request:
        extra["requestBody"] = {"content": {wire.JSON: {"example": operation.example}}}
    errors: dict[int | str, dict[str, Any]] = {
        status: {"model": ErrorReply, "description": ERRORS[status]} for status in _errors(operation)
    }
    app.add_api_route(
        operation.path,
        endpoint,
        methods=[operation.method],
        operation_id=operation.id,
        summary=operation.summary,
        tags=[operation.stage],
        dependencies=[] if operation.keyless else [Security(API_KEY)],
        status_code=operation.status,
        response_description="The answer",
        responses={operation.status: reply, **errors},
        openapi_extra=extra,
        **({"response_class": Response} if operation.reply is bytes else {"response_model": operation.reply}),
    )


def _signature(operation: AnyOperation) -> Signature:
    """What FastAPI reads an operation's parameters from."""
    parameter = partial(Parameter, kind=Parameter.KEYWORD_ONLY)
    in_path = Annotated[str, Path(examples=["workshop"])]
    parameters = [parameter(name, annotation=in_path) for name in operation.path_names]
    if operation.request:
        parameters.append(parameter("body", annotation=operation.request, default=Body()))
    if operation.method == "POST":
        header = Header(None, alias="Cache-Control", description="`no-cache` bypasses every cache")
        parameters.append(parameter("cache_control", annotation=str, default=header))
    return Signature(parameters)


def _errors(operation: AnyOperation) -> list[int]:
    if operation.keyless:
        return [403, 503]
    of_body = [400, 413, 415] if operation.request else []
    return sorted([401, 403, 404, 422, 429, 503, 507, *of_body, *([409] if operation.writes else [])])

"""`syllog serve`: one service, or all of them, on uvicorn."""

import gc
import json
import os
import signal
import socket
import sys
from tempfile import TemporaryDirectory

import uvicorn
from fastapi import FastAPI

from syllog import api
from syllog.errors import SyllogError, Unavailable
from syllog.limits import MAX_TIMEOUT_MS
from syllog.serving import logs
from syllog.serving.access import check_exposure
from syllog.serving.app import create_app, document
from syllog.serving.metrics import SHARED_FOLDER_VARIABLE
from syllog.settings import Settings, load_settings
from syllog_gateway import SERVICES, wiring
from syllog_gateway.cli.arguments import command_parser

# Tells worker processes, which start afresh, what they serve.
SERVICE_VARIABLE = "_SYLLOG_SERVICE"
# How long a busy thread keeps the interpreter from one that waits, such as the event loop. Python's is 5 ms.
SWITCH_SECONDS = 0.0005
KEEP_ALIVE_SECONDS = 75
STARTUP_FAILED = 3  # The exit code at which uvicorn stops replacing a worker.


def serve(argv: list[str]) -> int:
    parser = command_parser("serve", "", "--host 0.0.0.0 --workers 4", "parser --port 8001")
    parser.add_argument(
        "service",
        nargs="?",
        default="gateway",
        choices=["gateway", *SERVICES],
        help=("the default, gateway, also runs each service that has no SYLLOG_<SERVICE>_URL"),
    )
    parser.add_argument("--host", help="default: 127.0.0.1")
    parser.add_argument("--port", type=int, help="default: 8000")
    parser.add_argument("--workers", type=int, metavar="N", help="processes, each with its own models")
    args = parser.parse_args(argv)
    settings = load_settings(host=args.host, port=args.port, workers=args.workers)
    check_exposure(settings)
    _check_address(settings)
    os.environ[SERVICE_VARIABLE] = args.service
    # Requests run side by side, so a library's own threads would only compete with them.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # uvicorn drains, and then passes the signal on to this handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if settings.workers == 1:
        app = _load(args.service, settings)
        _announce(args.service, settings)
        _run(app, settings)
    else:
        with TemporaryDirectory(prefix="syllog-metrics-") as folder:
            os.environ[SHARED_FOLDER_VARIABLE] = folder
            _announce(args.service, settings)
            _run(f"{__name__}:worker_app", settings)
    return 0


def worker_app() -> FastAPI:
    try:
        return _load(os.environ[SERVICE_VARIABLE], load_settings())
    except SyllogError as error:
        print(f"syllog: {error}", file=sys.stderr)
        sys.exit(STARTUP_FAILED)


def warm(argv: list[str]) -> int:
    command_parser("warm", "").parse_args(argv)
    gateway = wiring.local("gateway", load_settings())
    gateway.start()
    gateway.close()
    return 0


def print_schema(argv: list[str]) -> int:
    command_parser("openapi", "> openapi.json").parse_args(argv)
    defaults = Settings.model_construct()
    print(json.dumps(document(create_app("gateway", wiring.local("gateway", defaults), defaults)), indent=1))
    return 0


def _load(name: str, settings: Settings) -> FastAPI:
    logs.configure(name, settings.log_level, settings.log_text)
    service = wiring.local(name, settings)
    service.start()
    sys.setswitchinterval(SWITCH_SECONDS)
    app = create_app(name, service, settings)
    # The models live as long as the process; scanning them would be a pause in some request.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    return app


def _run(app: FastAPI | str, settings: Settings) -> None:
    uvicorn.run(
        app,
        factory=isinstance(app, str),
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=MAX_TIMEOUT_MS // 1000,
    )


def _check_address(settings: Settings) -> None:
    """Fails before the models load, and says why."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((settings.host, settings.port))
    except OSError as error:
        raise Unavailable(
            "cannot_listen",
            f"can't listen on {settings.host}:{settings.port} ({error.strerror}); change --host or --port",
        ) from error


def _announce(name: str, settings: Settings) -> None:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{settings.port}"
    print(f"Syllog's {name} is at {url}", flush=True)
    if name == "gateway":
        key = ' -H "authorization: Bearer $SYLLOG_API_KEY"' if settings.key else ""
        body = json.dumps(api.ENTAIL.example)
        print(
            f"Try:\n  curl -s {url}/v1/entail -H 'content-type: application/json'{key} -d '{body}'",
            flush=True,
        )

"""`syllog serve`: one service, or all of them, on uvicorn."""

import json
import os
import signal
import socket
import sys
from contextlib import ExitStack, closing

import uvicorn
from fastapi import FastAPI

from syllog import api
from syllog.errors import Unavailable
from syllog.limits import MAX_TIMEOUT_MS
from syllog.serving import logs
from syllog.serving.access import check_exposure
from syllog.serving.app import create_app, document
from syllog.serving.launchers import ForkServer, Launcher, Threads
from syllog.settings import Settings, load_settings
from syllog_gateway import SERVICES, wiring
from syllog_gateway.cli.arguments import command_parser

KEEP_ALIVE_SECONDS = 75


def serve(argv: list[str]) -> int:
    parser = command_parser("serve", "", "--port 8080 --workers 4", "parser --port 8001")
    parser.add_argument(
        "service",
        nargs="?",
        default="gateway",
        choices=["gateway", *SERVICES],
        help=("the default, gateway, also runs each service that has no SYLLOG_<SERVICE>_URL"),
    )
    parser.add_argument("--host", help="default: 127.0.0.1")
    parser.add_argument("--port", type=int, help="default: 8000")
    parser.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="processes, which share the models; default: the cores, up to 4",
    )
    args = parser.parse_args(argv)
    settings = load_settings(host=args.host, port=args.port, workers=args.workers)
    check_exposure(settings)
    _check_address(settings)
    # Requests run side by side, so a library's own threads would only compete with them.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # uvicorn drains, and then passes the signal on to this handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    logs.configure(args.service, settings.log_level, settings.log_text)
    service = wiring.local(args.service, settings)
    with ExitStack() as stack:
        launcher: Launcher
        if hasattr(os, "fork"):
            launcher = stack.enter_context(closing(ForkServer(args.service, service, settings)))
        else:
            service.start()
            launcher = Threads(args.service, service, settings)
        app = create_app(args.service, launcher, settings)
        _announce(args.service, settings)
        _run(app, settings)
    return 0


def warm(argv: list[str]) -> int:
    command_parser("warm", "").parse_args(argv)
    gateway = wiring.local("gateway", load_settings())
    gateway.start()
    gateway.close()
    return 0


def print_schema(argv: list[str]) -> int:
    command_parser("openapi", "> openapi.json").parse_args(argv)
    defaults = Settings.model_construct()
    launcher = Threads("gateway", wiring.local("gateway", defaults), defaults)
    print(json.dumps(document(create_app("gateway", launcher, defaults)), indent=1))
    return 0


def _run(app: FastAPI, settings: Settings) -> None:
    uvicorn.run(
        app,
        host=settings.host,
        port=settings.port,
        workers=1,  # This process only speaks HTTP. Ours are behind it, and share their models.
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

"""Options that several commands share, and the service that they point at."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any

from syllog.errors import InvalidInput
from syllog.settings import load_settings
from syllog_gateway import wiring
from syllog_gateway.caller import Gateway
from syllog_gateway.cli.dispatch import COMMANDS

LANGUAGES = ("en", "ja")


def command_parser(name: str, *examples: str) -> ArgumentParser:
    return ArgumentParser(
        f"syllog {name}",
        description=COMMANDS[name][1],
        epilog="\n  ".join(["examples:", *(f"syllog {name} {example}".strip() for example in examples)]),
        formatter_class=RawDescriptionHelpFormatter,
    )


def query_parser(name: str, *examples: str) -> ArgumentParser:
    parser = command_parser(name, *examples)
    parser.add_argument("--url", help="ask this server, in place of loading the models here")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def add_proof_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--knowledge",
        choices=["none", "lexicon", "kbc"],
        type=str.lower,
        help="source of axioms (default: kbc)",
    )
    add("--same-scene", action="store_true", help="matching indefinites name the same thing")
    add(
        "--axiom",
        nargs=3,
        action="append",
        default=[],
        metavar=("HEAD", "RELATION", "TAIL"),
        help="assume it",
    )
    add("--lexicon", type=Path, action="append", default=[], metavar="FILE", help="load a lexicon file")
    add("--timeout-ms", type=int, metavar="MS", help="for each problem")


def proof_options(args: Namespace) -> dict[str, Any]:
    """Request fields, but only those that were asked for."""
    lexicon = [dict(zip(("head", "relation", "tail"), axiom, strict=True)) for axiom in args.axiom]
    options = {"knowledge": args.knowledge, "timeout_ms": args.timeout_ms}
    given = {name: value for name, value in options.items() if value is not None}
    return {**given, "same_scene": args.same_scene, "lexicon": lexicon}


def connect(args: Namespace, use_cache: bool = True) -> Gateway:
    settings = load_settings()
    lexicons = getattr(args, "lexicon", [])
    if not args.url:
        settings.lexicons += lexicons
        settings.templates = list(dict.fromkeys([*getattr(args, "templates", []), *settings.templates]))
        return wiring.local("gateway", settings)
    if lexicons:
        raise InvalidInput("bad_option", "--lexicon can't reach a server; start it with SYLLOG_LEXICONS=FILE")
    from syllog.client import Client

    return Client(args.url, api_key=settings.key_for_writes or settings.key, use_cache=use_cache)

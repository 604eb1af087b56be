"""Commands that ask one question, of the models here or of a server."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, get_args

from syllog import api, wire
from syllog.api import Operation, R
from syllog.ccg.formats import read_trees
from syllog.errors import InvalidInput, restore
from syllog.files import read_sentences, read_text
from syllog.limits import MAX_ITEMS
from syllog.models.base import ErrorReply
from syllog.models.embeddings import DEFAULT_SPACE, AffordanceReply, AnalogyReply
from syllog.models.proving import CertificateFormat, Label, Verdict
from syllog.models.semantics import ComposeReply, FormulaFormat
from syllog_gateway import printing, wiring
from syllog_gateway.cli import exit_code
from syllog_gateway.cli.arguments import LANGUAGES, add_proof_options, connect, proof_options, query_parser


def entail(argv: list[str]) -> int:
    parser = query_parser(
        "entail",
        '-p "A clerk is tuning a cello." "A clerk is tuning an instrument."',
        '-p "Every box is heavy." -p "B1 is a box." "B1 is heavy." --expect entailment',
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    args = _read_problem(parser, argv)
    return _decide(api.ENTAIL, args, language=args.language)


def prove(argv: list[str]) -> int:
    parser = query_parser("prove", "-p 'all x.(cup(x) -> fragile(x))' -p 'cup(c1)' 'fragile(c1)'")
    return _decide(api.PROVE, _read_problem(parser, argv))


def _read_problem(parser: ArgumentParser, argv: list[str]) -> Namespace:
    add = parser.add_argument
    add("-p", "--premise", action="append", default=[], help="repeat it for each premise")
    add("--premises", type=Path, metavar="FILE", help="more premises, one a line")
    add("hypothesis")
    add_proof_options(parser)
    add("--certificate", choices=get_args(CertificateFormat), help="print this script in place of the proof")
    add("--expect", choices=get_args(Label), help="exit with 1 on any other verdict")
    return parser.parse_args(argv)


def _decide(operation: Operation[Any, Verdict], args: Namespace, **fields: Any) -> int:
    premises = args.premise + (read_sentences(args.premises) if args.premises else [])
    fields |= proof_options(args) | {"certificates": [args.certificate] if args.certificate else []}

    def show(verdict: Verdict) -> str:
        if not args.certificate:
            return printing.verdict(verdict, premises, args.hypothesis)
        if args.certificate not in verdict.certificates:
            raise InvalidInput(
                "no_certificate",
                f"this {verdict.label} verdict has no {args.certificate} script"
                + ("; try --certificate smtlib" if args.certificate != "smtlib" else ""),
            )
        return verdict.certificates[args.certificate]

    verdict = ask(operation, args, premises=premises, hypothesis=args.hypothesis, **fields)
    print_reply(args, verdict, show)
    return int(args.expect not in (None, verdict.label))


def parse(argv: list[str]) -> int:
    """The parser has the command itself; only `--url` is read here."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--url")
    args, rest = parser.parse_known_args(argv)
    service = SimpleNamespace(parse=partial(connect(args).call, api.PARSE)) if args.url else None
    code: int = import_module("syllog_parser.cli").parse(rest, service)
    return code


def compose(argv: list[str]) -> int:
    parser = query_parser(
        "compose",
        '"Every robot lifts a box."',
        "-i sentences.txt --format tptp",
        "--trees parsed.auto --terms",
    )
    add = parser.add_argument
    add("sentences", nargs="*", metavar="SENTENCE", help="by default, the lines of standard input")
    add("-i", "--input", type=Path, metavar="FILE", help="sentences, one a line")
    add("--trees", type=Path, metavar="FILE", help="derivations as AUTO, Jigg XML or JSON Lines")
    add("--language", choices=LANGUAGES, default="en")
    add("-f", "--format", choices=get_args(FormulaFormat), type=str.lower, help="in place of NLTK's syntax")
    add("--terms", action="store_true", help="show the derivation, with the lambda term at each node")
    args = parser.parse_intermixed_args(argv)
    if sum(map(bool, (args.sentences, args.input, args.trees))) > 1:
        parser.error("give sentences, --input or --trees, and only one of them")
    inputs: list[Any]
    if args.trees:
        field, inputs = "trees", list(read_trees(read_text(args.trees)))
    else:
        field, inputs = "sentences", args.sentences or read_sentences(args.input or Path("-"))
    reply = ComposeReply(results=list(_compose_all(args, field, inputs)))
    print_reply(args, reply, partial(printing.readings, texts=[] if args.trees else inputs))
    errors = [result.error for result in reply.results if isinstance(result, ErrorReply)]
    return max((exit_code(restore(error.code, error.message)) for error in errors), default=0)


def _compose_all(args: Namespace, field: str, inputs: list[Any]) -> Iterator[Any]:
    gateway = connect(args)
    assert api.COMPOSE.request
    options = {
        "language": args.language,
        "terms": args.terms,
        "formats": [args.format] if args.format else [],
    }
    for start in range(0, len(inputs), MAX_ITEMS):
        fields = {field: inputs[start : start + MAX_ITEMS], **options}
        yield from gateway.call(api.COMPOSE, wire.validate(api.COMPOSE.request, fields)).results


def analogy(argv: list[str]) -> int:
    parser = query_parser("analogy", "man king woman", "cart drag ball --top 3 --space workshop")
    for name in "abc":
        parser.add_argument(name, metavar=name.upper())
    parser.add_argument("--top", type=int, default=10, metavar="N")
    parser.add_argument("--space", default=DEFAULT_SPACE)
    args = parser.parse_args(argv)
    reply: AnalogyReply = ask(api.ANALOGY, args, a=args.a, b=args.b, c=args.c, top=args.top, space=args.space)
    print_reply(args, reply, printing.analogy)
    return 0


def affordance(argv: list[str]) -> int:
    parser = query_parser("affordance", "-k ball carry -k cart drag wagon")
    parser.add_argument(
        "-k", "--known", nargs=2, action="append", required=True, metavar=("OBJECT", "ACTION")
    )
    parser.add_argument(
        "--never",
        nargs=2,
        action="append",
        default=[],
        metavar=("OBJECT", "ACTION"),
        help="a pair to rule out",
    )
    parser.add_argument("target")
    parser.add_argument("--space", default=DEFAULT_SPACE)
    args = parser.parse_args(argv)
    reply: AffordanceReply = ask(
        api.AFFORDANCE, args, known=args.known, never=args.never, target=args.target, space=args.space
    )
    print_reply(args, reply, printing.affordance)
    return 0


def call(argv: list[str]) -> int:
    plain = [one for one in wiring.operations() if one.method == "POST" and not one.path_names]
    operations = {one.path.removeprefix("/v1/"): one for one in plain}
    parser = query_parser(
        "call", """neighbours '{"word": "wagon", "top": 3}'""", "entail/batch < problems.json"
    )
    parser.add_argument(
        "route",
        choices=operations,
        type=lambda path: path.removeprefix("/v1/"),
        metavar="ROUTE",
        help="%(choices)s",
    )
    parser.add_argument("body", nargs="?", metavar="JSON", help="by default, standard input")
    args = parser.parse_intermixed_args(argv)
    operation = operations[args.route]
    assert operation.request
    body = wire.read_json(os.fsencode(args.body) if args.body else sys.stdin.buffer.read())
    print(_as_json(connect(args).call(operation, wire.validate(operation.request, body))))
    return 0


def ask(operation: Operation[Any, R], args: Namespace, **fields: Any) -> R:
    assert operation.request
    request = wire.validate(operation.request, fields)
    return connect(args).call(operation, request)


def print_reply(args: Namespace, reply: R, show: Callable[[R], str]) -> None:
    print(_as_json(reply) if args.json else show(reply))


def _as_json(reply: object) -> str:
    return json.dumps(json.loads(wire.encode(reply)), indent=2, ensure_ascii=False)

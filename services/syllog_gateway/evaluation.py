"""`syllog eval entailment`: verdicts on labelled problems, with caches bypassed."""

import json
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from syllog import api
from syllog.api import Operation, Q, R
from syllog.client import Client
from syllog.errors import InternalError, InvalidInput, LimitExceeded
from syllog.models.base import ErrorReply
from syllog.models.gateway import EntailBatchRequest, EntailRequest
from syllog.models.proving import Verdict
from syllog.serving.call import Call, within
from syllog_gateway import printing
from syllog_gateway.arguments import (
    LANGUAGES,
    Gateway,
    add_proof_options,
    connect,
    proof_options,
    query_parser,
)
from syllog_gateway.problems import LabelledProblem, read_problems
from syllog_gateway.scoring import Answer, summary

BATCH_SIZE = 200


def evaluate(argv: list[str]) -> int:
    args = _read_arguments(argv)
    sets = {path: read_problems(path) for path in args.files}
    gateway = connect(args, use_cache=False)
    # Loads the models, and lets a bad option or server end the run before it is counted as wrong answers.
    _timed(
        gateway,
        api.ENTAIL,
        EntailRequest(**(api.ENTAIL.example or {}), **proof_options(args) | {"timeout_ms": 60_000}),
    )
    answers: dict[str, list[Answer]] = {}
    for path, found in sets.items():
        two_labels = args.two_labels or any(problem.label == "non-entailment" for problem in found.problems)
        problems = [problem for problem in found.problems if _is_chosen(problem, args)][: args.limit]
        outcomes = tqdm(
            _outcomes(gateway, problems, args), path.name, len(problems), leave=False, disable=None
        )
        answers[str(path)] = [
            Answer(problem, outcome, two_labels, seconds)
            for problem, (outcome, seconds) in zip(problems, outcomes, strict=True)
        ]
    everything = [answer for part in answers.values() for answer in part]
    if not everything:
        raise InvalidInput("no_problems", "no problem is left by --only, --tag and --limit")
    reports = {
        str(path): summary(answers[str(path)]) | {"unlabelled": sets[path].unlabelled} for path in sets
    }
    if len(reports) > 1:
        reports["together"] = summary(everything) | {"tags": {}}
    readable = [answer for answer in everything if not answer.problem.held_out]
    if args.output:
        args.output.write_text("".join(_as_json(answer) + "\n" for answer in readable), encoding="utf-8")
    if args.errors:
        print("".join(_mistake(answer) for answer in readable if not answer.is_right), end="")
    print(
        json.dumps(reports, indent=2) if args.json else "\n\n".join(map(_report, reports, reports.values()))
    )
    return 0


def _read_arguments(argv: list[str]) -> Namespace:
    parser = query_parser(
        "eval entailment", "SICK_trial.txt --same-scene", "fracas.xml --errors --tag plurals"
    )
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="SICK or another table, JSON Lines, FraCaS or JSeM",
    )
    add_proof_options(parser)
    add("--language", choices=LANGUAGES, help="by default the file's own, or en")
    add("--two-labels", action="store_true", help="count unknown and contradiction as one, as MED does")
    add(
        "--only", choices=["held-out", "rest"], help="of a set over 500 rows: its held-out fifth, or the rest"
    )
    add("--tag", help="only problems with a tag that contains this")
    add("--limit", type=int, metavar="N", help="only the first N problems of each file")
    add("--batch", action="store_true", help="send batches: quicker, but gives no latencies")
    add("--errors", action="store_true", help="show each wrong answer, except held-out ones")
    add("--output", type=Path, metavar="FILE", help="write the answers as JSON Lines, except held-out ones")
    args = parser.parse_intermixed_args(argv)
    if args.errors and args.json:
        parser.error("--errors prints text; with --json, use --output")
    if args.output and args.output.resolve() in [path.resolve() for path in args.files]:
        parser.error("--output would overwrite an input")
    return args


def _is_chosen(problem: LabelledProblem, args: Namespace) -> bool:
    in_part = args.only is None or problem.held_out == (args.only == "held-out")
    return in_part and (args.tag is None or any(args.tag in tag for tag in problem.tags))


def _outcomes(
    gateway: Gateway, problems: Sequence[LabelledProblem], args: Namespace
) -> Iterator[tuple[Verdict | ErrorReply, dict[str, float]]]:
    options = proof_options(args) | ({"language": args.language} if args.language else {})
    requests = [problem.request(**options) for problem in problems]
    if args.batch:
        for start in range(0, len(requests), BATCH_SIZE):
            batch = EntailBatchRequest(problems=requests[start : start + BATCH_SIZE])
            yield from ((outcome, {}) for outcome in _timed(gateway, api.ENTAIL_BATCH, batch)[0].results)
        return
    for request in requests:
        try:
            yield _timed(gateway, api.ENTAIL, request)
        except (InvalidInput, LimitExceeded, InternalError) as error:
            yield ErrorReply.of(error), {}


def _timed(gateway: Gateway, operation: Operation[Q, R], request: Q) -> tuple[R, dict[str, float]]:
    start = time.perf_counter()
    if isinstance(gateway, Client):
        reply, seconds = gateway.timed_call(operation, request)
    else:
        with within(Call(use_cache=False)) as call:
            reply, seconds = gateway.call(operation, request), call.seconds
    return reply, {"wall": time.perf_counter() - start, **seconds}


def _as_json(answer: Answer) -> str:
    problem = answer.problem
    row = {"id": problem.id, "premises": problem.premises, "hypothesis": problem.hypothesis}
    row |= {"label": problem.label, "tags": problem.tags}
    return json.dumps(
        {**row, "right": answer.is_right, "reply": answer.outcome.model_dump()}, ensure_ascii=False
    )


def _mistake(answer: Answer) -> str:
    problem, outcome = answer.problem, answer.outcome
    if isinstance(outcome, ErrorReply):
        shown = "\n  ".join([f"error: {outcome.error.message}", *problem.premises, problem.hypothesis])
    else:
        shown = printing.verdict(outcome, problem.premises, problem.hypothesis).replace("\n\n", "\n")
    return f"== {problem.id}: expected {problem.label}, got {shown}\n\n"


def _report(name: str, report: dict[str, Any]) -> str:
    labels = sorted(
        {label for row in report["confusion"].values() for label in row} | set(report["confusion"])
    )
    confusion = {gold: {label: row[label] for label in labels} for gold, row in report["confusion"].items()}
    latency = report["latency_ms"]
    lines = [
        name + (f" ({report['unlabelled']} without a label left out)" if report.get("unlabelled") else ""),
        _table("", report["scores"], "{:.1%}"),
        _table("expected \\ given", confusion, ""),
        ", ".join(f"{reason} {count}" for reason, count in report["reasons"].items()),
        _table("tag", report["tags"], "{:.1%}"),
        _table("milliseconds", latency, "{:.2f}"),
    ]
    if "prove" in latency:
        lines.append(f"proving takes {latency['prove']['mean'] / latency['wall']['mean']:.0%} of the time")
    return "\n\n".join(filter(None, lines))


def _table(corner: str, rows: dict[str, dict[str, float | None]], fraction: str) -> str:
    if not rows:
        return ""

    def cell(value: float | None) -> str:
        return "-" if value is None else fraction.format(value) if isinstance(value, float) else str(value)

    grid = [
        [corner, *next(iter(rows.values()))],
        *([name, *map(cell, row.values())] for name, row in rows.items()),
    ]
    first, *widths = (max(map(len, column)) for column in zip(*grid, strict=True))
    return "\n".join("  ".join([line[0].ljust(first), *map(str.rjust, line[1:], widths)]) for line in grid)

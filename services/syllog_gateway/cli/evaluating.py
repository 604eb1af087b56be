"""`syllog eval entailment` and `syllog eval commands`, and the options that every evaluation has."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from syllog_gateway.cli.arguments import LANGUAGES, add_proof_options, connect, proof_options, query_parser
from syllog_gateway.cli.robot import add_catalogue_options
from syllog_gateway.evaluation.commands import Commands
from syllog_gateway.evaluation.entailment import Entailment
from syllog_gateway.evaluation.harness import Answer, Row, Selection, Task, measure


def entailment(argv: list[str]) -> int:
    parser = query_parser(
        "eval entailment", "SICK_trial.txt --same-scene", "fracas.xml --errors --tag plurals"
    )
    add_proof_options(parser)
    add = parser.add_argument
    add("--language", choices=LANGUAGES, help="by default the file's own, or en")
    add("--two-labels", action="store_true", help="count unknown and contradiction as one, as MED does")
    add("--tag", help="only problems with a tag that contains this")
    add("--batch", action="store_true", help="send batches: quicker, but gives no latencies")
    args = read_arguments(parser, argv, "SICK or another table, JSON Lines, FraCaS, JSeM or templates")
    args.templates = [path for path in args.files if path.suffix.lower() == ".toml"]
    options = proof_options(args) | ({"language": args.language} if args.language else {})
    return run(
        Entailment(connect(args, use_cache=False), options, args.tag, args.two_labels, args.batch), args
    )


def commands(argv: list[str]) -> int:
    parser = query_parser(
        "eval commands", "commands.jsonl --skills skills.json --errors", "huric.jsonl --skills frames.json"
    )
    add_catalogue_options(parser)
    args = read_arguments(parser, argv, "JSON Lines; see docs/robots.md")
    return run(Commands(connect(args, use_cache=False), args.skills, args.catalogue), args)


def read_arguments(parser: ArgumentParser, argv: list[str], files_help: str) -> Namespace:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=files_help)
    add(
        "--only", choices=["held-out", "rest"], help="of a set over 500 rows: its held-out fifth, or the rest"
    )
    add(
        "--sample",
        type=_count,
        metavar="N",
        help="only N rows from all over each file, the same in every run",
    )
    add("--limit", type=_count, metavar="N", help="only the first N rows of each file")
    add("--errors", action="store_true", help="show each wrong answer, except held-out ones")
    add("--output", type=Path, metavar="FILE", help="write the answers as JSON Lines, except held-out ones")
    args = parser.parse_intermixed_args(argv)
    if args.errors and args.json:
        parser.error("--errors prints text; with --json, use --output")
    if args.output and args.output.resolve() in [path.resolve() for path in args.files]:
        parser.error("--output would overwrite an input")
    if args.output and not args.output.resolve().parent.is_dir():
        parser.error(f"the folder of {args.output} does not exist")
    return args


def run(task: Task[Row, Answer], args: Namespace) -> int:
    results = measure(task, args.files, Selection(args.only, args.sample, args.limit))
    if args.output:
        records = (json.dumps(task.record(answer), ensure_ascii=False) + "\n" for answer in results.readable)
        args.output.write_text("".join(records), encoding="utf-8")
    if args.errors:
        print("".join(map(task.mistake, results.readable)), end="")
    if args.json:
        print(json.dumps(results.reports, indent=2))
    else:
        print("\n\n".join(task.show(title, figures) for title, figures in results.reports.items()))
    return 0


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text} is not a number of rows")
    return int(text)

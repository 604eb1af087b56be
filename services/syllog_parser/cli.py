"""`syllog parse`, `syllog train parser` and `syllog eval parser`. Each imports only what it needs."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from syllog.ccg.formats import WRITERS
from syllog.errors import InvalidInput
from syllog.models.base import Language
from syllog.settings import load_settings
from syllog_parser.streaming import INPUT_FORMATS, Parses, parse_stream

if TYPE_CHECKING:
    from syllog_parser.service import Parser


def parse(argv: Sequence[str], service: Parses | None = None) -> int:
    options = argparse.ArgumentParser(
        "syllog parse",
        description="Parse sentences into CCG derivations, in process or against --url URL.",
    )
    options.add_argument(
        "sentences", nargs="*", help="without any, one sentence is read from each input line"
    )
    options.add_argument("-i", "--input", type=Path, help="a file to read instead of standard input")
    options.add_argument("-I", "--input-format", choices=INPUT_FORMATS, default="raw")
    options.add_argument("-f", "--format", choices=WRITERS, default="deriv")
    options.add_argument(
        "--json", action="store_true", help="print the HTTP reply; for a stream, one a batch"
    )
    options.add_argument("--nbest", type=int, default=1)
    options.add_argument("--margin", type=float, help="drop parses this much less likely than the best")
    options.add_argument("--root", help="the category that each sentence must have")
    options.add_argument("--split", action="store_true", help="take each line as a paragraph")
    _add_language(options)
    _add_model(options)
    args = options.parse_intermixed_args(argv)
    if args.sentences and args.input:
        options.error("give sentences or --input, not both")
    if args.split and (args.root or args.input_format != "raw"):
        options.error("--split takes raw text, with no --root")
    if service is None or args.model:
        service = _parser(args.model)
    return parse_stream(service, args)


def train(argv: Sequence[str]) -> int:
    options = argparse.ArgumentParser("syllog train parser", description="Train a parser on treebanks.")
    options.add_argument(
        "treebanks",
        nargs="+",
        type=_weighted,
        metavar="FILE[:WEIGHT]",
        help="CoNLL-U or AUTO, perhaps gzipped; the weight is the passes over it in each epoch",
    )
    options.add_argument("--out", type=Path, required=True, help="the model folder to write")
    options.add_argument(
        "--checkpoint",
        type=Path,
        help="saved as training goes, and continued if it exists (default: beside --out)",
    )
    start = options.add_mutually_exclusive_group()
    start.add_argument("--model", type=Path, help="the model folder to go on from (default: the bundled one)")
    start.add_argument(
        "--from-encoder", action="store_true", help="start afresh, from an encoder that is downloaded"
    )
    _add_language(options)
    options.add_argument("--minutes", type=_positive, default=30.0)
    options.add_argument("--rate", type=_positive, default=3e-4, help="the peak learning rate")
    options.add_argument("--seed", type=int, default=0)
    args = options.parse_args(argv)
    from syllog_parser.model import BUNDLED
    from syllog_parser.training import export, train

    checkpoint = args.checkpoint or Path(f"{args.out.resolve()}.safetensors")
    try:
        for folder in (args.out, checkpoint.parent):
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput("unwritable_folder", f"cannot write the model: {error}") from error
    earlier = None if args.from_encoder else args.model or BUNDLED[args.language]
    schedule = train.Schedule(args.minutes, args.rate, args.seed)
    train.train(dict(args.treebanks), args.language, earlier, checkpoint, schedule)
    export.export(checkpoint, args.out)
    return 0


def evaluate(argv: Sequence[str]) -> int:
    options = argparse.ArgumentParser(
        "syllog eval parser", description="Supertags, attachments and coverage."
    )
    options.add_argument("treebank", type=Path, help="CoNLL-U, AUTO or PMB supertags, perhaps gzipped")
    _add_model(options)
    _add_language(options)
    options.add_argument("--max-words", type=int, default=40, help="skip a treebank's longer sentences")
    args = options.parse_args(argv)
    from syllog_parser.training import evaluation, pmb

    parser = _parser(args.model)
    if pmb.is_pmb(args.treebank):
        report = str(pmb.evaluate_pmb(parser, args.treebank))
    else:
        report = str(evaluation.evaluate_treebank(parser, args.treebank, args.language, args.max_words))
    if not report:
        raise InvalidInput(
            "empty_treebank", f"{args.treebank} has no sentence of up to {args.max_words} words"
        )
    print(report)
    return 0


def _parser(models: list[Path]) -> "Parser":
    from syllog_parser.service import Parser

    return Parser(*load_settings().parser_models, *models)


def _add_language(options: argparse.ArgumentParser) -> None:
    options.add_argument("--language", choices=get_args(Language), default="en")


def _add_model(options: argparse.ArgumentParser) -> None:
    options.add_argument(
        "--model", type=Path, action="append", default=[], help="a folder written by syllog train parser"
    )


def _positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def _weighted(text: str) -> tuple[Path, float]:
    name, _, weight = text.rpartition(":")
    return (Path(name), _positive(weight)) if name and not Path(text).exists() else (Path(text), 1.0)

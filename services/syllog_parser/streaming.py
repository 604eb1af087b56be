"""Parses a stream of lines in constant memory, on every core, writing results in order."""

import json
import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError
from tqdm import tqdm

from syllog.ccg.formats import WRITERS, Writer
from syllog.errors import InvalidInput
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParseReply, ParseRequest, Sentence
from syllog_parser.files import read_lines

INPUT_FORMATS = ("raw", "tokens", "tagged", "json")
_BATCH = 16


class Parses(Protocol):
    def parse(self, request: ParseRequest, /) -> ParseReply: ...


def parse_stream(service: Parses, args: Namespace) -> int:
    """A sentence that fails is reported on standard error and keeps its number; the exit status is then 1."""
    writer = Writer(lambda _number, _parses: "") if args.json else WRITERS[args.format]
    typed = not args.sentences and not args.input and sys.stdin.isatty()
    lines = args.sentences or (line for line in read_lines(args.input or Path("-")) if line.strip())
    # At a terminal each line is answered before the next is read.
    size, threads = (1, 0) if typed else (len(args.sentences) or _BATCH, os.cpu_count() or 1)
    number = failures = 0
    print(writer.header, end="")
    with tqdm(unit=" sentences", delay=1, disable=typed or sys.stdout.isatty() or None) as progress:
        for reply in _replies(service, _requests(lines, size, args), threads):
            if args.json:
                print(json.dumps(reply.model_dump(mode="json"), ensure_ascii=False))
            for result in reply.results:
                number += 1
                if isinstance(result, ErrorReply):
                    failures += 1
                    progress.write(f"sentence {number}: {result.error.message}", sys.stderr)
                else:
                    print(
                        writer.sentence(number, [(parse.tree, parse.score) for parse in result.parses]),
                        end="",
                    )
            progress.update(len(reply.results))
    print(writer.footer, end="")
    return int(failures > 0)


def _replies(service: Parses, requests: Iterable[ParseRequest], threads: int) -> Iterator[ParseReply]:
    pending: deque[Future[ParseReply]] = deque()
    with ThreadPoolExecutor(max(threads, 1)) as pool:
        try:
            for request in requests:
                pending.append(pool.submit(service.parse, request))
                if len(pending) > threads:
                    yield pending.popleft().result()
        except InvalidInput:  # what was read before the bad line is still answered
            yield from (future.result() for future in pending)
            raise
        yield from (future.result() for future in pending)


def _requests(lines: Iterable[str], size: int, args: Namespace) -> Iterator[ParseRequest]:
    options = {name: getattr(args, name) for name in ("language", "nbest", "margin", "split")}
    sentences = (_sentence(number, line.strip(), args) for number, line in enumerate(lines, 1))
    while batch := list(islice(sentences, size)):
        try:
            yield ParseRequest(sentences=batch, **options)
        except ValidationError as error:
            raise _invalid("option", error) from error


def _sentence(number: int, line: str, args: Namespace) -> str | Sentence:
    try:
        match args.input_format:
            case "tokens":
                return Sentence(words=line.split(), root=args.root)
            case "tagged":
                pairs = [item.rpartition("|") for item in line.split()]
                if not all(word and tag for word, _, tag in pairs):
                    raise InvalidInput("bad_input", f"sentence {number}: write each token as word|TAG")
                return Sentence(
                    words=[pair[0] for pair in pairs], tags=[pair[2] for pair in pairs], root=args.root
                )
            case "json":
                sentence = Sentence.model_validate_json(line)
                return sentence.model_copy(update={"root": sentence.root or args.root})
        return Sentence(text=line, root=args.root) if args.root else line
    except ValidationError as error:
        raise _invalid(f"sentence {number}:", error) from error


def _invalid(place: str, error: ValidationError) -> InvalidInput:
    first = error.errors()[0]
    return InvalidInput("bad_input", f"{place} {'.'.join(map(str, first['loc']))}: {first['msg']}")

"""Parses a stream of lines in constant memory, on every core, writing results in order."""

import json
import re
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Protocol

from pydantic import ValidationError
from tqdm import tqdm

from syllog.ccg.auto import unescape
from syllog.ccg.formats import WRITERS, Writer
from syllog.errors import InvalidInput, LimitExceeded
from syllog.files import read_lines
from syllog.limits import MAX_ITEMS
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParseReply, ParseRequest, Sentence
from syllog.settings import CORES

INPUT_FORMATS = ("raw", "tokens", "tagged", "json")
_BATCH = 16
_Item = str | Sentence | ErrorReply


class Parses(Protocol):
    def parse(self, request: ParseRequest, /) -> ParseReply: ...


def parse_stream(service: Parses, args: Namespace) -> int:
    """A sentence that fails is reported on standard error and keeps its number; the exit status is then 1."""
    writer = Writer(lambda _number, _parses: "") if args.json else WRITERS[args.format]
    options = _options(args)
    typed = not args.sentences and not args.input and sys.stdin.isatty()
    lines = args.sentences or (line for line in read_lines(args.input or Path("-")) if line.strip())
    # At a terminal each line is answered before the next is read.
    threads = 0 if typed else CORES
    size = 1 if typed or args.split else min(len(args.sentences), MAX_ITEMS) or _BATCH
    items = (_item(line.strip(), args) for line in lines)
    batches = iter(lambda: list(islice(items, size)), [])
    number = failures = 0
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # as every format's readers expect, whatever the locale
    print(writer.header, end="")
    with tqdm(unit=" sentences", delay=1, disable=typed or sys.stdout.isatty() or None) as progress:
        for reply in _in_order(partial(_reply, service, options), batches, threads):
            if args.json:
                print(json.dumps(reply.model_dump(mode="json"), ensure_ascii=False))
            for result in reply.results:
                number += 1
                if isinstance(result, ErrorReply):
                    failures += 1
                    progress.write(f"sentence {number}: {result.error.message}", sys.stderr)
                else:
                    parses = [(parse.tree, parse.score) for parse in result.parses]
                    print(writer.sentence(number, parses), end="")
            progress.update(len(reply.results))
    print(writer.footer, end="")
    return int(failures > 0)


def _in_order(
    answer: Callable[[list[_Item]], ParseReply], batches: Iterable[list[_Item]], threads: int
) -> Iterator[ParseReply]:
    pending: deque[Future[ParseReply]] = deque()
    with ThreadPoolExecutor(max(threads, 1)) as pool:
        for batch in batches:
            pending.append(pool.submit(answer, batch))
            if len(pending) > threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _reply(service: Parses, options: ParseRequest, batch: list[_Item]) -> ParseReply:
    sentences = [item for item in batch if not isinstance(item, ErrorReply)]
    try:
        results = list(service.parse(options.model_copy(update={"sentences": sentences})).results)
    except LimitExceeded as error:
        results = [ErrorReply.of(error)] * len(sentences)
    for place, item in enumerate(batch):
        if isinstance(item, ErrorReply):
            results.insert(place, item)
    return ParseReply(results=results)


def _options(args: Namespace) -> ParseRequest:
    try:
        names = ("language", "nbest", "margin", "split")
        return ParseRequest(sentences=[], **{name: getattr(args, name) for name in names})
    except ValidationError as error:
        raise _invalid(error) from error


def _item(line: str, args: Namespace) -> _Item:
    try:
        return _sentence(line, args.input_format, args.root)
    except ValidationError as error:
        return ErrorReply.of(_invalid(error))
    except InvalidInput as error:
        return ErrorReply.of(error)


def _sentence(line: str, input_format: str, root: str | None) -> str | Sentence:
    match input_format:
        case "tokens":
            return Sentence(words=list(map(unescape, line.split())), root=root)
        case "tagged":
            words, tags = zip(*map(_word_and_tag, line.split() or [""]), strict=True)
            return Sentence(words=list(words), tags=list(tags), root=root)
        case "json":
            sentence = Sentence.model_validate_json(line)
            return sentence.model_copy(update={"root": sentence.root or root})
    return Sentence(text=line, root=root) if root else line


def _word_and_tag(token: str) -> tuple[str, str]:
    """Also takes depccg's `word|TAG|entity` and `word|lemma|TAG|entity`."""
    word, *fields = re.split(r"(?<=.)\|", token)
    if not fields or not all(fields):
        raise InvalidInput("bad_input", f"'{token[:40]}' has no tag: write each token as word|TAG")
    return unescape(word), fields[len(fields) > 2]


def _invalid(error: ValidationError) -> InvalidInput:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return InvalidInput("bad_input", f"{place}: {first['msg']}" if place else first["msg"])

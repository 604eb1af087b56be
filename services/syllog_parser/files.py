"""Lines of text from a file, a gzipped file or standard input."""

import gzip
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from syllog.errors import InvalidInput


def read_lines(path: Path) -> Iterator[str]:
    """The path `-` is standard input."""
    try:
        if str(path) == "-":
            yield from TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig")
            return
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except (OSError, UnicodeError, EOFError) as error:
        raise InvalidInput("unreadable_file", f"cannot read {path} as UTF-8 text: {error}") from error


def first_record(path: Path) -> str:
    """The first line that is neither blank nor a comment, which shows a treebank's format."""
    return next((line for line in read_lines(path) if line.strip() and line[0] != "#"), "")

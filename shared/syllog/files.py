"""Users' text files: their lines, the sentences in them, and JSON rows."""

import bz2
import gzip
import json
import lzma
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any

from syllog.errors import InvalidInput

_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# "#4 bolts are loose." begins with a number sign, not a comment.
COMMENT = re.compile(r"#(?!\d)|//|```")
_SPACE = re.compile(r"\s*")


def read_lines(path: Path) -> Iterator[str]:
    """Of UTF-8 text, compressed if the suffix says so. The path `-` is standard input."""
    try:
        if path == Path("-"):
            yield from TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig")
            return
        with _OPENERS.get(path.suffix.lower(), open)(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeError as error:
        raise InvalidInput("bad_encoding", f"{path} is not UTF-8 text ({error}); save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput("unreadable_file", f"cannot read {path}: {cause}") from error


def read_text(path: Path) -> str:
    return "".join(read_lines(path))


def read_sentences(path: Path) -> list[str]:
    """One on each line that is neither blank nor a comment."""
    lines = (
        line.strip().removeprefix("\ufeff") for line in read_lines(path)
    )  # Joined files keep their marks.
    return [line for line in lines if line and not COMMENT.match(line)]


def without_comments(text: str) -> str:
    """JSON with its comment lines emptied, so that line numbers hold."""
    return re.sub(r"(?m)^[ \t\ufeff]*(#|//|```).*|^\ufeff", "", text)


def json_rows(text: str, source: object) -> Iterator[dict[str, Any]]:
    """Objects one after another, on a line each or not, or an array of them."""
    text, decoder = without_comments(text), json.JSONDecoder(object_pairs_hook=_unique_keys)
    position = number = 0
    while (space := _SPACE.match(text, position)) and (position := space.end()) < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise InvalidInput("bad_json", f"{source} is not JSON: {error}") from error
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, position) + 1
            raise InvalidInput("bad_json", f"{source}, from line {line}: {error}") from error
        for row in value if isinstance(value, list) else [value]:
            number += 1
            if not isinstance(row, dict):
                raise InvalidInput("bad_json", f"{source}: row {number} is not a JSON object")
            yield row


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the key {key!r} twice; keep one")
    return found

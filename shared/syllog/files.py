"""Users' text files."""

import sys
from pathlib import Path

from syllog.errors import InvalidInput


def read_text(path: Path) -> str:
    """With `-` for standard input."""
    source = sys.stdin.fileno() if path == Path("-") else path
    try:
        with open(source, encoding="utf-8-sig") as file:  # noqa: PTH123
            return file.read()
    except UnicodeDecodeError as error:
        raise InvalidInput("bad_encoding", f"{path} is not UTF-8 text ({error}); save it as UTF-8") from error
    except OSError as error:
        raise InvalidInput("unreadable_file", f"{path}: {error.strerror}") from error

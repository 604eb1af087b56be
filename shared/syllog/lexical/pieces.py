"""Words cut into numerals, letters and signs for the readers, so that "5mg/kg" reads as "5 mg / kg"."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

DATA = Path(__file__).parent / "data"
DASH = "-"
MOST_WORDS = 100  # in one value

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", DASH) | {"’": "'", "⁄": "/", "º": "°", "˚": "°"})
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_POWER = re.compile("[⁰¹²³⁴-⁹]+")
_PIECE = re.compile(
    r"""
      (?:(?<![\w.])\.)?[0-9]+(?:[.,':][0-9]+)*(?:[eE][-+]?[0-9]+(?![^\W_]))?
    | [aApP]\.[mM]\b\.?
    | [^\W\d_]+(?:'[^\W\d_]+)?
    | \S
    """,
    re.VERBOSE,
)
# In "twenty-five" and "5-kg" a hyphen is only a way to write a space.
_JOINING_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W\d_])")


class Found(NamedTuple, Generic[T]):
    """A value, and the words `start:end` that state it."""

    value: T
    start: int
    end: int


class Pieces:
    """Readers yield every (value, index after it) that they can see at an index; `longest` picks one."""

    def __init__(self, words: Sequence[str]) -> None:
        self.written: list[str] = []
        self._words_before = {0: 0}
        for count, word in enumerate(words, 1):
            self.written += _cut(word)
            self._words_before[len(self.written)] = count
        self._lower = [piece.lower() for piece in self.written]

    def __getitem__(self, index: int) -> str:
        """The piece in lower case, or "" beyond either end."""
        return self._lower[index] if 0 <= index < len(self._lower) else ""

    def as_written(self, index: int) -> str:
        return self.written[index] if index < len(self.written) else ""

    def starts_word(self, index: int) -> bool:
        return index in self._words_before

    def after(self, index: int, *phrases: str) -> int | None:
        """The index after the first of the phrases that stands at `index`."""
        for phrase in phrases:
            parts = phrase.split()
            if self._lower[index : index + len(parts)] == parts:
                return index + len(parts)
        return None

    def skip(self, index: int, *phrases: str) -> int:
        return self.after(index, *phrases) or index

    def longest(self, readings: Iterable[tuple[T, int]], start: int) -> Found[T] | None:
        """The first of the longest readings that use their last word whole."""
        whole = [reading for reading in readings if reading[1] in self._words_before]
        if not whole:
            return None
        value, end = max(whole, key=lambda reading: reading[1])
        return Found(value, start, start + self._words_before[end])


Reader = Callable[[Pieces, int], Iterable[tuple[T, int]]]


def read(reader: Reader[T], words: Sequence[str], start: int) -> Found[T] | None:
    pieces = Pieces(words[start : start + MOST_WORDS])
    return pieces.longest(reader(pieces, 0), start)


def parse(reader: Reader[T], text: str) -> T | None:
    """The value that the whole text states, if it states one."""
    words = text.split()
    found = read(reader, words, 0)
    return found.value if found and found.end == len(words) else None


@lru_cache(maxsize=8192)
def _cut(word: str) -> tuple[str, ...]:
    if not word.isascii():
        # Left to NFKC, "2½" would become 21/2 and "10²" 102.
        word = _POWER.sub(r"^\g<0>", _FRACTION_SIGN.sub(r" \g<0>", word.translate(_DASHES)))
        word = unicodedata.normalize("NFKC", word).translate(_DASHES)
    return tuple(_PIECE.findall(_JOINING_HYPHEN.sub(" ", word))) or (word,)


def first_piece(word: str) -> str:
    return _cut(word)[0].lower()


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def numbered(words: str, first: int = 0, step: int = 1) -> dict[str, int]:
    """Each word with its place in the list. Spellings of one word are joined by "/"."""
    return {
        spelling: first + step * place
        for place, word in enumerate(words.split())
        for spelling in word.split("/")
    }

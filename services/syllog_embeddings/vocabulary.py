"""Finds a word's row however it is typed: any case, any joiner between the words of a phrase."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import MutableMapping, Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from syllog.triples import bare_term

_JOINERS = re.compile(r"[\s_\-‐–]+")


def fold(term: str) -> str:
    if term.isascii() and term.isalnum():
        return term.lower()
    plain = unicodedata.normalize("NFKC", bare_term(term)).replace("’", "'").casefold()
    return _JOINERS.sub("_", plain).strip("_") or plain


class Vocabulary:
    def __init__(self, words: Sequence[str], base: "Vocabulary | None" = None) -> None:
        """With `base`, `words` follow its words, and its index is shared."""
        self._base, self._first = base, len(base or ())
        self.words: Sequence[str] = [*base.words, *words] if base else words
        own = {word: row for row, word in enumerate(words, self._first)}
        self._rows: MutableMapping[str, int] = ChainMap(own, base._rows) if base else own
        for row, word in enumerate(words, self._first):
            self._rows.setdefault(fold(word), row)

    @classmethod
    def read(cls, text: bytes, base: "Vocabulary | None" = None) -> "Vocabulary":
        """From a word on each line. It builds on `base` if it starts with that one's words."""
        lines = text.decode(errors="replace")
        if base and (lines + "\n").startswith(start := "\n".join(base.words) + "\n"):
            return cls(lines[len(start) :].split("\n"), base) if len(lines) >= len(start) else base
        return cls(lines.split("\n"))

    def own_words(self, base: "Vocabulary") -> int:
        """How many it does not share with `base`."""
        return 0 if self is base else len(self) - self._first

    def __len__(self) -> int:
        return len(self.words)

    def find(self, term: str) -> int | None:
        """The exact spelling wins, where "Turkey" and "turkey" both have a row."""
        row = self._rows.get(term)
        return self._rows.get(fold(term)) if row is None else row

    def near_spellings(self, term: str, count: int = 3) -> list[str]:
        """Closest first, and among equals the earlier, which is the more frequent."""
        term = fold(term)
        edits = 1 if len(term) < 5 else 2
        lengths = range(len(term) - edits, len(term) + edits + 1)
        rows = sorted(row for length in lengths for row in self._rows_of_shape(term[:1], length))
        words = [self.words[row] for row in rows]
        matches = process.extract(term, words, scorer=OSA.distance, score_cutoff=edits, limit=count)
        return [word for word, _, _ in matches]

    def _rows_of_shape(self, letter: str, length: int) -> list[int]:
        inherited = self._base._rows_of_shape(letter, length) if self._base else []
        return inherited + self._by_shape.get((letter, length), [])

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[int]]:
        """Rows by length, under each of the first two letters: a slip may drop or swap the first."""
        shapes: dict[tuple[str, int], list[int]] = {}
        for row, word in enumerate(self.words[self._first :], self._first):
            for letter in set(word[:2].lower()):
                shapes.setdefault((letter, len(word)), []).append(row)
        return shapes

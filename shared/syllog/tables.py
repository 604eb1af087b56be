"""Delimited text, as people, spreadsheets and published data sets write it.

Python's `csv` is not used: it drops the bare quotation marks that published sets hold, and lets a stray one
swallow the rows after it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from syllog.errors import InvalidInput

SEPARATORS = "\t,;|"
# The header and the separator are looked for in so many lines.
SAMPLE_LINES = 200
# Markdown's code fences, and the rule under its headers.
_DECORATION = re.compile(r"\s*(```\w*|[|: -]*\|[|: -]*)\s*")
_QUOTED = r'"((?:[^"]|"")*+)'
_OPEN = re.compile(f" *{_QUOTED}")

# Each column that a header must have, with patterns for its `plain_name`, the likeliest first.
Columns = Mapping[str, Sequence[str]]


class Row(NamedTuple):
    line: int
    cells: list[str]


def plain_name(name: str) -> str:
    """Makes one name of "Pair ID", "pair_id" and "pairID"."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


def is_note(cells: list[str]) -> bool:
    """A line such as "# checked in May". "#4 bolt" and "#A1" are values."""
    return cells[0].startswith("# ") or (cells[0].startswith("#") and not any(cells[1:]) and " " in cells[0])


class Table:
    """Finds the separator and the header, and reads the rest as it is iterated over, once.

    Cells are stripped. Blank rows, comments and repeats of the header are left out. `header` is empty in a
    file that has none, and `above` holds what stands over it, usually a title. With `mixed`, a line may have
    its own separator, which may be a space, as in a file that people add to by hand.
    """

    def __init__(
        self,
        lines: Iterable[str],
        source: object,
        columns: Columns,
        *,
        is_comment: Callable[[list[str]], bool] = is_note,
        mixed: bool = False,
    ) -> None:
        self.source, self._columns, self._is_comment, self._mixed = source, columns, is_comment, mixed
        numbered = ((number, _cleaned(line)) for number, line in enumerate(lines, 1))
        sample = list(islice(numbered, SAMPLE_LINES))
        self.header: list[str] = []
        self.separator = max(
            SEPARATORS,
            key=lambda mark: sum(line.count(mark) >= max(len(columns) - 1, 1) for _, line in sample),
        )
        self.above: list[Row] = []
        if found := self._find_header(sample):
            number, self.separator, header = found
            self.above, sample = list(self._rows(sample[: number - 1], is_body=False)), sample[number:]
            self.header = header
        self._lines = chain(sample, numbered)

    def __iter__(self) -> Iterator[Row]:
        return self._rows(self._lines)

    def position(self, column: str, names: Sequence[str] = ()) -> int | None:
        """Where the header has one of the table's columns, or another that goes by `names`."""
        found = positions(self.header, names or self._columns[column])
        if len(found) > 1:
            raise self._repeated(self.header[found[0]], found)
        return found[0] if found else None

    def named(self, row: Row) -> list[tuple[str, str]]:
        """Each cell with the name over it. A row that is cut short has empty cells."""
        if any(row.cells[len(self.header) :]):
            raise InvalidInput(
                "bad_table",
                f"{self.source}, line {row.line} has more cells than the header; "
                f"put a cell that holds {self.separator!r} in double quotes",
            )
        return [
            pair
            for pair in zip(self.header, chain(row.cells, [""] * len(self.header)), strict=False)
            if pair[0]
        ]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line and cells. The table's columns go by their own names, others as written."""
        if not self.header:
            raise InvalidInput(
                "bad_table", f"{self.source} has no header row that names {', '.join(self._columns)}"
            )
        known = {self.position(column): column for column in self._columns}
        names = {name: known.get(at, name) for at, name in enumerate(self.header)}
        places: dict[str, list[int]] = {}
        for at, name in enumerate(self.header):
            places.setdefault(" ".join(name.lower().split()), []).append(at)
        for name, found in places.items():
            if name and len(found) > 1:
                raise self._repeated(self.header[found[0]], found)
        for row in self:
            yield row.line, {names[name]: cell for name, cell in self.named(row)}

    def error(self, row: Row, problem: object) -> InvalidInput:
        return InvalidInput("bad_table", f"{self.source}, line {row.line}: {problem}")

    def _repeated(self, name: str, found: Sequence[int]) -> InvalidInput:
        places = " and ".join(str(at + 1) for at in found)
        return InvalidInput(
            "bad_table", f"{self.source}: columns {places} are each a {name!r}; keep or rename one"
        )

    def _find_header(self, sample: list[tuple[int, str]]) -> tuple[int, str, list[str]] | None:
        for number, line in sample:
            for separator in dict.fromkeys(self.separator + SEPARATORS):
                cells = self._split(line, separator)
                if all(positions(cells, names) for names in self._columns.values()):
                    return number, separator, _without_padding(cells)
        return None

    def _rows(self, lines: Iterable[tuple[int, str]], is_body: bool = True) -> Iterator[Row]:
        header = [name.lower() for name in self.header]
        with_next = _with_next_text(lines)
        for number, line, following in with_next:
            cells = self._split(line, self.separator)
            if not any(cells) or self._is_comment(cells) or _DECORATION.fullmatch(line):
                continue
            if is_body and '"' in line and self._runs_on(line, following):
                cells = self._join(Row(number, cells), line, (text for _, text, _ in with_next))
            if (
                not header
                or cells[0].lower() != header[0]
                or [c.lower() for c in _without_padding(cells)] != header
            ):
                yield Row(number, cells)

    def _split(self, line: str, separator: str) -> list[str]:
        if self._mixed and line.count(separator) < len(self._columns) - 1:
            separator = next((mark for mark in "\t;|," if mark in line), " ")
        if '"' not in line:
            return [cell.strip() for cell in line.split(None if separator == " " else separator)]
        cells = _cell_pattern(separator).findall(line + separator)
        return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]

    def _runs_on(self, line: str, following: str) -> bool:
        """Whether a quoted cell goes on in the next line. Between whole rows of tabs, a quote is stray."""
        if not self._is_open(line):
            return False
        whole = [text.count("\t") + 1 >= len(self.header or self._columns) for text in (line, following)]
        return self.separator != "\t" or not whole[0] or (bool(following) and not whole[1])

    def _is_open(self, text: str) -> bool:
        cells = _cell_pattern(self.separator).finditer(text + self.separator)
        return any(cell[2] is not None and _OPEN.fullmatch(text, cell.start()) for cell in cells)

    def _join(self, row: Row, line: str, following: Iterator[str]) -> list[str]:
        parts = [line]
        for part in islice(following, SAMPLE_LINES):
            parts.append(part)
            if '"' in part and not self._is_open(text := "\n".join(parts)):
                cells = _cell_pattern(self.separator).findall(text + self.separator)
                if not any("\n" in bare or bare.lstrip().startswith('"') for _, bare in cells):
                    return self._split(text, self.separator)
                break
        raise self.error(row, "a cell opens with a double quote that is not closed")


def _cleaned(line: str) -> str:
    """Joined files keep their byte order marks, web pages leave no-break spaces, and some exports NULs."""
    return line.rstrip("\r\n").lstrip("\ufeff").replace("\xa0", " ").replace("\0", "")


def _with_next_text(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, str]]:
    """Each numbered line, with the next one that is not blank."""
    waiting: list[tuple[int, str]] = []
    for number, line in lines:
        if line.strip():
            yield from ((*earlier, line) for earlier in waiting)
            waiting.clear()
        waiting.append((number, line))
    yield from ((*last, "") for last in waiting)


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    """A cell and its separator. Quotes count only around a whole cell: `"Stop" is a sign` keeps its own."""
    mark = re.escape(separator)
    return re.compile(f' *{_QUOTED}" *{mark}|([^{mark}]*){mark}')


def positions(header: Sequence[str], names: Sequence[str]) -> tuple[int, ...]:
    """Of the columns that match the first of the patterns `names` that any column matches."""
    return _matching(tuple(header), tuple(names))


@lru_cache(64)  # Rows of JSON each bring the same names again.
def _matching(header: tuple[str, ...], names: tuple[str, ...]) -> tuple[int, ...]:
    plain = list(map(plain_name, header))
    matches = (tuple(at for at, cell in enumerate(plain) if re.fullmatch(name, cell)) for name in names)
    return next(filter(None, matches), ())


def _without_padding(cells: list[str]) -> list[str]:
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]

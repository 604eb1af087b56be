"""Word-to-word axioms as a text file that a person can edit: head, relation, tail and an optional score."""

import csv
import math
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten

from syllog.errors import InvalidInput
from syllog.logic.vocabulary import symbol_for, word_for
from syllog.models.proving import Axiom
from syllog.triples import Link

FORMAT_VERSION = 1
# Antonyms never hold together. Of two complements, one always holds as well.
RELATIONS = ("synonym", "hypernym", "hyponym", "antonym", "complement")
_STAMP = re.compile(r"#\s*syllog lexicon, format (\d+)", re.IGNORECASE)
_LONGEST_NOTE = 300
_HEADER = ["head", "relation", "tail"]


def axiom_from(link: Link, source: str, score: float = 1.0) -> Axiom:
    relation = link[1].strip().lower()
    if relation not in RELATIONS:
        raise InvalidInput(
            "unknown_relation", f"'{link[1][:40]}' is not a relation; use {', '.join(RELATIONS)}"
        )
    head, tail = (
        word_for(symbol_for(" ".join(unicodedata.normalize("NFC", word).split()))) for word in link[::2]
    )
    return Axiom(head=head, relation=relation, tail=tail, score=score, source=source)


def read_lexicon(path: Path, source: str) -> list[Axiom]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InvalidInput("bad_lexicon", f"{path} cannot be read as UTF-8 text: {error}") from error
    for line in lines:
        if (stamp := _STAMP.match(line.lstrip('"'))) and int(stamp[1]) > FORMAT_VERSION:
            raise InvalidInput(
                "bad_lexicon", f"{path} has format {stamp[1]}; this release reads {FORMAT_VERSION}"
            )
    rows = [(number, cells) for number, line in enumerate(lines, 1) if any(cells := _cells(line))]
    start, header = next(((number, cells) for number, cells in rows if _is_header(cells)), (0, []))
    axioms: list[Axiom] = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        is_title = (number < start or len(filled) == 1) and not any(c.lower() in RELATIONS for c in cells)
        if _is_header(cells) or (is_title and not axioms):
            continue
        if header and number > start and len(cells) > 2:
            named = dict(zip(map(str.lower, header), cells, strict=False))
            beyond = [cell for cell in cells[len(header) :] if cell]  # a score that the header leaves out
            filled = [named[name] for name in (*_HEADER, "score") if named.get(name)] + beyond
        try:
            axioms.append(_row(filled, source))
        except (InvalidInput, ValueError) as error:
            raise InvalidInput("bad_lexicon", f"{path}, line {number}: {error}") from error
    return axioms


def _cells(line: str) -> list[str]:
    if line.lstrip('" ').startswith(("#", "```")):
        return []
    delimiter = next((mark for mark in "\t;|," if mark in line), " ")
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _is_header(cells: list[str]) -> bool:
    return {cell.lower() for cell in cells}.issuperset(_HEADER)


def _row(cells: list[str], source: str) -> Axiom:
    if len(cells) not in (3, 4):
        raise ValueError(f"expected head, relation, tail and perhaps a score, but found {len(cells)} cells")
    try:
        score = float(cells[3].replace(",", ".")) if cells[3:] else 1.0
    except ValueError:
        score = math.nan
    if not 0 <= score <= 1:
        raise ValueError(f"the score {cells[3]!r} is not between 0 and 1")
    return axiom_from((cells[0], cells[1], cells[2]), source, score)


def lexicon_text(notes: Mapping[Link, str]) -> str:
    """Each axiom under a comment."""
    lines = [f"# Syllog lexicon, format {FORMAT_VERSION}", "\t".join(_HEADER)]
    for link, note in notes.items():
        lines += ["", f"# {shorten(note, _LONGEST_NOTE)}", "\t".join(link)]
    return "\n".join([*lines, ""])

"""Word-to-word axioms as a text file that a person can edit: head, relation, tail and an optional score."""

import math
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten

from syllog.errors import InvalidInput
from syllog.files import COMMENT, read_lines
from syllog.logic.vocabulary import symbol_for, word_for
from syllog.models.proving import Axiom
from syllog.tables import Table, plain_name
from syllog.triples import COLUMNS, Link

FORMAT_VERSION = 1
# Antonyms never hold together. Of two complements, one always holds as well.
RELATIONS = ("synonym", "hypernym", "hyponym", "antonym", "complement")
_STAMP = re.compile(r"#\s*syllog lexicon, format (\d+)", re.IGNORECASE)
_LONGEST_NOTE = 300
_SCORE = re.compile(r"[\d.,]+")


def axiom_from(link: Link, source: str, score: float = 1.0) -> Axiom:
    relation = plain_name(link[1])
    if relation not in RELATIONS:
        raise InvalidInput(
            "unknown_relation", f"'{link[1][:40]}' is not a relation; use {', '.join(RELATIONS)}"
        )
    head, tail = (
        word_for(symbol_for(" ".join(unicodedata.normalize("NFC", word).split()))) for word in link[::2]
    )
    return Axiom(head=head, relation=relation, tail=tail, score=score, source=source)


def read_lexicon(path: Path, source: str) -> list[Axiom]:
    lines = list(read_lines(path))
    for line in lines:
        if (stamp := _STAMP.match(line.lstrip('"'))) and int(stamp[1]) > FORMAT_VERSION:
            raise InvalidInput(
                "bad_lexicon", f"{path} has format {stamp[1]}; this release reads {FORMAT_VERSION}"
            )
    table = Table(lines, path, COLUMNS, is_comment=_is_comment, mixed=True)
    positions = [*map(table.position, COLUMNS), table.position("score", ["score", "weight|confidence"])]
    rows = [(row, row.cells) for row in table.above if _has_relation(row.cells)]
    for row in table:
        if table.header and len(row.cells) > 2:
            named = [row.cells[at] for at in positions if at is not None and at < len(row.cells)]
            rows.append((row, named + row.cells[len(table.header) :]))  # a score that the header leaves out
        elif rows or _has_relation(row.cells) or len(list(filter(None, row.cells))) > 1:  # not a title
            rows.append((row, row.cells))
    axioms = []
    for row, cells in rows:
        try:
            axioms.append(_row(cells, source))
        except (InvalidInput, ValueError) as error:
            raise table.error(row, error) from error
    return axioms


def _has_relation(cells: list[str]) -> bool:
    return any(plain_name(cell) in RELATIONS for cell in cells)


def _is_comment(cells: list[str]) -> bool:
    """`#4 bolt,hypernym,fastener` is an axiom, and `#bolt,hypernym,fastener` one that is switched off."""
    first = cells[0].lstrip('"')
    return bool(COMMENT.match(first)) or (first.startswith("#") and not _has_relation(cells))


def _row(padded: list[str], source: str) -> Axiom:
    cells = list(filter(None, padded))  # Tabs may line the columns up.
    if len(cells) == 3 and padded[2:4] == ["", cells[2]] and _SCORE.fullmatch(cells[2]):
        raise ValueError("the tail is empty")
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
    lines = [f"# Syllog lexicon, format {FORMAT_VERSION}", "\t".join(COLUMNS)]
    for link, note in notes.items():
        lines += ["", f"# {shorten(note, _LONGEST_NOTE)}", "\t".join(link)]
    return "\n".join([*lines, ""])

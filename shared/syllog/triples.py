"""Knowledge files: tables of triples (TSV, CSV), ConceptNet's assertions and the WordNet database."""

import bz2
import csv
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice, permutations
from pathlib import Path
from typing import IO

from syllog.errors import InvalidInput
from syllog.wordnet import WordNet

Link = tuple[str, str, str]
_Row = tuple[int, list[str]]

_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 200
_COLUMN_NAMES = (
    {"head", "subject", "subj", "source", "start", "from", "arg1", "entity1", "word1", "h", "s"},
    {"relation", "relationship", "predicate", "pred", "rel", "property", "r", "p"},
    {"tail", "object", "obj", "target", "end", "to", "arg2", "entity2", "word2", "t", "o"},
)
# Each of these is stored in the database from its other end too.
_MIRRORED_POINTERS = re.compile(r".*(hyponym|meronym|_member)")
# Rarer senses link words that few speakers would: a cat is a man in its second.
_WORDNET_SENSES = 2


def read_triples(path: Path) -> list[Link]:
    """Head, relation and tail, spelt as in the file. A folder is read as the WordNet database."""
    if path.is_dir():
        return list(dict.fromkeys(wordnet_links(WordNet.read(path))))
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rt", encoding="utf-8-sig", newline="") as file:
            links = list(_read_table(path, file))
    except UnicodeDecodeError as error:
        raise InvalidInput("bad_triples", f"{path} is not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error, csv.Error) as error:
        raise InvalidInput("bad_triples", f"cannot read {path}: {error}") from error
    if not links:
        raise InvalidInput("bad_triples", f"{path} holds no English triples (head, relation, tail)")
    return links


def wordnet_links(wordnet: WordNet, senses: int = _WORDNET_SENSES) -> Iterator[Link]:
    """Links between lemmas, each in one of its first `senses` senses."""
    for synset in wordnet.synsets.values():
        usual = [lemma for lemma in synset.lemmas if wordnet.sense_rank(lemma, synset) < senses]
        yield from ((head, "synonym", tail) for head, tail in permutations(usual, 2))
        for pointer in synset.pointers:
            if usual and not _MIRRORED_POINTERS.fullmatch(pointer.relation):
                target = wordnet.synsets[pointer.target]
                for head, tail in wordnet.word_links(synset, pointer):
                    if head != tail and head in usual and wordnet.sense_rank(tail, target) < senses:
                        yield head, pointer.relation, tail


def bare_term(term: str) -> str:
    """Without ConceptNet's or Cyc's markup: /c/en/ice_cream/n is ice_cream, #$IceCream is Ice Cream."""
    if term.startswith("/c/en/"):
        return term.split("/")[3]
    if term.startswith("#$"):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", term[2:])
    return term


def _read_table(path: Path, file: IO[str]) -> Iterator[Link]:
    sample = list(islice(file, _SAMPLE_LINES))
    lines = chain(sample, file)
    if sample and sample[0].startswith("/a/["):
        return _read_assertions(path, lines)
    separator = max(_SEPARATORS, key=lambda mark: sum(line.count(mark) >= 2 for line in sample))
    rows = _rows(lines, separator)
    first_rows = list(islice(rows, _SAMPLE_LINES))
    for position, (_, cells) in enumerate(first_rows):
        if columns := _header_columns(cells):
            return _pick(path, chain(first_rows[position + 1 :], rows), columns, width=len(cells))
    _check_column_order(path, first_rows)
    below_title = list(dropwhile(lambda row: not any(row[1][1:]), first_rows)) or first_rows
    return _pick(path, chain(below_title, rows), [0, 1, 2], width=3)


def _rows(lines: Iterable[str], separator: str) -> Iterator[_Row]:
    # A line at a time, so that a stray quotation mark cannot swallow the rows after it.
    for number, line in enumerate(lines, 1):
        quoted = '"' in line
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if quoted else None
        cells = [cell.strip() for cell in cells or line.split(separator)]
        if any(cells) and not cells[0].startswith("# "):
            yield number, cells


def _header_columns(cells: list[str]) -> list[int] | None:
    names = [cell.lower() for cell in cells]
    found = [[column for column, name in enumerate(names) if name in role] for role in _COLUMN_NAMES]
    return [columns[0] for columns in found] if all(found) else None


def _check_column_order(path: Path, rows: list[_Row]) -> None:
    """Relations are few and terms are many, so a middle column that never repeats is not the relation."""
    whole = [cells[:3] for _, cells in rows if len(cells) >= 3]
    if len(whole) >= _SAMPLE_LINES // 2:
        first, middle, last = (len(set(column)) for column in zip(*whole, strict=True))
        if middle > len(whole) / 2 and min(first, last) * 4 < middle < 2 * max(first, last):
            raise InvalidInput(
                "bad_triples",
                f"{path}: the second column does not look like a relation; "
                "add a header line that names the columns head, relation and tail",
            )


def _pick(path: Path, rows: Iterable[_Row], columns: list[int], width: int) -> Iterator[Link]:
    head, relation, tail = columns
    for number, cells in rows:
        if len(cells) <= max(columns) or not (cells[head] and cells[relation] and cells[tail]):
            problem = "a head, a relation and a tail are needed, separated by tabs, commas or semicolons"
        elif any(cell and not re.fullmatch(r"[-+.,\deE]+", cell) for cell in cells[width:]):
            problem = "too many columns; quote a term that holds the separator, or add a header line"
        else:
            if cells[head].lower() not in _COLUMN_NAMES[0] or not _header_columns(cells):
                name = cells[relation].removeprefix("/r/").removeprefix("#$")
                yield bare_term(cells[head]), name, bare_term(cells[tail])
            continue
        raise InvalidInput("bad_triples", f"{path}, line {number}: {problem} (found {cells[:6]})")


def _read_assertions(path: Path, lines: Iterable[str]) -> Iterator[Link]:
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if len(cells) >= 5:
            if cells[2].startswith("/c/en/") and cells[3].startswith("/c/en/"):
                yield bare_term(cells[2]), cells[1].removeprefix("/r/"), bare_term(cells[3])
        elif line.strip():
            raise InvalidInput("bad_triples", f"{path}, line {number}: the assertion is cut short")

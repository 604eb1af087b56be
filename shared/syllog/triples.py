"""Knowledge files: tables of triples (TSV, CSV), ConceptNet's assertions and the WordNet database."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice, permutations
from pathlib import Path

from syllog.errors import InvalidInput
from syllog.files import read_lines
from syllog.tables import SAMPLE_LINES, Row, Table, is_note, plain_name
from syllog.wordnet import WordNet

Link = tuple[str, str, str]

_TERM = "(term|word|entity|concept|node|lemma|arg|argument|item|name|thing|e|w)"
COLUMNS = {
    "head": [
        f"head{_TERM}?",
        f"(subject|subj){_TERM}?",
        f"{_TERM}(1|a)|(first|left){_TERM}?|lhs",
        f"(source|src|start|from){_TERM}?",
        "h|s",
    ],
    "relation": [
        "(relation|relationship|rel)(type|name|label)?",
        "predicate|pred",
        "property|(link|edge)(type|label)?",
        "r|p",
    ],
    "tail": [
        f"tail{_TERM}?",
        f"(object|obj){_TERM}?",
        f"{_TERM}(2|b)|(second|right){_TERM}?|rhs",
        f"(target|dst|destination|end|to){_TERM}?",
        "t|o",
    ],
}
# Relations of ConceptNet, WordNet and Cyc. They only show that a file's columns are in another order.
_FAMILIAR_RELATION = re.compile(
    r"r?(isa|partof|hasa|usedfor|capableof|atlocation|madeof|relatedto|similarto|has\w+|causes|receivesaction"
    r"|(instance|member|part|substance)?(syn|ant|hyper|hypo|mero|holo)nym(of)?|genls|subclassof|instanceof)"
)
_NUMBER = re.compile(r"[-+.,\deE]+")
_ADD_A_HEADER = "add a header line that names the columns head, relation and tail"
# Each of these is stored in the database from its other end too.
_MIRRORED_POINTERS = re.compile(r".*(hyponym|meronym|_member)")
# Rarer senses link words that few speakers would: a cat is a man in its second.
_WORDNET_SENSES = 2


def read_triples(path: Path) -> list[Link]:
    """Head, relation and tail, spelt as in the file. A folder is read as the WordNet database."""
    if path.is_dir():
        return list(dict.fromkeys(wordnet_links(WordNet.read(path))))
    lines = read_lines(path)
    first = next(lines, "")
    read = _read_assertions if first.startswith("/a/[") else _read_table
    links = list(read(path, chain([first], lines)))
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


def _read_table(path: Path, lines: Iterable[str]) -> Iterator[Link]:
    table = Table(lines, path, COLUMNS, is_comment=lambda cells: is_note(cells) or cells[0] == "#")
    rows = iter(table)
    sample = list(islice(rows, SAMPLE_LINES))
    if table.header:
        columns = [table.position(name) or 0 for name in COLUMNS]
        relations = {cell for _, cells in sample for cell in cells[columns[1] : columns[1] + 1]}
        # Files that were joined may have triples above the first header.
        for row in table.above:
            if len(row.cells) > 2 and (row.cells[1] in relations or _is_familiar(row.cells[1])):
                yield _link(table, row, [0, 1, 2])
    else:
        sample = list(dropwhile(lambda row: not any(row.cells[1:]), sample)) or sample
        columns = [0, 1, 2]
        _check_column_order(path, [cells[:3] for _, cells in sample if len(cells) > 2])
        if sample and _names_the_relation(sample[0].cells[1:2]):
            del sample[0]
    yield from (_link(table, row, columns) for row in chain(sample, rows))


def _is_familiar(relation: str) -> bool:
    return bool(_FAMILIAR_RELATION.fullmatch(plain_name(relation)))


def _names_the_relation(cells: list[str]) -> bool:
    return any(re.fullmatch("|".join(COLUMNS["relation"][:2]), plain_name(cell)) for cell in cells)


def _check_column_order(path: Path, rows: list[list[str]]) -> None:
    """Without a header that we know, the relation must be the second column."""
    if not rows:
        return
    columns = list(zip(*rows, strict=True))
    first, middle, last = (len(set(column)) for column in columns)
    familiar = [sum(map(_is_familiar, column)) for column in columns]
    # Relations are few and terms are many, so a column that never repeats is not the relation.
    too_varied = (
        len(rows) >= SAMPLE_LINES // 2
        and middle > len(rows) / 2
        and min(first, last) * 4 < middle < 2 * max(first, last)
    )
    named_elsewhere = (
        _names_the_relation(rows[0][::2]) and not familiar[1] and columns[1].count(rows[0][1]) == 1
    )
    if too_varied or named_elsewhere or max(familiar) > max(familiar[1], len(rows) / 2):
        raise InvalidInput(
            "bad_triples", f"{path}: the second column does not look like a relation; {_ADD_A_HEADER}"
        )


def _link(table: Table, row: Row, columns: list[int]) -> Link:
    cells, (head, relation, tail) = row.cells, columns
    if len(cells) <= max(columns) or not (cells[head] and cells[relation] and cells[tail]):
        problem = "a head, a relation and a tail are needed, separated by tabs, commas or semicolons"
    elif any(cell and not _NUMBER.fullmatch(cell) for cell in cells[len(table.header) or 3 :]):
        problem = f"too many columns; quote a term that holds the separator, or {_ADD_A_HEADER}"
    else:
        return (
            bare_term(cells[head]),
            cells[relation].removeprefix("/r/").removeprefix("#$"),
            bare_term(cells[tail]),
        )
    raise table.error(row, f"{problem} (found {cells[:6]})")


def _read_assertions(path: Path, lines: Iterable[str]) -> Iterator[Link]:
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if len(cells) >= 5:
            if cells[2].startswith("/c/en/") and cells[3].startswith("/c/en/"):
                yield bare_term(cells[2]), cells[1].removeprefix("/r/"), bare_term(cells[3])
        elif line.strip():
            raise InvalidInput("bad_triples", f"{path}, line {number}: the assertion is cut short")

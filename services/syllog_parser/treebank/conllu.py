"""Reads CoNLL-U."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from syllog.errors import InvalidInput
from syllog_parser.treebank.words import Word, in_order

# For treebanks with no Penn tags: the first pattern whose parts are all among a word's tag and features.
_PENN_TAGS = (
    "PRON PronType=Int,Rel>WP, PRON Poss=Yes>PRP$, PRON>PRP, DET>DT, NOUN Number=Plur>NNS, NOUN>NN, "
    "PROPN>NNP, NUM>CD, ADJ Degree=Cmp>JJR, ADJ Degree=Sup>JJS, ADJ>JJ, ADV>RB, ADP>IN, SCONJ>IN, CCONJ>CC, "
    "PART>TO, INTJ>UH, PUNCT>., VerbForm=Ger>VBG, VerbForm=Part Tense=Pres>VBG, VerbForm=Part>VBN, "
    "Tense=Past>VBD, Person=3 Number=Sing>VBZ, Tense=Pres>VBP, VERB>VB, AUX>MD"
)
_TAG_PATTERNS = [(set(entry.split(">")[0].split()), entry.split(">")[1]) for entry in _PENN_TAGS.split(", ")]


def read_conllu(lines: Iterable[str]) -> Iterator[Word]:
    """Yields the root of each sentence. Hyphenated words are one token, as our tokeniser makes them."""
    for blank, block in groupby(enumerate(lines, 1), key=lambda line: not line[1].strip()):
        rows = [(number, line.rstrip("\r\n").split("\t")) for number, line in block if line[:1] != "#"]
        if rows and not blank:
            yield _join_hyphenated(_tree(rows))


def _tree(rows: list[tuple[int, list[str]]]) -> Word:
    for number, row in rows:
        if len(row) != 10:
            raise _malformed(number, f"expected 10 columns separated by tabs, found {len(row)}")
    rows = [(number, row) for number, row in rows if row[0].isdigit()] or rows
    words = {row[0]: _word(position, row) for position, (_, row) in enumerate(rows)}
    for number, row in rows:
        if row[6] != "0" and row[6] not in words:
            raise _malformed(number, f"head '{row[6]}' is not a word of the sentence")
        word = words[row[0]]
        word.attach(words.get(row[6]))
        links = (link.partition(":") for link in row[8].split("|"))
        word.enhanced = [(words[head], relation) for head, _, relation in links if head in words]
    roots = [word for word in words.values() if word.head is None]
    if len(roots) != 1 or len(list(roots[0].phrase())) != len(rows):
        raise _malformed(rows[0][0], "the heads of this sentence do not form one tree")
    return roots[0]


def _word(position: int, row: list[str]) -> Word:
    _, text, lemma, upos, tag, features, _, relation, _, notes = row
    if tag == "_":
        known = {upos, *features.split("|")}
        tag = next((tag for needed, tag in _TAG_PATTERNS if needed <= known), "SYM")
    return Word(text, tag, upos, relation, position, lemma=lemma, glued="SpaceAfter=No" in notes)


def _malformed(number: int, problem: str) -> InvalidInput:
    return InvalidInput("malformed_treebank", f"CoNLL-U, line {number}: {problem}")


def _join_hyphenated(root: Word) -> Word:
    words = in_order(root)
    index = 0
    while index + 2 < len(words):
        first, hyphen, last = parts = words[index : index + 3]
        tops = [word for word in parts if word.head not in parts]
        joined = hyphen.text == "-" and first.glued and hyphen.glued
        if joined and len(tops) == 1 and first.text[-1].isalnum() and last.text[0].isalnum():
            top = tops[0]
            top.text, top.glued = f"{first.text}-{last.text}", last.glued
            for part in parts:
                if part is not top:
                    part.attach(None)
                    for dependent in [word for word in part.dependents if word not in parts]:
                        dependent.attach(top)
            words[index : index + 3] = [top]
        else:
            index += 1
    return root

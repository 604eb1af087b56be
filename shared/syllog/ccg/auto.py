"""CCGbank's AUTO format, as CCGbank, depccg and EasyCCG write it: one tree a line."""

import re
from collections.abc import Iterable, Iterator
from typing import NoReturn

from syllog.ccg.category import BACKWARD, Category, Functor, parse_category
from syllog.ccg.tree import UNTAGGED, Leaf, Token, Tree, inferred_node, too_deep
from syllog.errors import InvalidInput, SyllogError
from syllog.limits import MAX_DEPTH

_NODE = re.compile(r"\s*\(<T\s+(\S+)\s+(?:[a-z]+\s+)?([01])\s+([12])>")
# EasyCCG's extended leaves have seven fields: category, word, lemma, tag, entity, chunk, category.
_LEAF = re.compile(r"\s*\(<L\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(?:\S+\s+\S+\s+)??\S+>\)")
# Trees that have passed through Prolog can have a leaf whose comma was lost, as category and as word.
_LOST_COMMA = re.compile(r"\(<L  (\S+ \S+)  >\)")
_CLOSE = re.compile(r"\s*\)")
_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "[": "-LSB-", "]": "-RSB-"}
_ESCAPES = _BRACKETS | {"<": "-LAB-", ">": "-RAB-", " ": "-SPC-"}
_UNESCAPES = {name: character for character, name in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_UNESCAPES))
_ESCAPING = str.maketrans(_ESCAPES)


def escape(word: str) -> str:
    """Spells brackets as the Penn Treebank does."""
    return word.translate(_ESCAPING)


def unescape(word: str) -> str:
    return _ESCAPED.sub(lambda name: _UNESCAPES[name[0]], word)


def write_auto(tree: Tree, extended: bool = False) -> str:
    """The extended form, EasyCCG's, also has rules and lemmas."""
    if isinstance(tree, Leaf):
        word, pos = escape(tree.token.word), escape(tree.token.pos)
        fields = (
            f"{word} {escape(tree.token.lemma) or word} {pos} O XX" if extended else f"{pos} {pos} {word}"
        )
        return f"(<L {tree.category} {fields} {tree.category}>)"
    children = " ".join([write_auto(child, extended) for child in tree.children])
    rule = f" {tree.rule}" if extended else ""
    return f"(<T {tree.category}{rule} {tree.head} {len(tree.children)}> {children} )"


def read_auto(text: str) -> Tree:
    """Reads one tree, with or without its `ID=` line.

    AUTO holds no lemmas and no offsets: lemmas are left empty, and offsets count one space between words.
    """
    return _Reader(text).whole_tree()


def read_auto_lines(lines: Iterable[str]) -> Iterator[Tree]:
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith(("ID=", "#")):
            try:
                yield read_auto(line)
            except SyllogError as error:
                raise type(error)(error.code, f"line {number}: {error}") from error


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = _LOST_COMMA.sub(r"(<L , \1 , ,>)", text)
        header = re.match(r"\s*ID=.*\n", text)
        self.position = header.end() if header else 0
        self.offset = 0

    def whole_tree(self) -> Tree:
        tree = self.tree(1)
        return self.fail("the end of the tree") if self.text[self.position :].strip() else tree

    def tree(self, level: int) -> Tree:
        if level > MAX_DEPTH:
            raise too_deep()
        if leaf := self.take(_LEAF):
            return self.leaf(leaf)
        node = self.take(_NODE) or self.fail(
            "'(<T category head children>' or '(<L category tag tag word category>)'"
        )
        category = self.category(node)
        children = [self.tree(level + 1) for _ in range(int(node[3]))]
        if not self.take(_CLOSE):
            self.fail("')'")
        return inferred_node(category, children, int(node[2]))

    def leaf(self, fields: re.Match[str]) -> Leaf:
        extended = len(fields[0].split()) > 6
        word, pos = (fields[2], fields[4]) if extended else (fields[4], fields[2])
        word = unescape(word)
        # depccg and EasyCCG write POS for "no tag", which is also Penn's tag for a possessive.
        if pos == "POS" and word.lower() not in ("'s", "'", "’s", "’", "s"):
            pos = UNTAGGED
        start, self.offset = self.offset, self.offset + len(word) + 1
        return Leaf(self.category(fields), Token(word, "", pos, start, start + len(word)))

    def category(self, fields: re.Match[str]) -> Category:
        try:
            category = parse_category(fields[1].removesuffix("[conj]"))
        except SyllogError as error:
            raise type(error)(error.code, f"column {fields.start(1) + 1}: {error}") from error
        return Functor(category, BACKWARD, category) if fields[1].endswith("[conj]") else category

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def fail(self, expected: str) -> NoReturn:
        rest = self.text[self.position :].lstrip()
        found = f"'{rest[:30]}'" if rest else "the end of the text"
        column = len(self.text) - len(rest) + 1
        raise InvalidInput(
            "malformed_tree", f"AUTO tree, column {column}: expected {expected}, found {found}"
        )

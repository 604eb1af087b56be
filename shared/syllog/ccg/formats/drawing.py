"""The derivation as linguists draw it, words on top and a line under each phrase: as text, LaTeX and SVG."""

import unicodedata
from html import escape
from itertools import accumulate
from typing import NamedTuple

from syllog.ccg.category import FORWARD, Functor
from syllog.ccg.formats.markup import well_formed
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree

_SYMBOLS = {
    Rule.FORWARD_APPLICATION: ">",
    Rule.BACKWARD_APPLICATION: "<",
    Rule.FORWARD_COMPOSITION: ">B",
    Rule.BACKWARD_COMPOSITION: "<B",
    Rule.FORWARD_CROSSED: ">Bx",
    Rule.BACKWARD_CROSSED: "<Bx",
    Rule.GENERALISED_FORWARD: ">B2",
    Rule.GENERALISED_BACKWARD: "<B2",
}
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}"}
)
_GAP = 2
_CHARACTER_WIDTH, _ROW_HEIGHT = 8.5, 26  # pixels, at the SVG's font size


class _Cell(NamedTuple):
    """Text under words `start` to `end`. Row 0 holds the words and row 1 their categories."""

    row: int
    start: int
    end: int
    text: str
    rule: str = ""


def _rows(tree: Tree) -> list[list[_Cell]]:
    cells: list[_Cell] = []

    def place(subtree: Tree, start: int) -> _Cell:
        if isinstance(subtree, Leaf):
            cells.append(_Cell(0, start, start + 1, subtree.token.word))
            cells.append(_Cell(1, start, start + 1, subtree.category.text))
            return cells[-1]
        row, end = 0, start
        for child in subtree.children:
            below = place(child, end)
            row, end = max(row, below.row + 1), below.end
        cells.append(_Cell(row, start, end, subtree.category.text, _symbol(subtree)))
        return cells[-1]

    rows: list[list[_Cell]] = [[] for _ in range(place(tree, 0).row + 1)]
    for cell in cells:
        rows[cell.row].append(cell)
    return rows


def _symbol(node: Node) -> str:
    if node.rule is Rule.TYPE_RAISING and isinstance(node.category, Functor):
        return ">T" if node.category.slash == FORWARD else "<T"
    return _SYMBOLS.get(node.rule, node.rule)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _edges(rows: list[list[_Cell]]) -> list[int]:
    """Where each word's column begins, in characters, so that every cell fits."""
    widths = [0] * len(rows[0])
    for cell in (cell for row in rows for cell in row):
        needed = max(_width(cell.text), len(cell.rule) + 2) + _GAP
        widths[cell.end - 1] += max(0, needed - sum(widths[cell.start : cell.end]))
    return [0, *accumulate(widths)]


def write_text(tree: Tree) -> str:
    rows = _rows(tree)
    edges = _edges(rows)
    lines = []
    for number, row in enumerate(rows):
        bars, texts, column = "", "", 0
        for cell in row:
            indent, room = " " * (edges[cell.start] - column), edges[cell.end] - edges[cell.start] - _GAP
            bars += indent + cell.rule.rjust(room, "-")
            texts += indent + cell.text.center(room - _width(cell.text) + len(cell.text))
            column = edges[cell.end] - _GAP
        lines += [bars, texts.rstrip()] if number else [texts.rstrip()]
    return "\n".join(lines)


def write_latex(tree: Tree) -> str:
    """A `tabular`, which needs no package."""

    def line(row: list[_Cell], contents: list[str]) -> str:
        columns, column = [], 0
        for cell, content in zip(row, contents, strict=True):
            columns += [""] * (cell.start - column) + [
                rf"\multicolumn{{{cell.end - cell.start}}}{{c}}{{{content}}}"
            ]
            column = cell.end
        return " & ".join(columns) + r" \\"

    rows = _rows(tree)
    lines = [rf"\begin{{tabular}}{{*{{{len(rows[0])}}}{{c}}}}"]
    for number, row in enumerate(rows):
        if number:
            lines.append(
                line(row, [rf"\hrulefill{{\scriptsize {cell.rule.translate(_LATEX)}}}" for cell in row])
            )
        lines.append(line(row, [cell.text.translate(_LATEX) for cell in row]))
    return "\n".join([*lines, r"\end{tabular}"])


def write_svg(tree: Tree) -> str:
    rows = _rows(tree)
    edges = [edge * _CHARACTER_WIDTH for edge in _edges(rows)]
    shapes = []
    for cell in (cell for row in rows for cell in row):
        left, right = edges[cell.start], edges[cell.end] - _GAP * _CHARACTER_WIDTH
        top, bar_end = cell.row * _ROW_HEIGHT, right - 6 * len(cell.rule)
        if cell.row:
            shapes.append(f'<path d="M{left:g} {top}H{bar_end:g}" stroke="currentColor"/>')
        if cell.rule:
            shapes.append(
                f'<text x="{bar_end + 1:g}" y="{top + 3}" font-size="10">{escape(cell.rule)}</text>'
            )
        shapes.append(
            f'<text x="{(left + right) / 2:g}" y="{top + 18}" text-anchor="middle">{escape(cell.text)}</text>'
        )
    width, height = edges[-1], len(rows) * _ROW_HEIGHT
    return well_formed(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height}" '
        f'viewBox="0 0 {width:g} {height}" font-family="monospace" font-size="14" fill="currentColor">'
        f"{''.join(shapes)}</svg>"
    )

"""Derivations as text, under the format names that depccg uses."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from syllog.ccg.auto import read_auto_lines, write_auto
from syllog.ccg.formats import brackets, candc, drawing, jigg, prolog
from syllog.ccg.tree import Tree
from syllog.errors import InvalidInput

NBest = Sequence[tuple[Tree, float]]  # the parses of one sentence, with their log-probabilities

_TREE: TypeAdapter[Tree] = TypeAdapter(Tree)
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Writer(NamedTuple):
    """A file is `header`, then `sentence(number, parses)` for each sentence, then `footer`."""

    sentence: Callable[[int, NBest], str]
    header: str = ""
    footer: str = ""


def write_json(tree: Tree) -> str:
    return json.dumps(_TREE.dump_python(tree, mode="json"), ensure_ascii=False)


_ID = "ID={number}, log probability={score:.4f}\n{tree}\n"
# Formats in which a tree stands alone: how to write one, and how a file labels it.
_STANDALONE: dict[str, tuple[Callable[[Tree], str], str]] = {
    "auto": (write_auto, _ID),
    "auto_extended": (partial(write_auto, extended=True), _ID),
    "deriv": (drawing.write_text, _ID + "\n"),
    "json": (write_json, '{{"id": {number}, "score": {score:.4f}, "tree": {tree}}}\n'),
    "conll": (brackets.write_conll, "# ID={number}\n# log probability={score:.4f}\n{tree}\n\n"),
    "ptb": (brackets.write_ptb, _ID),
    "ja": (brackets.write_ja, _ID),
    "latex": (drawing.write_latex, "% " + _ID + "\n"),
    "svg": (drawing.write_svg, "{tree}\n"),
}


def _each_tree(write: Callable[[Tree], str], template: str, number: int, parses: NBest) -> str:
    return "".join(template.format(number=number, score=score, tree=write(tree)) for tree, score in parses)


WRITERS = {name: Writer(partial(_each_tree, *entry)) for name, entry in _STANDALONE.items()} | {
    "xml": Writer(candc.write_sentence, _XML + "<candc>\n", "</candc>\n"),
    "jigg_xml": Writer(
        jigg.write_sentence, _XML + "<root><document><sentences>\n", "</sentences></document></root>\n"
    ),
    "prolog": Writer(prolog.write_sentence, prolog.HEADER),
    "html": Writer(
        partial(_each_tree, drawing.write_svg, "<p>" + _ID.replace("\n", "</p>\n", 1)),
        '<!doctype html>\n<meta charset="utf-8">\n<title>Derivations</title>\n',
    ),
}


def render(tree: Tree, score: float, format_name: str) -> str:
    """One parse by itself: the bare tree, or a whole document where the format needs one."""
    if format_name in _STANDALONE:
        return _STANDALONE[format_name][0](tree)
    writer = WRITERS[format_name]
    return writer.header + writer.sentence(1, [(tree, score)]) + writer.footer


def read_trees(text: str) -> Iterator[Tree]:
    """Reads AUTO, Jigg XML or JSON Lines, told apart by their first character."""
    text = text.removeprefix("\ufeff")
    if text.lstrip().startswith("<"):
        return jigg.read_trees(text.lstrip())
    lines = text.split("\n")
    if text.lstrip().startswith("{"):
        return (_read_json(number, line) for number, line in enumerate(lines, 1) if line.strip())
    return read_auto_lines(lines)


def _read_json(number: int, line: str) -> Tree:
    try:
        record = json.loads(line)
        return _TREE.validate_python(record.get("tree", record) if isinstance(record, dict) else record)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, RecursionError) as error:
        problem = f"{error}; write one tree on each line"
    raise InvalidInput("malformed_tree", f"JSON tree, line {number}: {problem}")

"""The XML of the C&C parser."""

from collections.abc import Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring

from syllog.ccg.formats.markup import well_formed
from syllog.ccg.tree import Leaf, Tree


def write_sentence(number: int, parses: Sequence[tuple[Tree, float]]) -> str:
    written = []
    for rank, (tree, score) in enumerate(parses, 1):
        element = Element("ccg", sentence=str(number), id=str(rank), score=f"{score:.4f}")
        _add(element, tree, count())
        written.append(tostring(element, "unicode") + "\n")
    return well_formed("".join(written))


def _add(parent: Element, tree: Tree, positions: Iterator[int]) -> None:
    if isinstance(tree, Leaf):
        token = tree.token
        fields = {"word": token.word, "lemma": token.lemma, "pos": token.pos, "chunk": "XX", "entity": "O"}
        SubElement(parent, "lf", fields, start=str(next(positions)), span="1", cat=tree.category.text)
        return
    element = SubElement(parent, "rule", type=tree.rule, cat=tree.category.text)
    for child in tree.children:
        _add(element, child, positions)

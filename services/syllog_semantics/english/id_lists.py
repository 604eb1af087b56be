""" "Doors 1, 2 and 3" is "door 1, door 2 and door 3", however the parser bracketed it."""

import re
from dataclasses import replace
from functools import reduce

from syllog.ccg.category import BACKWARD, CONJ, NP, Functor, N
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, leaves, rewritten
from syllog_semantics.composition.shapes import base

# A letter for each word: a plural noun, a label, a comma, "and" or "or", and any other.
_LIST = re.compile(r"nl(,l)*,?&l")
_LABEL = re.compile(r"[A-Za-z]{0,3}-?[0-9]+|[A-Z]")


def with_ids_spelt_out(tree: Tree) -> Tree:
    return rewritten(tree, _spelt_out) if _LIST.search(_shape(tree)) else tree


def _shape(tree: Tree) -> str:
    return "".join(_letter(leaf.token) for leaf in leaves(tree))


def _letter(token: Token) -> str:
    if token.pos == "CD" or _LABEL.fullmatch(token.word):
        return "l"
    return "n" if token.pos in ("NNS", "NNPS") else {",": ",", "and": "&", "or": "&"}.get(token.word, " ")


def _spelt_out(node: Node) -> Tree | None:
    if base(node.category) != "NP" or not _LIST.fullmatch(_shape(node)):
        return None
    noun, *words = (leaf.token for leaf in leaves(node))
    singular, conjunction = (
        Leaf(N, replace(noun, word=noun.lemma or noun.word, pos="NN")),
        Leaf(CONJ, words[-2]),
    )

    def named(label: Token) -> Tree:
        phrase = Node(N, Rule.BACKWARD_APPLICATION, (singular, Leaf(Functor(N, BACKWARD, N), label)))
        return Node(NP, Rule.TYPE_CHANGING, (phrase,))

    def joined(first: Tree, second: Tree) -> Tree:
        tail = Node(Functor(NP, BACKWARD, NP), Rule.CONJUNCTION, (conjunction, second), 1)
        return Node(NP, Rule.BACKWARD_APPLICATION, (first, tail))

    return reduce(joined, (named(word) for word in words if _letter(word) == "l"))

"""Extraction: removes a trace, and passes its category up the tree by composition and type raising."""

from collections.abc import Callable

from syllog.ccg.category import FORWARD, NP, Category, Functor, S, without_features
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves
from syllog_parser.treebank.phrases import verb_phrase
from syllog_parser.treebank.words import Unconvertible

Join = Callable[[Category, Tree, Tree, int], Node]
_RAISED_SUBJECT = Functor(S, FORWARD, verb_phrase(None))


def traces(tree: Tree) -> list[Leaf]:
    return [leaf for leaf in leaves(tree) if not leaf.token.word]


def extract(tree: Tree, join: Join) -> Tree:
    """Turns an X with a trace of Y in it into an X/Y."""
    found = traces(tree)
    if len(found) != 1 or isinstance(tree, Leaf) or len(tree.children) == 1:
        raise Unconvertible("extraction from an island")
    left, right = tree.children
    if right is found[0]:
        return left
    if traces(left):
        left = extract(left, join)
    else:
        right = extract(right, join)
        if without_features(left.category) is NP:
            left = Node(_RAISED_SUBJECT, Rule.TYPE_RAISING, (left,))
    return join(Functor(tree.category, FORWARD, found[0].category), left, right, tree.head)

"""From a dependency tree to a derivation, by the analysis of the tree's language."""

from syllog.ccg.tree import Leaf, Node, Tree, leaves
from syllog_parser.treebank import english, japanese
from syllog_parser.treebank.words import Unconvertible, Word, in_order

_DERIVERS = {"en": english.derive, "ja": japanese.derive}


def convert(root: Word, language: str) -> Tree:
    """The derivation of a dependency tree, which it edits. A token's `start` is its index."""
    words = in_order(root)
    for index, word in enumerate(words):
        word.position = index
    for word in root.phrase():
        word.depth = word.head.depth + 1 if word.head else 0
    tree = _DERIVERS[language](root)
    if [leaf.token.start for leaf in leaves(tree)] != list(range(len(words))):
        raise Unconvertible("crossing dependencies")
    return _with_treebank_heads(tree, [word.depth for word in words])[0]


def _with_treebank_heads(tree: Tree, depths: list[int]) -> tuple[Tree, int]:
    if isinstance(tree, Leaf):
        return tree, depths[tree.token.start]
    children, heights = zip(*(_with_treebank_heads(child, depths) for child in tree.children), strict=True)
    head = tree.head if heights[tree.head] == min(heights) else 1 - tree.head
    return Node(tree.category, tree.rule, children, head), heights[head]

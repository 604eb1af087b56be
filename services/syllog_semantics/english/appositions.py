"""What the parser takes for an apposition, though it is a list or a compound."""

from itertools import takewhile

from syllog.ccg.category import BACKWARD, CONJ, FORWARD, NP, Functor, N
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves, rewritten

_APPLICATIONS = (Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION)
_POSTMODIFIER = Functor(NP, BACKWARD, NP)


def with_compounds_joined(tree: Tree, words: list[Leaf]) -> Tree:
    """ "Gantry crane 2" is a crane, and there is no gantry that it is."""
    return rewritten(tree, _compound) if any(leaf.token.pos == "CD" for leaf in words) else tree


def _compound(node: Node) -> Tree | None:
    if node.category is not NP or len(node.children) != 2 or node.rule not in _APPLICATIONS:
        return None
    first, second = map(_under_changes, node.children)
    if not isinstance(first, Leaf) or first.category is not N or second.category is not N:
        return None
    tags = [leaf.token.pos[:2] for leaf in leaves(second)]
    if tags[:2] != ["NN", "CD"] or not first.token.pos.startswith("NN") or not first.token.word.isalpha():
        return None
    modifier = Leaf(Functor(N, FORWARD, N), first.token)
    return Node(NP, Rule.TYPE_CHANGING, (Node(N, Rule.FORWARD_APPLICATION, (modifier, second), 1),))


def _under_changes(tree: Tree) -> Tree:
    while isinstance(tree, Node) and tree.rule is Rule.TYPE_CHANGING:
        tree = tree.children[0]
    return tree


def with_lists_joined(tree: Tree, words: list[Leaf]) -> Tree:
    """In "Monday, Wednesday and Friday", Monday is not Wednesday."""
    written = {leaf.token.word for leaf in words}
    if "," not in written or written.isdisjoint(("and", "or", "nor")):
        return tree
    tokens = [leaf.token for leaf in words]

    def joined(node: Node) -> Tree | None:
        if (parts := _apposition(node)) is None:
            return None
        comma, phrase = parts
        end = next(index for index, token in enumerate(tokens, 1) if token is leaves(phrase)[-1].token)
        rest = takewhile(lambda token: not token.pos.startswith(("VB", "MD")), tokens[end:])
        inside = (leaf.token for leaf in leaves(phrase))
        if not any(token.pos == "CC" for token in (*inside, *rest)):
            return None
        return Node(_POSTMODIFIER, Rule.CONJUNCTION, (Leaf(CONJ, comma.token), phrase), 1)

    return rewritten(tree, joined)


def _apposition(node: Node) -> tuple[Leaf, Tree] | None:
    """The comma and the noun phrase, whichever of them the change of category takes in."""
    if node.category is not _POSTMODIFIER or node.rule is Rule.CONJUNCTION:
        return None
    inner = node.children[0] if node.rule is Rule.TYPE_CHANGING else node
    if not isinstance(inner, Node) or not isinstance(comma := inner.children[0], Leaf):
        return None
    phrase = inner.children[-1]
    if isinstance(phrase, Node) and phrase.rule is Rule.TYPE_CHANGING and phrase.category is _POSTMODIFIER:
        phrase = phrase.children[0]
    return (comma, phrase) if comma.token.word == "," and phrase.category is NP else None

"""Builds derivations from the parts of others. The words that it adds have no place in the text."""

from collections.abc import Collection
from dataclasses import replace

from syllog.ccg.category import BACKWARD, FORWARD, NP, Category, Functor, N, parse_category
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, leaves, subtrees
from syllog.models.questions import ASKED

CLAUSE = parse_category("S[dcl]")
VERB_PHRASE = parse_category(r"S[dcl]\NP")


def word(form: str, category: Category | str, tag: str, lemma: str = "") -> Leaf:
    category = parse_category(category) if isinstance(category, str) else category
    return Leaf(category, Token(form, lemma or form.lower(), tag))


def applied(function: Tree, argument: Tree) -> Node:
    assert isinstance(function.category, Functor)
    if function.category.slash == FORWARD:
        return Node(function.category.result, Rule.FORWARD_APPLICATION, (function, argument))
    return Node(function.category.result, Rule.BACKWARD_APPLICATION, (argument, function), 1)


def asked() -> Tree:
    return Node(NP, Rule.TYPE_CHANGING, (word(ASKED.title(), N, "NNP"),))


def indefinite(noun: Tree) -> Tree:
    return applied(word("a", "NP/N", "DT"), noun)


def being(noun_phrase: Tree, is_denied: bool = False) -> Tree:
    """ "Is (not) a box"."""
    verb: Tree = word("is", Functor(VERB_PHRASE, FORWARD, NP), "VBZ", "be")
    if is_denied:
        verb = Node(verb.category, Rule.BACKWARD_CROSSED, (verb, word("not", r"(S\NP)\(S\NP)", "RB")))
    return applied(verb, noun_phrase)


def coordinated(left: Tree, conjunction: str, right: Tree) -> Tree:
    rest = Functor(left.category, BACKWARD, left.category)
    return applied(Node(rest, Rule.CONJUNCTION, (word(conjunction, "conj", "CC"), right), 1), left)


def forms(tree: Tree) -> list[str]:
    return [leaf.token.word.lower() for leaf in leaves(tree)]


def without(tree: Tree, unwanted: Collection[Leaf]) -> Tree | None:
    """Modifiers leave their head in their place."""
    if isinstance(tree, Leaf):
        return None if tree in unwanted else tree
    kept = [child for child in (without(child, unwanted) for child in tree.children) if child]
    if len(kept) == len(tree.children):
        return replace(tree, children=tuple(kept))
    return kept[0] if kept else None


def with_leaf(tree: Tree, old: Leaf, new: Leaf) -> Tree:
    if isinstance(tree, Leaf):
        return new if tree is old else tree
    return replace(tree, children=tuple(with_leaf(child, old, new) for child in tree.children))


def head(tree: Tree) -> Leaf:
    """Of a noun or a noun phrase."""
    while isinstance(tree, Node):
        tree = next(
            (one for one in tree.children if not isinstance(one.category, Functor)), tree.children[-1]
        )
    return tree


def noun_phrase_in(tree: Tree, words: Collection[Leaf]) -> Tree | None:
    """The first and largest that has only these words."""
    found = (one for one in subtrees(tree) if one.category == NP and all(w in words for w in leaves(one)))
    return min(found, key=lambda one: (leaves(one)[0].token.start, -len(leaves(one))), default=None)

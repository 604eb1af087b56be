"""Gapping: "Ann went by car, and Bob by train" repeats its first clause with the parts that are given anew.

No derivation supplies the missing verb, so the parser hangs the remnant on some phrase of the first clause.
"""

from collections.abc import Callable, Sequence
from itertools import groupby

from syllog.ccg.category import BACKWARD, NP, Functor, is_punctuation, target
from syllog.ccg.rules import Rule, matches
from syllog.ccg.tree import Leaf, Node, Tree, leaves, rewritten, subtrees
from syllog_semantics.composition.shapes import base

_PREPOSITIONS = ("IN", "TO")


def with_gap_filled(tree: Tree, all_words: list[Leaf]) -> Tree:
    """The two clauses in full, or the tree as it is if it has no gap."""
    if "and" not in [leaf.token.word for leaf in all_words]:
        return tree
    words = [leaf for leaf in all_words if not is_punctuation(leaf.category) or leaf.token.word == "and"]
    last = max((index for index, leaf in enumerate(words) if leaf.token.word == "and"), default=0)
    if (
        last < 3
        or base(tree.category) != "S"
        or any(map(_is_verb, words[last:]))
        or not _has_two_subjects(words, last)
    ):
        return tree
    first = _before(tree, next(end for end, leaf in enumerate(all_words, 1) if leaf is words[last - 1]))
    if first is None or (second := _with_parts(first, words[last + 1 :])) is None:
        return tree
    conjunct = Node(
        Functor(tree.category, BACKWARD, tree.category), Rule.CONJUNCTION, (words[last], second), 1
    )
    return Node(tree.category, Rule.BACKWARD_APPLICATION, (first, conjunct), 0)


def _before(tree: Tree, end: int) -> Tree | None:
    """The tree of its first `end` words, if all that follows them only modifies or is punctuation."""
    if isinstance(tree, Leaf):
        return tree
    size = len(leaves(tree.children[0]))
    if len(tree.children) == 2 and end <= size:
        is_optional = matches(tree.category, tree.children[0].category)
        return (
            _before(tree.children[0], end)
            if is_optional and tree.rule is not Rule.FORWARD_APPLICATION
            else None
        )
    last = _before(tree.children[-1], end - size * (len(tree.children) - 1))
    return last and Node(tree.category, tree.rule, (*tree.children[:-1], last), tree.head)


def _is_verb(leaf: Leaf) -> bool:
    return leaf.token.pos.startswith(("VB", "MD"))


def _has_two_subjects(words: Sequence[Leaf], conjunction: int) -> bool:
    """Names, or things of one kind, or else a comma, tell a second subject from a second object."""
    subject = [leaf.token for leaf in words[: next((i for i, leaf in enumerate(words) if _is_verb(leaf)), 0)]]
    others = [leaf.token for leaf in words[conjunction + 1 : conjunction + 3]]
    if not subject or len(others) < 2:
        return False
    is_set_off = words[conjunction].token.start - words[conjunction - 1].token.end > 1
    if subject[0].pos == "NNP":
        return others[0].pos == "NNP" or (is_set_off and others[0].word == "the")
    return subject[0].pos == "NN" and subject[0].lemma == others[0].lemma


def _with_parts(clause: Tree, remnant: list[Leaf]) -> Tree | None:
    """The remnant is a subject, and then an object or phrases with the prepositions of the first clause."""
    runs = [list(run) for _, run in groupby(remnant, key=lambda leaf: leaf.token.pos in _PREPOSITIONS)]
    if len(runs) == 1:
        split = next((index for index, leaf in enumerate(remnant) if index and leaf.token.pos == "DT"), 0)
        verb = next(leaf for leaf in reversed(leaves(clause)) if _is_verb(leaf))
        subject, parts = remnant[:split], [(verb.token.lemma, remnant[split:])]
    else:
        subject, parts = (
            runs[0],
            [(word[0].token.lemma, run) for word, run in zip(runs[1::2], runs[2::2], strict=False)],
        )
    changed = _swapped(
        clause,
        subject,
        lambda node: base(node.category) == "S" and base(node.children[0].category) == "NP",
        0,
    )
    for lemma, run in parts:

        def governs(node: Node, lemma: str = lemma) -> bool:
            head = node.children[0]
            return (
                isinstance(head, Leaf)
                and head.token.lemma == lemma
                and base(node.children[-1].category) == "NP"
            )

        changed = changed and _swapped(changed, run, governs, 1)
    return changed if parts else None


def _swapped(tree: Tree, words: list[Leaf], holds: Callable[[Node], bool], position: int) -> Tree | None:
    """The tree with the words as that child of its first binary node that `holds`."""
    parent = next(
        (n for n in subtrees(tree) if isinstance(n, Node) and len(n.children) == 2 and holds(n)), None
    )
    phrase = _noun_phrase(words)
    if parent is None or phrase is None:
        return None
    children = (phrase, parent.children[1]) if position == 0 else (parent.children[0], phrase)
    return rewritten(
        tree, lambda node: Node(node.category, node.rule, children, node.head) if node is parent else None
    )


def _noun_phrase(words: list[Leaf]) -> Tree | None:
    """A noun or a name with its determiner, adjectives and label."""
    head = next((index for index, leaf in enumerate(words) if not isinstance(leaf.category, Functor)), None)
    if head is None or base(words[head].category) not in ("N", "NP"):
        return None
    phrase: Tree = words[head]
    for leaf in [*words[head + 1 :], *reversed(words[:head])]:
        category = leaf.category
        if not isinstance(category, Functor) or base(category.argument) != target(phrase.category).base:
            return None
        if category.slash == BACKWARD:
            phrase = Node(category.result, Rule.BACKWARD_APPLICATION, (phrase, leaf), 0)
        else:
            phrase = Node(category.result, Rule.FORWARD_APPLICATION, (leaf, phrase), 1)
    return phrase if base(phrase.category) == "NP" else Node(NP, Rule.TYPE_CHANGING, (phrase,))

"""Where a conjunct may stand inside a rule, a report or a denial, it is put there, since that claims less.

"The arm stops if the door is open and the light is on" has two derivations. One says that the light is on.
"""

from dataclasses import replace

from syllog.ccg.category import BACKWARD, FORWARD, Functor, is_punctuation, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves, rewritten
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.shapes import base


def with_conjuncts_inside(tree: Tree, words: list[Leaf], grammar: Grammar) -> Tree:
    if {"and", "or"}.isdisjoint(map(_lemma, words)):
        return tree
    return rewritten(tree, _Mover(grammar).moved)


class _Mover:
    def __init__(self, grammar: Grammar) -> None:
        self._conditions = grammar.members["conditional"] | grammar.members["also_conditional"]
        self._determiners = grammar.members["shared_determiner"]

    def moved(self, node: Node) -> Tree | None:
        if (
            node.category.text == "S[dcl]"
            and (split := self._out_of_report(node))
            and not self._has_condition(node)
        ):
            return _joined(*split)
        if node.rule is not Rule.BACKWARD_APPLICATION or not (tail := _conjunct(node.children[1])):
            return None
        first, rest = node.children
        conjunction, second = tail.children
        if regrouped := _by_commas(node):
            return regrouped
        if base(node.category) == "NP":
            return self._under_determiner(first, rest, second)
        if base(node.category) != "S" or _lemma(conjunction) not in ("and", "or") or _is_elliptical(second):
            return None
        is_set_off = _is_set_off(node)
        if not self._has_condition(second):
            return self._in_result(first, rest) or (None if is_set_off else self._in_last_clause(first, rest))
        return None if is_set_off or self._has_condition(first) else self._under_last_condition(node, tail)

    def _out_of_report(self, node: Tree) -> tuple[Tree, Tree] | None:
        """ "Ann says that A, and B": the clause without B, and B with its conjunction."""
        if not isinstance(node, Node):
            return None
        last = node.children[-1]
        is_report = node.category.text == "S[em]" and node.rule is Rule.FORWARD_APPLICATION
        if (
            is_report
            and isinstance(last, Node)
            and last.rule is Rule.BACKWARD_APPLICATION
            and _conjunct(last.children[1])
        ):
            first, rest = last.children
            is_list = "," in map(_lemma, leaves(first)[:-1])
            is_set_off = "," in (_lemma(leaves(first)[-1]), _lemma(leaves(rest)[0])) and not is_list
            return (
                (_with_last(node, first), rest)
                if is_set_off and "and" in map(_lemma, leaves(rest)[:2])
                else None
            )
        is_inside = node.rule is Rule.FORWARD_APPLICATION or (
            node.rule is Rule.BACKWARD_APPLICATION and not _conjunct(last)
        )
        found = self._out_of_report(last) if is_inside and base(node.category) != "NP" else None
        return found and (_with_last(node, found[0]), found[1])

    def _has_condition(self, tree: Tree) -> bool:
        return any(_lemma(leaf) in self._conditions for leaf in leaves(tree))

    def _in_result(self, first: Tree, rest: Tree) -> Tree | None:
        """ "If A, B and C"."""
        if not isinstance(first, Node) or _lemma(leaves(first)[0]) not in self._conditions:
            return None
        return (
            _with_last(first, _joined(first.children[1], rest))
            if first.rule is Rule.FORWARD_APPLICATION
            else None
        )

    def _in_last_clause(self, first: Tree, rest: Tree) -> Tree | None:
        """ "A if B and C", and "Ann thinks B and C"."""
        if not isinstance(first, Node):
            return None
        word, last = first.children[0], first.children[-1]
        if first.rule is Rule.FORWARD_APPLICATION and last.category.text == "S[dcl]":
            embeds = (
                target(first.category).feature is not None and isinstance(word, Leaf) and _lemma(word) != "so"
            )
            if embeds or _lemma(leaves(word)[-1]) in self._conditions:
                return _with_last(first, _joined(last, rest))
        inner = self._in_last_clause(last, rest)
        return inner and _with_last(first, inner)

    def _under_last_condition(self, node: Node, tail: Node) -> Tree | None:
        """ "A and B if C"."""
        clause = tail.children[1]
        phrase = clause.children[-1] if isinstance(clause, Node) else clause
        if not isinstance(phrase, Node) or phrase.rule is not Rule.BACKWARD_APPLICATION:
            return None
        action, condition = phrase.children
        if not isinstance(condition, Node) or not isinstance(word := condition.children[0], Leaf):
            return None
        if _lemma(word) not in self._conditions or base(condition.children[-1].category) != "S":
            return None
        assert isinstance(clause, Node)
        both = _with_last(node, _with_last(tail, _with_last(clause, action)))
        modifier = Functor(node.category, BACKWARD, node.category)
        word = replace(word, category=Functor(modifier, FORWARD, condition.children[1].category))
        condition = Node(modifier, condition.rule, (word, condition.children[1]), condition.head)
        return Node(node.category, Rule.BACKWARD_APPLICATION, (both, condition))

    def _under_determiner(self, first: Tree, rest: Tree, second: Tree) -> Tree | None:
        """ "No arms, legs or wheels"."""
        if not isinstance(first, Node) or first.rule is not Rule.FORWARD_APPLICATION:
            return None
        determiner, noun = first.children
        is_bare = isinstance(second, Node) and second.rule is Rule.TYPE_CHANGING
        if not is_bare or _lemma(determiner) not in self._determiners or base(noun.category) != "N":
            return None
        assert isinstance(second, Node)
        if base(second.children[0].category) != "N" or leaves(second)[0].token.pos in ("CD", "NNP"):
            return None
        modifier, nouns = Functor(noun.category, BACKWARD, noun.category), second.children[0]
        *commas, conjunction = leaves(rest)[: -len(leaves(nouns))]
        nouns = Node(modifier, Rule.CONJUNCTION, (conjunction, nouns), 1)
        for comma in commas:
            nouns = Node(modifier, Rule.LEFT_PUNCTUATION, (comma, nouns), 1)
        return _with_last(first, _joined(noun, nouns))


def _by_commas(node: Node) -> Tree | None:
    """In "A and B, or C and D", the conjunction that has the comma joins the larger parts."""
    first, rest = node.children
    tail = _conjunct(rest)
    assert tail is not None
    if _is_set_off(node):
        return None
    second = tail.children[1]
    if _outranks(second, node):  # A and (B, or C)
        assert isinstance(second, Node)
        return _joined(_joined(first, _with_conjunct(rest, second.children[0])), second.children[1])
    if _outranks(first, node):  # (A, or B) and C
        assert isinstance(first, Node)
        inner = _conjunct(first.children[1])
        assert inner is not None
        return _with_last(first, _with_conjunct(first.children[1], _joined(inner.children[1], rest)))
    return None


def _outranks(inner: Tree, outer: Node) -> bool:
    if not isinstance(inner, Node) or inner.rule is not Rule.BACKWARD_APPLICATION:
        return False
    if inner.category != outer.category or not _conjunct(inner.children[1]) or not _is_set_off(inner):
        return False
    return _connective(inner) == "or" and _connective(outer) in ("and", "nor")


def _connective(node: Node) -> str:
    return next((word for word in map(_lemma, leaves(node.children[1])[:2]) if word != ","), "")


def _is_set_off(node: Node) -> bool:
    first, rest = node.children
    return "," in (_lemma(leaves(first)[-1]), _lemma(leaves(rest)[0]))


def _with_conjunct(rest: Tree, conjunct: Tree) -> Node:
    assert isinstance(rest, Node)
    return _with_last(
        rest, conjunct if rest.rule is Rule.CONJUNCTION else _with_conjunct(rest.children[-1], conjunct)
    )


def _conjunct(tree: Tree) -> Node | None:
    """The conjunction with its conjunct, past a comma."""
    if (
        isinstance(tree, Node)
        and tree.rule is not Rule.CONJUNCTION
        and is_punctuation(tree.children[0].category)
    ):
        tree = tree.children[-1]
    return tree if isinstance(tree, Node) and tree.rule is Rule.CONJUNCTION else None


def _is_elliptical(clause: Tree) -> bool:
    words = [_lemma(leaf) for leaf in leaves(clause)]
    return words[0] in ("so", "neither") or words[-1] in ("too", "do", "not", "be")


def _lemma(tree: Tree) -> str:
    return (tree.token.lemma or tree.token.word).lower() if isinstance(tree, Leaf) else ""


def _joined(first: Tree, rest: Tree) -> Node:
    return Node(first.category, Rule.BACKWARD_APPLICATION, (first, rest))


def _with_last(node: Node, child: Tree) -> Node:
    return replace(node, children=(*node.children[:-1], child))

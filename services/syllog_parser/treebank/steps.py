"""Single steps of a derivation, each checked against the grammar as it is made."""

from syllog.ccg.category import Category
from syllog.ccg.grammar import Grammar
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree
from syllog_parser.treebank.words import Unconvertible, Word


def leaf(word: Word, category: Category) -> Leaf:
    return Leaf(category, Token(word.text, "", word.tag, int(word.position), int(word.position) + 1))


class Steps:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def change(self, child: Tree, goal: Category) -> Node:
        if (child.category, goal) not in self.grammar.unary:
            raise Unconvertible(f"no rule {child.category} => {goal}")
        return Node(goal, Rule.TYPE_CHANGING, (child,))

    def join(self, goal: Category, left: Tree, right: Tree, head: int) -> Node:
        for rule, result in self.grammar.combine(left.category, right.category):
            if result is goal:
                return Node(goal, rule, (left, right), head)
        raise Unconvertible(f"no rule {left.category} {right.category} => {goal}")

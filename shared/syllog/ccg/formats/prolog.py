"""The Prolog terms of the C&C parser, which LangPro reads."""

import re
from collections.abc import Sequence

from syllog.ccg.category import Atom, Category
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Tree

HEADER = r""":- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- multifile ccg/2, id/2.
:- discontiguous ccg/2, id/2.

"""
_ATOMS = {".": "period", ",": "comma", ":": "colon", ";": "semicolon"}
_RULES = {Rule.BACKWARD_CROSSED: "bxc", Rule.FORWARD_CROSSED: "fxc", Rule.TYPE_CHANGING: "lx"}


def write_sentence(number: int, parses: Sequence[tuple[Tree, float]]) -> str:
    return "".join(f"ccg({number},\n{_term(tree, 1)}).\n\n" for tree, _ in parses)


def _term(tree: Tree, indent: int) -> str:
    category = _category(tree.category)
    if isinstance(tree, Leaf):
        fields = ", ".join(map(_quoted, (tree.token.word, tree.token.lemma, tree.token.pos, "XX", "O")))
        return f"{' ' * indent}t({category}, {fields})"
    if tree.rule in (Rule.TYPE_CHANGING, Rule.CONJUNCTION):
        category += ", " + _category(tree.children[-1].category)
    children = ",\n".join([_term(child, indent + 1) for child in tree.children])
    return f"{' ' * indent}{_RULES.get(tree.rule, tree.rule)}({category},\n{children})"


def _category(category: Category) -> str:
    if isinstance(category, Atom):
        parts = [_ATOMS.get(category.base, category.base.lower()), category.feature]
        return ":".join(part if re.fullmatch(r"[A-Za-z]+", part) else _quoted(part) for part in parts if part)
    return f"({_category(category.result)}{category.slash}{_category(category.argument)})"


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

"""What a caller may ask to see beside a formula: other notations, and the term at each node."""

from collections.abc import Collection, Iterator

from syllog.ccg.tree import Leaf, Tree
from syllog.logic.formats import as_json, as_latex, as_tptp
from syllog.logic.reduction import Value, read_back
from syllog.logic.terms import And, Term, conjoin, rebuild
from syllog.models.semantics import FormulaFormat, Renderings, TermNode


def renderings(formula: Term, formats: Collection[FormulaFormat]) -> Renderings:
    return Renderings(
        tree=as_json(formula) if "json" in formats else None,
        tptp=as_tptp(formula) if "tptp" in formats else None,
        latex=as_latex(formula) if "latex" in formats else None,
    )


def with_terms(tree: Tree, values: Iterator[Value]) -> TermNode:
    """`values` come children first, as the composer made them."""
    if isinstance(tree, Leaf):
        return TermNode(
            category=tree.category.text, word=tree.token.word, term=_tidy(read_back(next(values)))
        )
    children = [with_terms(child, values) for child in tree.children]
    term = _tidy(read_back(next(values)))
    return TermNode(category=tree.category.text, rule=tree.rule.value, term=term, children=children)


def _tidy(term: Term) -> Term:
    term = rebuild(term, _tidy)
    return conjoin(term.operands) if isinstance(term, And) else term

"""What a sentence says, and what asserting it conveys besides.

"All the boxes are wet" conveys that there are boxes, but proving it does not take showing that. So a reading
has two formulas, and the parts that only the stronger one has are wrapped in Implied until the end.
"""

from syllog.logic.terms import TRUE, And, App, Term, conjoin, predicate_of, rebuild
from syllog.meaning.markers import Marker


def plain(formula: Term) -> Term:
    return _unwrapped(formula, keep=False)


def strong(formula: Term) -> Term:
    return _unwrapped(formula, keep=True)


def _unwrapped(term: Term, keep: bool) -> Term:
    if type(term) is App:
        if predicate_of(term) != Marker.IMPLIED:
            return term
        return _unwrapped(term.arguments[0], keep) if keep else TRUE
    term = rebuild(term, lambda child: _unwrapped(child, keep))
    return conjoin(term.operands) if type(term) is And else term

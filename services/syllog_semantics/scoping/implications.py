"""What a sentence says, and what asserting it conveys besides.

"All the boxes are wet" conveys that there are boxes, but proving it does not take showing that. So a reading
has two formulas, and the parts that only the stronger one has are wrapped in Implied until the end. Under a
denial it is the weaker one that has more parts, and those are wrapped in Required.
"""

from syllog.logic.terms import TRUE, And, App, Term, conjoin, constants, predicate_of, rebuild
from syllog.meaning.markers import Marker

_WRAPPERS = (Marker.IMPLIED, Marker.REQUIRED)


def has_two_forces(formula: Term) -> bool:
    return not constants(formula).isdisjoint(_WRAPPERS)


def plain(formula: Term) -> Term:
    return _unwrapped(formula, Marker.REQUIRED)


def strong(formula: Term) -> Term:
    return _unwrapped(formula, Marker.IMPLIED)


def _unwrapped(term: Term, kept: Marker) -> Term:
    if type(term) is App:
        if (name := predicate_of(term)) not in _WRAPPERS:
            return term
        return _unwrapped(term.arguments[0], kept) if name == kept else TRUE
    term = rebuild(term, lambda child: _unwrapped(child, kept))
    return conjoin(term.operands) if type(term) is And else term

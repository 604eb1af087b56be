"""Remembers what was worked out from a term, for as long as the very same object keeps coming back.

A controller sends its whole fact base with every question, and each unchanged sentence is one cached term.
Hashing a term would cost as much as the work that is saved, so terms are told apart by identity.
"""

from collections.abc import Callable
from typing import TypeVar

from syllog.limits import MAX_PREMISES
from syllog.logic.terms import Term

Result = TypeVar("Result")
_GENERATION = 2 * MAX_PREMISES


def by_identity(function: Callable[[Term], Result]) -> Callable[[Term], Result]:
    """Callers must not change a result. An entry holds its term, so that no other can take its `id`."""
    young: dict[int, tuple[Term, Result]] = {}
    old: dict[int, tuple[Term, Result]] = {}

    def remembered(term: Term) -> Result:
        nonlocal young, old
        if (entry := young.get(id(term))) is None:
            entry = old.get(id(term)) or (term, function(term))
            if len(young) >= _GENERATION:
                young, old = {}, young
            young[id(term)] = entry
        return entry[1]

    return remembered

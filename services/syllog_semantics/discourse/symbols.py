"""The constants of a formula, which every step of discourse asks about."""

from syllog.logic.memo import by_identity
from syllog.logic.terms import Term, constants


@by_identity
def symbols_of(formula: Term) -> frozenset[str]:
    return frozenset(constants(formula))

"""Degrees change with the time and the circumstances."""

from syllog.logic.terms import (
    Const,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    name_of,
    predicate_of,
    rebuild,
)
from syllog.logic.vocabulary import DEGREE, LASTING
from syllog_semantics.scoping.canonical import fingerprint


def on_occasion(parts: list[Term], tenses: list[Term], circumstances: list[Term]) -> list[Term]:
    """What a crate weighed, or weighs at night, is another amount than what it weighs."""
    if not tenses and not circumstances:
        return parts
    objects = {thing for part in circumstances for thing in arguments_of(part)[1:] if type(thing) is Var}
    nouns = [part for part in parts if len(arguments_of(part)) == 1 and arguments_of(part)[0] in objects]
    name = "Occasion_" + fingerprint(conjoin([*tenses, *circumstances, *nouns]))
    occasion = Const(name if circumstances else f"In_{predicate_of(tenses[0]).lower()}")

    def dated(term: Term) -> Term:
        if predicate_of(term) != DEGREE:
            return rebuild(term, dated)
        scale, holder, *_ = arguments_of(term)
        is_fixed = name_of(scale) == LASTING or name_of(holder)[:1].isupper() or holder in objects
        return term if is_fixed else atom(DEGREE, *arguments_of(term), occasion)

    return list(map(dated, parts))

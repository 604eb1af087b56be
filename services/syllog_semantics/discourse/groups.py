"""Words that reach into an earlier group: "two of them", "nobody else"."""

from collections.abc import Iterable

from syllog.logic.terms import (
    App,
    Const,
    Equal,
    Forall,
    Implies,
    Not,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    exists,
    opened,
    predicate_of,
    primed,
    rebuild,
    replace,
)
from syllog.logic.vocabulary import AMONG, AT_LEAST, NUMBER_FUNCTIONS

_OF_THE_WHOLE = (AT_LEAST, "many", "most", "half", "together")


def with_members_described(formula: Term, earlier: Term) -> Term:
    """What `earlier` says of a group is true of some of them, apart from how many they are."""
    variables, body = opened(primed(earlier, "8"))
    said = [part for part in conjuncts(body) if type(part) is App and predicate_of(part) not in _OF_THE_WHOLE]

    def visit(term: Term) -> Term:
        if predicate_of(term) != AMONG or len(arguments_of(term)) != 2:
            return rebuild(term, visit)
        member, group = arguments_of(term)
        if not any(group in arguments_of(part) for part in said):
            return term
        return conjoin([term, exists(variables, replace(conjoin(said), {group: member}))])

    return visit(formula) if NUMBER_FUNCTIONS.isdisjoint(constants(earlier)) else formula


def others_than(mentioned: Iterable[Const]) -> Term:
    """ "Everything else" and "the other boxes" take in whatever has not been mentioned."""
    thing = Var("x")
    is_new = conjoin(Not((Equal((thing, known)),)) for known in dict.fromkeys(mentioned))
    return Forall((thing.name,), Implies((is_new, atom("other", thing))))

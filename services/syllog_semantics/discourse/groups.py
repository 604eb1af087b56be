"""Words that reach into an earlier group: "two of them", "nobody else"."""

from collections.abc import Collection, Iterable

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


def with_anyone_for_you(premises: list[Term], instructions: Collection[int]) -> list[Term]:
    """Where "you" stands only in conditions and their results, as on a notice, it is anyone."""
    you, anyone = Const("you"), Var("x0")

    def general(part: Term) -> Term:
        variables, rule = (part.variables, part.body) if type(part) is Forall else ((), part)
        if type(rule) is Implies and you.name in constants(rule.operands[0]):
            return Forall((anyone.name, *variables), replace(rule, {you: anyone}))
        return part

    found = [conjoin(map(general, conjuncts(p))) if you.name in constants(p) else p for p in premises]
    stated = (premise for index, premise in enumerate(found) if index not in instructions)
    return premises if any(you.name in constants(premise) for premise in stated) else found

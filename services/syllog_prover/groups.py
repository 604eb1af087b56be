"""Words that reach into an earlier group or rule: "two of them", "nobody else", "they rent them"."""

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
    free_variables,
    opened,
    predicate_of,
    primed,
    rebuild,
    replace,
)
from syllog.logic.vocabulary import AMONG, AT_LEAST, NUMBER_FUNCTIONS, OBJECT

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


def continuing_rule(formula: Term, earlier: Term, pronouns: list[Const]) -> Term | None:
    """The formula as more of the rule `earlier`, if its two pronouns are the rule's subject and object."""
    if not isinstance(rule := primed(earlier, "8"), Forall) or not isinstance(rule.body, Implies):
        return None
    condition, result = rule.body.operands
    variables, body = opened(result)
    objects = [arguments_of(part)[1] for part in conjuncts(body) if predicate_of(part) == OBJECT]
    if len(rule.variables) != 1 or len(objects) != 1 or [p.name for p in pronouns] != ["they", "they_2"]:
        return None
    said = replace(formula, {pronouns[0]: Var(rule.variables[0]), pronouns[1]: objects[0]})
    granted = [part for part in conjuncts(opened(said)[1]) if not free_variables(part)]
    result = exists(variables, conjoin([body, said]))
    return conjoin([*granted, Forall(rule.variables, Implies((condition, result)))])


def others_than(mentioned: Iterable[Const]) -> Term:
    """ "Everything else" and "the other boxes" take in whatever has not been mentioned."""
    thing = Var("x")
    is_new = conjoin(Not((Equal((thing, known)),)) for known in dict.fromkeys(mentioned))
    return Forall((thing.name,), Implies((is_new, atom("other", thing))))

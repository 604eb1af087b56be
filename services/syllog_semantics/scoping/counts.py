"""Counting. A plural is one group with a size, and "at most n" denies that a larger group fits."""

from math import ceil, floor

from syllog.logic.syntax import read
from syllog.logic.terms import (
    And,
    Const,
    Exists,
    Forall,
    Implies,
    Lambda,
    Not,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    predicate_of,
    replace,
    subterms,
    without,
)
from syllog.logic.vocabulary import AMONG, AT_LEAST, MINUS, PLUS, SIZE_OF, TIMES, number_of, numeral
from syllog.meaning.markers import Marker
from syllog_semantics.scoping.phrase import NounPhrase, opened, scope_predicate
from syllog_semantics.scoping.survey import Survey

MANY = read("all x.(many(x) <-> Less(Degree(many,High),Size(x)))")
_ONE = numeral(1)


def size(phrase: NounPhrase) -> list[Term]:
    number = number_of(phrase.markers[Marker.COUNT][1]) if Marker.COUNT in phrase.markers else None
    return _at_least(phrase.variable, ceil(number)) if number else []


def bounds(phrase: NounPhrase) -> tuple[list[Term] | None, list[Term] | None]:
    """What is true of some group that fits, and of none. Either may be missing."""
    bound, written = phrase.marker(Marker.COUNT), phrase.markers[Marker.COUNT][1]
    number = number_of(written)
    if bound == "between" and number and (most := number_of(phrase.markers[Marker.COUNT][2])):
        return _at_least(phrase.variable, ceil(number)), _at_least(phrase.variable, floor(most) + 1)
    if number and bound == "almost":
        return [atom("almost_number", phrase.variable, written)], _at_least(phrase.variable, ceil(number))
    if number is None or bound == "about" or (number.denominator > 1 and bound in ("plain", "exactly")):
        return [atom(bound + "_number", phrase.variable, written)], None
    least = {"more_than": floor(number) + 1, "at_most": 0, "fewer_than": 0}.get(bound, ceil(number))
    too_many = {"exactly": floor(number) + 1, "at_most": floor(number) + 1, "fewer_than": ceil(number)}.get(
        bound
    )
    if bound == "plain" and not number:
        too_many = 1
    return (
        _at_least(phrase.variable, least) if least else None,
        None if too_many is None else _at_least(phrase.variable, too_many),
    )


def shared(size: list[Term], part: Var) -> tuple[list[Term], Term]:
    """What each did is part of a group of that size. The rule says that such a group is part of itself."""
    whole = Var("whole")
    said = replace(conjoin(size), {part: whole})
    rule = Forall((whole.name,), Implies((said, atom(AMONG, whole, whole))))
    return [Exists((whole.name,), And((said, atom(AMONG, part, whole))))], rule


def compared(phrase: NounPhrase, survey: Survey) -> Term:
    """ "A won more orders than B": A won some orders, and B won no group of orders that large."""
    whole = conjoin([*phrase.restrictor, phrase.scope])
    than = next(
        (
            p
            for p in subterms(whole)
            if scope_predicate(p) == Marker.THAN or predicate_of(p) == Marker.THAN_CLAUSE
        ),
        None,
    )
    if than is None:
        return Marker.LOST.of(Const("than"))
    variable, rival = phrase.variable, Var("rival")
    own = without(conjoin(phrase.restrictor), than), without(phrase.scope, than)
    standard, subject = arguments_of(than)[0], survey.clause_subject(variable)
    if predicate_of(than) == Marker.THAN_CLAUSE:  # "than B lost"
        return _outnumbering(phrase, own, (own[0], replace(standard, {Const("Gap"): variable})))
    markers = (
        {predicate_of(part) for part in conjuncts(standard.body)} if isinstance(standard, Lambda) else set()
    )
    if Marker.PLURAL in markers and not markers & {
        Marker.DETERMINER,
        Marker.COUNT,
        Marker.NAME,
    }:  # "more cars than bikes"
        return _outnumbering(phrase, own, (opened(standard, variable, survey), own[1]))
    if subject is None:
        return Marker.LOST.of(Const("than"))
    claim = _outnumbering(phrase, own, (own[0], replace(own[1], {subject: rival})))
    return Marker.QUANTIFIER.of(standard, Lambda((rival.name,), claim))


def _outnumbering(phrase: NounPhrase, own: tuple[Term, Term], rival: tuple[Term, Term]) -> Term:
    """Each side is a restrictor and a scope."""
    how, (_, gap, factor) = phrase.marker(Marker.OUTNUMBERS), phrase.markers[Marker.OUTNUMBERS]
    ahead, behind = (own, rival) if how == "more" or factor != _ONE else (rival, own)
    leader = Var("leader")
    lead = atom(SIZE_OF, leader)

    def reaches(side: tuple[Term, Term], amount: Term) -> Term:
        indefinite = Marker.DETERMINER.of(phrase.variable, Const("a"))
        return phrase.quantifier(
            conjoin([indefinite, side[0], atom(AT_LEAST, phrase.variable, amount)]), side[1]
        )

    def is_exactly(side: tuple[Term, Term], amount: Term) -> Term:
        return And((reaches(side, amount), Not((reaches(side, atom(PLUS, amount, _ONE)),))))

    claim: Term
    if factor != _ONE:  # "twice as many": the rival's group is the one to measure by
        ahead, claim = rival, And((is_exactly(rival, lead), is_exactly(own, atom(TIMES, factor, lead))))
    elif number_of(gap):
        claim = And((is_exactly(ahead, lead), is_exactly(behind, atom(MINUS, lead, gap))))
    else:
        claim = Not((reaches(behind, lead),))
    marked = Marker.LET.of(Lambda((leader.name,), claim), phrase.variable)
    some = phrase.quantifier(
        conjoin([Marker.DETERMINER.of(phrase.variable, Const("a")), ahead[0]]), And((ahead[1], marked))
    )
    return Not((some,)) if how == "as_many" and factor == _ONE else some


def _at_least(variable: Var, number: int) -> list[Term]:
    return [atom(AT_LEAST, variable, numeral(number))] if number > 1 else []

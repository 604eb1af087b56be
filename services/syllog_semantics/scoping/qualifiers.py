"""Modifiers that confine a state. What is open at night, or half full, need not be open, or full."""

from collections.abc import Sequence

from syllog.logic.terms import (
    Const,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    constants,
    name_of,
    predicate_of,
    rebuild,
)
from syllog.logic.times import AT_TIME
from syllog.logic.vocabulary import DEGREE, LASTING
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping.canonical import fingerprint

_TODAY = Const("today")


def confine(modifiers: Sequence[Term], quality: str, known: Sequence[Term], grammar: Grammar) -> bool:
    """`known` tells what the modifiers' objects are. With no quality, another modifier is the state."""
    classes = grammar.members

    def confines(part: Term) -> bool:
        word = predicate_of(part)
        if len(arguments_of(part)) == 1:
            is_weakening = word in classes["partly"] and quality not in classes["in_any_degree"]
        else:
            is_weakening = (
                quality in classes["for_something"] and word.islower() and word not in classes["locating"]
            )
        return is_weakening or _is_circumstance(part, known, grammar)

    confining = list(map(confines, modifiers))
    return any(confining) and (bool(quality) or not all(confining))


def _is_circumstance(part: Term, known: Sequence[Term], grammar: Grammar) -> bool:
    word, about = predicate_of(part), arguments_of(part)[1:2]
    if word in grammar.members["locating"] and about:
        return any(
            predicate_of(fact) in grammar.members["occasion"] for fact in known if arguments_of(fact) == about
        )
    return word in grammar.members["confining"] or (word == AT_TIME and about != (_TODAY,))


def on_occasion(
    parts: list[Term], tenses: list[Term], modifiers: list[Term], known: Sequence[Term], grammar: Grammar
) -> list[Term]:
    """Degrees change: what a crate weighed, or weighs with its lid, is another amount than what it weighs."""
    circumstances = [
        part for part in modifiers if "with" in constants(part) or _is_circumstance(part, known, grammar)
    ]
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

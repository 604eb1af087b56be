"""Scales: which one a word lies on, and what its plain form says of a degree.

DegreeOf(scale, host, who) is who's degree; the host is the state, event or thing that the comparison ends up
modifying.
"""

from functools import lru_cache
from typing import NamedTuple

from syllog.logic.syntax import read
from syllog.logic.terms import Const, Equal, Not, Term, Var, arguments_of, atom, predicate_of, rebuild
from syllog.logic.vocabulary import DEGREE, LESS, SOME_LENGTH, symbol_for
from syllog_semantics.composition.grammar import Grammar

HOST, STANDARD = Var("x"), Var("y")
LANDMARK = "landmark"


class Manner(NamedTuple):
    """The action that an adverb grades: who runs faster need not swim faster."""

    verb: str = ""
    patient: str = ""

    def scale(self, name: str) -> str:
        return "_".join(filter(None, (name, *self)))

    def event(self, variable: str) -> str:
        patient = f" & Obj({variable},{self.patient})" if self.patient else ""
        return f"{self.verb}({variable}) & Subj({variable},x){patient}"


def scale_of(word: str, grammar: Grammar) -> tuple[str, bool]:
    """The scale's upper adjective, and whether the word points that way."""
    word = grammar.tables["same_degree"].get(word) or grammar.tables["same_scale"].get(word, word)
    uppers = [upper for upper, lower in grammar.tables["scales"].items() if word in lower.split()]
    if len(uppers) > 1:  # "short"
        return SOME_LENGTH, False
    return (uppers[0], False) if uppers else (word, True)


def degree(scale: str, who: Term) -> Term:
    return atom("DegreeOf", Const(scale if scale == SOME_LENGTH else symbol_for(scale)), HOST, who)


def from_landmark(parts: list[Term]) -> list[Term]:
    """With a landmark among them, how far a thing is becomes its distance from that."""
    if (
        mark := next((p for p in parts if predicate_of(p) == LANDMARK and arguments_of(p)[1:]), None)
    ) is None:
        return parts

    def measured(term: Term) -> Term:
        if predicate_of(term) == DEGREE and arguments_of(term)[0] == Const("far"):
            _, holder, *world = arguments_of(term)
            return atom(DEGREE, Const("distance"), holder, arguments_of(mark)[1], *world)
        return rebuild(term, measured)

    return [measured(part) for part in parts if part is not mark]


def bounded(amount: Term, bound: str, limit: Term) -> Term:
    match bound:
        case "+at_least":
            return Not((atom(LESS, amount, limit),))
        case "+at_most":
            return Not((atom(LESS, limit, amount),))
        case "+more_than":
            return atom(LESS, limit, amount)
        case "+fewer_than":
            return atom(LESS, amount, limit)
    return Equal((amount, limit))


def _words(scale: str, grammar: Grammar) -> dict[str, bool]:
    """The words on a scale, and whether each points up it."""
    if scale == SOME_LENGTH:
        return {"short": False}
    words = {scale: True} | dict.fromkeys(grammar.tables["scales"].get(scale, "").split(), False)
    return words | {
        word: words[same] for word, same in grammar.tables["same_degree"].items() if same in words
    }


def thresholds(scale: str, manner: Manner, grammar: Grammar) -> tuple[Term, ...]:
    """Ties plain "tall", "short" and "very tall" to marks on their scale."""
    return _thresholds(manner.scale(scale), manner, tuple(_words(scale, grammar).items()))


@lru_cache(maxsize=1024)
def _thresholds(name: str, manner: Manner, words: tuple[tuple[str, bool], ...]) -> tuple[Term, ...]:
    amount = f"Degree({name},x)"
    low, high, lowest, highest = (f"Degree({name},{mark})" for mark in ("Low", "High", "Lowest", "Highest"))
    marks = f"Less({lowest},{low}) & Less({low},{high}) & Less({high},{highest})"
    texts = []
    for word, upward in words:
        plain = f"Less({high},{amount})" if upward else f"Less({amount},{low})"
        very = f"Less({highest},{amount})" if upward else f"Less({amount},{lowest})"
        if manner.verb:
            doing = f"({marks} & all e x.(({manner.event('e')}) -> "
            texts += [f"{doing}({word}(e) <-> {plain})))", f"{doing}(({word}(e) & very(e)) <-> {very})))"]
        else:
            state = f"exists e.({word}(e) & Subj(e,x) & very(e))"
            texts += [f"({marks} & all x.({word}(x) <-> {plain}))", f"all x.({state} <-> {very})"]
    return tuple(map(read, texts))


def opposed_manners(adverb: str, manner: Manner, grammar: Grammar) -> list[Term]:
    """Who runs fast, as a habit, does not run slowly."""
    scale, upward = scale_of(adverb, grammar)
    both = f"{manner.event('e')} & Habitual(e) & {manner.event('f')} & Habitual(f)"
    return [
        read(f"-exists e f x.({both} & {adverb}(e) & {word}(f))")
        for word, points_up in _words(scale, grammar).items()
        if points_up != upward
    ]

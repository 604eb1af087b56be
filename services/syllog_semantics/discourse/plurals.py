"""Formulas have no plural, yet "some dogs" are a group of dogs, and a plural must find its singular."""

from collections.abc import Iterator, Sequence

from syllog.lexical.morphology import is_known
from syllog.logic.terms import (
    Const,
    Forall,
    Implies,
    Term,
    Var,
    atom,
    conjoin,
    conjuncts,
    exists,
    opened,
    without,
)
from syllog.meaning.acts import SpeechAct
from syllog.models.proving import Assumption
from syllog.models.semantics import Reading
from syllog_semantics.discourse.naming import renamed
from syllog_semantics.discourse.symbols import symbols_of

_GROUP = "group"


def with_one_lemma(readings: list[Reading]) -> list[Reading]:
    """No dictionary says whether "gravuses" are each a "gravus" or a "gravuse", but another sentence may."""
    words = {word for reading in readings for word in reading.parts_of_speech}
    changes: dict[Term, Term] = {
        Const(longer): Const(noun)
        for noun in words
        for longer in (noun + "e", noun + "s", noun + "es")
        if longer in words and not (is_known(noun, *"nav") or is_known(longer, *"nav"))
        if not longer.endswith("e") or any(f"{longer}s" in reading.wording for reading in readings)
    }
    if not changes:
        return readings
    for longer, shorter in changes.items():
        changes[longer] = changes.get(shorter, shorter)
    return [renamed(reading, reading.referents, changes) for reading in readings]


def as_groups(readings: Sequence[Reading]) -> list[Reading]:
    """If some sentence speaks of a group, asserting a plural conveys that it is one."""
    if not speak_of_groups(readings):
        return list(readings)
    return [r.model_copy(update={"asserted": with_groups(r.asserted or r.formula, r)}) for r in readings]


def speak_of_groups(readings: Sequence[Reading]) -> bool:
    return any(_GROUP in reading.parts_of_speech for reading in readings)


def with_groups(formula: Term, reading: Reading) -> Term:
    variables, body = opened(formula)
    groups = [
        atom(_GROUP, Var(referent.name) if referent.kind == "indefinite" else Const(referent.name))
        for referent in reading.referents
        if referent.number == "plural" and referent.words and _GROUP not in referent.words
        if referent.kind != "indefinite" or referent.name in variables
    ]
    return exists(variables, conjoin([body, *groups]))


def of_whole_kinds(premises: Sequence[Reading]) -> Iterator[Assumption]:
    """ "Beds are free" is of some beds. But a new word that other premises define names a whole kind."""
    for index, reading in enumerate(premises):
        if len(reading.referents) != 1 or (subject := reading.referents[0]).number != "plural":
            continue
        is_stated = reading.complete and reading.act == SpeechAct.ASSERTION
        if (
            not is_stated
            or subject.kind != "indefinite"
            or " " in subject.text
            or subject.text[:-1].isupper()
        ):
            continue
        noun, (variables, body) = "".join(subject.words), opened(reading.formula)
        sort = atom(noun, Var(subject.name))
        if variables != (subject.name,) or sort not in conjuncts(body) or is_known(noun, "n"):
            continue
        if any(type(other.formula) is Forall and noun in symbols_of(other.formula) for other in premises):
            rule = Forall(variables, Implies((sort, without(body, sort))))
            yield Assumption(formula=rule, text=f'"{subject.text}" in P{index} are all of them.')

"""Formulas have no plural, yet "some dogs" are a group of dogs, and a plural must find its singular."""

from collections.abc import Sequence

from syllog.lexical.morphology import is_known
from syllog.logic.terms import Const, Term, Var, atom, conjoin, exists, opened
from syllog.models.semantics import Reading
from syllog_semantics.discourse.naming import renamed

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
    """Marks the plurals, if any sentence speaks of a group."""
    is_asked = any(_GROUP in reading.parts_of_speech for reading in readings)
    return list(map(with_groups, readings) if is_asked else readings)


def with_groups(reading: Reading) -> Reading:
    groups = [
        atom(_GROUP, Var(referent.name) if referent.kind == "indefinite" else Const(referent.name))
        for referent in reading.referents
        if referent.number == "plural" and referent.words and _GROUP not in referent.words
    ]
    variables, body = opened(reading.formula)
    return reading.model_copy(update={"formula": exists(variables, conjoin([body, *groups]))})

"""Formulas have no plural, yet "some dogs" are a group of dogs."""

from collections.abc import Sequence

from syllog.logic.terms import Const, Var, atom, conjoin, exists, opened
from syllog.models.semantics import Reading

_GROUP = "group"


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

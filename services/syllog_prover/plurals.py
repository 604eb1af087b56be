"""Formulas have no plural, yet "some dogs" are a group of dogs, and in one picture at least two."""

from collections.abc import Sequence

from syllog.logic.terms import Const, Var, atom, conjoin, conjuncts, exists, opened, predicate_of
from syllog.logic.vocabulary import AT_LEAST
from syllog.models.semantics import Reading

_GROUP = "group"


def as_groups(readings: Sequence[Reading], same_scene: bool) -> list[Reading]:
    """Marks the plurals, if any sentence asks about groups. The hypothesis comes last."""
    if any(_GROUP in reading.parts_of_speech for reading in readings):
        return list(map(_marked, readings))
    *premises, hypothesis = readings
    if same_scene and AT_LEAST in map(predicate_of, conjuncts(opened(hypothesis.formula)[1])):
        return [*map(_marked, premises), hypothesis]
    return list(readings)


def _marked(reading: Reading) -> Reading:
    groups = [
        atom(_GROUP, Var(referent.name) if referent.kind == "indefinite" else Const(referent.name))
        for referent in reading.referents
        if referent.pronouns[:1] == ["they"] and referent.words and _GROUP not in referent.words
    ]
    variables, body = opened(reading.formula)
    return reading.model_copy(update={"formula": exists(variables, conjoin([body, *groups]))})

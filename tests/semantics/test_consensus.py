"""A verdict needs the live readings of its sentences to agree."""

import pytest

from syllog.logic.syntax import read
from syllog.models.proving import Problem
from syllog.models.semantics import Reading


def reading(host, score=0.0, complete=True):
    """The phrase "on a tray" hangs on the lifting (e) or on the cup (x)."""
    formula = f"exists x y e.(cup(x) & tray(y) & lift(e) & Obj(e,x) & on({host},y))"
    return Reading(formula=read(formula), mood="declarative", complete=complete, score=score)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "same_scene", "label"),
    [
        ([("x", 0), ("e", -0.2)], [("x", 0)], False, "unknown"),
        ([("x", 0), ("e", -2)], [("x", 0)], False, "entailment"),
        ([("x", 0)], [("x", 0), ("e", -0.2)], False, "unknown"),
        ([("e", 0), ("x", -1)], [("x", 0)], False, "unknown"),
        # The same words are ambiguous in both, and the verdict holds whichever is meant.
        ([("x", 0), ("e", -0.2)], [("x", 0), ("e", -0.2)], False, "entailment"),
        ([("e", 0), ("x", -1)], [("x", 0), ("e", -1)], False, "entailment"),
        ([("e", 0), ("x", -1)], [("x", 0)], True, "entailment"),
        ([("e", 0), ("x", -5)], [("x", 0)], True, "unknown"),
        ([("e", 0, False), ("x", -0.2)], [("x", 0)], True, "unknown"),
    ],
)
def test_rival_parses(reasoner, premise, hypothesis, same_scene, label):
    problem = Problem(
        premises=[[reading(*one) for one in premise]],
        hypothesis=[reading(*one) for one in hypothesis],
        same_scene=same_scene,
        knowledge="none",
    )
    (verdict,) = reasoner.decide([problem])
    assert verdict.label == label

"""Every example beside a Japanese template, from text to verdict, and the model-labelled problems."""

import re
from pathlib import Path

import pytest

from syllog_semantics.service import Semantics

LABELS = {"=>": "entailment", "><": "contradiction", "??": "unknown"}


def labels(entail, example):
    """The label given, and the one due."""
    premises, sign, hypothesis = re.split(r" (=>|><|\?\?) ", example)
    verdict = entail([f"{premise.strip()}。" for premise in premises.split(";")], f"{hypothesis}。")
    return verdict.label, LABELS[sign]


@pytest.mark.parametrize("example", Semantics().japanese.examples)
def test_example(entail, example):
    given, due = labels(entail, example)
    assert given == due


def test_problems(entail):
    lines = (Path(__file__).parent / "data" / "problems.txt").read_text(encoding="utf-8").splitlines()
    results = {line: labels(entail, line) for line in lines if line and not line.startswith("#")}
    wrong = {line: given for line, (given, due) in results.items() if given != due}
    assert len(wrong) <= 0.08 * len(results), wrong
    assert sum(given != "unknown" for given in wrong.values()) <= 2, wrong

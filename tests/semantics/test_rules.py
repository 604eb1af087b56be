"""Permissions, prohibitions and duties, with their conditions and exceptions."""

import re
from pathlib import Path

import pytest

from syllog.models.gateway import EntailRequest

LABELS = {"=>": "entailment", "><": "contradiction", "??": "unknown"}


@pytest.mark.parametrize(
    "example", (Path(__file__).parent / "data" / "rules.txt").read_text("utf-8").splitlines()
)
def test_rule(reasoner, example):
    premises, sign, hypothesis = re.split(r" (=>|><|\?\?) ", example)
    request = EntailRequest(
        premises=[f"{premise.strip()}." for premise in premises.split(";")],
        hypothesis=hypothesis if hypothesis.endswith("?") else f"{hypothesis}.",
        timeout_ms=60_000,
    )
    assert reasoner.entail(request).label == LABELS[sign]

"""Every example beside a template, from text to verdict, and the model-labelled controller problems."""

import re
from pathlib import Path

import pytest

from syllog.models.gateway import EntailBatchRequest, EntailRequest
from syllog_gateway.evaluation.problems import read_problems
from syllog_semantics.service import Semantics

LABELS = {"=>": "entailment", "><": "contradiction", "??": "unknown"}
FROM_THE_LITERATURE = [
    "A flute is being played in a lovely way by a girl => One woman is playing a flute",
    "Clients at the demonstration were all impressed by the system's performance; "
    "Smith was a client at the demonstration => Smith was impressed by the system's performance",
    "Smith believed that ITEL had won the contract in 1992 ?? ITEL won the contract in 1992",
    "ITEL won more orders than APCOM did ?? APCOM won some orders",
]


@pytest.mark.parametrize("example", [*Semantics().grammar.examples, *FROM_THE_LITERATURE])
def test_example(reasoner, example):
    premises, sign, hypothesis = re.split(r" (=>|><|\?\?) ", example)
    request = EntailRequest(
        premises=[f"{premise.strip()}." for premise in premises.split(";")],
        hypothesis=f"{hypothesis}.",
        timeout_ms=60_000,
    )
    verdict = reasoner.entail(request)
    assert (verdict.label, verdict.reason) == (LABELS[sign], "not_provable" if sign == "??" else "proved"), (
        verdict
    )


@pytest.mark.parametrize("name", ["controller.jsonl", "controller-2.jsonl", "controller-3.jsonl"])
def test_controller_problems(reasoner, name):
    problems = read_problems(Path(__file__).parent / "data" / name).problems
    batch = EntailBatchRequest(problems=[problem.request() for problem in problems], timeout_ms=60_000)
    labels = [verdict.label for verdict in reasoner.entail_batch(batch).results]
    wrong = [
        (problem.id, label) for problem, label in zip(problems, labels, strict=True) if label != problem.label
    ]
    assert len(wrong) <= 0.06 * len(problems), wrong
    assert sum(label != "unknown" for _, label in wrong) <= 2, wrong

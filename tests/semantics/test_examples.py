"""Every example beside a template, from text to verdict, and the model-labelled controller problems."""

import json
import re
from pathlib import Path

import pytest

from syllog.models.gateway import EntailBatchRequest, EntailRequest
from syllog_gateway.cli import evaluating
from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.evaluation.template_examples import example_row
from syllog_semantics.service import Semantics

DATA = Path(__file__).parent / "data"
# The controller problems that are known to be missed, each with the verdict that it gets.
MISSES = json.loads((DATA / "misses.json").read_text())
LONGER = [
    "A banjo is being strummed in a lively way by a pupil => One person is strumming a banjo",
    "Guests at the launch were all pleased by the drone's speed; Okoye was a guest at the launch "
    "=> Okoye was pleased by the drone's speed",
    "Okoye believed that NORVA had lost the tender in 2011 ?? NORVA lost the tender in 2011",
    "NORVA sold more pumps than KESTA did ?? KESTA sold some pumps",
]


@pytest.mark.parametrize("example", [*Semantics().grammar.examples, *LONGER])
def test_example(reasoner, example):
    row = example_row(example)
    request = EntailRequest(premises=row["premises"], hypothesis=row["hypothesis"], timeout_ms=60_000)
    verdict = reasoner.entail(request)
    reason = "not_provable" if row["label"] == "unknown" else "proved"
    assert (verdict.label, verdict.reason) == (row["label"], reason), verdict


@pytest.mark.parametrize("name", MISSES)
def test_controller_problems(reasoner, name):
    problems = read_problems(DATA / name).problems
    batch = EntailBatchRequest(problems=[problem.request() for problem in problems], timeout_ms=60_000)
    verdicts = zip(problems, reasoner.entail_batch(batch).results, strict=True)
    wrong = {problem.id: verdict.label for problem, verdict in verdicts if verdict.label != problem.label}
    assert {id_: label for id_, label in wrong.items() if MISSES[name].get(id_) != label} == {}


def test_a_user_can_run_the_examples_of_the_documented_template_file(tmp_path, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "semantics.md").read_text()
    path = tmp_path / "site.toml"
    path.write_text("\n".join(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)))
    assert evaluating.entailment([str(path), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)[str(path)]["scores"]["all"]
    assert scores["problems"] >= 3
    assert scores["accuracy"] == 1

"""Verdicts on labelled problems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from syllog import api, wire
from syllog.errors import InternalError, InvalidInput, LimitExceeded
from syllog.models.base import ErrorReply
from syllog.models.gateway import EntailBatchRequest, EntailRequest
from syllog.models.proving import Verdict
from syllog_gateway import printing
from syllog_gateway.caller import Gateway
from syllog_gateway.evaluation.figures import table
from syllog_gateway.evaluation.harness import Figures, Task, timed
from syllog_gateway.evaluation.problems import LabelledProblem, ProblemSet, read_problems
from syllog_gateway.evaluation.scoring import Answer, summary

BATCH_SIZE = 200


@dataclass
class Entailment(Task[LabelledProblem, Answer]):
    gateway: Gateway
    options: dict[str, Any]  # fields of each request
    tag: str | None = None
    two_labels: bool = False
    batch: bool = False
    _sets: dict[Path, ProblemSet] = field(default_factory=dict, init=False)

    def read(self, path: Path) -> list[LabelledProblem]:
        self._sets[path] = read_problems(path)
        problems = self._sets[path].problems
        return [one for one in problems if self.tag is None or any(self.tag in tag for tag in one.tags)]

    def answer(self, path: Path, rows: Sequence[LabelledProblem]) -> Iterator[Answer]:
        # Loads the models, and lets a bad option or server end the run before it is counted as wrong answers.
        first = {**(api.ENTAIL.example or {}), **self.options, "language": "en", "timeout_ms": 60_000}
        timed(self.gateway, api.ENTAIL, wire.validate(EntailRequest, first))
        two_labels = self.two_labels or any(
            one.label == "non-entailment" for one in self._sets[path].problems
        )
        outcomes = self._outcomes([problem.request(**self.options) for problem in rows])
        for problem, (outcome, seconds) in zip(rows, outcomes, strict=True):
            yield Answer(problem, outcome, two_labels, seconds)

    def _outcomes(
        self, requests: list[EntailRequest]
    ) -> Iterator[tuple[Verdict | ErrorReply, dict[str, float]]]:
        if self.batch:
            for start in range(0, len(requests), BATCH_SIZE):
                batch = EntailBatchRequest(problems=requests[start : start + BATCH_SIZE])
                yield from (
                    (outcome, {}) for outcome in timed(self.gateway, api.ENTAIL_BATCH, batch)[0].results
                )
            return
        for request in requests:
            try:
                yield timed(self.gateway, api.ENTAIL, request)
            except (InvalidInput, LimitExceeded, InternalError) as error:
                yield ErrorReply.of(error), {}

    def figures(self, answers: Sequence[Answer]) -> Figures:
        return summary(answers)

    def reports(self, files: dict[Path, list[tuple[LabelledProblem, Answer]]]) -> dict[str, Figures]:
        """One for each file, with the held-out fifth as a row of its scores."""
        answers = {path: [answer for _, answer in pairs] for path, pairs in files.items()}
        reports = {
            str(path): self.figures(answers[path]) | {"unlabelled": self._sets[path].unlabelled}
            for path in files
        }
        if len(reports) > 1:
            reports["together"] = self.figures([one for part in answers.values() for one in part]) | {
                "tags": {}
            }
        return reports

    def record(self, answer: Answer) -> dict[str, Any]:
        problem = answer.problem
        row = {"id": problem.id, "premises": problem.premises, "hypothesis": problem.hypothesis}
        row |= {"label": problem.label, "tags": problem.tags}
        return {**row, "right": answer.is_right, "reply": answer.outcome.model_dump()}

    def mistake(self, answer: Answer) -> str:
        if answer.is_right:
            return ""
        problem, outcome = answer.problem, answer.outcome
        if isinstance(outcome, ErrorReply):
            shown = "\n  ".join([f"error: {outcome.error.message}", *problem.premises, problem.hypothesis])
        else:
            shown = printing.verdict(outcome, problem.premises, problem.hypothesis).replace("\n\n", "\n")
        return f"== {problem.id}: expected {problem.label}, got {shown}\n\n"

    def show(self, title: str, figures: Figures) -> str:
        labels = sorted(
            {label for row in figures["confusion"].values() for label in row} | set(figures["confusion"])
        )
        confusion = {
            gold: {label: row[label] for label in labels} for gold, row in figures["confusion"].items()
        }
        latency = figures["latency_ms"]
        lines = [
            title
            + (f" ({figures['unlabelled']} without a label left out)" if figures.get("unlabelled") else ""),
            table("", figures["scores"], "{:.1%}"),
            table("expected \\ given", confusion, ""),
            ", ".join(f"{reason} {count}" for reason, count in figures["reasons"].items()),
            table("tag", figures["tags"], "{:.1%}"),
            table("milliseconds", latency, "{:.2f}"),
        ]
        if "prove" in latency:
            lines.append(
                f"proving takes {latency['prove']['mean'] / latency['wall']['mean']:.0%} of the time"
            )
        return "\n\n".join(filter(None, lines))

"""Accuracy, precision and latency over answered problems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from syllog.models.base import ErrorReply
from syllog.models.proving import Verdict
from syllog_gateway.evaluation.figures import latencies, share
from syllog_gateway.evaluation.problems import LabelledProblem

INDEFINITE = ("unknown", "non-entailment")
ERROR = "error"


@dataclass(frozen=True)
class Answer:
    """`seconds` holds the stages, and `wall` as the caller saw it. It is empty for part of a batch."""

    problem: LabelledProblem
    outcome: Verdict | ErrorReply
    two_labels: bool
    seconds: dict[str, float]

    @property
    def label(self) -> str:
        if isinstance(self.outcome, ErrorReply):
            return ERROR
        if self.two_labels and self.outcome.label in ("unknown", "contradiction"):
            return "non-entailment"
        return self.outcome.label

    @property
    def gold(self) -> str:
        merged = self.two_labels and self.problem.label in ("unknown", "contradiction")
        return "non-entailment" if merged else self.problem.label

    @property
    def is_right(self) -> bool:
        return self.label == self.gold


def scores(answers: Sequence[Answer]) -> dict[str, Any]:
    """Precision is over the definite verdicts given, and recall over those that were due."""
    given = [answer for answer in answers if answer.label not in (*INDEFINITE, ERROR)]
    due = [answer for answer in answers if answer.gold not in INDEFINITE]
    return {
        "problems": len(answers),
        "accuracy": _share_right(answers),
        "precision": _share_right(given),
        "recall": _share_right(due),
        "definite": len(given),
    }


def summary(answers: Sequence[Answer]) -> dict[str, Any]:
    parts = {"all": answers}
    if any(answer.problem.held_out for answer in answers):
        parts["held_out"] = [answer for answer in answers if answer.problem.held_out]
        parts["rest"] = [answer for answer in answers if not answer.problem.held_out]
    tagged: dict[str, list[Answer]] = {}
    confusion: dict[str, Counter[str]] = {}
    for answer in answers:
        confusion.setdefault(answer.gold, Counter())[answer.label] += 1
        for tag in answer.problem.tags:
            tagged.setdefault(tag, []).append(answer)
    reasons = (a.outcome.reason if isinstance(a.outcome, Verdict) else a.outcome.error.code for a in answers)
    return {
        "scores": {name: scores(part) for name, part in parts.items() if part},
        "confusion": dict(sorted(confusion.items())),
        "reasons": dict(Counter(reasons).most_common()),
        "tags": {tag: scores(part) for tag, part in sorted(tagged.items())},
        "latency_ms": latencies([answer.seconds for answer in answers if answer.seconds]),
    }


def _share_right(answers: Sequence[Answer]) -> float | None:
    return share(answer.is_right for answer in answers)

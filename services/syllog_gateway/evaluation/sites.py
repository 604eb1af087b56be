"""A site's expected decisions and answers, as its rule book's tests and as a measure of Syllog."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

from syllog import api
from syllog.errors import InvalidInput, NotFound
from syllog.models.answers import Answer
from syllog.models.sites import Decision, RulesReply, SiteRule
from syllog_gateway.caller import Gateway
from syllog_gateway.evaluation.figures import share
from syllog_gateway.evaluation.harness import Figures, Task, timed
from syllog_gateway.sites.files import Case, Expected, SiteFile, load, read_site


@dataclass(frozen=True)
class Outcome:
    case: Case
    reply: Decision | Answer | str  # or why the question was refused
    seconds: float = 0.0

    @property
    def is_decision(self) -> bool:
        return isinstance(self.case.expect, str)

    @property
    def is_right(self) -> bool:
        if isinstance(self.reply, Answer) and isinstance(self.case.expect, Expected):
            return _meets(self.reply, self.case.expect)
        return isinstance(self.reply, Decision) and self.reply.decision == self.case.expect

    @property
    def is_wrong_permit(self) -> bool:
        return isinstance(self.reply, Decision) and self.reply.decision == "permit" and not self.is_right

    def difference(self) -> str:
        if self.is_right:
            return ""
        expect, reply = self.case.expect, self.reply
        wanted = expect if isinstance(expect, str) else expect.model_dump_json(exclude_none=True)
        if isinstance(reply, str):
            got = [reply]
        elif isinstance(reply, Decision):
            got = [reply.decision, *reply.because]
        else:
            got = [reply.verdict or ", ".join(one.text for one in reply.answers) or "nothing", *reply.because]
        when = f" (at {self.case.now:%a %Y-%m-%d %H:%M})" if self.case.now else ""
        lines = [f"{self.case.id} {self.case.question}{when}".strip(), f"expected {wanted}, got {got[0]}"]
        return "\n  ".join([*lines, *got[1:]]) + "\n"


def _meets(answer: Answer, expected: Expected) -> bool:
    names = [one.id or one.text for one in answer.answers]
    value = answer.answers[0].value if answer.answers else None
    return (
        (expected.ids is None or sorted(expected.ids) == sorted(names))
        and (expected.first is None or [expected.first] == names[:1])
        and expected.count in (None, answer.count)
        and expected.verdict in (None, answer.verdict)
        and expected.complete in (None, answer.complete)
        and (expected.value is None or (value is not None and math.isclose(value, expected.value)))
    )


def outcomes(gateway: Gateway, name: str, cases: Sequence[Case]) -> Iterator[Outcome]:
    for case in cases:
        operation: Any = api.DECIDE_SITE if isinstance(case.expect, str) else api.ASK_SITE
        try:
            reply, seconds = timed(gateway, operation, case.request(), name=name)
        except InvalidInput as error:
            yield Outcome(case, error.message)
        else:
            yield Outcome(case, reply, seconds["wall"])


@contextmanager
def scratch_site(gateway: Gateway, site: SiteFile) -> Iterator[tuple[str, RulesReply | None]]:
    """Stores the site under a name of its own for a while, so that no real one is touched."""
    name = f"check-{uuid4().hex}"
    try:
        yield name, load(gateway, name, site)[0]
    finally:
        with suppress(NotFound):
            gateway.call(api.DELETE_SITE, None, name=name)


class SiteCases(Task[Case, Outcome]):
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._rules: dict[Path, list[SiteRule]] = {}

    def read(self, path: Path) -> Sequence[Case]:
        return read_site(path).cases()

    def answer(self, path: Path, rows: Sequence[Case]) -> Iterator[Outcome]:
        with scratch_site(self._gateway, read_site(path)) as (name, read):
            rules = read.rules if read else []
            self._rules[path] = [rule for rule in rules if rule.kind != "note" or not rule.understood]
            yield from outcomes(self._gateway, name, rows)

    def figures(self, answers: Sequence[Outcome]) -> Figures:
        decisions = [outcome for outcome in answers if outcome.is_decision]
        return {
            "decisions": len(decisions),
            "decisions_right": share(outcome.is_right for outcome in decisions),
            "wrong_permits": sum(outcome.is_wrong_permit for outcome in decisions),
            "questions": len(answers) - len(decisions),
            "questions_right": share(outcome.is_right for outcome in answers if not outcome.is_decision),
            "median_ms": round(median(outcome.seconds for outcome in answers) * 1000, 2),
        }

    def reports(self, files: dict[Path, list[tuple[Case, Outcome]]]) -> dict[str, Figures]:
        groups = {str(path): [path] for path in files if files[path]}
        groups |= {"all": list(files)} if len(groups) > 1 else {}
        reports = {}
        for title, paths in groups.items():
            rules = [rule for path in paths for rule in self._rules[path]]
            reports[title] = {
                "rules": len(rules),
                "rules_understood": share(rule.understood for rule in rules),
                **self.figures([outcome for path in paths for _, outcome in files[path]]),
            }
        return reports

    def mistake(self, answer: Outcome) -> str:
        return answer.difference()

    def record(self, answer: Outcome) -> dict[str, Any]:
        reply = answer.reply if isinstance(answer.reply, str) else answer.reply.model_dump(mode="json")
        return {"id": answer.case.id, "right": answer.is_right, "reply": reply}

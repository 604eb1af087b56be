"""`syllog eval commands`: exact matches, wrong actions and abstentions, with caches bypassed."""

import json
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from syllog import api, wire
from syllog.errors import InvalidInput, SyllogError, Unavailable
from syllog.holdout import is_held_out
from syllog.models.parsing import ParsedSentence, ParseRequest
from syllog.models.robot import Interpretation, InterpretRequest
from syllog.serving.call import Call as Context
from syllog.serving.call import within
from syllog_gateway.arguments import Gateway, connect, query_parser
from syllog_gateway.robot.cli import add_catalogue_options
from syllog_gateway.robot.files import Call, LabelledCommand, read_catalogues, read_commands
from syllog_robot.catalogue.examples import slots_of

# A larger set keeps a fifth whose rows are counted but never shown.
_SMALL_SET = 500


@dataclass(frozen=True)
class Answer:
    command: LabelledCommand
    result: Interpretation | SyllogError
    seconds: float

    @property
    def calls(self) -> list[Call]:
        steps = self.result.steps if isinstance(self.result, Interpretation) else []
        return [(step.skill, {name: slot.head for name, slot in step.args.items()}) for step in steps]

    @property
    def expected(self) -> list[Call]:
        """Without the roles that the catalogue has no slot for."""
        slots = {
            skill["name"]: {name for example in skill["examples"] for name in slots_of(example)}
            for skill in self.command.skills
        }
        return [
            (
                skill,
                {
                    name: head
                    for name, head in args.items()
                    if name in slots[skill] or not self.command.has_frames
                },
            )
            for skill, args in self.command.expect or ()
        ]

    @property
    def grade(self) -> str:
        if self.calls == self.expected:
            return "exact"
        return "wrong_actions" if self.calls else "abstentions"


def evaluate(argv: list[str]) -> int:
    parser = query_parser(
        "eval commands", "commands.jsonl --skills skills.json --errors", "huric.jsonl --skills frames.json"
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="JSON Lines; see docs/robots.md")
    add_catalogue_options(parser)
    parser.add_argument("--errors", action="store_true", help="show each command that is not exact")
    args = parser.parse_args(argv)
    gateway = connect(args, use_cache=False)
    reports = {}
    for path in args.files:
        catalogues = read_catalogues(args.skills or path.with_name("skills.json"))
        commands = list(filter(_is_covered, read_commands(path, catalogues, args.catalogue)))
        if not commands:
            raise InvalidInput("no_commands", f"{path} has no command that the catalogue covers")
        for skills in {id(command.skills): command.skills for command in commands}.values():
            # Loads the models. A bad catalogue or server ends the run here, and is not counted as mistakes.
            gateway.call(
                api.INTERPRET, wire.validate(InterpretRequest, {"text": "spin the top", "skills": skills})
            )
        answers = [_answer(gateway, command) for command in commands]
        held = [one for one in answers if len(answers) > _SMALL_SET and is_held_out(one.command.id)]
        shown = [one for one in answers if not (held and is_held_out(one.command.id))]
        reports[str(path)] = _summary(gateway, shown)
        if held:
            reports[f"{path} (held out)"] = _summary(gateway, held)
        if args.errors:
            print(
                "".join(
                    _mistake(one) for one in shown if one.command.expect is not None and one.grade != "exact"
                )
            )
    print(
        json.dumps(reports, indent=2) if args.json else "\n\n".join(map(_report, reports, reports.values()))
    )
    return 0


def _is_covered(command: LabelledCommand) -> bool:
    names = {skill.get("name") for skill in command.skills}
    return not command.has_frames or all(frame in names for frame, _ in command.expect or ())


def _answer(gateway: Gateway, command: LabelledCommand) -> Answer:
    start = time.perf_counter()
    result: Interpretation | SyllogError
    try:
        request = wire.validate(InterpretRequest, {"text": command.text, "skills": command.skills})
        with within(Context(use_cache=False)):
            result = gateway.call(api.INTERPRET, request)
    except Unavailable:
        raise
    except SyllogError as error:
        result = error
    return Answer(command, result, time.perf_counter() - start)


def _summary(gateway: Gateway, answers: Sequence[Answer]) -> dict[str, Any]:
    labelled = [answer for answer in answers if answer.command.expect is not None]
    statuses = Counter(one.result.status for one in answers if isinstance(one.result, Interpretation))
    report: dict[str, Any] = {"commands": len(answers), "errors": len(answers) - statuses.total()}
    if any(answer.command.has_frames for answer in labelled):
        report |= _frame_scores(labelled)
    elif labelled:
        grades = Counter(answer.grade for answer in labelled)
        report |= {
            grade: grades[grade] / len(labelled) for grade in ("exact", "wrong_actions", "abstentions")
        }
    else:
        report["complete_parses"] = sum(_is_parsed(gateway, one.command.text) for one in answers) / len(
            answers
        )
    median = statistics.median(answer.seconds for answer in answers)
    return report | {"statuses": dict(statuses.most_common()), "median_ms": round(median * 1000, 1)}


def _is_parsed(gateway: Gateway, text: str) -> bool:
    results = gateway.call(api.PARSE, ParseRequest(sentences=[text], split=True)).results
    return all(isinstance(result, ParsedSentence) and result.parses[0].complete for result in results)


def _frame_scores(answers: Sequence[Answer]) -> dict[str, float]:
    def heads(calls: Sequence[Call]) -> Counter[tuple[str, str, str]]:
        return Counter((frame, role, head) for frame, roles in calls for role, head in roles.items())

    right = [[frame for frame, _ in one.calls] == [frame for frame, _ in one.expected] for one in answers]
    wrong = sum(bool(one.calls) and not is_right for one, is_right in zip(answers, right, strict=True))
    shared = sum((heads(one.calls) & heads(one.expected)).total() for one in answers)
    total = sum(heads(one.calls).total() + heads(one.expected).total() for one in answers)
    return {
        "right_frames": sum(right) / len(answers),
        "wrong_frames": wrong / len(answers),
        "abstentions": (len(answers) - sum(right) - wrong) / len(answers),
        "role_head_f1": 2 * shared / max(total, 1),
    }


def _mistake(answer: Answer) -> str:
    def show(calls: Sequence[Call]) -> str:
        return "; ".join(
            f"{skill}({', '.join(f'{k}={v}' for k, v in args.items())})" for skill, args in calls
        )

    result = answer.result
    why = result.message if isinstance(result, SyllogError) else f"{result.status}: {result.reason}"
    return (
        f"{answer.command.id}  {answer.command.text}\n"
        f"  expected {show(answer.expected) or 'nothing'}\n"
        f"  got      {show(answer.calls) or why}\n"
    )


def _report(name: str, report: dict[str, Any]) -> str:
    def show(key: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{status} {count}" for status, count in value.items())
        return f"{value:.1%}" if isinstance(value, float) and key != "median_ms" else str(value)

    return "\n".join(
        [name, *(f"  {key.replace('_', ' '):<17}{show(key, value)}" for key, value in report.items())]
    )

"""Labelled commands: exact matches, wrong actions and abstentions."""

import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from syllog import api, wire
from syllog.errors import InvalidInput, SyllogError, Unavailable
from syllog.holdout import HOLD_OUT_ABOVE, is_held_out
from syllog.lexical.amounts import parse_amount, parse_quantity
from syllog.models.base import ErrorReply
from syllog.models.parsing import ParsedSentence, ParseRequest
from syllog.models.robot import Context, Interpretation, InterpretRequest
from syllog_gateway.caller import Gateway
from syllog_gateway.evaluation.command_files import (
    Call,
    LabelledCommand,
    read_catalogues,
    read_commands,
    read_dialogues,
)
from syllog_gateway.evaluation.harness import Figures, Task, timed
from syllog_robot.catalogue.examples import slots_of


@dataclass(frozen=True)
class Answer:
    command: LabelledCommand
    result: Interpretation | SyllogError
    seconds: float

    @property
    def calls(self) -> list[Call]:
        steps = self.result.steps if isinstance(self.result, Interpretation) else []
        return [(step.skill, {name: slot.model_dump() for name, slot in step.args.items()}) for step in steps]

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
        for order in (
            sorted,
            list,
        ):  # A label's `ids` are in any order, and its separate steps in the site's.
            calls, expected = _one_thing_each(self.calls, order), _one_thing_each(self.expected, order)
            if len(calls) == len(expected) and all(map(_is_as_labelled, calls, expected)):
                return "exact"
        return "wrong_actions" if self.calls else "abstentions"


@dataclass
class Commands(Task[LabelledCommand, Answer]):
    gateway: Gateway
    skills: Path | None = None  # by default, skills.json beside the file
    catalogue: str | None = None

    def read(self, path: Path) -> list[LabelledCommand]:
        if (commands := read_dialogues(path)) is None:
            catalogues = read_catalogues(self.skills or path.with_name("skills.json"))
            commands = list(filter(_is_covered, read_commands(path, catalogues, self.catalogue)))
        if not commands:
            raise InvalidInput("no_commands", f"{path} has no command that the catalogue covers")
        return [
            replace(one, held_out=len(commands) > HOLD_OUT_ABOVE and is_held_out(one.id)) for one in commands
        ]

    def answer(self, path: Path, rows: Sequence[LabelledCommand]) -> Iterator[Answer]:
        for command in {id(command.skills): command for command in rows}.values():
            # Loads the models. A bad catalogue or server ends the run here, and is not counted as mistakes.
            self.gateway.call(api.INTERPRET, _request(command, "spin the top", None))
        return (_answer(self.gateway, command) for command in rows)

    def figures(self, answers: Sequence[Answer]) -> Figures:
        return _summary(self.gateway, answers)

    def mistake(self, answer: Answer) -> str:
        return "" if answer.command.expect is None or answer.grade == "exact" else _mistake(answer)

    def record(self, answer: Answer) -> dict[str, Any]:
        command, result = answer.command, answer.result
        reply = ErrorReply.of(result) if isinstance(result, SyllogError) else result
        right = None if command.expect is None else answer.grade == "exact"
        return {
            "id": command.id,
            "text": command.text,
            "right": right,
            "reply": reply.model_dump(mode="json"),
        }


def _request(command: LabelledCommand, text: str, context: Context | None) -> InterpretRequest:
    fields = {"text": text, "skills": command.skills, "things": command.things, "context": context}
    return wire.validate(InterpretRequest, fields)


def _one_thing_each(calls: Sequence[Call], order: Callable[[list[str]], list[str]]) -> list[Call]:
    """A step over several `ids` counts as one step for each."""
    single = []
    for skill, args in calls:
        options = [
            [slot | {"id": name, "ids": None} for name in order(slot["ids"])] if slot.get("ids") else [slot]
            for slot in args.values()
        ]
        single += [(skill, dict(zip(args, slots, strict=True))) for slots in product(*options)]
    return single


def _is_as_labelled(call: Call, label: Call) -> bool:
    (skill, args), (wanted, slots) = call, label
    return (skill, args.keys()) == (wanted, slots.keys()) and all(
        _has_field(args[name], field, value)
        for name, fields in slots.items()
        for field, value in fields.items()
    )


def _has_field(slot: dict[str, Any], field: str, value: Any) -> bool:
    """A head that is an amount is compared by its value: the label "2" fits "two"."""
    found = slot.get(field)
    if field == "head" and found != value and (amount := parse_quantity(value)):
        return parse_amount(str(found)) is not None and _has_field(slot, "value", float(amount.value))
    return (
        math.isclose(found, value)
        if isinstance(found, float) and isinstance(value, int | float)
        else found == value
    )


def _is_covered(command: LabelledCommand) -> bool:
    names = {skill.get("name") for skill in command.skills}
    return not command.has_frames or all(frame in names for frame, _ in command.expect or ())


def _answer(gateway: Gateway, command: LabelledCommand) -> Answer:
    start = time.perf_counter()
    result: Interpretation | SyllogError
    try:
        context = None
        for text in command.earlier:
            context = gateway.call(api.INTERPRET, _request(command, text, context)).context
        start = time.perf_counter()
        request = _request(command, command.text, context)
        result, _ = timed(gateway, api.INTERPRET, request)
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
        return Counter((frame, role, slot["head"]) for frame, roles in calls for role, slot in roles.items())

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


def _shown(slot: dict[str, Any]) -> str:
    name = slot.get("id") or " ".join(slot.get("ids") or ()) or slot.get("head", "")
    return name if slot.get("value") is None else f"{name} [{slot['value']:g}]".strip()


def _mistake(answer: Answer) -> str:
    def show(calls: Sequence[Call]) -> str:
        return "; ".join(
            f"{skill}({', '.join(f'{name}={_shown(slot)}' for name, slot in args.items())})"
            for skill, args in calls
        )

    result = answer.result
    why = result.message if isinstance(result, SyllogError) else f"{result.status}: {result.reason}"
    return (
        f"{answer.command.id}  {' / '.join([*answer.command.earlier, answer.command.text])}\n"
        f"  expected {show(answer.expected) or 'nothing'}\n"
        f"  got      {show(answer.calls) or why}\n"
    )

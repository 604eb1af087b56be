"""A plan as drafts of steps, and the drafts as the reply: steps to run, or a question to ask first."""

from collections.abc import Iterable, Sequence

from syllog.limits import MAX_ITEMS
from syllog.meaning.acts import SpeechAct
from syllog.meaning.phrases import Word
from syllog.models.robot import (
    MAX_ALTERNATIVES,
    Context,
    Draft,
    Interpretation,
    MissingSlot,
    Options,
    Slot,
    Step,
)
from syllog_robot.catalogue.catalogue import Catalogue
from syllog_robot.matching.choice import Choice
from syllog_robot.matching.naming import with_ids
from syllog_robot.planning import questions
from syllog_robot.planning.planner import Move, Plan
from syllog_robot.things.directory import Directory

_REMARKS = {
    SpeechAct.QUESTION: "a question",
    SpeechAct.ASSERTION: "a statement",
    SpeechAct.MENTION: "a phrase with no verb",
}


def drafts_of(plan: Plan) -> list[Options]:
    return [[[_draft(choice, move) for choice in option] for option in move.options] for move in plan.moves]


def _draft(choice: Choice, move: Move) -> Draft:
    too_many = [name for name, ids in choice.unclear.items() if len(ids) > MAX_ITEMS]
    return Draft(
        skill=choice.skill,
        example=choice.route.pattern.example,
        verb=choice.route.sense.wording,
        args=choice.args,
        score=round(min(1.0, 1 - choice.route.remoteness / 2, 1 - choice.cost), 2),
        why=choice.route.why,
        missing=choice.missing + too_many,
        unclear={name: ids for name, ids in choice.unclear.items() if name not in too_many},
        guard=" and ".join(move.guards) or None,
        is_otherwise=move.is_otherwise,
    )


def without_steps(plan: Plan) -> Interpretation:
    if plan.forbidden:
        return Interpretation(status="prohibition", reason="it only says what not to do")
    what = _REMARKS[plan.remarks[0].act] if plan.remarks else "no request"
    return Interpretation(status="not_a_command", reason=f"it is {what}")


def reply(moves: list[Options], catalogue: Catalogue, directory: Directory | None) -> Interpretation:
    drafts = [draft for options in moves for draft in options[0]]
    lacking = [(draft, open_slots(draft)) for draft in drafts if open_slots(draft)]
    choice = next((options for options in moves if len(options) > 1), None)
    unclear = next(((draft, slot) for draft in drafts for slot in draft.unclear), None)
    result = Interpretation(status="ok")
    if choice and not all(any(map(open_slots, option)) for option in choice):
        result.status, result.reason = "ambiguous", "it can be taken in more than one way"
        result.alternatives = [
            steps(one for options in moves for one in (option if options is choice else options[0]))
            for option in choice[:MAX_ALTERNATIVES]
        ]
        result.question = questions.between(choice)
    elif lacking:
        result.status, result.held_steps = "incomplete", steps(drafts)
        result.missing = [
            MissingSlot(skill=draft.skill, slot=slot) for draft, some in lacking for slot in some
        ]
        reasons = (_why_open(draft, slot) for draft, some in lacking for slot in some)
        result.reason = "; ".join(dict.fromkeys(reasons))
        result.question = questions.for_slots(*lacking[0], catalogue)
    elif unclear and directory:
        draft, slot = unclear
        said, ids = draft.args[slot], draft.unclear[slot]
        result.status = "ambiguous"
        result.reason = f'"{said.text}" ' + ("may name several things" if ids[1:] else f"may not be {ids[0]}")
        result.alternatives = [
            steps(_naming(one, said, name) for one in drafts) for name in ids[:MAX_ALTERNATIVES]
        ]
        result.question = questions.which(said, ids, directory)
    elif guards := [draft.guard for draft in drafts if draft.guard and not draft.is_otherwise]:
        result.status, result.reason = "conditional", "the steps depend on a condition"
        result.guard = " and ".join(dict.fromkeys(part for guard in guards for part in _parts(guard, guards)))
        result.guarded_steps = steps(draft for draft in drafts if not draft.is_otherwise)
        if any(draft.is_otherwise for draft in drafts):
            result.otherwise_steps = steps(draft for draft in drafts if not draft.guard or draft.is_otherwise)
    else:
        result.steps = steps(drafts)
    result.context = Context(moves=moves, is_pending=result.question is not None)
    return result


def _parts(guard: str, guards: Sequence[str]) -> list[str]:
    """A step's guard may be an earlier step's with one more condition."""
    shorter = next((other for other in guards if guard.startswith(f"{other} and ")), None)
    return [shorter, guard.removeprefix(f"{shorter} and ")] if shorter else [guard]


def open_slots(draft: Draft) -> list[str]:
    """Those that were left out, and those whose words fit no known thing."""
    return draft.missing + [slot for slot, ids in draft.unclear.items() if not ids]


def _why_open(draft: Draft, slot: str) -> str:
    if slot in draft.missing:
        return f"{draft.skill} needs its {slot}"
    return f'no known thing is "{draft.args[slot].text}"'


def _naming(draft: Draft, said: Slot, name: str) -> Draft:
    same = {
        slot: with_ids(draft.args[slot], [name])
        for slot in draft.unclear
        if draft.args[slot].text == said.text
    }
    return draft.model_copy(update={"args": draft.args | same})


def steps(drafts: Iterable[Draft]) -> list[Step]:
    return [
        Step(skill=one.skill, args=one.args, score=one.score, why=one.why, guard=one.guard) for one in drafts
    ]


def spelt(words: Iterable[Word], text: str) -> list[str]:
    spans = sorted({(word.start, word.end) for word in words if any(map(str.isalnum, word.text))})
    return [text[start:end] for start, end in spans if start >= 0]

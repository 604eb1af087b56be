"""Puts each step to the site's rules."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice, product

from syllog import deadline
from syllog.errors import LimitExceeded
from syllog.limits import MAX_ITEMS
from syllog.meaning import queries
from syllog.meaning.phrases import Role
from syllog.models.robot import Draft, Interpretation, Slot, Step
from syllog.models.sites import Decision
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.naming import ids_of
from syllog_robot.matching.slots import is_amount
from syllog_robot.planning.context import pattern_of
from syllog_robot.ports import Site
from syllog_robot.things.directory import Directory

_SEVERITY = {"permit": 0, "undetermined": 1, "deny": 2}
_INTO = ("to", "into", "in")
_LIFTING, _TRAVELLING = ("take", "fetch", "remove"), ("go", "follow", "push", "pull", "herd")
_PREPOSITIONS = {Role.RECIPIENT: "to", Role.GOAL: "to", Role.PLACE: "in", Role.SOURCE: "from"}


class Decider:
    def __init__(self, site: Site, actor: str, now: datetime | None, catalogue: Catalogue) -> None:
        self._site, self._actor, self._now, self._catalogue = site, actor, now, catalogue
        self._decided: dict[queries.Step, Decision] = {}

    def check(self, result: Interpretation) -> None:
        """Gives each step its decision, and withholds them all unless all are permitted."""
        if result.status not in ("ok", "conditional") or not result.context:
            return
        drafts = [draft for options in result.context.moves for draft in options[0]]
        decisions = [self._decide(draft) for draft in drafts]
        steps = [*result.steps, *result.guarded_steps, *result.otherwise_steps]
        for step in steps:
            found = next(one for draft, one in zip(drafts, decisions, strict=True) if _is_of(step, draft))
            step.decision, step.rules, step.duties = found.decision, found.rules, found.duties
            step.missing, step.because = found.missing, found.because
        worst = max(steps, key=lambda step: _SEVERITY[step.decision or "undetermined"])
        if worst.decision != "permit":
            result.status = "forbidden" if worst.decision == "deny" else "undetermined"
            result.reason, result.held_steps = _reason(worst), steps
            result.steps, result.guarded_steps, result.otherwise_steps, result.guard = [], [], [], None

    def _decide(self, draft: Draft) -> Decision:
        """A step over several things needs permission for each."""
        values = [ids_of(slot) or [slot.head] for slot in draft.args.values()]
        rows = list(islice(product(*values), MAX_ITEMS + 1))
        if len(rows) > MAX_ITEMS:
            raise LimitExceeded("too_many_items", f"a step may be checked for {MAX_ITEMS} things at most")
        return _gravest([self._decide_one(draft, dict(zip(draft.args, row, strict=True))) for row in rows])

    def _decide_one(self, draft: Draft, names: dict[str, str]) -> Decision:
        """A rule about any wording of the skill is about the skill, so a paraphrase gets round nothing."""
        deadline.check()
        acts = list(dict.fromkeys(self._act(pattern, draft, names) for pattern in self._wordings(draft)))
        parts = list(_parts(acts[0], pattern_of(draft, self._catalogue), self._site.directory))
        for act in (*acts, *parts):
            if (found := self._decision(act)).decision == "deny" and found.rules:
                return found
        decisions, of_parts = ([self._decision(act) for act in some] for some in (acts, parts))
        own, implied = ([one for one in some if one.rules or one.missing] for some in (decisions, of_parts))
        # Where no rule speaks of the skill itself, it is permitted only if each of its parts is.
        is_covered = own or (parts and len(implied) == len(parts))
        return _gravest(own + implied + ([] if is_covered else decisions[:1]))

    def _decision(self, act: queries.Step) -> Decision:
        if act not in self._decided:
            self._decided[act] = self._site.decide(act, self._now)
        return self._decided[act]

    def _wordings(self, draft: Draft) -> Iterator[Pattern]:
        own = pattern_of(draft, self._catalogue)
        yield own
        for example in dict.fromkeys(one.example for one in self._catalogue.by_skill[draft.skill]):
            pattern = self._catalogue.pattern(draft.skill, example)
            one, other = own.sense.action, pattern.sense.action
            is_opposite = (one.opposite or None) == other.name or (other.opposite or None) == one.name
            slots = {slot for element in pattern.elements for slot in element.slots}
            if pattern.sense.wording and not is_opposite and slots >= draft.args.keys():
                yield pattern

    def _act(self, pattern: Pattern, draft: Draft, names: dict[str, str]) -> queries.Step:
        verb, patient = [pattern.sense.wording or draft.skill], None
        relations: list[tuple[str, str]] = []
        amounts: list[tuple[str, float, str | None]] = []
        for element in pattern.elements:
            name = element.slot or element.modifier_slot
            slot, count = draft.args.get(name), draft.args.get(element.count_slot)
            if element.is_word:
                verb.append(element.literal[0])
            elif slot and slot.value is not None and is_amount(slot) and not element.literal:
                amounts.append((element.relation, slot.value, slot.base_unit))
            elif slot or (element.literal and not element.is_optional):
                thing = (
                    names[name] if slot and (ids_of(slot) or not element.literal) else _spelt(element, slot)
                )
                if element.role is Role.OBJECT:
                    patient = thing
                else:
                    relations.append((element.relation or _PREPOSITIONS.get(element.role, ""), thing))
                if (counted := count or slot) and counted.value is not None and not element.literal:
                    amounts.append(("", counted.value, counted.base_unit))
        return queries.Step(self._actor, " ".join(verb), patient, tuple(relations), tuple(amounts))


def _parts(act: queries.Step, pattern: Pattern, directory: Directory) -> Iterator[queries.Step]:
    """To take a pallet to a zone, a robot lifts the one and enters the other."""
    action = pattern.sense.action
    goals = [thing for relation, thing in act.relations if relation in _INTO]
    if speeds := tuple(amount for amount in act.amounts if amount[2] == "m/s" and goals):
        yield queries.Step(act.actor, "travel", amounts=speeds)
    if act.object in directory.things and action.handles and (goals or action.name in _LIFTING):
        yield queries.Step(act.actor, "lift", act.object)
    if action.name in _TRAVELLING or (action.handles and action.name != "put") or action.leads:
        yield from (queries.Step(act.actor, "enter", thing) for thing in goals)
        sources = (thing for relation, thing in act.relations if relation == "from")
        yield from (queries.Step(act.actor, "enter", thing) for thing in sources if action.handles)


def _spelt(element: Element, slot: Slot | None) -> str:
    return " ".join([*element.literal, *([slot.head] if slot else [])])


def _is_of(step: Step, draft: Draft) -> bool:
    return (step.skill, step.args) == (draft.skill, draft.args)


def _gravest(decisions: Sequence[Decision]) -> Decision:
    label = max((one.decision for one in decisions), key=_SEVERITY.__getitem__)
    alike = [one for one in decisions if one.decision == label]
    fields = ("rules", "duties", "missing", "because")
    merged = {
        name: list(dict.fromkeys(item for one in alike for item in getattr(one, name))) for name in fields
    }
    return alike[0].model_copy(update=merged)


def _reason(step: Step) -> str:
    rules = f"rule{'s' * (len(step.rules) > 1)} {', '.join(step.rules)}"
    if step.decision == "deny":
        return f"{step.skill} is forbidden by " + (rules if step.rules else "the site's default")
    if step.missing:
        return f"whether {step.skill} is permitted turns on: {'; '.join(step.missing)}"
    return f"no rule permits {step.skill}"

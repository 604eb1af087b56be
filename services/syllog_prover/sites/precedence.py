"""Which norm outranks which, and which norms conflict. Both rest on one condition implying another."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from syllog import deadline
from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, OBJECT, Condition, Name, all_of, conjuncts
from syllog.meaning.norms import ANY_ACT, BE_IN, DEFINED, ENTER, Norm, ReadRule
from syllog.meaning.times import DAY, Period
from syllog.models.sites import Conflict
from syllog_prover.sites.search import COMPARISONS
from syllog_prover.sites.situation import Situation

_PLACE_VERBS = {ENTER, BE_IN}
_DEEPEST = 12
_MOST_CONFLICTS = 200


def outranks(situation: Situation, permission: Norm, prohibition: Norm) -> bool:
    """Whether the permission is an exception to the prohibition, or is about a strictly narrower case."""
    if not set(permission.overrides).isdisjoint(prohibition.labels):
        return True
    if prohibition.verb == ANY_ACT and prohibition.condition == c.ALWAYS:  # "anything else is forbidden"
        return True
    if not set(permission.subject_to).isdisjoint(prohibition.labels):
        return False
    logic = _Implication(situation, prohibition.verb in _PLACE_VERBS)
    if not logic.holds(permission.condition, prohibition.condition):
        return False
    return not _share_act(permission, prohibition) or not logic.holds(
        prohibition.condition, permission.condition
    )


def _share_act(first: Norm, second: Norm) -> bool:
    return first.verb == second.verb or {first.verb, second.verb} <= _PLACE_VERBS


def conflicts(situation: Situation, rules: Sequence[ReadRule]) -> list[Conflict]:
    found: dict[tuple[str, str], str] = {}
    for first, second in combinations([rule for rule in rules if rule.norms or rule.definitions], 2):
        deadline.check()
        for because in (*_clashes(situation, first, second), *_clashes(situation, second, first)):
            found.setdefault((first.id, second.id), because)
        if len(found) == _MOST_CONFLICTS:
            break
    return [Conflict(rules=list(pair), because=because) for pair, because in found.items()]


def _clashes(situation: Situation, rule: ReadRule, other: ReadRule) -> Iterator[str]:
    logic = _Implication(situation, False)
    for norm in rule.norms:
        for ban in other.norms:
            if ban.force != "prohibition" or norm.force == "prohibition" or norm.verb == ANY_ACT:
                continue
            if not _share_act(norm, ban) or not set(norm.overrides).isdisjoint(ban.labels):
                continue
            if norm.force == "duty":
                if "required" in norm.labels and logic.holds(norm.condition, ban.condition):
                    yield f"Rule {rule.id} requires what rule {other.id} forbids."
            elif outranks(situation, norm, ban):
                yield (
                    f"Rule {rule.id} permits a case that rule {other.id} forbids, and does not say "
                    f"that it is an "
                    f"exception. Rule {rule.id} wins, as its case is narrower."
                )
            elif logic.holds(norm.condition, ban.condition) or _limits_overlap(logic, norm, ban):
                yield f"Rule {rule.id} permits what rule {other.id} forbids. The prohibition wins."
    for mine in rule.definitions:
        for theirs in other.definitions:
            is_same_term = mine.term == theirs.term and mine.both_ways and theirs.both_ways
            if (
                is_same_term
                and logic.holds(mine.domain, theirs.domain)
                and mine.condition != theirs.condition
            ):
                yield (
                    f"Rules {rule.id} and {other.id} define “{mine.term}” differently. Meeting either is "
                    f"enough."
                )


def _limits_overlap(logic: "_Implication", permission: Norm, ban: Norm) -> bool:
    """ "May travel at up to 2 m/s" and "must not exceed 1 m/s", said of the same things."""
    limits, cases = [], []
    for norm in (permission, ban):
        parts = conjuncts(norm.condition)
        limits.append([part for part in parts if isinstance(part, c.Compared | c.During)])
        cases.append(all_of(part for part in parts if part not in limits[-1]))
    if len(limits[0]) != 1 or len(limits[1]) != 1 or not logic.holds(cases[0], cases[1]):
        return False
    match limits[0][0], limits[1][0]:
        case c.During(period), c.During(other):
            return not _minutes(period).isdisjoint(_minutes(other))
        case (c.Compared(left) as allowed, c.Compared(other_left) as banned) if left == other_left:
            return not logic.holds(allowed, c.negated(banned))
    return False


def _minutes(period: Period) -> set[int]:
    """Of the week."""
    of_day = [m for m in range(DAY) if not period.windows or any(one.contains(m) for one in period.windows)]
    return {day * DAY + minute for day in period.days for minute in of_day}


class _Implication:
    """Sound but not complete. Of the rows it uses only what lasts: types, and which place is in which."""

    def __init__(self, situation: Situation, of_entering: bool) -> None:
        self._situation, self._of_entering = situation, of_entering

    def holds(self, given: Condition, goal: Condition, depth: int = 0) -> bool:
        deadline.check()
        if given == goal or depth > _DEEPEST:
            return given == goal
        if isinstance(goal, c.All):
            return all(self.holds(given, part, depth) for part in goal.parts)
        parts = conjuncts(given)
        if any(self._follows(part, goal, depth + 1) for part in parts):
            return True
        if isinstance(goal, c.Either) and any(self.holds(given, part, depth + 1) for part in goal.parts):
            return True
        # "A or B" implies what each does, with the rest of the case.
        choice = next((part for part in parts if isinstance(part, c.Either)), None)
        rest = [part for part in parts if part is not choice]
        return choice is not None and all(
            self.holds(all_of([*rest, one]), goal, depth + 3) for one in choice.parts
        )

    def _follows(self, given: Condition, goal: Condition, depth: int) -> bool:
        match given, goal:
            case _ if given == goal:
                return True
            case c.OfKind(thing, _, types), c.OfKind(other, _, wider):
                return (
                    thing == other
                    and set(types) - {given.word} <= set(wider)
                    and bool(set(types) & set(wider))
                )
            case c.OfKind(thing, _, types, ()), c.Not(c.OfKind(other, _, others, doubtful)):
                return thing == other and set(types).isdisjoint({*others, *doubtful})
            case c.Among(str(variable), names), _ if all(isinstance(name, Name) for name in names):
                return all(
                    self._is_lasting_truth(goal, variable, self._situation.thing(one, {})) for one in names
                )
            case c.Compared(left, relation, c.Quantity(value, unit)), c.Compared(
                other_left, wider, c.Quantity(limit, other_unit)
            ):
                is_alike = (left, unit) == (other_left, other_unit) and relation[0] in (wider[0], "=")
                return is_alike and (
                    COMPARISONS[wider](value, limit) or (value == limit and "=" not in relation)
                )
            case c.During(period), c.During(other):
                return _minutes(period) <= _minutes(other)
            case c.During(period), c.Not(c.During(other)):
                return _minutes(period).isdisjoint(_minutes(other))
            case c.Not(inner), c.Not(other):
                return self.holds(other, inner, depth)
            case c.Some(variable, inner, count), c.Some(other_variable, other, fewer):
                return count >= fewer and self.holds(
                    inner, c.substituted(other, {other_variable: variable}), depth
                )
            case c.HappensIn(Name() as place), c.HappensIn() | c.Some():
                return (
                    bool(self._situation.truth(goal, {c.PLACE: self._situation.thing(place, {})}))
                    and any(
                        isinstance(part, c.HappensIn) for part in conjuncts(getattr(goal, "condition", goal))
                    )
                    and all(
                        isinstance(part, c.HappensIn | c.OfKind | c.Some | c.All) for part in c.within(goal)
                    )
                )
            case c.Defined(thing, term), _:
                definitions = self._situation.definitions.get(term, ())
                meanings = [
                    c.substituted(one.condition, {DEFINED: thing}) for one in definitions if one.both_ways
                ]
                return bool(meanings) and all(self.holds(meaning, goal, depth + 3) for meaning in meanings)
        return False

    def _is_lasting_truth(self, goal: Condition, variable: str, thing: str) -> bool:
        lasting: tuple[type, ...] = (c.OfKind, c.Among, c.Not, c.All, c.Either)
        is_place = self._of_entering and variable == OBJECT
        if is_place:
            lasting += (c.Inside, c.HappensIn, c.Some)
        if not all(isinstance(part, lasting) for part in c.within(goal)):
            return False
        if any(isinstance(part, c.Some) and not _is_around(part) for part in c.within(goal)):
            return False
        things = (
            [thing, *self._situation.places(thing)[0]] if is_place and type(goal) is not c.Not else [thing]
        )
        scene = {c.PLACE: thing} if variable != ACTOR and is_place else {}
        return any(self._situation.truth(goal, {variable: one, **scene}) for one in things)


def _is_around(exists: c.Some) -> bool:
    """Whether it speaks of a place round the act, and not of what comes and goes in one."""
    places = [part.place for part in conjuncts(exists.condition) if isinstance(part, c.Inside | c.HappensIn)]
    return places == [exists.variable]

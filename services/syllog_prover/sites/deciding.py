"""May this act be done? Never `permit` on doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, Act, Condition, all_of, conjuncts
from syllog.meaning.norms import (
    ANY_ACT,
    BE_IN,
    ENTER,
    INVOLVED,
    LEAVE,
    PUT,
    SPEED,
    TRAVEL,
    Norm,
    ReadRule,
)
from syllog.meaning.wording import listed, sentence
from syllog.models.sites import Decision, DecisionLabel
from syllog_prover.sites.book import AT_ANY_SPEED, Book
from syllog_prover.sites.precedence import outranks
from syllog_prover.sites.reasons import reasons
from syllog_prover.sites.rows import Row
from syllog_prover.sites.situation import Bindings, Situation, Truth, every, opposite, some

_NOT_THERE_YET = c.Not(c.Inside(ACTOR, OBJECT))
_NESTING = [
    (inners.split(), outers.split())
    for inners, outers in (
        (
            "aisle lane row bay rack shelf dock stand berth cell bench slot",
            "zone area yard hall block field sector section apron quay terminal wing floor building",
        ),
        ("room corridor", "ward wing department floor building zone"),
    )
]
_SILENT = {
    "permit": "No rule forbids it, and the site's default is to permit.",
    "deny": "No rule permits it, and the site's default is to deny.",
    "undetermined": "No rule permits or forbids it, and the site has no default.",
}


class _Aspect(NamedTuple):
    """One thing that an act amounts to, if `provided` holds: to enter an aisle is to enter its zone."""

    verbs: Sequence[str]
    bindings: Bindings
    provided: Condition = c.ALWAYS
    note: str = ""
    # For a place round the one that was asked about: the role, which a norm must describe to bear on it.
    described: str = ""


class _Finding(NamedTuple):
    rule: ReadRule
    norm: Norm
    condition: Condition
    aspect: _Aspect
    truth: Truth


@dataclass
class _Weighing:
    permissions: list[_Finding] = field(default_factory=list)
    prohibitions: list[_Finding] = field(default_factory=list)  # those that nothing is known to outrank
    exceptions: list[tuple[_Finding, _Finding]] = field(default_factory=list)  # with what each outranks
    duties: list[_Finding] = field(default_factory=list)
    unread: list[ReadRule] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)


class Decider:
    def __init__(self, book: Book, default: DecisionLabel, situation: Situation) -> None:
        self._book, self._default, self._situation = book, default, situation

    def label(self, act: Act, bindings: Bindings) -> DecisionLabel:
        return self._label(self._weigh(act, bindings))

    def decide(self, act: Act, bindings: Bindings) -> Decision:
        weighing = self._weigh(act, bindings)
        decision = Decision(decision=(label := self._label(weighing)))
        if label == "undetermined":
            self._explain_doubt(weighing, decision)
        elif label == "permit":
            self._explain_permit(weighing, decision)
        else:
            self._cite([one for one in weighing.prohibitions if one.truth], "forbids it", decision)
        if not decision.rules and not decision.missing:
            near = [one for one in weighing.permissions if label != "permit" and self._concerns(one)]
            self._cite(near, "does not permit it", decision)
            decision.because.append(_SILENT[self._default])
        if label != "deny":
            decision.duties = list(dict.fromkeys(one.norm.duty for one in weighing.duties))
        return decision

    def _label(self, weighing: _Weighing) -> DecisionLabel:
        forbidden = some(one.truth for one in weighing.prohibitions)
        permitted = some(one.truth for one in weighing.permissions)
        is_denied = forbidden or (permitted is False and self._default == "deny")
        if weighing.unread:
            may_permit = any(doubt.may_permit for rule in weighing.unread for doubt in rule.doubts)
            return "deny" if is_denied and not may_permit else "undetermined"
        if is_denied:
            return "deny"
        is_free = self._default == "permit" and not weighing.strangers
        return "permit" if forbidden is False and (permitted or is_free) else "undetermined"

    def _weigh(self, act: Act, outer: Bindings) -> _Weighing:
        situation, weighing = self._situation, _Weighing()
        situation.amounts = act.amounts
        bindings = {role: situation.thing(referent, outer) for role, referent in act.roles}
        weighing.strangers = [thing for thing in bindings.values() if situation.row(thing) is None]
        if PLACE in bindings and OBJECT not in bindings:
            situation.move(bindings[ACTOR], bindings[PLACE])
        aspects = list(self._aspects(act, bindings))
        findings = [finding for aspect in aspects for finding in self._findings(aspect, aspect is aspects[0])]
        allowing = [one for one in findings if one.norm.force == "permission"]
        weighing.permissions = [one for one in allowing if one.aspect is aspects[0]]
        for finding in findings:
            if finding.truth is False or finding.norm.force == "permission":
                continue
            if finding.norm.force == "duty":
                weighing.duties += [finding] if finding.truth or finding.aspect is aspects[0] else []
                continue
            exceptions = [
                one
                for one in allowing
                if one.truth is not False
                and one.aspect in (aspects[0], finding.aspect)
                and outranks(situation, one.norm, finding.norm)
            ]
            weighing.exceptions += [(one, finding) for one in exceptions]
            truth = every([finding.truth, opposite(some(one.truth for one in exceptions))])
            if truth is not False:
                weighing.prohibitions.append(finding._replace(truth=truth))
        weighing.unread = [rule for rule in self._book.unread if self._may_bear(rule, aspects)]
        return weighing

    def _findings(self, aspect: _Aspect, is_main: bool) -> Iterator[_Finding]:
        """The norms that may apply, and for the act itself the permissions that do not."""
        situation, bindings = self._situation, aspect.bindings
        known: dict[int, Truth] = {}  # rules share most of their conjuncts
        for verb in aspect.verbs:
            for rule, norm, parts, described, needs_object in self._book.norms.get(verb, ()):
                if (aspect.described and aspect.described not in described) or (
                    needs_object and OBJECT not in bindings
                ):
                    continue
                truth: Truth = True
                for number, part in parts:
                    if number not in known:
                        known[number] = situation.truth(part, bindings)
                    if not known[number] and (truth := known[number]) is False:
                        break
                condition = norm.condition
                if truth is not False and aspect.provided is not c.ALWAYS:
                    condition = all_of([condition, aspect.provided])
                    truth = every([truth, situation.truth(aspect.provided, bindings)])
                if truth is not False or (is_main and norm.force == "permission"):
                    yield _Finding(rule, norm, condition, aspect, truth)

    def _aspects(self, act: Act, bindings: Bindings) -> Iterator[_Aspect]:
        """The first is the act itself. The others can forbid it, but cannot permit it."""
        verbs = [act.verb, *act.broader, *[BE_IN] * (act.verb == ENTER), ANY_ACT]
        yield _Aspect(verbs, bindings)
        if TRAVEL not in verbs and any(amount.base_unit == SPEED for amount in act.amounts):
            yield _Aspect([TRAVEL], bindings)
        elif ENTER in verbs:
            yield _Aspect([AT_ANY_SPEED], bindings)
        yield _Aspect(act.implied, bindings, described=OBJECT)
        if OBJECT in bindings and GOAL in bindings and (act.moves_actor or PUT in verbs):
            yield _Aspect([PUT] * (PUT not in verbs), bindings)
            for around in self._situation.places(bindings[GOAL])[0]:
                note = f"{bindings[GOAL]} is in {around}."
                yield _Aspect(list({*verbs, PUT}), {**bindings, GOAL: around}, c.ALWAYS, note, GOAL)
        if act.verb not in self._book.norms:
            for verb in act.similar:
                yield _Aspect(
                    [verb], bindings, c.Unmatched(None, act.verb), f"To {act.verb} may be to {verb}."
                )
        actor = {ACTOR: bindings[ACTOR]}
        destination = bindings.get(OBJECT if ENTER in verbs else GOAL if act.moves_actor else "")
        if destination and LEAVE in self._book.norms:
            here, unplaced = self._situation.places(bindings[ACTOR])
            there = [destination, *self._situation.places(destination)[0]]
            for left in [*(place for place in here if place not in there), *[""] * bool(unplaced)]:
                yield _Aspect(
                    [LEAVE], {**actor, OBJECT: left}, note=f"To go there is to leave {left or 'where it is'}."
                )
        for place in filter(None, dict.fromkeys([destination, bindings.get(PLACE)])):
            for around in self._surroundings(place):
                if ENTER in verbs and around == destination:
                    continue
                is_guess = around != place and around in self._situation.imagined
                note = "" if around == place else f"{place} {'may be' if is_guess else 'is'} in {around}."
                entry = {**actor, OBJECT: around, PLACE: around}
                provided: Condition = c.Inside(c.Name(place), OBJECT) if is_guess else c.ALWAYS
                yield _Aspect([BE_IN], entry, provided, note, OBJECT)
                if place == destination:
                    yield _Aspect(
                        [ENTER], entry, all_of([provided, _NOT_THERE_YET]), note, OBJECT * (around != place)
                    )

    def _surroundings(self, place: str) -> list[str]:
        """A place that is not known to be in any may be in one such as others of its type are in."""
        situation = self._situation
        around, unplaced = situation.places(place)
        found = [place, *around]
        if ENTER in self._book.norms or BE_IN in self._book.norms:
            kinds = [row.type for thing in unplaced if (row := situation.row(thing))]
            for kind in kinds:
                for outer in sorted(situation.rows.holding_types(kind) or self._usually_round(kind)):
                    if (name := f"some {outer}") not in found:
                        situation.imagined[name] = Row(name, outer, (), {})
                        found.append(name)
                        kinds.append(outer)
        return found

    def _usually_round(self, kind: str) -> list[str]:
        """An aisle may be in a zone, even when no row says so of any aisle."""
        heads = {name: name.rpartition(" ")[2] for name in (kind, *self._situation.rows.by_type)}
        wider = {outer for inners, outers in _NESTING if heads[kind] in inners for outer in outers}
        return [name for name, head in heads.items() if head in wider]

    def _may_bear(self, rule: ReadRule, aspects: list[_Aspect]) -> bool:
        situation = self._situation
        things = list(aspects[0].bindings.values())
        things += [place for thing in things for place in situation.places(thing)[0]]
        is_placed = not any(situation.places(thing)[1] for thing in aspects[0].bindings.values())
        return any(
            situation.truth(doubt.condition, {**aspect.bindings, INVOLVED: thing}) is not False
            for doubt in rule.doubts
            for aspect in aspects
            if not doubt.verbs or not set(doubt.verbs).isdisjoint(aspect.verbs)
            for thing in (things if is_placed else [*things, ""])
        )

    def _concerns(self, finding: _Finding) -> bool:
        """Whether the norm is about these things, whatever their state."""
        heads = (c.OfKind, c.Among, c.Either)
        parts = [p for p in conjuncts(finding.condition) if all(isinstance(q, heads) for q in c.within(p))]
        return bool(self._situation.truth(all_of(parts), finding.aspect.bindings))

    def _cite(self, findings: list[_Finding], outcome: str, decision: Decision) -> None:
        for finding in findings:
            if finding.rule.id not in decision.rules:
                decision.rules.append(finding.rule.id)
                facts = reasons(self._situation, finding.condition, finding.aspect.bindings)
                decision.because.append(f"{self._quoted(finding.rule, outcome)}")
                decision.because += [*filter(None, [finding.aspect.note]), *map(sentence, facts)]

    def _quoted(self, rule: ReadRule, outcome: str) -> str:
        return f"Rule {rule.id} {outcome}: “{self._book.texts[rule.id]}”"

    def _explain_permit(self, weighing: _Weighing, decision: Decision) -> None:
        for exception, ban in weighing.exceptions:
            if exception.truth:
                self._cite([exception], f"permits it, as an exception to rule {ban.rule.id}", decision)
        self._cite([one for one in weighing.permissions if one.truth], "permits it", decision)
        if decision.rules:
            decision.because.append(f"No {'other ' * bool(weighing.exceptions)}rule forbids it.")

    def _explain_doubt(self, weighing: _Weighing, decision: Decision) -> None:
        for rule in weighing.unread:
            decision.rules.append(rule.id)
            decision.missing.append(f"the meaning of rule {rule.id}, which was not understood")
            decision.because.append(self._quoted(rule, "was not understood, and might bear on it"))
        open_ = [(one, "may forbid it") for one in weighing.prohibitions if one.truth is None]
        open_ += [(one, "may be an exception") for one, _ in weighing.exceptions if one.truth is None]
        if self._default != "permit" and not any(one.truth for one in weighing.permissions):
            open_ += [(one, "may permit it") for one in weighing.permissions if one.truth is None]
        for finding, outcome in open_:
            is_open = self._situation.truth(finding.condition, finding.aspect.bindings) is None
            missing = reasons(self._situation, finding.condition, finding.aspect.bindings) if is_open else []
            if finding.rule.id not in decision.rules:
                decision.rules.append(finding.rule.id)
                decision.because.append(self._quoted(finding.rule, outcome))
            if missing := [fact for fact in missing if fact not in decision.missing]:
                decision.missing += missing
                decision.because += filter(None, [finding.aspect.note, f"That turns on {listed(missing)}."])
        for thing in weighing.strangers:
            if not any(f"what {thing} is" in fact for fact in decision.missing):
                decision.missing.append(f"what {thing} is: the site has no such thing")
                decision.because.append(f"The site has no thing called {thing}.")

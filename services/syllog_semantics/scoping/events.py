"""Events and states: their scope, their tense and aspect, and when they need no variable at all."""

from itertools import combinations
from typing import TYPE_CHECKING

from syllog.logic import times
from syllog.logic.terms import (
    TRUE,
    App,
    Binder,
    Const,
    Exists,
    Forall,
    Implies,
    Lambda,
    Not,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    free_variables,
    name_of,
    predicate_of,
    replace,
)
from syllog.logic.vocabulary import DEGREE, FUTURE, NOW, OBJECT, PAST, SUBJECT, TENSES
from syllog_semantics.scoping import qualifiers, scales
from syllog_semantics.scoping.implications import IMPLIED
from syllog_semantics.scoping.phrase import WEAK, scope_predicate
from syllog_semantics.scoping.scales import Manner
from syllog_semantics.scoping.scopes import Box, Place

if TYPE_CHECKING:
    from syllog_semantics.scoping.interpretation import Interpreter

_NOT_UPWARD = ("at_most", "fewer_than", "exactly")


class Events:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._out = interpreter
        self._survey = interpreter.survey
        self._standards: dict[Term, list[Term]] = {}  # event -> who else is taken to do the same

    def emit(self, term: Binder, place: Place, box: Box) -> None:
        if raised := _with_quantifier_raised(term):
            self._out.emit(raised, place, box)
            return
        start = len(box.parts)
        for name in term.variables:
            place = place.bind(Var(name), self._out.fresh(box))
        self._out.emit(term.body, place, box)
        for source in map(Var, term.variables):
            if self._survey.has("Formerly", source) or self._survey.has(FUTURE, source):
                _drop(atom(NOW, place.bindings[source]), start, box)
            if state := self._survey.marked.get(("State", source)):
                self._finish_state(source, *state, start=start, place=place, box=box)
            elif passive := self._survey.marked.get(("Passive", source)):
                self._finish_passive(source, *passive, start=start, place=place, box=box)
            elif self._survey.has(SUBJECT, source):
                self._finish_action(source, start, place, box)
            self._split_by_time(place.bindings[source], start, box)

    def _split_by_time(self, event: Term, start: int, box: Box) -> None:
        """ "On Monday and on Friday" are two events, but "at nine on Monday" is one."""
        dated = [
            part
            for part in box.parts[start:]
            if predicate_of(part) == times.AT_TIME and arguments_of(part)[0] == event
        ]
        for first, second in combinations(dated, 2):
            moments = [name_of(arguments_of(part)[1]) for part in (first, second)]
            if "before" in (times.order(*moments), times.order(*moments[::-1])) and second in box.parts:
                said = [
                    part for part in box.parts[start:] if event in arguments_of(part) and part not in dated
                ]
                twin = self._out.fresh(box)
                _drop(second, start, box)
                box.parts += [replace(part, {event: twin}) for part in (*said, second)]

    def happens_to_subject(self, event: Term) -> bool:
        """A door that opens is what gets opened. So who stops a belt does not thereby stop."""
        is_bare = not self._survey.has(OBJECT, event) and not self._survey.has("World", event)
        return is_bare and self.is_a(event, "@change_of_state")

    def is_unbounded(self, event: Term) -> bool:
        """States and activities may overlap, so that one is both before and after another."""
        survey = self._survey
        if survey.has("State", event) or survey.has("Progressive", event):
            return True
        return self.is_a(event, "@activity") and not any(
            host == event and survey.relations.get(thing) in (OBJECT, "to")
            for thing, host in survey.hosts.items()
        )

    def degree(self, scale: Term, host: Term, who: Term, *, place: Place) -> Term:
        survey = self._survey
        manner = self._manner(host, place) if survey.is_action(host) else Manner()
        holder = self._out.term(survey.subject_of(who) or who, place)
        self._out.postulates += scales.thresholds(name_of(scale), manner, self._out.grammar)
        if manner.verb:
            compared = self._out.term(survey.subjects[host], place) if who == host else holder
            if who != host or not place.upward:
                self._standards.setdefault(self._out.term(host, place), []).append(compared)
        return _graded(Const(manner.scale(name_of(scale))), [holder], place)

    def amount(self, scale: Term, host: Term, others: tuple[Term, ...], place: Place) -> Term:
        """A state's amount is its subject's. An action has its own: a robot moves many distances."""
        owner = host if self._survey.is_action(host) else self._survey.subject_of(host) or host
        self._out.postulates += scales.thresholds(name_of(scale), Manner(), self._out.grammar)
        return _graded(scale, [self._out.term(thing, place) for thing in (owner, *others)], place)

    def is_a(self, event: Term, word_class: str) -> bool:
        return word_class in self._out.grammar.classes.get(self._survey.heads.get(event, ""), ())

    def _manner(self, event: Term, place: Place) -> Manner:
        patient = self._out.term(self._survey.marked.get((OBJECT, event), (TRUE,))[0], place)
        is_named = type(patient) is Const and patient != TRUE and not self._survey.has("Passive", event)
        return Manner(self._survey.heads.get(event, ""), name_of(patient) if is_named else "")

    def _finish_state(
        self, source: Var, who: Term, quality: Term, *, start: int, place: Place, box: Box
    ) -> None:
        """A present state needs no variable of its own, unless it is modified: "is red" is red(x)."""
        assert isinstance(quality, Lambda)
        state, holder, bearer = place.bindings[source], self._out.term(who, place), Var(quality.variables[0])
        tenses, modifiers = _about(state, start, box)
        is_present = not tenses & {PAST, FUTURE}
        if is_present and self._is_confined(modifiers, predicate_of(quality.body), box):
            is_present = False
        else:
            _drop(atom(NOW, state), start, box)
        inside = place.bind(bearer, holder if is_present else state)
        if not is_present and bearer.name not in free_variables(quality.body):
            inside = inside._replace(world=state)  # "was allowed to go"
        said = Box()
        self._out.emit(quality.body, inside, said)
        box.variables += said.variables
        if is_present and not said.parts:  # "is in the box"
            box.parts[start:] = [replace(part, {state: holder}) for part in box.parts[start:]]
        elif not is_present or modifiers:
            self._out.say(SUBJECT, [state, holder], place, box)
            if is_present:
                box.parts += [replace(part, {holder: state}) for part in said.parts if type(part) is App]
        box.parts[start:] = scales.from_landmark([*box.parts[start:], *said.parts])
        if (tenses - {NOW} or modifiers) and any(DEGREE in constants(part) for part in box.parts[start:]):
            own: list[Term] = [atom(tense, state) for tense in sorted(tenses - {NOW})]
            known = [*box.parts, *self._out.presupposed]
            box.parts[start:] = qualifiers.on_occasion(
                box.parts[start:], own, modifiers, known, self._out.grammar
            )
            if not modifiers and not any(state in arguments_of(part) for part in said.parts):
                box.parts[start:] = [part for part in box.parts[start:] if state not in arguments_of(part)]
        if is_present and len(said.parts) == 1:
            self._keep_to_one_colour(said.parts[0], place, box)
        elif any(predicate_of(part) == times.EVER_SINCE for part in modifiers):  # it is so still
            self._out.emit(atom(IMPLIED, quality.body), place.bind(bearer, holder), box)

    def _is_confined(self, modifiers: list[Term], quality: str, box: Box) -> bool:
        known = [*box.parts, *self._out.presupposed] if modifiers else []
        return qualifiers.confine(modifiers, quality, known, self._out.grammar)

    def _keep_to_one_colour(self, said: Term, place: Place, box: Box) -> None:
        """A light that is simply said to be red is not green."""
        colours, colour = self._out.grammar.members["colour"], predicate_of(said)
        if colour not in colours or len(colours & set(self._survey.heads.values())) > 1 or place.world:
            return
        if place.upward:
            box.parts.append(atom(IMPLIED, atom(f"only_{colour}", *arguments_of(said))))
            thing = Var("x")
            for other in sorted(colours - {colour}):
                rule = Implies((atom(f"only_{colour}", thing), Not((atom(other, thing),))))
                self._out.postulate(Forall((thing.name,), rule))

    def _finish_passive(
        self, source: Var, who: Term, participle: Term, *, start: int, place: Place, box: Box
    ) -> None:
        """ "Is locked" and "a locked door" describe a state; "is being locked" and "is locked by" do not."""
        event = place.bindings[source]
        tenses, others = _about(event, start, box)
        has_agent = self._survey.has(SUBJECT, source) or any(predicate_of(part) == SUBJECT for part in others)
        is_nested = any(type(part) is not App for part in others)
        is_present = tenses == {NOW} or self._survey.has("Untensed", source)
        if self._survey.has("Progressive", source):
            self._leave_unfinished(source, start, place, box)
        elif is_present and not is_nested and not self._is_confined(others, name_of(participle), box):
            state = Box()
            self._out.say(name_of(participle), [self._out.term(who, place)], place, state)
            if len(others) <= 2 and not has_agent:  # only the verb and its object
                box.parts[start:] = [part for part in box.parts[start:] if event not in arguments_of(part)]
                box.parts += state.parts
            elif place.upward and not (has_agent and self.is_a(source, "@change_of_state")):
                box.parts.append(atom(IMPLIED, state.closed()))

    def _finish_action(self, source: Var, start: int, place: Place, box: Box) -> None:
        event, subject = place.bindings[source], self._out.term(self._survey.subjects[source], place)
        if self.happens_to_subject(source):
            self._out.say(OBJECT, [event, subject], place, box)
        if self._survey.has("Progressive", source):
            self._leave_unfinished(source, start, place, box)
        elif self._survey.has(NOW, source):
            for part in _about(event, start, box)[1]:
                if len(arguments_of(part)) == 1 and predicate_of(part) != self._survey.heads.get(source):
                    manner = self._manner(source, place)
                    self._out.postulates += scales.opposed_manners(
                        predicate_of(part), manner, self._out.grammar
                    )
        for standard in self._standards.get(event, ()):
            # "Ann runs faster than Luis" takes it for granted that Luis runs.
            atoms = [part for part in box.parts[start:] if event in arguments_of(part)]
            self._out.postulate(Exists((name_of(event),), replace(conjoin(atoms), {subject: standard})))

    def _leave_unfinished(self, source: Var, start: int, place: Place, box: Box) -> None:
        """Who was crossing the hall may never have crossed it."""
        is_past = atom(PAST, place.bindings[source]) in box.parts[start:]
        if is_past and self.is_a(source, "@accomplishment"):
            verb, event = self._survey.heads[source], place.bindings[source]
            box.parts[start:] = [
                atom(f"go_about_{verb}", *arguments_of(part)) if part == atom(verb, event) else part
                for part in box.parts[start:]
            ]


def _graded(scale: Term, things: list[Term], place: Place) -> Term:
    return atom(DEGREE, scale, *things, *([place.world] if place.world else []))


def _drop(unwanted: Term, start: int, box: Box) -> None:
    box.parts[start:] = [part for part in box.parts[start:] if part != unwanted]


def _about(event: Term, start: int, box: Box) -> tuple[set[str], list[Term]]:
    """The event's tenses, and whatever else has been said of it."""
    tenses, others = set(), []
    for part in box.parts[start:]:
        if predicate_of(part) in TENSES:
            tenses |= {predicate_of(part)} if arguments_of(part)[0] == event else set()
        elif event in arguments_of(part) or (
            type(part) is not App and name_of(event) in free_variables(part)
        ):
            others.append(part)
    return tenses, others


def _with_quantifier_raised(event: Binder) -> Term | None:
    """In "spoke to nobody" there is no speaking, and in "to everyone" there may be many."""
    parts = conjuncts(event.body)
    for part in parts:
        if predicate_of(part) != "Q" or scope_predicate(part) in ("Than", "Except", "Same"):
            continue
        restrictor, scope = arguments_of(part)
        if not (isinstance(restrictor, Lambda) and isinstance(scope, Lambda)):
            continue
        if any(map(_is_strong, conjuncts(restrictor.body))) and free_variables(restrictor).isdisjoint(
            event.variables
        ):
            said = conjuncts(scope.body)
            extras = [one for one in said if predicate_of(one) == "Also"]
            rest = [*(one for one in parts if one is not part), *(one for one in said if one not in extras)]
            return atom(
                "Q",
                restrictor,
                Lambda(scope.variables, conjoin([*extras, Exists(event.variables, conjoin(rest))])),
            )
    return None


def _is_strong(marker: Term) -> bool:
    if predicate_of(marker) == "Det":
        return name_of(arguments_of(marker)[1]) not in WEAK
    return predicate_of(marker) == "Count" and name_of(arguments_of(marker)[1]) in _NOT_UPWARD

"""Events and states: their scope, their tense and aspect, and when they need no variable at all."""

from itertools import combinations

from syllog.logic import times
from syllog.logic.terms import (
    App,
    Binder,
    Exists,
    Lambda,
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
from syllog.meaning.markers import Marker
from syllog_semantics.scoping import aspect, qualifiers, scales
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.drs import Context, Drs
from syllog_semantics.scoping.licensing import is_given_by
from syllog_semantics.scoping.phrase import WEAK, scope_predicate

_NOT_UPWARD = ("at_most", "fewer_than", "exactly")


class Events:
    def __init__(self, builder: Builder) -> None:
        self._out = builder
        self._survey = builder.survey

    def emit(self, term: Binder, context: Context, drs: Drs) -> None:
        if raised := _with_quantifier_raised(term):
            self._out.emit(raised, context, drs)
            return
        licensing = self._out.licensing
        for source in map(Var, term.variables):
            context = self._out.qualified(licensing.of_clause(source).opaque, context, drs)
            if self._survey.has(FUTURE, source):
                context = context._replace(is_future=True)
        start = len(drs.conditions)
        for name in term.variables:
            context = context.bind(Var(name), self._out.fresh(drs))
        self._out.emit(term.body, context, drs)
        for source in map(Var, term.variables):
            if self._survey.has(Marker.FORMERLY, source) or self._survey.has(FUTURE, source):
                _drop(atom(NOW, context.bindings[source]), start, drs)
            if state := self._survey.marked.get((Marker.STATE, source)):
                self._finish_state(source, *state, start=start, context=context, drs=drs)
            elif passive := self._survey.marked.get((Marker.PASSIVE, source)):
                self._finish_passive(source, *passive, start=start, context=context, drs=drs)
            elif self._survey.has(SUBJECT, source):
                self._finish_action(source, start, context, drs)
            if not state and source in self._survey.subjects:
                aspect.settle(source, start, context, drs, self._out)
            self._split_by_time(context.bindings[source], start, drs)

    def _split_by_time(self, event: Term, start: int, drs: Drs) -> None:
        """ "On Monday and on Friday" are two events, but "at nine on Monday" is one."""
        dated = [
            part
            for part in drs.conditions[start:]
            if predicate_of(part) == times.AT_TIME and arguments_of(part)[0] == event
        ]
        for first, second in combinations(dated, 2):
            moments = [name_of(arguments_of(part)[1]) for part in (first, second)]
            if "before" in (times.order(*moments), times.order(*moments[::-1])) and second in drs.conditions:
                said = [
                    part
                    for part in drs.conditions[start:]
                    if event in arguments_of(part) and part not in dated
                ]
                twin = self._out.fresh(drs)
                _drop(second, start, drs)
                drs.conditions += [replace(part, {event: twin}) for part in (*said, second)]

    def _finish_state(
        self, source: Var, who: Term, quality: Term, *, start: int, context: Context, drs: Drs
    ) -> None:
        """A present state needs no variable of its own, unless it is modified: "is red" is red(x)."""
        assert isinstance(quality, Lambda)
        state, holder, bearer = (
            context.bindings[source],
            self._out.term(who, context),
            Var(quality.variables[0]),
        )
        tenses, modifiers = _about(state, start, drs)
        is_present = not tenses & {PAST, FUTURE}
        confining = self._out.licensing.of_clause(source).confining
        if is_present and confining:
            is_present = False
        else:
            _drop(atom(NOW, state), start, drs)
        inside = context.bind(bearer, holder if is_present else state)
        if not is_present and bearer.name not in free_variables(quality.body):
            inside = inside._replace(world=state)  # "was allowed to go"
        said = Drs()
        self._out.emit(quality.body, inside, said)
        drs.variables += said.variables
        if is_present and not said.conditions:  # "is in the box"
            drs.conditions[start:] = [replace(part, {state: holder}) for part in drs.conditions[start:]]
        elif not is_present or modifiers:
            self._out.say(SUBJECT, [state, holder], context, drs)
            if is_present:
                drs.conditions += [
                    replace(part, {holder: state}) for part in said.conditions if type(part) is App
                ]
        drs.conditions[start:] = scales.from_landmark([*drs.conditions[start:], *said.conditions])
        if (tenses - {NOW} or modifiers) and any(
            DEGREE in constants(part) for part in drs.conditions[start:]
        ):
            own: list[Term] = [atom(tense, state) for tense in sorted(tenses - {NOW})]
            circumstances = [part for part in modifiers if is_given_by(part, confining)]
            drs.conditions[start:] = qualifiers.on_occasion(drs.conditions[start:], own, circumstances)
            if not modifiers and not any(state in arguments_of(part) for part in said.conditions):
                drs.conditions[start:] = [
                    part for part in drs.conditions[start:] if state not in arguments_of(part)
                ]
        if any(predicate_of(part) == times.EVER_SINCE for part in modifiers):  # it is so still
            self._out.emit(Marker.IMPLIED.of(quality.body), context.bind(bearer, holder), drs)
            if not said.conditions and context.upward:
                places = [part for part in modifiers if predicate_of(part) != times.EVER_SINCE]
                drs.conditions.append(Marker.IMPLIED.of(replace(conjoin(places), {state: holder})))

    def _finish_passive(
        self, source: Var, who: Term, participle: Term, *, start: int, context: Context, drs: Drs
    ) -> None:
        """ "Is locked" and "a locked door" describe a state; "is being locked" and "is locked by" do not."""
        event = context.bindings[source]
        tenses, others = _about(event, start, drs)
        has_agent = self._survey.has(SUBJECT, source) or any(predicate_of(part) == SUBJECT for part in others)
        is_nested = any(type(part) is not App for part in others)
        is_timeless = self._survey.has(Marker.UNTENSED, source) and self._survey.is_a(
            source, "@lasting_result"
        )
        is_present = tenses == {NOW} or (self._survey.has(Marker.UNTENSED, source) and FUTURE not in tenses)
        if self._survey.has(Marker.PROGRESSIVE, source):
            self._leave_unfinished(source, start, context, drs)
        elif is_timeless and not context.upward and len(others) > 2:
            _drop(atom(NOW, event), start, drs)
        elif context.upward and any(predicate_of(part) == "since" for part in others):  # it is so still
            state = Drs()
            self._out.say(name_of(participle), [self._out.term(who, context)], context, state)
            drs.conditions.append(Marker.IMPLIED.of(state.closed()))
        elif is_present and not is_nested and not self._out.licensing.of_clause(source).confining:
            state = Drs()
            self._out.say(name_of(participle), [self._out.term(who, context)], context, state)
            if len(others) <= 2 and not has_agent:  # only the verb and its object
                drs.conditions[start:] = [
                    part for part in drs.conditions[start:] if event not in arguments_of(part)
                ]
                drs.conditions += state.conditions
            elif context.upward and not (has_agent and self._survey.is_a(source, "@change_of_state")):
                drs.conditions.append(Marker.IMPLIED.of(state.closed()))
                if "@locating" in self._out.grammar.kinds.get(self._survey.heads.get(source, ""), ()):
                    relations = self._out.grammar.relations
                    places = [part for part in others if "@locative" in relations.get(predicate_of(part), ())]
                    there = replace(conjoin(places), {event: self._out.term(who, context)})
                    drs.conditions.append(Marker.IMPLIED.of(there))

    def _finish_action(self, source: Var, start: int, context: Context, drs: Drs) -> None:
        event, subject = context.bindings[source], self._out.term(self._survey.subjects[source], context)
        if self._survey.happens_to_subject(source):
            self._out.say(OBJECT, [event, subject], context, drs)
        if self._survey.has(Marker.PROGRESSIVE, source):
            self._leave_unfinished(source, start, context, drs)
        elif self._survey.has(NOW, source):
            for part in _about(event, start, drs)[1]:
                if len(arguments_of(part)) == 1 and predicate_of(part) != self._survey.heads.get(source):
                    manner = self._out.manner(source, context)
                    self._out.postulates += scales.opposed_manners(
                        predicate_of(part), manner, self._out.grammar
                    )
        for standard in self._out.standards.get(event, ()):
            # "Mia runs faster than Omar" takes it for granted that Omar runs.
            atoms = [part for part in drs.conditions[start:] if event in arguments_of(part)]
            self._out.postulate(Exists((name_of(event),), replace(conjoin(atoms), {subject: standard})))

    def _leave_unfinished(self, source: Var, start: int, context: Context, drs: Drs) -> None:
        """Who was crossing the hall may never have crossed it."""
        is_past = atom(PAST, context.bindings[source]) in drs.conditions[start:]
        if is_past and self._survey.is_a(source, "@accomplishment"):
            verb, event = self._survey.heads[source], context.bindings[source]
            drs.conditions[start:] = [
                atom(f"go_about_{verb}", *arguments_of(part)) if part == atom(verb, event) else part
                for part in drs.conditions[start:]
            ]


def _drop(unwanted: Term, start: int, drs: Drs) -> None:
    drs.conditions[start:] = [part for part in drs.conditions[start:] if part != unwanted]


def _about(event: Term, start: int, drs: Drs) -> tuple[set[str], list[Term]]:
    """The event's tenses, and whatever else has been said of it."""
    tenses, others = set(), []
    for part in drs.conditions[start:]:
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
        if predicate_of(part) != Marker.QUANTIFIER or scope_predicate(part) in (
            Marker.THAN,
            Marker.EXCEPT,
            Marker.SAME,
        ):
            continue
        restrictor, scope = arguments_of(part)
        if not (isinstance(restrictor, Lambda) and isinstance(scope, Lambda)):
            continue
        if any(map(_is_strong, conjuncts(restrictor.body))) and free_variables(restrictor).isdisjoint(
            event.variables
        ):
            said = conjuncts(scope.body)
            extras = [one for one in said if predicate_of(one) == Marker.ALSO]
            rest = [*(one for one in parts if one is not part), *(one for one in said if one not in extras)]
            return Marker.QUANTIFIER.of(
                restrictor,
                Lambda(scope.variables, conjoin([*extras, Exists(event.variables, conjoin(rest))])),
            )
    return None


def _is_strong(marker: Term) -> bool:
    if predicate_of(marker) == Marker.DETERMINER:
        return name_of(arguments_of(marker)[1]) not in WEAK
    return predicate_of(marker) == Marker.COUNT and name_of(arguments_of(marker)[1]) in _NOT_UPWARD

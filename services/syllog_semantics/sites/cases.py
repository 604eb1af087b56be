"""From a subject, a force and an act to norms: what is permitted, what is forbidden, and in which case."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, Condition, Name, all_of, any_of, negated
from syllog.meaning.deontic import Force, Proviso, ruling
from syllog.meaning.norms import BE_IN, ENTER, PUT, SPEED, TRAVEL, Definition, Norm, Term
from syllog.models.sites import RuleKind
from syllog_semantics.sites import kinds
from syllog_semantics.sites.acts import STATION, Adjunct, Deed, is_presence, normalised
from syllog_semantics.sites.clauses import inside, linked
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.measures import Comparison, Property
from syllog_semantics.sites.noun_phrases import NounPhrase, describe, in_state, quantify, types_of
from syllog_semantics.sites.scope import Awaited, Clause, Mention, Scope, Unreadable


@dataclass(frozen=True)
class Exemption:
    """The rules with these labels do not apply where the clause holds."""

    labels: tuple[str, ...]
    clause: Callable[[Scope], Condition]


@dataclass
class Draft:
    """What one sentence says. The first fields are what its place in the document tells."""

    lexicon: Lexicon
    text: str
    heading_actor: NounPhrase | None = None
    heading_place: NounPhrase | None = None
    is_among_definitions: bool = False
    subject: NounPhrase | None = None  # of the sentence before, and then of this one

    kind: RuleKind = "note"
    norms: list[Norm] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    exemptions: list[Exemption] = field(default_factory=list)
    yields_to: list[str] = field(default_factory=list)  # rules whose permissions are exceptions to this one
    problems: list[str] = field(default_factory=list)
    cost: float = 0.0

    def keep(self, scope: Scope) -> None:
        self.cost += scope.cost
        self.problems += scope.problems

    def call(self, kind: RuleKind) -> None:
        self.kind = kind if self.kind == "note" else self.kind


Statement = Callable[[Draft], None]


@dataclass
class Case:
    """`scope_parts` say which acts a rule is about. `focus` is what "only" demands of them."""

    scope: Scope
    verb: str
    scope_parts: list[Condition] = field(default_factory=list)
    focus: list[Condition] = field(default_factory=list)
    is_denied: bool = False  # by "no", as in "no robot may"

    @property
    def whole(self) -> Condition:
        return all_of([*self.scope_parts, *self.scope.lifted, *self.focus])

    @property
    def breach(self) -> Condition:
        return all_of([*self.scope_parts, *self.scope.lifted, negated(all_of(self.focus))])


def can_act(scope: Scope, phrase: NounPhrase) -> bool | None:
    """Whether it names robots, vehicles or people. None if nothing tells."""
    lexicon = scope.lexicon
    if phrase.options:
        return can_act(scope, phrase.options[0])
    sorts = {lexicon.kinds.sort(name) for name in types_of(scope, phrase) or [phrase.noun] if name} - {None}
    return not sorts.isdisjoint((kinds.MACHINE, kinds.PERSON)) if sorts else None


def active(subject: NounPhrase | None, deed: Deed) -> tuple[NounPhrase | None, Deed]:
    """ "Pallets may be lifted by forklifts" as "forklifts may lift pallets"."""
    agent = deed.thing("by")
    if not deed.is_passive:
        return (agent.thing, deed.without(agent)) if agent and subject is None else (subject, deed)
    if deed.object:
        raise Unreadable("A passive verb has an object.")
    return agent and agent.thing, replace(
        deed.without(agent) if agent else deed, object=subject, is_passive=False
    )


def case_of(
    draft: Draft,
    force: Force,
    subject: NounPhrase | None,
    deed: Deed,
    only: str = "",
    earlier: Clause | None = None,
) -> tuple[Case, Condition]:
    """The case, and the meaning of `earlier`, which the act's pronouns may point into.

    `only` is the role, if any, that is the focus.
    """
    if (
        subject
        and subject.is_pronoun
        and subject.determiner != "you"
        and not earlier
        and not any(one.is_fronted and one.is_proviso for one in deed.adjuncts)
    ):
        subject = _subject_before(draft)
    try:
        return _Builder(draft, force, True).build(subject, deed, only, earlier)
    except Unreadable:
        return _Builder(draft, force, False).build(subject, deed, only, earlier)


def _subject_before(draft: Draft) -> NounPhrase:
    if (subject := draft.subject or draft.heading_actor) is None:
        raise Unreadable("It is not clear what “it” or “they” points to.")
    return replace(subject, determiner="a") if subject.determiner == "no" else subject


class _Builder:
    def __init__(self, draft: Draft, force: Force, awaits_definites: bool) -> None:
        self._draft, self._force, self._awaits_definites = draft, force, awaits_definites
        self._scope = Scope(draft.lexicon)
        self._waiting: dict[str, NounPhrase] = {}

    def build(
        self, subject: NounPhrase | None, deed: Deed, only: str, earlier: Clause | None
    ) -> tuple[Case, Condition]:
        scope = self._scope
        agent = deed.thing("by")
        if deed.is_passive:
            is_agent_focus = agent and (
                agent.is_only or (deed.only and not any(one.is_proviso for one in deed.adjuncts))
            )
            only = ACTOR if is_agent_focus else OBJECT if only else ""
            deed = replace(deed, only="") if is_agent_focus else deed
        subject, deed = active(subject, deed)
        deed = self._in_context(normalised(deed, scope.lexicon))
        case = Case(scope, deed.verb)
        focus = self._focus(deed)
        only = only or (OBJECT if deed.only and not focus else "")
        if only == OBJECT and deed.object is None:
            raise Unreadable("It is not clear what “only” limits.")
        may_wait = earlier is not None or any(one.is_fronted and one.is_proviso for one in deed.adjuncts)
        self._add_thing(case, ACTOR, subject or self._heading_actor(deed), only == ACTOR, may_wait)
        if deed.object:
            self._add_thing(case, OBJECT, deed.object, only == OBJECT, may_wait)
        for adjunct in sorted(deed.adjuncts, key=lambda one: (one.clause is not None, not one.is_fronted)):
            is_focus = any(one is adjunct for one in focus) or (
                only == OBJECT and adjunct.role == PLACE and not adjunct.is_fronted
            )
            self._add_adjunct(case, adjunct, is_focus, may_wait)
        scope.strict_conjunction = "and"
        before = earlier(scope) if earlier else c.ALWAYS
        for awaited in list(scope.awaited):
            phrase = self._waiting[awaited.role]
            if phrase.is_pronoun and awaited.role != ACTOR:
                raise Unreadable("It is not clear what “it” or “them” points to.")
            case.scope_parts.insert(
                0,
                describe(scope, _subject_before(self._draft) if phrase.is_pronoun else phrase, awaited.role),
            )
        return case, before

    def _heading_actor(self, deed: Deed) -> NounPhrase | None:
        actor = self._draft.heading_actor
        others = [
            one.noun
            for one in (deed.object, *(adjunct.thing for adjunct in deed.adjuncts))
            if one and one.noun
        ]
        return None if actor is None or kinds.kind_key(actor.noun) in map(kinds.kind_key, others) else actor

    def _in_context(self, deed: Deed) -> Deed:
        """Under the heading "Cold Store", a rule that names no place is about the Cold Store."""
        place = self._draft.heading_place
        if deed.verb in (ENTER, BE_IN) and deed.object is None:
            if where := deed.thing(PLACE):
                return replace(deed.without(where), object=where.thing)
            if place is None:
                raise Unreadable("It does not say which place it is about.")
        if place is None or deed.thing(PLACE, STATION, GOAL):
            return deed
        if deed.verb in (ENTER, BE_IN):
            return deed if deed.object else replace(deed, object=place)
        is_local = deed.object is None and (bool(place.names) or deed.verb in (TRAVEL, "wait"))
        return deed.plus([Adjunct(PLACE, place, is_fronted=True)]) if is_local else deed

    def _focus(self, deed: Deed) -> list[Adjunct]:
        """ "Only" reaches from where it stands to the next "if". Before the verb, it limits what ends."""
        adjuncts = [
            one for one in deed.adjuncts if not one.is_fronted and (one.thing or one.amount or one.clause)
        ]
        if marked := [index for index, one in enumerate(adjuncts) if one.is_only]:
            rest = adjuncts[marked[0] + 1 :]
            return [
                adjuncts[marked[0]],
                *(one for one in rest if one.is_only or (not one.is_proviso and one.proviso == Proviso.IF)),
            ]
        if deed.only != "verb":
            return []
        provisos = [one for one in adjuncts if one.is_proviso and one.proviso == Proviso.IF]
        limits = [one for one in adjuncts if one.amount or one.is_time]
        roles = [
            one
            for one in adjuncts
            if one.role and (deed.object is None or one.role != PLACE or deed.verb not in (ENTER, BE_IN))
        ]
        return provisos or limits or roles

    def _add_thing(
        self, case: Case, role: str, phrase: NounPhrase | None, is_focus: bool, may_wait: bool
    ) -> None:
        scope = self._scope
        if phrase is None or phrase.determiner == "you":
            scope.mentions.append(Mention(role, is_addressee=True))
            return
        is_plain_definite = phrase.is_definite and not phrase.modifiers and self._awaits_definites
        if may_wait and (phrase.is_pronoun or is_plain_definite):
            scope.awaited.append(Awaited(role, phrase.noun))
            self._waiting[role] = phrase
            return
        if phrase.count:
            self._add_count(case, role, phrase, is_focus)
            return
        case.is_denied ^= phrase.determiner in ("no", "no_other")
        if phrase.determiner == "no_other" or (phrase.determiner == "another" and role == ACTOR):
            others = describe(scope, replace(phrase, determiner="a"), role)
            if self._draft.subject is None or role != ACTOR:
                raise Unreadable("It does not say what “other” is other than.")
            condition = all_of([others, negated(describe(scope, self._draft.subject, role, is_new=False))])
        else:
            condition = describe(scope, phrase, role)
        is_place = (role == GOAL and case.verb == PUT) or (
            is_focus and role == OBJECT and case.verb in (ENTER, BE_IN)
        )
        if is_place and phrase.names:
            condition = any_of([condition, *(c.Inside(role, Name(name)) for name in phrase.names)])
        if role == ACTOR and can_act(scope, phrase) is False:
            scope.cost += 1.5
        (case.focus if is_focus else case.scope_parts).append(condition)

    def _add_count(self, case: Case, role: str, phrase: NounPhrase, is_focus: bool) -> None:
        """ "Carry at most two totes": this one and those that it already has."""
        scope = self._scope
        assert phrase.count
        (bound, number), each = phrase.count, replace(phrase, count=None, determiner="a")
        if role != OBJECT or (bound == "=" and not is_focus):
            raise Unreadable("A number of things is not understood here.")
        case.scope_parts.append(describe(scope, each, OBJECT))
        words = ["carrying"] if case.verb in ("lift", "carry") else [case.verb]
        held = number - (bound in ("<", ">=") and not is_focus)
        others = replace(each, determiner="another", count=(">=", held))
        if scope.lexicon.link(words) is None:
            scope.cost += 3  # no terminal has paid for it
        too_many = quantify(scope, others, lambda other: linked(words)(scope, ACTOR, other))
        if bound in (">", ">=") and not is_focus:
            case.scope_parts.append(too_many)
        else:
            (case.focus if is_focus or bound == "cap" else case.scope_parts).append(negated(too_many))

    def _add_adjunct(self, case: Case, adjunct: Adjunct, is_focus: bool, may_wait: bool) -> None:
        scope = self._scope
        is_exception = adjunct.proviso in (Proviso.UNLESS, Proviso.EXCEPT, Proviso.UNTIL)
        is_ban = (self._force == Force.FORBIDDEN) != case.is_denied
        scope.strict_conjunction = "or" if is_ban != is_exception else "and"
        if adjunct.thing and adjunct.role in (PLACE, STATION):
            condition = self._place(case, adjunct.thing, adjunct.role == STATION)
        elif adjunct.thing and not is_exception:
            self._add_thing(case, adjunct.role, adjunct.thing, is_focus, may_wait)
            return
        elif adjunct.thing:
            condition = describe(scope, adjunct.thing, adjunct.role)
        elif adjunct.amount:
            condition = adjunct.amount.of(scope, act_measure(scope, adjunct.amount, case.verb))
            is_focus |= adjunct.amount.is_cap and not is_ban
        elif adjunct.clause:
            condition = adjunct.clause(scope)
        else:
            return
        is_breach = ruling(Force.PERMITTED, adjunct.proviso).met == Force.FORBIDDEN and not is_ban
        if is_focus or adjunct.proviso == Proviso.ONLY_IF or is_breach:
            case.focus.append(negated(condition) if is_exception else condition)
        else:
            case.scope_parts.append(negated(condition) if is_exception else condition)

    def _place(self, case: Case, place: NounPhrase, is_station: bool) -> Condition:
        """The place stays in view, for the "it" of "in a row while a worker is in it"."""
        scope = self._scope
        case.is_denied ^= place.determiner == "no"
        sorts = {scope.lexicon.kinds.sort(name) for name in types_of(scope, place) or ()}
        scope.cost += 0.5 * (bool(sorts) and sorts <= {kinds.PERSON, kinds.ITEM})
        if place.is_pronoun or (place.names and not place.modifiers):
            return quantify(scope, replace(place, conjunction="or"), lambda one: c.HappensIn(one, is_station))
        variable = scope.variable()
        description = describe(scope, replace(place, count=None), variable)
        if place.count:
            raise Unreadable("A number of places is not understood here.")
        scope.places[variable] = all_of([description, c.HappensIn(variable, is_station)])
        return c.Some(variable, scope.places[variable])


def act_measure(scope: Scope, comparison: Comparison, verb: str) -> c.ActMeasure:
    unit, limit = comparison.base_unit, comparison.bounds[0][1]
    if unit is None and isinstance(limit, Property):
        names = [name for _, name in scope.lexicon.named(limit.words, None, ["measure"])]
        unit = scope.lexicon.attributes[names[0]][0].base_unit if names else SPEED if verb == TRAVEL else None
    is_objects = unit in ("kg", "l") and verb != TRAVEL
    name = scope.lexicon.measured_in(unit or "", scope.types(OBJECT)) if is_objects else None
    return c.ActMeasure(unit, c.Measure(OBJECT, (name,)) if name else None)


def closed(scope: Scope, condition: Condition) -> Condition:
    """Brings what is said of the act's place under the quantifier that finds that place."""
    for variable, description in scope.places.items():
        found = c.Some(variable, description)
        parts = [part for part in c.conjuncts(condition) if part != found]
        if about := [part for part in parts if variable in c.free_variables(part)]:
            if found not in c.conjuncts(condition):
                raise Unreadable("It is not clear which place is meant.")
            rest = [part for part in parts if part not in about]
            condition = all_of([*rest, c.Some(variable, all_of([description, *about]))])
    return condition


def add_norms(
    draft: Draft, force: Force, subject: NounPhrase | None, deeds: Sequence[Deed], only: str = ""
) -> None:
    """For a permission or a prohibition. REQUIRED only limits how the act is done."""
    for deed in deeds:
        if subject and subject.count:
            add_capacity(draft, force, subject, deed, bool(only))
            continue
        case, _ = case_of(draft, force, subject, deed, only)
        is_ban = (force == Force.FORBIDDEN) != case.is_denied
        if (force == Force.FORBIDDEN and case.is_denied) or (is_ban and case.focus and not _is_only_if(deed)):
            raise Unreadable("“Not” with “no” or “only” is not understood.")
        if is_ban:
            _forbid(draft, case, case.whole)
        elif force == Force.REQUIRED and not case.focus:
            raise Unreadable("It requires an act.")
        else:
            if (
                force == Force.PERMITTED
                or deed.only
                or any(one.is_only for one in deed.adjuncts)
                or _is_only_if(deed)
            ):
                draft.norms.append(Norm("permission", case.verb, closed(case.scope, case.whole)))
                draft.call("permission")
            if case.focus:
                _forbid(draft, case, case.breach)
        draft.keep(case.scope)
    if subject and not subject.is_pronoun:
        draft.subject = subject


def _is_only_if(deed: Deed) -> bool:
    return any(one.proviso == Proviso.ONLY_IF for one in deed.adjuncts)


def _forbid(draft: Draft, case: Case, condition: Condition) -> None:
    condition = closed(case.scope, condition)
    draft.norms.append(Norm("prohibition", case.verb, condition))
    is_placed = any(isinstance(part, c.HappensIn) for part in c.within(condition))
    if is_presence(case.verb) and is_placed and OBJECT not in c.referents(condition):
        draft.norms.append(Norm("prohibition", ENTER, condition))  # "must not operate in the yard"
    draft.call("prohibition")


def add_capacity(draft: Draft, force: Force, things: NounPhrase, deed: Deed, is_only: bool) -> None:
    """ "At most two robots may be in an aisle" forbids the entry of a third. It permits nothing."""
    assert things.count
    bound, number = things.count
    is_upper = bound in ("cap", "<=", "<") or (is_only and bound in (">=", "="))
    if is_upper == (force == Force.FORBIDDEN):
        raise Unreadable("Only a greatest number of things is understood, not a least.")
    most = number - (bound == "<" or (bound in (">=", "=") and not is_upper))
    each = replace(things, count=None, determiner="a")
    if deed.is_passive and (where := deed.thing(PLACE, STATION)):
        deed = Deed("be", adjuncts=deed.adjuncts) if where else deed
    act = normalised(deed, draft.lexicon)
    is_entry = act.verb in (ENTER, BE_IN, "occupy")
    acts = can_act(Scope(draft.lexicon), each)
    if is_entry and acts is not True:
        goal = Adjunct(GOAL, act.object)
        _limit(draft, each, most, None, Deed(PUT, object=each, adjuncts=(goal, *act.adjuncts)), OBJECT, GOAL)
    if is_entry and acts is not False:
        _limit(draft, each, most, each, replace(act, verb=BE_IN), ACTOR, OBJECT)
    elif (
        not is_entry
        and (where := act.thing(PLACE, STATION))
        and not act.object
        and not draft.lexicon.deeds([act.verb])
    ):
        _limit(
            draft,
            each,
            most,
            each,
            replace(act.without(where), verb=BE_IN, object=where.thing),
            ACTOR,
            OBJECT,
        )
    elif not is_entry:
        _limit(draft, each, most, each, act, ACTOR, OBJECT if act.object else "")


def _limit(
    draft: Draft, each: NounPhrase, most: int, subject: NounPhrase | None, deed: Deed, role: str, where: str
) -> None:
    case, _ = case_of(draft, Force.FORBIDDEN, subject, deed)
    scope, lexicon, variable = case.scope, draft.lexicon, case.scope.variable()
    other = all_of([describe(scope, each, variable), c.Not(c.Among(variable, (role,)))])
    if where and (case.verb in (BE_IN, PUT) or not lexicon.link([case.verb])):
        doing = inside(scope, variable, where)
        if case.verb not in (BE_IN, PUT, "use", "ride", "board"):
            raise Unreadable(f"No attribute of the site tells which things {case.verb} it.")
    elif where:
        doing = linked([case.verb])(scope, variable, where)
    else:
        doing = in_state(case.verb, lexicon.deeds([f"{case.verb}s"]))(scope, variable)
        places = [part.place for part in c.within(case.whole) if isinstance(part, c.HappensIn)]
        doing = all_of([doing, *(c.Inside(variable, place) for place in places[:1])])
    full = c.Some(variable, all_of([other, doing]), most) if most > 0 else c.ALWAYS
    draft.norms.append(Norm("prohibition", case.verb, closed(scope, all_of([case.whole, full]))))
    draft.call("prohibition")
    draft.keep(scope)

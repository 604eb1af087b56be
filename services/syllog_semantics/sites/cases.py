"""The case that a rule is about: its actor, its act, its things and its conditions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, Condition, Name, all_of, any_of, negated
from syllog.meaning.deontic import Force, Proviso, ruling
from syllog.meaning.norms import BE_IN, ENTER, PUT, SPEED, TRAVEL, Definition, Norm, Term
from syllog.models.sites import RuleKind
from syllog_semantics.sites import kinds
from syllog_semantics.sites.acts import STATION, Adjunct, Deed, as_own_act, is_place, normalised
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.measures import Comparison, Property
from syllog_semantics.sites.noun_phrases import NounPhrase, describe, quantify, types_of
from syllog_semantics.sites.relations import linked
from syllog_semantics.sites.scope import Awaited, Clause, Mention, Scope, Unreadable
from syllog_semantics.sites.words import stems, word_class

HEDGE = "hedge"  # labels a prohibition that a sentence may mean, and that its reading leaves out


@dataclass(frozen=True)
class Exemption:
    """The rules with these labels do not apply where the clause holds."""

    labels: tuple[str, ...]
    clause: Callable[[Scope], Condition]


@dataclass(frozen=True)
class Discourse:
    """What the sentences so far leave for "they", "them" and "do so" to point to."""

    subject: NounPhrase | None = None
    object: NounPhrase | None = None
    place: NounPhrase | None = None
    force: Force = Force.PERMITTED
    deeds: tuple[Deed, ...] = ()
    norms: tuple[Norm, ...] = ()
    time: Condition | None = None


@dataclass
class Draft:
    """What one sentence says. The first fields are what its place in the document tells."""

    lexicon: Lexicon
    text: str
    discourse: Discourse
    heading_actor: NounPhrase | None = None
    heading_place: NounPhrase | None = None
    is_under_label: bool = False
    is_among_definitions: bool = False
    is_under_title: bool = False  # which names whom the document is for, and may not name them all

    kind: RuleKind = "note"
    norms: list[Norm] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    exemptions: list[Exemption] = field(default_factory=list)
    yields_to: list[str] = field(default_factory=list)  # rules whose permissions are exceptions to this one
    problems: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    strange_nouns: list[str] = field(default_factory=list)
    has_strange_actor: bool = False
    cost: float = 0.0

    def keep(self, scope: Scope) -> None:
        self.unknown += scope.unknown
        self.strange_nouns += scope.strange_nouns
        self.terms += scope.terms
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
    names = [name for name in types_of(scope, phrase) or [phrase.noun] if name]
    if phrase.noun and lexicon.kinds.is_inert(phrase.noun):
        return False
    if any(map(lexicon.can_act, names)):
        return True
    return False if names and all(map(lexicon.kinds.is_inert, names)) else None


def active(subject: NounPhrase | None, deed: Deed) -> tuple[NounPhrase | None, Deed]:
    """ "Pallets may be lifted by forklifts" as "forklifts may lift pallets"."""
    agent = deed.thing("by")
    if not deed.is_passive:
        return (agent.thing, deed.without(agent)) if agent and subject is None else (subject, deed)
    if deed.object:
        raise Unreadable("A passive verb has an object.")
    return agent.thing if agent else None, replace(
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
        and not any(_may_introduce(one) for one in deed.adjuncts)
    ):
        is_thing = deed.is_passive and (draft.discourse.subject is None or as_own_act(deed) is None)
        subject = _object_before(draft) if is_thing and draft.discourse.object else _subject_before(draft)
    try:
        return _Builder(draft, force, True).build(subject, deed, only, earlier)
    except Unreadable:
        return _Builder(draft, force, False).build(subject, deed, only, earlier)


def _may_introduce(adjunct: Adjunct) -> bool:
    """Whether it could hold the thing that the act's "it" points to: "if a keg leaks, do not lift it"."""
    return adjunct.is_proviso and (adjunct.is_fronted or adjunct.is_inverted)


def _subject_before(draft: Draft) -> NounPhrase:
    if (subject := draft.discourse.subject or draft.heading_actor) is None:
        raise Unreadable("It is not clear what “it” or “they” points to.")
    return replace(subject, determiner="a") if subject.determiner == "no" else subject


def _object_before(draft: Draft) -> NounPhrase:
    if (thing := draft.discourse.object or draft.heading_place) is None:
        raise Unreadable("It is not clear what “it” or “them” points to.")
    return replace(thing, determiner="a") if thing.determiner == "no" else thing


class _Builder:
    def __init__(self, draft: Draft, force: Force, awaits_definites: bool) -> None:
        self._draft, self._force, self._awaits_definites = draft, force, awaits_definites
        self._scope = Scope(draft.lexicon, earlier_time=draft.discourse.time)
        self._waiting: dict[str, NounPhrase] = {}

    def build(
        self, subject: NounPhrase | None, deed: Deed, only: str, earlier: Clause | None
    ) -> tuple[Case, Condition]:
        scope = self._scope
        agent = deed.thing("by")
        types = (types_of(scope, subject) or [subject.noun]) if subject and deed.is_passive else []
        if any(name and scope.lexicon.kinds.is_mover(name) for name in types):
            deed = as_own_act(deed) or deed
        if deed.is_passive:
            is_agent_focus = agent and (
                agent.is_only or (deed.only and not any(one.is_proviso for one in deed.adjuncts))
            )
            only = ACTOR if is_agent_focus else OBJECT if only else ""
            deed = replace(deed, only="") if is_agent_focus else deed
        is_passive = deed.is_passive
        subject, deed = active(subject, deed)
        if subject is None and (whom := deed.thing("for")) and whom.thing and can_act(scope, whom.thing):
            subject, deed = whom.thing, deed.without(whom)
        deed = self._in_context(normalised(deed, scope.lexicon))
        case = Case(scope, deed.verb)
        focus = self._focus(deed)
        only = only or (OBJECT if deed.only and not focus else "")
        if only == OBJECT and deed.object is None:
            raise Unreadable("It is not clear what “only” limits.")
        may_wait = earlier is not None or any(map(_may_introduce, deed.adjuncts))
        self._add_thing(
            case,
            ACTOR,
            subject or (None if is_passive else self._heading_actor(deed)),
            only == ACTOR,
            may_wait,
        )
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
                phrase = _object_before(self._draft)
            case.scope_parts.insert(
                0,
                describe(scope, _subject_before(self._draft) if phrase.is_pronoun else phrase, awaited.role),
            )
        return case, before

    def _heading_actor(self, deed: Deed) -> NounPhrase | None:
        actor = (
            self._draft.heading_actor
            if self._force != Force.FORBIDDEN or not self._draft.is_under_title
            else None
        )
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
        # Under "Corridors", a ban may still be meant for everywhere.
        is_meant = (
            bool(place.names)
            or self._draft.is_under_label
            or (self._force == Force.PERMITTED and not deed.object)
        )
        is_local = is_meant and not (deed.object and is_place(deed.object, self._draft.lexicon))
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
        if phrase.is_pronoun and role != ACTOR and not any(one.referent == OBJECT for one in scope.mentions):
            phrase = _object_before(self._draft)
        if phrase.is_anyone and role == ACTOR:
            phrase = replace(phrase, noun="")
        if phrase.is_one and (before := self._draft.discourse.object):
            phrase = replace(phrase, noun=before.noun)
        if phrase.count:
            self._add_count(case, role, phrase, is_focus)
            return
        case.is_denied ^= phrase.determiner in ("no", "no_other")
        earlier = self._draft.discourse.subject if role == ACTOR else self._draft.discourse.object
        has_named_rival = any(isinstance(one.referent, Name) for one in scope.mentions)
        if phrase.determiner in ("no_other", "another") and (
            role == ACTOR or not (can_act(scope, phrase) or has_named_rival)
        ):
            if earlier is None:
                raise Unreadable("It does not say what “other” is other than.")
            others = describe(scope, replace(phrase, determiner="a"), role)
            condition = all_of([others, negated(describe(scope, earlier, role, is_new=False))])
        else:
            condition = describe(scope, phrase, role)
        if (
            role in (ACTOR, OBJECT) and not phrase.modifiers
        ):  # "spray herbicide" is plain, with or without rows
            scope.strange_nouns = [noun for noun in scope.strange_nouns if noun != phrase.noun]
        is_where = (role == GOAL and case.verb == PUT) or (
            is_focus and role == OBJECT and case.verb in (ENTER, BE_IN)
        )
        if is_where and phrase.names:
            condition = any_of([condition, *(c.Inside(role, Name(name)) for name in phrase.names)])
        if role == ACTOR and can_act(scope, phrase) is False:
            raise Unreadable(f"“{phrase.noun or ' '.join(phrase.names)}” cannot {case.verb} by itself.")
        if role == ACTOR and not (phrase.noun or phrase.names or phrase.options):
            self._draft.has_strange_actor |= bool(scope.unknown)
        if (
            role == ACTOR
            and phrase.noun
            and not phrase.names
            and scope.lexicon.kinds.cost(stems(phrase.noun)) is None
        ):
            self._draft.has_strange_actor |= types_of(scope, phrase) is None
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
            condition = self._place(case, adjunct.thing, adjunct.role == STATION, may_wait)
        elif adjunct.thing and not is_exception:
            self._add_thing(case, adjunct.role, adjunct.thing, is_focus, may_wait)
            return
        elif adjunct.thing:
            role = ACTOR if adjunct.role == "by" else adjunct.role
            if role == ACTOR:
                scope.mentions = [one for one in scope.mentions if one.referent != ACTOR]
            condition = describe(scope, adjunct.thing, role)
        elif adjunct.amount:
            condition = adjunct.amount.of(scope, act_measure(scope, adjunct.amount, case.verb))
            is_focus |= adjunct.amount.is_cap and not is_ban
        elif adjunct.is_purpose and is_ban:
            return  # "closed for repairs" gives a reason, but "may enter for repairs" a condition
        elif adjunct.clause:
            condition = adjunct.clause(scope)
        else:
            return
        is_breach = ruling(Force.PERMITTED, adjunct.proviso).met == Force.FORBIDDEN and not is_ban
        if is_focus or adjunct.proviso == Proviso.ONLY_IF or is_breach:
            case.focus.append(negated(condition) if is_exception else condition)
        else:
            case.scope_parts.append(negated(condition) if is_exception else condition)

    def _place(self, case: Case, place: NounPhrase, is_station: bool, may_wait: bool) -> Condition:
        """The place stays in view, for the "it" of "in a row while a worker is in it"."""
        scope = self._scope
        case.is_denied ^= place.determiner == "no"
        sorts = {scope.lexicon.kinds.sort(name) for name in types_of(scope, place) or ()}
        scope.cost += 0.5 * (bool(sorts) and sorts <= {kinds.PERSON, kinds.ITEM})
        if may_wait and (
            place.is_pronoun or (place.is_definite and not place.modifiers and self._awaits_definites)
        ):
            variable = scope.variable()
            scope.awaited.append(Awaited(variable, place.noun, is_place=True))
            self._waiting[variable] = place
            scope.places[variable] = c.HappensIn(variable, is_station)
            return c.Some(variable, scope.places[variable])
        if place.is_pronoun and scope.mention_of(OBJECT) and not self._draft.heading_place:
            raise Unreadable("It is not clear which place is meant.")
        if place.is_pronoun:
            place = self._draft.heading_place or self._draft.discourse.place or _object_before(self._draft)
        if _is_whole_site(scope, place):
            return c.ALWAYS
        self._draft.discourse = replace(self._draft.discourse, place=place)
        if place.names and not place.modifiers:
            return quantify(scope, replace(place, conjunction="or"), lambda one: c.HappensIn(one, is_station))
        variable = scope.variable()
        description = describe(scope, replace(place, count=None), variable)
        if place.count:
            raise Unreadable("A number of places is not understood here.")
        scope.places[variable] = all_of([description, c.HappensIn(variable, is_station)])
        return c.Some(variable, scope.places[variable])


def _is_whole_site(scope: Scope, place: NounPhrase) -> bool:
    is_bare = place.is_definite and not place.modifiers and not scope.lexicon.is_empty
    return (
        is_bare
        and place.noun.lower() in word_class("site_noun")
        and not scope.lexicon.kinds.is_own(place.noun)
    )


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
    if condition == c.NEVER:
        raise Unreadable("Its conditions rule each other out.")
    for variable, description in scope.places.items():
        found = c.Some(variable, description)
        parts = [part for part in c.conjuncts(condition) if part != found]
        if about := [part for part in parts if variable in c.free_variables(part)]:
            if found not in c.conjuncts(condition):
                raise Unreadable("It is not clear which place is meant.")
            rest = [part for part in parts if part not in about]
            condition = all_of([*rest, c.Some(variable, all_of([description, *about]))])
    return condition

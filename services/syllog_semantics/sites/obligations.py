"""What must be done. Before an act, it is a condition of that act. With or after one, it is a duty."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from syllog.lexical.morphology import is_known
from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, all_of, negated
from syllog.meaning.deontic import Force, Proviso
from syllog.meaning.norms import ANY_ACT, SPEED, Norm
from syllog.meaning.wording import sentence
from syllog_semantics.sites.acts import KNOWN_VERBS, Adjunct, Deed, canonical
from syllog_semantics.sites.cases import Draft, Statement, can_act, case_of, closed
from syllog_semantics.sites.chart import Analysis, Chart, phrase, rule, terminal
from syllog_semantics.sites.clauses import denied, property_is, says
from syllog_semantics.sites.cues import has
from syllog_semantics.sites.measures import Property, Test
from syllog_semantics.sites.norms import add_norms, remember
from syllog_semantics.sites.noun_phrases import IT, YOU, NounPhrase
from syllog_semantics.sites.scope import Clause, Predicate, Scope, Unreadable
from syllog_semantics.sites.terminals import is_content
from syllog_semantics.sites.words import LIST_MARKS, verb_forms, word_class

_LIMITING, _STATIVE, _DUTY_VERBS, _OWN_CLAUSE, _FINITE = (
    word_class(name) for name in ("limiting", "stative", "duty_verb", "own_clause", "finite")
)
_REPORTING = word_class("reporting")
_HARMLESS = _DUTY_VERBS | word_class("upkeep_verb") | KNOWN_VERBS
_TRIGGERS = ("when", "whenever", "while", "if", "after", "upon", "once")


class Event(NamedTuple):
    """The act that an obligation is tied to."""

    subject: NounPhrase | None
    deeds: tuple[Deed, ...]


class Requirement(NamedTuple):
    """What must hold: a predicate of `subject`, or a whole clause."""

    subject: NounPhrase | None
    predicate: Predicate | None
    clause: Clause | None = None


@terminal
def duty(chart: Chart, start: int) -> Iterator[Analysis]:
    """Words that are handed on as they are. None may limit an act, or be another sentence's verb."""
    first = chart.words[start]
    if (
        not (first in ("be", "have") or (is_content(chart, start) and is_known(first, "v")))
        or verb_forms(first)[1] != "base"
    ):
        return
    cost, has_clause = 2.0, False
    for end in range(start + 1, chart.size + 1):
        word = chart.words[end - 1]
        has_speed = word[0].isdigit() and any(
            one.base_unit == SPEED for _, _, one in chart.find("quantity", end - 1)
        )
        is_leaving = (word, chart.word(end)) in (("out", "of"), ("clear", "of"), ("away", "from"))
        is_leaving |= first == "keep" and word in ("out", "away", "within", "inside")
        if (
            word in _LIMITING
            or word in (*LIST_MARKS, "?", ":")
            or has_speed
            or is_leaving
            or (word in _FINITE and not has_clause)
        ):
            return
        has_clause = word in _OWN_CLAUSE or (
            has_clause and not (end < chart.size and chart.tokens[end].after_pause)
        )
        cost += 6.0 if word in _TRIGGERS else 0.3
        yield cost, end, chart.words[start:end]


@terminal
def stative(chart: Chart, start: int) -> Iterator[Analysis]:
    if chart.words[start] in _STATIVE:
        yield 0.0, start, " ".join(chart.words[start:])


@terminal
def order(chart: Chart, start: int) -> Iterator[Analysis]:
    """Shows that an imperative begins here."""
    is_urged = start > 0 and chart.words[start - 1] in ("always", "please")
    is_noun = chart.word(start + 1) in ("of", "is", "are", ":") or chart.lexicon.kinds.is_own(
        chart.words[start]
    )
    if is_urged or chart.words[start] == "be" or (chart.words[start] in _DUTY_VERBS and not is_noun):
        yield 0.0, start, ""


def _required(force: Force) -> Force | None:
    return force if force == Force.REQUIRED else None


def _finite(subject: NounPhrase, deeds: tuple[Deed, ...]) -> Event | None:
    return Event(subject, deeds) if deeds[0].form in ("base", "s") else None


def _as_passive(deeds: tuple[Deed, ...]) -> tuple[Deed, ...]:
    return tuple(replace(deed, is_passive=deed.form != "ing") for deed in deeds)


rule("must", "modal", _required)
rule("must", "force", _required, 0.01)
rule("must", "[will]", lambda: Force.REQUIRED, 0.5)
rule("event", "doing", lambda deeds: Event(None, deeds))
rule(
    "event",
    "[being] deeds",
    lambda deeds: Event(None, _as_passive(deeds)) if deeds[0].form != "ing" else None,
)
rule("event", "np [may|can|is allowed to|are allowed to|is about to|starts to|begins to]? deeds", _finite)
rule(
    "event",
    "np [has|have] deeds",
    lambda subject, deeds: Event(subject, deeds) if deeds[0].form == "ed" else None,
    0.2,
)
rule(
    "event",
    "np [is|are|has been|have been|gets] deeds",
    lambda subject, deeds: Event(subject, _as_passive(deeds)),
    0.1,
)
rule(
    "presence",
    "[it is|they are|you are]? =role np adjuncts",
    lambda role, place, more: (
        Event(None, (Deed("be", adjuncts=(Adjunct(PLACE, place), *more)),)) if role in (PLACE, "at") else None
    ),
)
rule("sooner", "$before event")
rule("sooner", "$so_as_to deeds", lambda deeds: Event(None, deeds) if deeds[0].form == "base" else None, 0.2)
rule("sooner", "[for] doing", lambda deeds: Event(None, deeds), 0.2)
rule("meanwhile", "[having] deeds", lambda deeds: Event(None, deeds) if deeds[0].form == "ed" else None)
rule("meanwhile", "$upon event")
rule(
    "meanwhile",
    "[after each|after every|on each|on every|with each|for each] verb",
    lambda deed: Event(None, (deed,)),
)
rule("meanwhile", "$upon? presence", cost=0.1)

rule("demand", "predicates")
rule("demand", "[wear|keep|display|show|possess|hold|bear|use|get|obtain] possessions", cost=0.3)
rule("demand", "$check clauses", lambda clause: lambda scope, thing: clause(scope))
rule("demand", "[wait until|wait till] clauses", lambda clause: lambda scope, thing: clause(scope))
rule("any_demand", "demand")
rule("any_demand", "duty", lambda words: _unrecorded(words), 5.0)


def _unrecorded(words: Sequence[str]) -> Predicate:
    def meaning(scope: Scope, thing: c.Referent) -> c.Condition:
        scope.unmatched(" ".join(words))
        return c.Unmatched(thing, " ".join(words))

    return meaning


@phrase("requirement", "np modal any_demand")
def _of_subject(subject: NounPhrase, force: Force, predicate: Predicate) -> Requirement | None:
    if force == Force.REQUIRED and subject.determiner != "no":
        return Requirement(subject, predicate)
    return None


@phrase("requirement", "property modal attribute_test")
def _of_property(named: Property, force: Force, test: Test) -> Requirement | None:
    clause = property_is(named, test)
    return (
        Requirement(None, None, clause if force == Force.REQUIRED else denied(clause))
        if force in (Force.REQUIRED, Force.FORBIDDEN)
        else None
    )


rule(
    "requirement",
    "np modal stative demand",
    lambda subject, force, _, one: Requirement(subject, denied(one)) if force == Force.FORBIDDEN else None,
    0.1,
)
rule(
    "requirement",
    "[there] must [be] np",
    lambda _, one: Requirement(None, None, says(one, lambda scope, thing: c.ALWAYS)),
)
rule("requirement", "np $needs [to have]? possessions", Requirement)
rule("requirement", "any_demand", lambda predicate: Requirement(None, predicate), 0.4)


def _ways(draft: Draft, need: Requirement, event: Event) -> Iterator[tuple[NounPhrase | None, Deed, Clause]]:
    """The actor, the act and the condition, for each part that the requirement's subject could play."""
    subject, predicate, deed = need.subject, need.predicate, event.deeds[0]
    own = event.subject if event.subject and not event.subject.is_pronoun else None
    if predicate is None:
        assert need.clause
        yield event.subject, deed, need.clause
    elif subject is None or (own and not deed.is_passive and (subject.is_pronoun or subject.is_definite)):
        yield own, deed, says(subject or YOU, predicate)
    elif own:
        yield own, deed, says(subject, predicate)
    else:
        acts = can_act(Scope(draft.lexicon), subject)

        def of(role: str) -> Clause:
            def meaning(scope: Scope) -> c.Condition:
                with scope.about(role):
                    return predicate(scope, role)

            return meaning

        if deed.is_passive and acts and not deed.thing("by") and event.subject is None and deed.object:
            return
        if deed.is_passive:
            yield subject, deed, of(OBJECT)
            yield IT, deed, says(subject, predicate)
            return
        if acts is not False:
            yield subject, deed, of(ACTOR)
        if acts and deed.object and deed.object.is_pronoun:  # a tug is not the "it" that it lifts
            return
        if deed.object is None and deed.verb == "be":
            places = tuple(replace(one, role=GOAL) if one.role == PLACE else one for one in deed.adjuncts)
            yield None, Deed("put", object=subject, adjuncts=places), of(OBJECT)
        elif deed.object is None or deed.object.is_pronoun:
            yield None, replace(deed, object=subject), of(OBJECT)
        yield None, deed, says(subject, predicate)


def precondition(need: Requirement, event: Event, fronted: Sequence[Adjunct] = ()) -> Statement:
    """The act is forbidden while the requirement is not met. Nothing is permitted."""

    def forbid(draft: Draft, deed: Deed) -> None:
        trouble = Unreadable("It is not clear whom it is about.")
        deed = deed.plus([replace(one, is_fronted=True) for one in fronted])
        for subject, act, clause in _ways(draft, need, event._replace(deeds=(deed,))):
            try:
                case, met = case_of(draft, Force.FORBIDDEN, subject, act, earlier=clause)
            except Unreadable as error:
                trouble = error
                continue
            if case.focus or case.is_denied:
                raise Unreadable("“Only” or “no” is not understood here.")
            draft.norms.append(
                Norm("prohibition", case.verb, closed(case.scope, all_of([case.whole, negated(met)])))
            )
            draft.keep(case.scope)
            remember(draft, None if act.is_passive else subject, subject if act.is_passive else act.object)
            return
        raise trouble

    def meaning(draft: Draft) -> None:
        for deed in event.deeds:
            forbid(draft, deed)
        draft.call("obligation")

    return meaning


def _state_during(subject: NounPhrase | None, demand: str, predicate: Predicate, event: Event) -> Statement:
    """ "Must be escorted when entering". If no attribute records "keep its lights on", that is a duty."""
    statement = precondition(Requirement(subject, predicate), event)

    def meaning(draft: Draft) -> None:
        statement(draft)
        is_unrecorded = any(words.lower() in demand for words in draft.unknown) or len(draft.problems) > len(
            draft.unknown
        )
        draft.cost += 4.0 * (is_unrecorded and not demand.startswith("be "))

    return meaning


rule("obligation", "requirement sooner", precondition)
rule("obligation", "sooner requirement", lambda event, need: precondition(need, event), 0.05)
rule(
    "obligation",
    "fronted comma requirement sooner",
    lambda fronted, _, need, event: precondition(need, event, fronted),
    0.1,
)
rule(
    "obligation",
    "sooner requirement fronted",
    lambda event, need, more: (
        None if any(one.is_description for one in more) else precondition(need, event, more)
    ),
    0.2,
)
rule(
    "obligation",
    "np must stative demand meanwhile",
    lambda subject, _, verb, one, event: _state_during(subject, verb, one, event),
)
rule(
    "obligation",
    "meanwhile np must stative demand",
    lambda event, subject, _, verb, one: _state_during(subject, verb, one, event),
)
rule(
    "obligation",
    "stative demand meanwhile",
    lambda verb, one, event: _state_during(None, verb, one, event),
    0.2,
)
rule(
    "obligation",
    "property must attribute_test meanwhile",
    lambda named, force, test, event: precondition(Requirement(None, None, property_is(named, test)), event),
)
rule(
    "obligation",
    "doing $needs possessions",
    lambda deeds, one: precondition(Requirement(None, one), Event(None, deeds)),
)
rule(
    "obligation",
    "doing $needs [that] clauses",
    lambda deeds, one: precondition(Requirement(None, None, one), Event(None, deeds)),
)
rule(
    "obligation",
    "possessions [is|are] [required|needed|mandatory] sooner",
    lambda one, event: precondition(Requirement(None, one), event),
    0.3,
)
rule(
    "acting",
    "simple_np [that|which|who]? deeds",
    lambda subject, deeds: Event(subject, deeds) if deeds[0].form != "ed" else None,
)
rule("acting", "[whoever] deeds", lambda deeds: Event(None, deeds))
rule("acting", "simple_np presence", lambda subject, event: Event(subject, event.deeds))
rule(
    "obligation",
    "acting must stative demand",
    lambda event, _, verb, one: _state_during(event.subject, verb, one, event._replace(subject=None)),
    0.2,
)


@phrase("obligation", "sooner requirement joint requirement", cost=0.3)
def _two_requirements(event: Event, first: Requirement, joint: str, second: Requirement) -> Statement | None:
    def meaning(draft: Draft) -> None:
        precondition(first, event)(draft)
        precondition(second, event)(draft)

    return meaning if joint != "or" else None


def _duty(
    subject: NounPhrase | None, words: Sequence[str], event: Event | None, adjuncts: Sequence[Adjunct] = ()
) -> Statement | None:
    def add(draft: Draft, actor: NounPhrase | None, deed: Deed, labels: tuple[str, ...] = ()) -> None:
        case, _ = case_of(draft, Force.PERMITTED, actor, deed.plus(adjuncts))
        if case.is_denied or case.focus:
            raise Unreadable("“Only” or “no” is not understood here.")
        draft.norms.append(
            Norm("duty", case.verb, closed(case.scope, case.whole), sentence(draft.text), labels=labels)
        )
        draft.keep(case.scope)

    def meaning(draft: Draft) -> None:
        acts = subject is None or can_act(Scope(draft.lexicon), subject) is not False
        if event:
            own = event.subject if event.subject and not event.subject.is_pronoun else None
            for deed in event.deeds:
                add(draft, own or (subject if acts or deed.is_passive else None), deed)
        elif acts:
            add(draft, subject, Deed(ANY_ACT))
        else:
            add(draft, None, Deed(ANY_ACT, object=subject))
        draft.call("obligation")

    if has("ban_in_disguise", " ".join(words)) or (event is None and words[0] not in _HARMLESS):
        return None
    is_state = words[0] == "be" or (words[0] == "have" and words[1:2] not in (["its"], ["their"], ["your"]))
    is_tied = event is not None or any(
        word in (*_TRIGGERS, "for") or verb_forms(word)[0] in KNOWN_VERBS for word in words[2:]
    )
    is_done_after = len(words) > 1 and verb_forms(words[1])[0] in _REPORTING
    return None if is_state and is_tied and not is_done_after else meaning


rule("bound_to", "np must duty", lambda subject, _, words: (subject, words))
rule(
    "bound_to",
    "[it is the responsibility of|it is the duty of] np [to] duty",
    lambda subject, words: (subject, words),
)
rule(
    "bound_to",
    "[remember to|be sure to|do not forget to|make sure to|make sure you|you will need to] duty",
    lambda words: (None, words),
)
rule("bound_to", "simple_np [to] order duty", lambda subject, _, words: (subject, words), 0.7)
rule("bound_to", "order duty", lambda _, words: (None, words), 0.5)
rule(
    "when",
    "proviso clauses",
    lambda proviso, clause: Adjunct(clause=clause) if proviso == Proviso.IF else None,
)
rule("when", "time", lambda time: Adjunct(clause=time, is_time=True))
rule("obligation", "bound_to meanwhile", lambda one, event: _duty(one[0], one[1], event))
rule("obligation", "meanwhile bound_to", lambda event, one: _duty(one[0], one[1], event))
rule("obligation", "acting must duty", lambda event, _, words: _duty(event.subject, words, event), 0.3)
rule("obligation", "bound_to when", lambda one, when: _duty(one[0], one[1], None, [when]), 0.3)
rule(
    "obligation",
    "when bound_to",
    lambda when, one: _duty(one[0], one[1], None, [replace(when, is_fronted=True)]),
    0.3,
)
rule("obligation", "bound_to", lambda one: _duty(one[0], one[1], None), 1.0)


@phrase("obligation", "np must deed", cost=0.3)
def _manner(subject: NounPhrase, force: Force, deed: Deed) -> Statement | None:
    """ "Must travel at 1 m/s or less" and "must be stored in the cage" forbid doing it otherwise."""
    is_placed = deed.is_passive and canonical(deed.verb, True) in (
        "put",
        "lift",
        "carry",
        "charge",
        "park",
        "stack",
    )
    limits = [one for one in deed.adjuncts if one.amount] or [
        one for one in deed.adjuncts if is_placed and one.role
    ]

    def meaning(draft: Draft) -> None:
        known = len(draft.norms)
        marked = [replace(one, is_only=True) for one in limits]
        draft.call("obligation")
        add_norms(
            draft,
            force,
            subject,
            [replace(deed, adjuncts=(*(one for one in deed.adjuncts if one not in limits), *marked))],
        )
        draft.norms[known:] = [norm for norm in draft.norms[known:] if norm.force != "permission"]

    return meaning if limits else None


@phrase(
    "obligation", "np must [leave|exit|vacate|evacuate|clear|get out of|move out of|be out of] np adjuncts"
)
def _leaving(
    subject: NounPhrase, _: Force, place: NounPhrase, adjuncts: Sequence[Adjunct]
) -> Statement | None:
    """Who must leave a place must not enter it either."""

    def meaning(draft: Draft) -> None:
        draft.call("obligation")
        add_norms(draft, Force.FORBIDDEN, subject, [Deed("enter", object=place, adjuncts=tuple(adjuncts))])

    return meaning if adjuncts and all(one.clause for one in adjuncts) else None


rule("statement", "obligation")

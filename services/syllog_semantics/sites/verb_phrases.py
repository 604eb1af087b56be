"""Verb phrases that name an act: "lift any keg", "drive into the yard at 2 m/s", "be towed"."""

from collections.abc import Iterator
from dataclasses import replace

from syllog.lexical.morphology import is_known
from syllog.meaning import conditions as c
from syllog.meaning.conditions import GOAL, PLACE
from syllog.meaning.deontic import Proviso
from syllog.meaning.norms import BE_IN, ENTER, SPEED, TRAVEL
from syllog_semantics.sites.acts import (
    GIVING,
    KNOWN_VERBS,
    NOUNS,
    PARTICLES,
    SAME_ACT,
    STATION,
    Adjunct,
    Deed,
    canonical,
)
from syllog_semantics.sites.chart import Analysis, Chart, phrase, rule, terminal
from syllog_semantics.sites.clauses import denied, exists, is_present, joined, property_is, says
from syllog_semantics.sites.measures import Comparison
from syllog_semantics.sites.noun_phrases import IT, YOU, NounPhrase, in_state, types_of
from syllog_semantics.sites.relations import converse, inside, relates
from syllog_semantics.sites.scope import Clause, Predicate, Scope, Unreadable
from syllog_semantics.sites.terminals import is_content, open_words
from syllog_semantics.sites.words import verb_forms


def verbs_at(chart: Chart, start: int) -> Iterator[tuple[float, int, str, str]]:
    lemma, form = verb_forms(chart.words[start])
    for end in chart.stretch(start, 4)[1:]:
        rest = chart.words[start + 1 : end]
        is_phrasal = (
            len(rest) == 1
            and rest[0] in PARTICLES - {"in", "on", "over"}
            and is_known(f"{lemma}_{rest[0]}", "v")
        )
        if (verb := " ".join([lemma, *rest])) in KNOWN_VERBS or is_phrasal:
            yield -0.05, end, verb, form
    for _, end in open_words(chart, start, 1):
        lemma, form = verb_forms(chart.words[end - 1])
        verb = " ".join([*chart.words[start : end - 1], lemma])
        yield 0.0 if verb in KNOWN_VERBS else 0.3 if is_known(lemma, "v") else 2.5, end, verb, form


@terminal
def verb(chart: Chart, start: int) -> Iterator[Analysis]:
    if is_content(chart, start) and not any(cost < 0.5 for cost, _, _ in chart.find("number", start)):
        yield from ((cost, end, Deed(lemma, form)) for cost, end, lemma, form in verbs_at(chart, start))


@terminal
def particle(chart: Chart, start: int) -> Iterator[Analysis]:
    if chart.words[start] in PARTICLES:
        yield 0.0, start + 1, chart.words[start]


@terminal
def act_noun(chart: Chart, start: int) -> Iterator[Analysis]:
    if chart.words[start] in NOUNS:
        yield 0.0, start + 1, Deed(NOUNS[chart.words[start]], "ing")


def of_actor(predicate: Predicate) -> Clause:
    return says(YOU, predicate)


def _role(role: str, thing: NounPhrase) -> Adjunct:
    return Adjunct(role, thing)


def _amount(comparison: Comparison, *units: str) -> Adjunct | None:
    is_stated = comparison.base_unit is not None or not isinstance(comparison.bounds[0][1], c.Quantity)
    return Adjunct(amount=comparison) if is_stated and (not units or comparison.base_unit in units) else None


def _capped(comparison: Comparison) -> Comparison:
    return replace(
        comparison, bounds=tuple(("cap" if bound == "=" else bound, one) for bound, one in comparison.bounds)
    )


rule("act_amount", "[at|for|to|by]? comparison", lambda one: _amount(one, SPEED, "s"))
rule(
    "act_amount",
    "[at|for|to|by]? comparison [above the ground|above ground|above ground level|high]?",
    _amount,
    0.5,
)
rule(
    "act_amount",
    "[at|for|to|from|with a force of|using] [a|an|the|any]? $act_measure [of]? comparison",
    _amount,
)
rule(
    "act_amount",
    "[at|for|to] [a maximum|a top|a max] $act_measure [of] comparison",
    lambda one: _amount(_capped(one)),
)
rule("circumstance", "act_amount")
rule("circumstance", "time", lambda time: Adjunct(clause=time, is_time=True))
rule("circumstance", "$any_time", Adjunct)
rule("circumstance", "$at_once", Adjunct, 0.1)
rule(
    "circumstance",
    "[during|in|in the event of|in case of] ambient",
    lambda one: Adjunct(clause=one, is_time=True),
    0.3,
)
rule(
    "circumstance",
    "[during|in the event of|in case of] np",
    lambda one: Adjunct(clause=_under_way(one), is_time=True),
    1.0,
)
rule("circumstance", "[provided always that] clauses", lambda clause: Adjunct(clause=clause))
rule("circumstance", "proviso clauses", lambda proviso, clause: Adjunct(clause=clause, proviso=proviso))
rule("circumstance", "[in|under] listed_clauses", lambda clause: Adjunct(clause=clause))
rule("circumstance", "[before] clauses", lambda clause: Adjunct(clause=clause, proviso=Proviso.UNTIL), 0.5)
rule(
    "circumstance",
    "[without] [being|having been] complements",
    lambda one: Adjunct(clause=of_actor(denied(one)), is_time=True),
)
rule(
    "circumstance",
    "[without] [having]? verbal",
    lambda one: Adjunct(clause=of_actor(denied(one)), is_time=True),
    0.2,
)
rule("adjunct", "circumstance")
rule("adjunct", "[there|in there|inside it]", lambda: _role(PLACE, IT))
rule(
    "adjunct",
    "[even] adjunct",
    lambda one: replace(one, is_concession=True) if one.proviso == Proviso.IF else None,
)
rule(
    "adjunct",
    "[for] $purpose",
    lambda: Adjunct(
        clause=lambda scope: c.Unmatched(None, "for that purpose"), is_time=True, is_purpose=True
    ),
    0.3,
)
rule("circumstance", "[should] np [be] complements", lambda subject, one: Adjunct(clause=says(subject, one)))
rule(
    "circumstance", "[should] np [have] possessions", lambda subject, one: Adjunct(clause=says(subject, one))
)
rule("circumstance", "[should] np verbal", lambda subject, one: Adjunct(clause=says(subject, one)))
rule(
    "circumstance",
    "[should] property attribute_test",
    lambda named, test: Adjunct(clause=property_is(named, test)),
)
rule("circumstance", "[should there be] np", lambda thing: Adjunct(clause=exists(thing)))
rule(
    "circumstance",
    "[with] np $present",
    lambda thing: Adjunct(clause=says(thing, is_present()), is_time=True),
    0.5,
)
rule(
    "adjunct",
    "=role np",
    lambda role, thing: _role(role, thing) if role in (PLACE, STATION, GOAL, "from", "by") else None,
)
rule(
    "adjunct",
    "=role np",
    lambda role, thing: (
        None if role in (PLACE, STATION, GOAL, "from", "by", "near", "outside") else _role(role, thing)
    ),
    1.6,
)
rule("adjunct", "phrasal", lambda one: Adjunct(clause=of_actor(one), is_time=True, is_description=True), 0.7)
rule(
    "adjunct",
    "known_state",
    lambda words: Adjunct(clause=says(NounPhrase("any"), in_state(words)), is_time=True, is_description=True),
    1.0,
)
rule("adjunct", "[but|and]? [only|solely|exclusively] adjunct", lambda one: replace(one, is_only=True), 0.02)
rule("adjunct", "[but|and] adjunct", lambda one: one if one.clause or one.amount else None, 0.4)
rule(
    "listed_clauses",
    "listing [⟦] clauses clauses_item* [⟧]",
    lambda mark, first, rest: joined(mark or "or", [first, *(one for _, one in rest)]),
)


def _under_way(phrase: NounPhrase) -> Clause:
    """ "During a fire alarm": while it is active, if it can be."""

    def meaning(scope: Scope) -> c.Condition:
        if not (phrase.noun or phrase.names) or phrase.modifiers:
            raise Unreadable("It is not clear during what.")
        active = [
            one
            for one in scope.lexicon.states(["active"])
            if one.types and one.types & (types_of(scope, phrase) or frozenset())
        ]
        if active:
            return says(phrase, in_state("active", active))(scope)
        scope.unmatched(words := f"during {phrase.noun or ' '.join(phrase.names)}")
        return c.Unmatched(None, words)

    return meaning


@phrase("adjunct", "=role np =conjunction =role np", cost=0.2)
def _either_thing(
    role: str, first: NounPhrase, conjunction: str, other_role: str, second: NounPhrase
) -> Adjunct | None:
    """ "In a ward or in a corridor"."""
    is_alike = role == other_role or {role, other_role} == {PLACE, STATION}
    return _role(role, NounPhrase(options=(first, second))) if is_alike else None


@phrase("adjunct", "proviso clauses [or] proviso clauses", cost=0.1)
def _either_proviso(proviso: Proviso, first: Clause, other: Proviso, second: Clause) -> Adjunct | None:
    return (
        Adjunct(clause=joined("or", [first, second]), proviso=proviso)
        if other in (proviso, Proviso.IF)
        else None
    )


@phrase("adjunct", "time [or] proviso clauses", cost=0.1)
def _time_or_proviso(time: Clause, proviso: Proviso, clause: Clause) -> Adjunct | None:
    return Adjunct(clause=joined("or", [time, clause]), is_time=True) if proviso == Proviso.IF else None


@phrase("adjunct", "$except =role np", cost=0.1)
def _except_there(role: str, place: NounPhrase) -> Adjunct | None:
    return Adjunct(role, place, proviso=Proviso.EXCEPT) if role in (PLACE, STATION, GOAL, "by") else None


def _then(first: Adjunct, rest: tuple[Adjunct, ...]) -> tuple[Adjunct, ...] | None:
    """In "to a room in Ward 3" the room is in the ward. And no role is filled twice."""
    roles = [
        STATION if one.role == PLACE else one.role
        for one in (first, *rest)
        if one.role and one.proviso == Proviso.IF
    ]
    is_attached = bool(
        first.thing and not first.thing.names and rest and rest[0].role == PLACE and first.role != "by"
    )
    is_inner = bool(first.amount) and any(
        one.amount and first.amount and one.amount.base_unit == first.amount.base_unit for one in rest
    )
    is_inner |= first.is_proviso and any(one.role for one in rest)
    return None if len(set(roles)) < len(roles) or is_attached or is_inner else (first, *rest)


rule("adjuncts", "", tuple)
rule("adjuncts", "adjunct adjuncts", _then)


@phrase("adjuncts", "proviso clauses time", cost=0.4)
def _timed_proviso(proviso: Proviso, clause: Clause, time: Clause) -> tuple[Adjunct, ...]:
    return (Adjunct(clause=joined("and", [clause, time]), proviso=proviso),)


def _sharing(place: NounPhrase, other: NounPhrase) -> Deed:
    """ "Share a lane with a visitor"."""
    return Deed(BE_IN, object=place.modified([relates(converse(inside), other)]))


@phrase("core", "verb np particle", cost=0.1)
def _split_verb(deed: Deed, thing: NounPhrase, particle: str) -> Deed | None:
    verb = f"{deed.verb} {particle}"
    return (
        replace(deed, verb=verb, object=thing)
        if verb in KNOWN_VERBS or is_known(verb.replace(" ", "_"), "v")
        else None
    )


@phrase("core", "verb simple_np np", cost=0.6)
def _giving(deed: Deed, receiver: NounPhrase, thing: NounPhrase) -> Deed | None:
    is_giving = canonical(deed.verb, True) in GIVING
    return replace(deed, object=thing, adjuncts=(_role(GOAL, receiver),)) if is_giving else None


@phrase(
    "core",
    "[exceed|exceeds|exceeding|go over|go above|go beyond] [a speed of|speeds of|a speed limit of]? limit",
)
def _exceeding(limit: c.Quantity) -> Deed | None:
    is_speed = not isinstance(limit, c.Quantity) or limit.base_unit == SPEED
    return Deed(TRAVEL, adjuncts=(Adjunct(amount=Comparison(((">", limit),))),)) if is_speed else None


@phrase("core", "verb comparison [of] np", cost=0.2)
def _amount_of(deed: Deed, comparison: Comparison, thing: NounPhrase) -> Deed | None:
    """ "Pour more than 5 l of acid". But "come within 2 m of a person" has no object."""
    is_portion = comparison.base_unit not in (None, "m")
    return replace(deed, object=thing, adjuncts=(Adjunct(amount=comparison),)) if is_portion else None


@phrase("core", "verb np [to] np", cost=0.05)
def _to_somewhere(deed: Deed, thing: NounPhrase, goal: NounPhrase) -> Deed | None:
    return (
        replace(deed, object=thing, adjuncts=(_role(GOAL, goal),))
        if canonical(deed.verb, True) in GIVING
        else None
    )


rule("core", "verb")
rule(
    "core",
    "[be in|be on|work in|operate in|enter|use] [the same] nominal [as] np",
    lambda place, other: _sharing(place, other),
    -0.2,
)
rule("core", "[share] [a|an|the|any]? nominal [with] np", lambda place, other: _sharing(place, other), -0.2)
rule(
    "core",
    "[go|roam] [anywhere|everywhere|wherever they like|wherever it likes] postmodifier*",
    lambda more: Deed(ENTER, object=NounPhrase("a").modified(more)),
    -0.1,
)
rule("core", "[do so|do this|do that]", lambda: Deed(SAME_ACT))
rule(
    "core",
    "[set foot|venture|stray|be found|be seen|be left] [in|into|on|onto|inside] np",
    lambda place: Deed(BE_IN, object=place),
)
rule("core", "verb np", lambda deed, thing: replace(deed, object=thing))
rule(
    "core",
    "verb [only|solely|exclusively] np",
    lambda deed, thing: replace(deed, object=thing, only="object"),
)
rule("core", "verb np [only]", lambda deed, thing: replace(deed, object=thing, only="object"), 0.3)
rule(
    "core",
    "verb [nothing but|nothing except|nothing other than] np",
    lambda deed, thing: replace(deed, object=thing, only="object"),
)
rule("core", "[be|being|be present|be located] [allowed|permitted]?", lambda: Deed("be"), 0.3)
rule(
    "core",
    "[be|being|get] [only]? verb",
    lambda deed: replace(deed, is_passive=True) if deed.form in ("ed", "base") else None,
)
rule("deed", "core adjuncts", Deed.plus)
rule("deed", "[only|solely] deed", lambda deed: replace(deed, only="verb"))
rule(
    "deed",
    "core adjuncts [only]",
    lambda deed, adjuncts: replace(deed.plus(adjuncts), only="verb") if adjuncts else None,
    0.3,
)


@phrase("deeds", "deed joint deeds", cost=0.35)
def _several(first: Deed, joint: str, rest: tuple[Deed, ...]) -> tuple[Deed, ...] | None:
    """What follows the last verb belongs to the earlier ones too, unless they have their own."""
    last = rest[0]
    if first.is_passive and last.form == "ed":
        rest = tuple(replace(one, is_passive=True) for one in rest)
    elif first.form != last.form or first.only or last.only:
        return None
    if not first.adjuncts and first.object is None:
        return replace(first, object=last.object, adjuncts=last.adjuncts), *rest
    shared = (
        [one for one in last.adjuncts if one.clause] if not any(one.clause for one in first.adjuncts) else []
    )
    if last.object and last.object.is_pronoun and first.object:
        rest = tuple(replace(one, object=first.object) for one in rest)
    return first.plus(shared), *rest


@phrase("deeds", "deed joint act_amount adjuncts", cost=0.2)
def _gapped(deed: Deed, joint: str, amount: Adjunct, more: tuple[Adjunct, ...]) -> tuple[Deed, ...] | None:
    """ "Drive faster than 9 km/h in the yard, or faster than 3 km/h indoors"."""
    has_amount = any(one.amount for one in deed.adjuncts)
    return (deed, replace(deed, adjuncts=(amount, *more))) if has_amount and more else None


rule("deeds", "deed", lambda deed: (deed,))
rule(
    "doing",
    "[speeds|a speed|any speed|speed] [of]? one_bound adjuncts",
    lambda limit, more: (
        (Deed(TRAVEL, "ing", None, (Adjunct(amount=limit), *more)),) if limit.base_unit == SPEED else None
    ),
)

# An act as a noun: "entering the yard", "use of the lift", "entry to Zone B".
rule("doing", "deeds", lambda deeds: deeds if deeds[0].form == "ing" else None)
rule("doing", "[the]? act_noun adjuncts", lambda deed, adjuncts: (deed.plus(adjuncts),))
rule(
    "doing",
    "[the]? act_noun [of] np adjuncts",
    lambda deed, thing, more: (replace(deed, object=thing).plus(more),),
)
rule(
    "doing",
    "[the]? verb [of] np adjuncts",
    lambda deed, thing, more: (replace(deed, object=thing).plus(more),) if deed.form == "ing" else None,
)
rule("doing", "$entry [to|into|onto] np adjuncts", lambda place, more: (Deed(ENTER, "ing", place, more),))
rule("doing", "$entry adjuncts", lambda more: (Deed(ENTER, "ing", None, more),), 0.5)

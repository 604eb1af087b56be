"""Questions to a site: may it, which, who, where, when, how many, how much, and yes or no."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, OBJECT, PLACE, Condition, Name, Referent, all_of
from syllog.meaning.deontic import Force, Proviso
from syllog.meaning.norms import BE_IN, ENTER
from syllog.meaning.queries import SOUGHT, May, Query, WhenMay, Whether, Which
from syllog_semantics.sites.acts import STATION, Adjunct, Deed, is_place, normalised, proposed
from syllog_semantics.sites.cases import active
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.clauses import denied, exists, property_is, says
from syllog_semantics.sites.lexicon import Scale
from syllog_semantics.sites.measures import Property, attributes, measure
from syllog_semantics.sites.noun_phrases import (
    NounPhrase,
    describe,
    extreme,
    in_state,
    quantify,
    scale_attributes,
)
from syllog_semantics.sites.relations import Relation, converse, inside
from syllog_semantics.sites.scope import Clause, Mention, Predicate, Scope, Unreadable

Question = Callable[[Scope], Query]
Wanted = Literal["things", "count", "places", "kinds", "values", "total", "mean"]
GAP = NounPhrase("gap")  # where "which pallets" would stand in "which pallets may AMR-1 lift?"


def proposal(scope: Scope, subject: NounPhrase | None, deed: Deed) -> May:
    subject, deed = active(subject, deed)
    deed = normalised(deed, scope.lexicon)
    if subject is None or deed.only or (deed.verb in (ENTER, BE_IN) and deed.object is None):
        raise Unreadable("It does not say who would act, or where.")
    things = [(ACTOR, subject), *([(OBJECT, deed.object)] if deed.object else [])]
    things += [(PLACE if one.role == STATION else one.role, one.thing) for one in deed.adjuncts if one.thing]
    given: list[Condition] = []
    roles = [(role, _participant(scope, role, thing, given)) for role, thing in things]
    scope.actor = roles[0][1]
    for adjunct in deed.adjuncts:
        if adjunct.proviso != Proviso.IF or adjunct.is_only:
            raise Unreadable("A question takes “if” and “while”, but no “unless” or “only”.")
        given += [adjunct.clause(scope)] if adjunct.clause else []
    amounts = [_exact(one) for one in deed.adjuncts if one.amount]
    is_of_place = deed.object is not None and is_place(deed.object, scope.lexicon)
    return May(
        proposed(ENTER if deed.verb == BE_IN else deed.verb, roles, amounts, is_of_place), all_of(given)
    )


def _participant(scope: Scope, role: str, phrase: NounPhrase, given: list[Condition]) -> Referent:
    if phrase is GAP:
        return SOUGHT
    if (
        phrase.options
        or len(phrase.names) > 1
        or phrase.count
        or phrase.determiner == "no"
        or phrase.is_pronoun
    ):
        raise Unreadable("Ask about one thing at a time, by its id.")
    if phrase.names:
        name = Name(phrase.names[0])
        scope.mentions.append(Mention(name, phrase.noun, scope.lexicon.name_types(name.text)))
        given += [modifier(scope, name) for modifier in phrase.modifiers]
        scope.cost += 0.5 * len(phrase.modifiers)
        return name
    description = describe(
        scope, phrase if phrase.noun or phrase.modifiers else replace(phrase, noun="thing"), role
    )
    given.append(c.The(role, description, c.ALWAYS) if phrase.determiner in ("the", "that") else description)
    return role


def _exact(adjunct: Adjunct) -> c.Quantity:
    assert adjunct.amount
    (bound, amount), *others = adjunct.amount.bounds
    if bound != "=" or others or not isinstance(amount, c.Quantity):
        raise Unreadable("Ask about one amount, as in “at 1.5 m/s”.")
    return amount


def _may(subject: NounPhrase | None, deed: Deed, fronted: Sequence[Adjunct] = ()) -> Question | None:
    return (lambda scope: proposal(scope, subject, deed.plus(fronted))) if deed.form != "s" else None


rule(
    "allowed",
    "[allowed|permitted|authorised|authorized|cleared|free|entitled|able|ok|okay|good|clear|fine|"
    "supposed|at liberty|approved]",
    lambda: "",
)
rule("proposed", "$may np deed", lambda subject, deed: (subject, deed))
rule("proposed", "$is np allowed [to] deed", lambda subject, _, deed: (subject, deed))
rule("proposed", "[would|will] np [be] allowed [to] deed", lambda subject, _, deed: (subject, deed))
rule(
    "proposed",
    "$is np allowed adjuncts",
    lambda subject, _, more: (subject, Deed("be", adjuncts=more)) if more else None,
    0.2,
)
rule("proposed", "$do np $has_leave deed", lambda subject, deed: (subject, deed))
rule("proposed", "[is it|would it be] $all_right [for] np [to] deed", lambda subject, deed: (subject, deed))
rule(
    "proposed",
    "[do the rules allow|do the rules permit|do the rules let] np [to]? deed",
    lambda subject, deed: (subject, deed),
)
rule(
    "proposed",
    "np force deed",
    lambda subject, force, deed: (subject, deed) if force == Force.PERMITTED else None,
    0.5,
)
rule("question", "proposed", lambda one: _may(*one))
rule("question", "fronted proposed", lambda fronted, one: _may(one[0], one[1], fronted), 0.2)


@phrase("question", "[when|at what times|at what time|on which days|on what days] proposed")
def _when_may(asked: tuple[NounPhrase, Deed]) -> Question:
    def meaning(scope: Scope) -> Query:
        if (found := proposal(scope, *asked)).given != c.ALWAYS:
            raise Unreadable("Name the things by their ids.")
        return WhenMay(found)

    return meaning


def _permitted(subject: NounPhrase, deed: Deed) -> Predicate:
    def meaning(scope: Scope, thing: Referent) -> Condition:
        if (found := proposal(scope, subject, deed)).given != c.ALWAYS:
            raise Unreadable("Name the other things by their ids.")
        return c.Permitted(found.act)

    return meaning


def which(
    things: NounPhrase,
    predicate: Predicate | None = None,
    wanted: Wanted = "things",
    named: Callable[[Scope], tuple[str, ...]] | None = None,
) -> Question | None:
    def meaning(scope: Scope) -> Query:
        description = describe(scope, things, SOUGHT)
        with scope.about(SOUGHT):
            condition = all_of([description, predicate(scope, SOUGHT) if predicate else c.ALWAYS])
        # A robot can be "who" weighed something, though not "who" is in a room.
        scope.cost += things.is_anyone and any(isinstance(one, c.Related) for one in c.conjuncts(condition))
        return Which(condition, wanted, named(scope) if named else ())

    return None if things.is_pronoun or things.count or things.determiner == "no" else meaning


def _gapped(subject: NounPhrase, relation: Relation) -> Predicate:
    return lambda scope, thing: quantify(
        scope, subject, lambda one: relation(scope, one, thing), is_subject=True
    )


rule("plain_things", "nominals postmodifier*", NounPhrase.modified)
rule("asked", "[which|what] plain_things", lambda things: (things, "things"))
rule("asked", "[which of|which one of] np", lambda things: (things, "things"))
rule("asked", "[how many] plain_things", lambda things: (things, "count"))
rule("asked", "[how many of] np", lambda things: (things, "count"))
rule("asked", "[what|which]", lambda: (NounPhrase(), "things"), 0.2)
rule("asked", "[who|whom]", lambda: (NounPhrase(), "things"), 0.3)
rule("asked", "[who]", lambda: (NounPhrase(noun="person", is_anyone=True), "things"), 0.1)
rule("rest_of_question", "predicates")
rule(
    "rest_of_question",
    "$is [there] complements? [in total|in all|altogether|on site|on the site]?",
    lambda one: one or (lambda scope, thing: c.ALWAYS),
    0.1,
)
rule(
    "rest_of_question",
    "[does the site have|do we have|exist|are known]",
    lambda: lambda scope, thing: c.ALWAYS,
)
rule("rest_of_question", "$is np relation", _gapped)
rule(
    "rest_of_question", "$is np [not] relation", lambda subject, relation: denied(_gapped(subject, relation))
)
rule("rest_of_question", "[do|does|did|has|have] np any_relation", _gapped)
rule(
    "rest_of_question",
    "[do|does] np [have] $present? [in it]?",
    lambda subject: _gapped(subject, converse(inside)),
    0.5,
)
rule("rest_of_question", "force deed", lambda force, deed: _may_they(force, deed))
rule(
    "rest_of_question", "$may np core adjuncts", lambda subject, deed, more: _gap_object(subject, deed, more)
)
rule(
    "rest_of_question",
    "$is np [allowed|permitted] [to] core adjuncts",
    lambda subject, deed, more: _gap_object(subject, deed, more),
)
rule("question", "asked rest_of_question", lambda asked, predicate: which(asked[0], predicate, asked[1]))
rule(
    "question",
    "relation asked $is np",
    lambda relation, asked, subject: which(asked[0], _gapped(subject, relation), asked[1]),
)
rule("question", "$list np", which)
rule("question", "$asking question", cost=0.1)
rule("question", "[where|whereabouts] np [is|are]", lambda things: which(things, None, "places"))
rule(
    "question",
    "[whereabouts is|whereabouts are|where exactly is] np",
    lambda things: which(things, None, "places"),
)
rule("question", "[whether|if] clauses", lambda clause: _whether(clause), 0.2)
rule("question", "[whether|if] proposed", lambda one: _may(*one))
rule("proposed", "$all_right [for] np [to] deed", lambda subject, deed: (subject, deed))
rule(
    "proposed",
    "[are we allowed to|am i allowed to|may we|may i|can we|can i|is it ok to|should we|should i] "
    "[have|let|make|get|ask|tell|use] np [to]? deed",
    lambda subject, deed: (subject, deed),
)
rule(
    "proposed",
    "[may we|may i|can we|can i|is it ok to] [send|take|drive|move] np [to|into] np adjuncts",
    lambda subject, place, more: (subject, Deed(ENTER, object=place, adjuncts=more)),
    -0.1,
)
rule(
    "proposed",
    "[is it|would it be] $all_right [if] np deed",
    lambda subject, deed: (subject, replace(deed, form="base")),
)
rule(
    "question",
    "[where can i find|where do i find|where will i find|where would i find|where can we find|locate] np",
    lambda things: which(things, None, "places"),
)
rule("question", "[count] np", lambda things: which(things, None, "count"))
rule("question", "[what is|what 's]? [the number of] np", lambda things: which(things, None, "count"))
rule(
    "question", "[which|what|who] [is|are|'s] np", lambda things: None if things.names else which(things), 0.3
)
rule(
    "question",
    "[where] [is|are|'s] np [located|parked|stored|kept]?",
    lambda things: which(things, None, "places"),
)
rule("question", "[what|which] $kind_of noun [is|are] np", lambda _, things: which(things, None, "kinds"))
rule(
    "question",
    "[what] [type|kind]? [is|are] np",
    lambda things: which(things, None, "kinds") if things.names else None,
    0.2,
)
rule("question", "[what is the type of] np", lambda things: which(things, None, "kinds"), 0.1)
rule(
    "question",
    "[what|which] $kind_of plain_things rest_of_question",
    lambda things, predicate: which(things, predicate, "kinds"),
)


def _may_they(force: Force, deed: Deed) -> Predicate | None:
    permitted = _permitted(GAP, deed)
    return permitted if force == Force.PERMITTED else denied(permitted) if force == Force.FORBIDDEN else None


def _gap_object(subject: NounPhrase, deed: Deed, adjuncts: Sequence[Adjunct]) -> Predicate | None:
    return None if deed.object else _permitted(subject, replace(deed, object=GAP).plus(adjuncts))


def _value(things: NounPhrase, words: str, wanted: Wanted = "values") -> Question | None:
    def named(scope: Scope) -> tuple[str, ...]:
        return (
            ("in",)
            if words in ("location", "position") and not scope.lexicon.named(words)
            else attributes(scope, SOUGHT, words)
        )

    return which(things, None, wanted, named)


def _degree(things: NounPhrase, scales: Sequence[Scale], wanted: Wanted = "values") -> Question | None:
    return which(things, None, wanted, lambda scope: scale_attributes(scope, SOUGHT, scales))


@phrase(
    "question",
    "[what is|what are|what 's|what was|how much is|how high is|how long is|when is|when was|who is|"
    "which is|tell me] property",
)
def _property(named: Property) -> Question | None:
    def of_holder(scope: Scope) -> Query:
        holders = sorted(
            {
                one
                for _, name in scope.lexicon.named(named.words)
                for one in scope.lexicon.types_with(name) or ()
            }
        )
        question = _value(NounPhrase(options=tuple(NounPhrase(noun=one) for one in holders)), named.words)
        if not holders or question is None:
            raise Unreadable(f"“{named.words}” matches no attribute of the site.")
        return question(scope)

    return _value(named.owner, named.words) if named.owner else of_holder


@phrase("question", "[what is|what 's] [the] =extreme attribute [of|among|in] np")
def _extreme_value(end: str, words: str, things: NounPhrase) -> Question | None:
    def is_extreme(scope: Scope, thing: Referent) -> Condition:
        return extreme(
            scope,
            thing,
            scope.mentions[0].description,
            measure(scope, thing, words).attributes,
            end == "greatest",
        )

    return which(things, is_extreme, "values", lambda scope: attributes(scope, SOUGHT, words))


rule(
    "question",
    "[what is|what 's] [the] =sum attribute [of] np",
    lambda wanted, words, things: _value(things, words, wanted),
    -0.1,
)
rule(
    "question",
    "[what|which|how much|how many] attribute [is|are] np [at|in|on]?",
    lambda words, things: _value(things, words),
    0.1,
)
rule(
    "question",
    "[what|which|how much|how many] attribute $do np [have|hold|show|carry|contain] [left|remaining]?",
    lambda words, things: _value(things, words),
    0.1,
)
rule(
    "question",
    "[what|which|how much|how many] attribute [has] np [got]? [left]?",
    lambda words, things: _value(things, words),
    0.3,
)
rule(
    "question",
    "[how much|how many] attribute $is [there|left]? [in|on] np",
    lambda words, things: _value(things, words),
    0.2,
)
rule(
    "question",
    "[when] $is np [last]? state",
    lambda things, words: which(things, None, "values", lambda scope: _dates(scope, words)),
)
rule("question", "[how] gradable $is [it in]? np", lambda scales, things: _degree(things, scales))
rule(
    "question",
    "[how] gradable [is|'s] np [going|moving|travelling|traveling|driving|flying]",
    lambda scales, things: _degree(things, scales),
)
rule("question", "[how much|what|how long] $do np measuring", _degree)
rule(
    "question",
    "[how much|what] $do np measuring [together|in total|altogether|in all]",
    lambda things, scales: _degree(things, scales, "total"),
)
rule(
    "question",
    "[what] $is np link",
    lambda things, words: which(things, None, "values", lambda scope: _linked_text(scope, words)),
    0.6,
)


def _dates(scope: Scope, words: str) -> tuple[str, ...]:
    named = [
        name
        for text in (words, f"last {words}", f"{words} at", f"{words} on")
        for _, name in scope.lexicon.named(text)
    ]
    return tuple(named[:1]) or attributes(scope, SOUGHT, words)


def _linked_text(scope: Scope, words: Sequence[str]) -> tuple[str, ...]:
    link = scope.lexicon.link(words)
    return link.forward if link and link.forward else attributes(scope, SOUGHT, " ".join(words))


def _whether(clause: Clause) -> Question:
    return lambda scope: Whether(clause(scope))


rule("polar", "$is np complements", says)
rule("polar", "$is np [being] complements", says)
rule("polar", "[has|have] np [been] complements", says)
rule("polar", "[has|have] np verbal", says)
rule("polar", "$do np [have] possessions", says)
rule("polar", "[has|have] np [got]? possessions", says, 0.3)
rule("polar", "$do np verbal", says)
rule("polar", "$do np [count as|qualify as] complements", says)
rule("polar", "$is np [considered|deemed|classed as] complements", says)
rule("polar", "$is [there] np", exists)
rule("polar", "$is property value_test", property_is)
rule("polar", "$do property attribute_test", property_is)
rule("polar", "[is it] time")
rule("polar", "$is possessor known_state", lambda owner, words: says(owner, in_state(words)), 0.1)
rule("polar", "[is it|is there|is] ambient", cost=0.7)
rule("polar", "[is it true that|is it the case that] clauses")
rule("question", "polar", _whether)
rule(
    "question",
    "[how] gradable $is property",
    lambda _, named: _property(named) if named.owner else None,
    -0.1,
)

"""What is said of things: "is not damaged", "has a worker in it", "while the fire alarm is active"."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, OBJECT, Condition, Referent, all_of, negated
from syllog.meaning.deontic import Proviso
from syllog.meaning.norms import SPEED
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.kinds import ITEM, MACHINE, PERSON
from syllog_semantics.sites.measures import (
    Comparison,
    Property,
    Test,
    attributes,
    compares,
    measure,
    measured,
    of_whatever_has,
    tested,
    with_owner,
)
from syllog_semantics.sites.noun_phrases import NounPhrase, describe, in_state, join, quantify, types_of
from syllog_semantics.sites.relations import (
    Relation,
    at_or_in,
    converse,
    inside,
    link_amount,
    linked,
    links_value,
    relates,
    sorts_of,
)
from syllog_semantics.sites.scope import Clause, Predicate, Scope, Unreadable
from syllog_semantics.sites.terminals import is_participial
from syllog_semantics.sites.words import verb_forms

ANY = NounPhrase("any")  # a subject that is left out
Meaning = Callable[..., Condition]  # a clause or a predicate


def denied(meaning: Meaning) -> Meaning:
    return lambda scope, *thing: negated(meaning(scope, *thing))


def joined(conjunction: str, meanings: Sequence[Meaning]) -> Meaning:
    return lambda scope, *thing: join(
        conjunction or scope.strict_conjunction, [one(scope, *thing) for one in meanings]
    )


def says(subject: NounPhrase, predicate: Predicate) -> Clause:
    def meaning(scope: Scope) -> Condition:
        def body(thing: Referent) -> Condition:
            with scope.about(thing):
                condition = predicate(scope, thing)
            scope.last_subject = scope.last_subject if scope.topics else thing
            return condition

        return quantify(scope, subject, body, is_subject=True)

    return meaning


def coordinate(name: str, single: str) -> None:
    """Lets `name` be one `single`, a row of them with "and" or "or", or a bulleted list of them."""

    def row(first: Meaning, rest: Sequence[tuple[str, Meaning]]) -> Meaning | None:
        if rest and rest[-1][0] == ",":
            return None
        groups, spoken = [[first]], [joint for joint, _ in rest]
        for index, (_, meaning) in enumerate(rest):  # "and" binds more tightly than "or"
            if next(joint for joint in spoken[index:] if joint != ",") == "or":
                groups.append([])
            groups[-1].append(meaning)
        return joined("or", [joined("and", group) for group in groups]) if rest else first

    def bulleted(
        quantifier: str | None, first: Meaning, rest: Sequence[tuple[str, Meaning]]
    ) -> Meaning | None:
        marks = {mark for mark, _ in rest if mark} | ({quantifier} if quantifier else set())
        return joined("".join(marks), [first, *(meaning for _, meaning in rest)]) if len(marks) < 2 else None

    rule(f"more_{single}", f"joint {single}", lambda joint, meaning: (joint, meaning), 0.05)
    rule(name, f"[both]? {single} more_{single}*", row)
    rule(f"{name}_item", f"list_mark {name}", lambda mark, meaning: (mark, meaning))
    rule(name, f"listing? [⟦] {name} {name}_item* [⟧]", bulleted)


rule("listing", "=quantifier? $all_conditions", lambda quantifier: quantifier or "")
rule("listing", "=quantifier")


def _is_a(phrase: NounPhrase) -> Predicate | None:
    def meaning(scope: Scope, thing: Referent) -> Condition:
        own, theirs = scope.types(thing), types_of(scope, phrase)
        if own and theirs and own.isdisjoint(theirs):
            if scope.mention_of(ACTOR):  # a question may ask that, but no rule turns on it
                raise Unreadable(
                    f"“{phrase.noun or ' '.join(phrase.names)}” is not understood where it stands."
                )
            scope.cost += 1.0
        condition = describe(
            scope, phrase, thing, is_new=own is None and bool(phrase.modifiers or phrase.superlative)
        )
        return negated(condition) if phrase.determiner == "no" else condition

    return None if phrase.count or phrase.is_pronoun else meaning


def _within(comparison: Comparison, other: NounPhrase) -> Predicate | None:
    """ "Within 2 m of a person" needs an attribute for it, such as "distance to nearest person"."""

    def meaning(scope: Scope, thing: Referent) -> Condition:
        noun = other.noun or " ".join(other.names)
        for words in (
            f"distance to {noun}",
            f"distance to nearest {noun}",
            f"{noun} distance",
            f"distance from {noun}",
            f"nearest {noun}",
        ):
            if scope.lexicon.named(words, None, ["measure"]) and not other.modifiers:
                return comparison.of(scope, measure(scope, thing, words))
        scope.unmatched(f"distance to {noun}")
        return comparison.of(scope, c.Measure(thing, (f"distance to {noun}",)))

    return meaning if comparison.base_unit == "m" and (other.noun or other.names) else None


def _in_same(nominal: NounPhrase, other: NounPhrase | None) -> Predicate:
    def meaning(scope: Scope, thing: Referent) -> Condition:
        def shared(one: Referent) -> Condition:
            return quantify(
                scope,
                replace(nominal, determiner="a"),
                lambda place: all_of([c.Inside(one, place), c.Inside(thing, place)]),
            )

        return quantify(scope, other, shared) if other else shared(ACTOR if thing != ACTOR else OBJECT)

    return meaning


rule("relation", "$inside", lambda: inside)
rule("relation", "[on|located on|parked on|standing on]", lambda: at_or_in("on"), 0.1)
rule("relation", "[at|located at|parked at|standing at]", lambda: at_or_in("at"), 0.1)
rule("relation", "$outside", lambda: denied(inside), 0.1)
rule("relation", "$containing", lambda: converse(inside), 0.05)
rule("relation", "participle_link", linked)
rule("any_relation", "relation")
rule("any_relation", "link", lambda words: None if is_participial(words) else linked(words))

# After "is". Most can follow a noun as well.
rule("phrasal", "relation np", relates)
rule("phrasal", "$outside np", lambda place: denied(relates(inside, place)))
rule("phrasal", "participle_link values", links_value, 0.1)
rule("phrasal", "participle_link comparison", link_amount, 0.1)
rule("phrasal", "[in|on|at] [the same] nominal [as] np", _in_same)
rule("phrasal", "comparison [of|from|away from] np", _within)
rule("phrasal", "comparison [to] np", _within, 0.5)
rule("phrasal", "amount_complement")
rule("phrasal", "amount_verb")
rule("phrasal", "$marked state", in_state)
rule("phrasal", "[made of|made from|of] known_state", in_state, 0.3)
rule("phrasal", "[with|fitted with|equipped with|having] possessions")
rule("phrasal", "[without|lacking|free of|clear of|empty of] possessions", denied)
rule("complement", "phrasal")
rule("complement", "state", in_state)
rule("complement", "flagged_deed", lambda found: in_state(*found), 0.3)
rule("complement", "np", _is_a, 0.5)
rule("complement", "[not] complement", denied, 0.05)
rule("complement", "[neither] complement [nor] complement", lambda a, b: denied(joined("or", [a, b])))
rule("complement", "complement_pair")
coordinate("complements", "complement")


@phrase("complement_pair", "known_state $inside np", cost=0.3)
def _state_in_place(words: str, place: NounPhrase) -> Predicate:
    """ "Is charging in Zone B"."""
    return joined("and", [in_state(words), relates(inside, place)])


@phrase("complement", "$present", cost=0.6)
def is_present() -> Predicate:
    def meaning(scope: Scope, thing: Referent) -> Condition:
        places = [
            one.referent
            for one in scope.mentions
            if one.referent not in (ACTOR, thing) and isinstance(one.referent, str)
        ]
        return scope.best(
            places[::-1], lambda place: inside(scope, thing, place), "It does not say present where."
        )

    return meaning


@phrase("complement", "[in] [the same] nominal", cost=0.1)
def _in_same_place(nominal: NounPhrase) -> Predicate:
    return _in_same(nominal, None)


def _has_thing(other: NounPhrase) -> Predicate:
    """ "Has a patient": in it, for a place, or carried, for a robot."""

    def meaning(scope: Scope, thing: Referent) -> Condition:
        lexicon = scope.lexicon
        if other.noun and (named := lexicon.named(other.noun, scope.types(thing), ["text"])):
            return relates(lambda _, a, b: c.Related(a, b, (named[0][1],)), other)(scope, thing)
        if other.noun and other.count and lexicon.named(other.noun, scope.types(thing), ["measure"]):
            raise Unreadable("It is an amount.")
        carrying = lexicon.link(["carrying"])
        if carrying and carrying.forward and scope.misfit(thing, lexicon.types_with(carrying.forward[0])) < 1:
            if any(lexicon.can_act(name) for name in types_of(scope, other) or ()):
                raise Unreadable("It does not say how the two are related.")
            return relates(linked(["carrying"]), other)(scope, thing)
        if sorts_of(scope, thing) & {PERSON, MACHINE} or (thing == ACTOR and not sorts_of(scope, thing)):
            scope.unmatched("has")
            return relates(lambda _, a, b: c.Related(a, b, ("has",)), other)(scope, thing)
        scope.cost += 0.8 * bool(carrying and other.noun and lexicon.kinds.sort(other.noun) == ITEM)
        return relates(converse(inside), other)(scope, thing)

    return meaning


def _has_any(words: str) -> Predicate:
    return lambda scope, thing: c.HasValue(thing, attributes(scope, thing, words, ["text"])[0], None)


# After "has" or "with".
rule("possession", "[a|an|the|its|their]? attribute attribute_test", tested, 0.1)
rule("possession", "[a|an|the|its|their]? attribute $relative attribute_test", tested)
rule("possession", "[a|an|the|its|their]? attribute value_test", tested, 0.15)
rule(
    "possession",
    "[a|an]? comparison [of]? attribute [left|remaining]?",
    lambda one, words: tested(words, compares(one)),
)
rule("possession", "[a|an]? values attribute", lambda test, words: tested(words, test), 0.2)
rule("possession", "[a|an|its|their|your]? state", in_state, 0.2)
rule("possession", "[a|an|any|prior|written]? deed_noun", lambda found: in_state(*found), 0.3)
rule("possession", "[no] state", lambda words: denied(in_state(words)), 0.2)
rule("possession", "[a|an|any] attribute", _has_any, 0.8)
rule("possession", "[no] attribute", lambda words: denied(_has_any(words)), 0.8)
rule("possession", "np relation $it", lambda other, relation: relates(converse(relation), other))
rule("possession", "np $present", lambda other: relates(converse(inside), other), 0.3)
rule("possession", "np [on board|aboard]", _has_thing, 0.2)
rule("possession", "np", _has_thing, 0.7)
coordinate("possessions", "possession")

rule("verbal", "any_relation np", relates, 0.05)
rule("verbal", "link values", links_value, 0.1)
rule("verbal", "link comparison", link_amount, 0.1)
rule("verbal", "amount_verb")
rule("verbal", "flagged_deed", lambda found: in_state(*found))
rule("verbal", "[exceeds|exceed] quantity", lambda limit: _exceeds(limit))
rule("predicate", "$be complements")
rule("predicate", "$was no_place complements", lambda _, complement: complement)
rule("verbal", "$containing comparison attribute", lambda one, words: tested(words, compares(one)), -0.1)
rule("phrasal", "$containing comparison attribute", lambda one, words: tested(words, compares(one)), -0.1)
rule(
    "phrasal", "[at] [a|an]? attribute [of]? comparison", lambda words, one: tested(words, compares(one)), 0.3
)
rule(
    "pace",
    "$going [at]? [a speed of|speeds of]? comparison",
    lambda one: measured(one) if one.base_unit == SPEED else None,
)
rule("verbal", "pace")
rule("phrasal", "pace")
rule("possession", "[a|an|any]? known_state [in it|on it|in them|on them]", in_state, 0.1)
rule("predicate", "$be_not complement", denied)
rule("predicate", "$be_not complement [or|nor] complements", lambda a, b: denied(joined("or", [a, b])))
rule("predicate", "$counts_as complements", cost=0.1)
rule("predicate", "$have possessions")
rule("predicate", "$have_not possessions", denied)
rule("predicate", "$have? verbal", cost=0.05)
rule("predicate", "[does not|do not|did not|has not|have not|never|no longer] verbal", denied)
rule("qualified_predicate", "predicate")
coordinate("predicates", "qualified_predicate")


def _exceeds(limit: c.Quantity) -> Predicate:
    return measured(Comparison(((">", limit),)))


@phrase("qualified_predicate", "predicate proviso clauses item_end")
def _with_proviso(predicate: Predicate, proviso: Proviso, clause: Clause, _: str) -> Predicate:
    """Within one item of a list: "is hot, unless the robot is shielded"."""
    limit = clause if proviso in (Proviso.IF, Proviso.ONLY_IF) else denied(clause)
    return lambda scope, thing: all_of([predicate(scope, thing), limit(scope)])


def _gap(subject: NounPhrase, relation: Relation) -> Predicate:
    """ "The pallet that it is carrying"."""
    return lambda scope, thing: quantify(
        scope, subject, lambda one: relation(scope, one, thing), is_subject=not subject.is_pronoun
    )


def _where(clause: Clause) -> Predicate:
    def meaning(scope: Scope, place: Referent) -> Condition:
        condition = clause(scope)
        if place not in c.referents(condition):
            raise Unreadable("It does not say what is where.")
        return condition

    return meaning


rule("gapped", "simple_np $be? $have? [been]? any_relation", _gap)
rule("gapped", "simple_np $be_not relation", lambda subject, relation: denied(_gap(subject, relation)))
rule("modifier", "$relative predicates")
rule("modifier", "$relative? gapped", cost=0.3)
rule("modifier", "$whose owned_tests")
rule("modifier", "$in_which clauses", _where, 0.2)
rule("modifier", "$in_which [there] $be np", lambda other: relates(converse(inside), other))
rule(
    "modifier",
    "$in_which np $be [working|standing|located|parked|stored|kept]?",
    lambda one: relates(converse(inside), one),
    0.1,
)
rule("modifier", "phrasal", cost=0.1)
rule("modifier", "phrasal =conjunction phrasal", lambda a, joint, b: joined(joint, [a, b]), 0.3)
rule("modifier", "[not] phrasal", denied, 0.1)
rule("modifier", "[of] comparison", lambda one: _of_amount(one), 0.1)
rule("modifier", "[of] attribute value_test", tested, 0.2)
rule("modifier", "[of] np", lambda place: relates(inside, place), 1.5)
rule(
    "modifier",
    "[being]? state",
    lambda words: in_state(words) if " " in words or verb_forms(words)[1] in ("ing", "ed") else None,
    0.3,
)
rule("modifier", "[not] known_state", lambda words: denied(in_state(words)), 0.3)
rule(
    "modifier",
    "flagged_deed",
    lambda found: in_state(*found) if verb_forms(found[0].split()[0])[1] == "ing" else None,
    0.2,
)
rule("postmodifier", "close modifier", lambda _, modifier: modifier)
rule("postmodifier", "$except np", lambda other: (is_a := _is_a(other)) and denied(is_a))
rule("owned_test", "attribute attribute_test", tested)
rule("owned_test", "known_state", in_state, 0.1)
rule("owned_test", "[whose] owned_test")
coordinate("owned_tests", "owned_test")


def _of_amount(comparison: Comparison) -> Predicate | None:
    return measured(comparison) if comparison.base_unit else None


@phrase("clause", "property attribute_test")
def property_is(named: Property, test: Test) -> Clause:
    return lambda scope: with_owner(scope, named, lambda owner: test(scope, owner, named.words))


@phrase("clause", "property attribute_test =conjunction attribute_test", cost=0.1)
def _property_is_both(named: Property, first: Test, conjunction: str, second: Test) -> Clause:
    return property_is(named, joined(conjunction, [first, second]))


@phrase("clause", "[there] $be np", "[there] $was np", cost=0.05)
def exists(phrase: NounPhrase) -> Clause:
    def meaning(scope: Scope) -> Condition:
        if not phrase.modifiers and scope.mention_of(ACTOR):
            scope.cost += 1.0  # in a rule, "there is a person" means somewhere in particular
        return quantify(scope, phrase, lambda thing: c.ALWAYS)

    return meaning


@phrase("clause", "[the|a|an|it is|there is]? known_state", cost=0.7)
@phrase("ambient", "[the|a|an]? known_state")
def _ambient(words: str) -> Clause:
    """A flag that names its own subject: "the beacon is on", "it is raining", "there is a lockdown"."""

    def meaning(scope: Scope) -> Condition:
        states = scope.lexicon.states(words.lower().replace("-", " ").split())
        holders = frozenset(name for state in states for name in state.types or ())
        return of_whatever_has(scope, holders, lambda thing: in_state(words)(scope, thing))

    return meaning


@phrase("clause", "[the]? [number of] modified_np $be bound_number")
def _number_of(things: NounPhrase, count: tuple[str, int]) -> Clause:
    return exists(replace(things, count=count))


rule("clause", "np predicates", says)
rule("clause", "[there] $be np $present", lambda one: says(one, is_present()))
rule("clause", "[there] $be_not np", lambda one: denied(exists(one)))
rule("clause", "possessor known_state", lambda owner, words: says(owner, in_state(words)), 0.1)
rule("clause", "$time_is time")
rule("clause", "$time_is [not] time", denied)
rule("clause", "time", cost=0.2)
rule("clause", "no_article complements", lambda _, predicate: says(ANY, predicate), 0.5)
rule(
    "verbal",
    "known_state",
    lambda words: in_state(words) if verb_forms(words.split()[0].lower())[1] == "s" else None,
    0.1,
)
rule("qualified_clause", "[if|when|while]? clause")
rule(
    "qualified_clause",
    "clause proviso clauses item_end",
    lambda first, proviso, second, _: joined(
        "and", [first, second if proviso == Proviso.IF else denied(second)]
    ),
)
coordinate("clauses", "qualified_clause")

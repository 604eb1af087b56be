"""How two things are related: by being in one another, or by an attribute that lists ids."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition, Referent
from syllog_semantics.sites.kinds import ITEM, MACHINE, PERSON, PLACE
from syllog_semantics.sites.measures import (
    Comparison,
    Test,
    measure,
)
from syllog_semantics.sites.noun_phrases import NounPhrase, quantify
from syllog_semantics.sites.scope import MISFIT_COST, Predicate, Scope, Unreadable
from syllog_semantics.sites.terminals import is_participial
from syllog_semantics.sites.words import verb_forms

_DOUBLES = re.compile("[^aeiou]+[aeiou][bdgmnpt]")  # "scan", "scanned"
Relation = Callable[[Scope, Referent, Referent], Condition]


def relates(relation: Relation, other: NounPhrase) -> Predicate:
    return lambda scope, thing: quantify(scope, other, lambda one: relation(scope, thing, one))


def converse(relation: Relation) -> Relation:
    return lambda scope, thing, other: relation(scope, other, thing)


def sorts_of(scope: Scope, thing: Referent) -> set[Any]:
    return {scope.lexicon.kinds.sort(name) for name in scope.types(thing) or ()}


def inside(scope: Scope, thing: Referent, place: Referent) -> Condition:
    if sorts_of(scope, place) and sorts_of(scope, place) <= {PERSON, MACHINE, ITEM}:
        scope.cost += 0.4 + (PLACE in sorts_of(scope, thing))
    if thing == place:
        raise Unreadable("Nothing is inside itself.")
    return c.Inside(thing, place)


def at_or_in(word: str) -> Relation:
    def relation(scope: Scope, thing: Referent, place: Referent) -> Condition:
        """If the site has an attribute of that name, "on" is that. Otherwise it is "in"."""
        for words in ([word], ["located", word], ["parked", word], ["docked", word]):
            link = scope.lexicon.link(words)
            if link and link.forward and not scope.misfit(thing, scope.lexicon.types_with(link.forward[0])):
                return c.Related(thing, place, *link)
        return inside(scope, thing, place)

    return relation


def linked(words: Sequence[str]) -> Relation:
    def relation(scope: Scope, thing: Referent, other: Referent) -> Condition:
        lexicon, text = scope.lexicon, " ".join(words)
        if (link := lexicon.link(words)) is None:
            scope.unmatched(text)
            scope.cost -= 3  # the terminal has paid for it
            scope.cost += 0.5 * (PLACE in sorts_of(scope, thing))
            lemma, form = verb_forms(words[0])
            if len(words) == 1 and form in ("base", "s") and not is_participial(list(words)):
                ending = lemma[-1] * bool(_DOUBLES.fullmatch(lemma)) + "ed"
                return c.Related(
                    thing,
                    other,
                    (),
                    (f"{re.sub('(?<=[^aeiou])y$', 'i', lemma).removesuffix('e')}{ending} by",),
                )
            return c.Related(thing, other, (text,))
        sides = ((thing, link.forward), (other, link.backward))
        cost = min(scope.misfit(one, lexicon.types_with(name)) for one, names in sides for name in names)
        if (
            cost == MISFIT_COST
            and words[-1] in ("to", "with")
            and link.forward
            and not scope.misfit(other, lexicon.types_with(link.forward[0]))
        ):  # either is "assigned to" the other
            return c.Related(other, thing, link.forward)
        scope.cost += cost + (thing == other) * MISFIT_COST
        return c.Related(thing, other, *link)

    return relation


def links_value(words: Sequence[str], test: Test) -> Predicate:
    """ "Is certified for welding", where "welding" is no thing."""

    def meaning(scope: Scope, thing: Referent) -> Condition:
        link = scope.lexicon.link(words)
        condition = test(scope, thing, link.forward[0]) if link and link.forward else c.ALWAYS
        values = [one for one in c.within(condition) if isinstance(one, c.HasValue)]
        if not any(one.attribute in scope.lexicon.holders_of(one.value or "") for one in values):
            raise Unreadable(f"“{' '.join(words)}” matches no attribute of the site.")
        return condition

    return meaning


def link_amount(words: Sequence[str], comparison: Comparison) -> Predicate:
    """ "Is carrying more than 20 kg": the site's own attribute, or else the weight of one thing carried."""

    def meaning(scope: Scope, thing: Referent) -> Condition:
        for name in (" ".join(words), "load", "load weight", "payload weight"):
            if scope.lexicon.named(name, scope.types(thing), ["measure"]) and (
                name == " ".join(words) or words[0][:4] in ("carr", "hold", "load")
            ):
                scope.cost -= 0 if scope.lexicon.link(words) else 3
                return comparison.of(scope, measure(scope, thing, name))
        raise Unreadable(f"It does not say which attribute “{' '.join(words)}” is an amount of.")

    return meaning

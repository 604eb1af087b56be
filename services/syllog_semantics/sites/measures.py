"""Comparisons of amounts: "over 500 kg", "8 °C or below", "wider than the aisle"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, Condition, Operator, Referent, all_of, any_of, negated
from syllog.meaning.norms import SPEED
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.lexicon import Scale
from syllog_semantics.sites.noun_phrases import NounPhrase, extreme, join, quantify, scale_attributes
from syllog_semantics.sites.scope import MISFIT_COST, Predicate, Scope, Unreadable

# What is said of an attribute, given its owner and the words that name it.
Test = Callable[[Scope, Referent, str], Condition]
_SECONDS_IN = {"minutes": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_CARRIED = frozenset(("load", "payload", "cargo", "capacity"))
_ANY = NounPhrase("any")
_OPERATORS: dict[str, Operator] = {"cap": "<=", "<=": "<=", "<": "<", ">": ">", ">=": ">=", "=": "="}


class Property(NamedTuple):
    """ "The robot's payload". With no owner, "the wind speed" is of whatever has one."""

    owner: NounPhrase | None
    words: str
    factor: float = 1.0


@dataclass(frozen=True)
class Comparison:
    bounds: tuple[tuple[str, "c.Quantity | Property | NounPhrase"], ...]  # each with a sub-class of =bound
    scales: Sequence[Scale] = ()
    conjunction: str = "and"

    @property
    def base_unit(self) -> str | None:
        units = [limit.base_unit for _, limit in self.bounds if isinstance(limit, c.Quantity)]
        return units[0] if units else self.scales[0].unit if self.scales else None

    @property
    def is_cap(self) -> bool:
        return any(bound == "cap" for bound, _ in self.bounds)

    def of(self, scope: Scope, amount: c.Amount) -> Condition:
        return join(
            self.conjunction,
            [self._bound(scope, amount, _OPERATORS[one], limit) for one, limit in self.bounds],
        )

    def _bound(
        self, scope: Scope, amount: c.Amount, operator: Operator, limit: "c.Quantity | Property | NounPhrase"
    ) -> Condition:
        if isinstance(limit, c.Quantity):
            _check_unit(scope, amount, limit)
            return c.Compared(amount, operator, limit)
        if isinstance(limit, Property):
            return with_owner(
                scope,
                limit,
                lambda owner: c.Compared(
                    amount, operator, replace(measure(scope, owner, limit.words), factor=limit.factor)
                ),
            )
        return quantify(
            scope,
            limit,
            lambda other: c.Compared(
                amount, operator, c.Measure(other, scale_attributes(scope, other, self.scales))
            ),
        )


def _check_unit(scope: Scope, amount: c.Amount, limit: c.Quantity) -> None:
    if isinstance(amount, c.Measure) and (uses := scope.lexicon.attributes.get(amount.attributes[0])):
        units = {use.base_unit for use in uses if use.sort == "measure"}
        if (limit.base_unit or "") not in units and not (limit.base_unit == "deg" and "degC" in units):
            scope.cost += MISFIT_COST
            scope.problems.append(
                f"“{amount.attributes[0]}” is not given in a unit that compares with {limit.text}."
            )


def attributes(scope: Scope, owner: Referent, words: str, sorts: Sequence[str] = ()) -> tuple[str, ...]:
    """The owner's attributes that the words name. If it has none, the words themselves."""
    lexicon = scope.lexicon
    if named := lexicon.named(words, scope.types(owner), sorts) or lexicon.named(words, None, sorts):
        best = [name for cost, name in named if cost <= max(named[0][0], 0.5)]
        if named[0][0] < 0.5 or len(best) == 1:
            scope.fit(owner, frozenset(one for name in best for one in lexicon.types_with(name) or ()), words)
            return tuple(best)
    scope.unmatched(words)
    scope.cost -= 2 * (not lexicon.named(words))  # the terminal has paid for it
    return (words,)


def measure(scope: Scope, owner: Referent, words: str) -> c.Measure:
    return c.Measure(owner, attributes(scope, owner, words, ["measure"]))


def with_owner(scope: Scope, named: Property, body: Callable[[Referent], Condition]) -> Condition:
    if named.owner:
        return quantify(scope, named.owner, body, is_subject=True)
    holders = frozenset(
        one for _, name in scope.lexicon.named(named.words) for one in scope.lexicon.types_with(name) or ()
    )
    return of_whatever_has(scope, holders, body)


def of_whatever_has(
    scope: Scope, holders: frozenset[str], body: Callable[[Referent], Condition]
) -> Condition:
    """Of a thing that the sentence mentions, if one has the attribute, or else of the site's one."""
    if not holders or any(scope.misfit(one.referent, holders) < 1 for one in scope.mentions):
        return quantify(scope, _ANY, body, is_subject=True)
    scope.cost += 0.3
    nouns = tuple(NounPhrase("the", name) for name in sorted(holders))
    owner = nouns[0] if len(nouns) == 1 else NounPhrase("a", options=nouns)
    if len(nouns) > 1:
        raise Unreadable(f"It does not say whose it means: {' or '.join(sorted(holders))}.")
    return quantify(scope, owner, body, is_subject=True)


def measured(comparison: Comparison, scales: Sequence[Scale] | None = None) -> Predicate:
    """With no word for the attribute, its unit tells which is meant."""
    comparison = replace(comparison, scales=scales) if scales else comparison

    def meaning(scope: Scope, thing: Referent) -> Condition:
        unit = comparison.base_unit
        if unit == SPEED and thing == ACTOR:
            return comparison.of(scope, _own_speed(scope))
        fitting = [scale for scale in comparison.scales if scale.unit in (unit, "") or unit in (None, "deg")]
        name = scope.lexicon.measured_in(unit or "", scope.types(thing))
        if unit == "kg" and name and not _CARRIED.isdisjoint(name.split()):
            name = "weight"  # what a thing carries is not what it weighs
        if fitting and (
            not name
            or any(scope.lexicon.named(one.name, scope.types(thing)) for one in fitting)
            or unit == "m"
        ):
            return comparison.of(scope, c.Measure(thing, scale_attributes(scope, thing, fitting)))
        if name is None:
            if not scope.lexicon.is_empty or unit is None:
                raise Unreadable("It does not say what the amount is an amount of.")
            name = "amount"
        return comparison.of(scope, measure(scope, thing, name))

    return meaning


def _own_speed(scope: Scope) -> c.ActMeasure:
    """The speed that the question gives, or else the actor's present one."""
    named = [
        name for cost, name in scope.lexicon.named("speed", scope.types(ACTOR), ["measure"]) if cost < 0.5
    ]
    return c.ActMeasure(SPEED, c.Measure(ACTOR, tuple(named)) if named else None)


def compares(comparison: Comparison) -> Test:
    def meaning(scope: Scope, owner: Referent, words: str) -> Condition:
        if words == "speed" and owner == ACTOR:
            scope.cost -= 3 * (not scope.lexicon.named(words))  # it is no unknown word after all
            return comparison.of(scope, _own_speed(scope))
        return comparison.of(scope, measure(scope, owner, words))

    return meaning


def tested(words: str, test: Test) -> Predicate:
    return lambda scope, thing: test(scope, thing, words)


def _denied(test: Test) -> Test:
    return lambda scope, owner, words: negated(test(scope, owner, words))


rule("property", "owner attribute", Property)
rule("property", "possessor attribute", Property)
rule(
    "property",
    "[the]? attribute [of|in|on|at|for|inside] np",
    lambda words, owner: Property(owner, words),
    0.05,
)
rule("property", "[the]? attribute", lambda words: Property(None, words), 0.3)
rule("property", "[the]? noun attribute", lambda noun, words: Property(NounPhrase("the", noun), words), 0.4)
rule("property", "name attribute", lambda name, words: Property(NounPhrase(names=(name,)), words), 0.4)

rule("limit", "quantity")
rule("limit", "property")
rule("limit", "new_noun comma quantity", lambda _, __, amount: amount if amount.base_unit else None, 0.5)
rule(
    "limit",
    "quantity [of] property",
    lambda share, named: named._replace(factor=share.value / 100) if share.base_unit == "%" else None,
)
rule("limit", "[half] [of]? property", lambda named: named._replace(factor=0.5))
rule("limit", "[twice] property", lambda named: named._replace(factor=2.0))

rule("one_bound", "=bound limit", lambda bound, limit: Comparison(((bound, limit),)))
rule("one_bound", "[from]? quantity =open_end", lambda limit, bound: Comparison(((bound, limit),)))
rule(
    "one_bound",
    "[from|in the range|in the range of]? span",
    lambda ends: Comparison(((">=", ends[0]), ("<=", ends[1]))),
)
rule(
    "one_bound",
    "[outside|outside the range|outside the range of] span",
    lambda ends: Comparison((("<", ends[0]), (">", ends[1])), (), "or"),
)


@phrase("one_bound", "comparative [than] limit")
@phrase("one_bound", "comparative [than] np", cost=0.2)
def _than(scales: Sequence[Scale], limit: c.Quantity | Property | NounPhrase) -> Comparison:
    return Comparison(((">" if scales[0].is_more else "<", limit),), scales)


@phrase("one_bound", "[no|not] comparative [than] limit")
@phrase("one_bound", "[no|not] comparative [than] np", cost=0.2)
def _no_more_than(scales: Sequence[Scale], limit: c.Quantity | Property | NounPhrase) -> Comparison:
    return Comparison((("cap" if scales[0].is_more else ">=", limit),), scales)


@phrase("one_bound", "[at least]? [as] gradable [as] limit", "[at least]? [as] gradable [as] np")
def _as_much_as(scales: Sequence[Scale], limit: c.Quantity | Property | NounPhrase) -> Comparison:
    return Comparison(((">=" if scales[0].is_more else "<=", limit),), scales)


@phrase("comparison", "one_bound =conjunction one_bound")
def _both_bounds(first: Comparison, conjunction: str, second: Comparison) -> Comparison | None:
    is_simple = len(first.bounds) == len(second.bounds) == 1 and first.base_unit == second.base_unit
    is_simple &= (first.bounds[0][0][0] == ">") != (second.bounds[0][0][0] == ">") or first.bounds[0][
        0
    ] == "="
    is_alike = not first.scales or not second.scales or first.scales[0].name == second.scales[0].name
    return (
        Comparison(first.bounds + second.bounds, first.scales or second.scales, conjunction)
        if is_simple and is_alike
        else None
    )


rule("comparison", "one_bound")
rule("comparison", "quantity", lambda limit: Comparison((("=", limit),)), 0.2)

# "Over 500 kg", "more than 2 m tall", "under 20% battery", "weighs more than P-1".
rule("amount_complement", "[at]? comparison", lambda one: measured(one) if one.base_unit else None, 0.1)
rule("amount_complement", "comparison gradable", measured)
rule(
    "amount_complement",
    "[at|on]? comparison [in|of]? attribute",
    lambda one, words: tested(words, compares(one)),
)
rule(
    "amount_complement",
    "quantity gradable =open_end",
    lambda limit, scales, bound: measured(Comparison(((bound, limit),)), scales),
)
rule(
    "amount_verb",
    "measuring comparison gradable?",
    lambda scales, one, adjective: measured(one, adjective or scales),
)
rule(
    "amount_verb",
    "measuring =bound np",
    lambda scales, bound, other: measured(Comparison(((bound, other),)), scales),
    0.3,
)
rule(
    "amount_verb",
    "measuring comparison [in|of] attribute",
    lambda _, one, words: tested(words, compares(one)),
)


def _is_value(value: str) -> Test:
    def meaning(scope: Scope, owner: Referent, words: str) -> Condition:
        lexicon = scope.lexicon
        if not lexicon.named(words, None, ["text"]):
            if states := lexicon.states([*words.split(), *value.lower().replace("-", " ").split()]):
                scope.cost -= 4  # neither word was unknown after all
                scope.fit(owner, states[0].types, f"{words} {value}")
                return states[0].build(owner)
            if lexicon.named(words, None, ["flag"]) and value.lower() in (
                "on",
                "off",
                "true",
                "false",
                "set",
                "active",
            ):
                flag = c.Flag(owner, attributes(scope, owner, words, ["flag"])[0])
                return c.Not(flag) if value.lower() in ("off", "false") else flag
        return c.HasValue(owner, attributes(scope, owner, words, ["text"])[0], value)

    return meaning


def _is_thing(phrase: NounPhrase) -> Test:
    def meaning(scope: Scope, owner: Referent, words: str) -> Condition:
        names = attributes(scope, owner, words, ["text"])
        return quantify(scope, phrase, lambda other: c.Related(owner, other, names))

    return meaning


def _is_same(other: Property) -> Test:
    def meaning(scope: Scope, owner: Referent, words: str) -> Condition:
        name = attributes(scope, owner, words)[0]
        with scope.about(owner):
            return with_owner(
                scope,
                other,
                lambda one: c.SameValue(owner, name, one, attributes(scope, one, other.words)[0]),
            )

    return meaning


def _joined(first: Test, joint: str, rest: Test) -> Test:
    def meaning(scope: Scope, owner: Referent, words: str) -> Condition:
        both = [first(scope, owner, words), rest(scope, owner, words)]
        return all_of(both) if joint == "and" else any_of(both)

    return meaning


rule("values", "value", _is_value)
rule("values", "value joint values", lambda value, joint, rest: _joined(_is_value(value), joint, rest), 0.1)
rule("value_test", "comparison", compares)
rule("value_test", "[one of]? values")
rule("value_test", "np", _is_thing, 0.4)
rule("value_test", "$same_as property", _is_same)
rule("value_test", "[not|other than|anything but|anything other than] value_test", _denied, 0.1)
rule("value_test", "[neither] values", _denied)
rule("attribute_test", "$be value_test")
rule("attribute_test", "$was value_test")
rule("attribute_test", "$be_not value_test", _denied)
rule("attribute_test", "$reads value_test", cost=0.1)
rule("attribute_test", "[includes|include|lists|contains|covers] value_test", cost=0.1)
rule("attribute_test", "$do [not] [include|list|contain|cover|show|read|say] value_test", _denied)
rule("attribute_test", "$changes? [to]? one_bound", compares)
rule("attribute_test", "$matches property", _is_same)
rule("attribute_test", "$differs property", lambda other: _denied(_is_same(other)))


def _rivals(scope: Scope, thing: Referent) -> Condition:
    mention = scope.mention_of(thing)
    if mention is None or not isinstance(thing, str):
        raise Unreadable("It does not say among which things.")
    return mention.description


@phrase("amount_complement", "[the]? superlative [one]?")
def _is_extreme(scales: Sequence[Scale]) -> Predicate:
    return lambda scope, x: extreme(
        scope, x, _rivals(scope, x), scale_attributes(scope, x, scales), scales[0].is_more
    )


@phrase("amount_verb", "measuring [the]? =extreme")
def _measures_most(scales: Sequence[Scale], end: str) -> Predicate:
    return _is_extreme([scale._replace(is_more=end == "greatest") for scale in scales])


@phrase("possession", "[the]? =extreme attribute")
def _has_extreme(end: str, words: str) -> Predicate:
    return lambda scope, x: extreme(
        scope, x, _rivals(scope, x), measure(scope, x, words).attributes, end == "greatest"
    )


@phrase("age", "[within|in|during] [the last|the past|the previous|the preceding] quantity")
def _recently(limit: c.Quantity) -> Comparison | None:
    return Comparison((("<=", limit),)) if limit.base_unit == "s" else None


rule("age", "comparison [ago|old]", lambda one: one if one.base_unit == "s" else None)
rule("age", "[in the past|past]", lambda: Comparison(((">", c.Quantity(0, "s")),)))
rule("age", "[in the future]", lambda: Comparison((("<", c.Quantity(0, "s")),)))


def _aged(scope: Scope, owner: Referent, words: str, age: Comparison) -> Condition:
    """By an attribute such as "last inspected" or "days since inspection"."""
    dates = [
        name
        for text in (words, f"last {words}", f"{words} at", f"{words} on")
        for _, name in scope.lexicon.named(text, None, ["date"])
    ]
    roots = {word[:4] for word in words.split() if word != "last"}
    for name, uses in () if dates else scope.lexicon.attributes.items():
        unit, since, event = name.partition(" since ")
        if since and roots & {word[:4] for word in event.split()} and uses[0].sort == "measure":
            scope.cost -= 3
            seconds = 1 if uses[0].base_unit else _SECONDS_IN.get(unit, 1)
            bounds = [
                (bound, replace(limit, value=limit.value / seconds, base_unit=uses[0].base_unit or None))
                for bound, limit in age.bounds
                if isinstance(limit, c.Quantity)
            ]
            return replace(age, bounds=tuple(bounds)).of(scope, c.Measure(owner, (name,)))
    if not dates:
        scope.unmatched(words)
        return age.of(scope, c.Age(owner, words))
    scope.cost -= 3
    scope.fit(owner, scope.lexicon.types_with(dates[0]), words)
    return age.of(scope, c.Age(owner, dates[0]))


rule(
    "amount_complement",
    "[last]? state age",
    lambda words, age: lambda scope, x: _aged(scope, x, words, age),
    0.1,
)
rule("verbal", "[last]? state age", lambda words, age: lambda scope, x: _aged(scope, x, words, age), 0.2)
rule("value_test", "age", lambda age: lambda scope, owner, words: _aged(scope, owner, words, age))

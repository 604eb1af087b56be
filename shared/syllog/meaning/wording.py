"""Conditions, norms and definitions said in fixed English, from their logical form alone."""

import calendar
import re
from collections.abc import Sequence

from syllog.meaning import conditions as c
from syllog.meaning.conditions import (
    ACTOR,
    ALWAYS,
    GOAL,
    OBJECT,
    Condition,
    Name,
    Referent,
    all_of,
    conjuncts,
)
from syllog.meaning.norms import ANY_ACT, DEFINED, PUT, SPEED, Definition, Norm
from syllog.meaning.times import Date, Period

OPERATORS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_ACT_MEASURES = {SPEED: "speed", "s": "duration", "m": "height or distance", "kg": "weight"}
_MODALS = {"permission": "may", "prohibition": "must not"}
_LINKING_ENDINGS = ("ing", " by", " to", " of", " for", " with", " from", " on", " at", " in", "ed")
_PREPOSITIONS = {"on", "at", "near", "above", "below", "under", "over", "behind", "beside", "opposite"}
_OPEN_AN_ADJECTIVE = {"on", "in", "off", "under", "out", "at"}
_MOST_NAMES = 12
_GAP = "\x1f"  # where a noun phrase will go


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def is_range(names: Sequence[str]) -> bool:
    digits = [name[len(name.rstrip("0123456789")) :] for name in names]
    numbers = [int(number) for number in digits if 0 < len(number) < 10]
    return len(numbers) == len(names) > 2 and numbers == list(range(numbers[0], numbers[0] + len(names)))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '.”')) else '.'}"


def indefinite(noun: str) -> str:
    if noun.startswith("its "):
        return noun
    vowels = "AEFHILMNORSX" if noun[:3].isupper() else "aeio"
    return f"{'an' if noun[:1] in vowels or re.match('u[nrp](?!i)', noun) else 'a'} {noun}"


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def amount_text(value: float, base_unit: str | None) -> str:
    unit = {None: "", "%": "%", "degC": " °C"}.get(base_unit, f" {base_unit}")
    return f"{value:.10g}{unit}"


def act_measure_name(base_unit: str | None) -> str:
    return _ACT_MEASURES.get(base_unit or "", "amount")


def link_text(attribute: str, subject: str, other: str, verb: str = "is") -> str:
    """ "AMR-1 is carrying P-2", but "AMR-1's home dock is D-1"."""
    if attribute.endswith(_LINKING_ENDINGS) or attribute in _PREPOSITIONS:
        return f"{subject} {verb} {attribute} {other}"
    return f"{subject}'s {attribute} {verb} {other}"


def period_text(period: Period) -> str:
    def clock(minutes: int) -> str:
        return f"{minutes // 60:02}:{minutes % 60:02}"

    hours = [f"from {clock(window.start)} until {clock(window.end)}" for window in period.windows]
    days = [calendar.day_name[day] for day in sorted(period.days)] if len(period.days) < 7 else []
    is_run = len(days) > 2 and max(period.days) - min(period.days) == len(days) - 1
    on = f"on a day from {days[0]} to {days[-1]}" if is_run else f"on a {listed(days, 'or')}" * bool(days)
    return f"{listed(hours, 'or')} {on}".strip() or "any time"


def season_text(season: c.InSeason) -> str:
    def date(day: Date) -> str:
        parts = (day.day, calendar.month_name[day.month or 0], day.year)
        return " ".join(str(part) for part in parts if part)

    first, last = date(season.first), date(season.last)
    return f"within {first}" if first == last else f"from {first} to {last}"


def norm_text(norm: Norm) -> str:
    wording, condition = Wording(), norm.condition
    actor, condition = wording.introduce(ACTOR, condition, "actor")
    act = ["do anything" if norm.verb == ANY_ACT else norm.verb]
    for role in sorted(c.free_variables(norm.condition) - {ACTOR}, key=lambda role: (role != OBJECT, role)):
        phrase, condition = wording.introduce(role, condition, "thing")
        preposition = "into" if (role, norm.verb) == (GOAL, PUT) else "with" if norm.verb == ANY_ACT else role
        act.append(phrase if preposition == OBJECT else f"{preposition} {phrase}")
    rest = []
    for part in conjuncts(condition):
        place = next(
            (one for one in conjuncts(getattr(part, "condition", part)) if isinstance(one, c.HappensIn)), None
        )
        if place and isinstance(part, c.HappensIn):
            act.append(f"{'at' if place.is_station else 'in'} {wording.name(place.place)}")
        elif place and isinstance(part, c.Some) and place.place == part.variable:
            others = all_of(one for one in conjuncts(part.condition) if one is not place)
            phrase, others = wording.introduce(part.variable, others, "place")
            act.append(f"{'at' if place.is_station else 'in'} {phrase}")
            rest.append(others)
        else:
            rest.append(part)
    provided = "" if all_of(rest) == ALWAYS else f" if {wording.clause(all_of(rest))}"
    if norm.force == "duty":
        return sentence(f"when {actor} is to {' '.join(act)}{provided}, it has this duty: “{norm.duty}”")
    modal = (
        "no actor may"
        if (actor, norm.force) == ("any actor", "prohibition")
        else f"{actor} {_MODALS[norm.force]}"
    )
    return sentence(f"{modal} {' '.join(act)}{provided}")


def definition_text(definition: Definition) -> str:
    wording = Wording()
    thing, rest = wording.introduce(DEFINED, definition.domain, "thing")
    condition = all_of([rest, definition.condition])
    link = "if and only if" if definition.both_ways else "if"
    provided = "" if condition == ALWAYS else f" {link} {wording.clause(condition)}"
    return sentence(f"{thing} counts as “{definition.term}”{provided}")


def _is_head(condition: Condition, variable: str) -> bool:
    match condition:
        case c.OfKind(thing):
            return thing == variable
        case c.Among(thing, others):
            return thing == variable and all(isinstance(other, Name) for other in others)
        case c.Either(parts):
            return bool(parts) and all(_is_head(part, variable) for part in parts)
    return False


class Wording:
    """`phrases` are what the variables are called."""

    def __init__(self, phrases: dict[str, str] | None = None) -> None:
        self.phrases = dict(phrases or {})

    def introduce(self, variable: str, condition: Condition, noun: str) -> tuple[str, Condition]:
        """A noun phrase for the variable's first mention, and what it leaves of the condition."""
        parts = conjuncts(condition)
        heads = [part for part in parts if _is_head(part, variable)]
        head = min(heads, key=lambda part: not isinstance(part, c.Among), default=None)
        phrase = self._head(head) if head else f"any {noun}"
        noun = head.word if isinstance(head, c.OfKind) else noun
        again = phrase if isinstance(head, c.Among) and len(head.others) == 1 else f"the {noun}"
        for order in ("second", "third", "fourth", "further"):
            if again in self.phrases.values() and again.startswith("the "):
                again = f"the {order} {noun}"
        self.phrases[variable] = again
        return phrase, all_of(part for part in parts if part is not head)

    def _head(self, head: Condition) -> str:
        if isinstance(head, c.Either):
            return listed([self._head(part) for part in head.parts], "or")
        return indefinite(head.word) if isinstance(head, c.OfKind) else self._names(head)

    def _names(self, among: Condition) -> str:
        names = [self.name(other) for other in among.others] if isinstance(among, c.Among) else []
        if len(names) > _MOST_NAMES and is_range(names):
            return f"one of {names[0]} to {names[-1]}"
        return listed(names, "or")

    def name(self, referent: Referent) -> str:
        return referent.text if isinstance(referent, Name) else self.phrases.get(referent, "the thing")

    def amount(self, amount: c.Amount) -> str:
        match amount:
            case c.Quantity(value, base_unit, text):
                return text or amount_text(value, base_unit)
            case c.Measure(thing, attributes, factor):
                share = "" if factor == 1 else f"{factor * 100:g}% of "
                return f"{share}{self.name(thing)}'s {attributes[0]}"
            case c.ActMeasure(base_unit):
                return f"the {act_measure_name(base_unit)}"
            case c.Age(thing, attribute):
                return f"the time since {self.name(thing)}'s “{attribute}”"

    def clause(self, condition: Condition, holds: bool = True, nested: bool = False) -> str:
        match condition:
            case c.Not(inner):
                return self.clause(inner, not holds, nested)
            case c.All(()) | c.Either(()):
                return "always" if (condition == ALWAYS) == holds else "never"
            case c.All(parts) | c.Either(parts):
                link = " and " if isinstance(condition, c.All) == holds else " or "
                text = link.join(self.clause(part, holds, True) for part in parts)
                return f"({text})" if nested else text
            case c.Some():
                return self._some(condition, holds, nested)
            case c.The(variable, description, inner):
                _, rest = self.introduce(variable, description, "thing")
                such = "" if rest == ALWAYS else f" (where {self.clause(rest)})"
                return self.clause(inner, holds, nested) + such
        return self._atom(condition, "is" if holds else "is not")

    def _some(self, exists: c.Some, holds: bool, nested: bool) -> str:
        """ "The tug is towing no cart that is loaded", or failing that "there is a cart such that ..."."""
        variable, parts = exists.variable, conjuncts(exists.condition)
        apart = [
            p
            for p in parts
            if isinstance(p, c.Not)
            and isinstance(p.condition, c.Among)
            and p.condition.thing == variable
            and all(isinstance(other, str) for other in p.condition.others)
        ]
        phrase, rest = self.introduce(variable, all_of(part for part in parts if part not in apart), "thing")
        again, self.phrases[variable] = self.phrases[variable], _GAP
        said = [self.clause(part, True, True) for part in conjuncts(rest)]
        self.phrases[variable] = again
        own = [text for text in said if text.startswith(_GAP) and text.count(_GAP) == 1]
        links = [text for text in said if text not in own]
        if not links and own and exists.count == 1:
            links.append(own.pop())
        relatives = [text.replace(f"{_GAP}'s", "whose").replace(_GAP, "that") for text in own]
        article, _, noun = phrase.partition(" ")
        if article in ("a", "an", "any") and all(
            text.count(_GAP) == 1 and f"{_GAP}'s" not in text for text in links
        ):
            noun = f"{'other ' * bool(apart)}{noun}"
            if exists.count > 1:
                relatives = [text.replace("that is", "that are", 1) for text in relatives]
                relatives += [f"such that {text.replace(_GAP, 'each')}" for text in links]
                bound = f"{'at least' if holds else 'fewer than'} {exists.count}"
                return " ".join(
                    [f"there are {bound} {_plural(noun)}", *filter(None, [" and ".join(relatives)])]
                )
            if len(links) < 2:
                head = indefinite(noun).replace("an other", "another") if holds else f"no {noun}"
                described = f"{head} ({' and '.join(relatives)})" if relatives else head
                return links[0].replace(_GAP, described) if links else f"there is {described}"
        such = self.clause(all_of([*apart, rest]))
        count = f"{exists.count} or more things, each " * (exists.count > 1)
        text = (
            f"there {'are' if count else 'is'} {'' if holds else 'not '}{count}{phrase}"
            + f" such that {such}" * bool(said or apart)
        )
        return f"({text})" if nested else text

    def _atom(self, condition: Condition, verb: str) -> str:
        name = self.name
        match condition:
            case c.OfKind(thing, word):
                return f"{name(thing)} {verb} {indefinite(word)}"
            case c.Among(thing):
                return f"{name(thing)} {verb} {self._names(condition)}"
            case c.Flag(thing, words) | c.Defined(thing, words):
                first, *rest = words.split() or [""]
                is_adjective = not rest or first in _OPEN_AN_ADJECTIVE or first.endswith(("ed", "ing"))
                if isinstance(condition, c.Flag) and is_adjective:
                    return f"{name(thing)} {verb} {words}"
                return f"{name(thing)} {verb} {'marked ' * isinstance(condition, c.Flag)}“{words}”"
            case c.HasValue(thing, attribute, None):
                return f"{name(thing)}'s “{attribute}” {'is not' if verb == 'is' else 'is'} empty"
            case c.HasValue(thing, attribute, value):
                return link_text(attribute, name(thing), f"“{value}”", verb)
            case c.SameValue(thing, attribute, other, other_attribute):
                return f"{name(thing)}'s {attribute} {verb} the same as {name(other)}'s {other_attribute}"
            case c.Related(thing, other, forward, backward):
                if forward:
                    return link_text(forward[0], name(thing), name(other), verb)
                return link_text(backward[0], name(other), name(thing), verb)
            case c.Inside(thing, place):
                return f"{name(thing)} {verb} in {name(place)}"
            case c.HappensIn(place, is_station):
                return f"the act {verb} {'at' if is_station else 'in'} {name(place)}"
            case c.Compared(left, operator, right):
                return f"{self.amount(left)} {verb} {OPERATORS[operator]} {self.amount(right)}"
            case c.During(period):
                return f"the time {verb} {period_text(period)}"
            case c.InSeason():
                return f"the date {verb} {season_text(condition)}"
            case c.Unmatched(thing, words):
                return f"{name(thing)} {verb} “{words}”" if thing else f"“{words}” {verb} true"
            case c.Extreme(thing, attributes, greatest):
                return f"{name(thing)}'s {attributes[0]} {verb} the {'greatest' if greatest else 'least'}"
            case c.Permitted(act):
                roles = [
                    name(one) if role == OBJECT else f"{role} {name(one)}" for role, one in act.roles[1:]
                ]
                return f"{name(act.roles[0][1])} {verb} permitted to {' '.join([act.verb, *roles])}"
        raise TypeError(condition)

"""Measure phrases, such as "at least 35 kg", and what they measure."""

from decimal import Decimal
from typing import NamedTuple

from syllog.logic.terms import Const, Lambda, Term, atom, conjoin
from syllog.logic.vocabulary import SOME_LENGTH, numeral
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import SILENT, Lexeme
from syllog_semantics.composition.multiwords import heard, join
from syllog_semantics.english.numerals import NUMBER, UNIT
from syllog_semantics.scoping.scales import HOST, STANDARD, bounded, degree, scale_of


class Measure(NamedTuple):
    """`value` is in the base unit of the dimension. "Between" has an upper end too."""

    word: Lexeme
    bound: str
    value: Decimal
    dimension: str
    upper: Decimal | None = None

    def of(self, amount: Term, bound: str = "") -> Term:
        lower, upper = self.value, self.upper
        if self.bound == "+about":  # within a tenth
            lower, upper = lower - abs(lower) / 10, lower + abs(lower) / 10
        if upper is None:
            return bounded(amount, bound or self.bound, numeral(lower))
        return conjoin(
            [bounded(amount, "+at_least", numeral(lower)), bounded(amount, "+at_most", numeral(upper))]
        )

    def scale(self, adjective: str, grammar: Grammar) -> str:
        """Units that do not convert, such as dollars and euros, measure on scales of their own."""
        usual: list[str] = grammar.tables["dimensions"].get(self.dimension, self.dimension).split()
        if adjective in usual:
            return adjective
        return usual[0] if adjective in ("", "high", "big") else f"{adjective}_in_{self.dimension}"


def find_measures(lexemes: list[Lexeme], grammar: Grammar) -> dict[Lexeme, Measure]:
    """Makes each measure one word, and returns them by that word."""
    found: dict[Lexeme, Measure] = {}
    words, units = heard(lexemes), grammar.tables["units"]
    for index, number in enumerate(words):
        if number.number is None or number.mark == SILENT:
            continue
        before, after = words[max(index - 1, 0)], words[min(index + 1, len(words) - 1)]
        unit = after if UNIT in after.classes else before if "@currency" in before.classes else None
        if unit is None and _is_plain_value(words, index, grammar):
            found[number] = Measure(number, number.mark, number.number, "number")
            number.mark, number.number, number.classes = "", None, []
        elif unit and not unit.mark:
            dimension, factor = (units.get(unit.form) or units[unit.lemma]).split()
            measure, parts = (
                Measure(unit, number.mark, number.number * Decimal(factor), dimension),
                [number, unit],
            )
            if [word.lemma for word in words[index + 2 : index + 5]] == ["and", "a", "half"]:
                measure = measure._replace(value=measure.value + Decimal(factor) / 2)
                parts += words[index + 2 : index + 5]
            measure, earlier = _with_earlier_part(measure, Decimal(factor), heard(words[:index]), found)
            join([*earlier, *parts], unit)
            found[unit] = measure
    return found


def _is_plain_value(words: list[Lexeme], index: int, grammar: Grammar) -> bool:
    """A number with no unit, as in "the count is 5" and "if the score is below 3"."""
    before = [word.lemma for word in reversed(words[:index]) if word.lemma != "not"]
    if before[:1] == ["than"]:
        before = before[2:]
    elif before and before[0] in grammar.tables["bounds"]:
        before = before[1:]
    goes_on = any(
        word.tag.startswith(("NN", "JJ", "CD", "TO")) or word.form in ("of", "-")
        for word in words[index + 1 :][:1]
    )
    return (
        before[:1] in (["be"], ["exceed"])
        and not goes_on
        and NUMBER in words[index].classes
        and words[index].form != "one"
    )


def _with_earlier_part(
    measure: Measure, factor: Decimal, before: list[Lexeme], found: dict[Lexeme, Measure]
) -> tuple[Measure, list[Lexeme]]:
    """Takes in the start of "between 2 and 3 kg", "2 to 3 kg" or "1 hour and 5 minutes", with its words."""
    link = before[-1].form if before and before[-1].form in ("and", "to", "-", "–") else ""
    if not (rest := before[: len(before) - bool(link)]):
        return measure, []
    first, opener = rest[-1], rest[-2].form if len(rest) > 1 else ""
    is_measure = first in found and found[first].dimension == measure.dimension
    value = found[first].value if is_measure else first.number and first.number * factor
    if value is None or first.mark or opener == "from":
        return measure, []
    is_between = (opener, link) == ("between", "and")
    if is_between or (link not in ("", "and") and value < measure.value):
        measure = measure._replace(value=value, upper=measure.value)
    elif is_measure and first.lemma != measure.word.lemma and value > measure.value and link in ("", "and"):
        measure = measure._replace(value=value + measure.value, bound=found[first].bound)
    else:
        return measure, []
    found.pop(first, None)
    return measure, before[len(rest) - 1 - is_between :]


def state_measures(lexemes: list[Lexeme], measures: dict[Lexeme, Measure], grammar: Grammar) -> None:
    """Gives a meaning to each measure that no comparison has taken."""
    words = heard(lexemes)
    for index, word in enumerate(words):
        if word in measures:
            _state(measures[word], words[:index][::-1], words[index + 1 :], grammar)


def _state(measure: Measure, before: list[Lexeme], after: list[Lexeme], grammar: Grammar) -> None:
    """`before` runs backwards from the measure."""
    if before and before[0].form in ("at", "of") and before[0].tag != "RB":
        join([before.pop(0)])
    if before and before[0].tag == "IN" and (bound := grammar.tables["bounds"].get(before[0].form)):
        measure = measure._replace(bound=f"+{bound}")
        join([before.pop(0)])
    verb = before[0] if before and before[0].tag.startswith("VB") else None
    following = after[0] if after else None
    scales = grammar.tables["dimensions"].get(measure.dimension, "").split()
    if (
        following
        and following.tag[:2] in ("JJ", "RB")
        and (scale := scale_of(following.form, grammar)[0]) in scales
    ):
        following.property = Lambda(("x",), measure.of(degree(scale, HOST)))
        join([measure.word])
    elif (
        following
        and measure.dimension == "percent"
        and following.tag in ("JJ", "VBN")
        and measure.value < 100
    ):
        share = "percent" if following.form in ("full", "charged") else f"percent_{following.form}"
        following.tag, following.property = "JJ", Lambda(("x",), measure.of(degree(share, HOST)))
        join([measure.word])
    elif (
        following
        and measure.dimension == "length"
        and (
            following.form in ("from", "far_from") or (measure.bound == "+at_most" and following.form == "of")
        )
    ):
        following.relation = Lambda(
            ("x", "y"), measure.of(atom("AmountOf", Const("distance"), HOST, STANDARD))
        )
        join([measure.word])
    elif (
        verb
        and (scale := _scale_of_verb(verb, following, measure, grammar))
        and not (following and following.form in ("of", "to"))
    ):
        bound = "+more_than" if verb.lemma == "exceed" else ""
        said = measure.of(degree(scale, HOST), bound)
        together = [word for word in (*before, *after) if word.form == "together"]
        verb.mark, verb.property = (
            "+measure_verb",
            Lambda(("x",), atom("Jointly", said) if together else said),
        )
        for word in (measure.word, *together):
            join([word])
    else:
        scale = measure.scale("", grammar)
        amount = degree(scale, HOST) if scale == "fast" else atom("AmountOf", Const(scale), HOST)
        said = measure.of(amount)
        if before and before[0].form == "for" and not measure.bound and measure.upper is None:
            said = conjoin([measure.of(amount, "+at_least"), atom("Implied", said)])  # two hours include one
        measure.word.property = Lambda(("x",), conjoin([atom("Amount", HOST), said]))
        if following and following.form == "of" and measure.dimension != "percent":
            join([following])


def _scale_of_verb(word: Lexeme, following: Lexeme | None, measure: Measure, grammar: Grammar) -> str:
    """ "Weighs" and "lasts" say how things are, so their measure is the subject's own."""
    verb = word.lemma
    if verb == "be" and not word.mark and following and following.form in ("at", "during", "with", "without"):
        return measure.scale("", grammar)  # as a state, which "at night" can confine
    adjective: str | None = grammar.tables["measure_verbs"].get(verb)
    if adjective is None or (verb in ("take", "last") and measure.dimension != "time"):
        return ""
    return (
        SOME_LENGTH
        if verb == "measure" and measure.dimension == "length"
        else measure.scale(adjective, grammar)
    )

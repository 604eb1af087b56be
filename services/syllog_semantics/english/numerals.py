"""Makes each time, id and amount of a sentence one word, with the value that `syllog.lexical` reads in it."""

from fractions import Fraction
from functools import lru_cache

from syllog.lexical import numbers, times, units
from syllog.lexical.amounts import read_amount
from syllog.logic.terms import Const, Lambda, Var, atom
from syllog.logic.vocabulary import numeral, symbol_for
from syllog.meaning.markers import Marker
from syllog.meaning.quantities import PERCENT, Amount, Quantity, QuantityRange
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import MEASURE, NUMBER, Lexeme
from syllog_semantics.composition.multiwords import join
from syllog_semantics.english import dates, ids

_FILLED = ("full", "charged")


def read_values(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """Reads from the left, so that the 3 of "bin 3" is taken before "3 200 kg" can be."""
    written = [word.word for word in lexemes]
    if not any(_may_state_a_value(word.word) for word in lexemes if word.tag != "DT" or word.lemma != "a"):
        return
    index = taken = 0
    while index < len(lexemes):
        end = (
            dates.read_time(lexemes, written, index, grammar)
            or (index > taken and ids.read_label(lexemes, written, index, grammar))
            or _read_amount(lexemes, written, index, grammar)
        )
        index, taken = end or index + 1, end or taken


@lru_cache(maxsize=20_000)
def _may_state_a_value(word: str) -> bool:
    """Whether it can be the heart of a time, an id or an amount. Most sentences have no such word."""
    if not word.isalpha() or len(word) == 1:
        return word not in ".,"
    is_number = word.lower() in numbers.CARDINAL_WORDS or word.lower() in ("half", "quarter")
    return is_number or times.is_calendar_word(word) or units.parse_unit(word) is not None


def _read_amount(lexemes: list[Lexeme], written: list[str], index: int, grammar: Grammar) -> int | None:
    """The index after the amount that begins at `index`."""
    if (found := read_amount(written, index)) is None:
        return None
    words, amount = lexemes[index : found.end], found.value
    following = lexemes[found.end] if found.end < len(lexemes) else None
    is_number = isinstance(amount, Quantity) and amount.unit is None
    if amount is None:
        _leave_unread(words)
    elif amount.base_unit is not None and not _names_things(words, grammar):
        _give_measure(words, amount)
    elif isinstance(amount, QuantityRange) and amount.base_unit is None:
        _give_range(words, amount, lexemes[found.end :])
    elif (
        isinstance(amount, Quantity)
        and is_number
        and 0 < amount.number < 1
        and following
        and following.form in _FILLED
    ):
        _give_measure(words, Quantity(100 * amount.number, units.parse_unit(PERCENT)))  # "half full"
    elif (
        is_number
        and index
        and written[index - 1].lower() in ("a", "an")
        and following
        and following.tag == "NN"
        and not words[0].form.isalpha()
    ):
        ids.name_kind(words)  # "a 3/8 bolt"
    elif isinstance(amount, Quantity) and is_number and not _is_share(words, amount):
        _give_number(words, amount.number)
    elif (count := numbers.read_number(written[: index + 1], index)) and count.value >= 1:
        _give_number(words[:1], count.value)  # "two thirds of" and "two bars" count things
        return index + 1
    else:
        return None
    return found.end


def _give_number(words: list[Lexeme], value: Fraction) -> None:
    carrier = words[-1]
    join(words, carrier)
    carrier.number, carrier.tag, carrier.classes = value, "CD", [NUMBER]
    if len(words) > 1:
        carrier.form = carrier.lemma = " ".join(word.form for word in words)


def _give_measure(words: list[Lexeme], amount: Amount) -> None:
    """The head noun carries it: "miles" in "five miles per hour", "minutes" in "2 hours 15 minutes"."""
    rate = next((place for place, word in enumerate(words) if word.form in ("per", "/")), len(words))
    named = [word for word in words[:rate] if units.parse_unit(word.word)]
    carrier = ([word for word in named if not word.modifies_next()] or named or words)[-1]
    join(words, carrier)
    carrier.amount, carrier.classes = amount, [MEASURE]
    carrier.tag = "NN" if carrier.tag.startswith(("NNP", "CD", "VB")) else carrier.tag


def _leave_unread(words: list[Lexeme]) -> None:
    """Together the words match themselves and nothing else. One such word already does."""
    if len(words) > 1:
        join(words, words[-1])
        words[-1].property = Lambda(("x",), atom(symbol_for(" ".join(word.word for word in words)), Var("x")))
        words[-1].classes = []


def _names_things(words: list[Lexeme], grammar: Grammar) -> bool:
    """ "A foot", "a minute crack" and "two bars" are not measures."""
    if len(words) != 2:
        return False
    first, second = words
    is_one_thing = first.lemma == "a" and (second.tag != "NN" or units.is_also_a_thing(second.form))
    return is_one_thing or second.form in grammar.members["not_a_unit"]


def _is_share(words: list[Lexeme], quantity: Quantity) -> bool:
    """ "Half" and "a third" are determiners."""
    return 0 < quantity.number < 1 and words[-1].form.isalpha() and words[-1].form not in numbers.DIGITS


def _give_range(words: list[Lexeme], counts: QuantityRange, following: list[Lexeme]) -> None:
    """ "Between 10 and 20 towels", or with no noun, "the count is between 10 and 20"."""
    carrier = words[-1]
    join(words, carrier)
    if following and following[0].tag[:2] in ("NN", "JJ") and counts.lower.number >= 0:
        ends = numeral(counts.lower.number), numeral(counts.upper.number)
        carrier.property = Lambda(("x",), Marker.COUNT.of(Var("x"), Const("between"), *ends))
    else:
        carrier.amount, carrier.classes = counts, [MEASURE]

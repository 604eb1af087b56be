"""Amounts: a number with its unit, a sum such as "2 hours 15 minutes", a range, or a tolerance.

An amount is read whole or not at all. "Two fifty kg" is not 50 kg, and "5 mg/dose" is not 5 mg.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from syllog.lexical import numbers
from syllog.lexical.numbers import CARDINAL_WORDS, MULTIPLIERS, is_numeral
from syllog.lexical.pieces import DASH, MOST_WORDS, Found, Pieces, first_piece, parse
from syllog.lexical.units import CURRENCY_SIGNS, is_also_a_thing, is_ambiguous, parse_unit, read_unit, units
from syllog.meaning.quantities import (
    CELSIUS,
    DEGREES,
    PERCENT,
    SECONDS,
    Amount,
    Quantity,
    QuantityRange,
    Unit,
)

_Quantities = Iterator[tuple[Quantity, int]]

_OPENERS = numbers.OPENERS | CURRENCY_SIGNS | {"between"}
_PLUS_OR_MINUS = ("±", "+ / -", "+ -", "plus or minus", "plus minus", "give or take")
_RANGE_LINKS = ("to", DASH, "~", "through")
# Between two amounts, these make something that neither amount states.
_OPERATORS = frozenset(("x", "×", "*", "/", "^", "+", "±", DASH, "point", "plus", "minus"))
_MAY_BE_NEGATIVE = (None, CELSIUS, DEGREES)
_HOUR = Fraction(3600)


def parse_amount(text: str) -> Amount | None:
    """The amount that the whole text states: "640 kg", "2 to 3 m", "twelve"."""
    return parse(amounts, text)


def parse_quantity(text: str) -> Quantity | None:
    amount = parse_amount(text)
    return amount if isinstance(amount, Quantity) else None


def find_amounts(words: Sequence[str]) -> list[Found[Amount | None]]:
    """Every amount among the words. The value is None for one that cannot be read whole."""
    found, index = [], 0
    while index < len(words):
        if amount := read_amount(words, index):
            found.append(amount)
        elif words[index].lower() in CARDINAL_WORDS and (ordinal := numbers.read_ordinal(words, index)):
            index = ordinal.end - 1
        index = amount.end if amount else index + 1
    return found


def read_amount(words: Sequence[str], start: int = 0) -> Found[Amount | None] | None:
    """The amount that begins at `start`, if one does. Its value is None if it cannot be read whole."""
    first = first_piece(words[start]) if start < len(words) else ""
    if first not in _OPENERS and not is_numeral(first):
        return None
    before = words[start - 1].lower() if start else ""
    pieces = Pieces(words[start : start + MOST_WORDS])
    # "From 2 to 3 kg" may be a change.
    found = pieces.longest((_quantities if before == "from" else amounts)(pieces, 0), start)
    ordinal = pieces.longest(numbers.ordinals(pieces, 0), start)
    if ordinal and (not found or ordinal.end > found.end):
        return None
    if found is None:
        is_garbled = is_numeral(first) or (
            first == DASH and is_numeral(pieces[1]) and not pieces.starts_word(1)
        )
        return Found(None, start, _end_of_unit(words, start + 1)) if is_garbled else None
    if first == DASH and pieces.starts_word(1) and before and before not in numbers.BEFORE_A_SIGN:
        # "Freezer - 18 °C" may have a sign or a dash. "Pallet - 500 kg" has a dash.
        return Found(None, start, found.end) if found.value.base_unit in _MAY_BE_NEGATIVE else None
    end = _end_of_remainder(words, found)
    return Found(found.value if end == found.end else None, start, end)


def _end_of_unit(words: Sequence[str], index: int) -> int:
    unit = read_unit(words, index)
    return unit.end if unit else index


def _end_of_remainder(words: Sequence[str], found: Found[Amount]) -> int:
    """Where the amount really ends, if words that belong to it follow what could be read."""
    while not isinstance(following := _continuation(words, found), int):
        found = following
    return following


def _continuation(words: Sequence[str], found: Found[Amount]) -> Found[Amount] | int:
    """The amount that runs on from this one, or else where this one ends."""
    if found.end == len(words):
        return found.end
    word, has_unit = words[found.end], found.value.base_unit is not None
    if word == "/" or (is_ambiguous(word) and not has_unit):
        return min(found.end + 1 + (word == "/"), len(words))
    has_operator = first_piece(word) in _OPERATORS and len(Pieces([word]).written) == 1
    start = found.end + has_operator
    following = Pieces(words[start : start + MOST_WORDS])
    if not (is_numeral(following[0]) or following[0] in CARDINAL_WORDS or following[0] == "oh"):
        return found.end
    other = following.longest(_quantities(following, 0), start)
    if other is None:
        is_digit = following[0] == "oh" and following[1] in CARDINAL_WORDS and not has_unit
        return start + 2 if is_digit else found.end
    if not has_operator and _are_separate(words, found, other):
        return found.end
    return Found(other.value, other.start, other.end)


def _are_separate(words: Sequence[str], first: Found[Amount], second: Found[Quantity]) -> bool:
    """Side by side, as in "two 5 kg bags" and "5 m 90 degrees", but not in "two fifty" or "5 foot 10"."""
    following = words[second.end].lower() if second.end < len(words) else ""
    if first.value.base_unit is not None:
        return second.value.base_unit not in (None, first.value.base_unit) or (
            second.value.base_unit is None and following.isalpha() and following.endswith("s")
        )
    is_mixed = is_numeral(first_piece(words[first.start])) != is_numeral(first_piece(words[second.start]))
    is_modifier = following.isalpha() and (is_mixed or (len(following) > 3 and following.endswith("s")))
    return second.value.base_unit is not None and is_modifier


def amounts(pieces: Pieces, index: int) -> Iterator[tuple[Amount, int]]:
    is_between = pieces[index] == "between"
    for first, end in _quantities(pieces, index + is_between):
        if not is_between:
            yield first, end
            yield from _tolerances(pieces, first, end)
        if start := pieces.after(end, *_RANGE_LINKS, *["and"] * is_between):
            for second, after in _quantities(pieces, start):
                lower = _sharing_multiplier(first, second, pieces, range(index, end), range(start, after))
                lower = replace(lower, unit=lower.unit or second.unit)
                upper = (
                    replace(second, unit=second.unit or first.unit)
                    if pieces[index] in CURRENCY_SIGNS
                    else second
                )
                if lower.base_unit == upper.base_unit and lower.value < upper.value:
                    yield QuantityRange(lower, upper), after
                elif is_between and lower.base_unit == upper.base_unit and upper.value < lower.value <= 0:
                    yield QuantityRange(upper, lower), after  # "between -18 and -22 °C"


def _sharing_multiplier(
    lower: Quantity, upper: Quantity, pieces: Pieces, first: range, second: range
) -> Quantity:
    """In "two to three thousand" the two is thousands too, but in "500 to three thousand" the 500 is not."""
    if lower.unit or any(pieces[index] in MULTIPLIERS for index in first):
        return lower
    factor = 1
    for index in reversed(second):
        step = 1000 if pieces.as_written(index) == "k" else MULTIPLIERS.get(pieces[index], 1)
        if step == 1 and (factor > 1 or pieces[index] in CARDINAL_WORDS):
            break
        if lower.number * factor * step < upper.number:
            factor *= step
        elif step > 1:
            break
    return replace(lower, number=lower.number * factor)


def _tolerances(pieces: Pieces, nominal: Quantity, index: int) -> Iterator[tuple[Amount, int]]:
    is_bracketed = pieces[index] == "("
    if not (start := pieces.after(pieces.skip(index, "(", ","), *_PLUS_OR_MINUS)):
        return
    for margin, end in _quantities(pieces, start):
        unit = nominal.unit or margin.unit
        if margin.base_unit == PERCENT and nominal.unit is None:
            continue  # "50 ± 5%" may be five points or a twentieth
        if margin.base_unit == PERCENT != nominal.base_unit:
            width = abs(nominal.number) * margin.number / 100
        elif unit and margin.base_unit == unit.base:
            width = margin.difference / unit.factor
        elif margin.unit is None or (nominal.base_unit, margin.base_unit) == (CELSIUS, DEGREES):
            width = margin.number
        else:
            continue
        if width >= 0 and (not is_bracketed or pieces[end] == ")"):
            lower, upper, middle = (Quantity(nominal.number + side, unit) for side in (-width, width, 0))
            yield QuantityRange(lower, upper, middle), end + is_bracketed


def _quantities(pieces: Pieces, index: int) -> _Quantities:
    if pieces[index] in CURRENCY_SIGNS:
        for currency, start in units(pieces, index):
            yield from ((Quantity(number, currency), end) for number, end in numbers.numbers(pieces, start))
    for quantity, end in _simple(pieces, index):
        yield quantity, end
        if quantity.unit:
            yield from _sums(pieces, quantity, quantity.unit, end)
        if quantity.base_unit in (CELSIUS, DEGREES) and (after := pieces.after(end, "below zero")):
            yield replace(quantity, number=-quantity.number), after


def _simple(pieces: Pieces, index: int) -> _Quantities:
    for number, end in numbers.numbers(pieces, index):
        yield Quantity(number), end
        is_part = number.denominator > 1 and abs(number) < 1
        start = pieces.skip(end, "of a", "of an", "a", "an") if is_part else end
        if pieces[end] == "s" and not pieces.starts_word(end) and number % 10 == 0 and 1500 < number < 2100:
            continue  # "the 1990s"
        if is_numeral(pieces[end - 1]) and pieces.as_written(end) == "A":
            start = end
        yield from ((Quantity(number, unit), after) for unit, after in units(pieces, start))
    if pieces[index] in ("a", "an") and len(name := pieces[index + 1]) > 2 and not name.endswith("s"):
        for unit, end in units(pieces, index + 1):
            if name != "per" and not (
                is_also_a_thing(name) and pieces[end].isalpha() and pieces[end] not in ("and", "of")
            ):
                yield Quantity(Fraction(1), unit), end


def _sums(pieces: Pieces, total: Quantity, last: Unit, index: int) -> _Quantities:
    """What may follow "2 hours": "and a half", or "15 minutes" and then "30 seconds"."""
    assert total.unit is not None
    step = (-1 if total.number < 0 else 1) / total.unit.factor
    for part, end in numbers.added_fractions(pieces, index):
        if pieces[end] not in ("a", "an", "of") and not any(units(pieces, end)):
            yield replace(total, number=total.number + step * part * last.factor), end
    start = pieces.skip(index, ", and", "and", ",")
    for smaller, end in _simple(pieces, start):
        unit = smaller.unit
        if (
            (last.base, last.factor) == (SECONDS, _HOUR)
            and pieces[end - 1] == "m"
            and not pieces.starts_word(end - 1)
        ):
            unit = parse_unit("min")  # "1h 30m"
        if unit is None or unit.base != last.base or last.offset:
            continue
        if unit.factor < last.factor and 0 < smaller.number * unit.factor < last.factor:
            larger = replace(total, number=total.number + step * smaller.number * unit.factor)
            yield larger, end
            yield from _sums(pieces, larger, unit, end)

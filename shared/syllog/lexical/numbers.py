"""Numbers, in digits or in words: "1,250.5", "2 1/2", "minus nought point five", "one and a half dozen"."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from syllog.lexical.pieces import DASH, Found, Pieces, numbered, parse, read, table

Readings = Iterator[tuple[Fraction, int]]

_WORDS = table("english")["numbers"]
ONES, TENS = numbered(_WORDS["ones"]), numbered(_WORDS["tens"], 20, 10)
DIGITS = {word: value for word, value in ONES.items() if value < 10} | dict.fromkeys(
    _WORDS["spoken_zero"].split(), 0
)
_ORDINALS = numbered(_WORDS["ordinal_ones"], 1) | numbered(_WORDS["ordinal_tens"], 20, 10)
_SCALES: dict[str, int] = _WORDS["scales"]
MULTIPLIERS = _SCALES | {"dozen": 12, "hundred": 100}
_SUFFIXES: dict[str, int] = _WORDS["suffixes"]
_DENOMINATORS = {word: value for word, value in _ORDINALS.items() if value > 2} | _WORDS["denominators"]
_SIGNS = {DASH: -1, "minus": -1, "negative": -1, "+": 1}
BEFORE_A_SIGN = frozenset(_WORDS["before_a_sign"].split())
CARDINAL_WORDS = frozenset((*ONES, *TENS, *MULTIPLIERS))
OPENERS = CARDINAL_WORDS | {*_SIGNS, "a", "an", "half", "quarter", "point", "oh"}

_LONGEST_NUMERAL = 60
# The whole part and the decimals, in each way of grouping digits. A comma before three digits groups them.
_NUMERALS = [
    re.compile(pattern)
    for pattern in (
        r"([0-9]*)(?:\.([0-9]+))?",
        r"([1-9][0-9]{0,2}(?:[,'][0-9]{3})+)(?:\.([0-9]+))?",
        r"([1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.([0-9]+))?",
        r"([1-9][0-9]{0,2}(?:\.[0-9]{3})+(?=,)|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,})(?:,([0-9]+))?",
        r"([0-9]+),([0-9]{1,2}|(?<=^0,)[0-9]+)",
    )
]
_GROUP = re.compile(r"[0-9]{3}(?:[.,][0-9]+)?")


def read_number(words: Sequence[str], start: int = 0) -> Found[Fraction] | None:
    """The longest number that begins at `start`. To read a sentence, use `amounts.find_amounts`."""
    return read(numbers, words, start)


def parse_number(text: str) -> Fraction | None:
    return parse(numbers, text)


def read_ordinal(words: Sequence[str], start: int = 0) -> Found[int] | None:
    """ "Third", "twenty-first" or "42nd"."""
    return read(ordinals, words, start)


def is_numeral(piece: str) -> bool:
    return "0" <= piece[-1:] <= "9"


def is_whole(piece: str) -> bool:
    return piece.isascii() and piece.isdigit() and len(piece) <= _LONGEST_NUMERAL


def numbers(pieces: Pieces, index: int) -> Readings:
    sign = _SIGNS.get(pieces[index])
    for value, end in unsigned(pieces, index + (sign is not None)):
        yield value * (sign or 1), end


def unsigned(pieces: Pieces, index: int) -> Readings:
    for value, end in _coefficients(pieces, index):
        yield value, end
        if value.denominator > 1 or is_numeral(pieces[index]):
            yield from _multiplied(pieces, value, pieces.skip(end, "of a", "a") if value < 1 else end)
        if (
            is_numeral(pieces[end - 1])
            and not pieces.starts_word(end)
            and pieces.as_written(end) in _SUFFIXES
        ):
            yield value * _SUFFIXES[pieces[end]], end + 1


def _multiplied(pieces: Pieces, value: Fraction, index: int) -> Readings:
    if pieces[index] in MULTIPLIERS:
        value *= MULTIPLIERS[pieces[index]]
        yield value, index + 1
        if pieces[index] == "hundred" and pieces[index + 1] in _SCALES:
            yield value * _SCALES[pieces[index + 1]], index + 2


def _coefficients(pieces: Pieces, index: int) -> Readings:
    yield from fractions(pieces, index)
    yield from _decimals(pieces, 0, index + (pieces[index] == "oh"))
    for value, end in _numerals(pieces, index) if is_numeral(pieces[index]) else _cardinals(pieces, index):
        yield value, end
        if value.denominator == 1:
            yield from _decimals(pieces, int(value), end)
            # "A dozen and a half" is 18, but "a hundred and a half" is 100.5.
            step = MULTIPLIERS.get(pieces[end - 1], 1) if pieces[end - 1] != "hundred" else 1
            for part, after in added_fractions(pieces, end):
                yield value + part * step, after
            if is_numeral(pieces[index]) and is_numeral(pieces[start := pieces.skip(end, DASH)]):
                yield from ((value + part, after) for part, after in _written_fractions(pieces, start))


def added_fractions(pieces: Pieces, index: int) -> Readings:
    """ "And a half", "and three quarters"."""
    if pieces[index] == "and":
        yield from fractions(pieces, index + 1)


def fractions(pieces: Pieces, index: int) -> Readings:
    """Those below one. "24/7" is none."""
    yield from _written_fractions(pieces, index)
    if pieces[index] in ("half", "quarter"):
        yield Fraction(1, _DENOMINATORS[pieces[index]]), index + 1
    counts = [(1, index + 1)] if pieces[index] in ("a", "an") else list(below_hundred(pieces, index))
    for count, end in [(int(pieces[index]), index + 1)] if is_whole(pieces[index]) else counts:
        name = pieces[end].removesuffix("s")
        is_plural = name != pieces[end]
        # "A third box" and "two fifth floor rooms" count nothing in parts.
        is_ordinal = (
            name in _ORDINALS and not is_plural and pieces[end + 1].isalpha() and pieces[end + 1] != "of"
        )
        if 0 < count < _DENOMINATORS.get(name, 0) and (pieces[index - 1] == "and" or not is_ordinal):
            yield Fraction(count, _DENOMINATORS[name]), end + 1


def _written_fractions(pieces: Pieces, index: int) -> Readings:
    above, below = pieces[index], pieces[index + 2]
    if pieces[index + 1] == "/" and is_whole(above) and is_whole(below) and 0 < int(above) < int(below):
        yield Fraction(int(above), int(below)), index + 3


def _numerals(pieces: Pieces, index: int) -> Readings:
    text, end = pieces[index], index + 1
    if (value := numeral_value(text)) is not None:
        yield value, end
    if is_whole(text) and len(text) <= 3 and text[0] != "0":
        while is_whole(text) and _GROUP.fullmatch(pieces[end]):  # "12 500"
            text, end = text + pieces[end], end + 1
            if (value := numeral_value(text)) is not None:
                yield value, end


def numeral_value(text: str) -> Fraction | None:
    """The value of one unsigned numeral in digits."""
    digits, _, exponent = text.partition("e")
    if (
        not is_numeral(digits)
        or len(text) > _LONGEST_NUMERAL
        or not re.fullmatch(r"([-+]?[0-9]{1,2})?", exponent)
    ):
        return None
    for pattern in _NUMERALS:
        if match := pattern.fullmatch(digits):
            whole = re.sub("[.,']", "", match[1])
            return Fraction(f"{whole or 0}.{match[2] or 0}e{exponent or 0}")
    return None


def _decimals(pieces: Pieces, whole: int, index: int) -> Readings:
    """ "Point two five" and "point twenty-five"."""
    if pieces[index] != "point":
        return
    digits, end = "", index + 1
    while len(digits) < _LONGEST_NUMERAL:
        if pieces[end] in DIGITS or is_whole(pieces[end]):
            digits, end = digits + str(DIGITS.get(pieces[end], pieces[end])), end + 1
        elif not digits.strip("0") and (pairs := list(below_hundred(pieces, end))):
            digits, end = digits + str(pairs[-1][0]), pairs[-1][1]
        else:
            break
    if digits:
        yield Fraction(f"{whole}.{digits}"), end


def below_hundred(pieces: Pieces, index: int) -> Iterator[tuple[int, int]]:
    if pieces[index] in ONES:
        yield ONES[pieces[index]], index + 1
    elif tens := TENS.get(pieces[index]):
        yield tens, index + 1
        end = pieces.skip(index + 1, DASH)
        if 0 < ONES.get(pieces[end], 0) < 10:
            yield tens + ONES[pieces[end]], end + 1


def _cardinals(pieces: Pieces, index: int) -> Readings:
    for value, end in cardinals(pieces, index):
        yield Fraction(value), end
        if pieces[end] == "dozen":
            yield Fraction(12 * value), end + 1
    if end := pieces.after(index, "a dozen", "dozen") or 0:
        yield Fraction(12), end


def cardinals(pieces: Pieces, index: int, below: int | None = None) -> Iterator[tuple[int, int]]:
    """Whole numbers in words. After "million" the rest is `below` a million."""
    counts = list(below_hundred(pieces, index))
    yield from counts
    if below is None and pieces[start := pieces.skip(index, "a")] in MULTIPLIERS.keys() - {"dozen"}:
        counts = [(1, start)]
    for count, end in list(counts):
        if pieces[end] == "hundred" and count and (below is None or count < 10):
            rests = [(0, end + 1), *below_hundred(pieces, pieces.skip(end + 1, "and"))]
            hundreds = [(100 * count + rest, after) for rest, after in rests]
            yield from hundreds
            counts += hundreds
    for count, end in counts:
        scale = _SCALES.get(pieces[end], 0)
        if scale and count and (below is None or count * scale < below):
            yield count * scale, end + 1
            for rest, after in cardinals(pieces, pieces.skip(end + 1, "and"), scale):
                yield count * scale + rest, after


def ordinals(pieces: Pieces, index: int) -> Iterator[tuple[int, int]]:
    if is_whole(pieces[index]) and pieces[index + 1] in ("st", "nd", "rd", "th"):
        yield int(pieces[index]), index + 2
    for before, end in [(0, index), *cardinals(pieces, index)]:
        end = pieces.skip(end, "and") if before >= 100 else end
        last = _ORDINALS.get(pieces[end], 0)
        if last and (before % 100 == 0 or (before % 100 >= 20 and before % 10 == 0 and last < 10)):
            yield before + last, end + 1

"""Units, by symbol or by name, with their powers and rates: "kg", "square feet", "mg/kg", "miles an hour"."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from syllog.lexical.pieces import DATA, Found, Pieces, parse, read, table
from syllog.meaning.quantities import METRES, SECONDS, Unit

FILE, FORMAT_VERSION = DATA / "units.json", 1
CURRENCY_SIGNS = frozenset("$€£¥")

_LONGEST = 3  # pieces in a spelling
_POWER_WORDS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_POWER_SUFFIXES = {"^ 2": 2, "^ 3": 3, "squared": 2, "cubed": 3}
_LITRES_IN_CUBIC_METRE = 1000
_AFTER_INCHES = frozenset(("", ".", ",", ";", ")", "x", "×", "long", "wide", "high", "tall", "deep", "thick"))
_ONE = Unit("1", "1")


class UnitRow(NamedTuple):
    symbols: list[str]
    names: list[str]
    base: str
    factor: str
    offset: str


class _Spellings(NamedTuple):
    exact: dict[str, Unit]
    names: dict[str, Unit]
    folded: dict[str, set[Unit]]  # by symbol in lower case: "mw" has both mW and MW
    doubtful: frozenset[str]
    also_things: frozenset[str]


@cache
def _spellings() -> _Spellings:
    exact: dict[str, Unit] = {}
    names: dict[str, Unit] = {}
    folded: defaultdict[str, set[Unit]] = defaultdict(set)
    for row in map(UnitRow._make, json.loads(FILE.read_bytes())["units"]):
        unit = Unit(row.symbols[0], row.base, Fraction(row.factor), Fraction(row.offset))
        for symbol in (" ".join(Pieces([symbol]).written) for symbol in row.symbols):
            exact[symbol] = unit
            if len(symbol) > 1 or symbol in "VW":
                folded[symbol.lower()].add(unit)
        for words in map(str.split, row.names):
            names[" ".join(words)] = unit
            for plural in range(len(words)):  # "degrees celsius", "watt hours"
                names[" ".join(word + "s" * (place == plural) for place, word in enumerate(words))] = unit
    listed = table("units")
    for word in listed["not_symbols"].split():
        exact.pop(word, None)
        del folded[word]
    doubtful, also_things = (frozenset(listed[name].split()) for name in ("doubtful", "also_things"))
    return _Spellings(exact, names, dict(folded), doubtful, also_things)


def read_unit(words: Sequence[str], start: int = 0) -> Found[Unit] | None:
    return read(units, words, start)


def parse_unit(text: str) -> Unit | None:
    return parse(units, text)


def is_doubtful(symbol: str) -> bool:
    """Whether the symbol is as likely to be a word, or the letter of an id."""
    return symbol in _spellings().doubtful


def is_ambiguous(symbol: str) -> bool:
    """Whether only its case could have told which unit it is."""
    return symbol.lower() in _spellings().folded and _spelt(symbol) is None


def is_also_a_thing(name: str) -> bool:
    return name in _spellings().also_things


def units(pieces: Pieces, index: int) -> Iterator[tuple[Unit, int]]:
    for unit, end in _powers(pieces, index):
        yield unit, end
        yield from _rates(pieces, unit, end)
    if pieces[index] in ("per", "/"):
        yield from (rate for rate in _rates(pieces, _ONE, index) if rate[0].base == f"1/{SECONDS}")


def _rates(pieces: Pieces, unit: Unit, index: int) -> Iterator[tuple[Unit, int]]:
    is_article = pieces[index] in ("a", "an")
    if is_article or pieces[index] in ("per", "/"):
        for divisor, end in _powers(pieces, index + 1):
            if divisor.base == SECONDS or not is_article:
                rate = unit.per(divisor)
                rate = Unit(rate.symbol, rate.base.replace("/s/s", "/s^2"), rate.factor)
                yield rate, end
                yield from _rates(pieces, rate, end) if rate.base.count("/") < 2 else ()


def _powers(pieces: Pieces, index: int) -> Iterator[tuple[Unit, int]]:
    power = _POWER_WORDS.get(pieces[index])
    for unit, end in _plain(pieces, index + bool(power)):
        if not power:
            yield unit, end
        if unit.base not in (METRES, SECONDS):
            continue
        if power:
            yield _raised(unit, power), end
        elif pieces[end] in ("2", "3") and not pieces.starts_word(end):
            yield _raised(unit, int(pieces[end])), end + 1
        else:
            for suffix, exponent in _POWER_SUFFIXES.items():
                if after := pieces.after(end, suffix):
                    yield _raised(unit, exponent), after


def _raised(unit: Unit, power: int) -> Unit:
    symbol, factor = f"{unit.symbol}^{power}", unit.factor**power
    if (unit.base, power) == (METRES, 3):
        return Unit(symbol, "l", factor * _LITRES_IN_CUBIC_METRE)
    return Unit(symbol, f"{unit.base}^{power}", factor)


def _plain(pieces: Pieces, index: int) -> Iterator[tuple[Unit, int]]:
    if pieces[index] == "in" and pieces.starts_word(index) and pieces[index + 1] not in _AFTER_INCHES:
        return
    for end in range(index + 1, min(index + _LONGEST, len(pieces.written)) + 1):
        if unit := _spelt(" ".join(pieces.written[index:end])):
            yield unit, end


def _spelt(text: str) -> Unit | None:
    """ "KG" and "Kg" can only be kg. But "mHz" is not MHz, nor "Gb" GB: their writer minded the case."""
    spellings = _spellings()
    if unit := spellings.exact.get(text) or spellings.names.get(text.lower()):
        return unit
    candidates = spellings.folded.get(text.lower(), ())
    is_careless = text.islower() or text.isupper() or not (text.startswith(("m", "M")) or text.endswith("b"))
    return next(iter(candidates)) if len(candidates) == 1 and is_careless else None

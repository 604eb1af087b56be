"""Numbers with their counters, dates, clock times and ids, each read as one word."""

import re
from fractions import Fraction
from itertools import pairwise, takewhile

from syllog.lexical.amounts import parse_amount
from syllog.lexical.numbers import numeral_value
from syllog.lexical.times import clock_time, window_between
from syllog.lexical.units import is_doubtful, parse_unit
from syllog.logic import times
from syllog.meaning.quantities import Amount, Quantity, Unit
from syllog.meaning.times import ClockTime, Date, Period
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, NUMBER, Lexeme, name_property
from syllog_semantics.composition.multiwords import heard, join, name_time
from syllog_semantics.scoping.degrees import Measure

UNIT = "@unit"
_KANJI = str.maketrans("一二三四五六七八九", "123456789")
_DATE = re.compile(r"(?:((?:1[5-9]|2[01])[0-9]{2})年)?(?:の?(1[0-2]|[1-9])月(?:([1-3]?[0-9])日)?)?")
_CLOCK = re.compile(r"(?:(午前|午後)の?)?(2[0-3]|[01]?[0-9])(?:時(?:(半)|([0-5]?[0-9])分)?|:([0-5][0-9]))")
_KIND_AND_NUMBER = re.compile(r"([a-z]{3,})_([0-9]+)")
_LONGEST_TIME = 8  # in words


def read(lexemes: list[Lexeme], grammar: Grammar) -> None:
    words = heard(lexemes)
    for word in words:
        if (number := grammar.tables["counted"].get(word.lemma)) is not None:
            word.number, word.tag, word.classes = Fraction(number), "CD", [NUMBER, "@counted"]
        elif word.tag == "CD" and (value := numeral_value(word.lemma)) is not None:
            word.number, word.classes = value, [NUMBER]
        elif word.tag == "CD":
            word.tag = "NN"
    for number, word in pairwise(words):
        is_symbol = not is_doubtful(word.word) and parse_unit(word.word) is not None
        if number.number is not None and (is_symbol or word.lemma in grammar.tables["units"]):
            word.tag, word.classes = word.tag.replace("NNP", "NN"), [*word.classes, UNIT]
    _read_signs(lexemes)
    _read_times(heard(lexemes), grammar)
    _read_windows(heard(lexemes))
    _read_counters(heard(lexemes), grammar)
    _read_excess(heard(lexemes), grammar)
    _read_ranges(heard(lexemes))


def read_ids(words: list[Lexeme]) -> None:
    """ロボット1, 棚A3 and robot_1 are names that say what kind of thing they name."""
    for index, word in enumerate(words):
        noun = words[index - 1] if index else None
        following = words[index + 1 : index + 2]
        is_bare_number = word.classes == [NUMBER] and all(
            other.tag not in ("NN", "NNP") or "@adverbial" in other.classes for other in following
        )
        is_label = is_bare_number or (
            word.form.isascii() and word.tag in ("NN", "NNP") and len(word.form) < 5
        )
        if word.mark or word.property or {UNIT, "@acronym"} & {*word.classes}:
            continue
        if is_label and noun and _takes_a_label(noun):
            join([noun, word], noun)
            noun.tag, noun.property = (
                "NNP",
                name_property(f"{noun.lemma}_{word.lemma or word.form}", noun.lemma),
            )
        elif parts := _KIND_AND_NUMBER.fullmatch(word.form):
            word.tag, word.property = "NNP", name_property(word.form, parts[1])
        elif word.tag == "NNP" and word.form.isascii() and word.form.isalpha() and word.word.isupper():
            word.property = name_property(word.form, is_organisation=True)


def _takes_a_label(noun: Lexeme) -> bool:
    is_plain = noun.tag == "NN" and not noun.mark and not noun.form.isascii()
    return is_plain and not any(
        name.startswith(("@+", "@adverbial", "@idle", "@no_label")) for name in noun.classes
    )


def _read_signs(lexemes: list[Lexeme]) -> None:
    for before, sign, number in zip([None, *lexemes], lexemes, lexemes[1:], strict=False):
        if "@minus" in sign.classes and number.number is not None:
            if before and before.number is not None:  # 3-5
                sign.mark = LOST
            elif sign.tag != "particle" or before is None or before.tag not in ("NN", "NNP"):
                join([sign, number], number)
                number.number = -number.number


def _read_ranges(words: list[Lexeme]) -> None:
    """3個から5個 says neither three nor five."""
    for index, word in enumerate(words[1:-1], 1):
        lower = words[index - 2] if index > 1 and UNIT in words[index - 1].classes else words[index - 1]
        if word.form == "から" and lower.number is not None and words[index + 1].number is not None:
            word.mark = LOST


def _read_counters(words: list[Lexeme], grammar: Grammar) -> None:
    """The number speaks for its counter, and the lower of 二、三人 for both."""
    for index, word in enumerate(words[:-1]):
        after = words[index + 1]
        if word.number is None:
            continue
        is_foreign = after.form.isascii() and after.form.isalpha() and UNIT not in after.classes
        if "@not_counting" in after.classes or (is_foreign and word.classes == [NUMBER]):
            _as_one_noun(word, after, grammar)  # 3回 and 3階 do not count things
            continue
        is_counter = "@counter" in after.classes or after.tag == "suffix" or after.lemma == "人"
        if is_counter and UNIT not in after.classes and after.lemma != "共":
            join([word, after], word)
            word.word, word.classes = word.word + after.word, [NUMBER, "@counted"]
            if (feature := words[index + 2 : index + 3]) and "@feature" in feature[0].classes:  # 三本足
                word.lemma += after.lemma
                _as_one_noun(word, feature[0], grammar)
                continue
        if index > 1 and words[index - 1].tag == "," and words[index - 2].number == word.number - 1:
            lower, is_bare = word.number - 1, words[index - 2].classes == [NUMBER]
            if is_bare:
                join(words[index - 2 : index + 1], word)
                word.number = lower


def _as_one_noun(number: Lexeme, noun: Lexeme, grammar: Grammar) -> None:
    is_name = noun.form.isascii() or "@ordinal" in noun.classes
    noun.mark = LOST if "@ratio" in noun.classes else ""
    join([number, noun], noun)
    noun.rename(number.lemma + noun.lemma, grammar)
    noun.word, noun.tag = number.word + noun.word, "NNP" if is_name else "NN"
    noun.classes = [] if is_name else ["@attribute", "@adverbial"]


def _read_times(words: list[Lexeme], grammar: Grammar) -> None:
    texts = [word.lemma if word.tag == "CD" and word.lemma.isascii() else word.form for word in words]
    for start, word in enumerate(words):
        if word.mark or word.property:
            continue
        if day := grammar.tables["days"].get(word.lemma.replace("曜日", "曜")):
            _name_time([word], day)
        elif texts[start].translate(_KANJI)[:1] in "0123456789午":
            for end in range(min(start + _LONGEST_TIME, len(words)), start, -1):
                if symbol := _time_symbol("".join(texts[start:end]).translate(_KANJI)):
                    _name_time(words[start:end], symbol)
                    break


def _read_windows(words: list[Lexeme]) -> None:
    """22時から6時まで is the name of a period, and まで stands for に."""
    for index in range(len(words) - 3):
        first, start, second, end = words[index : index + 4]
        opens, closes = times.clock_of(first.lemma), times.clock_of(second.lemma)
        if (start.form, end.form) == ("から", "まで") and opens and closes:
            rest = list(takewhile(lambda word: word.form in ("の", "間", "に"), words[index + 4 : index + 7]))
            if [word.form for word in rest] != ["の"] and (window := window_between(opens, closes, True)):
                _name_time([first, start, second], times.symbol_of(Period((window,))))
                join([end, *rest], end)
                end.form = end.lemma = "に"


def _read_excess(words: list[Lexeme], grammar: Grammar) -> None:
    """20kgを超える is 20kgより高い."""
    for index in range(len(words) - 2):
        unit, particle, verb = words[index : index + 3]
        adjective = grammar.tables["exceeding"].get(verb.lemma)
        is_adverb = [word.form for word in words[index + 3 : index + 4]] == ["て"] and not any(
            word.lemma == "いる" for word in words[index + 4 : index + 5]
        )
        if adjective and UNIT in unit.classes and particle.form == "を" and not is_adverb:
            particle.form = particle.lemma = "より"
            verb.rename(adjective, grammar)
            verb.tag = "JJ"


def _time_symbol(text: str) -> str:
    if date := _DATE.fullmatch(text):
        return times.symbol_of(Date(*(int(part) if part else None for part in date.groups())))
    if not (clock := _CLOCK.fullmatch(text)):
        return ""
    half, hour, minute = clock[1], int(clock[2]), 30 if clock[3] else int(clock[4] or clock[5] or 0)
    time = ClockTime(hour % 12 + 12 * (half == "午後"), minute) if half else clock_time(hour, minute)
    return times.symbol_of(time)


def _name_time(words: list[Lexeme], symbol: str) -> None:
    words[-1].word = "".join(word.word for word in words)
    name_time(words, symbol, words[-1])


def find_measures(lexemes: list[Lexeme], grammar: Grammar) -> dict[Lexeme, Measure]:
    """Makes each measure one word, 1時間30分 too, and returns them by that word."""
    found: dict[Lexeme, Measure] = {}
    words = heard(lexemes)
    earlier, said = None, ""
    for index, (number, unit) in enumerate(pairwise(words)):
        if number.number is None or UNIT not in unit.classes or unit.mark:
            continue
        symbol = _symbol(unit, grammar)
        amount: Amount = Quantity(number.number, parse_unit(symbol) or Unit(symbol, symbol))
        parts, bound, text = [number, unit], number.mark, f"{number.lemma} {symbol}"
        if index + 2 < len(words) and words[index + 2].form == "半":
            parts, text = [*parts, words[index + 2]], f"{text} and a half"
            amount = parse_amount(text) or amount
        if earlier and words[index - 1] is earlier.word and (whole := parse_amount(f"{said} {text}")):
            parts, text = [found.pop(earlier.word).word, *parts], f"{said} {text}"
            amount, bound = whole, bound or earlier.bound
        join(parts, unit)
        earlier, said = Measure(unit, amount, bound), text
        found[unit] = earlier
    return found


def _symbol(unit: Lexeme, grammar: Grammar) -> str:
    symbols: dict[str, str] = grammar.tables["units"]
    return symbols.get(unit.lemma) or (unit.lemma if "/" in unit.lemma else unit.word)

"""Clock times and dates, each read as one name that the prover can put in order."""

import re
from collections.abc import Callable

from syllog.logic import times
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme, name_property
from syllog_semantics.composition.multiwords import heard, join

TIME = "@time"
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3])[:h]([0-5][0-9])")
_ISO_DATE = re.compile(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])")
_ORDINAL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
_LEADS_TIME = frozenset(("at", "before", "after", "by", "until", "till", "since"))
_LEADS_YEAR = _LEADS_TIME - {"at"} | {"in", "during", "from", "to", "now", "of"}
_FIRST_CERTAIN_HOUR = 7  # "9:30" is the morning, but "3:30" may well be the afternoon

# How many words a time takes up, and its symbol.
_Found = tuple[int, str] | None


def read_times(lexemes: list[Lexeme], grammar: Grammar) -> None:
    if any(
        word.number is not None or word.form[0].isdigit() or "@calendar" in word.classes for word in lexemes
    ):
        _Reader(heard(lexemes), grammar).read()


class _Reader:
    def __init__(self, words: list[Lexeme], grammar: Grammar) -> None:
        self._words = words
        self._grammar = grammar

    def read(self) -> None:
        readers: list[Callable[[int], _Found]] = [self._date, self._offset_clock, self._clock, self._year]
        index = 0
        while index < len(self._words):
            length, symbol = next(filter(None, (reader(index) for reader in readers)), (1, ""))
            if symbol:
                carrier = self._words[index + length - 1]
                join(self._words[index : index + length], carrier)
                carrier.number, carrier.tag, carrier.classes = None, "NNP", [TIME]
                carrier.lemma = carrier.form = symbol
                carrier.property = name_property(symbol)
                if self._form(index - 1) in ("in", "on", "during"):
                    self._words[index - 1].rename("at", self._grammar)
                elif self._form(index - 1) == "by":
                    self._words[index - 1].rename(times.NO_LATER_THAN, self._grammar)
            index += length

    def _form(self, index: int) -> str:
        return self._words[index].form if 0 <= index < len(self._words) else ""

    def _whole(self, index: int, least: int, most: int) -> int | None:
        number = self._words[index].number if index < len(self._words) else None
        return int(number) if number is not None and number % 1 == 0 and least <= number <= most else None

    def _counts_something(self, index: int) -> bool:
        following = self._words[index + 1 : index + 2]
        return any(
            "@unit" in word.classes or word.tag == "NNS" or word.form == "of" for word in following
        ) or (self._words[index].modifies_next() and any(word.tag == "JJ" for word in following))

    def _year(self, index: int) -> _Found:
        year = self._whole(index, 1500, 2199)
        if year and self._form(index - 1) in _LEADS_YEAR and not self._counts_something(index):
            return 1, times.date_symbol(year)
        return None

    def _day(self, index: int) -> int | None:
        if match := _ORDINAL.fullmatch(self._form(index)):
            return int(match[1])
        ordinal: int | None = self._grammar.tables["ordinals"].get(self._form(index))
        return ordinal or self._whole(index, 1, 31)

    def _date(self, index: int) -> _Found:
        form = self._form(index)
        if form in times.WEEKDAYS or form in times.RELATIVE_DAYS:
            is_one_day = self._form(index - 1) not in ("every", "each", "last", "next", "a")
            is_modifier = self._words[index].modifies_next()
            return (1, form) if is_one_day and not is_modifier else None
        if match := _ISO_DATE.fullmatch(form):
            return 1, times.date_symbol(*map(int, match.groups()))
        end = index + (form == "the")
        if day := self._day(end):
            end += 1 + (self._form(end + 1) == "of")
        month = self._grammar.tables["months"].get(self._form(end))
        if not month or self._words[end].tag.startswith(("MD", "VB")) or (form == "the" and not day):
            return None
        end += 1
        if not day and (day := self._day(after := end + (self._form(end) == "the"))):
            end = after + 1
        if year := self._whole(after := end + (self._form(end) == ","), 1500, 2199):
            end = after + 1
        if not (day or year or self._form(index - 1) in _LEADS_YEAR - {"to", "of", "from"}):
            return None  # April and June are also people
        return end - index, times.date_symbol(year, month, day)

    def _offset_clock(self, index: int) -> _Found:
        """ "Half past five" and "a quarter to six"."""
        start = index + (self._form(index) == "a")
        minutes = {"half": 30, "quarter": 15}.get(self._form(start))
        if not minutes and self._form(start + 1) == "past":
            minutes = self._whole(start, 1, 29)
        hour = self._whole(start + 2, 1, 12)
        if not minutes or not hour or self._form(start + 1) not in ("past", "to"):
            return None
        if self._form(start + 1) == "to":
            hour, minutes = hour - 1 or 12, 60 - minutes
        return self._with_half_of_day(index, start + 3, hour, minutes, False)

    def _clock(self, index: int) -> _Found:
        form = self._form(index)
        if form in ("noon", "midday"):
            return 1, times.clock_symbol(12, 0, True)
        if match := _CLOCK.fullmatch(form):
            hour = int(match[1])
            is_certain = hour >= _FIRST_CERTAIN_HOUR or len(match[1]) == 2 or not hour
            return self._with_half_of_day(index, index + 1, hour, int(match[2]), is_certain)
        if not (spoken := self._whole(index, 1, 12)):
            return None
        minutes = self._whole(index + 1, 10, 59)
        end = index + 1 + (minutes is not None)
        is_marked = self._form(end) == "o'clock" or self._form(end) in self._grammar.tables["halves_of_day"]
        is_bare = self._form(index - 1) in _LEADS_TIME and not self._counts_something(end - 1)
        if is_marked or (is_bare and (minutes or not self._words[index].modifies_next())):
            return self._with_half_of_day(
                index, end + (self._form(end) == "o'clock"), spoken, minutes or 0, False
            )
        return None

    def _with_half_of_day(self, start: int, end: int, hour: int, minute: int, is_certain: bool) -> _Found:
        halves = self._grammar.tables["halves_of_day"]
        for length in (1, 2, 3):
            offset = halves.get(" ".join(self._form(end + step) for step in range(length)))
            if offset is not None and hour <= 12:
                return end + length - start, times.clock_symbol(hour % 12 + offset, minute, True)
        return end - start, times.clock_symbol(hour, minute, is_certain)

"""Clock times, days and dates, and the periods that they bound. A duration is an amount in seconds."""

import calendar
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from syllog.lexical import numbers
from syllog.lexical.numbers import is_numeral, is_whole
from syllog.lexical.pieces import DASH, Found, Pieces, first_piece, numbered, parse, read, table
from syllog.lexical.units import is_doubtful, units
from syllog.meaning.times import DAY, ClockTime, Date, Period, RelativeDay, Time, Weekday, Window

_Clocks = Iterator[tuple[ClockTime, int]]
_Days = Iterator[tuple[frozenset[Weekday], int]]

_WORDS = table("english")["times"]
_WEEKDAYS = {word: Weekday(day) for word, day in numbered(_WORDS["weekdays"]).items()}
_MONTHS = numbered(_WORDS["months"], 1)
_DOUBTFUL = frozenset(_WORDS["doubtful"].split())
_GROUPS = {word: frozenset(map(Weekday, days)) for word, days in _WORDS["groups_of_days"].items()}
_RELATIVE = {day.name.lower(): day for day in RelativeDay}
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 24}
_OPENERS = frozenset((*_WEEKDAYS, *_MONTHS, *_RELATIVE, *_NAMED_HOURS, *numbers.OPENERS, "the"))

_CLOCK = re.compile(r"([0-9]{1,2})([:.])([0-5][0-9])(?::([0-5][0-9]))?")
_FIRST_CERTAIN_HOUR = 7  # "9:30" is the morning, but "3:30" may well be the afternoon
_YEARS = range(1500, 2200)
_LEAP_YEAR = 2000
_UNTIL = ("to", DASH, "until", "till", "through", "thru")
_LISTING = (", and", ", or", "and", "or", ",", "&", "/")


def read_time(words: Sequence[str], start: int = 0, *, expected: bool = False) -> Found[Time] | None:
    """The clock time, day or date at `start`.

    "Six", "six thirty", "2019" and "May" are times only where one is `expected`, as it is after "until".
    """
    if start >= len(words) or not _may_open_time(words[start]):
        return None
    return read(lambda pieces, index: _times(pieces, index, expected), words, start)


@lru_cache(maxsize=8192)
def _may_open_time(word: str) -> bool:
    first = first_piece(word)
    return first in _OPENERS or is_numeral(first) or numbers.read_ordinal([word]) is not None


def is_calendar_word(word: str) -> bool:
    """The name of a month, a day, a group of days or an hour, such as "noon"."""
    forms = word.lower(), word.lower().removesuffix("s")
    return any(
        form in names for form in forms for names in (_WEEKDAYS, _MONTHS, _GROUPS, _RELATIVE, _NAMED_HOURS)
    )


def parse_time(text: str) -> Time | None:
    return parse(lambda pieces, index: _times(pieces, index, True), text)


def read_period(words: Sequence[str], start: int = 0) -> Found[Period] | None:
    """ "Between 22:00 and 06:00", "on Saturdays and Sundays", "Mon-Fri 9 am to 5 pm", "before 06:00"."""
    return read(_periods, words, start)


def parse_period(text: str) -> Period | None:
    return parse(_periods, text)


def clock_time(hour: int, minute: int = 0, *, is_padded: bool = False, second: int = 0) -> ClockTime:
    """A time in digits, with nothing to say which half of the day it is in."""
    return ClockTime(hour, minute, is_padded or not 0 < hour < _FIRST_CERTAIN_HOUR, second)


def _times(pieces: Pieces, index: int, expected: bool) -> Iterator[tuple[Time, int]]:
    word = pieces[index]
    if word in _RELATIVE:
        yield _RELATIVE[word], index + 1
    if word in _WEEKDAYS and (word not in _DOUBTFUL or (expected and pieces.as_written(index).istitle())):
        yield _WEEKDAYS[word], index + 1
    yield from _clocks(pieces, index, expected)
    for date, end in _dates(pieces, index):
        is_real = (date.day or 1) <= calendar.monthrange(date.year or _LEAP_YEAR, date.month or 1)[1]
        if is_real and (expected or (date.month and (date.year or date.day))):
            yield date, end


def _wholes(pieces: Pieces, index: int, allowed: range) -> Iterator[tuple[int, int]]:
    written = [(int(pieces[index]), index + 1)] if is_whole(pieces[index]) else []
    return ((value, end) for value, end in written or numbers.cardinals(pieces, index) if value in allowed)


def _is_counted(pieces: Pieces, index: int) -> bool:
    """Whether the number before `index` goes on, or has a unit."""
    goes_on = pieces[index] in numbers.CARDINAL_WORDS or pieces[index] == "point"
    return goes_on or (any(units(pieces, index)) and not is_doubtful(pieces.as_written(index)))


def _clocks(pieces: Pieces, index: int, expected: bool) -> _Clocks:
    if pieces[start := pieces.skip(index, "12", "twelve")] in _NAMED_HOURS:
        yield ClockTime(_NAMED_HOURS[pieces[start]]), start + 1
    for clock, is_marked, end in _dial(pieces, index):
        if is_marked or (expected and not _is_counted(pieces, end)):
            yield clock, end
        yield from _with_half_of_day(pieces, clock, end)
    yield from _offset_clocks(pieces, index, expected)
    if re.fullmatch("([01][0-9]|2[0-3])[0-5][0-9]", digits := pieces[index]):  # "0600 hours"
        end = pieces.skip(index + 1, "hours", "hrs", "h")
        if digits[0] == "0" and (expected or end > index + 1):
            yield ClockTime(int(digits[:2]), int(digits[2:])), end


def _dial(pieces: Pieces, index: int) -> Iterator[tuple[ClockTime, bool, int]]:
    """Hours and minutes, and whether their form shows that they are a time."""
    if match := _CLOCK.fullmatch(pieces[index]):
        hour, minute = int(match[1]), int(match[3])
        clock = clock_time(hour, minute, is_padded=len(match[1]) == 2, second=int(match[4] or 0))
        if clock.minutes <= DAY and match[2] == ":":
            yield clock, True, pieces.skip(index + 1, "hours", "hrs", "h")
        elif hour <= 12 and any(_with_half_of_day(pieces, clock, index + 1)):  # "5.30 pm"
            yield clock, False, index + 1
    for hour, end in _wholes(pieces, index, range(24)):
        if (
            pieces[end] == "h"
            and not pieces.starts_word(end + 1)
            and re.fullmatch("[0-5][0-9]", pieces[end + 1])
        ):
            yield clock_time(hour, int(pieces[end + 1]), is_padded=len(pieces[index]) == 2), True, end + 2
        if after := pieces.after(end, "o'clock", "oclock", "o clock", "o ' clock"):
            yield ClockTime(hour, 0, hour > 12), True, after
        if 1 <= hour <= 12:
            yield ClockTime(hour, 0, False), False, end
        is_padded = pieces[end] in ("oh", "o", "zero")
        for minute, after in _wholes(pieces, end + is_padded, range(1, 10) if is_padded else range(10, 60)):
            if hour and not (hour >= 20 and hour % 10 == 0 and minute < 10):
                yield ClockTime(hour, minute, hour > 12), False, after


def _with_half_of_day(pieces: Pieces, clock: ClockTime, index: int) -> _Clocks:
    hour = clock.hour % 12
    at_night = 24 if (hour, clock.minute) == (0, 0) else hour + 12 * (hour >= 6)
    for half, in_half in (("morning", hour), ("afternoon", hour + 12), ("night", at_night)):
        if (end := pieces.after(index, *_WORDS[half])) and (clock.hour <= 12 or clock.hour == in_half):
            yield replace(clock, hour=in_half, is_certain=True), end


def _offset_clocks(pieces: Pieces, index: int, expected: bool) -> _Clocks:
    """ "Half past five", "a quarter to six", "ten minutes past noon". A bare "ten to six" may be a range."""
    start = pieces.skip(index, "a")
    named = {"half": 30, "quarter": 15}.get(pieces[start])
    for minutes, end in [(named, start + 1)] if named else _wholes(pieces, index, range(1, 30)):
        link = pieces.skip(end, "minutes", "minute")
        if pieces[link] not in ("past", "to"):
            continue
        for hour, after in _clocks(pieces, link + 1, True) if pieces[link + 2] not in ("past", "to") else ():
            is_spoken = (
                expected and minutes % 5 == 0 and not is_numeral(pieces[index]) and minutes > hour.hour % 12
            )
            if not hour.minute and (pieces[link] == "past" or minutes == named == 15 or is_spoken):
                total = (60 * hour.hour + (minutes if pieces[link] == "past" else -minutes)) % DAY
                yield ClockTime(total // 60 or 12 * (not hour.is_certain), total % 60, hour.is_certain), after


def _days_of_month(pieces: Pieces, index: int) -> Iterator[tuple[int, int]]:
    yield from ((day, end) for day, end in numbers.ordinals(pieces, index) if 1 <= day <= 31)
    for day, end in _wholes(pieces, index, range(1, 32)):
        if not _is_counted(pieces, end) and not any(_clocks(pieces, index, False)):
            yield day, end


def _dates(pieces: Pieces, index: int) -> Iterator[tuple[Date, int]]:
    yield from _dates_in_digits(pieces, index)
    for year, end in _wholes(pieces, index, _YEARS):
        if not _is_counted(pieces, end):
            yield Date(year), end
    partial = []
    if month := _MONTHS.get(pieces[index]):
        partial.append((Date(month=month), index + 1))
        days = _days_of_month(pieces, pieces.skip(index + 1, "the"))
        partial += [(Date(None, month, day), end) for day, end in days]
    for day, end in _days_of_month(pieces, pieces.skip(index, "the")):
        if month := _MONTHS.get(pieces[end := pieces.skip(end, "of")]):
            partial.append((Date(None, month, day), end + 1))
    for date, end in partial:
        yield date, end
        for year, after in _wholes(pieces, pieces.skip(end, ",", DASH), _YEARS):
            if not _is_counted(pieces, after):
                yield replace(date, year=year), after


def _dates_in_digits(pieces: Pieces, index: int) -> Iterator[tuple[Date, int]]:
    """ "2024-03-04" and "25/12/2024". "03/04/2024" is March in some countries and April in others."""
    parts, end = pieces[index].split("."), index + 1
    if pieces[index + 1] == pieces[index + 3] and pieces[index + 1] in (DASH, "/"):
        parts, end = [pieces[index + step] for step in (0, 2, 4)], index + 5
    if len(parts) == 3 and all(map(is_whole, parts)):
        first, second, third = map(int, parts)
        orders = {(first, second, third), (third, second, first), (third, first, second)}
        dates = [Date(*order) for order in orders if order[0] in _YEARS and 1 <= order[1] <= 12 and order[2]]
        if len(dates) == 1:
            yield dates[0], end


def _periods(pieces: Pieces, index: int) -> Iterator[tuple[Period, int]]:
    for windows, end in _window_lists(pieces, index):
        yield Period(windows), end
        yield from ((Period(windows, days), after) for days, after in _days(pieces, pieces.skip(end, ",")))
    for days, end in _days(pieces, index):
        if end > index + 1 or pieces[index] not in _DOUBTFUL:
            yield Period(days=days), end
        for windows, after in _window_lists(pieces, pieces.skip(end, ",")):
            yield Period(windows, days), after


def _window_lists(pieces: Pieces, index: int) -> Iterator[tuple[tuple[Window, ...], int]]:
    for window, end in _windows(pieces, index):
        yield (window,), end
        # "After 22:00 and before 06:00" is one window, which `_windows` reads.
        if (start := pieces.after(end, *_LISTING)) and (pieces[index], pieces[start - 1]) != ("after", "and"):
            yield from (((window, *rest), after) for rest, after in _window_lists(pieces, start))


def _windows(pieces: Pieces, index: int) -> Iterator[tuple[Window, int]]:
    start = pieces.skip(index, "between the hours of", "between", "from", "after")
    links = {"between": ("and", *_UNTIL), "after": ("and before", "but before")}.get(pieces[index], _UNTIL)
    for first, end in _clocks(pieces, start, True):
        if first.is_certain and pieces[index] == "after":
            yield Window.after(int(first.minutes)), end
        if link := pieces.after(end, *links):
            for second, after in _clocks(pieces, link, True):
                if window := window_between(
                    first, second, is_numeral(pieces[start]) and ":" in pieces[start]
                ):
                    yield window, after
    if pieces[index] in ("before", "until", "till"):
        for clock, end in _clocks(pieces, index + 1, False):
            if clock.is_certain:
                yield Window(0, int(clock.minutes) or DAY), end


def window_between(first: ClockTime, second: ClockTime, is_written: bool) -> Window | None:
    """An end that may be in either half of the day lies within twelve hours of the other: "9 to 5 pm"."""
    start, end, half = int(first.minutes), int(second.minutes), DAY // 2
    if not first.is_certain and not second.is_certain:
        return None
    if not first.is_certain and not (is_written and second.hour > 12 and start < end - half):
        start = end - ((end - start) % half or half)
    elif not second.is_certain:
        end = start + ((end - start) % half or half)
    start, end = start % DAY, end % DAY or DAY
    return Window(start, end) if start != end else None


def _days(pieces: Pieces, index: int) -> _Days:
    """ "On weekdays", "at the weekend", "from Monday to Friday", "Mondays, Wednesdays and Fridays"."""
    start = pieces.skip(
        pieces.skip(index, "on", "at", "during", "over", "from"), "a", "the", "every", "each", "any"
    )
    word = pieces[start] if pieces[start] in _WEEKDAYS else pieces[start].removesuffix("s")
    runs = [(_GROUPS[word], start + 1)] if word in _GROUPS else []
    if (first := _WEEKDAYS.get(word)) is not None:
        runs.append((frozenset([first]), start + 1))
        link = pieces.skip(start + 1, *_UNTIL)
        name = pieces[link] if pieces[link] in _WEEKDAYS else pieces[link].removesuffix("s")
        if name in _WEEKDAYS and (link > start + 1 or not pieces.starts_word(link)):
            length = (_WEEKDAYS[name] - first) % 7 + 1
            runs.append((frozenset(Weekday((first + step) % 7) for step in range(length)), link + 1))
    for days, end in runs:
        yield days, end
        if following := pieces.after(end, *_LISTING):
            yield from ((days | rest, after) for rest, after in _days(pieces, following))

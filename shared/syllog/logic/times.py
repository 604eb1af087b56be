"""Clock times, days and dates as constants, and how two of them lie in time."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal

from syllog.meaning.times import DAY, ClockTime, Date, Period, Time, Weekday, Window, inside

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
RELATIVE_DAYS = ("yesterday", "today", "tomorrow")
AT_TIME = "at_time"
EVER_SINCE = "ever_since"  # of a state or an activity that has gone on from then until now
ALL_FROM = "all_from"  # of one that went on from then until another time
MIDNIGHT, _DAWN = "time_0000", "time_0600"
THROUGHOUT = "throughout"  # of a state that holds in all of a period
CURRENT = "Current"  # Current(t): it is now that time, or within that period
DURING = "During"  # During(period): the act that a norm is about would be done then
NO_LATER_THAN = "no_later_than"
ORDERS = frozenset(("before", "after", NO_LATER_THAN))

Order = Literal["before", "within"]

_TIME = re.compile(r"(time|hour)_(\d\d)(\d\d(?:\d\d)?)|date_(\d{4}|x)(?:_(\d\d))?(?:_(\d\d))?")
# Its windows, with "on" after one that runs on into the night, and its days: period_2200_0600_days_56.
_PERIOD = re.compile(r"period((?:_\d{4}_\d{4}(?:on)?)*)(?:_days_([0-6]+))?")
_WINDOW = re.compile(r"_(\d\d)(\d\d)_(\d\d)(\d\d)(on)?")
_HALF_DAY = 12 * 60
# "Six o'clock" may be morning or evening, so it is ordered only against a time that is close on the dial.
_CLOSE_MINUTES = 4 * 60


def symbol_of(time: Time | Period) -> str:
    if isinstance(time, Period):
        windows = "".join(
            "_{:02}{:02}_{:02}{:02}".format(*divmod(one.start, 60), *divmod(one.end, 60)) + "on" * one.runs_on
            for one in time.windows
        )
        days = "".join(str(day.value) for day in sorted(time.days))
        return f"period{windows}" + (f"_days_{days}" if len(days) < len(Weekday) or not windows else "")
    if isinstance(time, Date):
        return "_".join(
            ["date", str(time.year or "x"), *(f"{part:02}" for part in (time.month, time.day) if part)]
        )
    if isinstance(time, ClockTime):
        kind, hour = ("time", time.hour % 24) if time.is_certain else ("hour", time.hour % 12 or 12)
        return f"{kind}_{hour:02}{time.minute:02}" + (f"{time.second:02}" if time.second else "")
    return time.name.lower()


@lru_cache(maxsize=20_000)
def is_time(symbol: str) -> bool:
    return (
        symbol in WEEKDAYS
        or symbol in RELATIVE_DAYS
        or _TIME.fullmatch(symbol) is not None
        or is_period(symbol)
    )


def clock_of(symbol: str) -> ClockTime | None:
    found = _TIME.fullmatch(symbol)
    return ClockTime(int(found[2]), int(found[3][:2]), found[1] == "time") if found and found[1] else None


def is_period(symbol: str) -> bool:
    return symbol.startswith("period_") and _PERIOD.fullmatch(symbol) is not None


def period_named(preposition: str, symbol: str) -> Period | None:
    """The hours that "at", "before", "until" or "after" a time picks out, day after day."""
    if is_period(symbol) and preposition == "at" and (found := _PERIOD.fullmatch(symbol)):
        windows = tuple(
            Window(60 * int(one[1]) + int(one[2]), 60 * int(one[3]) + int(one[4]), bool(one[5]))
            for one in _WINDOW.finditer(found[1])
        )
        return Period(windows, frozenset(Weekday(int(day)) for day in found[2] or "0123456"))
    if symbol in WEEKDAYS and preposition == "at":
        return Period(days=frozenset([Weekday(WEEKDAYS.index(symbol))]))
    if (clock := _TIME.fullmatch(symbol)) is None or clock[1] != "time":
        return None
    minutes = int(_minutes(clock))
    window = {
        "at": Window(minutes, minutes + 1),
        "after": Window.after(minutes),
        **dict.fromkeys(("before", "until", "till"), Window(0, minutes or DAY)),
    }.get(preposition)
    return Period((window,)) if window else None


def is_clock(symbol: str) -> bool:
    return symbol.startswith(("time_", "hour_")) or (is_period(symbol) and "days" not in symbol)


def unit_of(symbol: str) -> str:
    if is_clock(symbol) or is_period(symbol):
        return "moment"
    return ("day", "year", "month", "day")[symbol.count("_")]


def order(one: str, other: str) -> Order | None:
    """None where they cannot be compared, or where `other` is the earlier or the smaller."""
    for days in (WEEKDAYS, RELATIVE_DAYS):
        if one in days and other in days:  # further apart, they may well be in different weeks
            return "before" if 0 < days.index(other) - days.index(one) <= 3 else None
    if is_period(one) or is_period(other):
        return _order_of_periods(period_named("at", one), period_named("at", other)) if one != other else None
    first, second = _TIME.fullmatch(one), _TIME.fullmatch(other)
    if not first or not second or one == other or is_clock(one) != is_clock(other):
        return None
    if is_clock(one):
        gap = _minutes(second) - _minutes(first)
        if first[1] == second[1] == "time":
            if MIDNIGHT in (one, other):
                return (
                    "before"
                    if is_small_hour(other) or (other == MIDNIGHT and not is_small_hour(one))
                    else None
                )
            return "before" if gap > 0 else None
        return "before" if 0 < gap % _HALF_DAY < _CLOSE_MINUTES else None
    if (first[4] == "x") != (second[4] == "x"):
        return (
            "within"
            if second[4] == "x" and _fields(first)[1:][: len(_fields(second)) - 1] == _fields(second)[1:]
            else None
        )
    early, late = _fields(first), _fields(second)
    if early[: len(late)] == late:
        return "within"
    return "before" if early < late and late[: len(early)] != early else None


def _order_of_periods(one: Period | None, other: Period | None) -> Order | None:
    if one is None or other is None:
        return None
    if inside([one], other):
        return "within"
    windows = (*one.windows, *other.windows)
    are_plain = one.days == other.days and len(one.windows) == len(other.windows) == 1
    is_one_day = not any(window.crosses_midnight or window.start == 0 for window in windows)
    return "before" if are_plain and is_one_day and windows[0].end < windows[1].start else None


def is_small_hour(symbol: str) -> bool:
    """Whether the time is after midnight. Any later one is before midnight."""
    return MIDNIGHT < symbol < _DAWN


def _minutes(clock: re.Match[str]) -> float:
    return ClockTime(int(clock[2]), int(clock[3][:2]), second=int(clock[3][2:] or 0)).minutes


def _fields(date: re.Match[str]) -> list[str]:
    return [part for part in date.group(4, 5, 6) if part]


def later(symbol: str, seconds: float) -> str | None:
    """The time that much later. A clock time stays within its day, and a date needs its year."""
    if (found := _TIME.fullmatch(symbol)) is None:
        return None
    if is_clock(symbol):
        hour, minute = divmod(_minutes(found) + seconds / 60, 60)
        return (
            symbol_of(ClockTime(int(hour), int(minute), found[1] == "time"))
            if hour < 24 and minute % 1 == 0
            else None
        )
    try:
        end = datetime.strptime(symbol, "date_%Y_%m_%d") + timedelta(seconds=seconds)
    except (ValueError, OverflowError):
        return None
    return symbol_of(Date(end.year, end.month, end.day)) if end.time() == datetime.min.time() else None

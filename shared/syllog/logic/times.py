"""Clock times, days and dates as constants, and how two of them lie in time."""

import re
from datetime import datetime, timedelta
from typing import Literal

from syllog.meaning.times import ClockTime, Date, Time

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
RELATIVE_DAYS = ("yesterday", "today", "tomorrow")
AT_TIME = "at_time"
EVER_SINCE = "ever_since"  # of a state or an activity that has gone on from then until now
ALL_FROM = "all_from"  # of one that went on from then until another time
MIDNIGHT, _DAWN = "time_0000", "time_0600"
NO_LATER_THAN = "no_later_than"
ORDERS = frozenset(("before", "after", NO_LATER_THAN))

Order = Literal["before", "within"]

_TIME = re.compile(r"(time|hour)_(\d\d)(\d\d(?:\d\d)?)|date_(\d{4}|x)(?:_(\d\d))?(?:_(\d\d))?")
_HALF_DAY = 12 * 60
# "Six o'clock" may be morning or evening, so it is ordered only against a time that is close on the dial.
_CLOSE_MINUTES = 4 * 60


def symbol_of(time: Time) -> str:
    if isinstance(time, Date):
        return "_".join(
            ["date", str(time.year or "x"), *(f"{part:02}" for part in (time.month, time.day) if part)]
        )
    if isinstance(time, ClockTime):
        kind, hour = ("time", time.hour % 24) if time.is_certain else ("hour", time.hour % 12 or 12)
        return f"{kind}_{hour:02}{time.minute:02}" + (f"{time.second:02}" if time.second else "")
    return time.name.lower()


def is_time(symbol: str) -> bool:
    return symbol in WEEKDAYS or symbol in RELATIVE_DAYS or _TIME.fullmatch(symbol) is not None


def is_clock(symbol: str) -> bool:
    return symbol.startswith(("time_", "hour_"))


def unit_of(symbol: str) -> str:
    if is_clock(symbol):
        return "moment"
    return ("day", "year", "month", "day")[symbol.count("_")]


def order(one: str, other: str) -> Order | None:
    """None where they cannot be compared, or where `other` is the earlier or the smaller."""
    for days in (WEEKDAYS, RELATIVE_DAYS):
        if one in days and other in days:  # further apart, they may well be in different weeks
            return "before" if 0 < days.index(other) - days.index(one) <= 3 else None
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

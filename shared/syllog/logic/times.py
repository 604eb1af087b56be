"""Clock times, days and dates as constants, and how two of them lie in time."""

import re
from datetime import datetime, time, timedelta
from typing import Literal

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
RELATIVE_DAYS = ("yesterday", "today", "tomorrow")
AT_TIME = "at_time"
EVER_SINCE = "ever_since"  # of a state or an activity that has gone on from then until now
ALL_FROM = "all_from"  # of one that went on from then until another time
NO_LATER_THAN = "no_later_than"
ORDERS = frozenset(("before", "after", NO_LATER_THAN))

Order = Literal["before", "within"]

_TIME = re.compile(r"(time|hour)_(\d\d)(\d\d)|date_(\d{4}|x)(?:_(\d\d))?(?:_(\d\d))?")
_HALF_DAY = 12 * 60
# "Six o'clock" may be morning or evening, so it is ordered only against a time that is close on the dial.
_CLOSE_MINUTES = 4 * 60


def clock_symbol(hour: int, minute: int, is_certain: bool) -> str:
    return f"time_{hour:02}{minute:02}" if is_certain else f"hour_{hour % 12 or 12:02}{minute:02}"


def date_symbol(year: int | None, month: int | None = None, day: int | None = None) -> str:
    return "_".join(["date", str(year or "x"), *(f"{part:02}" for part in (month, day) if part)])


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
        gap = 60 * (int(second[2]) - int(first[2])) + int(second[3]) - int(first[3])
        if first[1] == second[1] == "time":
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


def _fields(date: re.Match[str]) -> list[str]:
    return [part for part in date.group(4, 5, 6) if part]


def later(symbol: str, seconds: float) -> str | None:
    """The time that much later. A clock time stays within its day, and a date needs its year."""
    if (found := _TIME.fullmatch(symbol)) is None:
        return None
    if is_clock(symbol):
        hour, minute = divmod(60 * int(found[2]) + int(found[3]) + seconds / 60, 60)
        return (
            clock_symbol(int(hour), int(minute), found[1] == "time")
            if hour < 24 and minute % 1 == 0
            else None
        )
    try:
        end = datetime.strptime(symbol, "date_%Y_%m_%d") + timedelta(seconds=seconds)
    except (ValueError, OverflowError):
        return None
    return date_symbol(end.year, end.month, end.day) if end.time() == time() else None

"""Clock times, days, dates and the periods that rules name, as values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

DAY, DAWN, EVENING = 24 * 60, 6 * 60, 18 * 60  # in minutes


class Weekday(IntEnum):
    """Numbered as `datetime.weekday` numbers them."""

    MONDAY = 0
    TUESDAY = 1
    WEDNESDAY = 2
    THURSDAY = 3
    FRIDAY = 4
    SATURDAY = 5
    SUNDAY = 6


class RelativeDay(IntEnum):
    YESTERDAY = -1
    TODAY = 0
    TOMORROW = 1


@dataclass(frozen=True, slots=True)
class ClockTime:
    """Midnight is hour 24 where it ends a day. "Six o'clock" is not certain: it may be 06:00 or 18:00."""

    hour: int
    minute: int = 0
    is_certain: bool = True
    second: int = 0

    @property
    def minutes(self) -> float:
        return 60 * self.hour + self.minute + self.second / 60


@dataclass(frozen=True, slots=True)
class Date:
    """A day, a month or a year. "March 3" has no year."""

    year: int | None = None
    month: int | None = None
    day: int | None = None

    def contains(self, moment: datetime) -> bool:
        stated, actual = (self.year, self.month, self.day), (moment.year, moment.month, moment.day)
        return all(part in (None, other) for part, other in zip(stated, actual, strict=True))


@dataclass(frozen=True, slots=True)
class Window:
    """From `start` up to, but not including, `end`, in minutes of the day. It may run across midnight."""

    start: int
    end: int
    runs_on: bool = False  # "after 22:00" does not say when in the night it ends

    @classmethod
    def after(cls, minutes: int) -> "Window":
        return cls(minutes % DAY, DAY, minutes % DAY >= EVENING) if minutes % DAY else cls(0, DAWN)

    @property
    def crosses_midnight(self) -> bool:
        return self.end < self.start

    def contains(self, minutes: float) -> bool:
        minutes %= DAY
        return (
            not self.end <= minutes < self.start
            if self.crosses_midnight
            else self.start <= minutes < self.end
        )


@dataclass(frozen=True, slots=True)
class Period:
    """Hours that come round again: "between 22:00 and 06:00 on weekdays". No `windows` means all day."""

    windows: tuple[Window, ...] = ()
    days: frozenset[Weekday] = frozenset(Weekday)

    def contains(self, moment: datetime) -> bool | None:
        return self.holds(moment.weekday(), 60 * moment.hour + moment.minute)

    def holds(self, day: int, minutes: int) -> bool | None:
        """None where the words leave it open: is 02:00 on Saturday a weekday night?"""
        today, yesterday = day in self.days, (day - 1) % 7 in self.days
        verdicts: set[bool | None] = set()
        for window in self.windows or (Window(0, DAY),):
            if window.contains(minutes):
                began_yesterday = window.crosses_midnight and minutes < window.end
                verdicts.add(None if began_yesterday and today != yesterday else today)
            elif window.runs_on and yesterday and minutes < DAWN:
                verdicts.add(None)
        return True if True in verdicts else None if None in verdicts else False


def inside(known: Sequence[Period], period: Period) -> bool | None:
    """Whether a time that is in all of `known` must be in `period`. False if it cannot be."""
    edges = {
        edge % DAY
        for one in (*known, period)
        for window in one.windows
        for edge in (window.start, window.end)
    }
    verdicts = {
        period.holds(day, minutes)
        for day in Weekday
        for minutes in edges | {0, DAWN}
        if all(one.holds(day, minutes) is not False for one in known)
    }
    return True if verdicts and period in known else verdicts.pop() if len(verdicts) == 1 else None


Time = ClockTime | Date | Weekday | RelativeDay

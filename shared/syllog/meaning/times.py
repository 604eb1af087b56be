"""Clock times, days, dates and the periods that rules name, as values."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

DAY = 24 * 60  # in minutes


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
        """None where the words leave it open: is 02:00 on Saturday a weekday night?"""
        minutes, day = 60 * moment.hour + moment.minute, moment.weekday()
        verdicts: set[bool | None] = set()
        for window in self.windows or (Window(0, DAY),):
            if window.contains(minutes):
                began = (day - 1) % 7 if window.crosses_midnight and minutes < window.end else day
                verdicts.add(day in self.days if (day in self.days) == (began in self.days) else None)
        return True if True in verdicts else None if None in verdicts else False


Time = ClockTime | Date | Weekday | RelativeDay

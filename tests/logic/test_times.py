from datetime import date
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.logic.times import WEEKDAYS, order, symbol_of
from syllog.meaning.times import ClockTime, Date


def clock_symbol(*fields):
    return symbol_of(ClockTime(*fields))


def date_symbol(*fields):
    return symbol_of(Date(*fields))


days = st.dates(date(1990, 1, 1), date(1992, 12, 31))


@settings(derandomize=True)
@given(days, days)
def test_dates_are_ordered_as_the_calendar_orders_them(one, other):
    symbols = [date_symbol(day.year, day.month, day.day) for day in (one, other)]
    assert (order(*symbols) == "before") == (one < other)
    assert order(symbols[0], date_symbol(one.year)) == "within"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (clock_symbol(9, 0, True), clock_symbol(17, 30, True), "before"),
        (clock_symbol(11, 0, False), clock_symbol(1, 0, False), "before"),
        (clock_symbol(9, 0, False), clock_symbol(5, 0, False), None),
        (clock_symbol(5, 0, False), clock_symbol(9, 0, False), None),
        (date_symbol(2024), date_symbol(2024, 3), None),
        (date_symbol(2024, 3, 3), date_symbol(None, 3), "within"),
        (date_symbol(None, 3, 3), date_symbol(2024, 4), None),
        (clock_symbol(9, 0, True), date_symbol(2024), None),
        (clock_symbol(23), clock_symbol(24), "before"),
        (clock_symbol(24), clock_symbol(1), "before"),
        (clock_symbol(24), clock_symbol(23), None),
        ("monday", "sunday", None),
    ],
)
def test_what_may_be_read_two_ways_is_not_ordered(one, other, expected):
    assert order(one, other) == expected


def test_no_two_times_are_each_before_the_other():
    clocks = [clock_symbol(hour, 30, certain) for hour in range(24) for certain in (True, False)]
    for one, other in permutations([*clocks, *WEEKDAYS], 2):
        assert (order(one, other), order(other, one)) != ("before", "before")

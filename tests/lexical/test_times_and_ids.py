from datetime import datetime

import pytest

from syllog.lexical.ids import Id, named_by, parse_id, read_id, read_id_range
from syllog.lexical.times import parse_period, parse_time, read_time
from syllog.meaning.times import ClockTime, Date, Weekday


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("22:00", ClockTime(22)),
        ("3:30", ClockTime(3, 30, False)),
        ("03:30", ClockTime(3, 30)),
        ("14:05:09", ClockTime(14, 5, second=9)),
        ("5.30pm", ClockTime(17, 30)),
        ("12 a.m.", ClockTime(0)),
        ("midnight", ClockTime(24)),
        ("eleven at night", ClockTime(23)),
        ("seven oh five in the morning", ClockTime(7, 5)),
        ("fourteen thirty", ClockTime(14, 30)),
        ("six o'clock", ClockTime(6, 0, False)),
        ("a quarter to one pm", ClockTime(12, 45)),
        ("ten past midnight", ClockTime(0, 10)),
        ("half past five", ClockTime(5, 30, False)),
        ("0600 hours", ClockTime(6)),
        ("Tues", Weekday.TUESDAY),
        ("the twenty-first of March, 2024", Date(2024, 3, 21)),
        ("Sept 3rd", Date(None, 9, 3)),
        ("2024-03-04", Date(2024, 3, 4)),
        ("25/12/2024", Date(2024, 12, 25)),
        ("03/04/2024", None),
        ("February 30", None),
        ("25:00", None),
        ("13 am", None),
    ],
)
def test_a_time(text, time):
    assert parse_time(text) == time


def test_a_bare_number_is_a_time_only_where_one_is_expected():
    assert read_time(["six"]) is None
    assert read_time(["six"], expected=True).value == ClockTime(6, 0, False)
    assert read_time(["six", "metres"], expected=True) is None


@pytest.mark.parametrize(
    ("text", "day", "clock", "holds"),
    [
        ("between 22:00 and 06:00", 1, "23:30", True),
        ("between 22:00 and 06:00", 1, "05:59", True),
        ("between 22:00 and 06:00", 1, "06:00", False),
        ("from 10 pm until midnight", 1, "23:59", True),
        ("from midnight to 5 am", 1, "00:00", True),
        ("9 to 5 pm", 1, "09:30", True),
        ("1-3 pm", 1, "09:30", False),
        ("8:00–5:30", 1, "17:00", True),
        ("after 22:00 and before 06:00", 1, "12:00", False),
        ("before 06:00 or after 22:00", 1, "23:00", True),
        ("between 06:00 and 09:00 on weekdays", 6, "07:00", False),
        ("Mon-Fri, 06:00-09:00", 5, "07:00", True),
        ("on Saturdays and Sundays", 7, "07:00", True),
        ("from Friday to Monday", 2, "07:00", False),
        ("on weekdays from 22:00 to 06:00", 3, "02:00", True),
        ("on weekdays from 22:00 to 06:00", 6, "02:00", None),
    ],
)
def test_a_period(text, day, clock, holds):
    moment = datetime.fromisoformat(f"2024-01-0{day}T{clock}")  # the first was a Monday
    assert parse_period(text).contains(moment) is holds


def test_hours_that_may_be_day_or_night_are_no_period():
    assert parse_period("between 2 and 4") is None


@pytest.mark.parametrize(
    ("said", "key"),
    [
        *((said, "a12") for said in ("A-12", "a12", "a 12", "a twelve", "alpha one two", "A dash twelve")),
        ("four oh nine", "409"),
        ("four twelve", "412"),
        ("one hundred and eight", "108"),
        ("two fourteen b", "214b"),
        ("double oh seven", "007"),
        ("a m r seven", "amr7"),
        ("AMR seven", "amr7"),
        ("number 5", "5"),
        ("B-1-12", "b1_12"),
    ],
)
def test_an_id(said, key):
    assert parse_id(said).key == key


def test_an_article_is_not_the_letter_of_an_id():
    assert read_id(["nine", "a", "towel"]).value.key == "9"
    assert read_id(["nine", "a", "please"]).value.key == "9a"


@pytest.mark.parametrize(
    ("said", "named"),
    [
        ("k nine", ["K-9"]),
        ("eleven", ["RES-011"]),
        ("four oh nine", ["T-409", "U-409"]),
        ("oh nine", ["K-9"]),
    ],
)
def test_a_spoken_id_names_the_known_ids_that_fit_best(said, named):
    assert named_by(parse_id(said), ["K-9", "K-19", "RES-011", "T-409", "U-409", "Shed"]) == named


@pytest.mark.parametrize(
    ("text", "members"),
    [("Q-7 to Q-9", "Q-7 Q-8 Q-9"), ("A1–A3", "A1 A2 A3"), ("B08 through 10", "B08 B09 B10"), ("4-5", "4 5")],
)
def test_a_range_of_ids(text, members):
    assert read_id_range(text.split()).value.members() == [Id.written(one) for one in members.split()]


@pytest.mark.parametrize("text", ["A-1-5", "A1 to B5", "9 to 7", "1 to 999999"])
def test_what_is_no_range_of_ids(text):
    assert read_id_range(text.split()) is None

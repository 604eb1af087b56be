from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.lexical import build_units, units
from syllog.lexical.amounts import find_amounts, parse_amount, parse_quantity
from tests.lexical import spelling


def rows(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


QUANTITIES = rows("""
    640 kg | 640 | kg
    640KG | 640 | kg
    one point three seven five metres | 1.375 | m
    one point twenty five m | 1.25 | m
    point oh five litres | 0.05 | l
    nought point five | 0.5 |
    .5 kg | 0.5 | kg
    1,5 kg | 1.5 | kg
    0,125 l | 0.125 | l
    1.200,5 kg | 1200.5 | kg
    12 500 kg | 12500 | kg
    1e-3 m | 0.001 | m
    2.5k | 2500 |
    2½ kg | 2.5 | kg
    2-1/2 in | 0.0635 | m
    three quarters of a litre | 0.75 | l
    half an hour | 1800 | s
    a half-hour | 1800 | s
    a third of an hour | 1200 | s
    an hour and a quarter | 4500 | s
    half a dozen | 6 |
    a dozen and a half | 18 |
    a quarter of a million | 250000 |
    twelve hundred | 1200 |
    a hundred and one | 101 |
    two hundred thousand and six | 200006 |
    –18 °C | -18 | degC
    − 18℃ | -18 | degC
    minus one and a half degrees | -1.5 | deg
    4 degrees below zero | -4 | deg
    212 degrees Fahrenheit | 100 | degC
    2 hours 15 minutes | 8100 | s
    1h 30m | 5400 | s
    one hour, two minutes and three seconds | 3723 | s
    5 ft 10 in | 1.778 | m
    5 mg/kg | 0.000005 | kg/kg
    6 litres a minute | 0.1 | l/s
    36 km/h | 10 | m/s
    2 m/s² | 2 | m/s^2
    2 m3 | 2000 | l
    3 square metres | 3 | m^2
    120 per hour | 1/30 | 1/s
    5 mW | 0.005 | W
    5 MW | 5000000 | W
    12 Nm | 12 | N*m
    12 nm | 0.000000012 | m
    2 A | 2 | A
    0.5 A | 0.5 | A
    20.5° | 20.5 | deg
    eighty per cent | 80 | %
    $1,200.50 | 1200.5 | USD
    2 pints | 0.25 | gal
""")


@pytest.mark.parametrize(("text", "value", "base_unit"), QUANTITIES)
def test_a_quantity_has_its_value_in_the_base_unit(text, value, base_unit):
    quantity = parse_quantity(text)
    assert (quantity.value, quantity.base_unit) == (Fraction(value), base_unit or None)


RANGES = rows("""
    between four and five thousand kg | 4000 | 5000
    between 500 and two thousand | 500 | 2000
    between one hundred and two hundred | 100 | 200
    two to three hundred thousand | 200000 | 300000
    between twenty and twenty two degrees | 20 | 22
    between -18 and -22 °C | -22 | -18
    10-15 | 10 | 15
    2–3 m | 2 | 3
    500 g to 2 kg | 0.5 | 2
    $5-10 | 5 | 10
    5 ± 0.1 m | 4.9 | 5.1
    5 m +/- 2 cm | 4.98 | 5.02
    200 kg (±5%) | 190 | 210
    ten kilos plus or minus one | 9 | 11
""")


@pytest.mark.parametrize(("text", "lower", "upper"), RANGES)
def test_a_range_has_both_ends(text, lower, upper):
    found = parse_amount(text)
    assert (found.lower.value, found.upper.value) == (Fraction(lower), Fraction(upper))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "two fifty kg",
            "5 foot 10",
            "2 hours 15",
            "1.2.3 m",
            "1,23,4 kg",
            "5 mg / dose",
            "5mg/dose",
            "5 mw",
        ),
        *("5 mHz", "3 x 4 m", "15 - 10 kg", "24/7", "10²", "three oh five", "5 kg 3 kg", "50 ± 5%", "9" * 80),
    ],
)
def test_an_amount_that_cannot_be_read_whole_is_unread(text):
    words = ["it", "is", *text.split(), "now"]
    assert find_amounts(words) == [(None, 2, len(words) - 1)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("bring two 5 kg bags", [2, 5]),
        ("bring two five kilo bags", [2, 5]),
        ("put 5 in the box", [5]),
        ("from 2 to 3 kg", [2, 3]),
        ("the twenty first box on the 3rd shelf", []),
        ("a third box", []),
        ("a second robot", []),
        ("pallet - 500 kg", [500]),
        ("freezer - 18 °C", [None]),
        ("it is - 18 °C", [-18]),
        ("give 2 us", [2]),
        ("drive 2 m and 3 m", [2, 3]),
    ],
)
def test_amounts_in_a_sentence(text, values):
    assert [found.value and found.value.value for found in find_amounts(text.split())] == values


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(sorted(spelling.UNITS)))
def test_any_way_of_writing_an_amount_reads_back(data, base_unit):
    text, value = data.draw(spelling.amounts(base_unit))
    [found] = find_amounts(["about", *text.split(), "today"])
    assert (found.value.value, found.value.base_unit) == (value, base_unit)
    assert (found.start, found.end) == (1, 1 + len(text.split()))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.text("0159.,-/e ±%k", max_size=6) | st.sampled_from(["a", "and", "half", "point", "°F", "per"])
    )
)
def test_any_words_give_spans_in_order(words):
    ends = [0, *(edge for found in find_amounts(words) for edge in (found.start, found.end)), len(words)]
    assert ends == sorted(ends)


def test_the_table_of_units_is_what_pint_gives():
    assert units.FILE.read_text(encoding="utf-8") == build_units.text()


def test_a_long_run_of_numbers_is_one_unread_amount():
    assert find_amounts(["7"] * 2000) == [(None, 0, 2000)]

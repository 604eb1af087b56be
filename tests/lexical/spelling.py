"""Writes amounts as people say and type them, for the tests that read them back."""

from fractions import Fraction

from hypothesis import strategies as st

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
PARTS = {
    "a half": "1/2",
    "a quarter": "1/4",
    "three quarters": "3/4",
    "two thirds": "2/3",
    "five eighths": "5/8",
}
# Each spelling, with its size in the base unit.
UNITS = {
    "kg": {"kg": 1, "kilos": 1, "grams": Fraction(1, 1000), "mg": Fraction(1, 10**6), "tonnes": 1000},
    "m": {"m": 1, "metres": 1, "cm": Fraction(1, 100), "km": 1000, "feet": Fraction("0.3048")},
    "s": {"seconds": 1, "min": 60, "hours": 3600, "ms": Fraction(1, 1000)},
    "l": {"litres": 1, "ml": Fraction(1, 1000), "cubic metres": 1000},
    "m/s": {"m/s": 1, "km/h": Fraction(5, 18), "metres per second": 1, "miles an hour": Fraction("0.44704")},
}


def in_words(number, british=True, hyphen="-"):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            link = " and " if british and rest < 100 else " "
            head = f"{in_words(count, british, hyphen)} {name}"
            return head + link + in_words(rest, british, hyphen) if rest else head
    if number < 20:
        return ONES[number]
    return TENS[number // 10 - 2] + (hyphen + ONES[number % 10] if number % 10 else "")


@st.composite
def numbers(draw):
    """A positive number as (text, value)."""
    whole = draw(st.integers(1, 999) | st.integers(1000, 9_999_999))
    digits = draw(st.text("0123456789", min_size=1, max_size=6))
    part, written = draw(st.sampled_from(sorted(PARTS.items())))
    words = in_words(whole, draw(st.booleans()), draw(st.sampled_from("- ")))
    decimal, spoken = Fraction(f"{whole}.{digits}"), " ".join(ONES[int(digit)] for digit in digits)
    small = whole % 90 + 2
    forms = [
        (str(whole), whole),
        (f"{whole:,}", whole),
        (f"{whole:,}".replace(",", " "), whole),
        (f"{whole:,}.{digits}", decimal),
        (words, whole),
        (f"{words} point {spoken}", decimal),
        (f"{whole} {written}", whole + Fraction(written)),
        (f"{in_words(small)} and {part}", small + Fraction(written)),
        (f"{in_words(small)} dozen", 12 * small),
        (f"{in_words(small)} point {spoken} thousand", 1000 * Fraction(f"{small}.{digits}")),
        (f"{in_words(small)} and a half thousand", 1000 * small + 500),
        (f"{small}.{digits} million", 10**6 * Fraction(f"{small}.{digits}")),
    ]
    return draw(st.sampled_from(forms))


@st.composite
def amounts(draw, base_unit):
    """An amount as (text, value in the base unit)."""
    text, number = draw(numbers())
    unit, size = draw(st.sampled_from(sorted(UNITS[base_unit].items())))
    return f"{text} {unit}", number * size

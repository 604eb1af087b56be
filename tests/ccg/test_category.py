import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.ccg.category import NP, Atom, Functor, arity, parse_category, target
from syllog.errors import InvalidInput, LimitExceeded

atoms = st.builds(
    Atom, st.sampled_from(["S", "NP", "N", ",", "conj"]), st.sampled_from([None, "dcl", "case=ga,fin=f"])
)
categories = st.recursive(
    atoms, lambda parts: st.builds(Functor, parts, st.sampled_from("/\\"), parts), max_leaves=8
)


@settings(derandomize=True)
@given(categories)
def test_a_printed_category_reads_back_as_the_same_object(category):
    assert parse_category(str(category)) is category
    assert copy.deepcopy(category) is category


def test_slashes_associate_to_the_left():
    verb = parse_category(r"S[dcl]\NP/NP")
    assert str(verb) == r"(S[dcl]\NP)/NP"
    assert (target(verb), arity(verb), verb.argument) == (Atom("S", "dcl"), 2, NP)


def test_a_category_cannot_be_changed():
    with pytest.raises(AttributeError):
        NP.base = "S"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", "the end"),
        ("(S/NP", "the end"),
        ("S//NP", "column 3"),
        ("S[dcl", "column 2"),
        ("S NP", "column 3"),
    ],
)
def test_a_malformed_category_names_the_place(text, place):
    with pytest.raises(InvalidInput, match=place):
        parse_category(text)


@pytest.mark.parametrize("text", ["(" * 5000, "/".join("N" * 150)])
def test_a_category_too_long_to_read_or_to_print_is_refused(text):
    with pytest.raises(LimitExceeded):
        parse_category(text)


def test_the_deepest_category_within_the_limit_is_an_ordinary_error():
    with pytest.raises(InvalidInput):
        parse_category("(" * 400)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.sem.logic import Expression

from syllog.errors import InvalidInput, LimitExceeded
from syllog.logic.reduction import equivalent, reduce
from syllog.logic.syntax import read, show
from syllog.logic.terms import (
    And,
    App,
    Const,
    Equal,
    Exists,
    Forall,
    Iff,
    Implies,
    Lambda,
    Not,
    Or,
    Var,
    atom,
    free_variables,
)
from syllog.logic.types import TRUTH, check
from syllog.logic.vocabulary import number_of, numeral, symbol_for

seeded = settings(derandomize=True, max_examples=150, deadline=None)
# Few names, so that binders often shadow one another.
NAMES = ["x", "y", "x1"]


@st.composite
def formulas(draw, bound=(), depth=3, redexes=False):
    things = st.sampled_from([Const("ann"), Const("dock"), *map(Var, bound)])

    def inner(*names):
        return draw(formulas((*bound, *names), depth - 1, redexes))

    kinds = [Not, And, Or, Implies, Iff, Exists, Forall, *[Lambda] * (4 * redexes)] if depth else []
    kind = draw(st.sampled_from([App, App, Equal, *kinds]))
    if kind is App:
        return atom("near", draw(things), draw(things))
    if kind is Equal:
        return Equal((draw(things), draw(things)))
    name = draw(st.sampled_from(NAMES))
    if kind is Lambda:
        return App(Lambda((name,), inner(name)), (draw(things),))
    if kind in (Exists, Forall):
        return kind((name,), inner(name))
    return kind((inner(),)) if kind is Not else kind((inner(), inner()))


def truth(term, values):
    """In a fixed model of three things, where a lambda is applied by extending `values`."""

    def thing(argument):
        return values[argument.name] if isinstance(argument, Var) else len(argument.name) % 3

    if isinstance(term, App) and isinstance(term.function, Lambda):
        return truth(term.function.body, values | {term.function.variables[0]: thing(term.arguments[0])})
    if isinstance(term, App):
        return (2 * thing(term.arguments[0]) + thing(term.arguments[1])) % 4 < 2
    if isinstance(term, Equal):
        return thing(term.operands[0]) == thing(term.operands[1])
    if isinstance(term, Exists | Forall):
        rest = type(term)(term.variables[1:], term.body) if term.variables[1:] else term.body
        cases = [truth(rest, values | {term.variables[0]: value}) for value in range(3)]
        return any(cases) if isinstance(term, Exists) else all(cases)
    first, *others = parts = [truth(operand, values) for operand in term.operands]
    return {
        Not: not first,
        And: all(parts),
        Or: any(parts),
        Implies: not first or all(others),
        Iff: len({*parts}) == 1,
    }[type(term)]


@seeded
@given(formulas(bound=NAMES, redexes=True), st.tuples(*[st.integers(0, 2)] * 3))
def test_reduction_never_captures_a_variable(term, things):
    values = dict(zip(NAMES, things, strict=True))
    reduced = reduce(term)
    assert free_variables(reduced) <= free_variables(term)
    assert truth(reduced, values) == truth(term, values)


@seeded
@given(formulas(redexes=True))
def test_a_formula_survives_print_and_read(term):
    assert equivalent(read(show(term)), term)
    assert show(read(show(term))) == show(term)


@seeded
@given(formulas())
def test_nltk_reads_what_we_print_and_we_read_what_it_prints(term):
    theirs = Expression.fromstring(show(term))
    assert truth(read(str(theirs)), {}) == truth(term, {})


def test_the_classic_capture():
    assert equivalent(read(r"all y.((\x.exists y.near(x,y))(y))"), read("all a.exists b.near(a,b)"))
    assert not equivalent(read("all a.exists b.near(a,b)"), read("all a.exists b.near(b,b)"))


@pytest.mark.parametrize("text", [r"\x.((f(x))(y))", "-((f(x))(y))"])
def test_an_applied_application_keeps_its_brackets(text):
    assert read(show(read(text))) == read(text)


@pytest.mark.parametrize(
    ("text", "column"), [("", 1), ("dog(rex", 8), ("dog(rex) &", 11), ("exists .dog(x)", 8), ("a # b", 3)]
)
def test_a_syntax_error_points_at_its_column(text, column):
    with pytest.raises(InvalidInput, match=f"column {column} "):
        read(text)


@pytest.mark.parametrize(
    "text", ["-" * 300 + "p", "(" * 5000 + "p" + ")" * 5000, "f(" * 300 + "a" + ")" * 300]
)
def test_too_deep_a_formula_is_refused(text):
    with pytest.raises(LimitExceeded, match="200"):
        read(text)


@pytest.mark.parametrize(
    "text", [r"\x.dog(x)", r"(\x.x(x))(\x.x(x))", "exists x.x(x)", "exists x.(x & dog(x))"]
)
def test_what_is_no_formula_fails_the_type_check(text):
    with pytest.raises(InvalidInput, match="type"):
        check(read(text), TRUTH)


@seeded
@given(st.text(min_size=1, max_size=12))
def test_any_word_becomes_one_constant(word):
    assert read(symbol_for(word)) == Const(symbol_for(word))


@seeded
@given(st.fractions(min_value=0, max_value=10**9, max_denominator=10**4))
def test_a_numeral_keeps_its_value(value):
    assert number_of(read(show(numeral(value)))) == value

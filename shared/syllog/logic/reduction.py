"""Beta reduction by evaluation: lambdas become Python functions, and the result is read back.

Read-back gives every binder a name of its own, so no variable can be captured.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from syllog.deadline import check
from syllog.errors import LimitExceeded
from syllog.logic.terms import (
    App,
    Binder,
    Connective,
    Const,
    Lambda,
    Term,
    Var,
    constants,
    free_variables,
)

MAX_NODES = 20_000
_LEAVES = (Var, Const)
# Under this name an environment holds the word whose template is evaluated.
SOURCE = "@source"

# A function, a variable or constant, or a (node type, parts...) tuple that awaits read-back.
Value: TypeAlias = Any
Environment: TypeAlias = Mapping[str, Value]
Program: TypeAlias = Callable[[Environment], Value]


def apply(function: Value, argument: Value) -> Value:
    if callable(function):
        return function(argument)
    if type(function) is tuple and function[0] is App:
        return (App, function[1], (*function[2], argument))
    return (App, function, (argument,))


def compile_term(term: Term, parameters: Collection[str] = ()) -> Program:
    """Prepare a term to be evaluated many times. Constants named in `parameters` are looked up too.

    With SOURCE among the parameters, the term's lower-case constants are stamped with that word.
    """
    if isinstance(term, Var) or (isinstance(term, Const) and term.name in parameters):
        name = term.name
        return lambda environment: environment.get(name, term)
    if isinstance(term, Const) and SOURCE in parameters and not term.name[0].isupper():
        name = term.name
        return lambda environment: Const(name, environment.get(SOURCE))
    if isinstance(term, App) and _is_fixed(function := term.function, parameters):
        parts = [compile_term(argument, parameters) for argument in term.arguments]
        return lambda environment: (App, function, [part(environment) for part in parts])
    if isinstance(term, App):
        head = compile_term(term.function, parameters)
        arguments = [compile_term(argument, parameters) for argument in term.arguments]

        def call(environment: Environment) -> Value:
            value = head(environment)
            if type(value) is Const:
                return (App, value, [argument(environment) for argument in arguments])
            for argument in arguments:
                given = argument(environment)
                value = value(given) if callable(value) else apply(value, given)
            return value

        def checked_call(environment: Environment) -> Value:
            check()
            return call(environment)

        return call if parameters else checked_call  # a template cannot run on for long by itself
    if isinstance(term, Binder):
        program = compile_term(term.body, parameters)
        for variable in reversed(term.variables):
            program = _bind(type(term), variable, program)
        return program
    if isinstance(term, Connective):
        kind = type(term)
        operands = [compile_term(operand, parameters) for operand in term.operands]
        return lambda environment: (kind, [operand(environment) for operand in operands])
    return lambda _: term


def _is_fixed(term: Term, parameters: Collection[str]) -> bool:
    """Whether it is a marker or a role in a template, which no word or argument changes."""
    return bool(parameters) and type(term) is Const and term.name[0].isupper() and term.name not in parameters


def _bind(kind: type[Binder], variable: str, body: Program) -> Program:
    def function(environment: Environment) -> Value:
        # The default argument only carries the variable's name to read-back.
        return lambda value, _name=variable: body({**environment, variable: value})

    return function if kind is Lambda else lambda environment: (kind, function(environment))


def read_back(value: Value, avoid: Collection[str] = ()) -> Term:
    """The normal form of a value. Binders are named x1, e1, F1, ... and never as anything in `avoid`."""
    counts = dict.fromkeys("Fex", 0)
    nodes = 0

    def bind(kind: type[Binder], function: Value) -> Term:
        hint = function.__defaults__[0][0] if function.__defaults__ else "x"
        stem = "F" if hint.isupper() else "e" if hint == "e" else "x"
        while True:
            counts[stem] += 1
            if (name := f"{stem}{counts[stem]}") not in avoid:
                break
        body = read(function(Var(name)))
        if type(body) is kind:
            return kind((name, *body.variables), body.body)
        return kind((name,), body)

    def read(value: Value) -> Term:
        nonlocal nodes
        if type(value) is not tuple:
            return bind(Lambda, value) if callable(value) else value
        nodes += 1
        if nodes > MAX_NODES:
            raise LimitExceeded("formula_too_large", f"the formula grows past {MAX_NODES} nodes; split it")
        kind = value[0]
        if kind is App:
            parts = [part if type(part) in _LEAVES else read(part) for part in value[2]]
            return App(value[1] if type(value[1]) is Const else read(value[1]), tuple(parts))
        if issubclass(kind, Binder):
            return bind(kind, value[1])
        return kind(tuple([read(operand) for operand in value[1]]))  # type: ignore[no-any-return]

    return read(value)


def reduce(term: Term) -> Term:
    """The beta-normal form. Check types first: an ill-typed term may have none."""
    try:
        return read_back(compile_term(term)({}), constants(term) | free_variables(term))
    except RecursionError:
        raise LimitExceeded("formula_too_deep", "the formula nests too deeply as it is reduced") from None


def equivalent(left: Term, right: Term) -> bool:
    """Whether two terms are equal but for reduction and the names of bound variables."""
    return _nameless(reduce(left), ()) == _nameless(reduce(right), ())


def _nameless(term: Term, scope: tuple[str, ...]) -> object:
    if isinstance(term, Var) and term.name in scope:
        return scope.index(term.name)
    if isinstance(term, Binder):
        return type(term), len(term.variables), _nameless(term.body, (*scope, *term.variables))
    if isinstance(term, App):
        return [_nameless(part, scope) for part in (term.function, *term.arguments)]
    if isinstance(term, Connective):
        return type(term), [_nameless(part, scope) for part in term.operands]
    return term

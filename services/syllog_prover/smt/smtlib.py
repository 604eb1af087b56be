"""Statements in SMT-LIB, for Z3 in process and for any solver outside."""

from collections.abc import Callable, Sequence

from syllog.errors import InvalidInput
from syllog.logic.terms import Const
from syllog.logic.vocabulary import (
    AT_LEAST,
    DEGREE,
    LESS,
    MINUS,
    NUMBER_FUNCTIONS,
    PLUS,
    SIZE_OF,
    TIMES,
    number_of,
)
from syllog_prover.blocks import EQUAL, Argument, Atom, Block, Compound, is_variable
from syllog_prover.notation import Notation, identifier
from syllog_prover.predicates import numeral_of
from syllog_prover.task import Given

_OPERATORS = {PLUS: "+", MINUS: "-", TIMES: "*"}


def _prefix(operator: str, empty: str) -> Callable[[list[str]], str]:
    return lambda parts: f"({operator} {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else empty


class Writer:
    """Collects declarations as it writes. A name is a number if arithmetic is done on it anywhere."""

    def __init__(self, givens: Sequence[Given]) -> None:
        self._declarations = {"(declare-sort Thing 0)": None}
        self._numeric_constants: set[Argument] = set()
        self._sorts: dict[Argument, str] = {}
        atoms = [atom for g in givens if not g.statement.is_plain for atom in g.statement.block.all_atoms()]
        self._numeric_constants = {name for name in _numeric(atoms) if not is_variable(name)}
        self._notation = Notation(
            atom=self._atom,
            all_of=_prefix("and", "true"),
            any_of=_prefix("or", "false"),
            implies=lambda condition, result: f"(=> {condition} {result})",
            exists=lambda variables, body: self._binder("exists", variables, body),
            forall=lambda variables, body: self._binder("forall", variables, body),
        )

    def formula(self, block: Block) -> str:
        self._sorts = _numeric(block.all_atoms())
        return self._notation.block(block)

    def distinct(self, names: Sequence[str]) -> str:
        return f"(distinct {' '.join(map(self._thing, names))})" if len(names) > 1 else "true"

    def declarations(self) -> list[str]:
        return list(self._declarations)

    def _binder(self, word: str, variables: list[str], body: str) -> str:
        sorted_names = " ".join(
            f"({identifier('v', v[1:])} {self._sorts.get(v, 'Thing')})" for v in variables
        )
        return f"({word} ({sorted_names}) {body})"

    def _is_number(self, argument: Argument) -> bool:
        if isinstance(argument, Compound):
            return argument.function in NUMBER_FUNCTIONS
        return argument in self._sorts or argument in self._numeric_constants

    def _apply(self, prefix: str, name: str, arguments: list[str], result: str) -> str:
        symbol = identifier(f"{prefix}{len(arguments)}", name)
        self._declarations[f"(declare-fun {symbol} ({' '.join(['Thing'] * len(arguments))}) {result})"] = None
        return f"({symbol} {' '.join(arguments)})" if arguments else symbol

    def _atom(self, atom: Atom) -> str:
        predicate, arguments = atom
        if numeral := numeral_of(predicate):
            predicate, arguments = AT_LEAST, (*arguments, numeral)
        if predicate in (LESS, AT_LEAST) and len(arguments) != 2:
            raise InvalidInput("malformed_formula", f"{predicate} takes two arguments")
        if predicate == AT_LEAST:
            return f"(>= {self._number(Compound(SIZE_OF, arguments[:1]))} {self._number(arguments[1])})"
        if predicate == LESS or (predicate == EQUAL and any(map(self._is_number, arguments))):
            return f"({'<' if predicate == LESS else '='} {' '.join(map(self._number, arguments))})"
        things = [self._thing(argument) for argument in arguments]
        return (
            f"(= {' '.join(things)})" if predicate == EQUAL else self._apply("p", predicate, things, "Bool")
        )

    def _thing(self, argument: Argument) -> str:
        if self._is_number(argument) and (isinstance(argument, Compound) or is_variable(argument)):
            self._declarations["(declare-fun as_thing (Real) Thing)"] = None
            return f"(as_thing {self._number(argument)})"
        if isinstance(argument, Compound):
            return self._apply("f", argument.function, list(map(self._thing, argument.arguments)), "Thing")
        return (
            identifier("v", argument[1:])
            if is_variable(argument)
            else self._apply("f", argument, [], "Thing")
        )

    def _number(self, argument: Argument) -> str:
        if isinstance(argument, Compound):
            if argument.function in _OPERATORS and len(argument.arguments) > 1:
                return f"({_OPERATORS[argument.function]} {' '.join(map(self._number, argument.arguments))})"
            if argument.function == SIZE_OF:  # every group has a member
                size = self._apply("n", "size", list(map(self._thing, argument.arguments)), "Int")
                return f"(+ 1.0 (to_real (abs {size})))"
            return self._apply("r", argument.function, list(map(self._thing, argument.arguments)), "Real")
        if is_variable(argument):
            name = identifier("v", argument[1:])
            return f"(to_real {name})" if self._sorts[argument] == "Int" else name
        if (value := number_of(Const(argument))) is not None:
            return f"(/ {value.numerator}.0 {value.denominator}.0)"
        return self._apply("r", argument, [], "Real")


def _numeric(atoms: Sequence[Atom]) -> dict[Argument, str]:
    """The names that stand for numbers, with their sorts. Sizes of groups are whole."""
    sorts: dict[Argument, str] = {}

    def note(argument: Argument, sort: str) -> None:
        if not isinstance(argument, Compound):
            sorts[argument] = "Int" if sorts.get(argument) == "Int" else sort
        elif argument.function in _OPERATORS and len(argument.arguments) > 1:
            for part in argument.arguments:
                note(part, sort)

    def is_number(argument: Argument) -> bool:
        if isinstance(argument, Compound):
            return argument.function in (*_OPERATORS, DEGREE, SIZE_OF)
        return argument in sorts or number_of(Const(argument)) is not None

    known = -1
    while known != len(sorts):
        known = len(sorts)
        for predicate, arguments in atoms:
            if predicate == AT_LEAST:
                note(arguments[-1], "Int")
            elif predicate == LESS or (predicate == EQUAL and any(map(is_number, arguments))):
                for argument in arguments:
                    note(argument, "Real")
            else:
                for argument in arguments:
                    if isinstance(argument, Compound):
                        note(argument, "Real")
    return sorts


def script(givens: Sequence[Given], distinct: Sequence[str]) -> str:
    """`unsat` confirms a verdict."""
    writer = Writer(givens)
    assertions = [f"(assert {writer.formula(given.statement.block)}) ; {given.role}" for given in givens]
    assertions.append(f"(assert {writer.distinct(distinct)}) ; different names")
    return "\n".join(["(set-logic ALL)", *writer.declarations(), *assertions, "(check-sat)", ""])

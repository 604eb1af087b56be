"""What a first-order prover must be told about numbers to check a proof that Z3 found.

E 2.6 reads TPTP's typed arithmetic but does not reason with it. So `Less` stays a plain predicate, and the
laws of order that a proof needs are stated beside it. They cover comparisons, not sums of unknown amounts.
"""

import operator
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from syllog.logic.terms import Const
from syllog.logic.vocabulary import AT_LEAST, LESS, MINUS, PLUS, SIZE_OF, TIMES, number_of
from syllog_prover.blocks import EQUAL, Argument, Atom, Block, Compound, Statement, is_variable
from syllog_prover.predicates import at_least, numeral_of
from syllog_prover.smt.solver import Solver
from syllog_prover.task import Given

_OPERATORS = {PLUS: operator.add, MINUS: operator.sub, TIMES: operator.mul}
X, Y, Z = "?x", "?y", "?z"


def needed_laws(core: Sequence[Given], distinct: Sequence[str]) -> list[Given] | None:
    """The laws with which `core` is contradictory by logic alone, or None if they are not enough."""
    atoms = [atom for given in core for atom in given.statement.block.all_atoms()]
    laws = list(_laws(atoms))
    opaque = {_given(_opaque(given.statement.block)): given for given in [*laws, *core]}
    constants = set().union(*(given.statement.constants for given in core))
    names = [str(_opaque_argument(name)) for name in distinct if name in constants]
    found = Solver(list(opaque), names).check(list(opaque))
    return None if isinstance(found, str) else [opaque[given] for given in found if opaque.get(given) in laws]


def _laws(atoms: Sequence[Atom]) -> Iterator[Given]:
    yield _law([_less(X, X)], [])
    yield _law([_less(X, Y), _less(Y, Z)], [_less(X, Z)])
    yield _law([], [_less(X, Y), Atom(EQUAL, (X, Y)), _less(Y, X)])
    terms = dict.fromkeys(part for atom in atoms for argument in atom.arguments for part in _parts(argument))
    sizes = dict.fromkeys(numeral for atom in atoms if (numeral := numeral_of(atom.predicate)))
    values = {term: value for term in ["0", "1", *sizes, *terms] if (value := _value(term)) is not None}
    size = Compound(SIZE_OF, (X,))
    yield _law([_less(size, "1")], [])
    for enough, least in [(Atom(AT_LEAST, (X, Y)), Y), *((Atom(at_least(n), (X,)), n) for n in sizes)]:
        yield _law([enough, _less(size, least)], [])
        yield _law([], [enough, _less(size, least)])
    for low, high in pairwise(sorted(values, key=values.__getitem__)):
        yield _law([], [Atom(EQUAL if values[low] == values[high] else LESS, (low, high))])
        if values[low].denominator == 1 and values[high] == values[low] + 1:  # Sizes are whole.
            yield _law([_less(low, size), _less(size, high)], [])
    for amount, value in values.items():
        if value > 0:
            yield _law([], [_less(X, Compound(PLUS, (X, amount)))])
            yield _law([], [_less(Compound(MINUS, (X, amount)), X)])


def _less(low: Argument, high: Argument) -> Atom:
    return Atom(LESS, (low, high))


def _law(conditions: list[Atom], alternatives: list[Atom]) -> Given:
    parts = {part for atom in conditions + alternatives for term in atom.arguments for part in _parts(term)}
    variables = [name for name in (X, Y, Z) if name in parts]
    return _given(Block(denials=[Block(variables, conditions, [Block(atoms=[one]) for one in alternatives])]))


def _given(block: Block) -> Given:
    predicates = {atom.predicate: len(atom.arguments) for atom in block.all_atoms()}
    return Given("postulate", Statement(block, predicates, set(), False))


def _parts(argument: Argument) -> Iterator[Argument]:
    yield argument
    if isinstance(argument, Compound):
        yield from (part for inner in argument.arguments for part in _parts(inner))


def _value(argument: Argument) -> Fraction | None:
    if not isinstance(argument, Compound):
        return number_of(Const(argument))
    values = [value for value in map(_value, argument.arguments) if value is not None]
    if argument.function not in _OPERATORS or not 1 < len(values) == len(argument.arguments):
        return None
    return reduce(_OPERATORS[argument.function], values)


def _opaque(block: Block) -> Block:
    """Renamed so that Z3, like E, knows no symbol but equality."""
    atoms = [
        Atom(name if name == EQUAL else f"'{name}", tuple(map(_opaque_argument, arguments)))
        for name, arguments in block.atoms
    ]
    return Block(block.variables, atoms, list(map(_opaque, block.denials)))


def _opaque_argument(argument: Argument) -> Argument:
    if isinstance(argument, Compound):
        return Compound(f"'{argument.function}", tuple(map(_opaque_argument, argument.arguments)))
    return argument if is_variable(argument) else f"'{argument}"

"""Statements in TPTP's first-order form, as E and Vampire read it."""

from collections.abc import Callable, Sequence
from itertools import combinations

from syllog_prover.blocks import EQUAL, Argument, Atom, Block, Compound, is_variable
from syllog_prover.notation import Notation, identifier, infix
from syllog_prover.task import Given


def _apply(prefix: str, name: str, arguments: Sequence[Argument]) -> str:
    symbol = identifier(f"{prefix}{len(arguments)}", name)
    return f"{symbol}({', '.join(map(_argument, arguments))})" if arguments else symbol


def _argument(argument: Argument) -> str:
    if isinstance(argument, Compound):
        return _apply("f", *argument)
    return identifier("V", argument[1:]) if is_variable(argument) else _apply("f", argument, ())


def _atom(atom: Atom) -> str:
    if atom.predicate == EQUAL:
        return f"({' = '.join(map(_argument, atom.arguments))})"
    return _apply("p", *atom)


def _binder(sign: str) -> Callable[[list[str], str], str]:
    return lambda variables, body: f"({sign} [{', '.join(map(_argument, variables))}] : {body})"


_NOTATION = Notation(
    atom=_atom,
    all_of=infix(" & ", "$true"),
    any_of=infix(" | ", "$false"),
    implies=lambda condition, result: f"({condition} => {result})",
    exists=_binder("?"),
    forall=_binder("!"),
)


def formula(block: Block) -> str:
    return _NOTATION.block(block)


def script(givens: Sequence[Given], distinct: Sequence[str]) -> str:
    """`Theorem` confirms a verdict. `Less` is a plain predicate here: see `arithmetic`."""
    lines, conjecture = [], "$false"
    for index, given in enumerate(givens):
        if given.role == "goal":
            conjecture = formula(given.statement.block.denials[0])
        else:
            lines.append(f"fof({given.role}_{index}, axiom, {formula(given.statement.block)}).")
    if any(EQUAL in given.statement.predicates for given in givens):
        for index, pair in enumerate(combinations(distinct, 2)):
            lines.append(f"fof(distinct_{index}, axiom, {' != '.join(map(_argument, pair))}).")
    return "\n".join([*lines, f"fof(verdict, conjecture, {conjecture}).", ""])

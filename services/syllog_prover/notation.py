"""Blocks as text, in any notation for first-order logic. A denial is written as the rule that it is."""

import re
from collections.abc import Callable
from typing import NamedTuple

from syllog import deadline
from syllog.logic.vocabulary import AT_LEAST
from syllog_prover.blocks import EQUAL, Argument, Atom, Bindings, Block, Compound
from syllog_prover.predicates import numeral_of, predicate_named


class Notation(NamedTuple):
    atom: Callable[[Atom], str]
    all_of: Callable[[list[str]], str]
    any_of: Callable[[list[str]], str]
    implies: Callable[[str, str], str]
    exists: Callable[[list[str], str], str]
    forall: Callable[[list[str], str], str]

    def block(self, block: Block) -> str:
        deadline.check()
        body = self.all_of([*map(self.atom, block.atoms), *map(self.clause, block.denials)])
        return self.exists(block.variables, body) if block.variables else body

    def clause(self, block: Block) -> str:
        body = self.any_of([self.block(head) for head in block.denials])
        if block.atoms:
            body = self.implies(self.all_of([self.atom(atom) for atom in block.atoms]), body)
        return self.forall(block.variables, body) if block.variables else body


def infix(operator: str, empty: str) -> Callable[[list[str]], str]:
    return lambda parts: f"({operator.join(parts)})" if len(parts) > 1 else parts[0] if parts else empty


def identifier(prefix: str, name: str) -> str:
    """Letters, digits and underscores only, so that no word can leave its place in a script. One-to-one."""
    escaped = re.sub(r"[^A-Za-y0-9_]", lambda match: _ESCAPES.get(match[0]) or f"z{ord(match[0]):x}_", name)
    return f"{prefix}_{escaped}"


_ESCAPES = {"z": "zz", ".": "z_"}


def show_atom(atom: Atom, bindings: Bindings | None = None) -> str:
    known = bindings or {}
    arguments = [_shown(argument, known) for argument in atom.arguments]
    if atom.predicate == EQUAL:
        return " = ".join(arguments)
    if numeral := numeral_of(atom.predicate):
        return f"{AT_LEAST}({arguments[0]},{numeral})"
    return predicate_named(atom.predicate).symbol + (f"({','.join(arguments)})" if arguments else "")


def _shown(argument: Argument, bindings: Bindings) -> str:
    if isinstance(argument, Compound):
        return f"{argument.function}({','.join([_shown(part, bindings) for part in argument.arguments])})"
    return str(bindings.get(argument) or argument.removeprefix("?"))


def readable(bindings: Bindings | None = None) -> Notation:
    def binder(word: str) -> Callable[[list[str], str], str]:
        return lambda variables, body: f"{word} {' '.join(name[1:] for name in variables)}.{body}"

    return Notation(
        atom=lambda atom: show_atom(atom, bindings),
        all_of=infix(" & ", "True"),
        any_of=infix(" | ", "False"),
        implies=lambda condition, result: (
            f"-{condition}" if result == "False" else f"({condition} -> {result})"
        ),
        exists=binder("exists"),
        forall=binder("all"),
    )

"""The prover's one normal form: some things, atoms that hold of them, and blocks that do not.

Every first-order formula is such a block. Read from outside, a denied block is a clause: whenever its atoms
hold, one of its own denied blocks must.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from syllog import deadline
from syllog.errors import InvalidInput, LimitExceeded
from syllog.logic.syntax import show
from syllog.logic.terms import (
    FALSE,
    TRUE,
    And,
    App,
    Const,
    Equal,
    Exists,
    Forall,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Var,
    children,
)
from syllog.logic.vocabulary import AT_LEAST, EVENT_PREDICATES, LESS, number_of
from syllog_prover.predicates import as_verb, at_least

EQUAL = "="
_MAX_NODES = 100_000

# A constant, a variable ("?x1"), or a function with its arguments.
Argument: TypeAlias = "str | Compound"
Bindings: TypeAlias = dict[Argument, Argument]


class Compound(NamedTuple):
    function: str
    arguments: tuple[Argument, ...]


class Atom(NamedTuple):
    predicate: str
    arguments: tuple[Argument, ...]


@dataclass(eq=False, slots=True)
class Block:
    variables: list[str] = field(default_factory=list)
    atoms: list[Atom] = field(default_factory=list)
    denials: list["Block"] = field(default_factory=list)

    def walk(self) -> Iterator["Block"]:
        yield self
        for denial in self.denials:
            yield from denial.walk()

    def all_atoms(self) -> list[Atom]:
        return [atom for block in self.walk() for atom in block.atoms] if self.denials else self.atoms


class Statement(NamedTuple):
    """A block, with what the prover needs to know of it before looking inside."""

    block: Block
    predicates: dict[str, int]  # with their arities
    constants: set[str]
    is_plain: bool  # free of equality, functions and arithmetic


def is_variable(argument: Argument) -> bool:
    return argument[0] == "?"


def is_lexical(predicate: str) -> bool:
    return predicate not in EVENT_PREDICATES and predicate not in (EQUAL, LESS, AT_LEAST)


def denied(statement: Statement) -> Statement:
    return statement._replace(block=Block(denials=[statement.block]))


def event_variables(formula: Term) -> set[Term]:
    found: set[Term] = set()
    stack = [formula]
    while stack:
        term = stack.pop()
        if type(term) is not App:
            stack += children(term)
        elif type(term.function) is Const and term.function.name in EVENT_PREDICATES:
            found.add(term.arguments[0])
    return found


def statement(
    formula: Term, verbs: Collection[str] = (), events: Collection[Term] | None = None
) -> Statement:
    """`verbs` are marked as such: where said of one of `events`, or everywhere if that is None."""
    builder = _Builder(verbs, events)
    block = Block()
    builder.add(formula, True, block, {})
    return Statement(block, builder.predicates, builder.constants, builder.is_plain)


class _Builder:
    def __init__(self, verbs: Collection[str], events: Collection[Term] | None) -> None:
        self._verbs, self._events = verbs, events
        self._names: set[str] = set()
        self._nodes = 0
        self.predicates: dict[str, int] = {}
        self.constants: set[str] = set()
        self.is_plain = True

    def add(self, term: Term, holds: bool, block: Block, scope: dict[str, str]) -> None:
        """Adds to `block` that the term holds, or that it does not."""
        self._nodes += 1
        if not self._nodes & 255:
            deadline.check()
        if self._nodes > _MAX_NODES:
            raise LimitExceeded("formula_too_large", f"the formula unfolds past {_MAX_NODES} nodes")
        if type(term) is App and holds:
            block.atoms.append(self._atom(term, scope))
        elif type(term) is Not:
            self.add(term.operands[0], not holds, block, scope)
        elif isinstance(term, And if holds else Or):
            for operand in term.operands:
                self.add(operand, holds, block, scope)
        elif isinstance(term, Exists if holds else Forall):
            scope = scope | {name: self._fresh(name) for name in term.variables}
            block.variables += [scope[name] for name in dict.fromkeys(term.variables)]
            self.add(term.body, holds, block, scope)
        elif type(term) is Implies and not holds:
            self.add(term.operands[0], True, block, scope)
            self.add(term.operands[1], False, block, scope)
        elif type(term) is Iff and holds:
            self.add(And((Implies(term.operands), Implies(term.operands[::-1]))), True, block, scope)
        elif term == (TRUE if holds else FALSE):
            pass
        elif holds and term != FALSE and not isinstance(term, Or | Forall | Implies):
            block.atoms.append(self._atom(term, scope))
        else:
            block.denials.append(Block())
            self.add(term, not holds, block.denials[-1], scope)

    def _fresh(self, name: str) -> str:
        variable = f"?{name}" if f"?{name}" not in self._names else f"?{name}'{len(self._names)}"
        self._names.add(variable)
        return variable

    def _atom(self, term: Term, scope: dict[str, str]) -> Atom:
        if type(term) is App and type(term.function) is Const:
            predicate, arguments = term.function.name, term.arguments
            if predicate in self._verbs and (self._events is None or arguments[0] in self._events):
                predicate = as_verb(predicate)
            elif predicate == AT_LEAST and len(arguments) == 2 and number_of(arguments[1]) is not None:
                predicate, arguments = at_least(show(arguments[1])), arguments[:1]
        elif type(term) is Equal:
            predicate, arguments = EQUAL, term.operands
        elif type(term) is Const:
            predicate, arguments = term.name, ()
        else:
            raise _not_first_order(term)
        if predicate in (EQUAL, LESS, AT_LEAST):
            self.is_plain = False
        self.predicates[predicate] = len(arguments)
        return Atom(predicate, tuple([self._argument(argument, scope) for argument in arguments]))

    def _argument(self, term: Term, scope: dict[str, str]) -> Argument:
        if type(term) is Var:
            return scope[term.name]
        if type(term) is Const and term != TRUE and term != FALSE:
            self.constants.add(term.name)
            return term.name
        if type(term) is App and type(term.function) is Const:
            self.is_plain = False
            return Compound(term.function.name, tuple(self._argument(part, scope) for part in term.arguments))
        raise _not_first_order(term)


def _not_first_order(term: Term) -> InvalidInput:
    return InvalidInput("not_first_order", f"{show(term)[:80]} is not first-order logic")

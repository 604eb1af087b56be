"""Immutable terms, and the two traversals that carry most operations on them.

Binding decides what is a variable, never spelling: a name that no binder binds is a constant.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple


class Source(NamedTuple):
    """A word, or a fixed phrase: its character offsets in the text, its lemma and its tag."""

    start: int
    end: int
    lemma: str
    tag: str
    is_vouched: bool = False  # a template supplied the constant, or it is a proper name


class Term:
    """Fields are Final and not frozen: a frozen dataclass takes three times as long to make."""

    __slots__ = ()


@dataclass(slots=True, eq=False)
class Var(Term):
    name: Final[str]

    def __eq__(self, other: object) -> bool:
        return type(other) is Var and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(slots=True, unsafe_hash=True)
class Const(Term):
    """`source` is the word that it came from. It is not compared, and is lost when a formula is printed."""

    name: Final[str]
    source: Final[Source | None] = field(default=None, compare=False, repr=False)


@dataclass(slots=True, unsafe_hash=True)
class App(Term):
    function: Final[Term]
    arguments: Final[tuple[Term, ...]]


@dataclass(slots=True, unsafe_hash=True)
class Binder(Term):
    variables: Final[tuple[str, ...]]
    body: Final[Term]


class Lambda(Binder):
    __slots__ = ()


class Exists(Binder):
    __slots__ = ()


class Forall(Binder):
    __slots__ = ()


@dataclass(slots=True, unsafe_hash=True)
class Connective(Term):
    operands: Final[tuple[Term, ...]]


class Not(Connective):
    __slots__ = ()


class And(Connective):
    __slots__ = ()


class Or(Connective):
    __slots__ = ()


class Implies(Connective):
    __slots__ = ()


class Iff(Connective):
    __slots__ = ()


class Equal(Connective):
    __slots__ = ()


TRUE = Const("True")
FALSE = Const("False")


def atom(predicate: str, *arguments: Term) -> App:
    return App(Const(predicate), arguments)


def name_of(term: Term) -> str:
    return term.name if isinstance(term, Var | Const) else ""


def predicate_of(term: Term) -> str:
    """The constant that a term applies, or "" if it is no such application."""
    return term.function.name if type(term) is App and type(term.function) is Const else ""


def arguments_of(term: Term) -> tuple[Term, ...]:
    return term.arguments if type(term) is App else ()


def source_of(term: Term) -> Source | None:
    """The word that gave a constant, or the predicate of an atom."""
    symbol = term.function if type(term) is App else term
    return symbol.source if type(symbol) is Const else None


def span_of(terms: Iterable[Term]) -> tuple[int, int]:
    """From the first to the last word that gave any part of the terms, or (0, 0) if none did."""
    start, end, stack = 0, 0, list(terms)
    while stack:
        part = stack.pop()
        if type(part) is not Const:
            stack += children(part)
        elif (source := part.source) and source.end:
            start, end = min(start, source.start) if end else source.start, max(end, source.end)
    return start, end


def conjuncts(term: Term) -> list[Term]:
    return _flattened(term.operands if type(term) is And else (term,), [])


def _flattened(terms: Iterable[Term], parts: list[Term]) -> list[Term]:
    for term in terms:
        if type(term) is And:
            _flattened(term.operands, parts)
        elif type(term) is not Const or term.name != TRUE.name:
            parts.append(term)
    return parts


def conjoin(terms: Iterable[Term]) -> Term:
    parts = tuple(_flattened(terms, []))
    return And(parts) if len(parts) > 1 else parts[0] if parts else TRUE


def negate(term: Term) -> Term:
    return term.operands[0] if type(term) is Not else Not((term,))


def exists(variables: Iterable[str], body: Term) -> Term:
    bound = tuple(variables)
    return Exists(bound, body) if bound else body


def forall(variables: Iterable[str], body: Term) -> Term:
    bound = tuple(variables)
    return Forall(bound, body) if bound else body


def children(term: Term) -> tuple[Term, ...]:
    if type(term) is App:
        return (term.function, *term.arguments)
    if isinstance(term, Connective):
        return term.operands
    return (term.body,) if isinstance(term, Binder) else ()


def subterms(term: Term) -> Iterator[Term]:
    """The term and everything in it, outermost and leftmost first."""
    stack = [term]
    while stack:
        current = stack.pop()
        yield current
        if type(current) is not Var and type(current) is not Const:
            stack += children(current)[::-1]


def rebuild(term: Term, change: Callable[[Term], Term]) -> Term:
    """The same node over changed children."""
    if type(term) is App:
        return App(change(term.function), tuple([change(argument) for argument in term.arguments]))
    if isinstance(term, Connective):
        return type(term)(tuple([change(operand) for operand in term.operands]))
    return type(term)(term.variables, change(term.body)) if isinstance(term, Binder) else term


def free_variables(term: Term) -> set[str]:
    if type(term) is Var:
        return {term.name}
    free: set[str] = set()
    for child in children(term):
        if type(child) is Var:
            free.add(child.name)
        elif type(child) is not Const:
            free |= free_variables(child)
    return free.difference(term.variables) if isinstance(term, Binder) else free


def constants(term: Term) -> set[str]:
    found, stack = set(), [term]
    while stack:  # not by `subterms`: this runs on every premise of a fact base
        part = stack.pop()
        if type(part) is Const:
            found.add(part.name)
        elif type(part) is App:
            stack.append(part.function)
            stack += part.arguments
        elif type(part) is not Var:
            stack += children(part)
    return found


def replace(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Swap free variables and constants. No binder in `term` may bind a variable that is put in."""
    if not replacements:
        return term
    if type(term) is Var or type(term) is Const:
        return replacements.get(term, term)
    if type(term) is App:
        arguments = tuple([replace(argument, replacements) for argument in term.arguments])
        return App(replace(term.function, replacements), arguments)
    if isinstance(term, Connective):
        return type(term)(tuple([replace(operand, replacements) for operand in term.operands]))
    assert isinstance(term, Binder)
    if shadowed := replacements.keys() & map(Var, term.variables):
        replacements = {old: new for old, new in replacements.items() if old not in shadowed}
    return type(term)(term.variables, replace(term.body, replacements))


def without(term: Term, unwanted: Term) -> Term:
    """The term with one of its subformulas taken out, or else made True."""
    if term == unwanted:
        return TRUE
    term = rebuild(term, lambda child: without(child, unwanted))
    return conjoin(term.operands) if type(term) is And else term


def opened(formula: Term) -> tuple[tuple[str, ...], Term]:
    """The things that a formula says there are, and what it says of them."""
    return (formula.variables, formula.body) if type(formula) is Exists else ((), formula)


def instantiated(formula: Term, things: Mapping[Term, Term]) -> Term:
    """Like `replace`, but the formula's outermost existential variables can be swapped too."""
    variables, body = opened(formula)
    return exists([name for name in variables if Var(name) not in things], replace(body, things))


def primed(term: Term, suffix: str) -> Term:
    """Every variable renamed, so that the term can be put inside another."""
    if type(term) is Var:
        return Var(term.name + suffix)
    if isinstance(term, Binder):
        return type(term)(tuple(name + suffix for name in term.variables), primed(term.body, suffix))
    return rebuild(term, lambda child: primed(child, suffix))


def substituted(term: Term, old: Term, new: Term) -> Term:
    """With `new` for each subterm equal to `old`. Unlike `replace`, it lets binders capture."""
    return new if term == old else rebuild(term, lambda part: substituted(part, old, new))

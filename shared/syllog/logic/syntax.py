"""Read and print terms in the syntax of NLTK's `sem.logic`, with its operator precedence."""

import re
from functools import lru_cache

from syllog import deadline
from syllog.errors import InvalidInput, LimitExceeded
from syllog.limits import MAX_DEPTH
from syllog.logic.terms import (
    And,
    App,
    Binder,
    Connective,
    Const,
    Equal,
    Exists,
    Forall,
    Iff,
    Implies,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    children,
)

_TOKEN = re.compile(r"<->|<=>|->|=>|==|!=|\w+|\S")
_NAME = re.compile(r"\w+")
_BINDERS: dict[str, type[Binder]] = {
    "\\": Lambda,
    **dict.fromkeys(("exists", "exist", "some"), Exists),
    **dict.fromkeys(("all", "forall"), Forall),
}
_NEGATIONS = ("-", "!", "not")
_INFIXES: dict[str, type[Connective]] = {
    **dict.fromkeys(("=", "==", "!="), Equal),
    **dict.fromkeys(("&", "^", "and"), And),
    **dict.fromkeys(("|", "or"), Or),
    **dict.fromkeys(("->", "=>", "implies"), Implies),
    **dict.fromkeys(("<->", "<=>", "iff"), Iff),
}
KEYWORDS = frozenset((*_BINDERS, *_NEGATIONS, *_INFIXES, "iota"))

# Smaller binds tighter. A quantifier takes in an equation but not a conjunction.
_PRECEDENCE: dict[type[Term], int] = {
    Lambda: 1, Not: 2, App: 3, Equal: 4, Exists: 5, Forall: 5, And: 6, Or: 7, Implies: 8, Iff: 9,
}  # fmt: skip
_LOOSEST = 10
# Shorter formulas take no time, and include those that modules read as they are imported.
_LONG_CHARACTERS = 2_000
_SPELLING: dict[type[Term], str] = {
    Lambda: "\\", Exists: "exists ", Forall: "all ",
    Equal: " = ", And: " & ", Or: " | ", Implies: " -> ", Iff: " <-> ",
}  # fmt: skip


def show(term: Term) -> str:
    if isinstance(term, Var | Const):
        return term.name
    if isinstance(term, App):
        function = show(term.function)
        if not isinstance(term.function, Var | Const):
            function = f"({function})"
        return f"{function}({','.join([show(argument) for argument in term.arguments])})"
    if isinstance(term, Binder):
        return f"{_SPELLING[type(term)]}{' '.join(term.variables)}.{_operand(term.body)}"
    assert isinstance(term, Connective)
    if isinstance(term, Not):
        return "-" + _operand(term.operands[0])
    parts = [show(operand) for operand in term.operands]
    if isinstance(term, Equal) and isinstance(term.operands[0], Binder | Not):
        parts[0] = f"({parts[0]})"
    return f"({_SPELLING[type(term)].join(parts)})"


def _operand(term: Term) -> str:
    """A lambda or a negation would take only the function of such an application."""
    is_loose = isinstance(term, App) and not isinstance(term.function, Var | Const)
    return f"({show(term)})" if is_loose else show(term)


def read(text: str) -> Term:
    reader = _Reader(text)
    term = reader.expression(_LOOSEST, 0)
    if reader.peek():
        raise reader.error("an operator or the end of the formula")
    level = [term]
    for _ in range(MAX_DEPTH):
        level = [child for part in level for child in children(part)]
        if not level:
            return term
    raise _too_deep()


def _too_deep() -> LimitExceeded:
    return LimitExceeded("formula_too_deep", f"a formula may nest {MAX_DEPTH} levels at most")


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(text)
        self._next = next(self._tokens, None)
        self._is_long = len(text) > _LONG_CHARACTERS
        self._bound: list[str] = []

    def peek(self) -> str:
        return self._next.group() if self._next else ""

    def error(self, expected: str) -> InvalidInput:
        column = (self._next.start() if self._next else len(self._text)) + 1
        found = repr(self.peek()[:40]) if self._next else "the end"
        return InvalidInput(
            "malformed_formula", f"column {column} of the formula: expected {expected}, found {found}"
        )

    def expression(self, context: int, depth: int) -> Term:
        # Brackets are no level of the term, so they get room of their own.
        if depth > 2 * MAX_DEPTH:
            raise _too_deep()
        term = self._operand(depth)
        while self.peek() == "(" and _PRECEDENCE[App] < context:
            term = App(term, self._arguments(depth))
        while (kind := _INFIXES.get(self.peek())) and _PRECEDENCE[kind] < context:
            operator = self._take()
            operands = [term, self.expression(_PRECEDENCE[kind], depth + 1)]
            while kind in (And, Or) and _INFIXES.get(self.peek()) is kind:
                self._take()
                operands.append(self.expression(_PRECEDENCE[kind], depth + 1))
            term = kind(tuple(operands))
            if operator == "!=":
                term = Not((term,))
        return term

    def _operand(self, depth: int) -> Term:
        if self._is_long:
            deadline.check()
        token = self.peek()
        if token == "(":
            self._take()
            inner = self.expression(_LOOSEST, depth + 1)
            self._expect(")")
            return inner
        if token in _NEGATIONS:
            self._take()
            return Not((self.expression(_PRECEDENCE[Not], depth + 1),))
        if kind := _BINDERS.get(token):
            self._take()
            variables = [self._name("a variable")]
            while self.peek() != ".":
                variables.append(self._name("a variable or '.'"))
                if len(variables) > MAX_DEPTH:
                    raise _too_deep()
            self._take()
            self._bound += variables
            body = self.expression(_PRECEDENCE[kind], depth + 1)
            del self._bound[-len(variables) :]
            return kind(tuple(variables), body)
        name = self._name("a name, a quantifier, '-' or '('")
        symbol = Var(name) if name in self._bound else Const(name)
        return App(symbol, self._arguments(depth)) if self.peek() == "(" else symbol

    def _arguments(self, depth: int) -> tuple[Term, ...]:
        self._take()
        arguments = [self.expression(_LOOSEST, depth + 2)]
        while self.peek() == ",":
            self._take()
            arguments.append(self.expression(_LOOSEST, depth + 2))
        self._expect(")")
        return tuple(arguments)

    def _name(self, expected: str) -> str:
        if self.peek() in KEYWORDS or not _NAME.fullmatch(self.peek()):
            raise self.error(expected)
        return self._take()

    def _expect(self, token: str) -> None:
        if self.peek() != token:
            raise self.error(repr(token))
        self._take()

    def _take(self) -> str:
        token = self.peek()
        self._next = next(self._tokens, None)
        return token


@lru_cache(maxsize=2048)
def read_law(text: str) -> Term:
    """`read`, for the formulas of our own that recur from problem to problem."""
    return read(text)

"""A formula as a JSON tree, as TPTP and as LaTeX."""

import re
from typing import Any

from syllog.logic.terms import (
    FALSE,
    TRUE,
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
)

_TPTP: dict[type[Term], str] = {
    Exists: "?", Forall: "!", Lambda: "^", And: "&", Or: "|", Implies: "=>", Iff: "<=>", Equal: "=",
}  # fmt: skip
_LATEX: dict[type[Term], str] = {
    Exists: r"\exists", Forall: r"\forall", Lambda: r"\lambda",
    And: r"\land", Or: r"\lor", Implies: r"\to", Iff: r"\leftrightarrow", Equal: "=",
}  # fmt: skip


def as_json(term: Term) -> dict[str, Any]:
    if isinstance(term, Var | Const):
        return {"type": "variable" if isinstance(term, Var) else "constant", "name": term.name}
    if isinstance(term, App):
        return {"type": "apply", "function": as_json(term.function), "arguments": _each(term.arguments)}
    kind = type(term).__name__.lower()
    if isinstance(term, Binder):
        return {"type": kind, "variables": list(term.variables), "body": as_json(term.body)}
    assert isinstance(term, Connective)
    return {"type": kind, "operands": _each(term.operands)}


def _each(terms: tuple[Term, ...]) -> list[dict[str, Any]]:
    return [as_json(term) for term in terms]


def as_tptp(term: Term) -> str:
    """A name that is used with several arities gets one symbol for each, as provers demand."""
    uses: dict[str, list[tuple[int, bool]]] = {}

    def symbol(name: str, arity: int, is_predicate: bool) -> str:
        seen = uses.setdefault(name, [])
        if (arity, is_predicate) not in seen:
            seen.append((arity, is_predicate))
        name += "/" * seen.index((arity, is_predicate))
        if re.fullmatch(r"[a-z][A-Za-z0-9_]*", name):
            return name
        return "'" + re.sub(r"[^A-Za-z0-9_/]", lambda match: f"#{ord(match[0]):x};", name) + "'"

    def write(part: Term, is_formula: bool) -> str:
        if part in (TRUE, FALSE):
            return "$true" if part == TRUE else "$false"
        if isinstance(part, Var):
            return part.name.upper()
        if isinstance(part, Const):
            return symbol(part.name, 0, is_formula)
        if isinstance(part, App):
            assert isinstance(part.function, Const)
            name = symbol(part.function.name, len(part.arguments), is_formula)
            return f"{name}({','.join(write(argument, False) for argument in part.arguments)})"
        if isinstance(part, Binder):
            return f"({_TPTP[type(part)]} [{','.join(part.variables).upper()}] : {write(part.body, True)})"
        assert isinstance(part, Connective)
        operands = [write(operand, not isinstance(part, Equal)) for operand in part.operands]
        return f"~ {operands[0]}" if isinstance(part, Not) else f"({f' {_TPTP[type(part)]} '.join(operands)})"

    return write(term, True)


def as_latex(term: Term) -> str:
    """For maths mode. A name has only letters, digits and underscores, so only those need escaping."""
    if isinstance(term, Var):
        return re.sub(r"(\d+)$", r"_{\1}", term.name)
    if isinstance(term, Const):
        return r"\textrm{" + term.name.replace("_", r"\_") + "}"
    if isinstance(term, App):
        return f"{as_latex(term.function)}({', '.join(map(as_latex, term.arguments))})"
    if isinstance(term, Binder):
        variables = r"\,".join(as_latex(Var(name)) for name in term.variables)
        return rf"{_LATEX[type(term)]} {variables}.\,{as_latex(term.body)}"
    assert isinstance(term, Connective)
    if isinstance(term, Not):
        return r"\lnot " + as_latex(term.operands[0])
    return f"({f' {_LATEX[type(term)]} '.join(map(as_latex, term.operands))})"

"""Simple types over entities (e) and truth values (t), inferred by unification."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from syllog import deadline
from syllog.errors import InvalidInput
from syllog.logic.syntax import show
from syllog.logic.terms import FALSE, TRUE, App, Binder, Connective, Const, Equal, Lambda, Term, Var


@dataclass(frozen=True, slots=True)
class Function:
    argument: "Type"
    result: "Type"


@dataclass(eq=False, slots=True)
class _Unknown:
    solution: "Type | None" = None


Type: TypeAlias = str | Function | _Unknown
ENTITY = "e"
TRUTH = "t"


def function_type(*types: Type) -> Type:
    """The curried type from all but the last of `types` to the last."""
    return types[0] if len(types) == 1 else Function(types[0], function_type(*types[1:]))


def show_type(type_: Type) -> str:
    type_ = _resolve(type_)
    if isinstance(type_, Function):
        return f"<{show_type(type_.argument)},{show_type(type_.result)}>"
    return type_ if isinstance(type_, str) else "?"


def check(term: Term, expected: Type, signature: Mapping[str, Type] | None = None) -> None:
    """Raise unless `term` can have the type `expected`.

    A constant outside `signature` may have any type at each use: "fish" is a noun and a name.
    """
    known: dict[str, Type] = {TRUE.name: TRUTH, FALSE.name: TRUTH, **(signature or {})}

    def visit(part: Term, wanted: Type, scope: Mapping[str, Type]) -> None:
        deadline.check()
        if isinstance(part, Var):
            require(part, scope.get(part.name, wanted), wanted)
        elif isinstance(part, Const):
            require(part, known.get(part.name, wanted), wanted)
        elif isinstance(part, App):
            slots = [_Unknown() for _ in part.arguments]
            visit(part.function, _curry(slots, wanted), scope)
            for argument, slot in zip(part.arguments, slots, strict=True):
                visit(argument, slot, scope)
        elif isinstance(part, Lambda):
            slots, result = [_Unknown() for _ in part.variables], _Unknown()
            require(part, _curry(slots, result), wanted)
            visit(part.body, result, {**scope, **dict(zip(part.variables, slots, strict=True))})
        elif isinstance(part, Binder):
            require(part, TRUTH, wanted)
            visit(part.body, TRUTH, {**scope, **dict.fromkeys(part.variables, ENTITY)})
        else:
            assert isinstance(part, Connective)
            require(part, TRUTH, wanted)
            for operand in part.operands:
                visit(operand, ENTITY if isinstance(part, Equal) else TRUTH, scope)

    def require(part: Term, found: Type, wanted: Type) -> None:
        if not _unify(found, wanted):
            raise InvalidInput(
                "ill_typed",
                f"{show(part)[:80]} has type {show_type(found)} where {show_type(wanted)} is needed",
            )

    visit(term, expected, {})


def _curry(arguments: list[_Unknown], result: Type) -> Type:
    for argument in reversed(arguments):
        result = Function(argument, result)
    return result


def _resolve(type_: Type) -> Type:
    while isinstance(type_, _Unknown) and type_.solution is not None:
        type_ = type_.solution
    return type_


def _occurs(unknown: _Unknown, type_: Type) -> bool:
    type_ = _resolve(type_)
    if isinstance(type_, Function):
        deadline.check()  # Types share their parts, so a short term can have an exponentially large one.
        return _occurs(unknown, type_.argument) or _occurs(unknown, type_.result)
    return type_ is unknown


def _unify(left: Type, right: Type) -> bool:
    left, right = _resolve(left), _resolve(right)
    if left is right:
        return True
    if isinstance(right, _Unknown):
        left, right = right, left
    if isinstance(left, _Unknown):
        if _occurs(left, right):
            return False
        left.solution = right
        return True
    if isinstance(left, Function) and isinstance(right, Function):
        deadline.check()
        return _unify(left.argument, right.argument) and _unify(left.result, right.result)
    return left == right

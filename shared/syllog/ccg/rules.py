"""The combinators. Each is a pure function from its children's categories to a category, or None."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache, partial

from syllog.ccg.category import (
    BACKWARD,
    CONJ,
    FORWARD,
    Atom,
    Category,
    Functor,
    Slash,
    arity,
    is_modifier,
    is_punctuation,
    without_features,
)


class Rule(StrEnum):
    FORWARD_APPLICATION = "fa"  # X/Y Y => X
    BACKWARD_APPLICATION = "ba"  # Y X\Y => X
    FORWARD_COMPOSITION = "fc"  # X/Y Y/Z => X/Z
    BACKWARD_COMPOSITION = "bc"  # Y\Z X\Y => X\Z
    FORWARD_CROSSED = "fx"  # X/Y Y\Z => X\Z
    BACKWARD_CROSSED = "bx"  # Y/Z X\Y => X/Z
    GENERALISED_FORWARD = "gfc"  # X/Y (Y|Z)|W => (X|Z)|W, or with a third argument
    GENERALISED_BACKWARD = "gbx"  # (Y|Z)|W X\Y => (X|Z)|W, likewise
    CONJUNCTION = "conj"  # conj X => X\X, where a comma or semicolon may stand for conj
    LEFT_PUNCTUATION = "lp"  # , X => X
    RIGHT_PUNCTUATION = "rp"  # X . => X
    TYPE_RAISING = "tr"  # X => T/(T\X) or T\(T/X)
    TYPE_CHANGING = "lex"  # any other unary rule, such as N => NP
    FRAGMENT = "fragment"  # two pieces that no rule joins; the category is the head's
    OTHER = "other"  # a binary step in an imported tree that no rule explains


Combinator = Callable[[Category, Category], Category | None]


def matches(one: Category, other: Category) -> bool:
    """Whether they are the same but for features that one of them leaves open."""
    return _unify(one, other, {})


def _is_open(atom: Atom) -> bool:
    return atom.feature in (None, "X", "nb")


def _unify(one: Category, other: Category, bound: dict[Atom, Atom]) -> bool:
    """Records in `bound` the features that `other` gives to the open `S` atoms of `one`."""
    if isinstance(one, Functor):
        return (
            isinstance(other, Functor)
            and one.slash == other.slash
            and _unify(one.result, other.result, bound)
            and _unify(one.argument, other.argument, bound)
        )
    if not isinstance(other, Atom) or one.base != other.base:
        return False
    if one.base == "S" and _is_open(one) and not _is_open(other):
        bound.setdefault(one, other)
    return one is other or _is_open(one) or _is_open(other)


def _substitute(category: Category, bound: dict[Atom, Atom]) -> Category:
    if isinstance(category, Atom):
        return bound.get(category, category)
    return Functor(_substitute(category.result, bound), category.slash, _substitute(category.argument, bound))


def _apply(functor: Category, slash: Slash, argument: Category) -> Category | None:
    bound: dict[Atom, Atom] = {}
    if not (
        isinstance(functor, Functor) and functor.slash == slash and _unify(functor.argument, argument, bound)
    ):
        return None
    if is_modifier(functor):
        return argument
    return _substitute(functor.result, bound) if bound else functor.result


def _compose(
    functor: Category, slash: Slash, other: Category, passed: tuple[Slash | None, ...]
) -> Category | None:
    """Applies `functor` under the outer arguments of `other`, whose slashes are `passed` (None: either)."""
    if not passed:
        return _apply(functor, slash, other)
    if not isinstance(other, Functor) or passed[0] not in (None, other.slash):
        return None
    result = _compose(functor, slash, other.result, passed[1:])
    return result and Functor(result, other.slash, other.argument)


def _forward(passed: tuple[Slash | None, ...], left: Category, right: Category) -> Category | None:
    return _compose(left, FORWARD, right, passed)


def _backward(passed: tuple[Slash | None, ...], left: Category, right: Category) -> Category | None:
    return _compose(right, BACKWARD, left, passed)


def degree(functor: Category, other: Category) -> int:
    """How many arguments of `other` a composition with `functor` passes on."""
    return arity(other) - arity(functor.argument) if isinstance(functor, Functor) else 0


def _generalised(functor: Category, slash: Slash, other: Category) -> Category | None:
    passed = degree(functor, other)
    return _compose(functor, slash, other, (None,) * passed) if passed in (2, 3) else None


def _conjoin(left: Category, right: Category) -> Category | None:
    if left.text in ("conj", ",", ";") and right is not CONJ and not is_punctuation(right):
        return Functor(right, BACKWARD, right)
    return None


COMBINATORS: dict[Rule, Combinator] = {
    Rule.FORWARD_APPLICATION: partial(_forward, ()),
    Rule.BACKWARD_APPLICATION: partial(_backward, ()),
    Rule.LEFT_PUNCTUATION: lambda left, right: right if is_punctuation(left) else None,
    Rule.RIGHT_PUNCTUATION: lambda left, right: left if is_punctuation(right) else None,
    Rule.CONJUNCTION: _conjoin,
    Rule.FORWARD_COMPOSITION: partial(_forward, (FORWARD,)),
    Rule.BACKWARD_CROSSED: partial(_backward, (FORWARD,)),
    Rule.BACKWARD_COMPOSITION: partial(_backward, (BACKWARD,)),
    Rule.FORWARD_CROSSED: partial(_forward, (BACKWARD,)),
    Rule.GENERALISED_FORWARD: lambda left, right: _generalised(left, FORWARD, right),
    Rule.GENERALISED_BACKWARD: lambda left, right: _generalised(right, BACKWARD, left),
}


def is_raised(category: Category) -> bool:
    """Whether it has the shape `T/(T\\X)` or `T\\(T/X)`."""
    match category:
        case Functor(result, slash, Functor(inner, inner_slash, _)):
            return slash != inner_slash and result is inner
    return False


@lru_cache(maxsize=16384)
def infer_rule(category: Category, *children: Category) -> Rule:
    """The rule that explains one step of a derivation, for formats that record only categories."""
    if len(children) == 1:
        match category:
            case Functor(_, _, Functor(_, _, raised)) if is_raised(category) and matches(raised, children[0]):
                return Rule.TYPE_RAISING
        return Rule.TYPE_CHANGING
    results = [(rule, result) for rule, combine in COMBINATORS.items() if (result := combine(*children))]
    exact = (rule for rule, result in results if result is category)
    # Other parsers carry features differently, so the shape alone is enough.
    alike = (rule for rule, result in results if without_features(result) is without_features(category))
    return next(exact, None) or next(alike, Rule.OTHER)

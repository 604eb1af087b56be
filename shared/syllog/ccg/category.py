"""CCG categories, read and printed in CCGbank's spelling: `(S[dcl]\\NP)/NP`.

Categories are interned, so equal ones are the same object and hashing costs nothing.
"""

import re
import threading
from functools import lru_cache
from typing import Any, Literal, NoReturn, Self, cast, final
from weakref import WeakValueDictionary

from syllog.errors import InvalidInput, LimitExceeded

Slash = Literal["/", "\\"]
FORWARD: Slash = "/"
BACKWARD: Slash = "\\"
MAX_CATEGORY_LENGTH = 400

# Weak, so that categories made up by callers do not pile up in a server.
_interned: WeakValueDictionary[str, "_Interned"] = WeakValueDictionary()
_interning = threading.Lock()


class _Interned:
    __slots__ = ("__weakref__", "text")
    text: str

    @classmethod
    def _intern(cls, text: str, **fields: object) -> Self:
        with _interning:
            category = _interned.get(text)
            if category is None:
                category = _interned[text] = object.__new__(cls)
                for name, value in {"text": text, **fields}.items():
                    object.__setattr__(category, name, value)
        return cast(Self, category)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a category cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_category, (self.text,)

    def __repr__(self) -> str:
        return self.text


@final
class Atom(_Interned):
    __slots__ = __match_args__ = ("base", "feature")
    base: str
    feature: str | None

    def __new__(cls, base: str, feature: str | None = None) -> "Atom":
        return cls._intern(f"{base}[{feature}]" if feature else base, base=base, feature=feature or None)


@final
class Functor(_Interned):
    __slots__ = __match_args__ = ("result", "slash", "argument")
    result: "Category"
    slash: Slash
    argument: "Category"

    def __new__(cls, result: "Category", slash: Slash, argument: "Category") -> "Functor":
        text = _bracketed(result) + slash + _bracketed(argument)
        return cls._intern(text, result=result, slash=slash, argument=argument)


Category = Atom | Functor


def _bracketed(category: Category) -> str:
    return f"({category.text})" if isinstance(category, Functor) else category.text


_PIECE = re.compile(r"([^\s()\[\]/\\]+)(?:\[([^\s()\[\]/\\]+)\])?|\S")


@lru_cache(maxsize=4096)
def parse_category(text: str) -> Category:
    """Slashes associate to the left, so `S\\NP/NP` is `(S\\NP)/NP`."""
    _check_length(text)
    pieces = list(_PIECE.finditer(text))[::-1]

    def fail(expected: str) -> NoReturn:
        place = f"column {pieces[-1].start() + 1}" if pieces else "the end"
        raise InvalidInput("malformed_category", f"category '{text}': expected {expected} at {place}")

    def take(*symbols: str) -> str | None:
        return pieces.pop()[0] if pieces and pieces[-1][0] in symbols else None

    def operand() -> Category:
        if take("("):
            inner = chain()
            return inner if take(")") else fail("')'")
        if not pieces or not pieces[-1][1]:
            fail("a category such as NP")
        return Atom(*pieces.pop().groups())

    def chain() -> Category:
        category = operand()
        while slash := take(FORWARD, BACKWARD):
            category = Functor(category, cast(Slash, slash), operand())
        return category

    category = chain()
    _check_length(category.text)  # with the brackets that printing adds
    return fail("a slash") if pieces else category


def _check_length(text: str) -> None:
    if len(text) > MAX_CATEGORY_LENGTH:
        raise LimitExceeded(
            "category_too_long", f"a category has {len(text)} characters; the limit is {MAX_CATEGORY_LENGTH}"
        )


def target(category: Category) -> Atom:
    """What is left when every argument has been found: `S[dcl]` for `(S[dcl]\\NP)/NP`."""
    while isinstance(category, Functor):
        category = category.result
    return category


def arity(category: Category) -> int:
    return 1 + arity(category.result) if isinstance(category, Functor) else 0


@lru_cache(maxsize=4096)
def without_features(category: Category) -> Category:
    if isinstance(category, Atom):
        return Atom(category.base)
    return Functor(without_features(category.result), category.slash, without_features(category.argument))


def is_modifier(category: Category) -> bool:
    return isinstance(category, Functor) and category.result is category.argument


def is_punctuation(category: Category) -> bool:
    return isinstance(category, Atom) and category.base in _PUNCTUATION


_PUNCTUATION = frozenset({",", ".", ";", ":", "LRB", "RRB", "LQU", "RQU"})

S = Atom("S")
N = Atom("N")
NP = Atom("NP")
PP = Atom("PP")
CONJ = Atom("conj")

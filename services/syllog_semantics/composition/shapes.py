"""What the semantics sees of a category: its arguments and its type, but not which way its slashes lean."""

import re
from functools import lru_cache

from syllog.ccg.category import Atom, Category, Functor, parse_category
from syllog.logic.types import ENTITY, TRUTH, Function, Type, function_type

PROPERTY = function_type(ENTITY, TRUTH)
RELATION = function_type(ENTITY, ENTITY, TRUTH)
QUANTIFIER = function_type(PROPERTY, TRUTH)
# A clause waits for whatever else is said of its event and its subject.
CLAUSE = function_type(RELATION, TRUTH)
_ATOM_TYPES = {"N": PROPERTY, "PP": PROPERTY, "NP": QUANTIFIER, "S": CLAUSE}


@lru_cache(maxsize=4096)
def type_of(category: Category) -> Type:
    if isinstance(category, Atom):
        return _ATOM_TYPES.get(category.base, TRUTH)
    return Function(type_of(category.argument), type_of(category.result))


@lru_cache(maxsize=4096)
def arguments(category: Category) -> tuple[Category, ...]:
    """In the order in which they are consumed."""
    return (category.argument, *arguments(category.result)) if isinstance(category, Functor) else ()


def base(category: Category) -> str:
    return category.base if isinstance(category, Atom) else ""


def read_pattern(text: str) -> Category:
    """A category in which `VP[f]` is short for `(S[f]\\NP)`."""
    return parse_category(re.sub(r"VP(\[\w+\])?", r"(S\1\\NP)", text))


@lru_cache(maxsize=65536)
def fits(pattern: Category, category: Category) -> bool:
    """The category must have every feature that the pattern names."""
    if isinstance(pattern, Atom):
        return (
            isinstance(category, Atom)
            and pattern.base == category.base
            and pattern.feature in (None, category.feature)
        )
    return (
        isinstance(category, Functor)
        and fits(pattern.result, category.result)
        and fits(pattern.argument, category.argument)
    )

"""The names of the prover's predicates. This is the one place that writes their notation or reads it.

A verb has a name of its own ("fish.v"), so that fishing never shows that there is a fish. "At least three" is
a predicate of one thing ("AtLeast.3"), so that the matcher can count. Rule files use the same notation.
"""

from fractions import Fraction
from functools import lru_cache

from syllog.logic.terms import Const
from syllog.logic.vocabulary import AT_LEAST, COMPOUND_PREFIX, number_of, word_for
from syllog.meaning.predicates import PartOfSpeech, Predicate, PredicateKind

_VERB, _SIZE = ".v", f"{AT_LEAST}."


def as_verb(symbol: str) -> str:
    return symbol + _VERB


def compound(noun: str) -> str:
    return COMPOUND_PREFIX + noun


def at_least(numeral: str | int) -> str:
    return f"{_SIZE}{numeral}"


@lru_cache(maxsize=50_000)
def predicate_named(name: str) -> Predicate:
    """Its `symbol` is the one that formulas have. Only a sentence can tell a noun from an adjective."""
    if name.endswith(_VERB):
        symbol = name.removesuffix(_VERB)
        return Predicate(symbol, word_for(symbol), PartOfSpeech.VERB, PredicateKind.EVENT)
    if name.startswith(COMPOUND_PREFIX):
        noun = name.removeprefix(COMPOUND_PREFIX)
        return Predicate(name, noun.lower(), PartOfSpeech.NOUN, PredicateKind.COMPOUND)
    return Predicate(name, word_for(name), PartOfSpeech.OTHER, PredicateKind.PROPERTY)


@lru_cache(maxsize=50_000)
def is_verb(name: str) -> bool:
    return predicate_named(name).kind is PredicateKind.EVENT


def is_compound(name: str) -> bool:
    return predicate_named(name).kind is PredicateKind.COMPOUND


def lemma_of(name: str) -> str:
    return predicate_named(name).lemma


@lru_cache(maxsize=50_000)
def numeral_of(name: str) -> str | None:
    """The n of "at least n", as formulas write it."""
    return name.removeprefix(_SIZE) if name.startswith(_SIZE) else None


def size_of(name: str) -> Fraction | None:
    return None if (numeral := numeral_of(name)) is None else number_of(Const(numeral))

"""A language's grammar as data: which combinators it uses, where, and which unary rules it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

from syllog.ccg.category import CONJ, Category, Functor, S, is_modifier, parse_category, target
from syllog.ccg.rules import COMBINATORS, Rule, is_raised

Condition = Callable[[Category, Category], bool]


@dataclass(frozen=True)
class Grammar:
    binary: Mapping[Rule, Condition]
    unary: frozenset[tuple[Category, Category]]  # child, parent

    def combine(self, left: Category, right: Category) -> list[tuple[Rule, Category]]:
        return [
            (rule, result)
            for rule, allowed in self.binary.items()
            if allowed(left, right) and (result := COMBINATORS[rule](left, right))
        ]


def _anywhere(_left: Category, _right: Category) -> bool:
    return True


def _before_verbal_modifier(_left: Category, right: Category) -> bool:
    return is_modifier(right) and target(right) is S


def _after_forward_modifier(left: Category, _right: Category) -> bool:
    return is_modifier(left) and target(left) is S


def _not_a_raised_subject(left: Category, _right: Category) -> bool:
    """Applying a raised subject only repeats what backward application derives."""
    return not (is_raised(left) and target(left) is S and not is_modifier(left))


def _changes(children: str, parents: str) -> set[tuple[Category, Category]]:
    return set(product(map(parse_category, children.split()), map(parse_category, parents.split())))


_NOUN_MODIFIERS = r"N\N NP\NP"
_CLAUSE_MODIFIERS = r"(S\NP)\(S\NP) (S\NP)/(S\NP) S\S S/S"
_PREDICATES = r"S[ng]\NP S[pss]\NP S[adj]\NP S[to]\NP"
_CLAUSES = r"S[dcl] S[q] S[wq] S[b]\NP"
_DEGREE_MODIFIERS = r"(S[adj]\NP)/(S[adj]\NP) (N/N)/(N/N) ((S\NP)\(S\NP))/((S\NP)\(S\NP)) PP/PP (N\N)/(N\N)"
_JUXTAPOSED = map(parse_category, rf"{_CLAUSES} {_PREDICATES} S[dcl]\NP N N/N PP".split())

ENGLISH = Grammar(
    binary={
        Rule.FORWARD_APPLICATION: _not_a_raised_subject,
        Rule.BACKWARD_APPLICATION: _anywhere,
        Rule.LEFT_PUNCTUATION: _anywhere,
        Rule.RIGHT_PUNCTUATION: _anywhere,
        # A comma that coordinates has the category conj, which tells a list from an apposition.
        Rule.CONJUNCTION: lambda left, _right: left is CONJ,
        Rule.FORWARD_COMPOSITION: _anywhere,
        Rule.BACKWARD_CROSSED: _before_verbal_modifier,
        Rule.GENERALISED_FORWARD: _after_forward_modifier,
        Rule.GENERALISED_BACKWARD: _before_verbal_modifier,
    },
    unary=frozenset(
        _changes("N", "NP")  # dogs
        | _changes("NP NP[thr]", r"S/(S\NP)")  # the box that [she] moved
        | _changes(r"S[ng]\NP S[to]\NP S[em] S[qem]", "NP")  # [lifting crates] is hard
        | _changes(_PREDICATES, f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS}")  # a dog [lying down]
        | _changes("S[dcl]/NP", _NOUN_MODIFIERS)  # the box [she moved]
        | _changes(_CLAUSES, f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS}")  # it is late, [I think]
        | _changes("S[ng] S[pss] S[adj]", _CLAUSE_MODIFIERS)  # he sat, [arms folded]
        | _changes("NP", f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS} NP/NP")  # move [two metres]
        | _changes("NP", _DEGREE_MODIFIERS)  # [two metres] tall
        | {(category, Functor(category, "\\", category)) for category in _JUXTAPOSED}  # stop [turn left]
    ),
)

GRAMMARS = {"en": ENGLISH}

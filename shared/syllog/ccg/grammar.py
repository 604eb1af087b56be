"""A language's grammar as data: which combinators it uses, where, and which unary rules it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

from syllog.ccg.category import CONJ, Atom, Category, Functor, S, is_modifier, parse_category, target
from syllog.ccg.rules import COMBINATORS, Rule, degree, is_raised

Condition = Callable[[Category, Category], bool]


@dataclass(frozen=True)
class Grammar:
    binary: Mapping[Rule, Condition]
    unary: frozenset[tuple[Category, Category]]  # child, parent
    # Whether the attachment of a modifier before its head is a difference of reading.
    head_final: bool = False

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


def _after_forward_modifier(left: Category, right: Category) -> bool:
    return is_modifier(left) and target(left) is S and degree(left, right) == 2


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
        Rule.GENERALISED_BACKWARD: lambda left, right: (
            _before_verbal_modifier(left, right) and degree(right, left) == 2
        ),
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

_CASES = frozenset(Atom("NP", case) for case in ("ga", "o", "ni", "to"))


def is_japanese_predicate(category: Category) -> bool:
    """Whether it is a clause that lacks nothing but case-marked arguments."""
    while isinstance(category, Functor) and category.argument in _CASES:
        category = category.result
    return category is S


def _adverb_and_predicate(left: Category, right: Category) -> bool:
    return left.text == "S/S" and is_japanese_predicate(right)


def _predicate_and_auxiliary(left: Category, right: Category) -> bool:
    return right.text == r"S\S" and is_japanese_predicate(left)


JAPANESE = Grammar(
    binary={
        Rule.FORWARD_APPLICATION: _anywhere,
        Rule.BACKWARD_APPLICATION: _anywhere,
        Rule.LEFT_PUNCTUATION: _anywhere,
        Rule.RIGHT_PUNCTUATION: _anywhere,
        Rule.FORWARD_CROSSED: _adverb_and_predicate,
        Rule.GENERALISED_FORWARD: _adverb_and_predicate,
        Rule.BACKWARD_COMPOSITION: _predicate_and_auxiliary,
        Rule.GENERALISED_BACKWARD: _predicate_and_auxiliary,
    },
    unary=frozenset(
        _changes(r"S\NP[ga] S\NP[o] S", "NP[nc]/NP[nc]")  # [走っている]犬
        | _changes("S", "S/S NP[ga] NP[o]")  # [走り]、跳ぶ
        | _changes("NP[nc]", "S/S NP[nc]/NP[nc]")  # [昨日]買った; [犬]、猫
        | _changes("NP[nc]", "NP[ga] NP[o]")  # [本]読んだ
        | _changes("NP[nc]", r"S S\NP[ga]")  # 彼は[学生]
    ),
    head_final=True,
)

GRAMMARS = {"en": ENGLISH, "ja": JAPANESE}

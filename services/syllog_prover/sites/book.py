"""A rule book's meaning, arranged for deciding."""

from typing import NamedTuple

from syllog.meaning import conditions as c
from syllog.meaning.conditions import OBJECT, Condition, conjuncts
from syllog.meaning.norms import ANY_ACT, TRAVEL, Definition, Norm, ReadRule, RuleBook

AT_ANY_SPEED = "travel at any speed"  # who must not move at all must not enter anything
_HEADS = (c.OfKind, c.Among, c.Defined, c.Flag)
_CHEAPEST_FIRST = (c.OfKind, c.Among, c.HappensIn, c.Flag, c.HasValue, c.During, c.Compared, c.Not)


class Entry(NamedTuple):
    rule: ReadRule
    norm: Norm
    parts: tuple[tuple[int, Condition], ...]  # its conjuncts. Equal ones have one number throughout the book
    described: frozenset[c.Referent]  # roles whose thing it describes, and not only by what that is not
    needs_object: bool  # a duty of whoever handles something


class Book:
    """`texts` are its rules as written, by id."""

    def __init__(self, meaning: RuleBook, document: str) -> None:
        self.meaning = meaning
        self.texts = {rule.id: " ".join(document[rule.start : rule.end].split()) for rule in meaning.rules}
        self.unread = [rule for rule in meaning.rules if rule.doubts]
        self.norms: dict[str, list[Entry]] = {}
        self.definitions: dict[str, list[Definition]] = {}
        self._numbers: dict[Condition, int] = {}
        for rule in meaning.rules:
            for norm in rule.norms:
                self._add(rule, norm)
            for definition in rule.definitions:
                self.definitions.setdefault(definition.term, []).append(definition)

    def _add(self, rule: ReadRule, norm: Norm) -> None:
        parts = sorted(conjuncts(norm.condition), key=_expense)
        numbered = tuple((self._numbers.setdefault(part, len(self._numbers)), part) for part in parts)
        options = (one for part in parts for one in (part.parts if isinstance(part, c.Either) else [part]))
        described = frozenset(
            head.thing for one in options for head in conjuncts(one) if isinstance(head, _HEADS)
        )
        entry = Entry(
            rule,
            norm,
            numbered,
            described,
            norm.verb == ANY_ACT and norm.force == "duty" and OBJECT in described,
        )
        self.norms.setdefault(norm.verb, []).append(entry)
        amounts = [one.left for one in c.within(norm.condition) if isinstance(one, c.Compared)]
        if norm.verb == TRAVEL and not any(isinstance(one, c.ActMeasure) for one in amounts):
            self.norms.setdefault(AT_ANY_SPEED, []).append(entry)


def _expense(condition: Condition) -> int:
    kind = type(condition)
    return _CHEAPEST_FIRST.index(kind) if kind in _CHEAPEST_FIRST else len(_CHEAPEST_FIRST)

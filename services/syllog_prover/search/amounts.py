"""What known amounts say of one another: 35 kg is more than 20 kg, and "heavier than" carries along a chain.

Z3 decides far more, but gives no steps, and is asked about one thing at a time.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from syllog import deadline
from syllog.logic.terms import Const
from syllog.logic.vocabulary import MINUS, PLUS, TIMES, number_of
from syllog_prover.blocks import Argument, Compound

Operator: TypeAlias = Literal["<", "<=", "=", "!="]
OPERATIONS = (PLUS, MINUS, TIMES)


class Comparison(NamedTuple):
    left: Argument
    operator: Operator
    right: Argument

    def opposite(self) -> "Comparison":
        left, operator, right = self
        if operator in ("=", "!="):
            return Comparison(left, "!=" if operator == "=" else "=", right)
        return Comparison(right, "<=" if operator == "<" else "<", left)


Grounds: TypeAlias = tuple[Comparison, ...]  # the known comparisons that something rests on


class Value(NamedTuple):
    number: Fraction
    grounds: Grounds


class _Bound(NamedTuple):
    is_strict: bool
    grounds: Grounds


@lru_cache(maxsize=10_000)
def number(argument: Argument) -> Fraction | None:
    """Of a numeral, or of arithmetic on numerals."""
    if not isinstance(argument, Compound):
        return number_of(Const(argument))
    return _worked_out(argument.function, [number(part) for part in argument.arguments])


def _worked_out(function: str, parts: list[Fraction | None]) -> Fraction | None:
    known = [part for part in parts if part is not None]
    if function not in OPERATIONS or len(known) < max(2, len(parts)):
        return None
    if function == TIMES:
        return math.prod(known, start=Fraction(1))
    return known[0] + sum(known[1:]) * (1 if function == PLUS else -1)


class Amounts:
    def __init__(self, known: Iterable[Comparison]) -> None:
        self._known = dict.fromkeys(known)
        self._values: dict[Argument, Value] = {}
        # For each way (up, down) and each amount, its neighbours that way.
        self._steps: dict[tuple[bool, Argument], list[tuple[Argument, Comparison]]] = defaultdict(list)
        self._reached: dict[tuple[bool, Argument], dict[Argument, _Bound]] = {}
        waiting = [one for one in self._known if one.operator == "="]
        while len(unsolved := [one for one in waiting if not self._solve(one)]) < len(waiting):
            deadline.check()
            waiting = unsolved
        for one in self._known:
            pairs = [(one.left, one.right), (one.right, one.left)]
            for lower, upper in pairs[: {"=": 2, "!=": 0}.get(one.operator, 1)]:
                self._steps[True, lower].append((upper, one))
                self._steps[False, upper].append((lower, one))

    def value(self, amount: Argument) -> Value | None:
        if (stated := number(amount)) is not None:
            return Value(stated, ())
        if amount in self._values or not isinstance(amount, Compound) or amount.function not in OPERATIONS:
            return self._values.get(amount)
        parts = [self.value(part) for part in amount.arguments]
        result = _worked_out(amount.function, [part and part.number for part in parts])
        grounds = tuple(one for part in parts if part for one in part.grounds)
        return None if result is None else Value(result, grounds)

    def is_mentioned(self, amount: Argument) -> bool:
        return bool(self.value(amount) or self._steps.get((True, amount)) or self._steps.get((False, amount)))

    def grounds(self, wanted: Comparison) -> Grounds | None:
        """None if it is not known to hold."""
        left, operator, right = wanted
        if wanted in self._known:
            return (wanted,)
        if operator == "!=":
            return self.grounds(Comparison(left, "<", right)) or self.grounds(Comparison(right, "<", left))
        if operator == "=":
            up, down = self._at_most(left, right), self._at_most(right, left)
            return tuple(dict.fromkeys(up.grounds + down.grounds)) if up and down else None
        bound = self._at_most(left, right)
        return bound.grounds if bound and (bound.is_strict or operator == "<=") else None

    def clash(self) -> Grounds | None:
        """Comparisons that cannot all hold."""
        for one in self._known:
            deadline.check()
            if (grounds := self.grounds(one.opposite())) is not None:
                return tuple(dict.fromkeys((*grounds, one)))
        return None

    def _solve(self, equation: Comparison) -> bool:
        """Gives a value to its one unknown, which in "A is 5 kg heavier than B" may be either."""
        for amount, other in ((equation.left, equation.right), (equation.right, equation.left)):
            if self.value(amount) or not (known := self.value(other)):
                continue
            result, grounds = known.number, (*known.grounds, equation)
            if isinstance(amount, Compound) and amount.function == MINUS and len(amount.arguments) == 2:
                more, less = amount.arguments
                if part := self.value(less):
                    amount, result = more, part.number + result
                elif part := self.value(more):
                    amount, result = less, part.number - result
                else:
                    return False
                grounds = (*part.grounds, *grounds)
            self._values[amount] = Value(result, grounds)
            return True
        return False

    def _at_most(self, lower: Argument, upper: Argument) -> _Bound | None:
        """By a chain of comparisons, or by a ceiling on the one and a floor under the other."""
        above, below = self._reach(True, lower), self._reach(False, upper)
        found = [above[upper]] if upper in above else []
        ceilings = [(value, bound) for one, bound in above.items() if (value := self.value(one))]
        floors = [(value, bound) for one, bound in below.items() if (value := self.value(one))]
        if ceilings and floors:
            ceiling, up = min(ceilings, key=lambda pair: (pair[0].number, not pair[1].is_strict))
            floor, down = max(floors, key=lambda pair: (pair[0].number, pair[1].is_strict))
            if ceiling.number <= floor.number:
                is_strict = ceiling.number < floor.number or up.is_strict or down.is_strict
                found.append(_Bound(is_strict, up.grounds + ceiling.grounds + down.grounds + floor.grounds))
        return max(found, key=lambda bound: bound.is_strict, default=None)

    def _reach(self, is_upward: bool, start: Argument) -> dict[Argument, _Bound]:
        """The amounts that lie that way, as far as the first whose value is known."""
        if (reached := self._reached.get((is_upward, start))) is None:
            reached, queue = {start: _Bound(False, ())}, [start]
            for amount in queue:
                deadline.check()
                for other, step in () if self.value(amount) else self._steps.get((is_upward, amount), ()):
                    is_strict = reached[amount].is_strict or step.operator == "<"
                    if other not in reached or is_strict > reached[other].is_strict:
                        reached[other] = _Bound(is_strict, (*reached[amount].grounds, step))
                        queue.append(other)
            self._reached[is_upward, start] = reached
        return reached

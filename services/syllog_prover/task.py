"""A problem as the matcher, Z3 and the certificates all take it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from syllog.models.proving import Axiom
from syllog_prover.blocks import Statement

# The axioms, in order, by which one predicate implies another.
Link: TypeAlias = tuple[Axiom, ...]
# For each predicate, the predicates that imply it. Each implies itself, by no axiom.
Providers: TypeAlias = Mapping[str, Mapping[str, Link]]
# From a wanted predicate and those known of the same thing, to the ones that probably imply it.
Guesser: TypeAlias = Callable[[str, list[str]], Mapping[str, Link]]
Role: TypeAlias = Literal["premise", "goal", "claim", "presupposition", "postulate", "axiom", "count"]


@dataclass(eq=False, frozen=True, slots=True)
class Given:
    role: Role
    statement: Statement
    premise: int = -1
    axioms: Link = ()


@dataclass
class Task:
    premises: list[Given]
    background: list[Given]  # postulates and rules of the language
    presuppositions: list[Given]  # what the hypothesis takes for granted
    goal: Given  # the hypothesis denied: refuting it shows entailment
    claim: Given  # the hypothesis asserted: refuting it shows contradiction
    providers: Providers
    guess: Guesser | None = None
    distinct: list[str] = field(default_factory=list)
    derivable: set[str] = field(default_factory=set)  # even by rules that were left out as of no help


class OutOfTime(Exception):
    pass


class Deadline(NamedTuple):
    end: float

    @classmethod
    def after(cls, milliseconds: float) -> "Deadline":
        return cls(time.monotonic() + milliseconds / 1000)

    def check(self) -> float:
        """The seconds that are left."""
        if (left := self.end - time.monotonic()) <= 0:
            raise OutOfTime
        return left

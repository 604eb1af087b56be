"""The working state of interpretation: the formula being built, and where in it we stand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from syllog.logic.terms import TRUE, Const, Term, conjoin, exists

NOTHING = Const("Nothing")  # what a silent noun phrase denotes; an atom that mentions it is dropped

SOUGHT = Const("Sought")  # the world of things that need not exist
THEN = Const("Then")  # the time at which a description in a tale of the past held


@dataclass(slots=True)
class Drs:
    """A discourse representation structure: some things, and what is said of them."""

    variables: list[str] = field(default_factory=list)
    conditions: list[Term] = field(default_factory=list)

    def closed(self) -> Term:
        return exists(self.variables, conjoin(self.conditions)) if self.conditions else TRUE


class Context(NamedTuple):
    """The local context of a subformula."""

    bindings: dict[Term, Term]  # the composed term's variables -> the formula's terms
    upward: bool = True  # False under a negation, in a condition, or inside a count
    world: Term | None = None
    outermost: bool = True
    is_denied: bool = False  # under an odd number of negations and conditions
    is_future: bool = False
    is_consequent: bool = False  # in what follows from an "if"

    def bind(self, variable: Term, value: Term) -> "Context":
        return Context({**self.bindings, variable: value}, *self[1:])

    def inside(self, flips: bool = False) -> "Context":
        upward, is_denied = self.upward != flips, self.is_denied != flips
        return Context(self.bindings, upward, self.world, False, is_denied, *self[5:])

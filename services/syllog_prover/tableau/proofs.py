"""What the matcher records, so that a proof can be explained and checked."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from syllog.models.proving import Axiom
from syllog_prover.blocks import Argument, Bindings, Block
from syllog_prover.task import Given, Link


@dataclass(eq=False, slots=True)
class Assertion:
    """A block taken as true, with a name for each of its things."""

    block: Block
    bindings: Bindings
    reason: "Given | Instance"
    is_case: bool = False


class Fact(NamedTuple):
    predicate: str
    arguments: tuple[Argument, ...]
    source: Assertion
    position: int  # among its source's atoms


@dataclass(eq=False, slots=True)
class Clause:
    """A denied block: when its atoms hold, one of its own denials must."""

    block: Block
    source: Assertion
    position: int  # among its source's denials


class Support(NamedTuple):
    fact: Fact
    link: Link


@dataclass(eq=False, slots=True)
class Instance:
    """A clause whose atoms all hold, with the support for each in order."""

    clause: Clause
    bindings: Bindings
    supports: list[Support]
    introductions: list[Assertion]  # of its things, which no atom need mention

    def needs(self) -> list[Assertion]:
        return [self.clause.source, *(support.fact.source for support in self.supports), *self.introductions]


@dataclass(eq=False, slots=True)
class Refutation:
    """An instance all of whose alternatives fail. With no alternatives, it is itself the contradiction."""

    instance: Instance
    cases: list[tuple[Assertion, "Refutation"]] = field(default_factory=list)
    _assertions: list[Assertion] = field(default_factory=list, repr=False)

    def instances(self) -> Iterator[Instance]:
        yield self.instance
        for _, refutation in self.cases:
            yield from refutation.instances()

    def assertions(self) -> list[Assertion]:
        """All that it rests on. Ask only once its cases are complete."""
        if not self._assertions:
            seen: set[Assertion] = set()
            self._assertions = [one for step in self.instances() for one in prerequisites(step, seen)]
        return self._assertions

    def givens(self) -> list[Given]:
        return [assertion.reason for assertion in self.assertions() if isinstance(assertion.reason, Given)]

    def steps(self) -> list[Instance]:
        """Every instance in the proof: of rules, of cases, and of the denials that close them."""
        return [*(a.reason for a in self.assertions() if isinstance(a.reason, Instance)), *self.instances()]

    def links(self) -> dict[tuple[str, str, int], Link]:
        """Each use of one predicate for another: the known one, the wanted one and their arity."""
        return {
            (fact.predicate, atom.predicate, len(atom.arguments)): link
            for instance in self.steps()
            for atom, (fact, link) in zip(instance.clause.block.atoms, instance.supports, strict=True)
            if fact.predicate != atom.predicate
        }

    def axioms(self) -> list[Axiom]:
        links = [*(given.axioms for given in self.givens()), *self.links().values()]
        return [axiom for link in links for axiom in link]


def origin(assertion: Assertion) -> Given:
    """The statement that it is part of."""
    while isinstance(assertion.reason, Instance):
        assertion = assertion.reason.clause.source
    return assertion.reason


def prerequisites(instance: Instance, seen: set[Assertion]) -> list[Assertion]:
    """The assertions outside `seen` that an instance rests on, each after its own. Adds them to `seen`."""
    ordered: list[Assertion] = []
    stack = [(assertion, False) for assertion in reversed(instance.needs())]
    while stack:
        assertion, is_ready = stack.pop()
        if is_ready:
            ordered.append(assertion)
        elif assertion not in seen:
            seen.add(assertion)
            stack.append((assertion, True))
            if isinstance(assertion.reason, Instance) and not assertion.is_case:
                stack += [(needed, False) for needed in reversed(assertion.reason.needs())]
    return ordered

"""Z3, for what the matcher cannot decide: equality, arithmetic, and rules that never settle."""

from collections.abc import Sequence
from typing import Literal

import z3

from syllog import deadline
from syllog_prover.smt.smtlib import Writer
from syllog_prover.task import DISTINCT_NAMES, Given

# Counted in Z3's own steps, so that giving up does not depend on the machine's load.
RESOURCE_LIMIT = 400_000
RESOURCES_PER_STATEMENT = 4_000
_LONGEST_SECONDS = 86_400


class Solver:
    """One problem's solver. It has a context of its own: no thread shares it, and no history sways it."""

    def __init__(self, givens: Sequence[Given], distinct: Sequence[str]) -> None:
        self._context = context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=context)
        self._solver.set("rlimit", RESOURCE_LIMIT + RESOURCES_PER_STATEMENT * len(givens))
        self._has_names = len(distinct) > 1
        writer = Writer(givens)
        givens, lines = [*givens, DISTINCT_NAMES], []
        for index, given in enumerate(givens):
            deadline.check()
            formula = (
                writer.distinct(distinct)
                if given is DISTINCT_NAMES
                else writer.formula(given.statement.block)
            )
            lines.append(f"(declare-const g{index} Bool) (assert (=> g{index} {formula}))")
        self._solver.from_string("\n".join([*writer.declarations(), *lines]))
        self._switches = {given: z3.Bool(f"g{index}", context) for index, given in enumerate(givens)}

    def check(self, givens: Sequence[Given]) -> list[Given] | Literal["satisfiable", "gave_up"]:
        """If they cannot all hold, a minimal set of them that cannot."""
        core = self._core([*givens, DISTINCT_NAMES] if self._has_names else givens)
        if isinstance(core, str):
            return core
        # Axioms and assumptions are tried first, so that the proof with the fewest assumptions remains.
        for given in sorted(core, key=lambda given: not (given.axioms or given.assumption)):
            if given in core:
                smaller = self._core([other for other in core if other is not given])
                core = core if isinstance(smaller, str) else smaller
        return core

    def _core(self, givens: Sequence[Given]) -> list[Given] | Literal["satisfiable", "gave_up"]:
        self._solver.set("timeout", max(1, int(1000 * min(deadline.seconds_left(), _LONGEST_SECONDS))))
        with deadline.interruptible(self._context.interrupt):
            result = self._solver.check([self._switches[given] for given in givens])
        if result == z3.unsat:
            needed = {switch.get_id() for switch in self._solver.unsat_core()}
            return [given for given in givens if self._switches[given].get_id() in needed]
        if result == z3.sat:
            return "satisfiable"
        if deadline.seconds_left() < 0.002:  # Z3's timer counts whole milliseconds
            raise deadline.OutOfTime
        return "gave_up"

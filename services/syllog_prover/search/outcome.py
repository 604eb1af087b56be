"""What the search found."""

from dataclasses import dataclass, field

from syllog.models.proving import Axiom, Label, Reason
from syllog_prover.tableau.proofs import Refutation
from syllog_prover.task import Given


@dataclass
class Outcome:
    label: Label
    reason: Reason = "proved"
    core: list[Given] = field(default_factory=list)
    axioms: list[Axiom] = field(default_factory=list)
    refutation: Refutation | None = None
    missing: list[str] = field(default_factory=list)
    came_close: bool = False
    is_in_doubt: bool = False  # it was settled, but a sentence that was not understood may bear on that
    restated: int | None = None  # the premise that says it in the same words, where logic did not show it

    def premises(self) -> list[int]:
        if self.restated is not None:
            return [self.restated]
        return sorted({given.premise for given in self.core if given.role == "premise"})

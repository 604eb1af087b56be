"""A problem as the matcher, Z3 and the certificates all take it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from syllog.models.proving import Axiom, Name
from syllog_prover.blocks import Atom, Block, Statement

# The axioms, in order, by which one predicate implies another.
Link: TypeAlias = tuple[Axiom, ...]
# For each predicate, the predicates that imply it. Each implies itself, by no axiom.
Providers: TypeAlias = dict[str, dict[str, Link]]
# From a wanted predicate and those known of the same thing, to the ones that probably imply it.
Guesser: TypeAlias = Callable[[str, list[str]], Mapping[str, Link]]
Role: TypeAlias = Literal[
    "premise", "goal", "claim", "presupposition", "postulate", "axiom", "assumption", "count", "arithmetic"
]


@dataclass(eq=False, frozen=True, slots=True)
class Given:
    role: Role
    statement: Statement
    premise: int = -1
    axioms: Link = ()
    assumption: str = ""  # as a sentence, if it holds only while the premises do not go against it


# In a core, it stands for the assumption that the task's `distinct` names are different things.
DISTINCT_NAMES = Given(
    "assumption", Statement(Block(), {}, set(), True), assumption="Different names differ."
)


@dataclass
class Task:
    premises: list[Given]
    background: list[Given]  # postulates and rules of the language
    presuppositions: list[Given]  # what the hypothesis takes for granted
    goal: Given  # the hypothesis denied: refuting it shows entailment
    claim: Given  # the hypothesis asserted: refuting it shows contradiction
    providers: Providers
    pos: Callable[[str], str]  # a predicate's parts of speech, as letters
    guess: Guesser | None = None
    abduction: "Abduction | None" = None
    distinct: list[str] = field(default_factory=list)
    names: Mapping[str, Name] = field(default_factory=dict)
    wordings: Sequence[str] = ()  # of the premises and then the hypothesis, if they came as text
    weak_sources: frozenset[str] = frozenset()  # of axioms that cannot make the premises inconsistent
    derivable: set[str] = field(default_factory=set)  # even by rules that were left out as of no help


class Abduction(Protocol):
    """Judges words in their sentence."""

    def rules(self, task: Task) -> Iterable[Given]:
        """To try, one at a time, when no proof is found."""

    def is_other_sense(self, sentence: Sequence[Atom], atom: Atom, broader: str) -> bool:
        """Whether a link that a proof used is for another sense of the atom's word."""

"""What the judge may add to a caption: a short phrase that it suggests, or the clash of two opposites."""

from dataclasses import dataclass
from typing import ClassVar

from syllog.logic.vocabulary import SUBJECT
from syllog_prover.abduction.gaps import Gap, Subgoal, content_words, is_word
from syllog_prover.abduction.standards import NEVER, Standard, Thresholds
from syllog_prover.blocks import Atom
from syllog_prover.predicates import is_verb, lemma_of
from syllog_prover.task import Task

_LEAST_FOR_A_WORD, _LEAST_FOR_A_PHRASE, _LEAST_UNDER_NEGATION = 0.9, 0.95, 0.98
# The judge tends to take qualities that go together, such as bulky and heavy, for the same.
_LEAST_FOR_A_MODIFIER = 0.98
_LEAST_FOR_OPPOSITES = 0.985
# One picture often holds a dog that sits and a dog that runs.
_POSTURES = frozenset(("sit", "stand", "lie", "rest", "lounge", "sleep", "idle"))


@dataclass
class CaptionStandard(Standard):
    #: Whether only `same_scene` made two indefinites one thing.
    has_merged: bool
    most_words: ClassVar[int] = 2
    identifies_things: ClassVar[bool] = True

    def may_ask(self, subgoal: Subgoal, lacking: list[Atom]) -> bool:
        return len(lacking) <= self.most_words

    def thresholds(self, gap: Gap, subgoal: Subgoal, task: Task) -> Thresholds:
        implies = _LEAST_FOR_A_WORD if len(gap.missing) == 1 else _LEAST_FOR_A_PHRASE
        if all(self.pos(atom.predicate) in ("a", "r") for atom in gap.missing):
            implies = _LEAST_FOR_A_MODIFIER
        if not subgoal.is_hypothesis:
            implies = _LEAST_UNDER_NEGATION
        if any(self._is_no_paraphrase(gap.replaced, atom) for atom in content_words(gap.missing)):
            implies = NEVER
        return Thresholds(implies, _LEAST_FOR_OPPOSITES if self._is_of_one_thing(gap, task) else NEVER)

    def _is_no_paraphrase(self, known: list[Atom], wanted: Atom) -> bool:
        """An opposite, or a narrower noun: a snake need not be a python, though the judge may think so."""
        if self.pos(wanted.predicate) == "n":
            for word, things in known:
                kinship = self.wordnet.kinship(f"{lemma_of(word)}.n", f"{lemma_of(wanted.predicate)}.n")
                down = kinship.downward
                if (
                    things == wanted.arguments
                    and down
                    and down.steps
                    and not down.rank
                    and not kinship.upward
                ):
                    return True
        return self.proposed(known, wanted).excludes < NEVER

    def _is_of_one_thing(self, gap: Gap, task: Task) -> bool:
        """Whether the captions differ in one place alone, and in a way that two things would not explain."""
        known, wanted = ([atom for atom in atoms if is_word(atom)] for atoms in (gap.unused, gap.missing))
        if not known or known != gap.replaced or len({atom.arguments[0] for atom in wanted}) > 1:
            return False
        words = content_words(known + wanted)
        if any(self.pos(atom.predicate) == "n" for atom in words):
            return False
        subjects = {atom.arguments[1] for atom in gap.known if atom.predicate == SUBJECT}
        if not self.has_merged and subjects <= task.claim.statement.constants:
            return True
        is_posture = any(is_verb(a.predicate) and lemma_of(a.predicate) in _POSTURES for a in words)
        return bool(words) and not is_posture and wanted[0].arguments[0] not in subjects

"""Asks the judge whether what is known implies or excludes the few words that a proof lacks.

An answer becomes a rule about that one sentence. The prover then tries again, and may still find no proof.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from syllog import deadline
from syllog.logic.vocabulary import OBJECT, OPAQUE_JOINT, SUBJECT, TENSES
from syllog.models.proving import Axiom
from syllog_prover.abduction import wording
from syllog_prover.abduction.gaps import (
    GROUP,
    MOST_ATOMS,
    Gap,
    Subgoal,
    best_match,
    content_words,
    events_of,
    is_word,
    subgoals,
    things_of,
)
from syllog_prover.abduction.standards import Standard, Thresholds
from syllog_prover.blocks import Argument, Atom, Block, Statement, is_variable
from syllog_prover.kbc.judge.model import Judge
from syllog_prover.predicates import is_verb
from syllog_prover.task import Given, Task

SOURCE = "judge"
_MOST_SUBGOALS = 4
_LEAST_FOR_A_SENSE = 0.5


@dataclass
class PhraseAbducer:
    judge: Judge
    standard: Standard

    def rules(self, task: Task) -> Iterator[Given]:
        for subgoal in islice(subgoals(task), _MOST_SUBGOALS):
            deadline.check()
            if self._is_near(subgoal, task) and self._is_lexical(gap := best_match(subgoal, task.providers)):
                least = self.standard.thresholds(gap, subgoal, task)
                if not subgoal.is_hypothesis:
                    least = Thresholds(least.implies)
                if least != Thresholds() and (rule := self._judged(gap, subgoal.texts, least)):
                    yield rule

    def is_other_sense(self, sentence: Sequence[Atom], atom: Atom, broader: str) -> bool:
        """Whether the atom's word fails, in its sentence, to be the `broader` one that WordNet gives."""
        if len(sentence) > MOST_ATOMS or not self.standard.is_doubtful(sentence, atom, broader):
            return False
        wanted = [Atom(broader, atom.arguments) if one == atom else one for one in sentence]
        gap = Gap(list(sentence), wanted, {one: one for one in sentence if one != atom})
        known, wanted = wording.in_focus(gap)
        return (
            self.judge.judge(*wording.sentences(known, wanted, self.standard.pos)).implies
            < _LEAST_FOR_A_SENSE
        )

    def _is_near(self, subgoal: Subgoal, task: Task) -> bool:
        if max(len(subgoal.known), len(subgoal.wanted)) > MOST_ATOMS:
            return False
        stated = {atom.predicate for atom in subgoal.known}
        lacking = [a for a in content_words(subgoal.wanted) if stated.isdisjoint(task.providers[a.predicate])]
        return self.standard.may_ask(subgoal, lacking) and all(
            map(self._is_actual, subgoal.known + subgoal.wanted)
        )

    def _is_actual(self, atom: Atom) -> bool:
        """What is only tried, alleged or allowed has its world as one more argument."""
        if len(atom.arguments) == 2 and is_word(atom):
            return not is_verb(atom.predicate) and "n" not in self.standard.pos(atom.predicate)
        return 1 <= len(atom.arguments) <= 2

    def _is_lexical(self, gap: Gap) -> bool:
        """Whether words alone are missing. Who does what, when and how many is never guessed."""
        if not (gap.supports and any(map(is_word, gap.missing)) and any(map(is_word, gap.unused))):
            return False
        words = content_words(gap.missing)
        # A toy gun is no weapon, whatever the judge may think.
        drops_opaque = _has_opaque(gap.replaced) and not _has_opaque(words) and len(words) < 2
        if len(words) > self.standard.most_words or drops_opaque:
            return False
        return all(_may_be_guessed(atom, gap) for atom in gap.missing)

    def _judged(self, gap: Gap, texts: tuple[str, str] | None, least: Thresholds) -> Given | None:
        known, wanted = wording.in_focus(gap)
        if not known:
            return None
        implies, excludes = self.judge.judge(*(texts or wording.sentences(known, wanted, self.standard.pos)))
        head, tail = _phrase(gap.replaced or [a for a in gap.unused if a in known]), _phrase(gap.missing)
        if implies >= least.implies:
            axiom = Axiom(head=head, relation="paraphrase", tail=tail, score=implies, source=SOURCE)
            return _rule(known, gap.missing, axiom)
        if excludes >= least.excludes:
            own = set(things_of(wanted)) if self.standard.identifies_things else events_of(wanted)
            axiom = Axiom(head=head, relation="antonym", tail=tail, score=excludes, source=SOURCE)
            return _rule(known + _renamed(wanted, own), [], axiom)
        return None


def _may_be_guessed(atom: Atom, gap: Gap) -> bool:
    old = set(things_of(gap.known))
    if not all(thing in old or is_variable(thing) for thing in atom.arguments):
        return False
    is_new = atom.arguments[0] not in old
    if is_word(atom):
        return len(atom.arguments) == 1 or Atom(atom.predicate, atom.arguments[::-1]) not in gap.known
    if atom.predicate == OBJECT:
        is_reworded = any(one.arguments[0] == atom.arguments[0] for one in gap.replaced)
        return (is_new or is_reworded) and Atom(SUBJECT, atom.arguments) not in gap.known
    return is_new and atom.predicate in (SUBJECT, GROUP, *TENSES)


def _has_opaque(atoms: Sequence[Atom]) -> bool:
    return any(OPAQUE_JOINT in atom.predicate for atom in atoms)


def _phrase(atoms: Sequence[Atom]) -> str:
    return " ".join(dict.fromkeys(wording.spoken(atom.predicate) for atom in atoms if is_word(atom)))


def _renamed(atoms: list[Atom], own: set[Argument]) -> list[Atom]:
    names = {thing: f"?other{index}" for index, thing in enumerate(things_of(atoms)) if thing in own}
    return [Atom(name, tuple([names.get(thing, thing) for thing in things])) for name, things in atoms]


def _rule(body: list[Atom], head: list[Atom], axiom: Axiom) -> Given:
    """With no head, the body cannot hold."""
    universal = [str(thing) for thing in things_of(body) if is_variable(thing)]
    new = [str(thing) for thing in things_of(head) if is_variable(thing) and thing not in universal]
    block = Block(denials=[Block(universal, body, [Block(new, head)] if head else [])])
    predicates = {atom.predicate: len(atom.arguments) for atom in body + head}
    constants = {str(thing) for thing in things_of(body + head) if not is_variable(thing)}
    return Given("axiom", Statement(block, predicates, constants, True), axioms=(axiom,))

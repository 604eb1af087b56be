"""When the judge is asked, and how sure it must be. By default it only confirms another source."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import NOW, OPAQUE_JOINT, SUBJECT
from syllog_prover.abduction.gaps import Gap, Subgoal, content_words
from syllog_prover.blocks import Atom
from syllog_prover.kbc.model import KbcModel
from syllog_prover.predicates import is_compound, is_verb, lemma_of
from syllog_prover.task import Task

NEVER = 2.0
_LEAST_FOR_A_KIND, _LEAST_FOR_A_LINK, _LEAST_FOR_OPPOSITES = 0.9, 0.95, 0.95
_MOST_STEPS = 1
_MACHINES = ("machine", "device", "equipment")
# Things that do what people and animals do, so that their verbs have the usual senses.
_MOVERS = frozenset(("vehicle.n", "conveyance.n", "automaton.n", "organism.n"))


class Thresholds(NamedTuple):
    implies: float = NEVER
    excludes: float = NEVER


@dataclass
class Standard:
    wordnet: WordNetLexicon
    model: KbcModel
    pos: Callable[[str], str]
    most_words: ClassVar[int] = 1
    #: Whether two descriptions that differ in one word are taken to be of the same things.
    identifies_things: ClassVar[bool] = False

    def may_ask(self, subgoal: Subgoal, lacking: list[Atom]) -> bool:
        """A quick test, before any matching."""
        known = content_words(subgoal.known)
        if not lacking:  # some other thing may be the person that the walker is wanted to be
            return any(_names_two_kinds(self.wordnet, atom.predicate) for atom in known)
        return len(lacking) == 1 and self.proposed(known, lacking[0]) != Thresholds()

    def thresholds(self, gap: Gap, subgoal: Subgoal, task: Task) -> Thresholds:
        if len(gap.missing) != 1 or any(OPAQUE_JOINT in atom.predicate for atom in gap.replaced):
            return Thresholds()
        (wanted,) = gap.missing
        least = self.proposed([atom for atom in gap.replaced if atom.arguments == wanted.arguments], wanted)
        # A door that was opened may have been closed too.
        is_at_once = not is_verb(wanted.predicate) or Atom(NOW, wanted.arguments) in gap.wanted
        return least if is_at_once else Thresholds(least.implies)

    def is_doubtful(self, sentence: Sequence[Atom], atom: Atom, broader: str) -> bool:
        """Whether a link may be for another sense: from a crane to a bird, or a motor's running to travel."""
        if not is_verb(atom.predicate):
            return _is_contested(self.wordnet, lemma_of(atom.predicate), lemma_of(broader))
        doers = [
            one.arguments[1:]
            for one in sentence
            if one.predicate == SUBJECT and one.arguments[:1] == atom.arguments
        ]
        nouns = [
            one.predicate for one in sentence if one.arguments in doers and not is_compound(one.predicate)
        ]
        is_of_a_machine = any(
            self.pos(noun) == "n" and _is_fixture(self.wordnet, lemma_of(noun)) for noun in nouns
        )
        return is_of_a_machine and len(set(self.wordnet.domains(f"{lemma_of(atom.predicate)}.v"))) > 1

    def proposed(self, known: list[Atom], wanted: Atom) -> Thresholds:
        """For the links that WordNet or ComplEx sees from any of the known words."""
        letters, found = self.pos(wanted.predicate), [Thresholds()]
        for word, _ in known:
            pos = next((letter for letter in self.pos(word) if letter in letters and letter != "p"), None)
            if pos and not is_compound(word) and not is_compound(wanted.predicate):
                found.append(
                    _proposed(self.wordnet, self.model, lemma_of(word), lemma_of(wanted.predicate), pos)
                )
        return Thresholds(min(one.implies for one in found), min(one.excludes for one in found))


@lru_cache(maxsize=20_000)
def _proposed(wordnet: WordNetLexicon, model: KbcModel, one: str, other: str, pos: str) -> Thresholds:
    if pos == "n":
        is_kind = _names_two_kinds(wordnet, one) and (
            other in _MACHINES or wordnet.kinship(f"{one}.n", f"{other}.n").upward
        )
        return Thresholds(_LEAST_FOR_A_KIND if is_kind or _is_contested(wordnet, one, other) else NEVER)
    (score,) = model.score([(one, "antonym", other)])
    if f"{other}.{pos}" in wordnet.antonyms(f"{one}.{pos}") or (score or 0) >= (
        model.thresholds["antonym"] or NEVER
    ):
        return Thresholds(excludes=_LEAST_FOR_OPPOSITES)
    kinship = wordnet.kinship(f"{one}.{pos}", f"{other}.{pos}")
    up, down = kinship.upward, kinship.downward
    is_broader = up and up.steps <= _MOST_STEPS and not kinship.is_unmeant and not (down and down.steps)
    return Thresholds(_LEAST_FOR_A_LINK if is_broader else NEVER)


@lru_cache(maxsize=20_000)
def _names_two_kinds(wordnet: WordNetLexicon, noun: str) -> bool:
    return wordnet.is_contested(noun)


def _is_contested(wordnet: WordNetLexicon, noun: str, kind: str) -> bool:
    found = wordnet.implications(f"{noun}.n").get(f"{kind}.n")
    return found is not None and found.is_contested


def _is_fixture(wordnet: WordNetLexicon, noun: str) -> bool:
    kinds = wordnet.implications(f"{noun}.n")
    return "artifact.n" in kinds and _MOVERS.isdisjoint([f"{noun}.n", *kinds])

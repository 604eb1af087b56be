"""The knowledge that one problem needs: links between its predicates, and the rules that could matter.

A rule matters if its words can be reached from what is asserted, and if it leads to a word of some denial
whose other words can be reached too. Most problems have no such denial, and get no rule at all.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from syllog import deadline
from syllog.logic.vocabulary import PRESENT_TENSES
from syllog_prover.blocks import Block, Statement, is_lexical
from syllog_prover.knowledge import rules
from syllog_prover.knowledge.base import Knowledge
from syllog_prover.knowledge.mentions import Mentions
from syllog_prover.knowledge.rules import Rule, RuleIndex
from syllog_prover.predicates import at_least, is_verb, numeral_of, size_of
from syllog_prover.task import Link

_ROUNDS = 3  # the longest chain of rules that each bring a new word


@dataclass
class _Polarity:
    """The words that some statements can make true, and the words of each of their conditions."""

    asserted: set[str] = field(default_factory=set)
    conditions: list[set[str]] = field(default_factory=list)

    def add(self, block: Block, holds: bool) -> "_Polarity":
        words = {atom.predicate for atom in block.atoms if is_lexical(atom.predicate)}
        if holds:
            self.asserted |= words
        else:
            self.conditions.append({atom.predicate for atom in block.atoms})
        for denial in block.denials:
            self.add(denial, not holds)
        return self


class Theory:
    def __init__(
        self,
        known: Sequence[Statement],
        goal: Statement,
        claim: Statement,
        parts_of_speech: Mapping[str, str],
        knowledge: Knowledge,
    ) -> None:
        """`goal` and `claim` are the hypothesis, as it is to be proved and as it is to be refuted."""
        self._tagged = {word: letters.replace("v", "") for word, letters in parts_of_speech.items()}
        self._knowledge, self._links = knowledge, knowledge.links
        self._stated: dict[str, int] = {}
        self._implied: dict[str, frozenset[str]] = {}
        for statement in (*known, goal, claim):
            self._stated |= statement.predicates
        self._ties: set[str] = set()  # the prepositions of the candidate rules
        mentions = Mentions([*known, claim], self._stated, self.pos, self._links)
        linked = self._reached(filter(is_lexical, self._stated))
        available = set(linked)
        candidates = self._candidates(knowledge.instances(mentions), knowledge.phrases, available)
        # The laws of an order matter only if some sentence speaks of it.
        candidates = [rule for rule in candidates if not rule.is_of_order or rule.needs <= linked]
        candidates, self.givens = knowledge.with_exclusions(mentions, candidates, linked, available)
        # That "left of" excludes "right of" follows from their being converses, and is slower to check.
        if converses := {rule.ties for rule in candidates if rule.invents and rules.is_converse(rule)}:
            self.givens = [g for g in self.givens if frozenset(g.statement.predicates) not in converses]

        common = _Polarity()
        for statement in (*known, *(given.statement for given in self.givens)):
            common.add(statement.block, True)
        chosen: dict[Rule, None] = {}
        #: The words that the premises could supply, whether or not the rules for them were taken.
        self.derivable = self._choose(candidates, common, _Polarity().add(goal.block, False), chosen)
        self._choose(candidates, common, _Polarity().add(claim.block, True), chosen)
        self.givens += map(rules.given, chosen)

    def pos(self, predicate: str) -> str:
        if known := self._tagged.get(predicate):
            return known
        if is_verb(predicate):
            return "v"
        arity = self._stated.get(predicate, 2 if predicate in self._ties else 1)
        return "p" if arity != 1 else self._links.usual_pos(predicate)

    def providers(self) -> dict[str, dict[str, Link]]:
        used = [*self._stated, *(word for given in self.givens for word in given.statement.predicates)]
        providers: dict[str, dict[str, Link]] = {predicate: {predicate: ()} for predicate in used}
        for predicate in filter(is_lexical, providers):
            for other in self._implied_by(predicate).intersection(providers):
                if other != predicate and (
                    chain := self._links.implied(predicate, self.pos(predicate)).get(other)
                ):
                    providers[other][predicate] = tuple([step.axiom() for step in chain])
        for stronger, weaker in combinations([tense for tense in PRESENT_TENSES if tense in providers], 2):
            providers[weaker][stronger] = ()
        self._knowledge.add_links(providers)
        sizes = {p: size_of(p) or 0 for p in providers if numeral_of(p)}
        for smaller, size in sizes.items():
            providers[smaller] |= {larger: () for larger, other in sizes.items() if other >= size}
        return providers

    def _implied_by(self, predicate: str) -> frozenset[str]:
        if (found := self._implied.get(predicate)) is None:
            deadline.check()
            found = self._links.surely_implied(predicate, pos := self.pos(predicate))
            if predicate in self._stated:
                asked = self._stated.keys() & self._links.implied(predicate, pos).keys()
                found = found if asked <= found else found | asked
            self._implied[predicate] = found
        return found

    def _reached(self, predicates: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        for predicate in predicates:
            reached |= self._implied.get(predicate) or self._implied_by(predicate)
            if numeral_of(predicate):
                reached.update(filter(numeral_of, [at_least(2), *self._stated]))
        return reached

    def _candidates(self, instances: Iterable[Rule], phrases: RuleIndex, available: set[str]) -> list[Rule]:
        """The rules whose words are within reach of the problem's. Adds what they reach to `available`."""
        waiting, found, fresh = list(dict.fromkeys(instances)), [], available
        for _ in range(_ROUNDS):
            for word in sorted(fresh & phrases.keys()):
                waiting += phrases[word]
            given: set[str] = set()
            later = []
            deadline.check()
            for rule in waiting:
                if not rule.needs <= available:
                    later.append(rule)
                elif not rule.invents or self._is_asked_for(rule):
                    found.append(rule)
                    given |= rule.gives
                    self._ties |= rule.ties
            waiting = later
            if not (fresh := self._reached(given) - available):
                break
            available |= fresh
        return found

    def _choose(
        self, candidates: list[Rule], common: _Polarity, own: _Polarity, chosen: dict[Rule, None]
    ) -> set[str]:
        """Adds the rules that could help to refute these statements, and returns the words within reach."""
        conditions = common.conditions + own.conditions
        if not conditions and all(rule.head for rule in candidates):
            return set()
        reached, usable = self._reached(common.asserted | own.asserted), []
        for _ in range(_ROUNDS):
            usable = [rule for rule in candidates if rule.needs <= reached]
            if not (fresh := {word for rule in usable for word in rule.gives} - reached):
                break
            reached |= self._reached(fresh)
        wanted = {word for words in conditions if self._may_be_met(words, reached) for word in words}
        while ready := [r for r in usable if not r.head or (wanted and self._leads_to(r, wanted))]:
            deadline.check()
            chosen |= dict.fromkeys(ready)
            wanted.update(*(rule.needs for rule in ready))
            usable = [rule for rule in usable if rule not in ready]
        return reached

    def _may_be_met(self, words: set[str], reached: set[str]) -> bool:
        """Sizes may also come from counting names."""
        return all(not is_lexical(word) or numeral_of(word) for word in words - reached)

    def _is_asked_for(self, rule: Rule) -> bool:
        """A beach has sand, but that is worth saying only if some sentence speaks of sand."""
        return any(not self._implied_by(word).isdisjoint(self._stated) for word in rule.invents)

    def _leads_to(self, rule: Rule, wanted: set[str]) -> bool:
        """By a word of its head, or by a more general one that its body does not give anyway."""
        if not wanted.isdisjoint(rule.gives):
            return True
        return any(
            all(other not in self._implied_by(needed) for needed in rule.needs)
            for word in rule.gives
            for other in wanted.intersection(self._implied_by(word))
        )

"""Which predicates a predicate implies, by chains of axioms from any of the sources."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from syllog.logic.vocabulary import COMPOUND_PREFIX, symbol_for, word_for
from syllog.models.proving import Axiom
from syllog_prover.blocks import VERB
from syllog_prover.knowledge.wordnet import WordNetLexicon


class Step(NamedTuple):
    """An axiom before it is needed. A word implies hundreds of others, and a proof uses one or two."""

    head: str
    relation: str
    tail: str
    score: float
    source: str

    def axiom(self) -> Axiom:
        return Axiom(**self._asdict())


Chain = tuple[Step, ...]


def word_of(predicate: str) -> str:
    return word_for(predicate.removesuffix(VERB))


class Links:
    """Listed axioms, and WordNet if given. Parts of speech are letters from n, v, a, r, or p for others."""

    def __init__(self, axioms: Sequence[Axiom], wordnet: WordNetLexicon | None) -> None:
        self.axioms = axioms
        self.wordnet = wordnet
        self._above: dict[str, list[tuple[str, Step]]] = defaultdict(list)
        self._opposed: dict[str, list[tuple[str, Step]]] = defaultdict(list)
        for axiom in axioms:
            step = Step(axiom.head, axiom.relation, axiom.tail, axiom.score, axiom.source)
            table = self._opposed if axiom.relation in ("antonym", "complement") else self._above
            if axiom.relation != "hyponym":
                table[axiom.head].append((axiom.tail, step))
            if axiom.relation != "hypernym":
                table[axiom.tail].append((axiom.head, step))
        self.multiwords = {word for axiom in axioms for word in (axiom.head, axiom.tail) if "_" in word}
        self.implied = lru_cache(maxsize=10_000)(self._implied)

    def usual_pos(self, predicate: str) -> str:
        """For a word that no sentence has tagged, as in a rule or a bare formula."""
        return self.wordnet.usual_pos(word_of(predicate)) if self.wordnet else "p"

    def may_be_verb(self, predicate: str) -> bool:
        return self.wordnet is None or f"{word_of(predicate)}.v" in self.wordnet

    def may_be_person(self, name: str) -> bool:
        """ "Ann" may, and "Paris" may not."""
        return not {"location", "organization"} & self.implied(name, "n").keys()

    def opposites(self, predicate: str, pos: str) -> list[tuple[str, Step]]:
        word = word_of(predicate)
        found = list(self._opposed.get(word, ()))
        for letter in pos.replace("n", "") if self.wordnet else "":  # "parent" does not exclude "child"
            for other in self.wordnet.antonyms(f"{word}.{letter}") if self.wordnet else ():
                found.append((other[:-2], Step(word, "antonym", other[:-2], 0.95, "wordnet")))
        return [(_like(predicate, other), step) for other, step in found]

    def _implied(self, predicate: str, pos: str) -> dict[str, Chain]:
        word = word_of(predicate)
        if word.startswith(COMPOUND_PREFIX):
            noun = word.removeprefix(COMPOUND_PREFIX)
            found = {COMPOUND_PREFIX + other: chain for other, chain in self._chains(noun, "n").items()}
        else:
            found = {_like(predicate, other): chain for other, chain in self._chains(word, pos).items()}
        return found | {predicate: ()}

    def _chains(self, word: str, pos: str) -> dict[str, Chain]:
        """Breadth first, so each chain is a shortest one. WordNet never follows itself: senses would drift."""
        chains: dict[str, Chain] = {word: ()}
        queue = [word]
        for current in queue:
            chain = chains[current]
            steps = list(self._above.get(current, ()))
            if not any(step.source == "wordnet" for step in chain):
                steps += self._from_wordnet(current, pos)
            for other, step in steps:
                is_drifting = step.source == "bundled" and any(earlier.score < 0.95 for earlier in chain)
                if other not in chains and not is_drifting:
                    chains[other] = (*chain, step)
                    queue.append(other)
        return chains

    def _from_wordnet(self, word: str, pos: str) -> Iterable[tuple[str, Step]]:
        for letter in pos if self.wordnet else "":
            for other, (relation, score) in self.wordnet.implications(f"{word}.{letter}").items():  # type: ignore[union-attr]
                yield other[:-2], Step(word, relation, other[:-2], score, "wordnet")


def _like(predicate: str, word: str) -> str:
    return symbol_for(word) + VERB if predicate.endswith(VERB) else symbol_for(word)

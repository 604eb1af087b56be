"""Which predicates a predicate implies, by chains of axioms from any of the sources."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from syllog.logic.vocabulary import COMPOUND_PREFIX, symbol_for, word_for
from syllog.models.proving import Axiom
from syllog_prover.blocks import VERB
from syllog_prover.knowledge.rules import SCENE
from syllog_prover.knowledge.wordnet import WordNetLexicon


class Step(NamedTuple):
    """An axiom before it is needed. A word implies hundreds of others, and a proof uses one or two."""

    head: str
    relation: str
    tail: str
    score: float
    source: str

    def axiom(self) -> Axiom:
        return _axiom(self)


@lru_cache(maxsize=10_000)
def _axiom(step: Step) -> Axiom:
    return Axiom(**step._asdict())


_SURE, _SURE_VERB = 0.9, 0.95
_BUNDLED = ("bundled", SCENE)

Chain = tuple[Step, ...]
Table = dict[str, list[tuple[str, Step]]]


def word_of(predicate: str) -> str:
    return word_for(predicate.removesuffix(VERB))


class Links:
    """Listed axioms, and WordNet if given. Parts of speech are letters from n, v, a, r, or p for others."""

    def __init__(
        self, axioms: Sequence[Axiom], wordnet: WordNetLexicon | None, base: "Links | None" = None
    ) -> None:
        """With a `base`, the axioms come on top of its own, and what it has worked out is reused."""
        self.wordnet, self._base = wordnet, base
        above: dict[str, list[tuple[str, Step]]] = {}
        opposed: dict[str, list[tuple[str, Step]]] = {}
        for axiom in axioms:
            step = Step(axiom.head, axiom.relation, axiom.tail, axiom.score, axiom.source)
            table = opposed if axiom.relation in ("antonym", "complement") else above
            if axiom.relation != "hyponym":
                table.setdefault(axiom.head, []).append((axiom.tail, step))
            if axiom.relation != "hypernym":
                table.setdefault(axiom.tail, []).append((axiom.head, step))
        self._own_heads = set(above)
        self._above: Table = _joined(above, base._above) if base else above
        self._opposed: Table = _joined(opposed, base._opposed) if base else opposed
        multiwords = {word: a.source for a in axioms for word in (a.head, a.tail) if "_" in word}
        self._multiwords: dict[str, str] = (base._multiwords if base else {}) | multiwords
        self.implied = lru_cache(maxsize=10_000)(self._implied)
        self.surely_implied = lru_cache(maxsize=10_000)(self._surely_implied)
        self.opposites = lru_cache(maxsize=10_000)(self._opposites)
        self._chains = lru_cache(maxsize=10_000)(self._find_chains)

    def lister(self, multiword: str, pos: str) -> str | None:
        """The source that has it as an entry, if any does."""
        if self.wordnet and f"{multiword}.{pos}" in self.wordnet:
            return "wordnet"
        return self._multiwords.get(multiword)

    def usual_pos(self, predicate: str) -> str:
        """For a word that no sentence has tagged, as in a rule or a bare formula."""
        if self.wordnet is None:
            return "p"
        word = word_of(predicate)
        if (pos := self.wordnet.usual_pos(word)) == "p" and word in self._above:
            return self.wordnet.usual_pos(self._above[word][0][0])
        return pos

    def may_be_verb(self, predicate: str) -> bool:
        return self.wordnet is None or f"{word_of(predicate)}.v" in self.wordnet

    def may_be_person(self, name: str) -> bool:
        """ "Ann" may, and "Paris" may not."""
        return not {"location", "organization"} & self.implied(name, "n").keys()

    def _opposites(self, predicate: str, pos: str) -> list[tuple[str, Step]]:
        word = word_of(predicate)
        found = list(self._opposed.get(word, ()))
        for letter in pos.replace("n", "") if self.wordnet else "":  # "parent" does not exclude "child"
            for other in self.wordnet.antonyms(f"{word}.{letter}") if self.wordnet else ():
                found.append((other[:-2], Step(word, "antonym", other[:-2], 0.95, "wordnet")))
        return [(_like(predicate, other), step) for other, step in found]

    def _implied(self, predicate: str, pos: str) -> dict[str, Chain]:
        word = word_of(predicate)
        key = (word.removeprefix(COMPOUND_PREFIX), "n") if word.startswith(COMPOUND_PREFIX) else (word, pos)
        if self._base and self._own_heads.isdisjoint(self._base._chains(*key)):
            return self._base.implied(predicate, pos)
        if word.startswith(COMPOUND_PREFIX):
            found = {COMPOUND_PREFIX + other: chain for other, chain in self._chains(*key).items()}
        else:
            found = {_like(predicate, other): chain for other, chain in self._chains(*key).items()}
        return found | {predicate: ()}

    def _surely_implied(self, predicate: str, pos: str) -> frozenset[str]:
        """In first senses only. A rarer one is believed if a sentence asks for it, and sets off no rule."""
        least = _SURE_VERB if pos == "v" else _SURE
        chains = self.implied(predicate, pos).items()
        return frozenset(
            o for o, chain in chains if all(s.source != "wordnet" or s.score >= least for s in chain)
        )

    def _find_chains(self, word: str, pos: str) -> dict[str, Chain]:
        """Breadth first, so each chain is a shortest one."""
        chains: dict[str, Chain] = {word: ()}
        queue = [word]
        for current in queue:
            chain = chains[current]
            for other, step in self._steps(current, pos, chain):
                if other not in chains:
                    chains[other] = (*chain, step)
                    queue.append(other)
        return chains

    def _steps(self, word: str, pos: str, chain: Chain) -> list[tuple[str, Step]]:
        """Those that may follow a chain. Each change of source could change the sense, so few are allowed."""
        steps = self._above.get(word, [])
        is_bundled = any(step.source in _BUNDLED for step in chain)
        if any(step.source == "wordnet" for step in chain):
            is_drifting = is_bundled or any(map(_may_drift, chain))
            return [found for found in steps if not (is_drifting and found[1].source in _BUNDLED)]
        # WordNet's adjectives have no hierarchy to go on in: "colored" does not lead to "black".
        if "a" in pos and any(step.relation != "synonym" for step in chain):
            return steps
        found = self._from_wordnet(word, pos)
        return [*steps, *(one for one in found if not is_bundled or _keeps_sense(one[1]))]

    def _from_wordnet(self, word: str, pos: str) -> Iterable[tuple[str, Step]]:
        for letter in pos if self.wordnet else "":
            for other, (relation, score) in self.wordnet.implications(f"{word}.{letter}").items():  # type: ignore[union-attr]
                yield other[:-2], Step(word, relation, other[:-2], score, "wordnet")


def _keeps_sense(step: Step) -> bool:
    return step.score >= (_SURE if step.relation == "hypernym" else _SURE_VERB)


def _may_drift(step: Step) -> bool:
    """A young woman is a girl in one sense, and a girl is a child in another."""
    return step.score < _SURE_VERB or (
        step.source == "wordnet" and "_" in step.head and step.relation == "synonym"
    )


def _joined(own: Table, base: Table) -> Table:
    return base | {word: [*steps, *base.get(word, ())] for word, steps in own.items()}


@lru_cache(maxsize=50_000)
def _symbol(word: str) -> str:
    return symbol_for(word)


def _like(predicate: str, word: str) -> str:
    return _symbol(word) + VERB if predicate.endswith(VERB) else _symbol(word)

"""The taxonomy of words, as links between a problem's predicates."""

from functools import lru_cache

from syllog.lexical.taxonomy.links import Chain, Step, Taxonomy, is_sure
from syllog.logic.vocabulary import symbol_for
from syllog_prover.predicates import as_verb, compound, is_compound, is_verb, lemma_of


class Links:
    """Parts of speech are letters from n, v, a, r, or p for others."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy, self.wordnet, self.lister = taxonomy, taxonomy.wordnet, taxonomy.lister
        self.implied = lru_cache(maxsize=10_000)(self._implied)
        self.surely_implied = lru_cache(maxsize=10_000)(self._surely_implied)
        self.opposites = lru_cache(maxsize=10_000)(self._opposites)

    def usual_pos(self, predicate: str) -> str:
        return self.taxonomy.usual_pos(lemma_of(predicate))

    def may_be_verb(self, predicate: str) -> bool:
        return self.wordnet is None or f"{lemma_of(predicate)}.v" in self.wordnet

    def _opposites(self, predicate: str, pos: str) -> list[tuple[str, Step]]:
        found = self.taxonomy.opposites(lemma_of(predicate), pos)
        return [(_like(predicate, other), step) for other, step in found]

    def _implied(self, predicate: str, pos: str) -> dict[str, Chain]:
        chains = self.taxonomy.chains(lemma_of(predicate), "n" if is_compound(predicate) else pos)
        found = {_like(predicate, other): chain for other, chain in chains.items()}
        return found | {predicate: ()}

    def _surely_implied(self, predicate: str, pos: str) -> frozenset[str]:
        """In first senses only. A rarer one is believed if a sentence asks for it, and sets off no rule."""
        return frozenset(
            other for other, chain in self.implied(predicate, pos).items() if is_sure(chain, pos)
        )


@lru_cache(maxsize=8)
def links_of(taxonomy: Taxonomy) -> Links:
    return Links(taxonomy)


def _like(predicate: str, word: str) -> str:
    """The word as a predicate of the same kind."""
    if is_compound(predicate):
        return compound(word)
    return as_verb(symbol_for(word)) if is_verb(predicate) else symbol_for(word)

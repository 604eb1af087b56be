"""The taxonomy of words, as links between a problem's predicates."""

from functools import lru_cache

from syllog.lexical.taxonomy.links import Chain, Step, Taxonomy, is_sure
from syllog.logic.vocabulary import COMPOUND_PREFIX, symbol_for, word_for
from syllog_prover.blocks import VERB


def word_of(predicate: str) -> str:
    return word_for(predicate.removesuffix(VERB))


class Links:
    """Parts of speech are letters from n, v, a, r, or p for others."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy, self.wordnet, self.lister = taxonomy, taxonomy.wordnet, taxonomy.lister
        self.implied = lru_cache(maxsize=10_000)(self._implied)
        self.surely_implied = lru_cache(maxsize=10_000)(self._surely_implied)
        self.opposites = lru_cache(maxsize=10_000)(self._opposites)

    def usual_pos(self, predicate: str) -> str:
        return self.taxonomy.usual_pos(word_of(predicate))

    def may_be_verb(self, predicate: str) -> bool:
        return self.wordnet is None or f"{word_of(predicate)}.v" in self.wordnet

    def _opposites(self, predicate: str, pos: str) -> list[tuple[str, Step]]:
        found = self.taxonomy.opposites(word_of(predicate), pos)
        return [(_like(predicate, other), step) for other, step in found]

    def _implied(self, predicate: str, pos: str) -> dict[str, Chain]:
        word = word_of(predicate)
        if word.startswith(COMPOUND_PREFIX):
            chains = self.taxonomy.chains(word.removeprefix(COMPOUND_PREFIX), "n")
            found = {COMPOUND_PREFIX + other: chain for other, chain in chains.items()}
        else:
            found = {
                _like(predicate, other): chain for other, chain in self.taxonomy.chains(word, pos).items()
            }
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
    return symbol_for(word) + VERB if predicate.endswith(VERB) else symbol_for(word)

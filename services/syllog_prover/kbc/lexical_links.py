"""The links between lemmas that hold in their usual senses.

Merging every sense makes a cat a man. WordNet orders senses within a part of speech, but does not say by how
much or across them, so a sense is also weighed by how near the word's vector lies to the sense's other words.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from gensim.models import KeyedVectors

from syllog.triples import Link
from syllog.wordnet import Synset, WordNet

# ConceptNet's relations that link phrases, say too little, or have too few links between lemmas to learn.
_UNUSED = re.compile(
    r"not_.*|.*subevent|.*desire.*|has_pain.*|has_prerequisite|motivated_by_goal|receives_action|"
    r"defined_as|related_to|symbol_of|created_by|instance_of|inherits_from|locat.*|complement"
)

# A sense's weight beside the word's best. To imply something, a word must usually mean it; to be implied, it
# need only be able to.
_USUAL, _LIKELY, _POSSIBLE = 0.5, 0.25, 0.08
_NEARNESS_GAIN, _ATTESTED_GAIN, _RANK_POWER = 7.0, 0.7, 1.5
_OTHER_POS_ALLOWANCE = 5.0
_LEAST_SIMILAR_COSINE, _LEAST_NEAR_COSINE = 0.35, 0.4
_TANGIBLE = ("noun.animal", "noun.artifact", "noun.food", "noun.object", "noun.plant")


class LexicalLinks:
    def __init__(self, wordnet: WordNet, vectors: KeyedVectors) -> None:
        self._wordnet, self._vectors = wordnet, vectors
        self._ancestors = cache(self._find_ancestors)
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)  # synset -> lemma -> weight
        for lemma in dict.fromkeys(lemma for lemma, _ in wordnet.senses if lemma in vectors):
            for synset, weight in self._weigh_senses(lemma).items():
                self._weights[synset][lemma] = weight

    def links(self) -> Iterator[Link]:
        usual_links = {
            (head, relation, tail): None
            for synset in self._wordnet.synsets.values()
            if (usual := self._lemmas(synset.id, _USUAL))
            for head, relation, tail in self._links_of(synset, usual)
            if head != tail
        }
        yield from usual_links
        taken = {pair for h, _, t in usual_links for pair in ((h, t), (t, h))}
        for synset in self._wordnet.synsets.values():
            yield from ((h, "hypernym", t) for h, t in self._near_pairs(synset) if (h, t) not in taken)

    def extend(self, links: Iterable[Link]) -> Iterator[Link]:
        """Another source's links between lemmas. An is_a that WordNet has too shows a usual sense."""
        lemmas = {lemma for weights in self._weights.values() for lemma in weights}
        for head, relation, tail in links:
            if head != tail and head in lemmas and tail in lemmas and not _UNUSED.fullmatch(relation):
                yield head, relation, tail
                senses = self._wordnet.senses.get((head, "n"))
                if (
                    relation == "is_a"
                    and senses
                    and any(
                        tail in self._weights[above]
                        for sense in senses.synsets[:3]
                        for above in self._ancestors(sense)
                    )
                ):
                    yield head, "hypernym", tail

    def _links_of(self, synset: Synset, usual: list[str]) -> Iterator[Link]:
        def to(relation: str, targets: Iterable[str], least: float) -> Iterator[Link]:
            return (
                (h, relation, t) for target in targets for t in self._lemmas(target, least) for h in usual
            )

        yield from to("synonym", [synset.id], _USUAL)
        # A word that means this only at times is the broader one: a car is a machine.
        yield from (link for link in to("hypernym", [synset.id], _POSSIBLE) if link[2] not in usual)
        yield from to("hypernym", self._ancestors(synset.id), _POSSIBLE)
        yield from to("entails", synset.targets("entailment"), _USUAL)
        if synset.satellite:
            # "Tiny" implies "small" and excludes "large", but many satellites are only loosely attached.
            for centre in synset.targets("similar_to"):
                for head, _, tail in to("hypernym", [centre], _USUAL):
                    if self._vectors[head] @ self._vectors[tail] >= _LEAST_SIMILAR_COSINE:
                        yield head, "hypernym", tail
                        opposites = self._wordnet.synsets[centre].targets("antonym")
                        yield from (link for link in to("antonym", opposites, _USUAL) if link[0] == head)
        if synset.pos == "a":
            yield from to("antonym", synset.targets("antonym"), _USUAL)
        for pointer in synset.pointers:
            if pointer.relation in ("antonym", "derivation"):
                heads, tails = self._lemmas(synset.id, _POSSIBLE), self._lemmas(pointer.target, _POSSIBLE)
                for head, tail in self._wordnet.word_links(synset, pointer):
                    if head.lower() in heads and tail.lower() in tails:
                        yield head.lower(), pointer.relation, tail.lower()

    def _near_pairs(self, synset: Synset) -> Iterator[tuple[str, str]]:
        """A flute is an instrument, though only in that word's sixth sense: their vectors tell."""
        if synset.lexicographer_file in _TANGIBLE:
            for head in self._lemmas(synset.id, _LIKELY):
                tails = (tail for above in self._ancestors(synset.id) for tail in self._weights[above])
                near = (t for t in tails if self._vectors[head] @ self._vectors[t] >= _LEAST_NEAR_COSINE)
                yield from ((head, tail) for tail in near if tail != head)

    def _lemmas(self, synset: str, least: float) -> list[str]:
        return [lemma for lemma, weight in self._weights[synset].items() if weight >= least]

    def _find_ancestors(self, synset: str) -> tuple[str, ...]:
        found = dict.fromkeys(frontier := [synset])
        while frontier:
            parents = (
                p for s in frontier for p in self._wordnet.synsets[s].targets("hypernym", "instance_hypernym")
            )
            frontier = [parent for parent in parents if parent not in found]
            found |= dict.fromkeys(frontier)
        return tuple(found)[1:]

    def _weigh_senses(self, lemma: str) -> dict[str, float]:
        by_pos = []
        for senses in filter(None, (self._wordnet.senses.get((lemma, pos)) for pos in "nvar")):
            weights = {}
            for rank, synset in enumerate(senses.synsets):
                gain = _NEARNESS_GAIN * self._nearness(lemma, self._wordnet.synsets[synset])
                gain += _ATTESTED_GAIN * (rank < senses.tagged)
                # Past the attested senses, WordNet's order says little.
                weights[synset] = np.exp(gain) / (1 + min(rank, senses.tagged + 1)) ** _RANK_POWER
            by_pos.append(weights)
        best = max(max(weights.values()) for weights in by_pos)
        return {
            synset: weight / max(*weights.values(), best / _OTHER_POS_ALLOWANCE)
            for weights in by_pos
            for synset, weight in weights.items()
        }

    def _nearness(self, lemma: str, synset: Synset) -> float:
        """The mean of the three best cosines with the words of the sense, its parents and its gloss."""
        related = [synset, *(self._wordnet.synsets[s] for s in synset.targets("hypernym", "similar_to")[:3])]
        words = {word.lower() for s in related for word in s.lemmas} | set(
            re.findall(r"[a-z]{3,}", synset.definition)
        )
        # "Dogging" and "dog collar" lie near "dog" whatever they mean.
        rows = [
            self._vectors.key_to_index[word] for word in words if lemma not in word and word in self._vectors
        ]
        cosines = np.sort(self._vectors.vectors[rows] @ self._vectors[lemma])
        return float(cosines[-3:].sum() / 3)

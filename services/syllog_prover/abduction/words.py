"""Guesses the axiom that an open subgoal lacks, from the words that are known of the same thing.

The candidates are scored by ComplEx in one batch. Only implication counts: a word that is merely near, such
as a sibling, an opposite or a narrower kind, is refused whatever its score.
"""

from collections.abc import Callable
from functools import lru_cache

from syllog.lexical.taxonomy.links import Step, Taxonomy
from syllog.lexical.taxonomy.wordnet import Kinship, WordNetLexicon
from syllog_prover.kbc.model import KbcModel
from syllog_prover.predicates import is_compound, is_verb, lemma_of
from syllog_prover.task import Link

# Outside one picture a verdict may move a robot, so the model's own thresholds are not enough, and
# WordNet must have a path, however remote, from the known word's first sense.
_LEAST_STRICT_SCORE = 0.9
# In one picture, where all else matches, WordNet's rarer senses are believed too.
_RARE_SENSE_SCORE, _RAREST_SENSES, _MOST_STEPS = 0.6, 9, 2
_ASKED = ("synonym", "hypernym", "hyponym", "antonym")


class WordAbducer:
    def __init__(self, model: KbcModel, taxonomy: Taxonomy, wordnet: WordNetLexicon) -> None:
        self._model, self._taxonomy, self._wordnet = model, taxonomy, wordnet
        self._guessed = lru_cache(maxsize=20_000)(self._guess)

    def guess(
        self, pos: Callable[[str], str], same_scene: bool, wanted: str, known: list[str]
    ) -> dict[str, Link]:
        """Those of `known` that probably imply `wanted`, each with its axiom."""
        letters = pos(wanted).replace("p", "")
        candidates = tuple(
            (word, letter)
            for word in known
            if word.islower() and is_compound(word) == is_compound(wanted)
            for letter in pos(word)
            if letter in letters
        )
        return self._guessed(wanted, candidates, same_scene) if candidates else {}

    def _guess(
        self, wanted: str, candidates: tuple[tuple[str, str], ...], same_scene: bool
    ) -> dict[str, Link]:
        tail = lemma_of(wanted)
        asked = [(lemma_of(word), relation, tail) for word, _ in candidates for relation in _ASKED]
        scores = iter(self._model.score(asked))
        found: dict[str, Link] = {}
        for word, pos in candidates:
            scored = {relation: next(scores) or 0.0 for relation in _ASKED}
            if is_verb(word) == is_verb(wanted) and lemma_of(word) != tail:
                step = self._step(lemma_of(word), tail, pos, scored, same_scene)
                if step and not any(
                    other == tail for other, _ in self._taxonomy.opposites(lemma_of(word), pos)
                ):
                    found[word] = (step.axiom(),)
        return found

    def _step(
        self, head: str, tail: str, pos: str, scores: dict[str, float], same_scene: bool
    ) -> Step | None:
        relation = max(scores, key=scores.__getitem__)
        least = self._model.thresholds[relation] or 1.0
        is_likely = scores[relation] >= (least if same_scene else max(least, _LEAST_STRICT_SCORE))
        if not (is_likely or same_scene):
            return None
        kinship = self._wordnet.kinship(f"{head}.{pos}", f"{tail}.{pos}")
        if _is_refused(kinship, pos) or (pos == "n" and self._wordnet.is_contested(head)):
            return None
        link = kinship.upward
        is_akin = not kinship.are_siblings and (pos != "n" or kinship.are_of_a_kind)
        if not is_likely:
            is_near = link and link.rarity <= _RAREST_SENSES and link.steps <= _MOST_STEPS
            if not (link and is_near and is_akin):
                return None
            return Step(head, "hypernym" if link.steps else "synonym", tail, _RARE_SENSE_SCORE, "wordnet")
        if link:  # the model has learnt some of WordNet's rare senses by heart
            is_implied = not link.rank or (same_scene and is_akin)
        else:  # and it has no parts of speech: to lamb is to bear
            others = (self._wordnet.kinship(f"{head}.{p}", f"{tail}.{p}") for p in "nva" if p != pos)
            is_implied = same_scene and not kinship.are_siblings and not any(other.upward for other in others)
        is_implied &= relation in ("synonym", "hypernym")
        return Step(head, relation, tail, scores[relation], "kbc") if is_implied else None


def _is_refused(kinship: Kinship, pos: str) -> bool:
    """Words for people have every kind of slang sense, and a narrower word must never be concluded."""
    up, down = kinship.upward, kinship.downward
    if kinship.has_person or kinship.is_unmeant or (pos == "n" and kinship.are_siblings and up and up.steps):
        return True
    return bool(down and down.steps and (up is None or down.rarity < up.rarity))

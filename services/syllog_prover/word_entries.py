"""Single words as the lexicon has them, for the gateway's reading of commands."""

from functools import lru_cache

from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.models.words import WordEntry, WordsReply, WordsRequest

_RAREST = 6


class WordEntries:
    def __init__(self, wordnet: WordNetLexicon) -> None:
        self._wordnet = wordnet
        self._cached_entry = lru_cache(maxsize=5_000)(self._entry)

    def look_up(self, request: WordsRequest) -> WordsReply:
        return WordsReply(entries=[self._cached_entry(f"{word}.{pos}") for word, pos in request.words])

    def _entry(self, word: str) -> WordEntry:
        related: dict[str, dict[str, float]] = {"synonym": {}, "hypernym": {}}
        for other, (relation, score, _) in self._wordnet.implications(word).items():
            related[relation][other[:-2]] = score
        neighbours = self._wordnet.neighbours(word) if word.endswith(".v") else ()
        return WordEntry(
            neighbours=[
                (other[:-2], relation, rarity)
                for other, relation, rarity in neighbours
                if other != word and rarity <= _RAREST
            ],
            synonyms=related["synonym"],
            hypernyms=related["hypernym"],
            antonyms=[other[:-2] for other in self._wordnet.antonyms(word)],
            verbs=[other[:-2] for other in self._wordnet.derivations(word) if other.endswith(".v")],
            domains=self._wordnet.domains(word),
        )

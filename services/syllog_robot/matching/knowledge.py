"""What the prover's lexicon and the word vectors say of the words of one command."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Literal

from syllog import api
from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.limits import MAX_ITEMS
from syllog.meaning.phrases import (
    Phrase,
    Word,
)
from syllog.models.embeddings import MAX_PHRASE_CHARACTERS, SimilarityRequest
from syllog.models.words import WordEntry, WordsRequest
from syllog.serving.seam import Callee
from syllog_robot import vocabulary

Key = tuple[str, Literal["n", "v", "a"]]
_INTANGIBLE = {
    "act",
    "event",
    "time",
    "cognition",
    "attribute",
    "state",
    "feeling",
    "motive",
    "relation",
    "process",
}
TANGIBLE = {"artifact", "food", "substance", "object", "plant", "animal", "body", "person", "communication"}
PHYSICAL = TANGIBLE | {"location", "group"}
_NATURAL_KINDS = {"animal", "body", "food", "plant", "substance"}
# Cosines between a noun and a slot's name.
ALIKE, UNLIKE = 0.5, 0.3


class Being(Enum):
    PERSON = auto()
    NAME = auto()  # most likely a person's
    THING = auto()
    ABSTRACT = auto()
    UNKNOWN = auto()


PEOPLE = (Being.PERSON, Being.NAME)


class Knowledge:
    """Asks each service for many answers at once, and for none twice."""

    def __init__(self, prover: Callee, embeddings: Callee) -> None:
        self._prover = prover
        self._embeddings = embeddings
        self._entries: dict[Key, WordEntry] = {}
        self._similarities: dict[tuple[str, str], float | None] = {}
        self._beings: dict[tuple[Word, int], Being] = {}
        self._wanted: set[tuple[str, str]] = set()

    def learn(self, keys: Iterable[Key]) -> None:
        missing = [key for key in dict.fromkeys(keys) if key not in self._entries]
        for start in range(0, len(missing), MAX_ITEMS):
            some = missing[start : start + MAX_ITEMS]
            entries = self._prover.call(api.WORDS, WordsRequest(words=some)).entries
            self._entries.update(zip(some, entries, strict=True))

    def entry(self, key: Key) -> WordEntry:
        if key not in self._entries:
            self.learn([key])
        return self._entries[key]

    def noun(self, word: str) -> WordEntry:
        return self.entry(noun_key(word))

    def verb(self, wording: str) -> WordEntry:
        return self.entry((wording.replace(" ", "_"), "v"))

    def is_a(self, word: str, kinds: Iterable[str]) -> bool:
        entry, lemma = self.noun(word), noun_key(word)[0]
        return any(kind == lemma or kind in entry.synonyms or kind in entry.hypernyms for kind in kinds)

    def similarity(self, one: str, other: str) -> float | None:
        """None for an unknown word, and until `fetch_similarities` has been called."""
        pair = (one[:MAX_PHRASE_CHARACTERS], other[:MAX_PHRASE_CHARACTERS])
        if pair not in self._similarities and all(pair):
            self._wanted.add(pair)
        return self._similarities.get(pair)

    def likeness(self, word: str, name: str) -> float | None:
        """Of two nouns: their cosine, except that any two foods are alike, as are any two animals."""
        similarity = self.similarity(word, name)
        shared = _NATURAL_KINDS.intersection(self.noun(word).domains[:2], self.noun(name).domains[:3])
        return max(similarity or 0, ALIKE) if shared else similarity

    def fetch_similarities(self) -> bool:
        """Whether any had been asked for, in which case the work that asked is to be done again."""
        wanted, self._wanted = sorted(self._wanted), set()
        for start in range(0, len(wanted), MAX_ITEMS):
            pairs = wanted[start : start + MAX_ITEMS]
            scores = self._embeddings.call(api.SIMILARITY, SimilarityRequest(pairs=pairs)).scores
            self._similarities.update(zip(pairs, scores, strict=True))
        return bool(wanted)

    def being(self, phrase: Phrase) -> Being:
        key = (phrase.head, len(phrase.words))
        if key not in self._beings:
            self._beings[key] = self._being(phrase)
        return self._beings[key]

    def _being(self, phrase: Phrase) -> Being:
        noun = phrase.noun
        if not noun.word:
            return Being.THING
        if (
            noun.word in function_words.SPEAKERS | vocabulary.PERSONAL
            or noun.head[0].form in function_words.TITLES
        ):
            return Being.PERSON
        if noun.word in vocabulary.DEPARTMENTS:
            return Being.UNKNOWN
        domains = self.noun(noun.word).domains
        if noun.is_name and not noun.head[-1].kind:
            is_stuff = domains[:1] in (["food"], ["substance"], ["cognition"]) or self.is_a(
                noun.word, ["drug", "area"]
            )
            return Being.THING if is_stuff else Being.NAME
        if not domains or noun.word in function_words.ANAPHORS or domains[0] in ("animal", "group"):
            return Being.UNKNOWN
        if domains[0] == "person" or self.is_a(noun.word, ["person"]):
            if self.entry((noun.word, "n")).domains[:1] in (["artifact"], ["food"]):
                return Being.THING  # "pliers" and "fries" are no plurals of people
            is_agent_noun = noun_key(noun.word)[0].endswith(("er", "or"))
            is_tool_too = domains.count("artifact") >= (
                1 if is_agent_noun else max(1, domains.count("person"))
            )
            return Being.UNKNOWN if is_tool_too else Being.PERSON
        if domains[0] in _INTANGIBLE and not noun.label and not TANGIBLE.intersection(domains):
            return Being.ABSTRACT
        is_bare = len(phrase.words) == 1 and not phrase.head.kind and phrase.head.pos != "NNS"
        return Being.UNKNOWN if "person" in domains[: 9 if is_bare else 2] else Being.THING


def noun_key(word: str) -> Key:
    return lemmatise(word, "NNS"), "n"

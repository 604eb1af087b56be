"""What a word implies according to WordNet, in its likely senses only.

Merging all senses would make a cat a man, by way of jazz slang. A word is read in its first sense and in a
few others that a robot or a caption is likely to mean, and is only concluded in a sense that it often has.
"""

import tomllib
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from syllog import artefacts
from syllog.wordnet import LEXICOGRAPHER_FILES

FOLDER = Path(__file__).parent / "data"
MEANT, UNMEANT, CONTESTED = (FOLDER / f"{name}.toml" for name in ("meant", "unmeant", "contested"))
KIND, FORMAT_VERSION, FILE = "lexicon", 1, "wordnet.npz"

_PERSON = LEXICOGRAPHER_FILES.index("noun.person")
_ARTIFACT = LEXICOGRAPHER_FILES.index("noun.artifact")
_PLANT = LEXICOGRAPHER_FILES.index("noun.plant")
_TANGIBLE = {
    LEXICOGRAPHER_FILES.index(f"noun.{name}")
    for name in ("animal", "artifact", "body", "food", "object", "plant", "substance")
}
_LIVING = {LEXICOGRAPHER_FILES.index(f"noun.{name}") for name in ("animal", "person", "plant")}
_LIVE_SENSES = 8  # WordNet's corpus is old prose, where a walker is never a frame
_ACTS = {LEXICOGRAPHER_FILES.index(f"noun.{name}") for name in ("act", "event", "communication")}
_SENSES_OF_A_COMMON_WORD = 2
_BEST_SCORE, _DECAY = 0.98, 0.93  # a score falls with each step down the two words' lists of senses


class Implication(NamedTuple):
    relation: str
    score: float
    is_contested: bool = False  # whether another live sense of the word fails to imply it


class SenseLink(NamedTuple):
    rarity: int  # the ranks of the two senses, added
    steps: int
    rank: int  # of the narrower word's sense alone


class Kinship(NamedTuple):
    upward: SenseLink | None = None
    downward: SenseLink | None = None
    are_siblings: bool = False
    has_person: bool = False
    is_unmeant: bool = False
    are_of_a_kind: bool = False  # both animals, say, in their first senses


class WordNetLexicon:
    """Words are spelt "dog.n", with n, v, a or r."""

    def __init__(self) -> None:
        self.version = artefacts.verify(FOLDER, KIND, FORMAT_VERSION).version
        with np.load(FOLDER / FILE) as stored:
            self._arrays = {name: stored[name].data for name in stored.files}
        self._words = self._arrays.pop("words").tobytes().decode().split("\n")
        self._index = {word: index for index, word in enumerate(self._words)}
        lines = self._arrays.pop("definitions").tobytes().decode().split("\n")
        self._written = dict(line.split("\t") for line in lines)
        self._kind_of = {
            self._index[f"{word}.n"]: self._index[f"{kind}.n"]
            for kind, words in tomllib.loads(MEANT.read_text(encoding="utf-8")).items()
            for word in words.split()
        }
        self._unmeant = {
            word: {self._senses(self._index[kind + word[-2:]])[0] for kind in kinds}
            for word, kinds in tomllib.loads(UNMEANT.read_text(encoding="utf-8")).items()
        }
        self._contested = {
            f"{w}.n" for w in tomllib.loads(CONTESTED.read_text(encoding="utf-8"))["nouns"].split()
        }
        self.usual_pos = lru_cache(maxsize=20_000)(self._usual_pos)
        self.implications = lru_cache(maxsize=20_000)(self._implications)

    def __contains__(self, word: str) -> bool:
        return word in self._index

    def _usual_pos(self, word: str) -> str:
        """The part of speech with most senses seen in a corpus, or "p" for a word that WordNet lacks."""
        known = {pos: self._index[f"{word}.{pos}"] for pos in "nvar" if f"{word}.{pos}" in self._index}
        if "n" in known and "a" not in known:
            return "n"
        return max(known, key=lambda pos: (pos != "v", self._arrays["tagged"][known[pos]]), default="p")

    def definitions(self, word: str) -> list[str]:
        """The rules mined from its glosses, as text. Those marked `~` are suggested rather than implied."""
        return self._written[word].split(";") if word in self._written else []

    def common_words(self) -> Iterator[tuple[str, str]]:
        """With their parts of speech. A word is common if a corpus had it in several senses."""
        rows = np.flatnonzero(np.asarray(self._arrays["tagged"]) >= _SENSES_OF_A_COMMON_WORD)
        return ((word[:-2], word[-1]) for word in map(self._words.__getitem__, rows) if "_" not in word)

    def is_act(self, noun: str) -> bool:
        index = self._index.get(f"{noun}.n")
        return index is not None and self._arrays["domains"][self._senses(index)[0]] in _ACTS

    def kinship(self, word: str, other: str) -> Kinship:
        """How the two are related, whatever senses that takes."""
        if word not in self._index or other not in self._index:
            return Kinship()
        own, others = (self._senses(self._index[key]) for key in (word, other))

        def link(lower: list[int], upper: list[int]) -> SenseLink | None:
            found = [
                SenseLink(rank + upper.index(synset), distance, rank)
                for rank, sense in enumerate(lower)
                for synset, distance in self._ancestors(sense).items()
                if synset in upper
            ]
            return min(found, key=lambda link: link.rarity + link.steps, default=None)

        parents = {parent for sense in own[:2] for parent in self._row("parents", sense)}
        are_siblings = any(
            parent in parents for sense in others[:2] for parent in self._row("parents", sense)
        )
        domains = {self._arrays["domains"][own[0]], self._arrays["domains"][others[0]]}
        is_unmeant = any(
            not self._ancestors(s).keys().isdisjoint(others) for s in self._unmeant.get(word, ())
        )
        return Kinship(
            link(own, others),
            link(others, own),
            are_siblings,
            _PERSON in domains,
            is_unmeant,
            len(domains) == 1,
        )

    def neighbours(self, word: str) -> Iterator[tuple[str, str, int]]:
        """Each word that shares a sense with it or is one step away, the relation, and the senses' rarity."""
        parents, starts = (np.asarray(self._arrays[name]) for name in ("parents", "parents_starts"))
        for rank, sense in enumerate(self._senses(self._index[word]) if word in self else ()):
            children = starts.searchsorted(np.flatnonzero(parents == sense), "right") - 1
            near = {"synonym": [sense], "hypernym": self._row("parents", sense), "hyponym": children.tolist()}
            for relation, synsets in near.items():
                for synset in synsets:
                    for member in self._row("members", synset):
                        yield self._words[member], relation, rank + self._senses(member).index(synset)

    def domains(self, word: str) -> list[str]:
        """Of each sense, commonest first: "artifact", "act"."""
        senses = self._senses(self._index[word]) if word in self._index else []
        return [self._domain(sense) for sense in senses]

    def _domain(self, sense: int) -> str:
        name: str = LEXICOGRAPHER_FILES[self._arrays["domains"][sense]]
        return name.split(".")[1]

    def antonyms(self, word: str) -> list[str]:
        return self._related("antonyms", word)

    def derivations(self, word: str) -> list[str]:
        return self._related("derivations", word)

    def _related(self, table: str, word: str) -> list[str]:
        index = self._index.get(word)
        return [] if index is None else [self._words[other] for other in self._row(table, index)]

    def _senses(self, index: int) -> list[int]:
        senses = self._row("senses", index)
        if (kind := self._kind_of.get(index)) is None:
            return senses
        if self._words[kind] == "artifact.n":  # WordNet files some artefacts under shapes or places
            return [sense for sense in senses if self._arrays["domains"][sense] == _ARTIFACT][:1]
        above = self._row("senses", kind)[0]
        return [sense for sense in senses if above in self._ancestors(sense)][:1]

    def _row(self, table: str, index: int) -> list[int]:
        starts = self._arrays[f"{table}_starts"]
        row: list[int] = self._arrays[table][starts[index] : starts[index + 1]].tolist()
        return row

    def _implications(self, word: str) -> dict[str, Implication]:
        """Its synonyms and everything more general."""
        found: dict[str, Implication] = {}
        if (index := self._index.get(word)) is None:
            return found
        likely = self._likely_senses(index, word[-1])
        agreed = self._agreed(word, [sense for _, sense in likely]) if word[-1] == "n" else None
        for rank, sense in likely:
            for synset, distance in self._ancestors(sense, self._unmeant.get(word, ())).items():
                for member in self._row("members", synset):
                    senses = self._senses(member)
                    if (
                        member != index
                        and synset in senses
                        and self._may_conclude(word[-1], rank, distance, synset, senses)
                    ):
                        score = round(_BEST_SCORE * _DECAY ** (rank + min(senses.index(synset), 3)), 3)
                        is_contested = agreed is not None and synset not in agreed
                        implication = Implication("hypernym" if distance else "synonym", score, is_contested)
                        found.setdefault(self._words[member], implication)
        for antonym in self.antonyms(word):  # in one sense, what is "used" is "misused"
            found.pop(antonym, None)
        return found

    def _agreed(self, noun: str, likely: list[int]) -> Collection[int] | None:
        """The kinds that a noun is of in all its live senses, or None if its likely senses do not compete.

        A crane is a bird or a machine, so it is neither. A fish is an animal and a food.
        """
        if noun in self._contested:
            return ()
        domains = self._arrays["domains"]
        made = [s for s in self._senses(self._index[noun])[:_LIVE_SENSES] if domains[s] == _ARTIFACT]
        living = [sense for sense in likely if domains[sense] in _LIVING]
        if living and made and (made[0] in likely or domains[likely[0]] != _PLANT):
            return self._ancestors(living[0]).keys() & self._ancestors(made[0])
        if len(rivals := [sense for sense in likely if sense in made]) > 1:  # a dolly is a cart before a toy
            return {kind for sense in likely if sense not in rivals[1:] for kind in self._ancestors(sense)}
        return None

    def is_contested(self, noun: str) -> bool:
        """Whether it names a machine as well as a living thing."""
        first = (i for i in self.implications(f"{noun}.n").values() if i.score == _BEST_SCORE)
        return any(implication.is_contested for implication in first)

    def _likely_senses(self, index: int, pos: str) -> list[tuple[int, int]]:
        senses, domains = self._senses(index), self._arrays["domains"]
        seen = self._arrays["tagged"][index] or len(senses)  # senses never seen in a corpus are in no order
        if pos != "n":
            return list(enumerate(senses[: 1 if "_" in self._words[index] else min(seen, 2)]))
        if domains[senses[0]] == _PERSON:
            return [(0, senses[0])]
        tangible = [
            (rank, sense) for rank, sense in enumerate(senses[:4]) if rank and domains[sense] in _TANGIBLE
        ]
        is_abstract = domains[senses[0]] not in _TANGIBLE
        likely = [(rank, sense) for rank, sense in tangible if rank < min(seen, 3)]
        return [(0, senses[0]), *(likely or tangible[:is_abstract])]

    def _ancestors(self, synset: int, barred: Collection[int] = ()) -> dict[int, int]:
        if synset in barred:
            return {}
        distances, queue = {synset: 0}, [synset]
        for current in queue:
            for parent in self._row("parents", current):
                if parent not in distances and parent not in barred:
                    distances[parent] = distances[current] + 1
                    queue.append(parent)
        return distances

    def _may_conclude(self, pos: str, rank: int, distance: int, synset: int, senses: list[int]) -> bool:
        """`rank` is that of the premise word's sense, and `senses` are the concluded word's."""
        position, domains = senses.index(synset), self._arrays["domains"]
        if pos != "n":
            return rank + position <= 2 and (not rank or distance <= 2)
        domain = domains[synset]
        first_tangible = next((sense for sense in senses[:4] if domains[sense] in _TANGIBLE), None)
        if position == 0 or (synset == first_tangible and domains[senses[0]] != _PERSON):
            return bool(distance) or rank == 0 or domains[senses[0]] != domain
        if rank or domain != domains[senses[0]] or domain == _PERSON:
            return False
        # A flute is an "instrument" only in that word's sixth sense, but the first is an artefact too.
        return bool(distance) or position == 1

"""Reads the name of an object by its head and its modifiers, and finds its kind."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.links import load_wordnet
from syllog_embeddings.space import DETERMINERS, PREPOSITIONS, Space
from syllog_embeddings.vectors import Floats, normalise
from syllog_embeddings.vocabulary import fold

_FAMILIES = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
_MODIFIERS = tomllib.loads(Path(__file__).with_name("modifiers.toml").read_text(encoding="utf-8"))
_PLAYTHINGS, _IMITATIONS, _MATERIALS, _FIXED = (
    frozenset(_MODIFIERS[name].split()) for name in ("playthings", "imitations", "materials", "fixed")
)
_STATES = {word: state for state, words in _MODIFIERS["states"].items() for word in words.split()}
_KINDS = [(family, members.split()) for family, kinds in _FAMILIES.items() for members in kinds.values()]
_LISTED = frozenset(word for _, members in _KINDS for word in members)
_IN_FAMILY = np.array([[family == own for family in _FAMILIES] for own, _ in _KINDS], np.float32)
_NATURAL = [list(_FAMILIES).index(family) for family in ("people", "animals", "plants", "food")]
_PEOPLE, _WASTE = _NATURAL[0], list(_FAMILIES).index("waste")
# "A bunch of roses" is handled as roses are, and "a box of roses" as a box.
_PORTIONS = frozenset(
    ["piece", "slice", "loaf", "bunch", "pair", "bit", "lump", "head", "length", "pile", "set"]
)
# Of a kind's three nearest members, the nearest last.
_MEMBER_WEIGHTS = np.array([0.25, 0.3, 0.45], np.float32)
_SHARPNESS = 18.0
_TRUST_IN_LIST, _TRUST_IN_WORDNET = 0.7, 0.4


@dataclass(frozen=True)
class Described:
    vector: Floats
    head: Floats
    #: Probabilities.
    kinds: Floats
    families: Floats
    #: What sets it apart from the usual thing of its kind: "broken", "imitation".
    conditions: frozenset[str]
    #: Its last noun, and the words before it: a battery charger is no battery.
    noun: str
    modifiers: frozenset[str]


class ObjectReader:
    def __init__(self, space: Space) -> None:
        members = [[term.vector for word in words if (term := space.find(word))] for _, words in _KINDS]
        width = space.vectors(np.array([0])).shape[1]
        self._members = np.zeros(
            (len(members), max(len(_MEMBER_WEIGHTS), *map(len, members)), width), np.float32
        )
        for kind, vectors in enumerate(members):
            self._members[kind, : len(vectors)] = np.reshape(vectors, (-1, width))

    def read(self, space: Space, text: str) -> Described | None:
        """None if a word is unknown."""
        if (whole := space.find(text)) is None:
            return None
        words = [word for word in fold(text).split("_") if word not in DETERMINERS] or [fold(text)]
        if len(words) > 2 and words[0] in _PORTIONS and words[1] == "of":
            return self.read(space, " ".join(words[2:]))
        end = next((place for place, word in enumerate(words) if place and word in PREPOSITIONS), len(words))
        start = next((place for place in range(end) if _is_name(space, words[place:end])), 0)
        modifiers = set(words[:start])
        name = "toy" if not _PLAYTHINGS.isdisjoint(words[: end - 1]) else " ".join(words[start:end])
        name = name if fold(name) in _LISTED else lemmatise(name, "NNS")  # glasses are no glass
        head = (space.find(name) or whole).vector
        vector = normalise(head + whole.vector)
        kinds = self._kinds(normalise(head + vector), name)
        families = kinds @ _IN_FAMILY
        is_fixed = lemmatise("_".join(words[max(end - 2, 0) : end]), "NNS") in _FIXED
        conditions = {_STATES[word] for word in words[: end - 1 - is_fixed] if word in _STATES}
        if modifiers & _IMITATIONS or (modifiers & _MATERIALS and families[_NATURAL].sum() > 0.5):
            conditions.add("imitation")
        if self._has_person(space, words[end + 1 :]) and words[end] == "with":
            conditions.add("occupied")
        if families[_WASTE] > 0.5:  # little unites its members but that they are thrown away
            vector = normalise(vector + (space.find("trash") or whole).vector)
            conditions.discard("disposable")
        *before, noun = (lemmatise(word, "NNS") for word in words[:end])
        return Described(vector, head, kinds, families, frozenset(conditions), noun, frozenset(before))

    def _kinds(self, vector: Floats, name: str) -> Floats:
        nearest = np.sort(self._members @ vector, axis=1)[:, -len(_MEMBER_WEIGHTS) :] @ _MEMBER_WEIGHTS
        odds: Floats = np.exp(_SHARPNESS * nearest)
        kinds: Floats = odds / odds.sum()
        name = fold(name)
        broader = (word.removesuffix(".n") for word in load_wordnet().implications(f"{name}.n"))
        if listed := next((word for word in (name, *broader) if word in _LISTED), None):
            trust = _TRUST_IN_LIST if listed == name else _TRUST_IN_WORDNET
            kinds *= 1 - trust
            kinds[[listed in members for _, members in _KINDS]] += trust  # a drum is wholly of two kinds
        return kinds

    def _has_person(self, space: Space, words: Sequence[str]) -> bool:
        terms = ((word, space.find(word)) for word in words[-1:])
        return any(
            term and (self._kinds(term.vector, word) @ _IN_FAMILY)[_PEOPLE] > 0.5 for word, term in terms
        )


def _is_name(space: Space, words: Sequence[str]) -> bool:
    return "_".join(words) in _LISTED or space.row(" ".join(words)) is not None

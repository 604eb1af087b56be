"""A small network that says how two words are related, and from that how alike two pairs are."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path

import numpy as np

from syllog_embeddings.vectors import Floats, best_rows, normalise

FILES = ["relations.npz", "relations.json"]
#: The first class of every network, and a member of every source's softmax.
UNRELATED = "unrelated"
SHARPNESS = 12.0
# Flatter than in training, so that a pair's second and third readings count too.
_SOFTENING = 0.7


@dataclass(frozen=True)
class Pairs:
    words: Sequence[tuple[str, str]]
    firsts: Floats
    seconds: Floats

    @property
    def offsets(self) -> Floats:
        return normalise(self.seconds - self.firsts)


class RelationModel:
    def __init__(self, weights: dict[str, Floats], classes: list[tuple[str, str]]) -> None:
        """`classes` has each output's source and name."""
        self.weights, self.classes = weights, classes
        sources = dict.fromkeys(source for source, _ in classes[1:])
        self._members = np.array(
            [[source in (own, UNRELATED) for source, _ in classes] for own in sources], np.float32
        ).T
        self._names, self._name_of_class = np.unique([name for _, name in classes], return_inverse=True)
        self._named: dict[frozenset[str], Floats] = {}

    @classmethod
    def load(cls, folder: Path) -> "RelationModel":
        with np.load(folder / FILES[0]) as saved:
            weights = {name: saved[name].astype(np.float32) for name in saved}
        return cls(weights, json.loads((folder / FILES[1]).read_bytes()))

    def save(self, folder: Path) -> None:
        halves = {name: weight.astype(np.float16) for name, weight in self.weights.items()}
        np.savez(folder / FILES[0], allow_pickle=False, **halves)
        (folder / FILES[1]).write_text(json.dumps(self.classes), encoding="utf-8")

    def logits(self, pairs: Pairs) -> Floats:
        weights, width = self.weights, pairs.firsts.shape[1]
        ends = np.concatenate([pairs.firsts, pairs.seconds]) * width**0.5
        projected = ends @ weights["word"] + weights["word_bias"]
        first, second = projected[: len(pairs.firsts)], projected[len(pairs.firsts) :]
        product = pairs.firsts * pairs.seconds * width
        features = np.concatenate(
            [first, second, first * second, product / 2, 8 / width * product.sum(axis=1, keepdims=True)],
            axis=1,
        )
        hidden = np.maximum(features @ weights["hidden"] + weights["hidden_bias"], 0)
        logits: Floats = SHARPNESS * normalise(hidden @ weights["pair"]) @ weights["classes"]
        return logits

    def name(self, logits: Floats, top: int) -> list[tuple[str, float]]:
        """One pair's likeliest relations."""
        shares = np.bincount(self._name_of_class, (odds := np.exp(logits)) / odds.sum()).astype(np.float32)
        return [(str(self._names[index]), float(shares[index])) for index in best_rows(shares, top)]

    def shares(self, logits: Floats, names: frozenset[str]) -> Floats:
        """For each pair, the probability that its relation is one of `names`."""
        odds = np.exp(logits)
        if names not in self._named:
            self._named[names] = np.array([name in names for _, name in self.classes], np.float32)
        shares: Floats = odds @ self._named[names] / odds.sum(axis=1)
        return shares

    def likeness(self, pairs: Pairs, logits: Floats) -> Floats:
        """How well each later pair matches the first, as log odds up to a constant."""
        weights = self.weights["evidence"]  # a stored space may weigh only the earlier columns
        return self.evidence(pairs, logits)[:, : len(weights)] @ weights

    def evidence(self, pairs: Pairs, logits: Floats) -> Floats:
        """A row for each pair but the first, and a column for each sign that it matches the first."""
        odds = np.exp(_SOFTENING * logits)
        totals, source_totals = odds.sum(axis=1), odds @ self._members
        # Bhattacharyya's overlap of two distributions, but that both are unrelated is no match.
        common = np.sqrt(odds[0, 1:] * odds[1:, 1:])
        overlaps = common @ self._members[1:] / np.sqrt(source_totals[0] * source_totals[1:])
        offsets, cosines = pairs.offsets, np.einsum("ij,ij->i", pairs.firsts, pairs.seconds)
        profiles = normalise(logits - logits.mean(axis=1, keepdims=True))
        change = _spelling_change(*pairs.words[0])
        columns = [
            *overlaps.T,
            np.log(overlaps[:, 0] + 0.02),
            common.sum(axis=1) / np.sqrt(totals[0] * totals[1:]),
            np.log(source_totals[1:, 0]) / SHARPNESS,
            np.sqrt(odds[1:, 0] / totals[1:]),
            offsets[1:] @ offsets[0],
            cosines[1:],
            np.abs(cosines[1:] - cosines[0]),
            [change is not None and _spelling_change(*words) == change for words in pairs.words[1:]],
            profiles[1:] @ profiles[0],
        ]
        return np.array(columns, np.float32).T


def _spelling_change(first: str, second: str) -> tuple[str, str, str] | None:
    """What one word loses and the other gains around a shared stem: ("end", "y", "ies") for pony, ponies."""
    first, second = first.lower(), second.lower()
    for side, step in (("end", 1), ("start", -1)):
        stem = len(commonprefix([first[::step], second[::step]]))  # noqa: RUF071
        if stem >= max(3, min(len(first), len(second)) - 2):
            return side, first[::step][stem:], second[::step][stem:]
    return None

"""A trained ComplEx model, served with NumPy: p(h, r, t) = sigmoid(Re⟨h, r, conj t⟩ + bias of r)."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from syllog import artefacts
from syllog.errors import InvalidInput, NotFound
from syllog.triples import Link

Floats = NDArray[np.float32]

BUNDLED = Path(__file__).parent / "data"
INVERSES = {"hyponym": "hypernym"}
_KIND, _FORMAT_VERSION = "kbc", 1
_FILES = ["entities.npy", "scales.npy", "relations.npy", "words.txt", "relations.json"]
_SCAN_ROWS = 2048


def word_key(word: str) -> str:
    return "_".join(word.lower().split())


@lru_cache(maxsize=256)
def relation_key(relation: str) -> str:
    """ConceptNet's UsedFor, a spreadsheet's "used for" and used_for are one relation."""
    return word_key(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", relation))


class KbcModel:
    """Read-only, so threads may share it. Real and imaginary parts alternate along each row."""

    def __init__(self, folder: Path) -> None:
        self.version = artefacts.verify(folder, _KIND, _FORMAT_VERSION).version
        self.words = (folder / "words.txt").read_text(encoding="utf-8").split("\n")
        self.rows = {word: row for row, word in enumerate(self.words)}
        self._entities = np.asarray(np.load(folder / "entities.npy", mmap_mode="r"))
        self._scales = np.load(folder / "scales.npy")
        settings = json.loads((folder / "relations.json").read_bytes())
        vectors = list(np.load(folder / "relations.npy").view(np.complex64))
        for inverse, relation in INVERSES.items():
            if relation in settings and inverse not in settings:
                vectors.append(vectors[list(settings).index(relation)].conj())
                settings[inverse] = settings[relation]
        self._relations = np.array(vectors)
        self._biases = np.array([setting["bias"] for setting in settings.values()], np.float32)
        self.relations = {name: index for index, name in enumerate(settings)}
        #: The score from which a link may be assumed; None where no score was precise enough.
        self.thresholds: dict[str, float | None] = {name: s["threshold"] for name, s in settings.items()}

    @classmethod
    def load(cls, folder: Path | None = None) -> "KbcModel":
        return cls(folder or BUNDLED)

    def score(self, triples: Sequence[Link]) -> list[float | None]:
        """Probabilities, or None for an unknown word. A score does not depend on the rest of the batch."""
        scores: list[float | None] = [None] * len(triples)
        places, ids = [], []
        for place, (head, relation, tail) in enumerate(triples):
            head_row, index, tail_row = self.rows.get(head), self.relation(relation), self.rows.get(tail)
            if head_row is None or tail_row is None:
                continue
            if head_row == tail_row:
                scores[place] = float(relation_key(relation) == "synonym")
            else:
                places.append(place)
                ids.append((head_row, index, tail_row))
        if ids:
            for place, score in zip(places, _sigmoid(self.logits(np.array(ids))).tolist(), strict=True):
                scores[place] = round(score, 4)
        return scores

    def logits(self, ids: NDArray[np.int64]) -> Floats:
        heads, relations, tails = ids.T
        queries = self._entities[heads].astype(np.float32).view(np.complex64) * self._relations[relations]
        products = (queries.view(np.float32) * self._entities[tails]).sum(axis=1)
        logits: Floats = products * self._scales[heads] * self._scales[tails] + self._biases[relations]
        return logits

    def complete(
        self, word: str, relation: str, top: int, *, find_head: bool = False
    ) -> list[tuple[str, float]]:
        """The likeliest tails of (word, relation, ?), or heads of (?, relation, word)."""
        if word not in self.rows:
            raise NotFound("unknown_word", f"the model has no word {word!r}; use a lemma, such as 'dog'")
        row = self.rows[word]
        logits = self.logits_of_all(np.array([row]), np.array([self.relation(relation)]), find_head)[0]
        logits[row] = -np.inf
        top = min(top, len(logits) - 1)
        best = np.argpartition(-logits, top)[:top]
        best = best[np.lexsort((best, -logits[best]))]
        return [
            (self.words[i], round(float(p), 4)) for i, p in zip(best, _sigmoid(logits[best]), strict=True)
        ]

    def logits_of_all(self, rows: NDArray[np.int64], relations: NDArray[np.int64], find_head: bool) -> Floats:
        vectors = self._relations[relations].conj() if find_head else self._relations[relations]
        queries = ((self._entities[rows] * self._scales[rows, None]).view(np.complex64) * vectors).view(
            np.float32
        )
        blocks = np.split(self._entities, range(_SCAN_ROWS, len(self.words), _SCAN_ROWS))
        products = np.hstack([queries @ block.astype(np.float32).T for block in blocks])
        logits: Floats = products * self._scales + self._biases[relations, None]
        return logits

    def relation(self, name: str) -> int:
        index = self.relations.get(relation_key(name))
        if index is None:
            choices = ", ".join(sorted(self.relations))
            raise InvalidInput("unknown_relation", f"no relation {name!r}; the model knows {choices}")
        return index


def save_model(
    folder: Path,
    words: Sequence[str],
    entities: Floats,
    relations: Floats,
    settings: Mapping[str, Mapping[str, float | None]],
) -> None:
    """`settings` has each relation's bias and threshold, in the order of `relations`."""
    folder.mkdir(parents=True, exist_ok=True)
    scales = np.maximum(np.abs(entities).max(axis=1), 1e-12) / np.float32(127)
    np.save(folder / "entities.npy", np.rint(entities / scales[:, None]).astype(np.int8))
    np.save(folder / "scales.npy", scales)
    np.save(folder / "relations.npy", relations)
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8", newline="")
    (folder / "relations.json").write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    artefacts.seal(folder, _KIND, _FORMAT_VERSION, _FILES)


def _sigmoid(logits: Floats) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(0.5 * logits.astype(np.float64))

"""A stored vector space: memory-mapped, read-only, and so shared by threads and processes."""

import copy
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from syllog import artefacts, deadline
from syllog.errors import InvalidInput
from syllog.lexical.morphology import lemmatise
from syllog_embeddings import relations
from syllog_embeddings.codes import Codes, Shifts, random_rotation
from syllog_embeddings.relations import RelationModel
from syllog_embeddings.vectors import Floats, Ids, VectorTable, best_rows, normalise
from syllog_embeddings.vocabulary import Vocabulary, fold

BUNDLED = Path(__file__).parent / "data"
_KIND, _FORMAT_VERSION = "space", 1
_INFLECTIONS = ("NNS", "VBG", "VBD", "VBZ", "JJR", "JJS")
DETERMINERS = frozenset({"a", "an", "the", "some", "my", "your", "this", "that", "these", "those"})
PREPOSITIONS = frozenset({"of", "for", "with", "in", "on", "to"})
_MODIFIER_WEIGHT = 0.5
# The scan is approximate, so this many more rows than were asked for are scored exactly.
_SPARE_ROWS = 48


@dataclass(frozen=True)
class Term:
    vector: Floats
    #: None for a phrase put together from its words.
    row: int | None


class Space:
    def __init__(self, folder: Path, base: "Space | None" = None) -> None:
        """What it has in common with `base` is not held twice."""
        manifest = artefacts.verify(folder, _KIND, _FORMAT_VERSION)
        self.version = manifest.version
        self.vocabulary: Vocabulary = Vocabulary.read(
            (folder / "words.txt").read_bytes(), base.vocabulary if base else None
        )
        self.codes = Codes(_mapped(folder / "codes.npy"), np.load(folder / "scales.npy"))
        self.relations = RelationModel.load(folder) if relations.FILES[0] in manifest.sha256 else None
        self._exact = self._rotation = None
        if "exact.npy" in manifest.sha256:
            self._exact, self._rotation = _mapped(folder / "exact.npy"), np.load(folder / "rotation.npy")
        self._opposites = np.zeros((2, 0), np.int64)
        if "opposites.npy" in manifest.sha256:
            self._opposites = np.load(folder / "opposites.npy")
        self._shifts: Shifts | None = None
        self._undone: Shifts | None = None
        if "shift_signs.npy" in manifest.sha256:
            self._shifts = Shifts(_mapped(folder / "shift_signs.npy"), _mapped(folder / "shift_sizes.npy"))

    def opposites(self, row: int | None) -> Ids:
        """The word's antonyms in the knowledge bases, if the space keeps them."""
        words, opposites = self._opposites
        found: Ids = opposites[words == row] if row is not None else opposites[:0]
        return found

    def vectors(self, rows: Ids) -> Floats:
        vectors = self.codes.decode(rows) if self._exact is None else self._exact[rows]
        return normalise(vectors - self._undone.decode(rows)) if self._undone else vectors

    def unfitted(self) -> "Space | None":
        """For looking words up as they were before retrofitting, if the space keeps how they moved."""
        if self._shifts is None:
            return None
        earlier = copy.copy(self)
        earlier._undone = self._shifts
        return earlier

    def row(self, text: str) -> int | None:
        """Of the word or phrase as it is, or else of its dictionary form."""
        deadline.check()
        rows = (self.vocabulary.find(form) for form in _forms(text))
        return next((row for row in rows if row is not None and self.codes.scales[row]), None)

    def find(self, text: str) -> Term | None:
        row = self.row(text)
        if row is not None:
            return Term(self.vectors(np.array([row]))[0], row)
        words = [word for word in fold(text).split("_") if word not in DETERMINERS]
        rows = [self.row(word.removesuffix("'s")) for word in words]
        if not rows or None in rows:
            return None
        # A "box of red apples" is a box, and a "big fire extinguisher" is a fire extinguisher.
        end = next((place for place, word in enumerate(words) if place and word in PREPOSITIONS), len(words))
        heads = (self.row(" ".join(words[start:end])) for start in range(max(end - 3, 0), end))
        head = next((row for row in heads if row is not None), rows[end - 1])
        others = [
            row for place, row in enumerate(rows) if place != end - 1 and words[place] not in PREPOSITIONS
        ]
        vectors = self.vectors(np.array([head, *others]))
        return Term(normalise(vectors[0] + _MODIFIER_WEIGHT * normalise(vectors[1:].sum(axis=0))), None)

    def require(self, text: str) -> Term:
        term = self.find(text)
        if term is None:
            near = " or ".join(map(repr, self.near_spellings(text)))
            advice = f"did you mean {near}?" if near else "add it to a space of your own with a triple"
            raise InvalidInput("unknown_word", f"{text!r} is not in this space; {advice}")
        return term

    def near_spellings(self, text: str) -> list[str]:
        deadline.check()
        words = fold(text).split("_")
        place = next((place for place, word in enumerate(words) if self.row(word) is None), 0)
        return [
            " ".join([*words[:place], near, *words[place + 1 :]])
            for near in self.vocabulary.near_spellings(words[place])
        ]

    def cosines(self, query: Floats) -> Floats:
        """Of a unit vector with every word, approximately."""
        return self.codes.cosines(query if self._rotation is None else query @ self._rotation)

    def nearest(self, query: Floats, count: int, skip: Collection[int]) -> tuple[Ids, Floats]:
        """Rows and cosines, best first."""
        query = normalise(query.copy())
        rows = self.shortlist(self.cosines(query), count, skip)
        cosines = np.einsum("ij,j->i", self.vectors(rows), query)
        best = best_rows(cosines, count)
        return rows[best], cosines[best]

    def shortlist(self, scores: Floats, count: int, skip: Collection[int]) -> Ids:
        """Enough rows to hold the best `count`, given approximate scores."""
        scores[list(skip)] = -np.inf
        rows = np.sort(best_rows(scores, count + count // 2 + _SPARE_ROWS))
        kept: Ids = rows[np.isfinite(scores[rows]) & (self.codes.scales[rows] > 0)]
        return kept

    def save_changed(self, folder: Path, new_words: Sequence[str], rows: Ids, vectors: Floats) -> None:
        """A copy with other vectors at `rows`. The new words' rows follow the last."""

        def changed(table: np.ndarray, values: np.ndarray) -> np.ndarray:
            table = np.concatenate([table, np.zeros((len(new_words), *table.shape[1:]), table.dtype)])
            table[rows] = values
            return table

        codes = Codes.encode(vectors, self._rotation)
        codes = Codes(changed(self.codes.packed, codes.packed), changed(self.codes.scales, codes.scales))
        extra = {"opposites": self._opposites}
        if self._exact is not None and self._rotation is not None:
            extra |= {"exact": changed(self._exact, vectors), "rotation": self._rotation}
        save_space(folder, [*self.vocabulary.words, *new_words], codes, self.relations, **extra)


def save_space(
    folder: Path, words: Sequence[str], codes: Codes, model: RelationModel | None, **extra: np.ndarray
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    arrays: dict[str, np.ndarray] = {"codes": codes.packed, "scales": codes.scales, **extra}
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    (folder / "words.txt").write_bytes("\n".join(words).encode(errors="replace"))
    if model:
        model.save(folder)
    files = ["words.txt", *(f"{name}.npy" for name in arrays), *(relations.FILES if model else [])]
    artefacts.seal(folder, _KIND, _FORMAT_VERSION, files)


def save_exact_space(folder: Path, table: VectorTable) -> None:
    """Normalises the floats and keeps them beside the codes, so that answers are exact."""
    rotation = random_rotation(table.vectors.shape[1])
    codes = Codes.encode(normalise(table.vectors), rotation)
    save_space(folder, table.words, codes, None, exact=table.vectors, rotation=rotation)


def _mapped(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r"))


def _forms(text: str) -> Iterator[str]:
    yield text
    words = fold(text).split("_")
    if len(words) > 1 and words[0] in DETERMINERS:
        words = words[1:]
        yield "_".join(words)
    # "fire extinguishers" bends its last word, "picking up" and "bars of soap" their first.
    for tag in _INFLECTIONS:
        yield "_".join([*words[:-1], lemmatise(words[-1], tag)])
        yield "_".join([lemmatise(words[0], tag), *words[1:]])

"""Word vectors in memory."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]
_FEW = 8


@dataclass
class VectorTable:
    words: list[str]
    vectors: Floats
    #: What a reader had to mend, for the user to see.
    notes: list[str] = field(default_factory=list)


def normalise(vectors: Floats) -> Floats:
    """To unit length, in place. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    vectors /= np.where(lengths > 0, lengths, 1)[..., None]
    return vectors


def best_rows(scores: Floats, count: int) -> Ids:
    """Highest first; among equals, the earlier row."""
    rows = np.arange(len(scores)) if len(scores) <= _FEW * count else _contenders(scores, count)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _contenders(scores: Floats, count: int) -> Ids:
    """The best `count` of some groups' maxima set a bar that few other rows pass."""
    groups = _FEW * count
    maxima = scores[: len(scores) // groups * groups].reshape(-1, groups).max(axis=0)
    return np.flatnonzero(scores >= np.partition(maxima, -count)[-count])

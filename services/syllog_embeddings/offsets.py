"""Pairs of words as arrows on a plane, to show what retrofitting did to their offsets."""

from collections.abc import Mapping, Sequence

import numpy as np

from syllog.models.embeddings import Arrow
from syllog_embeddings.vectors import Floats, normalise

#: For each pair, its two vectors, or None if a word is unknown.
Ends = Sequence[Floats | None]


def ends_of(pairs: Sequence[tuple[str, str]], vectors: Mapping[str, Floats]) -> Ends:
    return [np.array([vectors[a], vectors[b]]) if a in vectors and b in vectors else None for a, b in pairs]


def draw(views: Sequence[Ends]) -> list[list[Arrow | None]]:
    """All views share one plane: x is the first pair's offset, and y spreads the words as far as it can."""
    known = [[pair for pair in view if pair is not None] for view in views]
    if not any(known):
        return [[None] * len(view) for view in views]
    across = normalise(np.sum([pairs[0][1] - pairs[0][0] for pairs in known if pairs], axis=0))
    points = np.concatenate([pair for pairs in known for pair in pairs])
    centre = points.mean(axis=0)
    rest = points - centre - np.outer((points - centre) @ across, across)
    plane = np.array([across, np.linalg.svd(rest, full_matrices=False)[2][0]]).T

    def arrow(pair: Floats, first: Floats) -> Arrow:
        start, end = (pair @ plane).astype(float).round(4).tolist()
        score = normalise(pair[1] - pair[0]) @ normalise(first[1] - first[0])
        return Arrow(start=start, end=end, score=round(float(score), 4))

    return [
        [None if pair is None else arrow(pair, pairs[0]) for pair in view]
        for view, pairs in zip(views, known, strict=True)
    ]

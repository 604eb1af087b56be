"""Turns scores into probabilities, and finds each relation's threshold, on pairs that training never saw.

The pairs are of the kind that the prover asks about: a common word and one of its nearest neighbours. Without
vectors they are the held-out links, and for each a pair two links apart.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from syllog_prover.kbc.graph import Graph, Ids, is_held_out_pair
from syllog_prover.kbc.model import Floats
from syllog_prover.kbc.word_vectors import COMMON_WORDS, WordVectors

PRECISION = 0.9
_FEWEST_LINKS = 20


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float
    threshold: float | None = None
    report: str = "too few held-out links to calibrate"


def calibrate(
    graph: Graph, start: WordVectors | None, share: float, entities: Floats, relations: Floats, biases: Floats
) -> list[Calibration]:
    heads, tails = _pairs(graph, start, share).T
    products = entities[heads].view(np.complex64).conj() * entities[tails].view(np.complex64)
    logits = (products.view(np.float32) @ relations.T + biases).astype(np.float64)
    labels = graph.labels(heads, tails)
    # Either link lets the head stand for the tail, which is all that the prover does with them.
    implying = [index for index, name in enumerate(graph.relations) if name in ("synonym", "hypernym")]
    implied = np.asarray(labels[:, implying].any(axis=1))
    return [
        _fit(logits[:, index], labels[:, index], implied if index in implying else labels[:, index])
        for index in range(len(graph.relations))
    ]


def _pairs(graph: Graph, start: WordVectors | None, share: float) -> Ids:
    if start:
        common = np.argsort(start.ranks, kind="stable")[:COMMON_WORDS]
        pairs = np.column_stack([common.repeat(start.neighbours.shape[1]), start.neighbours[common].ravel()])
    else:
        random, heads = np.random.default_rng(0), graph.triples[:, 0]
        pairs = np.vstack(
            [graph.triples[:, ::2], np.column_stack([heads, graph.walk(graph.walk(heads, random), random)])]
        )
    pairs = pairs[is_held_out_pair(pairs[:, 0], pairs[:, 1], share) & (pairs[:, 0] != pairs[:, 1])]
    return np.unique(np.vstack([pairs, pairs[:, ::-1]]), axis=0)


def _fit(logits: NDArray[np.float64], labels: NDArray[np.bool_], right: NDArray[np.bool_]) -> Calibration:
    """Platt's scaling, then the lowest threshold that keeps the precision."""
    if min(labels.sum(), (~labels).sum()) < _FEWEST_LINKS:
        return Calibration(1, 0)
    signs = np.where(labels, 1, -1)
    slope, intercept = minimize(lambda w: np.logaddexp(0, -signs * (w[0] * logits + w[1])).sum(), [1, 0]).x
    scores = expit(slope * logits + intercept)
    order = np.argsort(-scores)
    counts = np.arange(1, len(order) + 1)
    precisions = np.cumsum(right[order]) / counts
    average = (np.cumsum(labels[order]) / counts)[labels[order]].mean()
    report = f"{labels.sum():,} links in {len(labels):,} pairs, average precision {average:.2f}"
    enough = np.flatnonzero((precisions >= PRECISION) & (counts >= _FEWEST_LINKS))
    if not len(enough):
        return Calibration(slope, intercept, None, f"{report}; no threshold reaches precision {PRECISION}")
    last = enough[-1]
    threshold, recall = round(float(scores[order[last]]), 3), labels[order[: last + 1]].sum() / labels.sum()
    return Calibration(
        slope,
        intercept,
        threshold,
        f"{report}; from {threshold}, precision {precisions[last]:.2f} and recall {recall:.2f}",
    )

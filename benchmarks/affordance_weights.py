"""Fits the weights of `syllog_embeddings.affordances.likeness`, by logistic regression on labelled questions.

Usage: python -m benchmarks.affordance_weights FILE...
The bundled ones come from tests/embeddings/affordances*.jsonl, without the unseen set.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from syllog_embeddings.affordances.choice import reader_of
from syllog_embeddings.affordances.likeness import evidence
from syllog_embeddings.evaluation import read_rows
from syllog_embeddings.space import BUNDLED, Space

PENALTY = 0.03


def main(*paths):
    space, tables, labels = Space(BUNDLED), [], []
    reader = reader_of(space)
    for row in (row for path in paths for row in read_rows(Path(path))):
        target, *things = (reader.read(space, text) for text in [row["target"], *dict(row["known"])])
        actions = list(dict(row["known"]).values())
        if target and all(things):
            tables.append(evidence(space, target, things, actions))
            labels += [action == row["answer"] for action in actions]
    table, signs = np.vstack(tables).astype(float), np.where(labels, 1, -1)

    def loss(weights):
        return np.logaddexp(0, -signs * (table @ weights)).sum() + PENALTY * weights[1:] @ weights[1:]

    print(minimize(loss, np.zeros(table.shape[1])).x.round(1).tolist(), f"from {len(signs)} pairs")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Filtered ranking metrics, over both the missing head and the missing tail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from syllog.holdout import is_held_out
from syllog.triples import Link
from syllog_prover.kbc.graph import canonical, oriented
from syllog_prover.kbc.model import KbcModel

_BATCH = 256


def filtered_ranks(model: KbcModel, tests: Sequence[Link], known: Iterable[Link]) -> NDArray[np.float64]:
    """The true end's rank among all words but the other known answers; infinite for an unknown word.

    A row for each test: tail, then head. Ties share their mean rank.
    """
    ids = np.array([_ids(model, link) for link in tests])
    known_ids = [_ids(model, link) for link in known]
    ranks = np.full((len(tests), 2), np.inf)
    answerable = np.flatnonzero(ids.min(axis=1) >= 0)
    for side, (given, missing) in enumerate([(0, 2), (2, 0)]):
        answers = defaultdict(list)
        for link in known_ids:
            if link[missing] >= 0:
                answers[link[given], link[1]].append(link[missing])
        for places in np.split(answerable, range(_BATCH, len(answerable), _BATCH)):
            batch = ids[places]
            all_logits = model.logits_of_all(batch[:, given], batch[:, 1], find_head=bool(side))
            for place, row, logits in zip(places, batch.tolist(), all_logits, strict=True):
                true = logits[row[missing]]
                logits[[row[missing], *answers[row[given], row[1]]]] = -np.inf
                ranks[place, side] = (
                    1 + np.count_nonzero(logits > true) + np.count_nonzero(logits == true) / 2
                )
    return ranks


def report(model: KbcModel, tests: Sequence[Link], known: Iterable[Link]) -> Iterator[str]:
    tests = [oriented(link) for link in tests]
    ranks = filtered_ranks(model, tests, canonical([*tests, *known]))
    relations = np.array([relation for _, relation, _ in tests])
    yield f"all: {summary(ranks)}"
    yield f"held-out fifth: {summary(ranks[[is_held_out(' '.join(link)) for link in tests]])}"
    yield from (f"  {name}: {summary(ranks[relations == name])}" for name in np.unique(relations))


def summary(ranks: NDArray[np.float64]) -> str:
    if not len(ranks):
        return "no triples"
    hits = "  ".join(f"Hits@{k} {np.mean(ranks <= k):.3f}" for k in (1, 3, 10))
    return f"MRR {np.mean(1 / ranks):.3f}  {hits}  ({len(ranks):,} triples)"


def _ids(model: KbcModel, link: Link) -> tuple[int, int, int]:
    return model.rows.get(link[0], -1), model.relations.get(link[1], -1), model.rows.get(link[2], -1)

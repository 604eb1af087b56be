"""Runs the search with ever more room, and reads derivations out of its chart."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Semaphore
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syllog import deadline
from syllog.ccg.category import Category
from syllog.ccg.rules import Rule, infer_rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, joined
from syllog_parser.search import kernel
from syllog_parser.search.kernel import CATEGORY, END, FREE, IN_CHART, START, Floats, Regrets
from syllog_parser.search.tables import RULE, RULES, VIA, Indices, Tables

TokenFor = Callable[[int, Category], Token]


class Scores(NamedTuple):
    """Log-probabilities, a row for each word."""

    categories: Floats
    heads: Floats  # column 0 is the root
    phrases: Floats  # of the category of the whole phrase that the word heads
    heights: Floats  # from 0 to 1: of two dependents of one head, the higher attaches later


class Brackets(NamedTuple):
    """`spans[start, end]` is FREE, FORBIDDEN, or the row of `allowed` that marks the span's categories."""

    spans: Indices
    allowed: NDArray[np.bool_]

    @classmethod
    def none(cls, words: int) -> "Brackets":
        return cls(np.full((words + 1, words + 1), FREE, np.int32), np.empty((0, 0), np.bool_))


class Derivation(NamedTuple):
    tree: Tree
    score: float
    complete: bool


class _Pass(NamedTuple):
    slack: float
    capacity: int
    greed: float = 0.0
    beam: int = 1_000_000


# Most sentences end in the first pass. A result is exact unless every exact pass runs out of room.
_EXACT = (_Pass(4, 4_000), _Pass(9, 50_000), _Pass(16, 150_000), _Pass(32, 200_000))
_GREEDY = (_Pass(9, 300_000, 0.5, 8), _Pass(16, 600_000, 2.0, 12))
_FRAGMENT_REGRET = 8.0
# A chart larger than this takes tens of megabytes, so a process fills only two such at a time.
_SMALL_CAPACITY = 50_000
_LARGE_CHARTS = Semaphore(2)


@contextmanager
def _room_for(capacity: int) -> Iterator[NDArray[np.bool_]]:
    """Yields the flag that ends a search at the deadline."""
    deadline.check()
    stop = np.zeros(1, np.bool_)
    if capacity <= _SMALL_CAPACITY:
        yield stop
        return
    deadline.may_block()
    while not _LARGE_CHARTS.acquire(timeout=0.02):
        deadline.check()
    try:
        with deadline.interruptible(lambda: stop.fill(True)):
            yield stop
    finally:
        _LARGE_CHARTS.release()


class Searcher:
    def __init__(self, tables: Tables, categories: Sequence[Category]) -> None:
        self._tables = tables
        self._categories = categories
        self._rules = [RULES[index] for index in tables.binary[:, RULE].tolist()]

    def best(
        self,
        scores: Scores,
        token_for: TokenFor,
        nbest: int = 1,
        margin: float = math.inf,
        brackets: Brackets | None = None,
    ) -> list[Derivation]:
        """At most `nbest` distinct analyses, best first, or else one tree of fragments."""
        arguments = (
            *scores,
            self._tables,
            *(brackets or Brackets.none(len(scores.heads))),
            nbest,
            float(margin),
        )
        found: list[Derivation] = []
        for passes in (_EXACT, _GREEDY):
            for slack, capacity, greed, beam in passes:
                with _room_for(capacity) as stop:
                    items, regrets, goals, bound, finished = kernel.search(
                        *arguments, float(slack), capacity, greed, beam, stop
                    )
                settled = len(goals) == nbest or (bool(goals) and goals[0][0] + margin <= slack)
                if len(goals) > len(found):
                    found = [
                        Derivation(self._tree(items, item, token_for), bound - regret, True)
                        for regret, item in sorted(goals)
                    ]
                if settled or (passes is _GREEDY and found):
                    return found
                if not finished and passes is _EXACT and slack > _EXACT[0].slack:
                    break
            if found or finished:
                break
        return found or [self._fragments(items, regrets, bound, token_for)]

    def _tree(self, items: Indices, item: int, token_for: TokenFor) -> Tree:
        start, _, number, head, left, right, step = items[item, :7].tolist()
        category = self._categories[number]
        if left < 0:
            return Leaf(category, token_for(start, category))
        child = self._tree(items, left, token_for)
        if right >= 0:
            children = (child, self._tree(items, right, token_for))
            return Node(category, self._rules[step], children, int(head >= items[right, START]))
        if (via := self._tables.unary[step, VIA]) >= 0:
            child = Node(self._categories[via], Rule.TYPE_CHANGING, (child,))
        return Node(category, infer_rule(category, child.category), (child,))

    def _fragments(self, items: Indices, regrets: Regrets, bound: float, token_for: TokenFor) -> Derivation:
        """Covers the sentence with few and likely phrases, preferring those that could stand alone."""
        is_leaf = items[:, kernel.LEFT] < 0
        usable = np.flatnonzero(items[:, IN_CHART].astype(bool) | is_leaf)
        costs = regrets[usable] + _FRAGMENT_REGRET - self._tables.is_root[items[usable, CATEGORY]]
        covers: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
        rows = zip(*items[usable][:, [END, START]].T.tolist(), costs.tolist(), usable.tolist(), strict=True)
        for end, start, cost, item in sorted(rows):
            total = covers[start][0] + cost
            if end not in covers or total < covers[end][0]:
                covers[end] = (total, (*covers[start][1], item))
        total, pieces = covers[max(covers)]
        return Derivation(
            joined([self._tree(items, item, token_for) for item in pieces]), bound - total, False
        )

"""The A* loop, compiled by Numba.

Every score is first turned into a regret: how far it falls below the best score that its word could have.
The sum of those best scores is the outside bound, so ordering items by regret is A*.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from syllog.compiling import compiled
from syllog_parser.search.tables import (
    COMPOSES,
    FLAGS,
    LEFT_HEAD_UNATTESTED,
    LEFT_IS_FUNCTOR,
    LEFT_MAY_HEAD,
    LINKS,
    RESULT,
    RIGHT_ANCHORS,
    RIGHT_HEAD_UNATTESTED,
    RIGHT_MAY_HEAD,
    Indices,
    Tables,
)

Floats = NDArray[np.float32]
Regrets = NDArray[np.float64]

# Columns of an item. A leaf has no LEFT, and a unary item no RIGHT. STEP is its row in the rule tables.
START, END, CATEGORY, HEAD, LEFT, RIGHT, STEP, ANCHOR, SIGNATURE, COMPOSED, IN_CHART = range(11)
_NEXT_IN_SPAN, _NEXT_FROM, _NEXT_UP_TO = 11, 12, 13
_COLUMNS = 14

FREE, FORBIDDEN = -1, -2  # in `spans`; any other value is a row of `allowed`
UNSEEN_PHRASE = 12.0  # the regret of a phrase category that the model has no score for
# Of a step that the grammar allows and the treebank never takes. Without it, a contrived derivation that
# has the same categories and heads as the plain one would tie with it.
UNATTESTED_STEP = 3.0
# Orders the dependents of one head by their heights, among derivations that score the same.
TIE_BREAK = 1e-7
_WORK_PER_ITEM = 60


@compiled
def _mix(one: int, other: int) -> int:
    value = ((one * 7919 + other + 1) * 0x2545F491) & 0xFFFFFFFF
    return ((value ^ (value >> 15)) * 0x2C1B3C6D >> 8) & 0x7FFFFFFF


@compiled
def _row_maxima(scores: Floats) -> Regrets:
    best = np.empty(len(scores))
    for row in range(len(scores)):
        top = scores[row, 0]
        for column in range(scores.shape[1]):
            top = max(top, scores[row, column])
        best[row] = top
    return best


@compiled
def search(
    categories: Floats,
    heads: Floats,
    phrases: Floats,
    heights: Floats,
    tables: Tables,
    spans: Indices,
    allowed: NDArray[np.bool_],
    nbest: int,
    margin: float,
    slack: float,
    capacity: int,
    greed: float,
    beam: int,
    stop: NDArray[np.bool_],
) -> tuple[Indices, Regrets, list[tuple[float, int]], float, bool]:
    """Finds up to `nbest` derivations whose regret is within `slack`, and within `margin` of the least.

    `greed` above 0 favours long items, and `beam` bounds the items of a span; both give up exactness.
    Returns the items, their regrets, the (regret, item) of each derivation, the bound, and whether `capacity`
    was enough. Another thread ends the search by setting `stop[0]`.
    """
    size, count = len(categories), len(tables.is_root)
    best_category, best_head, best_phrase = _row_maxima(categories), _row_maxima(heads), _row_maxima(phrases)
    bound = 0.0
    # The head word of a phrase must attach outside it: to the root, before it, or after it.
    before, after = np.empty((size, size + 1)), np.empty((size, size + 1))
    for word in range(size):
        bound += best_category[word] + best_head[word] + best_phrase[word]
        before[word, 0], after[word, size] = best_head[word] - heads[word, 0], np.inf
        for edge in range(size):
            before[word, edge + 1] = min(before[word, edge], best_head[word] - heads[word, edge + 1])
            back = size - edge
            after[word, back - 1] = min(after[word, back], best_head[word] - heads[word, back])

    items = np.empty((capacity, _COLUMNS), np.int32)
    regrets = np.empty(capacity)
    # The latest chart item of each span, and in the last row and column, of each start and of each end.
    latest = np.empty((size + 2, size + 2), np.int32)
    latest[:] = -1
    ends = size + 1
    agenda = [(0.0, 0)]  # an item, or the complement of one that is offered as a whole derivation
    agenda.pop()
    goals = agenda.copy()
    state = np.zeros(2, np.int64)  # items made, pairs tried

    def push(
        regret: float,
        start: int,
        end: int,
        category: int,
        head: int,
        left: int,
        right: int,
        step: int,
        anchor: int,
        signature: int,
        composed: int,
    ) -> None:
        estimate = regret + min(before[head, start], after[head, end])
        if estimate <= slack + greed * (end - start) and state[0] < capacity:
            new = state[0]
            state[0] += 1
            regrets[new], row = regret, items[new]
            row[START], row[END], row[CATEGORY], row[HEAD] = start, end, category, head
            row[LEFT], row[RIGHT], row[STEP], row[ANCHOR] = left, right, step, anchor
            row[SIGNATURE], row[COMPOSED], row[IN_CHART] = signature & 0x7FFFFFFF, composed, 0
            heapq.heappush(agenda, (estimate - greed * (end - start), new))

    def attachment(item: int, head_column: int) -> float:
        word, column = items[item, HEAD], tables.phrase_column[items[item, CATEGORY]]
        phrase = UNSEEN_PHRASE if column < 0 else best_phrase[word] - phrases[word, column]
        return float(best_head[word] - heads[word, head_column] + phrase)

    for word in range(size):
        for column in range(categories.shape[1]):
            regret = best_category[word] - categories[word, column]
            if regret <= slack:
                category = tables.lexical[column]
                push(regret, word, word + 1, category, word, -1, -1, -1, word, _mix(word, category), 0)

    while len(agenda) > 0 and len(goals) < nbest:
        if state[0] == capacity or state[1] > capacity * _WORK_PER_ITEM or stop[0]:
            return items[: state[0]], regrets, goals, bound, False
        priority, item = heapq.heappop(agenda)
        priority += greed * size
        if len(goals) > 0 and priority > goals[0][0] + margin:
            break
        if item < 0:
            is_new = True
            for _, other in goals:
                is_new &= items[other, SIGNATURE] != items[~item, SIGNATURE]
            if is_new:
                goals.append((priority, ~item))
            continue

        this = items[item]
        start, end, category, head = this[START], this[END], this[CATEGORY], this[HEAD]
        is_unary = this[LEFT] >= 0 and this[RIGHT] < 0
        rivals, in_span, other = 0, 0, latest[start, end]
        while other >= 0:
            that = items[other]
            alike = that[CATEGORY] == category and that[HEAD] == head and that[COMPOSED] == this[COMPOSED]
            if alike and (that[LEFT] >= 0 and that[RIGHT] < 0) == is_unary:
                rivals += nbest if that[SIGNATURE] == this[SIGNATURE] else 1
            in_span += 1
            other = that[_NEXT_IN_SPAN]
        state[1] += in_span
        if rivals >= nbest or (in_span >= beam and end - start > 1):
            continue
        this[IN_CHART], this[_NEXT_IN_SPAN], latest[start, end] = 1, latest[start, end], item

        if not is_unary:
            for step in range(tables.unary_starts[category], tables.unary_starts[category + 1]):
                result, anchor = tables.unary[step, RESULT], this[ANCHOR]
                signature = this[SIGNATURE] + _mix(anchor + size, result)
                push(regrets[item], start, end, result, head, item, -1, step, anchor, signature, 0)
        demand = spans[start, end]
        if demand >= 0 and not allowed[demand, category]:
            continue
        if end - start == size and (tables.is_root[category] or demand >= 0):
            regret = regrets[item] + attachment(item, 0)
            if regret <= slack + greed * size:
                heapq.heappush(agenda, (regret - greed * size, ~item))
        this[_NEXT_FROM], latest[start, ends] = latest[start, ends], item
        this[_NEXT_UP_TO], latest[ends, end] = latest[ends, end], item

        for on_right in range(2):
            other = latest[end, ends] if on_right else latest[ends, start]
            while other >= 0:
                left, right = (item, other) if on_right else (other, item)
                other = items[other, _NEXT_FROM if on_right else _NEXT_UP_TO]
                state[1] += 1
                first, middle, last = items[left, START], items[left, END], items[right, END]
                pair = items[left, CATEGORY] * count + items[right, CATEGORY]
                for step in range(tables.binary_starts[pair], tables.binary_starts[pair + 1]):
                    flags = tables.binary[step, FLAGS]
                    if spans[first, last] == FORBIDDEN or (flags & LEFT_IS_FUNCTOR and items[left, COMPOSED]):
                        continue
                    anchor, linked = items[left, ANCHOR], items[right, ANCHOR]
                    if flags & RIGHT_ANCHORS:
                        anchor, linked = linked, anchor
                    signature = items[left, SIGNATURE] + items[right, SIGNATURE]
                    if flags & LINKS:
                        signature += _mix(anchor + 2 * size, linked)
                    for side in range(2):
                        if flags & (RIGHT_MAY_HEAD if side else LEFT_MAY_HEAD):
                            word, dependent = items[right if side else left, HEAD], left if side else right
                            tie = (1 - heights[items[dependent, HEAD]]) * (middle - first) * (last - middle)
                            regret = regrets[left] + regrets[right] + attachment(dependent, word + 1)
                            if flags & (RIGHT_HEAD_UNATTESTED if side else LEFT_HEAD_UNATTESTED):
                                regret += UNATTESTED_STEP
                            result = tables.binary[step, RESULT]
                            push(
                                regret + TIE_BREAK * tie,
                                first,
                                last,
                                result,
                                word,
                                left,
                                right,
                                step,
                                anchor,
                                signature,
                                flags & COMPOSES,
                            )
    return items[: state[0]], regrets, goals, bound, True

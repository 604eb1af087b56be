"""What a caller knows of a sentence, as masks on the search."""

from collections.abc import Sequence

import numpy as np

from syllog.ccg.category import Category, parse_category
from syllog.ccg.rules import matches
from syllog.errors import InvalidInput
from syllog.models.parsing import Constraint
from syllog_parser.search.astar import Brackets
from syllog_parser.search.kernel import FORBIDDEN, Floats


def constrain(
    constraints: Sequence[Constraint],
    root: str | None,
    category_scores: Floats,
    lexical: Sequence[Category],
    categories: Sequence[Category],
) -> Brackets:
    """Rules out in `category_scores` what is not allowed of single words, and returns the rest."""
    size = len(category_scores)
    spans = Brackets.none(size).spans
    demands = [(0, size, root)] if root else []
    for constraint in constraints:
        start, end = constraint.start, constraint.end
        if not start < end <= size:
            raise InvalidInput(
                "bad_constraint", f"{start} to {end} is not a span of the sentence's {size} tokens"
            )
        if spans[start, end] == FORBIDDEN:
            raise InvalidInput("bad_constraint", f"the span {start} to {end} crosses another constraint's")
        spans[:start, start + 1 : end] = spans[start + 1 : end, end + 1 :] = FORBIDDEN
        if constraint.category and end - start == 1:
            category_scores[start, ~_fitting(constraint.category, lexical)] = -np.inf
            if np.isinf(category_scores[start]).all():
                raise InvalidInput("bad_constraint", f"token {start} cannot be {constraint.category}")
        elif constraint.category:
            demands.append((start, end, constraint.category))
    allowed = np.ones((len(demands), len(categories)), np.bool_)
    for row, (start, end, category) in enumerate(demands):
        if spans[start, end] < 0:
            spans[start, end] = row
        allowed[spans[start, end]] &= _fitting(category, categories)
    return Brackets(spans, allowed)


def _fitting(text: str, categories: Sequence[Category]) -> np.typing.NDArray[np.bool_]:
    """A feature that the caller leaves out may be anything: S is S[dcl] or S[q]."""
    wanted = parse_category(text)
    exact = "[" in text and wanted in categories
    mask = np.array([category is wanted if exact else matches(wanted, category) for category in categories])
    if not mask.any():
        raise InvalidInput("unknown_category", f"the model has no category {text} for that place")
    return mask

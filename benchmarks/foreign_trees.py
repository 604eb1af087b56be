"""How many of another parser's trees compose: `python -m benchmarks.foreign_trees TREES.auto.gz`."""

import sys

from smart_open import open as open_any

from syllog.logic.types import TRUTH, check
from syllog.models.gateway import ComposeRequest
from syllog_gateway.wiring import pipeline


def main(path):
    reasoner = pipeline()
    with open_any(path, encoding="utf-8") as lines:
        trees = [line for line in lines if line.startswith("(")]
    results = [reasoner.compose(ComposeRequest(trees=[tree])).results[0] for tree in trees]
    readings = [result.readings[0] for result in results if hasattr(result, "readings")]
    for reading in readings:
        check(reading.formula, TRUTH)
    exact = sum(reading.complete for reading in readings)
    print(f"{len(readings)} of {len(trees)} trees give a well-typed formula, {exact} with no approximation")


if __name__ == "__main__":
    main(sys.argv[1])

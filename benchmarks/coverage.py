"""How many sentences get a complete parse and a well-typed formula, and how other parsers' trees compose."""

import argparse
import gzip
import json
from pathlib import Path

from syllog.ccg.tree import is_complete
from syllog.errors import SyllogError
from syllog.logic.terms import free_variables
from syllog.logic.types import TRUTH, check
from syllog.models.gateway import ComposeRequest
from syllog.models.parsing import ParseRequest
from syllog_gateway.problems import read_problems
from syllog_gateway.wiring import pipeline

BATCH = 500


def batches(items):
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def is_well_typed(reading):
    try:
        check(reading.formula, TRUTH)
    except SyllogError:
        return False
    return not free_variables(reading.formula)


def parsed(reasoner, sentences):
    for batch in batches(sorted(set(sentences))):
        yield from (result.parses[0].tree for result in reasoner.parse(ParseRequest(sentences=batch)).results)


def report(reasoner, name, trees):
    results = [
        result for batch in batches(trees) for result in reasoner.compose(ComposeRequest(trees=batch)).results
    ]
    readings = [
        result.readings[0]
        for tree, result in zip(trees, results, strict=True)
        if hasattr(result, "readings") and (isinstance(tree, str) or is_complete(tree))
    ]
    typed = list(filter(is_well_typed, readings))
    exact = sum(reading.complete for reading in typed)
    print(
        f"{name}: {len(trees)} sentences, {len(typed) / len(trees):.1%} complete and well typed, "
        f"{exact / len(trees):.1%} with no approximation"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with inference/, robot/ and trees/")
    data, reasoner = parser.parse_args().data, pipeline()
    problems = [one for path in data.glob("inference/SICK_*.txt") for one in read_problems(path).problems]
    report(
        reasoner, "SICK", list(parsed(reasoner, (s for p in problems for s in (*p.premises, p.hypothesis))))
    )
    with (data / "robot/huric-dev.jsonl").open(encoding="utf-8") as lines:
        report(reasoner, "HuRIC", list(parsed(reasoner, (json.loads(line)["text"] for line in lines))))
    with gzip.open(data / "trees/sick-depccg.auto.gz", "rt", encoding="utf-8") as lines:
        report(reasoner, "depccg's trees of SICK", [line for line in lines if line.startswith("(")])


if __name__ == "__main__":
    main()

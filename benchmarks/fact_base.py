"""Time a verdict over a large fact base whose sentences have been parsed before, as a controller's are.

Usage: python -m benchmarks.fact_base [SIZE...]
"""

import random
import statistics
import sys
import time

from syllog.models.gateway import EntailRequest
from syllog_gateway.wiring import pipeline

RULES = [
    "Anything heavier than 20 kg needs a hoist.",
    "Every crate that is damaged goes to the cage.",
    "If a robot is charging, it is not available.",
    "All the totes in aisle 2 are fragile.",
    "No fragile tote is on the conveyor.",
]


def facts(size, seed=0):
    choose = random.Random(seed)
    shapes = [
        lambda n: f"Crate C{n} weighs {choose.randint(21, 60)} kg.",
        lambda n: f"Crate C{n} is {choose.choice(['damaged', 'sealed', 'wet'])}.",
        lambda n: f"robot_{n} is charging.",
        lambda n: f"Tote {n} is in aisle {choose.randint(2, 2 + min(n, 40) - 1)}.",
        lambda n: f"robot_{n} {choose.choice(['scanned', 'lifted', 'did not move'])} tote {n}.",
    ]
    return RULES + [shapes[index % 5](index // 5 + 1) for index in range(size - len(RULES))]


def questions(size):
    """Each is asked once, so that no verdict is remembered."""
    for n in random.Random(1).sample(range(1, size // 5 - 1), 5):
        yield f"Crate C{n} needs a hoist.", "entailment"
        yield f"robot_{n} is available.", "contradiction"
        yield f"Crate C{n} is on the conveyor.", "unknown"
    yield "Tote 1 is on the conveyor.", "contradiction"
    yield "At least three robots are charging.", "entailment"


def chain(links):
    """A row of totes, with a question that has nothing to do with it and three that run along it."""
    premises = ["The hatch is shut.", *(f"Tote {n} is left of tote {n + 1}." for n in range(1, links + 1))]
    return premises, [
        ("The hatch is closed.", "entailment"),
        (f"Tote 1 is left of tote {links + 1}.", "entailment"),
        (f"Tote {links + 1} is right of tote 1.", "entailment"),
        (f"Tote {links} is left of tote 2.", "contradiction"),
    ]


def main(sizes):
    reasoner = pipeline()
    print("premises  right  median ms  slowest ms")
    for size in sizes:
        premises, asked = facts(size), list(questions(size))
        reasoner.readings([hypothesis for hypothesis, _ in asked])
        reasoner.entail(EntailRequest(premises=premises, hypothesis="Crate C1 is heavier than 5 kg."))
        right, times = 0, []
        for hypothesis, label in asked:
            start = time.perf_counter()
            verdict = reasoner.entail(EntailRequest(premises=premises, hypothesis=hypothesis))
            times.append(1000 * (time.perf_counter() - start))
            right += verdict.label == label and verdict.reason in ("proved", "not_provable")
        print(f"{size:8}  {right:2}/{len(asked)}  {statistics.median(times):9.1f}  {max(times):10.1f}")
    premises, asked = chain(999)
    reasoner.readings([hypothesis for hypothesis, _ in asked])
    reasoner.entail(
        EntailRequest(premises=premises, hypothesis="Tote 3 is right of tote 1.", timeout_ms=60_000)
    )
    for hypothesis, label in asked:
        start = time.perf_counter()
        verdict = reasoner.entail(EntailRequest(premises=premises, hypothesis=hypothesis))
        milliseconds = 1000 * (time.perf_counter() - start)
        print(
            f"999 links: {hypothesis} {'right' if verdict.label == label else 'WRONG'} {milliseconds:.1f} ms"
        )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 200, 1000])

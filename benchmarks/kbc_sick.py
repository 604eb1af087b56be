"""What each level of knowledge proves, on SICK trial together with the held-out fifth of SICK train.

Usage: python -m benchmarks.kbc_sick $DATA/inference [LEARNED.tsv]

Each row starts a new prover, so its times include looking every word up for the first time.
"""

import gc
import sys
import time
from pathlib import Path

from syllog.settings import load_settings
from syllog_gateway.evaluation.figures import latencies
from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.evaluation.scoring import Answer, scores
from syllog_gateway.wiring import pipeline


def answers(labelled, problems, options, lexicons):
    reasoner = pipeline(load_settings(lexicons=lexicons))
    reasoner.decide([problems[0].model_copy(update=options)])
    gc.collect()
    gc.freeze()  # as the server does
    for one, problem in zip(labelled, problems, strict=True):
        asked, start = [problem.model_copy(update=options)], time.perf_counter()
        (outcome,) = reasoner.decide(asked)
        yield Answer(one, outcome, False, {"prove": time.perf_counter() - start})


def main(folder, *learned):
    trial = read_problems(folder / "SICK_trial.txt").problems
    labelled = trial + [one for one in read_problems(folder / "SICK_train.txt").problems if one.held_out]
    problems = pipeline().problems([one.request() for one in labelled])
    rows = [(level, scene, []) for scene in (True, False) for level in ("none", "lexicon", "kbc")]
    print("knowledge    same_scene  accuracy  precision  recall   trial  held out  median ms  p99 ms")
    for level, scene, lexicons in rows + [("kbc", True, list(learned))] * bool(learned):
        found = list(answers(labelled, problems, {"knowledge": level, "same_scene": scene}, lexicons))
        whole, times = scores(found), latencies([answer.seconds for answer in found])["prove"]
        first, second = (scores(part)["accuracy"] for part in (found[: len(trial)], found[len(trial) :]))
        print(
            f"{level + '+learned' * bool(lexicons):12} {scene!s:10} {whole['accuracy']:9.1%} "
            f"{whole['precision']:10.1%} {whole['recall']:7.1%} {first:7.1%} {second:9.1%} "
            f"{times['median']:10.2f} {times['p99']:7.1f}"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

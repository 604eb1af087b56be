"""Checks that no `because` holds a variable, a formula or a code, and times what it adds to a verdict.

python -m benchmarks.because FILE... [--sample N] [--show N]
"""

import random
import re
import statistics
import time
from argparse import ArgumentParser
from pathlib import Path

from syllog_gateway import wiring
from syllog_gateway.evaluation.problems import read_problems
from syllog_prover import verdicts
from syllog_semantics import routes
from syllog_semantics.discourse import sequents

_CODE = re.compile(
    r"\w*[_#]\w*|\?\w+|\b[xedw]\d+\b|\b\d+(?:p|by)\d+\b|\w+\(|\w\.v\b|->|[&|=<>]|\b[0-9a-f]{8}\b"
    r"|\b(?:Subj|Obj|Degree|Less|AtLeast|Lawful|Sought|Habitual|Occasional|None|Compared|Elided)\b"
)


def codes(because: list[str], sentences: list[str]) -> list[str]:
    """Whatever looks like one, unless the user typed it."""
    typed = " ".join(sentences).lower()
    return [code for line in because for code in _CODE.findall(line) if code.lower() not in typed]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, help="problems of each file")
    parser.add_argument("--show", type=int, default=0, help="print this many of each file")
    args = parser.parse_args()
    pipeline, faults = wiring.pipeline(), 0
    seconds: list[float] = []

    def timed(work):
        def run(*arguments):
            start = time.thread_time()
            result = work(*arguments)
            seconds[-1] += time.thread_time() - start
            return result

        return run

    # The reasons themselves, and collecting the user's words for them.
    for module, name in ((verdicts, "because"), (sequents, "glossary"), (routes, "with_spellings")):
        setattr(module, name, timed(getattr(module, name)))

    for path in args.files:
        problems = read_problems(path).problems
        problems = random.Random(0).sample(problems, min(args.sample or len(problems), len(problems)))
        seconds, found = [], 0
        for index, problem in enumerate(problems):
            sentences = [*problem.premises, problem.hypothesis]
            request = problem.request(
                language="en" if max("".join(sentences)) < "\u3000" else "ja",
                same_scene=path.name.lower().startswith(("sick", "jsick", "snli")),
            )
            seconds.append(0)
            (verdict,) = pipeline.decide(pipeline.problems([request]))
            because = getattr(verdict, "because", ["The request was refused."])
            wrong = codes(because, sentences) or ["nothing"] * (not because)
            found += bool(wrong)
            if (wrong or index < args.show) and not problem.held_out:
                print(
                    "", *sentences, f"=> {getattr(verdict, 'label', '')} {wrong or ''}", *because, sep="\n  "
                )
        median = 1000 * statistics.median(seconds)
        print(
            f"{path.name}: {found} of {len(problems)} are empty or hold a code; median {median:.2f} ms of CPU"
        )
        faults += found
    return int(faults > 0)


if __name__ == "__main__":
    raise SystemExit(main())

"""Proving beside E and Coq, on our own exported problems: `python -m benchmarks.provers PROBLEMS`.

Our time includes finding the axioms. E is given them, and Coq the whole proof. Each runs as a process, so its
time on an empty problem is shown too.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.wiring import pipeline

PROOFS = 50
PEERS = {
    "E": ("tptp", ["eprover", "--auto", "--silent", "--cpu-limit=10"], "p", "fof(a, conjecture, $true)."),
    "Coq": ("coq", ["coqc"], "v", ""),
}


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return 1000 * (time.perf_counter() - start), result


def agrees(command, path, script):
    path.write_text(script, encoding="utf-8")
    done = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True, text=True)
    return done.returncode == 0 and not re.search("CounterSatisfiable|GaveUp|ResourceOut", done.stdout)


def main(path):
    reasoner, ours, scripts = pipeline(), [], []
    requests = [problem.request(same_scene=True) for problem in read_problems(path).problems]
    problems = reasoner.problems(requests)
    reasoner.decide(problems[-20:])
    for problem in problems:
        took, (verdict,) = timed(reasoner.decide, [problem])
        if verdict.label != "unknown" and len(scripts) < PROOFS:
            (verdict,) = reasoner.decide([problem.model_copy(update={"certificates": ["coq", "tptp"]})])
            if "coq" in verdict.certificates:
                ours.append(took)
                scripts.append(verdict.certificates)
    print(f"Syllog: median {statistics.median(ours):.2f} ms on {len(ours)} proofs")
    with tempfile.TemporaryDirectory() as folder:
        for name, (kind, command, suffix, empty) in PEERS.items():
            file = Path(folder) / f"proof.{suffix}"
            times, answers = zip(*(timed(agrees, command, file, one[kind]) for one in scripts), strict=True)
            idle = statistics.median(timed(agrees, command, file, empty)[0] for _ in range(9))
            print(
                f"{name}: median {statistics.median(times):.1f} ms ({idle:.1f} empty), {sum(answers)} agree"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))

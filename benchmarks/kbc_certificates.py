"""Has `coqc` check the matcher's proof of each definite verdict on a set of problems.

Usage: python -m benchmarks.kbc_certificates $DATA/inference/SICK_trial.txt
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.wiring import pipeline


def is_accepted(script, folder):
    (folder / "proof.v").write_text(script, encoding="utf-8")
    return subprocess.run(["coqc", "proof.v"], cwd=folder, capture_output=True).returncode == 0


def main(path):
    reasoner, scripts, by_z3 = pipeline(), {}, 0
    for problem in read_problems(path).problems:
        verdict = reasoner.entail(problem.request(same_scene=True, certificates=["coq"], timeout_ms=60_000))
        if verdict.certificates:
            scripts[problem.id] = verdict.certificates["coq"]
        elif verdict.label != "unknown":
            by_z3 += 1
    with tempfile.TemporaryDirectory() as folder:
        rejected = [name for name, script in scripts.items() if not is_accepted(script, Path(folder))]
    print(
        f"coqc accepts {len(scripts) - len(rejected)} of {len(scripts)} matcher proofs; {by_z3} more are Z3's"
    )
    return f"rejected: {' '.join(rejected)}" if rejected else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

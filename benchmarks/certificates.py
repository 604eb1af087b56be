"""Has E, Z3 or Coq check the certificate of each definite verdict on sets of problems.

Usage: python -m benchmarks.certificates tptp $DATA/inference/{fracas,cad}-dev.jsonl
"""

import re
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from syllog_gateway.evaluation.harness import Selection
from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.wiring import pipeline

# For each format: its checker, the name of its file, and what the checker prints when it agrees.
CHECKERS = {
    "tptp": (
        ["eprover", "--auto", "--silent", "--cpu-limit=10"],
        "proof.p",
        "SZS status (Theorem|ContradictoryAx)",
    ),
    "smtlib": ([Path(sys.executable).with_name("z3"), "-T:10"], "proof.smt2", "^unsat"),
    "coq": (["coqc"], "proof.v", ""),
}


def check(name, script):
    command, file_name, agreement = CHECKERS[name]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, file_name).write_text(script, encoding="utf-8")
        run = subprocess.run([*command, file_name], cwd=folder, capture_output=True, text=True)
    if run.returncode == 0 and re.search(agreement, run.stdout):
        return "accepted"
    return "out of time" if re.search("ResourceOut|timeout", run.stdout) else "rejected"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=CHECKERS)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--same-scene", action="store_true")
    parser.add_argument("--language", choices=["en", "ja"], help="by default the file's own, or en")
    parser.add_argument("--sample", type=int, metavar="N", help="rows of each file")
    args = parser.parse_args()
    options = {"same_scene": args.same_scene, "certificates": [args.format], "timeout_ms": 60_000}
    options |= {"language": args.language} if args.language else {}
    reasoner, total = pipeline(), Counter()
    for path in args.files:
        results = {}
        for problem in Selection(sample=args.sample).of(read_problems(path).problems):
            verdict = reasoner.entail(problem.request(**options))
            if verdict.label != "unknown":
                script = verdict.certificates.get(args.format)
                results[problem.id] = check(args.format, script) if script else "no certificate"
        failed = [name for name, result in results.items() if result in ("rejected", "out of time")]
        print(path.name, dict(Counter(results.values())), *failed, flush=True)
        total.update(results.values())
    print("together", dict(total))
    return int(total["rejected"] > 0)


if __name__ == "__main__":
    sys.exit(main())

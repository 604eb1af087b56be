"""python -m tests.fuzz.run TARGET [LIBFUZZER OPTIONS]. The corpus and any failing input go in .fuzz/."""

import sys
from pathlib import Path

import atheris

SITES = ["syllog_semantics.sites", "syllog_prover.sites"]

with atheris.instrument_imports(include=["syllog", "syllog_gateway", "syllog_robot", *SITES]):
    from tests.fuzz.targets import TARGETS, check

    check(sys.argv[1], TARGETS[sys.argv[1]][2][0])  # Services are imported on first use.

name, *options = sys.argv[1:]
corpus = Path(".fuzz") / name
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(TARGETS[name][2]):
    (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
options = [f"-artifact_prefix={corpus}-", "-timeout=60", "-print_final_stats=1", *options]
atheris.Setup([sys.argv[0], str(corpus), *options], lambda data: check(name, data.decode(errors="replace")))
atheris.Fuzz()

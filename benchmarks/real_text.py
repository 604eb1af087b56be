"""On sentences of real text: does each entail itself, and is any inconsistent, alone or among nine others?

Usage: python -m benchmarks.real_text [--sample N] [--errors] TREEBANK.conllu.gz...
"""

import argparse
import gzip
import random
from pathlib import Path

from syllog.errors import SyllogError
from syllog.models.gateway import EntailRequest
from syllog_gateway.wiring import pipeline

GROUP = 10
UNRELATED = "The winch is greased."


def documents(path):
    found = []
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("# newdoc") or not found:
                found.append([])
            if line.startswith("# text = "):
                found[-1].append(line.removeprefix("# text = ").strip())
    return [sentences for sentences in found if sentences]


def main(args):
    reasoner, choose = pipeline(), random.Random(args.seed)

    def ask(premises, hypothesis):
        try:
            return reasoner.entail(EntailRequest(premises=premises, hypothesis=hypothesis, timeout_ms=20_000))
        except SyllogError as error:
            return error

    def report(kind, premises, verdict):
        if args.errors:
            used = [premises[index] for index in getattr(verdict, "premises_used", [])] or premises
            print(kind, getattr(verdict, "reason", verdict), used, getattr(verdict, "axioms", ""))

    print("treebank  sentences  entail themselves  inconsistent alone  groups  inconsistent groups")
    for path in args.treebanks:
        texts = documents(path)
        groups = [
            [choose.choice(text) for text in choose.sample(texts, GROUP)] for _ in range(args.sample // GROUP)
        ]
        entailed = alone = together = 0
        for group in groups:
            readable = []
            for sentence in group:
                verdict = ask([sentence], sentence)
                label = getattr(verdict, "label", "refused")
                entailed, alone = entailed + (label == "entailment"), alone + (label == "inconsistent")
                if label != "entailment":
                    report(label, [sentence], verdict)
                readable += [sentence] * (label != "refused")
            if getattr(verdict := ask(readable, UNRELATED), "label", "refused") != "unknown":
                together += 1
                report("group", readable, verdict)
        size = GROUP * len(groups)
        print(f"{path.name}  {size}  {entailed / size:.1%}  {alone}  {len(groups)}  {together}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=1000, help="sentences from each treebank")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--errors", action="store_true")
    main(parser.parse_args())

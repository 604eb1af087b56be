"""`syllog train kbc|judge` and `syllog eval kbc`. Each imports its libraries only when it runs."""

import argparse
from dataclasses import fields
from pathlib import Path

from syllog.triples import read_triples
from syllog.wordnet import WordNet
from syllog_prover.kbc.recipe import Recipe


def train(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("syllog train kbc", description="Train ComplEx. Run it again to resume.")
    parser.add_argument(
        "triples", type=Path, nargs="+", help="TSV, CSV, ConceptNet's assertions, or WordNet's folder"
    )
    parser.add_argument(
        "-o", "--out", type=Path, default=Path("kbc-model"), help="the folder to write (default: %(default)s)"
    )
    parser.add_argument(
        "--vectors", type=Path, help="word2vec vectors to start from, most frequent word first"
    )
    parser.add_argument("--checkpoint", type=Path, help="default: OUT.checkpoint.npz")
    parser.add_argument("--valid", type=Path, help="triples to report MRR on, besides some held-out links")
    for field in fields(Recipe):
        option, text = f"--{field.name.replace('_', '-')}", f"{field.metadata['help']} (default: %(default)s)"
        parser.add_argument(option, type=type(field.default), default=field.default, help=text)
    args = parser.parse_args(argv)
    recipe = Recipe(**{field.name: getattr(args, field.name) for field in fields(Recipe)})

    from syllog_prover.kbc.pipeline import train_model

    checkpoint = args.checkpoint or Path(f"{args.out.resolve()}.checkpoint.npz")
    for line in train_model(args.triples, args.vectors, args.valid, recipe, args.out, checkpoint):
        print(line, flush=True)
    return 0


def evaluate(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "syllog eval kbc", description="Filtered MRR and Hits@k of a ComplEx model."
    )
    parser.add_argument("test", type=Path, help="the triples to rank")
    parser.add_argument("--model", type=Path, help="default: the bundled model")
    parser.add_argument("--known", type=Path, nargs="+", default=[], help="other true triples, to filter out")
    args = parser.parse_args(argv)

    from syllog_prover.kbc.evaluation import report
    from syllog_prover.kbc.model import KbcModel

    known = [link for path in args.known for link in read_triples(path)]
    print(*report(KbcModel.load(args.model), read_triples(args.test), known), sep="\n")
    return 0


def train_judge(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "syllog train judge", description="Train the judge. Run it again to resume."
    )
    parser.add_argument("wordnet", type=Path, help="the WordNet database folder")
    parser.add_argument("-o", "--out", type=Path, required=True, help="the folder to write")
    parser.add_argument("--work", type=Path, required=True, help="a folder for intermediate files")
    args = parser.parse_args(argv)

    from syllog_prover.kbc.judge import training

    print(*training.train_judge(WordNet.read(args.wordnet), args.out, args.work), sep="\n")
    return 0

"""The long jobs. Each imports its libraries only when it runs, so that `--help` is quick."""

import argparse
import importlib.util
import sys
import tempfile
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from syllog.errors import InvalidInput
from syllog.triples import read_triples, wordnet_links
from syllog.wordnet import WordNet

if TYPE_CHECKING:
    from syllog_embeddings.vectors import Floats, VectorTable

_VECTORS_HELP = "word2vec, GloVe or fastText vectors, compressed or not, or a spaCy model's folder"


def retrofit(argv: list[str]) -> int:
    args = _retrofit_arguments(argv)
    if args.plot:
        from syllog_embeddings.plot import plot_displacement  # a missing extra is told before the job

    from syllog_embeddings.vector_files import check_writable, read_vectors, write_vectors

    table = read_vectors(args.vectors)
    check_writable(table, args.out)
    count, width = table.vectors.shape
    print(f"{args.vectors}: {count:,} words of {width} dimensions", *table.notes, sep="; ")
    moved = _fit(table, args) if args.steps != 0 else None
    write_vectors(table, args.out)
    print(f"{args.out}: {count:,} words, of which {0 if moved is None else (moved > 0).sum():,} moved")
    if args.space:
        from syllog_embeddings.space import save_exact_space

        save_exact_space(args.space, table)
    if args.plot and moved is not None:
        plot_displacement(moved, args.plot)
    return 0


def _retrofit_arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "syllog retrofit",
        description="Retrofit word vectors to triples.",
        epilog="example: syllog retrofit glove.txt.gz site.csv -o fitted.bin --plot moved.png",
    )
    parser.add_argument("vectors", type=Path, help=_VECTORS_HELP)
    parser.add_argument(
        "triples", type=Path, nargs="*", help="TSV, CSV, ConceptNet's assertions, or WordNet's folder"
    )
    parser.add_argument(
        "-o",
        "--out",
        "--output",
        type=Path,
        help="word2vec file to write, binary if named .bin (default: NAME.retrofitted.txt here, or .bin)",
    )
    parser.add_argument("--method", choices=["default", "paper", "faruqui"], default="default")
    parser.add_argument(
        "--steps", type=int, help="default: 5; 100 for paper; 10 for faruqui; 0 only converts"
    )
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw displacement by word rank")
    parser.add_argument("--space", type=Path, metavar="FOLDER", help="also write a space that can be served")
    args = parser.parse_intermixed_args(argv)
    if args.steps is not None and args.steps < 0:
        parser.error("--steps cannot be negative")
    if args.steps != 0 and not args.triples:
        parser.error("name a file of triples, or pass --steps 0 to convert the vectors as they are")
    if args.plot and args.steps == 0:
        parser.error("--steps 0 moves nothing, so there is nothing to plot")
    if args.plot and (args.plot.suffix not in (".png", ".svg", ".pdf") or not args.plot.parent.is_dir()):
        parser.error("--plot takes a .png, .svg or .pdf file in a folder that exists")
    suffix = ".bin" if ".bin" in args.vectors.suffixes else ".txt"
    args.out = args.out or Path(f"{args.vectors.name.split('.')[0]}.retrofitted{suffix}")
    if args.out.resolve() in [path.resolve() for path in (args.vectors, *args.triples)]:
        parser.error(f"{args.out} is an input; write to another file")
    return args


def _fit(table: "VectorTable", args: argparse.Namespace) -> "Floats":
    from tqdm import tqdm

    from syllog_embeddings.retrofit import Links, retrofit
    from syllog_embeddings.vocabulary import Vocabulary

    triples = [triple for path in args.triples for triple in read_triples(path)]
    links = Links.match(triples, Vocabulary(table.words).find).among(table.vectors)
    share = len(links) / len(triples)
    print(f"{len(links):,} of {len(triples):,} triples ({share:.1%}) link two words that have vectors")
    if not links:
        raise InvalidInput(
            "no_usable_triples", f"no triple has vectors for both ends; the first is {triples[0]}"
        )
    del triples  # a third of a gigabyte for a million
    with tqdm(total=100, desc="retrofitting", bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        return retrofit(
            table.vectors, links, args.method, args.steps, lambda done: bar.update(round(100 * done) - bar.n)
        )


def eval_analogy(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "syllog eval analogy", description="Compare vector spaces on analogies and similarity."
    )
    parser.add_argument(
        "data",
        type=Path,
        help="a folder with analogy/{school.jsonl,bats.jsonl,men.tsv} "
        "and knowledge/{wordnet-3.0,conceptnet-train.tsv.gz}",
    )
    parser.add_argument(
        "--vectors",
        type=Path,
        help=f"raw vectors for the baseline rows: {_VECTORS_HELP} (default: en_core_web_lg, if installed)",
    )
    args = parser.parse_args(argv)

    from syllog_embeddings.building import pairs
    from syllog_embeddings.evaluation import analogy_report
    from syllog_embeddings.space import BUNDLED, Space
    from syllog_embeddings.vector_files import read_vectors

    installed = importlib.util.find_spec("en_core_web_lg")
    vectors = args.vectors or (Path(installed.origin).parent if installed and installed.origin else None)
    if vectors is None:
        print("The raw, Faruqui and Algorithm 1 rows need --vectors.", file=sys.stderr)
    wordnet = WordNet.read(args.data / "knowledge/wordnet-3.0")
    conceptnet = read_triples(args.data / "knowledge/conceptnet-train.tsv.gz")
    triples = list(dict.fromkeys(chain(wordnet_links(wordnet), conceptnet)))
    taught = chain(triples, *pairs.by_source(Space(BUNDLED).vocabulary.words, wordnet, conceptnet).values())
    raw = read_vectors(vectors) if vectors else None
    for line in analogy_report(args.data / "analogy", raw, triples, taught):
        print(line, flush=True)
    return 0


def eval_affordances(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("syllog eval affordances", description="Measure /v1/affordance.")
    parser.add_argument(
        "files", type=Path, nargs="+", help="JSON lines of known, target and answer (null: abstain)"
    )
    args = parser.parse_args(argv)

    from syllog_embeddings.evaluation import affordance_report, read_rows
    from syllog_embeddings.service import Embeddings

    with tempfile.TemporaryDirectory() as scratch:
        service = Embeddings(Path(scratch))
        for path in args.files:
            print(path, *affordance_report(service, read_rows(path)), sep="\n  ")
    return 0


def train_space(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("syllog train space", description="Rebuild the bundled space.")
    parser.add_argument("vectors", type=Path, help=_VECTORS_HELP)
    parser.add_argument("wordnet", type=Path, help="the WordNet database folder")
    parser.add_argument("conceptnet", type=Path, help="ConceptNet's triples")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write")
    parser.add_argument("--work", type=Path, required=True, help="a folder for intermediate files")
    parser.add_argument("--steps", type=int, default=9_000, help="of the relation network")
    args = parser.parse_args(argv)

    from syllog_embeddings.building.bundle import build_space
    from syllog_embeddings.vector_files import read_vectors

    inputs = read_vectors(args.vectors), WordNet.read(args.wordnet), read_triples(args.conceptnet)
    build_space(*inputs, args.out, args.work, args.steps)
    print(f"wrote {args.out}")
    return 0

"""`syllog learn`: a lexicon from labelled problems."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from syllog.errors import InvalidInput
from syllog.lexicon import lexicon_text
from syllog.models.base import ErrorReply
from syllog.models.proving import Problem, Verdict
from syllog.settings import load_settings
from syllog_gateway import wiring
from syllog_gateway.cli.arguments import LANGUAGES, add_proof_options, command_parser, proof_options
from syllog_gateway.evaluation.problems import read_problems
from syllog_gateway.evaluation.scoring import scores
from syllog_gateway.induction import Example, Learner
from syllog_gateway.pipeline import Pipeline

BATCH_SIZE = 200


def learn(argv: list[str]) -> int:
    args = _read_arguments(argv)
    settings = load_settings()
    settings.lexicons += args.lexicon
    pipeline = wiring.pipeline(settings)
    examples = _examples(pipeline, args)
    with tqdm(desc="proving", unit=" proofs", leave=False, disable=None) as bar:

        def decide(problems: Sequence[Problem]) -> list[Verdict | ErrorReply]:
            outcomes = []
            for start in range(0, len(problems), BATCH_SIZE):
                outcomes += pipeline.decide(problems[start : start + BATCH_SIZE])
                bar.update(len(outcomes) - start)
            return outcomes

        learner = Learner(decide, examples)
        mended = learner.learn()
    text = lexicon_text({link: _note(found) for link, found in mended.items()})
    if args.output:
        args.output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")
    before, after = (scores(list(found.values()))["accuracy"] for found in (learner.before, learner.after))
    report = f"{len(mended)} axioms; on these {len(examples)} problems, {before:.1%} becomes {after:.1%}"
    print(report, file=sys.stderr)
    return 0


def _read_arguments(argv: list[str]) -> Namespace:
    parser = command_parser("learn", "pairs.csv -o site.tsv", "SICK_train.txt --same-scene -o sick.tsv")
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="labelled problems, as for `eval entailment`")
    add("-o", "--output", "--out", type=Path, metavar="FILE", help="the lexicon to write (default: print it)")
    add_proof_options(parser)
    add("--language", choices=LANGUAGES, help="by default the file's own, or en")
    add("--only", choices=["rest"], help="of a set over 500 rows, leave its held-out fifth for measuring")
    args = parser.parse_intermixed_args(argv)
    if args.output and args.output.resolve() in [path.resolve() for path in [*args.files, *args.lexicon]]:
        parser.error("--output would overwrite an input")
    if args.output and not args.output.resolve().parent.is_dir():
        parser.error(f"the folder of {args.output} does not exist")
    return args


def _examples(pipeline: Pipeline, args: Namespace) -> list[Example]:
    options = proof_options(args) | ({"language": args.language} if args.language else {})
    examples = []
    for path in args.files:
        labelled = [p for p in read_problems(path).problems if not (args.only and p.held_out)]
        two_labels = any(problem.label == "non-entailment" for problem in labelled)
        for start in tqdm(
            range(0, len(labelled), BATCH_SIZE), f"parsing {path.name}", leave=False, disable=None
        ):
            batch = labelled[start : start + BATCH_SIZE]
            for one, read in zip(
                batch, pipeline.problems([p.request(**options) for p in batch]), strict=True
            ):
                if isinstance(read, ErrorReply):
                    print(f"syllog: {path}: {one.id!r} is left out: {read.error.message}", file=sys.stderr)
                else:
                    examples.append(Example(one, read, two_labels))
    if not examples:
        raise InvalidInput("no_problems", "no problem could be read, so there is nothing to learn from")
    return examples


def _note(mended: list[Example]) -> str:
    first = mended[0].labelled
    return f"Mends {len(mended)}, such as {first.id}: {' '.join(first.premises)} / {first.hypothesis}"

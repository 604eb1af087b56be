"""Model-labelled trees as AUTO, to train on: `python -m syllog_parser.training.selflabel FILE`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from syllog.ccg.auto import write_auto
from syllog.ccg.tree import Tree, leaves
from syllog.files import read_lines
from syllog.holdout import is_held_out
from syllog.models.parsing import Sentence
from syllog_parser.service import Parser
from syllog_parser.training import pmb
from syllog_parser.training.evaluation import best_parse

_WORST_SCORE_PER_WORD = -0.35


def confident_parses(parser: Parser, path: Path, root: str | None) -> Iterator[Tree]:
    rows = map(json.loads, read_lines(path))
    for text in sorted({row["text"] for row in rows if not is_held_out(row["id"])}):
        parse = best_parse(parser, Sentence(text=text, root=root))
        if parse and parse.complete and parse.score > _WORST_SCORE_PER_WORD * len(leaves(parse.tree)):
            yield parse.tree


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("file", type=Path, help="PMB supertags, or JSON Lines with id and text")
    options.add_argument("--model", type=Path, action="append", default=[])
    options.add_argument("--root", help="the category that every sentence is known to have")
    args = options.parse_args()
    parser = Parser(*args.model)
    is_pmb = pmb.is_pmb(args.file)
    for tree in (
        pmb.derivations(parser, args.file) if is_pmb else confident_parses(parser, args.file, args.root)
    ):
        print(write_auto(tree))


if __name__ == "__main__":
    main()

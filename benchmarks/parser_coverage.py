"""The share of sentences that parse whole and compose: `python -m benchmarks.parser_coverage $DATA`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from syllog.errors import SyllogError
from syllog.files import read_lines
from syllog.holdout import is_held_out
from syllog.logic import types
from syllog.models.base import Language
from syllog.models.parsing import Parse
from syllog.models.semantics import Derivation, DerivationsRequest, Readings
from syllog_parser.service import Parser
from syllog_parser.training.evaluation import Tally, best_parse
from syllog_semantics.service import Semantics

SETS: dict[str, tuple[str, Language]] = {
    "sick": ("inference/SICK_train.txt", "en"),
    "huric": ("robot/huric-dev.jsonl", "en"),
    "gpsr": ("robot/gpsr-paraphrases.jsonl", "en"),
    "alfred": ("robot/alfred-steps.jsonl", "en"),
    "scout": ("robot/scout.jsonl", "en"),
    "jsick": ("inference/jsick-train.jsonl", "ja"),
    "jsem": ("inference/jsem-dev.jsonl", "ja"),
}


def sentences(path: Path) -> Iterator[tuple[str, str]]:
    """Each with the id of its row."""
    if path.suffix == ".txt":
        rows = [line.split("\t") for line in read_lines(path)][1:]
        yield from ((text, row[0]) for row in rows for text in row[1:3])
        return
    for row in map(json.loads, read_lines(path)):
        texts = [row["text"]] if "text" in row else [*row["premises"], row["hypothesis"]]
        yield from ((text, row["id"]) for text in texts)


def composes(semantics: Semantics, parse: Parse, language: Language) -> bool:
    request = DerivationsRequest(sentences=[[Derivation(tree=parse.tree)]], language=language)
    (result,) = semantics.compose(request).results
    if not isinstance(result, Readings):
        return False
    try:
        types.check(result.readings[0].formula, types.TRUTH)
    except SyllogError:
        return False
    return True


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    options.add_argument("--model", type=Path, action="append", default=[])
    args = options.parse_args()
    parser, semantics = Parser(*args.model), Semantics()
    for name in args.sets:
        file, language = SETS[name]
        tally = Tally()
        for text, row in dict(sentences(args.data / file)).items():
            parse = best_parse(parser, text, language)
            complete = bool(parse and parse.complete)
            typed = bool(parse and complete and composes(semantics, parse, language))
            for part in ("", ", held-out fifth")[: 1 + is_held_out(row)]:
                tally.add(f"{name}: complete{part}", complete)
                tally.add(f"{name}: and well typed{part}", typed)
        print(tally, flush=True)


if __name__ == "__main__":
    main()

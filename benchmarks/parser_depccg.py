"""Our search beside depccg's, on the same scores and rules: `python -m benchmarks.parser_depccg $DATA`.

Needs `pip install --no-deps depccg==3.0.0 lxml`. depccg has no phrase factor, so we time ours without, too.
"""

import argparse
import tempfile
from functools import cache, partial
from pathlib import Path

import depccg.parsing
import numpy as np
from depccg.cat import Category
from depccg.tools.reader import read_auto, read_jigg_xml
from depccg.types import CombinatorResult, ScoringResult
from depccg.types import Token as TheirToken

from benchmarks.parser import ewt_sentences, milliseconds
from syllog.ccg.category import parse_category
from syllog.ccg.formats import WRITERS
from syllog.ccg.grammar import ENGLISH
from syllog.ccg.tree import Token, Tree, leaves
from syllog_parser.model import BUNDLED, Model
from syllog_parser.search.astar import Scores
from syllog_parser.tokeniser import tokenise

MODEL = Model(BUNDLED["en"])
THEIRS = {text: Category.parse(text) for text in MODEL.labels.categories}
OURS = {theirs: parse_category(text) for text, theirs in THEIRS.items()}


@cache
def binary(left: Category, right: Category) -> list[CombinatorResult]:
    return [
        CombinatorResult(THEIRS[result.text], rule, rule, head_is_left)
        for rule, result in ENGLISH.combine(OURS[left], OURS[right])
        for head_is_left in {"lp": [False], "rp": [True]}.get(rule, [True, False])
        if result.text in THEIRS
    ]


@cache
def unary(category: Category) -> list[CombinatorResult]:
    parents = [parent for child, parent in MODEL.labels.unary if child == OURS[category].text]
    return [CombinatorResult(THEIRS[parent], "lex", "<un>", True) for parent in parents if parent in THEIRS]


def their_search(sentences: list[list[str]], scores: list[Scores]) -> None:
    """One batch in one process, so that its rules are memoised. Its default beam is 11.5 nats a word."""
    depccg.parsing.run(
        [[TheirToken.of_word(word) for word in words] for words in sentences],
        [ScoringResult(one.categories, one.heads) for one in scores],
        [THEIRS[text] for text in MODEL.labels.lexical],
        [THEIRS[text] for text in MODEL.labels.roots],
        binary,
        unary,
        max_chunk_size=len(sentences),
    )


def our_search(sentences: list[list[str]], scores: list[Scores]) -> list[Tree]:
    return [
        MODEL.searcher.best(one, lambda index, _, words=words: Token(words[index]))[0].tree
        for words, one in zip(sentences, scores, strict=True)
    ]


def check_formats(trees: list[Tree]) -> None:
    for name, read in (("auto", read_auto), ("jigg_xml", read_jigg_xml)):
        writer = WRITERS[name]
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            body = "".join(writer.sentence(number, [(tree, 0.0)]) for number, tree in enumerate(trees, 1))
            print(writer.header + body + writer.footer, file=file, flush=True)
            lengths = [len(result.tree) for result in read(file.name)]
        same = sum(length == len(leaves(tree)) for length, tree in zip(lengths, trees, strict=True))
        print(f"depccg reads {same} of {len(trees)} trees from our {name}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    texts = [[span.word for span in tokenise(text)] for text in ewt_sentences(options.parse_args().data)]
    for length in (10, 30):
        sentences = [words for words in texts if abs(len(words) - length) <= length // 10]
        scores = [MODEL.score(words)[0] for words in sentences]
        plain = [one._replace(phrases=np.zeros_like(one.phrases)) for one in scores]
        runs = {
            "depccg": partial(their_search, sentences, scores),
            "ours, same scores": partial(our_search, sentences, plain),
            "ours, with the phrase factor": partial(our_search, sentences, scores),
        }
        for name, run in runs.items():
            each = min(milliseconds(run) for _ in range(3)) / len(sentences)
            print(f"{length} words, {len(sentences)} sentences, {name}: {each:.3f} ms a sentence")
    check_formats(our_search(sentences, scores))


if __name__ == "__main__":
    main()

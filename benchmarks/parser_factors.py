"""Search with and without the dependency factor: `python -m benchmarks.parser_factors TREEBANK LANGUAGE`."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from syllog.ccg.category import Category, is_punctuation
from syllog.ccg.tree import Leaf, Token, Tree, leaves
from syllog_parser.model import BUNDLED, Model
from syllog_parser.search.astar import Scores
from syllog_parser.training.examples import read_trees

MAX_WORDS = 40


def phrases(tree: Tree) -> set[tuple[int, int, Category]]:
    """Labelled spans of two words or more, not counting punctuation, whose place in a tree means nothing."""
    found = set()

    def walk(part: Tree, start: int) -> int:
        if isinstance(part, Leaf):
            return start + (not is_punctuation(part.category))
        end = start
        for child in part.children:
            end = walk(child, end)
        if end - start > 1:
            found.add((start, end, part.category))
        return end

    walk(tree, 0)
    return found


def variants(scores: Scores) -> dict[str, Scores]:
    no_phrases = scores._replace(phrases=np.zeros_like(scores.phrases))
    return {
        "categories": no_phrases._replace(heads=np.zeros_like(scores.heads)),
        "categories and heads": no_phrases,
        "categories, heads and phrases": scores,
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("language", choices=BUNDLED)
    args = options.parse_args()
    model = Model(BUNDLED[args.language])
    shared, total, exact = Counter[str](), Counter[str](), Counter[str]()
    trees = [tree for tree in read_trees(args.treebank, args.language) if len(leaves(tree)) <= MAX_WORDS]
    for tree in trees:
        gold = phrases(tree)
        for name, scores in variants(model.score([leaf.token.word for leaf in leaves(tree)])[0]).items():
            found = phrases(model.searcher.best(scores, lambda _index, _category: Token("_"))[0].tree)
            shared[name] += 2 * len(gold & found)
            total[name] += len(gold) + len(found)
            exact[name] += gold == found
    for name in total:
        print(f"{name}: phrase F1 {shared[name] / total[name]:.1%}, exact {exact[name] / len(trees):.1%}")


if __name__ == "__main__":
    main()

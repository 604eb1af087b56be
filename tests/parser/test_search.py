import math
from itertools import product

import numpy as np
import pytest

from syllog.ccg.category import parse_category
from syllog.ccg.grammar import ENGLISH
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Token, attachments, is_complete, leaves
from syllog_parser.labels import Labels
from syllog_parser.search.astar import Scores, Searcher
from syllog_parser.search.kernel import UNATTESTED_STEP
from syllog_parser.search.tables import build_tables

NAMES = [
    r"N",
    r"NP",
    r"NP/N",
    r"N/N",
    r"N\N",
    r"(N\N)/NP",
    r"S[dcl]\NP",
    r"(S[dcl]\NP)/NP",
    r"(S\NP)\(S\NP)",
    r"conj",
    r".",
    r"NP\NP",
    r"S[dcl]",
]
CATEGORIES = [parse_category(name) for name in NAMES]
UNARY = [("N", "NP"), ("NP", r"(S\NP)\(S\NP)")]
ROOTS = ["S[dcl]", "NP"]
ATTESTED = set(list(product(NAMES, NAMES, (0, 1)))[::3])
LABELS = Labels(
    language="en",
    lexical=NAMES,
    phrasal=NAMES,
    tags=["NN"],
    categories=NAMES,
    roots=ROOTS,
    unary=UNARY,
    binary=[],
    tags_of={name: ["NN"] for name in NAMES},
)
SEARCHER = Searcher(build_tables(LABELS), CATEGORIES)
WARY_SEARCHER = Searcher(build_tables(LABELS.model_copy(update={"attested": list(ATTESTED)})), CATEGORIES)


def token_for(index, _category):
    return Token(f"w{index}")


def random_scores(seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(1, 7))

    def distribution(columns):
        return np.log(random.dirichlet(np.full(columns, 0.7), size) + 1e-6).astype(np.float32)

    heights = random.random(size, np.float32)
    return Scores(distribution(len(NAMES)), distribution(size + 1), distribution(len(NAMES)), heights)


def cky(scores, penalty=0.0):
    """The best score of any derivation, by trying all. An entry is (category, head, whether composed)."""
    size = len(scores.heads)
    chart = {}

    def attach(category, word, column):
        return scores.heads[word, column] + scores.phrases[word, CATEGORIES.index(category)]

    for length in range(1, size + 1):
        for start in range(size - length + 1):
            end = start + length
            found = [
                ((c, start, False), scores.categories[start, n])
                for n, c in enumerate(CATEGORIES)
                if length == 1
            ]
            for middle in range(start + 1, end):
                for (left, one), (right, other) in product(
                    chart[start, middle].items(), chart[middle, end].items()
                ):
                    for rule, result in COMBINED[left[0], right[0]]:
                        if left[2] and rule in (Rule.FORWARD_APPLICATION, Rule.FORWARD_COMPOSITION):
                            continue
                        composed = rule is Rule.FORWARD_COMPOSITION and str(left[0]) != "N/N"
                        for head, dependent in ((left, right), (right, left)):
                            absorbs = rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION)
                            if not absorbs or (head is left) == (rule is Rule.RIGHT_PUNCTUATION):
                                score = one + other + attach(dependent[0], dependent[1], head[1] + 1)
                                if (str(left[0]), str(right[0]), int(head is right)) not in ATTESTED:
                                    score -= penalty
                                found.append(((result, head[1], composed), score))
            for child, parent in UNARY:
                found += [((parse_category(parent), e[1], False), s) for e, s in found if str(e[0]) == child]
            chart[start, end] = dict(sorted(found, key=lambda pair: pair[1]))
    roots = [score + attach(c, head, 0) for (c, head, _), score in chart[0, size].items() if str(c) in ROOTS]
    return max(roots, default=-math.inf)


COMBINED = {
    pair: [(rule, result) for rule, result in ENGLISH.combine(*pair) if result in CATEGORIES]
    for pair in product(CATEGORIES, repeat=2)
}


def score_of(tree, scores):
    return sum(
        scores.categories[word, CATEGORIES.index(leaf.category)]
        + scores.heads[word, head]
        + scores.phrases[word, CATEGORIES.index(phrase)]
        for word, (leaf, (head, phrase)) in enumerate(zip(leaves(tree), attachments(tree), strict=True))
    )


@pytest.mark.parametrize("seed", range(60))
def test_astar_finds_the_best_score_of_exhaustive_cky(seed):
    scores = random_scores(seed)
    found = SEARCHER.best(scores, token_for, nbest=4)
    assert SEARCHER.best(scores, token_for)[0].score == pytest.approx(cky(scores), abs=1e-3)
    assert found[0].score == pytest.approx(cky(scores), abs=1e-3)
    assert [score for _, score, _ in found] == sorted((score for _, score, _ in found), reverse=True)
    assert len({tree for tree, _, _ in found}) == len(found)
    for tree, score, _ in found:
        assert score == pytest.approx(score_of(tree, scores), abs=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_it_does_so_with_a_cost_on_unattested_steps(seed):
    scores = random_scores(seed)
    found = WARY_SEARCHER.best(scores, token_for)[0]
    assert found.score == pytest.approx(cky(scores, UNATTESTED_STEP), abs=1e-3)


def test_the_margin_drops_unlikely_parses():
    scores = random_scores(3)
    many = [score for _, score, _ in SEARCHER.best(scores, token_for, nbest=10)]
    margin = many[0] - (many[2] + many[3]) / 2
    assert [score for _, score, _ in SEARCHER.best(scores, token_for, 10, margin)] == many[:3]


def certain(names, heads, heights):
    def one_hot(columns, width):
        return np.where(np.eye(width)[columns], 0, -np.inf).astype(np.float32)

    categories = one_hot([NAMES.index(name) for name in names], len(NAMES))
    return Scores(categories, one_hot(heads, len(heads) + 1), np.zeros_like(categories), np.float32(heights))


@pytest.mark.parametrize(("heights", "first_split"), [([0.1, 0, 0.9], 2), ([0.9, 0, 0.1], 1)])
def test_heights_order_modifiers_and_the_other_order_is_no_new_analysis(heights, first_split):
    ((tree, _, _),) = SEARCHER.best(certain(["N/N", "N", r"N\N"], [2, 0, 2], heights), token_for, nbest=5)
    assert len(leaves(tree.children[0].children[0])) == first_split


def test_fragments_keep_every_word():
    ((tree, score, complete),) = SEARCHER.best(
        certain(["NP/N", "N", "NP/N"], [2, 0, 2], [0, 0, 0]), token_for
    )
    assert (complete, is_complete(tree), math.isfinite(score)) == (False, False, True)
    assert [str(piece.category) for piece in tree.children] == ["NP", "NP/N"]

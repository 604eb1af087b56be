"""The grammar as arrays over a closed set of categories, worked out once when a model is exported."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syllog.ccg.category import Category, N, is_modifier, parse_category, target, without_features
from syllog.ccg.grammar import GRAMMARS
from syllog.ccg.rules import Rule, infer_rule
from syllog_parser.labels import Labels

Indices = NDArray[np.int32]
RULES = tuple(Rule)

# Columns of a binary step.
RESULT, RULE, FLAGS = range(3)
# Its flags.
LEFT_MAY_HEAD, RIGHT_MAY_HEAD = 1, 2
COMPOSES = 4  # its result may not be a forward functor: the same reading has a derivation without it
LEFT_IS_FUNCTOR = 8
RIGHT_ANCHORS = 16  # the right child holds the word that stands for the phrase in its signature
LINKS = 32  # the step says something about the reading, and so is part of the signature
LEFT_HEAD_UNATTESTED, RIGHT_HEAD_UNATTESTED = 64, 128
# Columns of a unary step: RESULT, and the category in between, for "dogs" N => NP => S/S.
VIA = 1

_FORWARD_COMPOSITIONS = (Rule.FORWARD_COMPOSITION, Rule.GENERALISED_FORWARD, Rule.FORWARD_CROSSED)
_FORWARD = (Rule.FORWARD_APPLICATION, *_FORWARD_COMPOSITIONS)


class Tables(NamedTuple):
    """Categories are numbered as in `Labels.categories`."""

    binary_starts: Indices  # by left * categories + right: the first of that pair's rows in `binary`
    binary: Indices
    unary_starts: Indices
    unary: Indices
    lexical: Indices  # the category of each column of the category scores
    phrase_column: Indices  # by category: its column in the phrase scores, or -1
    is_root: Indices


def build_tables(labels: Labels) -> Tables:
    categories = [parse_category(text) for text in labels.categories]
    number = {category.text: index for index, category in enumerate(categories)}
    grammar = GRAMMARS[labels.language]
    extra: dict[tuple[Category, ...], list[tuple[Rule, Category]]] = defaultdict(list)
    for left, right, parent in (map(parse_category, step) for step in labels.binary):
        extra[left, right].append((infer_rule(parent, left, right), parent))
    attested = set(labels.attested)

    def flags(rule: Rule, left: Category, right: Category) -> int:
        heads = enumerate((LEFT_HEAD_UNATTESTED, RIGHT_HEAD_UNATTESTED))
        doubts = sum(
            flag for head, flag in heads if attested and (left.text, right.text, head) not in attested
        )
        return _flags(rule, left, right, grammar.head_final) | doubts

    binary = [
        [
            (number[result.text], RULES.index(rule), flags(rule, left, right))
            for rule, result in grammar.combine(left, right) + extra.get((left, right), [])
            if result.text in number
        ]
        for left in categories
        for right in categories
    ]
    changes: list[list[tuple[int, ...]]] = [[] for _ in categories]
    for child, parent_text in labels.unary:
        if child in number and parent_text in number:
            changes[number[child]].append((number[parent_text], -1))
    if N.text in number:
        direct = dict.fromkeys(step[RESULT] for step in changes[number[N.text]])
        changes[number[N.text]] += [
            (step[RESULT], via) for via in direct for step in changes[via] if step[RESULT] not in direct
        ]
    phrase_column = {text: column for column, text in enumerate(labels.phrasal)}
    return Tables(
        *_packed(binary, 3),
        *_packed(changes, 2),
        np.array([number[text] for text in labels.lexical], np.int32),
        np.array([phrase_column.get(text, -1) for text in labels.categories], np.int32),
        np.isin(labels.categories, labels.roots).astype(np.int32),
    )


def _packed(
    groups: list[list[tuple[int, ...]]] | list[list[tuple[int, int, int]]], width: int
) -> tuple[Indices, Indices]:
    starts = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    return starts, np.array([row for group in groups for row in group], np.int32).reshape(-1, width)


def _flags(rule: Rule, left: Category, right: Category, head_final: bool) -> int:
    if rule is Rule.RIGHT_PUNCTUATION:
        return LEFT_MAY_HEAD
    if rule is Rule.LEFT_PUNCTUATION:
        return RIGHT_MAY_HEAD | RIGHT_ANCHORS
    flags = LEFT_MAY_HEAD | RIGHT_MAY_HEAD
    if rule not in _FORWARD:
        return flags | LINKS | (0 if is_modifier(right) else RIGHT_ANCHORS)
    if head_final:
        return RIGHT_MAY_HEAD | RIGHT_ANCHORS | LINKS
    # The words of a compound compose, to bracket it to the left.
    if rule in _FORWARD_COMPOSITIONS and not (is_modifier(left) and target(left) is N):
        flags |= COMPOSES
    return flags | LEFT_IS_FUNCTOR | (RIGHT_ANCHORS if is_modifier(without_features(left)) else LINKS)

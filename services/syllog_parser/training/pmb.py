"""The Parallel Meaning Bank's supertags, under a mapping of its conventions to ours."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from syllog.ccg.category import (
    FORWARD,
    NP,
    PP,
    Atom,
    Category,
    Functor,
    N,
    is_modifier,
    is_punctuation,
    parse_category,
    target,
    without_features,
)
from syllog.ccg.tree import Tree, leaves
from syllog.files import read_lines
from syllog.models.parsing import Sentence
from syllog_parser.files import first_record
from syllog_parser.service import Parser
from syllog_parser.tokeniser import may_be_punctuation, spans_of
from syllog_parser.training.evaluation import Tally, best_parse

_COLUMNS = 7
_PARTICLE = Atom("PR")
_VERB_MODIFIER = parse_category(r"(S\NP)\(S\NP)")
_MISFIT_PENALTY = 6.0
_WORST_SCORE = -9.0


class _Entry(NamedTuple):
    words: list[str]  # PMB makes one token of "New~York"
    category: Category


def is_pmb(path: Path) -> bool:
    return len(first_record(path).split("\t")) == _COLUMNS


def _sentences(path: Path) -> Iterator[list[_Entry]]:
    for _, block in groupby(read_lines(path), key=lambda line: not line.strip()):
        rows = [line.split("\t") for line in block if not line.startswith("# ")]
        if entries := [
            _Entry(row[0].replace("~", " ").split(), _category(row[4]))
            for row in rows
            if len(row) == _COLUMNS
        ]:
            yield entries


def _category(text: str) -> Category:
    def respelt(atom: re.Match[str]) -> str:
        base = atom[1] if atom[1] == "conj" else atom[1].upper()
        return f"{base}[{atom[2]}]" if atom[2] and atom[2] != "X" else base

    return parse_category(re.sub(r"([a-z]+)(?::(\w+))?", respelt, text))


@cache
def _neutral(category: Category) -> Category:
    """Without PP, particle and measure complements or features on nouns, and with N\\N for NP\\NP."""
    if isinstance(category, Atom):
        return category if category.base == "S" else Atom(category.base)
    if category.slash == FORWARD and category.argument in (PP, _PARTICLE) and category.result is not PP:
        return _neutral(category.result)
    if category.slash != FORWARD and category.argument in (N, NP) and isinstance(category.result, Functor):
        measured = category.result
        if is_modifier(measured) or target(measured).feature == "adj":  # "[two years] old", "[a week] ago"
            return _neutral(measured)
    result, argument = _neutral(category.result), _neutral(category.argument)
    if result is argument and category.slash != FORWARD:
        result = argument = N if result is NP else without_features(result)
    return Functor(result, category.slash, argument)


@cache
def fits(theirs: Category, ours: Category) -> bool:
    """PMB's prepositional and particle complements are adjuncts to us, and its modifiers have features."""
    if theirs is NP and ours is N:  # we reach a bare name's NP by a unary rule
        return True
    if theirs is _PARTICLE:
        return ours is _VERB_MODIFIER
    if target(theirs) is PP and isinstance(theirs, Functor) and isinstance(ours, Functor):
        return ours.argument is theirs.argument and (ours.result is PP or is_modifier(ours.result))
    if is_modifier(theirs) and is_modifier(ours) and without_features(theirs) is ours:
        return True
    return _neutral(theirs) is _neutral(ours)


def _outcomes(entries: list[_Entry], tree: Tree) -> Iterator[bool]:
    """A token of several words is right if one of them is. Punctuation is one category."""
    found = iter(leaves(tree))
    for words, theirs in entries:
        ours = [next(found).category for _ in words]
        is_mark = may_be_punctuation(words[0]) and is_punctuation(ours[0]) and theirs.text != "conj"
        yield is_mark or any(fits(theirs, category) for category in ours)


def evaluate_pmb(parser: Parser, path: Path) -> Tally:
    tally = Tally()
    for entries in tqdm(_sentences(path), unit=" sentences", disable=None):
        parse = best_parse(parser, Sentence(words=[word for entry in entries for word in entry.words]))
        tally.add("sentences: complete parse", bool(parse and parse.complete))
        tally.add("supertags, mapped", *(_outcomes(entries, parse.tree) if parse else [False] * len(entries)))
    return tally


def derivations(parser: Parser, path: Path) -> Iterator[Tree]:
    """Parses with a penalty on the categories that do not fit PMB's, and keeps the likely trees."""
    model = parser.model()

    @cache
    def penalties(theirs: Category) -> np.typing.NDArray[np.float32]:
        fitting = [fits(theirs, ours) or is_punctuation(ours) for ours in model.lexical]
        return np.where(fitting, 0, _MISFIT_PENALTY).astype(np.float32)

    for entries in _sentences(path):
        gold = [(word, entry) for entry in entries for word in entry.words]
        spans = list(spans_of(word for word, _ in gold))
        scores, tag_scores = model.score([span.word for span in spans])
        for row, (_, entry) in zip(scores.categories, gold, strict=True):
            if len(entry.words) == 1:
                row -= penalties(entry.category)
        tree, score, complete = model.searcher.best(scores, model.tagger.predicted(spans, tag_scores))[0]
        if complete and score > _WORST_SCORE:
            yield tree

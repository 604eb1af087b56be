"""Samples dependency trees from a grammar, whose notation is explained at the top of `english.grammar`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Protocol

from syllog_parser.treebank.words import Word

Part = tuple[str, str, str]  # text, tag, and its relation to the part whose relation is root
_ITEM = re.compile(r"(?:(\.\d+)\?)?(?:([A-Z]\w*)(?:\[(\S+)\])?|(\S+)/([^/>]+))(?:>([a-z:]+))?")
_MAX_WORDS = 30
_UPOS = {
    "NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "CD": "NUM", "DT": "DET", "PDT": "DET", "WDT": "PRON",
    "PRP": "PRON", "PRP$": "PRON", "WP": "PRON", "WP$": "PRON", "EX": "PRON", "WRB": "ADV", "IN": "ADP",
    "RP": "ADP", "CC": "CCONJ", "TO": "PART", "POS": "PART", "UH": "INTJ", "MD": "AUX",
    "JJ": "ADJ", "RB": "ADV", "VB": "VERB",
}  # fmt: skip


class Vocabulary(Protocol):
    grammar: Path

    def choose(self, words: str, tag: str, random: Random) -> list[Part]:
        """One of `a|b|@class`, inflected."""

    def finish(self, root: Word) -> Word | None:
        """The sentence as it would be written, if it can be used."""


def sections(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """Each heading's names, with the indented lines under it."""
    text = re.sub(r"(?m)^# .*\n", "", path.read_text(encoding="utf-8"))
    for heading, body in re.findall(r"(?m)^(\S.*):\n((?: .*\n)+)", text):
        yield heading.split(), body.splitlines()


@dataclass(frozen=True)
class _Item:
    chance: float
    symbol: str | None
    parameter: str | None
    words: str | None
    tag: str | None
    relation: str | None  # None for the head


def _item(text: str) -> _Item:
    fields = _ITEM.fullmatch(text)
    if not fields:
        raise ValueError(f"cannot read the grammar's item '{text}'")
    chance, symbol, parameter, words, tag, relation = fields.groups()
    return _Item(float(chance or 1), symbol, parameter, words, tag, relation)


class Generator:
    def __init__(self, vocabulary: Vocabulary, random: Random) -> None:
        self._vocabulary, self._random = vocabulary, random
        self._rules: dict[str, tuple[list[list[_Item]], list[float]]] = defaultdict(lambda: ([], []))
        for names, lines in sections(vocabulary.grammar):
            for weight, *items in map(str.split, lines):
                for name in names:
                    self._rules[name][0].append([_item(item) for item in items])
                    self._rules[name][1].append(float(weight))

    def sentences(self) -> Iterator[Word]:
        """Yields roots without end."""
        while True:
            words: list[Word] = []
            root = self._expand("Sentence", "", words)
            if len(words) <= _MAX_WORDS and (finished := self._vocabulary.finish(root)):
                yield finished

    def _expand(self, symbol: str, parameter: str, words: list[Word]) -> Word:
        name = f"{symbol}[{parameter}]"
        bodies, weights = self._rules[name if name in self._rules else symbol]
        items = [
            item for item in self._random.choices(bodies, weights)[0] if self._random.random() < item.chance
        ]
        parts = [(item.relation, self._realise(item, parameter, words)) for item in items]
        (head,) = (word for relation, word in parts if relation is None)
        for relation, word in parts:
            if relation:
                word.attach(head, relation)
        return head

    def _realise(self, item: _Item, parameter: str, words: list[Word]) -> Word:
        if item.symbol:
            return self._expand(
                item.symbol, parameter if item.parameter == "$" else item.parameter or "", words
            )
        assert item.words and item.tag
        tag, _, upos = (parameter if item.tag == "$" else item.tag).partition("=")
        parts = self._vocabulary.choose(item.words, tag, self._random)
        made = [
            Word(
                text, tag, upos or _UPOS.get(tag) or _UPOS.get(tag[:2], "PUNCT"), relation, len(words) + index
            )
            for index, (text, tag, relation) in enumerate(parts)
        ]
        words.extend(made)
        head = next(word for word in made if word.relation == "root")
        for word in made:
            if word is not head:
                word.attach(head)
        return head

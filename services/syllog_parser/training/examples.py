"""Derivations as training examples, from CoNLL-U or AUTO files."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import NamedTuple

from syllog.ccg.auto import read_auto_lines
from syllog.ccg.category import CONJ, Category, is_punctuation
from syllog.ccg.grammar import GRAMMARS
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, attachments, leaves, subtrees
from syllog.files import read_lines
from syllog_parser.files import first_record
from syllog_parser.labels import Labels
from syllog_parser.treebank.conllu import read_conllu
from syllog_parser.treebank.convert import convert
from syllog_parser.treebank.words import Unconvertible

_MIN_COUNT = 4
_MIN_TAG_SHARE = 0.002


class Annotation(NamedTuple):
    word: str
    tag: str
    category: Category
    head: int  # from 1, with 0 for the root
    phrase: Category
    turn: int  # of two dependents of one head, the one with the later turn attaches outside the other


Example = list[Annotation]


def is_auto(path: Path) -> bool:
    return first_record(path).lstrip().startswith(("ID=", "(<"))


def read_trees(path: Path, language: str) -> Iterator[Tree]:
    """Of a CoNLL-U file, the sentences that convert."""
    if is_auto(path):
        yield from read_auto_lines(read_lines(path))
        return
    for root in read_conllu(read_lines(path)):
        with suppress(Unconvertible):
            yield convert(root, language)


def example_of(tree: Tree) -> Example:
    turns: list[int] = []
    clock = count()

    def head_word(subtree: Tree) -> int:
        if isinstance(subtree, Leaf):
            turns.append(0)
            return len(turns) - 1
        words = [head_word(child) for child in subtree.children]
        if len(words) == 2:
            turns[words[1 - subtree.head]] = next(clock)
        return words[subtree.head]

    head_word(tree)
    return [
        Annotation(leaf.token.word, leaf.token.pos, leaf.category, head, phrase, turn)
        for leaf, (head, phrase), turn in zip(leaves(tree), attachments(tree), turns, strict=True)
    ]


def is_silent(word: Annotation) -> bool:
    return is_punctuation(word.category) or (word.category is CONJ and word.word in (",", ";"))


def as_spoken(example: Example) -> Example:
    """Lower-cased and without punctuation, as a speech recogniser writes."""
    heads = {word.head for word in example}
    kept = [
        number
        for number, word in enumerate(example, 1)
        if number in heads or word.head == 0 or not is_silent(word)
    ]
    renumbered = {old: new for new, old in enumerate([0, *kept])}
    words = (example[number - 1] for number in kept)
    return [word._replace(word=word.word.lower(), head=renumbered[word.head]) for word in words]


def varied(example: Example, random: Random) -> Example:
    """The example as people might write it."""
    choice = random.random()
    if choice < 0.2:
        return as_spoken(example)
    if choice < 0.21:
        return [word._replace(word=word.word.capitalize()) for word in example]
    last = example[-1]
    removable = last.head and last.word in ".!。" and all(word.head != len(example) for word in example)
    return example[:-1] if choice < 0.4 and removable else example


def _is_usual(count: int, total: int) -> bool:
    """A tag seen only once or twice with a common category is a treebank's slip."""
    return count >= max(_MIN_TAG_SHARE * total, min(2 * _MIN_COUNT, total / 20))


class LabelCounter:
    """Collects the labels and rules of a treebank, one tree at a time."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._steps: Counter[tuple[Category, ...]] = Counter()
        self._headed: Counter[tuple[str, str, int]] = Counter()
        self._categories: Counter[Category] = Counter()

    def add(self, tree: Tree) -> Example:
        for node in subtrees(tree):
            self._categories[node.category] += 1
            if isinstance(node, Node) and node.rule is not Rule.FRAGMENT:
                self._steps[*(child.category for child in node.children), node.category] += 1
                if len(node.children) == 2:
                    self._headed[
                        node.children[0].category.text, node.children[1].category.text, node.head
                    ] += 1
        return example_of(tree)

    def labels(self, examples: Sequence[Example]) -> Labels:
        words = list(chain.from_iterable(examples))
        least = _MIN_COUNT if len(examples) > 1000 else 1
        grammar = GRAMMARS[self._language]

        def frequent(categories: Iterable[Category]) -> list[str]:
            return [category.text for category, n in Counter(categories).most_common() if n >= least]

        tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word in words:
            tag_counts[word.category.text][word.tag] += 1
        lexical = frequent(word.category for word in words)
        steps = [step for step, n in self._steps.items() if n >= least]
        unlicensed = [
            step
            for step in steps
            if len(step) == 3 and step[2] not in (result for _, result in grammar.combine(step[0], step[1]))
        ]
        unary = grammar.unary | {step for step in steps if len(step) == 2}
        return Labels(
            language=self._language,
            lexical=lexical,
            phrasal=frequent(word.phrase for word in words),
            tags=sorted({word.tag for word in words}),
            categories=[category.text for category, _ in self._categories.most_common() if _ >= least],
            roots=frequent(word.phrase for word in words if word.head == 0),
            unary=sorted((child.text, parent.text) for child, parent in unary),
            binary=[(left.text, right.text, parent.text) for left, right, parent in unlicensed],
            attested=[step for step, n in self._headed.items() if n >= least / 2],
            tags_of={
                text: [tag for tag, n in tag_counts[text].items() if _is_usual(n, tag_counts[text].total())]
                for text in lexical
            },
        )

"""Scores a parser against a treebank, on the treebank's own tokens."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from syllog.ccg.tree import Tree, attachments
from syllog.files import read_lines
from syllog.models.base import Language
from syllog.models.parsing import Parse, ParsedSentence, ParseRequest, Sentence
from syllog_parser.service import Parser
from syllog_parser.training.examples import Example, as_spoken, example_of, is_auto, is_silent, read_trees
from syllog_parser.treebank.conllu import read_conllu
from syllog_parser.treebank.convert import convert
from syllog_parser.treebank.words import Unconvertible, in_order


class Tally:
    """Named proportions."""

    def __init__(self) -> None:
        self._right: Counter[str] = Counter()
        self._total: Counter[str] = Counter()

    def add(self, name: str, *outcomes: bool) -> None:
        self._right[name] += sum(outcomes)
        self._total[name] += len(outcomes)

    def percent(self, name: str) -> float:
        return 100 * self._right[name] / self._total[name]

    def __str__(self) -> str:
        names = sorted(name for name, total in self._total.items() if total)
        return "\n".join(f"{name:<44}{self.percent(name):6.2f}%  of {self._total[name]}" for name in names)


def best_parse(parser: Parser, sentence: str | Sentence, language: Language = "en") -> Parse | None:
    (result,) = parser.parse(ParseRequest(sentences=[sentence], language=language)).results
    return result.parses[0] if isinstance(result, ParsedSentence) else None


def evaluate_treebank(parser: Parser, path: Path, language: Language, max_words: int) -> Tally:
    tally = Tally()
    for words, heads, tree in tqdm(_sentences(path, language), unit=" sentences", disable=None):
        if len(words) > max_words:
            continue
        parse = best_parse(parser, Sentence(words=words), language)
        tally.add("sentences: converted", tree is not None)
        tally.add("sentences: complete parse", bool(parse and parse.complete))
        if parse and heads:
            found = attachments(parse.tree)
            tally.add(
                "attachment: all sentences, UD's own heads",
                *(a == b for a, (b, _) in zip(heads, found, strict=True) if a is not None),
            )
        if parse and tree:
            _compare(parser, language, tree, parse.tree, tally)
    return tally


def _compare(parser: Parser, language: Language, gold_tree: Tree, tree: Tree, tally: Tally) -> None:
    gold = example_of(gold_tree)
    spoken = as_spoken(gold)
    spoken_parse = best_parse(parser, Sentence(words=[word.word for word in spoken]), language)
    written = example_of(tree)
    tally.add("tags", *(a.tag == b.tag for a, b in zip(gold, written, strict=True)))
    runs = {"": (gold, written), ": words only": _words_only(gold, written)}
    if spoken_parse:
        runs[": words only, as spoken"] = _words_only(spoken, example_of(spoken_parse.tree))
    for name, pairs in runs.items():
        tally.add(f"supertags{name}", *(a.category is b.category for a, b in zip(*pairs, strict=True)))
        tally.add(f"attachment{name}", *(a.head == b.head for a, b in zip(*pairs, strict=True)))


def _words_only(gold: Example, found: Example) -> tuple[Example, Example]:
    kept = [index for index, word in enumerate(gold) if not is_silent(word)]
    return [gold[index] for index in kept], [found[index] for index in kept]


def _sentences(path: Path, language: str) -> Iterator[tuple[list[str], list[int | None], Tree | None]]:
    """Each sentence's words, its heads if the file is CoNLL-U, and its derivation if it has one."""
    if is_auto(path):
        yield from (
            ([word.word for word in example_of(tree)], [], tree) for tree in read_trees(path, language)
        )
        return
    for root in read_conllu(read_lines(path)):
        words = in_order(root)
        # Japanese derivations attach every word of a fixed expression (ている) to the content word.
        heads = [
            None if language == "ja" and word.kind == "fixed" else [None, *words].index(word.head)
            for word in words
        ]
        try:
            tree = convert(root, language)
        except Unconvertible:
            tree = None
        yield [word.text for word in words], heads, tree

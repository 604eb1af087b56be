"""Runs of words that mean one thing together: "at least three", "no longer", "half past five"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from syllog.ccg.category import FORWARD, Functor
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, leaves, subtrees
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import SILENT, TIME, Lexeme, name_property
from syllog_semantics.composition.shapes import base

_CONJUNCTIONS = frozenset(("@conditional", "@also_conditional"))


def join(words: Sequence[Lexeme], carrier: Lexeme | None = None) -> None:
    """The carrier speaks for the words, and the others fall silent."""
    unit = [member for word in words for member in word.unit or [word]]
    for word in unit:
        word.unit = unit
        if word is not carrier:
            word.mark, word.number, word.property, word.relation = SILENT, None, None, None


def name_time(words: list[Lexeme], symbol: str, carrier: Lexeme) -> None:
    """The words become one name, of a time."""
    join(words, carrier)
    carrier.number, carrier.tag, carrier.classes = None, "NNP", [TIME]
    carrier.lemma = carrier.form = symbol
    carrier.property = name_property(symbol)


def heard(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    return [lexeme for lexeme in lexemes if lexeme.mark != SILENT]


def apply_phrases(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """A phrase sees a number of several words as one word."""
    words = heard(lexemes)
    keys = [word.keys() for word in words]
    for start in range(len(words)):
        if not _may_open_phrase(keys[start : start + 2], grammar):
            continue
        for phrase in [found for key in dict.fromkeys(keys[start]) for found in grammar.phrases.get(key, ())]:
            window = keys[start : start + len(phrase.elements)]
            if len(window) < len(phrase.elements) or any(map(frozenset.isdisjoint, phrase.elements, window)):
                continue
            silenced = [words[start + offset] for offset in phrase.silenced]
            if phrase.carrier is None:
                join(silenced)
            else:
                carrier = words[start + phrase.carrier]
                join([*silenced, carrier], carrier)
                carrier.mark = f"+{phrase.mark}" if phrase.mark else carrier.mark
                if phrase.lemma:
                    carrier.rename(phrase.lemma, grammar)
            for index in range(start, start + len(window)):
                keys[index] = words[index].keys()


def _may_open_phrase(pair: list[tuple[str, ...]], grammar: Grammar) -> bool:
    """Dozens of phrases begin with "a" or "is", and the next word rules most of them out."""
    keys = pair[0] + pair[-1]
    return not all(grammar.followers[key].isdisjoint(keys) for key in grammar.followers.keys() & pair[0])


def collapse(tree: Tree, lexemes: list[Lexeme]) -> tuple[Tree, list[Lexeme]]:
    """Where the parser made a unit one constituent, it becomes one leaf, however it was built inside."""
    if all(len(lexeme.unit) < 2 for lexeme in lexemes):
        return tree, lexemes
    remaining = iter(lexemes)

    def visit(subtree: Tree) -> tuple[Tree, list[Lexeme]]:
        if isinstance(subtree, Leaf):
            return subtree, [next(remaining)]
        children, spans = zip(*map(visit, subtree.children), strict=True)
        words = [word for span in spans for word in span]
        if len(children) == 2 and words[0].unit and all(word.unit is words[0].unit for word in words):
            text = " ".join(word.word for word in words)
            carrier = replace((heard(words) or words)[0], word=text, category=subtree.category)
            return Leaf(subtree.category, Token(text, carrier.lemma, carrier.tag)), [carrier]
        node = Node(subtree.category, subtree.rule, children, subtree.head)
        return _as_one_conjunction(node, words) or (node, words)

    return visit(tree)


def _as_one_conjunction(node: Node, words: list[Lexeme]) -> tuple[Tree, list[Lexeme]] | None:
    """ "As long as" is no constituent, but it works as one word that takes the rest."""
    own = list(takewhile(lambda word: word.unit is words[0].unit, words)) if words[0].unit else []
    carrier = next(iter(heard(own)), None)
    if not carrier or _CONJUNCTIONS.isdisjoint(carrier.classes) or len(own) == len(words):
        return None
    if len(own) == 1 and len(node.children) == 2:
        return None
    rest = next((part for part in subtrees(node) if leaves(part) == leaves(node)[len(own) :]), None)
    if rest is None or base(rest.category) not in ("S", "NP"):
        return None
    text, category = " ".join(word.word for word in own), Functor(node.category, FORWARD, rest.category)
    leaf = Leaf(category, Token(text, carrier.lemma, "IN"))
    joined = replace(carrier, word=text, category=category, tag="IN")
    return Node(node.category, Rule.FORWARD_APPLICATION, (leaf, rest), 0), [joined, *words[len(own) :]]

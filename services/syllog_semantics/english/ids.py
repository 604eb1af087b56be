"""Things named by a noun and a label: "bin A3", "room two oh five", "doors 1, 2 and 3"."""

import re
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from syllog.ccg.category import BACKWARD, CONJ, NP, Functor, N, is_modifier, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, leaves, rewritten
from syllog.lexical import units
from syllog.lexical.amounts import read_amount
from syllog.lexical.ids import is_written_id, read_id, read_id_range
from syllog.logic.terms import Lambda, Var, atom
from syllog.logic.vocabulary import COMPOUND_PREFIX, symbol_for
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme, name_property
from syllog_semantics.composition.multiwords import join
from syllog_semantics.composition.shapes import arguments, base

# A letter for each word: a plural noun, a label, a comma, "and" or "or", "to", and any other.
_LIST = re.compile(r"nl(,l)*,?&l|nl-l")
_PLURAL = ("NNS", "NNPS")
_MOST_MEMBERS = 24  # of a range such as "aisles 3 to 6", each of which becomes a noun phrase


def read_label(lexemes: list[Lexeme], written: list[str], index: int, grammar: Grammar) -> int | None:
    """The index after the label that begins at `index`. The noun before it becomes the whole name."""
    noun = lexemes[index - 1]
    if _is_a_grade(noun, lexemes[index], lexemes[index + 1 :], grammar):
        name_kind(lexemes[index - 1 : index + 1])
        return index + 1
    if noun.tag not in ("NN", "NNP") or noun.mark or noun.form in grammar.templates:
        return None
    if target(noun.category).base not in ("N", "NP") or is_written_id(noun.word):
        return None
    limit = len(written)
    while (found := read_id(written[:limit], index)) is not None:
        if _is_a_label(lexemes[index : found.end]) and not _is_measured(written, index, found.end):
            label, end = found.value.key, found.end
            while end + 1 < len(written) and written[end] in ("+", "/"):  # "A+1" is neither A nor A-1
                label, end = label + written[end] + written[end + 1], end + 2
            join(lexemes[index - 1 : end], noun)
            noun.property = name_property(f"{noun.form}_{label}", kind=noun.form)
            return end
        limit = found.end - 1
    return None


def name_kind(words: list[Lexeme]) -> None:
    """The words say what kind of thing the next noun is, and count nothing: "size 4", "#4"."""
    carrier = next(
        (
            word
            for word in words
            if not is_modifier(word.category) or base(arguments(word.category)[0]) == "N"
        ),
        words[-1],
    )
    text = " ".join(word.form for word in words).replace("# ", "#")
    join(words, carrier)
    carrier.property = Lambda(("x",), atom(COMPOUND_PREFIX + symbol_for(text).removeprefix("_"), Var("x")))
    carrier.tag, carrier.classes = "JJ", []


def _is_a_grade(noun: Lexeme, number: Lexeme, following: list[Lexeme], grammar: Grammar) -> bool:
    is_before_noun = any(
        word.tag.startswith(("NN", "JJ")) and not units.parse_unit(word.word) for word in following[:1]
    )
    return (
        noun.form in grammar.members["grading"]
        and noun.modifies_next()
        and number.tag == "CD"
        and is_before_noun
    )


def _is_a_label(words: list[Lexeme]) -> bool:
    last = words[-1]
    if last.modifies_next() or (last.form == "one" and len(words) == 1 and base(last.category) == "NP"):
        return False
    if last.form.isalpha() and last.tag != "CD" and read_amount([last.word]) is None:
        return len(last.form) == 1 and (len(words) > 1 or last.tag.startswith(("NN", "SYM")))
    return True


def _is_measured(written: list[str], start: int, end: int) -> bool:
    """Whether the label would take a part of an amount, as in "weight 5 kg" or "width 1.5 m"."""
    unit, amount = units.read_unit(written, end), read_amount(written, start)
    if unit and not units.is_doubtful(written[end]):
        return True
    is_whole_amount = bool(amount and amount.value and amount.value.base_unit and amount.end >= end)
    # "Bay 12 C" is a bay, and "bin 3 200 kg" a bin.
    is_id = units.is_doubtful(written[end - 1][-1]) or (
        end < len(written) and len(written[end]) == 3 and written[end].isdigit()
    )
    return is_whole_amount and not is_id


def with_ids_spelt_out(tree: Tree, words: list[Leaf]) -> Tree:
    """ "Doors 1, 2 and 3" is "door 1, door 2 and door 3", however the parser bracketed it."""
    has_label = any(
        before.token.pos in _PLURAL and _letter(leaf.token) == "l" for before, leaf in pairwise(words)
    )
    return rewritten(tree, _spelt_out) if has_label and _LIST.search(_shape(tree)) else tree


def _shape(tree: Tree) -> str:
    return "".join(_letter(leaf.token) for leaf in leaves(tree))


def _letter(token: Token) -> str:
    if token.pos == "CD" or is_written_id(token.word) or (len(token.word) == 1 and token.word.isupper()):
        return "l"
    return (
        "n"
        if token.pos in _PLURAL
        else {",": ",", "and": "&", "or": "&", "to": "-", "through": "-", "–": "-"}.get(token.word, " ")
    )


def _spelt_out(node: Node) -> Tree | None:
    if base(node.category) != "NP" or not _LIST.fullmatch(_shape(node)):
        return None
    noun, *words = (leaf.token for leaf in leaves(node))
    singular, conjunction = (
        Leaf(N, replace(noun, word=noun.lemma or noun.word, pos="NN")),
        Leaf(CONJ, words[-2]),
    )

    labels = [word for word in words if _letter(word) == "l"]
    if _letter(words[1]) == "-":
        found = read_id_range([word.word for word in words])
        if found is None or len(members := found.value.members()) > _MOST_MEMBERS:
            return None
        labels = [
            labels[0],
            *(replace(labels[1], word=member.key, lemma=member.key) for member in members[1:]),
        ]
        conjunction = Leaf(CONJ, replace(words[1], word="and", lemma="and", pos="CC"))

    def named(label: Token) -> Tree:
        phrase = Node(N, Rule.BACKWARD_APPLICATION, (singular, Leaf(Functor(N, BACKWARD, N), label)))
        return Node(NP, Rule.TYPE_CHANGING, (phrase,))

    def joined(first: Tree, second: Tree) -> Tree:
        tail = Node(Functor(NP, BACKWARD, NP), Rule.CONJUNCTION, (conjunction, second), 1)
        return Node(NP, Rule.BACKWARD_APPLICATION, (first, tail))

    return reduce(joined, map(named, labels))

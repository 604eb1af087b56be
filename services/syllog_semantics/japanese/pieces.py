"""Parts of a derivation in normal form, each with its words."""

from dataclasses import replace
from typing import NamedTuple

from syllog.ccg.category import BACKWARD, FORWARD, Category, Functor, parse_category
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree
from syllog_semantics.composition.lexemes import Lexeme, name_property

N, NP, S, VP = map(parse_category, ("N", "NP", "S", r"S\NP"))
OF_NOUN, OF_NOUN_PHRASE, OF_VERB, OF_CLAUSE = (Functor(kind, FORWARD, kind) for kind in (N, NP, VP, S))
OF_ADVERB = Functor(OF_VERB, FORWARD, OF_VERB)
GAPPED = Functor(VP, FORWARD, NP)  # a verb phrase that still lacks its object
_UNHEARD = "∅"


class Piece(NamedTuple):
    tree: Tree
    lexemes: list[Lexeme]

    def then(self, word: Lexeme | str, result: Category | None = None) -> "Piece":
        """With a function word after it, which makes it a `result`, or leaves its category as it is."""
        if result is None and self.tree.category is GAPPED:
            last = leaf(word, Functor(VP, BACKWARD, VP))
            return Piece(
                Node(GAPPED, Rule.BACKWARD_CROSSED, (self.tree, last.tree)), self.lexemes + last.lexemes
            )
        result = result or self.tree.category
        last = leaf(word, Functor(result, BACKWARD, self.tree.category))
        node = Node(result, Rule.BACKWARD_APPLICATION, (self.tree, last.tree))
        return Piece(node, self.lexemes + last.lexemes)

    def after(self, modifier: "Piece") -> "Piece":
        """The modifier takes it as its argument, or else reaches past the object that it lacks."""
        function, children = modifier.tree.category, (modifier.tree, self.tree)
        assert isinstance(function, Functor)
        if function.argument is self.tree.category:
            node = Node(function.result, Rule.FORWARD_APPLICATION, children, 1)
        else:
            node = Node(self.tree.category, Rule.FORWARD_COMPOSITION, children, 1)
        return Piece(node, modifier.lexemes + self.lexemes)

    def of(self, subject: "Piece") -> "Piece":
        node = Node(S, Rule.BACKWARD_APPLICATION, (subject.tree, self.tree), 1)
        return Piece(node, subject.lexemes + self.lexemes)


def unheard(mark: str) -> Lexeme:
    """A word for something that Japanese leaves unsaid, such as an article or the present tense."""
    return Lexeme(_UNHEARD, mark[1:], mark[1:], "particle", S, [], mark)


def named(symbol: str) -> Lexeme:
    """An unheard name for a time."""
    return replace(
        unheard(f"+{symbol}"), mark="", tag="NNP", classes=["@time"], property=name_property(symbol)
    )


def marked(word: Lexeme, mark: str) -> Lexeme:
    return replace(word, mark=mark)


def leaf(word: Lexeme | str, category: Category) -> Piece:
    lexeme = unheard(word) if isinstance(word, str) else word
    lexeme = replace(lexeme, form=lexeme.lemma, category=category)
    return Piece(Leaf(category, Token(lexeme.word, lexeme.lemma, lexeme.tag)), [lexeme])


def relation(particle: Lexeme, mark: str) -> Lexeme:
    """The particle as a predicate that is named after its mark."""
    return replace(particle, mark=mark, lemma=mark[1:], form=mark[1:], tag="particle", classes=[])

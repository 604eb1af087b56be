"""Folds a derivation into one lambda term, by the semantic side of each combinator."""

from collections.abc import Iterator
from functools import lru_cache

from syllog.ccg.category import (
    BACKWARD,
    FORWARD,
    NP,
    Atom,
    Category,
    Functor,
    is_modifier,
    target,
    without_features,
)
from syllog.ccg.rules import COMBINATORS, Rule, matches
from syllog.ccg.tree import Leaf, Node, Tree, leaves, subtrees
from syllog.errors import InvalidInput
from syllog.logic.reduction import Value, apply
from syllog.logic.terms import TRUE
from syllog.logic.vocabulary import SAME_SUBJECT
from syllog.models.semantics import Mood
from syllog_semantics.composition import frames, shapes, words
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.composition.words import value_of

# Which child is the function, and how many of the other's arguments it reaches under.
_FUNCTION_AND_DEPTH = {
    Rule.FORWARD_APPLICATION: (0, 0),
    Rule.BACKWARD_APPLICATION: (1, 0),
    Rule.FORWARD_COMPOSITION: (0, 1),
    Rule.FORWARD_CROSSED: (0, 1),
    Rule.BACKWARD_COMPOSITION: (1, 1),
    Rule.BACKWARD_CROSSED: (1, 1),
    Rule.GENERALISED_FORWARD: (0, 2),
    Rule.GENERALISED_BACKWARD: (1, 2),
}
_POSTMODIFIER = Functor(NP, BACKWARD, NP)
_VERB_PHRASE = shapes.read_pattern("VP")
_MOODS: dict[str | None, Mood] = {
    "dcl": "declarative", None: "declarative", "b": "imperative", "q": "question", "wq": "question",
}  # fmt: skip


class Composer:
    """Composes one derivation. `lexemes` are its leaves, left to right."""

    def __init__(self, grammar: Grammar, lexemes: list[Lexeme]) -> None:
        self._grammar = grammar
        self._lexemes: Iterator[Lexeme] = iter(lexemes)
        self._read: list[Lexeme] = []
        self._last_verb_phrase: Value = words.UNSAID
        self._has_lead_in = lexemes[0].form in ("and", "but") or any(w.form == "too" for w in lexemes[-2:])
        self._asks = any("?" in word.form for word in lexemes[-2:])
        self._is_echo = lexemes[0].form in ("so", "neither", "nor")  # "So did Bob." has a question's order
        self.lost: list[str] = []
        self.content_words: list[Lexeme] = []  # those with no template, whose predicates must all turn up
        self.nodes: list[Value] = []  # children before their parents

    def sentence(self, tree: Tree) -> tuple[Value, Mood]:
        value = self._compose(tree)
        category, result = tree.category, target(tree.category)
        if isinstance(category, Atom) and result.base == "S":
            mood = "declarative" if self._is_echo else _MOODS.get(result.feature, "fragment")
            return value(value_of(r"\e x.True")), "question" if self._asks else mood
        if shapes.fits(_VERB_PHRASE, category) and result.feature == "b":
            return value(value_of(r"\F.Q(\x.Pronoun(x,you),F)"))(value_of(r"\e x.True")), "imperative"
        if continuation := self._continuation(value, category):
            return continuation(value_of(r"\e x.True")), "fragment"
        return self._closed(value, category), "question" if self._asks else "fragment"

    def _continuation(self, value: Value, category: Category) -> Value:
        """ "On Friday." and "And Bill too." go on with what the previous sentence said."""
        if shapes.base(category) == "PP":
            return value_of(rf"\P K.exists e.(Elided(e,{SAME_SUBJECT}) & P(e))")(value)
        return words.UNSAID(value) if shapes.base(category) == "NP" and self._has_lead_in else None

    def _closed(self, value: Value, category: Category) -> Value:
        """Whatever the category, the claim that something fits it."""
        return frames.closure(category)({})(value)

    def _compose(self, tree: Tree) -> Value:
        value = self._word(self._next()) if isinstance(tree, Leaf) else self._combine(tree)
        if _can_be_elided(tree, self._grammar):
            self._last_verb_phrase = value
        self.nodes.append(value)
        return value

    def _next(self) -> Lexeme:
        self._read.append(next(self._lexemes))
        return self._read[-1]

    def _combine(self, node: Node) -> Value:
        if node.rule is Rule.CONJUNCTION:
            return self._coordinate(node)
        values = [self._compose(child) for child in node.children]
        categories = [child.category for child in node.children]
        if node.rule is Rule.TYPE_RAISING:
            _require(
                node, isinstance(node.category, Functor) and _is_raised_over(node.category, categories[0])
            )
            return lambda function: function(values[0])
        if node.rule is Rule.TYPE_CHANGING:
            return self._change(values[0], categories[0], node.category, self._mark_of(node))
        if node.rule in _FUNCTION_AND_DEPTH:
            _require(node, _derives(node.rule, node.category, *categories))
            function, depth = _FUNCTION_AND_DEPTH[node.rule]
            return _under(values[function], values[1 - function], depth)
        for kept in (0, 1):
            if _means_nothing(node.children[1 - kept]):
                return self._change(values[kept], categories[kept], node.category)
        # No rule joins the pieces, so each is claimed on its own.
        self.lost.append("pieces that no rule joins")
        side = self._closed(values[1 - node.head], categories[1 - node.head])
        head = self._change(values[node.head], categories[node.head], node.category)
        return frames.beside(node.category)({})(side)(head)

    def _change(self, value: Value, old: Category, new: Category, mark: str = "+unheard") -> Value:
        """A change of category works like a word that cannot be heard."""
        if matches(old, new):
            return value
        if _is_bare_conjunct(old, new):
            return frames.coordination(old, "and")({})(value)
        return apply(self._word(Lexeme("", "", "", "", Functor(new, FORWARD, old), [], mark)), value)

    def _mark_of(self, change: Node) -> str:
        """A bare noun right after a noun phrase, as in "pallet 7 label", is no apposition."""
        child = change.children[0]
        if is_modifier(change.category) and _is_gerund(
            child
        ):  # "sat down, reading", taken for a time or a name
            self.lost.append(leaves(child)[0].token.word)
        first = self._read[-len(leaves(child))]
        if target(change.category).base != "S" and is_modifier(change.category) and _is_finite(first):
            self.lost.append(first.word)  # a relative clause needs its "that": "word is the run's off"
        if _is_bare_conjunct(child.category, change.category):  # "is jammed, offline" needs its comma
            words = self._read[-len(leaves(child)) - 1 :]
            self.lost += (
                [words[1].word] if len(words) > 1 and all(w.form.isalnum() for w in words[:2]) else []
            )
        if change.category is _POSTMODIFIER and child.category is NP and isinstance(child, Node):
            words = self._read[-len(leaves(child)) - 1 :]
            is_bare = all(word.tag in ("NN", "NNS", "JJ") and not word.property for word in words[1:])
            if is_bare and words[0].form[-1:].isalnum():
                return "+owned"
        return "+unheard"

    def _coordinate(self, node: Node) -> Value:
        left, right = node.children
        _require(node, isinstance(node.category, Functor))
        assert isinstance(node.category, Functor)
        *commas, conjunction = sorted(
            (self._next() for _ in leaves(left)), key=lambda word: word.form.isalpha()
        )
        self.lost += [word.word for word in commas if word.form.isalpha() and word.form != conjunction.form]
        self.nodes += [TRUE for _ in subtrees(left)]
        conjunct = node.category.argument
        _require(node, shapes.type_of(conjunct) == shapes.type_of(node.category.result))
        second = self._change(self._compose(right), right.category, conjunct)
        if conjunction.mark == "+apposition" and shapes.base(conjunct) == "NP":
            return self._change(second, conjunct, node.category)
        if conjunction.lemma == "except" and shapes.base(conjunct) == "NP":
            return value_of(r"\B A S.A(\x.(Also(B(\y.Except(x,y))) & S(x)))")(second)
        connectives = self._grammar.tables["connectives"]
        connective = connectives.get(conjunction.mark) or connectives.get(conjunction.lemma)
        if connective is None:
            self.lost.append(conjunction.word)
        return frames.coordination(conjunct, connective or "and")({})(second)

    def _word(self, lexeme: Lexeme) -> Value:
        value, is_lost, is_plain = words.meaning(lexeme, self._grammar, self._last_verb_phrase)
        if is_lost:
            self.lost.append(lexeme.word)
        elif is_plain and lexeme.end:
            self.content_words.append(lexeme)
        return value


def _can_be_elided(tree: Tree, grammar: Grammar) -> bool:
    """Whether "did too" can stand for it: a verb phrase without its auxiliaries and their negation."""
    if not shapes.fits(_VERB_PHRASE, tree.category):
        return False
    while isinstance(tree, Node):
        tree = tree.children[0]
    lemma, slots = tree.token.lemma, shapes.arguments(tree.category)
    if lemma in ("have", "use") and len(slots) > 1:
        return shapes.base(slots[0]) == "NP"
    is_auxiliary = tree.token.pos == "MD" or lemma in ("be", "do", "have", "not", "never")
    return not is_auxiliary and lemma not in grammar.members["perhaps"]


def _is_bare_conjunct(old: Category, new: Category) -> bool:
    """Whether the change makes a phrase a conjunct with no conjunction."""
    return isinstance(new, Functor) and new.result is old is new.argument and bool(target(old).feature)


def _is_finite(word: Lexeme) -> bool:
    return word.tag == "MD" or (word.tag in ("VBZ", "VBP", "VBD") and word.lemma in ("be", "have"))


def _is_gerund(tree: Tree) -> bool:
    while isinstance(tree, Node) and tree.rule is Rule.LEFT_PUNCTUATION:
        tree = tree.children[1]
    is_changed = isinstance(tree, Node) and tree.rule is Rule.TYPE_CHANGING and tree.category is NP
    return is_changed and isinstance(tree, Node) and target(tree.children[0].category).feature == "ng"


def _under(function: Value, argument: Value, depth: int) -> Value:
    if depth == 0:
        return apply(function, argument)
    return lambda passed: _under(function, apply(argument, passed), depth - 1)


def _means_nothing(tree: Tree) -> bool:
    if isinstance(tree, Node):
        return all(map(_means_nothing, tree.children))
    word = tree.token.word.lower()
    is_mark = word in ("and", "but", "-lrb-", "-rrb-") or not any(letter.isalnum() for letter in word)
    return is_mark and shapes.type_of(tree.category) == "t"


@lru_cache(maxsize=16384)
def _derives(rule: Rule, result: Category, left: Category, right: Category) -> bool:
    """Other parsers unify features in other ways, so only the types must agree."""
    derived = COMBINATORS[rule](left, right) or COMBINATORS[rule](
        without_features(left), without_features(right)
    )
    return derived is not None and shapes.type_of(derived) == shapes.type_of(result)


def _is_raised_over(raised: Functor, category: Category) -> bool:
    function = Functor(raised.result, FORWARD, category)
    return shapes.type_of(raised.argument) == shapes.type_of(function)


def _require(node: Node, holds: bool) -> None:
    if not holds:
        parts = " and ".join(child.category.text for child in node.children)
        raise InvalidInput(
            "invalid_tree", f"rule '{node.rule}' cannot make {node.category.text} from {parts}"
        )

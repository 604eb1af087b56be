"""Folds a derivation into one lambda term, by the semantic side of each combinator."""

from collections.abc import Iterator
from functools import cache, reduce

from syllog.ccg.category import (
    BACKWARD,
    FORWARD,
    NP,
    Atom,
    Category,
    Functor,
    is_modifier,
    is_punctuation,
    target,
    without_features,
)
from syllog.ccg.rules import COMBINATORS, Rule, matches
from syllog.ccg.tree import Leaf, Node, Tree
from syllog.errors import InvalidInput
from syllog.logic.reduction import Value, apply, compile_term
from syllog.logic.syntax import read
from syllog.logic.terms import TRUE, Const, Term
from syllog.logic.vocabulary import COMPOUND_PREFIX, SAME_SUBJECT, numeral, symbol_for
from syllog.models.semantics import Mood
from syllog.morphology import is_known, lemmatise
from syllog_semantics import frames, shapes
from syllog_semantics.grammar import Grammar
from syllog_semantics.lexemes import SILENT, Lexeme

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
_VERB_PHRASE = shapes.read_pattern("VP")
_MOODS: dict[str | None, Mood] = {
    "dcl": "declarative", None: "declarative", "b": "imperative", "q": "question", "wq": "question",
}  # fmt: skip


@cache
def _value(text: str) -> Value:
    return compile_term(read(text))({})


class Composer:
    """Composes one derivation. `lexemes` are its leaves, left to right."""

    def __init__(self, grammar: Grammar, lexemes: list[Lexeme]) -> None:
        self._grammar = grammar
        self._lexemes: Iterator[Lexeme] = iter(lexemes)
        self._last_verb_phrase: Value = _value(r"\N K.N(\x.exists e.(Elided(e,x) & K(e,x)))")
        self._elided = self._last_verb_phrase
        self._has_lead_in = lexemes[0].form in ("and", "but") or any(w.form == "too" for w in lexemes[-2:])
        self._is_echo = (
            lexemes[0].form in ("so", "neither", "nor") and lexemes[-1].form != "?"
        )  # "So did Bob."
        self.lost: list[str] = []
        self.nodes: list[Value] = []  # children before their parents

    def sentence(self, tree: Tree) -> tuple[Value, Mood]:
        value = self._compose(tree)
        category, result = tree.category, target(tree.category)
        if isinstance(category, Atom) and result.base == "S":
            mood = "declarative" if self._is_echo else _MOODS.get(result.feature, "fragment")
            return value(_value(r"\e x.True")), mood
        if shapes.fits(_VERB_PHRASE, category) and result.feature == "b":
            return value(_value(r"\F.Q(\x.Pronoun(x,you),F)"))(_value(r"\e x.True")), "imperative"
        if continuation := self._continuation(value, category):
            return continuation(_value(r"\e x.True")), "fragment"
        return self._closed(value, category), "fragment"

    def _continuation(self, value: Value, category: Category) -> Value:
        """ "On Friday." and "And Bill too." go on with what the previous sentence said."""
        if shapes.base(category) == "PP":
            return _value(rf"\P K.exists e.(Elided(e,{SAME_SUBJECT}) & P(e))")(value)
        return self._elided(value) if shapes.base(category) == "NP" and self._has_lead_in else None

    def _closed(self, value: Value, category: Category) -> Value:
        """Whatever the category, the claim that something fits it."""
        return frames.closure(category)({})(value)

    def _compose(self, tree: Tree) -> Value:
        value = self._word(next(self._lexemes)) if isinstance(tree, Leaf) else self._combine(tree)
        if _can_be_elided(tree):
            self._last_verb_phrase = value
        self.nodes.append(value)
        return value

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
            return self._change(values[0], categories[0], node.category)
        if node.rule in _FUNCTION_AND_DEPTH:
            derived = COMBINATORS[node.rule](*categories) or _loosely(node.rule, categories)
            _require(node, derived is not None and shapes.type_of(derived) == shapes.type_of(node.category))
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

    def _change(self, value: Value, old: Category, new: Category) -> Value:
        """A change of category works like a word that cannot be heard."""
        if matches(old, new):
            return value
        if isinstance(new, Functor) and new.result is old is new.argument and target(old).feature:
            return frames.coordination(old, "and")({})(value)  # a conjunct with no conjunction
        return apply(self._word(Lexeme("", "", "", "", Functor(new, FORWARD, old), [], "+unheard")), value)

    def _coordinate(self, node: Node) -> Value:
        left, right = node.children
        _require(node, isinstance(left, Leaf) and isinstance(node.category, Functor))
        assert isinstance(node.category, Functor)
        conjunction = next(self._lexemes)
        self.nodes.append(TRUE)
        conjunct = node.category.argument
        _require(node, shapes.type_of(conjunct) == shapes.type_of(node.category.result))
        second = self._change(self._compose(right), right.category, conjunct)
        if conjunction.mark == "+apposition" and shapes.base(conjunct) == "NP":
            return self._change(second, conjunct, node.category)
        if conjunction.lemma == "except" and shapes.base(conjunct) == "NP":
            return _value(r"\B A S.A(\x.(Also(B(\y.Except(x,y))) & S(x)))")(second)
        connectives = self._grammar.tables["connectives"]
        connective = connectives.get(conjunction.mark) or connectives.get(conjunction.lemma)
        if connective is None:
            self.lost.append(conjunction.word)
        return frames.coordination(conjunct, connective or "and")({})(second)

    def _word(self, lexeme: Lexeme) -> Value:
        if is_punctuation(lexeme.category):
            return TRUE
        is_verb = lexeme.tag.startswith(("VB", "MD"))
        category, order = _subject_last(lexeme.category) if is_verb else (lexeme.category, None)
        template = self._grammar.template_for(lexeme.keys(), lexeme.tag, category)
        symbol = Const(symbol_for(lexeme.lemma))
        is_participle = lexeme.tag in ("JJ", "VBN") and _is_participle(lexeme)
        if is_participle and target(category).feature == "adj":
            stem = lemmatise(lexeme.form, "VBN")
            symbol, template = (
                Const(symbol_for(stem)),
                self._grammar.template_for((stem, *self._grammar.classes.get(stem, ())), "VBN", category),
            )
        if lexeme.tag.startswith("NN") and not lexeme.mark and _is_odd_for_a_noun(category):
            self.lost.append(lexeme.word)
        parameters = {
            "WORD": symbol,
            "FORM": Const(symbol_for(lexeme.form)),
            "COMPOUND": Const(COMPOUND_PREFIX + symbol.name.removeprefix("_")),
            "NUMBER": numeral(lexeme.number or 0),
            "TENSE": _tense(lexeme),
            "ELIDED": self._last_verb_phrase,
            "PROPERTY": _content(lexeme.property, symbol),
            "RELATION": _content(lexeme.relation, symbol),
        }
        if template and template.meaning and (lexeme.mark or not lexeme.property):
            value = template.meaning(parameters)
        else:
            if template and not (lexeme.property or lexeme.relation):
                for name, program in (("PROPERTY", template.property), ("RELATION", template.relation)):
                    parameters[name] = program(parameters) if program else symbol
            if shapes.type_of(category) == "t" and lexeme.mark != SILENT and template and template.property:
                self.lost.append(lexeme.word)  # a word with a meaning, in a category that has no room for it
            value = frames.frame(category, is_verb, is_participle)(parameters)
        return _reordered(value, order) if order else value


def _can_be_elided(tree: Tree) -> bool:
    """Whether "did too" can stand for it: a verb phrase without its auxiliaries and their negation."""
    if not shapes.fits(_VERB_PHRASE, tree.category):
        return False
    while isinstance(tree, Node):
        tree = tree.children[0]
    return tree.token.lemma not in ("be", "do", "have", "not", "never") and tree.token.pos != "MD"


def _is_odd_for_a_noun(category: Category) -> bool:
    """A noun may take "to go" or "that it went", but no object and no other clause."""
    slots = shapes.arguments(category)
    if not slots or is_modifier(category) or shapes.base(slots[0]) in ("N", "PP"):
        return False
    return target(category).base != "S" and target(slots[0]).feature not in ("to", "em", "qem", "for", "dcl")


def _content(term: Term | None, symbol: Const) -> Value:
    return compile_term(term)({}) if term else symbol


def _is_participle(lexeme: Lexeme) -> bool:
    if lexeme.mark or lexeme.property or "@plain_adjective" in lexeme.classes:
        return False
    return (
        lexeme.form.endswith(("ed", "en"))
        and is_known(lemmatise(lexeme.form, "VBN"), "v")
        and (lemmatise(lexeme.form, "VBN") != lexeme.form)
    )


def _tense(lexeme: Lexeme) -> Value:
    if target(lexeme.category).feature not in ("dcl", "q", "inv"):
        return _value(r"\e x.True")
    return _value(r"\e x.Past(e)" if lexeme.tag in ("VBD", "VBN") else r"\e x.(Now(e) & Habit(x))")


def _under(function: Value, argument: Value, depth: int) -> Value:
    if depth == 0:
        return apply(function, argument)
    return lambda passed: _under(function, apply(argument, passed), depth - 1)


def _subject_last(category: Category) -> tuple[Category, list[int] | None]:
    """An inverted verb ("is the door open") as its plain counterpart, and where each argument went."""
    slots = shapes.arguments(category)
    innermost = category
    while isinstance(innermost, Functor) and isinstance(innermost.result, Functor):
        innermost = innermost.result
    if not isinstance(innermost, Functor) or target(category).base != "S":
        return category, None
    subject = next((index for index, slot in enumerate(slots) if shapes.base(slot) == "NP"), None)
    if subject is None or (innermost.slash == BACKWARD and shapes.base(innermost.argument) == "NP"):
        return category, None
    order = [index for index in range(len(slots)) if index != subject] + [subject]
    plain: Category = Functor(Atom("S", "dcl"), BACKWARD, NP)
    for index in reversed(order[:-1]):
        plain = Functor(plain, FORWARD, slots[index])
    return plain, order


def _reordered(value: Value, order: list[int], seen: tuple[Value, ...] = ()) -> Value:
    if len(seen) == len(order):
        return reduce(apply, (seen[index] for index in order), value)
    return lambda argument: _reordered(value, order, (*seen, argument))


def _means_nothing(tree: Tree) -> bool:
    if isinstance(tree, Node):
        return all(map(_means_nothing, tree.children))
    word = tree.token.word.lower()
    is_mark = word in ("and", "but", "-lrb-", "-rrb-") or not any(letter.isalnum() for letter in word)
    return is_mark and shapes.type_of(tree.category) == "t"


def _loosely(rule: Rule, categories: list[Category]) -> Category | None:
    return COMBINATORS[rule](*map(without_features, categories))


def _is_raised_over(raised: Functor, category: Category) -> bool:
    function = Functor(raised.result, FORWARD, category)
    return shapes.type_of(raised.argument) == shapes.type_of(function)


def _require(node: Node, holds: bool) -> None:
    if not holds:
        parts = " and ".join(child.category.text for child in node.children)
        raise InvalidInput(
            "invalid_tree", f"rule '{node.rule}' cannot make {node.category.text} from {parts}"
        )

"""Rebrackets a Japanese derivation so that each operator stands where it takes scope.

The derivation decides what attaches to what, and which case a topic has. Floating quantifiers, negative
polarity and unspoken subjects cannot be composed where they are heard, so the words are put in a normal order.
"""

from dataclasses import replace

from syllog.ccg.category import Atom
from syllog.ccg.tree import Tree, leaves
from syllog_semantics.grammar import Grammar
from syllog_semantics.japanese import comparisons, quantities
from syllog_semantics.japanese.arguments import subjects_of
from syllog_semantics.japanese.bunsetsu import Bunsetsu, read_phrases, settle
from syllog_semantics.japanese.clauses import Clauses
from syllog_semantics.japanese.pieces import NP, Piece, leaf, marked, unheard
from syllog_semantics.japanese.words import LOST, read_words
from syllog_semantics.lexemes import Lexeme
from syllog_semantics.measures import find_measures

_QUESTION, _COMMAND = Atom("S", "q"), Atom("S", "b")
_COMMANDING = tuple("えけげせてねべめれろよ")


def normal_form(tree: Tree, grammar: Grammar) -> tuple[Tree, list[Lexeme]]:
    lexemes = read_words(leaves(tree), grammar)
    measures = find_measures(lexemes, grammar)
    phrases = read_phrases(tree, lexemes, grammar)
    if not phrases:
        return leaf(LOST, NP)
    for phrase in phrases:
        phrase.measure = measures.get(phrase.word)
        _read_ending(phrase)
    phrases = quantities.gather(comparisons.read(phrases, grammar), grammar)
    root = phrases[-1]
    if root.is_nominal and not root.is_predicate and subjects_of(root):
        root.tail.append(unheard("+copula"))
    settle(phrases)
    _raise_topic(phrases)
    return _sentence(root)


def _read_ending(phrase: Bunsetsu) -> None:
    """Settles the function words that depend on what they follow."""
    word, marks = phrase.word, [other.mark for other in phrase.tail]
    if word.lemma == "ない" and not word.mark:  # 箱がない
        phrase.words = [replace(word, tag="VB", classes=[quantities.EXISTENCE])]
        phrase.tail.insert(0, unheard("+not"))
    elif word.tag == "JJ" and marks[:1] == ["+that"] and phrase.case and not subjects_of(phrase):  # 青いのを
        described = replace(phrase, tail=[], ending="い", head=None, dependents=[], position=phrase.position - 1)
        phrase.words, phrase.tail = [replace(unheard("+one"), tag="NN", mark="")], phrase.tail[1:]
        described.attach(phrase)
    elif word.tag == "JJ" and not word.mark and marks[:1] in (["+subject"], ["+object"], ["+of"]):
        word.tag, word.classes = "NN", [*word.classes, "@quality"]
    elif phrase.is_nominal and marks[:1] == ["+adverbial"] and not phrase.is_a("@quality"):
        phrase.tail[0].mark = "+に"
    elif phrase.is_nominal and phrase.is_a("@quality") and marks[:1] == ["+adverbial"]:
        word.tag = "JJ"
    elif word.tag == "RB" and marks in (["+with"], ["+に"]):  # ゆっくりと
        phrase.tail = []
    elif phrase.is_nominal and marks[:2] == ["+also", "+copula"]:  # ビルもだ
        subject = replace(phrase, tail=phrase.tail[:1], head=None, position=phrase.position - 1)
        for dependent in subject.dependents:
            dependent.head = subject
        phrase.words, phrase.tail = [replace(unheard("+likewise"), tag="VB")], phrase.tail[1:]
        phrase.dependents = []
        subject.attach(phrase)
    if phrase.is_a("@short_causative"):  # 走らす
        phrase.tail.insert(0, unheard("+causative"))
    if phrase.has("+is_not"):
        place = next(index for index, other in enumerate(phrase.tail) if other.mark == "+is_not")
        phrase.tail[place : place + 1] = [unheard("+copula"), marked(phrase.tail[place], "+not")]
    is_clause = phrase.word.tag in ("VB", "JJ")
    for other in phrase.tail:
        if is_clause and other.mark in ("+with", "+or", "+from"):
            other.mark = {"+with": "+quote", "+or": "+whether", "+from": "+because"}[other.mark]
        is_clause |= other.mark in phrase.grammar.members["auxiliary"]
        is_clause &= other.mark != "+that"
    head = phrase.head
    if phrase.has("+quote") and head and not head.is_a("@saying") and phrase.category == "S/S":
        phrase.remove("+quote")
        phrase.tail.append(unheard("+if"))
    elif phrase.has("+whether") and head and phrase.has_comma and not head.is_a("@saying", "@factive"):
        phrase.remove("+whether")
        phrase.tail.append(unheard("+or_else"))


def _raise_topic(phrases: list[Bunsetsu]) -> None:
    """A relative clause has no topic, nor a subject where the noun fills that place."""
    root = phrases[-1]
    if subjects_of(root) or not root.is_predicate:
        return
    for phrase in phrases[:-1]:
        clause = phrase.head
        if clause and clause is not root and phrase in subjects_of(clause):
            is_full = any(other.case == "+object" for other in clause.dependents)
            is_relative = clause.is_adnominal and clause.head is not None and not clause.head.is_a("@content")
            if phrase.has("+topic") or (is_relative and is_full):
                phrase.attach(root)
            return


def _sentence(root: Bunsetsu) -> Piece:
    clauses = Clauses()
    if not root.is_predicate:
        stray = [other for other in root.dependents if not other.is_adnominal]
        piece = clauses.nouns.phrase(root)
        return piece.then(LOST) if stray or root.case else piece
    is_bare_verb = root.word.tag == "VB" and root.ending.endswith(_COMMANDING) and not root.has("+final")
    if root.has("+command") or is_bare_verb:
        return clauses.clause(root, "+addressee").then("+mood", _COMMAND)
    piece = clauses.clause(root, "+dropped")
    if root.has("+whether", "+question"):
        return piece.then("+mood", _QUESTION)
    return piece.then(LOST) if root.of_kind("link") or root.has("+quote") else piece

"""Rebrackets a Japanese derivation so that each operator stands where it takes scope.

The derivation decides what attaches to what, and which case a topic has. Floating quantifiers, negative
polarity and unspoken subjects cannot be composed where they are heard, so the words are reordered.
"""

from syllog.ccg.category import Atom
from syllog.ccg.tree import Tree, leaves
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme
from syllog_semantics.japanese import attachments, comparisons, quantities
from syllog_semantics.japanese.bunsetsu import SUBJECT, Bunsetsu, read_phrases
from syllog_semantics.japanese.clauses import Clauses
from syllog_semantics.japanese.endings import read_endings
from syllog_semantics.japanese.numerals import find_measures
from syllog_semantics.japanese.pieces import NP, OF_CLAUSE, Piece, S, leaf, marked, unheard
from syllog_semantics.japanese.words import read_words

_QUESTION, _COMMAND = Atom("S", "q"), Atom("S", "b")


def normal_form(tree: Tree, grammar: Grammar) -> tuple[Tree, list[Lexeme]]:
    lexemes = read_words(leaves(tree), grammar)
    measures = find_measures(lexemes, grammar)
    roots: list[Bunsetsu] = []
    for phrases in read_phrases(tree, lexemes, grammar):
        for phrase in phrases:
            phrase.measure = measures.get(phrase.word)
        _read_label(phrases, lexemes)
        read_endings(phrases)
        _read_yet(phrases, lexemes)
        phrases = quantities.gather(comparisons.read(phrases, grammar), grammar)
        attachments.settle(phrases)
        is_echo = roots and phrases[-1].word.mark == "+likewise" and roots[-1].is_predicate
        roots.append(attachments.spell_out(phrases[-1], roots[-1]) if is_echo else phrases[-1])
    if not roots:
        return leaf(LOST, NP)
    *earlier, whole = map(_sentence, roots)
    # Statements are claimed together. A command or a question among several sentences has no formula.
    for piece in reversed(earlier):
        whole = _as_statement(whole).after(_as_statement(piece).then("+and", OF_CLAUSE))
    for word in lexemes:
        if word.mark == LOST:  # even if its phrase has been dissolved
            whole = whole.then(word)
    return whole


def _read_label(phrases: list[Bunsetsu], lexemes: list[Lexeme]) -> None:
    """湿度：62% is 湿度は62%だ."""
    colons, value = [word for word in lexemes if word.form == ":"], phrases[-1]
    if len(colons) != 1 or len(phrases) < 2:
        return
    label = phrases[-2]
    is_between = label.word.end <= colons[0].start < value.words[0].start
    if is_between and label.is_nominal and not label.tail and not value.case:
        for other in [one for one in value.dependents if one is not label]:
            other.attach(label)
        label.tail, label.category = [marked(colons[0], "+topic")], SUBJECT
        label.attach(value)
        value.tail += [] if value.is_predicate else [unheard("+copula")]


def _read_yet(phrases: list[Bunsetsu], lexemes: list[Lexeme]) -> None:
    """まだ is silent, but it makes ていない deny the past too."""
    for word in (word for word in lexemes if word.lemma in ("まだ", "未だ")):
        verb = next((one for one in phrases if one.word.start > word.start and one.has("+not")), None)
        if verb and verb.word.tag == "VB" and verb.has("+progressive") and not verb.has("+past"):
            verb.tail.append(unheard("+yet"))


def _sentence(root: Bunsetsu) -> Piece:
    clauses = Clauses()
    if not root.is_predicate:
        stray = [other for other in root.dependents if not other.is_adnominal]
        piece = clauses.nouns.phrase(root)
        return piece.then(LOST) if stray or root.case else piece
    if root.has("+command"):
        return clauses.clause(root, "+addressee").then("+mood", _COMMAND)
    goes_on = root.word.mark == "+likewise" and root.has("+copula")  # 水曜日にもだ
    piece = clauses.clause(root, "+same_subject" if goes_on else "+dropped")
    if root.has("+whether", "+question"):
        return piece.then("+mood", _QUESTION)
    return piece.then(LOST) if root.of_kind("link") or root.has("+quote", "+that") else piece


def _as_statement(piece: Piece) -> Piece:
    return piece if piece.tree.category is S else piece.then(LOST, S)

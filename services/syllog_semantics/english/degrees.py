"""Comparatives, equatives and superlatives, as arithmetic on degrees.

A comparison is spread over words that parsers bracket in many ways ("at least 5 cm taller than"), so it is
read from the word sequence, and one word carries it.
"""

from fractions import Fraction
from typing import NamedTuple

from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.terms import TRUE, Lambda, Not, Term, atom
from syllog.logic.vocabulary import LESS
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme
from syllog_semantics.composition.multiwords import heard, join
from syllog_semantics.composition.shapes import arguments, base
from syllog_semantics.english.measures import find_measures, state_measures
from syllog_semantics.scoping.degrees import Comparison, Measure, outnumbers, superlative
from syllog_semantics.scoping.scales import HOST, LANDMARK, STANDARD, degree, scale_of

_FACTORS = {"twice": Fraction(2), "half": Fraction(1, 2)}


class _Comparative(NamedTuple):
    words: list[Lexeme]
    scale: str  # none for a comparison of counts
    upward: bool
    strict: bool
    exact: bool = False


def read_degrees(lexemes: list[Lexeme], grammar: Grammar) -> None:
    has_numbers = any(word.number is not None or word.amount for word in lexemes)
    measures = find_measures(lexemes, grammar) if has_numbers else {}
    if any(word.form in ("than", "as") for word in lexemes):
        _Reader(heard(lexemes), measures, grammar).read()
    if measures:
        state_measures(lexemes, measures, grammar)
    _read_superlatives(heard(lexemes), grammar)


def _read_superlatives(words: list[Lexeme], grammar: Grammar) -> None:
    for index, word in enumerate(words):
        before = words[max(index - 2, 0) : index]
        if not word.tag.startswith("JJ") or not before:
            continue
        if before[-1].form in ("most", "least") and before[0].tag in ("DT", "POS", "PRP$"):
            scale, upward = scale_of(word.form, grammar)
            upward = upward == (before[-1].form == "most")
            join([before[-1], word], word)
        elif before[-1].tag in ("DT", "POS", "PRP$") and word.form.endswith(("est", "worst")):
            plain = grammar.tables["irregular"].get(word.form) or lemmatise(word.form, "JJS")
            if plain == word.form:
                continue
            scale, upward = scale_of(plain, grammar)
        else:
            continue
        word.property = superlative(word.form, scale, upward)


class _Reader:
    def __init__(self, words: list[Lexeme], measures: dict[Lexeme, Measure], grammar: Grammar) -> None:
        self._words = words
        self._measures = measures
        self._grammar = grammar

    def read(self) -> None:
        for index, word in enumerate(self._words):
            if word.form == "than" and not word.mark:
                self._compare_distances(index)
            if word.form in ("than", "as") and not word.mark and (comparison := self._comparison(index)):
                start = self._words.index(comparison.words[0])
                if comparison.scale:
                    self._compare(start, index, comparison)
                else:
                    self._compare_counts(start, index, comparison)

    def _compare_distances(self, index: int) -> None:
        """ "Closer to the dock than the cart". Its "to" becomes the landmark that both are measured from."""
        than, following = self._words[index], self._at(index + 1)
        if not following or following.form in ("to", "from"):
            return
        for word in self._words[max(index - 6, 0) : index]:
            if any(part.form in ("closer", "nearer", "farther", "further") for part in word.unit):
                pair = [degree("far", HOST), degree("far", STANDARD)][:: 1 if word.lemma == "near" else -1]
                if self._drop_repeated_verb(index):
                    than.mark, than.relation = "+standard", Lambda(("x", "y"), atom(LESS, *pair))
                    word.rename(LANDMARK, self._grammar)

    def _at(self, index: int) -> Lexeme | None:
        return self._words[index] if 0 <= index < len(self._words) else None

    def _measure(self, index: int) -> Measure | None:
        """The measure at `index`, which from here on is part of the comparison."""
        word = self._at(index)
        if word is None or word not in self._measures:
            return None
        join([word])
        return self._measures[word]

    def _comparison(self, index: int) -> _Comparative | None:
        """The comparative that the "than" or second "as" at `index` completes."""
        equative = self._words[index].form == "as"
        for position in range(index - 1, max(index - 6, -1), -1):
            word, before = self._words[position], self._at(position - 1)
            grade = before.form if before and not before.mark else ""
            if word.mark or word.form in ("than", "as"):
                return None
            if word.form in ("more", "less", "much", "fewer", "many"):
                return self._amount_comparison(position, equative and grade == "as")
            if equative and (grade, word.form) == ("the", "same"):
                return self._sameness(position, index)
            if equative and not (grade in ("as", "so") and word.tag.startswith(("JJ", "RB"))):
                continue
            if equative or (grade in ("more", "less") and word.tag.startswith(("JJ", "RB", "VBN"))):
                assert before is not None
                scale, upward = scale_of(word.form, self._grammar)
                return _Comparative([before, word], scale, upward != (grade == "less"), not equative)
            plain = self._grammar.tables["irregular"].get(word.form) or lemmatise(word.form, "JJR")
            is_mistagged = (
                position == index - 1 and is_known(plain, "a") and not (before and before.modifies_next())
            )
            if plain != word.form and (word.tag.startswith(("JJ", "RB")) or is_mistagged):
                if plain == "long" and before and before.lemma in ("last", "take"):
                    before.mark, before.property, plain = "+measure_verb", Lambda(("x",), TRUE), "lasting"
                scale, upward = scale_of(plain, self._grammar)
                if word.modifies_next() and "@subsective" in self._grammar.classes.get(plain, ()):
                    scale += f"_{self._words[position + 1].lemma}"  # a cleverer politician may be no cleverer
                return _Comparative([word], scale, upward, strict=True)
        return None

    def _sameness(self, position: int, index: int) -> _Comparative | None:
        """ "Weighs the same as" and "has the same weight as"."""
        verb, tables = self._at(position - 2), self._grammar.tables
        if verb is None or index > position + 2:
            return None
        attribute = tables["attributes"].get(self._words[position + 1].form, "").rpartition(" ")[2]
        if not (scale := attribute or tables["measure_verbs"].get(verb.lemma, "") * (index == position + 1)):
            return None
        if verb.lemma != "be":
            verb.mark, verb.property = "+measure_verb", Lambda(("x",), TRUE)
        return _Comparative(self._words[position - 1 : index], scale, upward=True, strict=False, exact=True)

    def _amount_comparison(self, position: int, equative: bool) -> _Comparative | None:
        """ "Weighs more than" compares weights, and "more orders than" compares counts."""
        word, following = self._words[position : position + 2]
        if equative != (word.form in ("much", "many")):
            return None
        words = self._words[position - equative : position + 1]
        upward = word.form not in ("less", "fewer")
        if following.tag[:2] in ("NN", "JJ"):
            return _Comparative(words, "", upward, not equative)
        for verb in reversed(self._words[max(position - 5, 0) : position]):
            if verb.tag.startswith("VB") and (scale := self._grammar.tables["measure_verbs"].get(verb.lemma)):
                verb.mark, verb.property = "+measure_verb", Lambda(("x",), TRUE)
                return _Comparative(words, scale, upward, not equative)
        return None

    def _compare(self, start: int, index: int, comparison: _Comparative) -> None:
        carrier = self._words[index]
        join(comparison.words)
        bound = "+more_than" if comparison.strict else "+exactly" if comparison.exact else "+at_least"
        if not comparison.strict and (exact := self._at(start - 1)) and "@exactly" in exact.classes:
            bound = "+exactly"
            join([exact])
        compared = Comparison(comparison.scale, comparison.upward, bound)
        if limit := self._measure(index + 1):
            condition = compared.with_limit(limit, self._grammar)
        else:
            condition = self._against_standard(start, compared)
        if (denial := self._at(start - 1)) and denial.form == "no":
            join([denial])
            condition = Not((condition,))
        carrier.mark, carrier.relation = "+standard", Lambda(("x", "y"), condition)
        if not self._drop_repeated_verb(index):
            carrier.mark, carrier.relation = LOST, None

    def _against_standard(self, start: int, compared: Comparison) -> Term:
        if factor := self._factor(start - 1):
            return compared.with_factor(factor)
        if (before := self._at(start - 1)) and "@by_far" in before.classes:
            join([before])
            return compared.with_standard(self._grammar, by_far=True)
        return compared.with_standard(self._grammar, self._measure(start - 1))

    def _factor(self, index: int) -> Fraction | None:
        """ "Twice" or "three times", which from here on is part of the comparison."""
        word, number = self._at(index), self._at(index - 1)
        if word and word.form in _FACTORS:
            join([word])
            return _FACTORS[word.form]
        if word and word.form == "times" and number and not number.mark and (factor := number.number):
            join([number, word])
            return factor
        return None

    def _compare_counts(self, start: int, index: int, comparison: _Comparative) -> None:
        before = self._at(start - 1)
        factor = self._factor(start - 1)
        gap = before.number if before and not before.mark else None
        if before and (gap is not None or "@by_far" in before.classes or before.form == "many"):
            join([before])
        join(comparison.words, comparison.words[-1])
        kind = "as_many" if not comparison.strict else "more" if comparison.upward else "fewer"
        comparison.words[-1].property = Lambda(("x",), outnumbers(kind, gap, factor))
        self._words[index].mark = "+count_standard" if self._drop_repeated_verb(index) else "+count_clause"

    def _drop_repeated_verb(self, index: int) -> bool:
        """In "than Bob is" and "than Bob does" only Bob counts. False if the clause says more than that."""
        if not any(base(slot) == "S" for slot in arguments(self._words[index].category)[:1]):
            return True
        verb = next((word for word in self._words[index:] if word.tag.startswith(("VB", "MD"))), None)
        if verb is None or len(arguments(verb.category)) != 1:
            return False
        if "@auxiliary" in verb.classes or any(word.lemma == verb.lemma for word in self._words[:index]):
            verb.mark = "+standard_subject"
        return verb.mark == "+standard_subject"

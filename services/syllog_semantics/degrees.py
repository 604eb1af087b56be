"""Comparatives, equatives and measure phrases, as arithmetic on degrees.

A comparison is spread over words that parsers bracket in many ways ("at least 5 cm taller than"), so it is
read from the word sequence, and one word carries it. DegreeOf(scale, host, who) is who's degree; the host is
the state, event or thing that the carrier ends up modifying.
"""

from decimal import Decimal
from typing import NamedTuple

from syllog.logic.syntax import read
from syllog.logic.terms import TRUE, Const, Equal, Lambda, Not, Term, Var, atom, conjoin
from syllog.logic.vocabulary import LESS, MINUS, numeral, symbol_for
from syllog.morphology import lemmatise
from syllog_semantics.grammar import Grammar
from syllog_semantics.lexemes import SILENT, Lexeme
from syllog_semantics.shapes import arguments, base

_HOST, _STANDARD = Var("x"), Var("y")
_REVERSED = {"+at_least": "+at_most", "+more_than": "+fewer_than"}
_REVERSED |= {value: key for key, value in _REVERSED.items()}


class _Measure(NamedTuple):
    words: list[Lexeme]
    bound: str
    value: Decimal
    dimension: str


class _Comparison(NamedTuple):
    words: list[Lexeme]
    scale: str
    upward: bool
    strict: bool


def read_degrees(lexemes: list[Lexeme], grammar: Grammar) -> None:
    if any(word.form in ("than", "as") or "@unit" in word.classes for word in lexemes):
        _Reader([word for word in lexemes if word.mark != SILENT], grammar).read()


def scale_of(word: str, grammar: Grammar) -> tuple[str, bool]:
    """The scale's upper adjective, and whether the word points that way."""
    word = grammar.tables["same_degree"].get(word, word)
    for upper, lower in grammar.tables["scales"].items():
        if word == upper or word in lower.split():
            return upper, word == upper
    return word, True


def postulates(scale: str, verb: str, grammar: Grammar) -> list[Term]:
    """Ties plain "tall", "short" and "very tall" to thresholds on their scale."""
    name = f"{scale}_{verb}" if verb else scale
    degree = f"Degree({name},x)"
    low, high, lowest, highest = (f"Degree({name},{mark})" for mark in ("Low", "High", "Lowest", "Highest"))
    texts = [f"(Less({lowest},{low}) & Less({low},{high}) & Less({high},{highest}))"]
    words = {scale, *grammar.tables["scales"].get(scale, "").split()}
    words |= {word for word, same in grammar.tables["same_degree"].items() if same in words}
    for word in sorted(words):
        upward = scale_of(word, grammar)[1]
        plain = f"Less({high},{degree})" if upward else f"Less({degree},{low})"
        very = f"Less({highest},{degree})" if upward else f"Less({degree},{lowest})"
        if verb:
            doing = f"all e x.(({verb}(e) & Subj(e,x)) -> "
            texts += [f"{doing}({word}(e) <-> {plain}))", f"{doing}(({word}(e) & very(e)) <-> {very}))"]
        else:
            state = f"exists e.({word}(e) & Subj(e,x) & very(e))"
            texts += [f"all x.({word}(x) <-> {plain})", f"all x.({state} <-> {very})"]
    return [read(text) for text in texts]


def _bounded(amount: Term, bound: str, limit: Term) -> Term:
    match bound:
        case "+at_least":
            return Not((atom(LESS, amount, limit),))
        case "+at_most":
            return Not((atom(LESS, limit, amount),))
        case "+more_than":
            return atom(LESS, limit, amount)
        case "+fewer_than":
            return atom(LESS, amount, limit)
    return Equal((amount, limit))


def _measured(amount: Term, measure: _Measure, bound: str) -> Term:
    if bound == "+about":  # within a tenth
        margin = abs(measure.value) / 10
        return conjoin(
            [
                _bounded(amount, "+at_least", numeral(measure.value - margin)),
                _bounded(amount, "+at_most", numeral(measure.value + margin)),
            ]
        )
    return _bounded(amount, bound, numeral(measure.value))


def _degree(scale: str, who: Term) -> Term:
    return atom("DegreeOf", Const(symbol_for(scale)), _HOST, who)


def _silence(words: list[Lexeme]) -> None:
    for word in words:
        word.mark, word.number = SILENT, None


class _Reader:
    def __init__(self, words: list[Lexeme], grammar: Grammar) -> None:
        self._words = words
        self._grammar = grammar
        self._verbs: dict[str, str] = grammar.tables["measure_verbs"]

    def read(self) -> None:
        for index, word in enumerate(self._words):
            if word.form in ("than", "as") and not word.mark and (comparison := self._comparison(index)):
                self._compare(index, comparison)
        for index in range(len(self._words)):
            if measure := self._measure(index):
                self._state_measure(index, measure)

    def _at(self, index: int) -> Lexeme | None:
        return self._words[index] if 0 <= index < len(self._words) else None

    def _measure(self, index: int) -> _Measure | None:
        number, unit = self._at(index), self._at(index + 1)
        if not number or not unit or number.number is None or "@unit" not in unit.classes:
            return None
        dimension, factor = self._grammar.tables["units"][unit.lemma].split()
        return _Measure([number, unit], number.mark, number.number * Decimal(factor), dimension)

    def _scale_for(self, scale: str, measure: _Measure) -> str:
        """Units that do not convert, such as dollars and euros, measure on scales of their own."""
        usual = self._grammar.tables["dimensions"].get(measure.dimension, "").split()
        return scale if scale in usual else f"{scale}_in_{measure.dimension}"

    def _comparison(self, index: int) -> _Comparison | None:
        """The comparative that the "than" or second "as" at `index` completes."""
        equative = self._words[index].form == "as"
        for position in range(index - 1, max(index - 6, -1), -1):
            word, before = self._words[position], self._at(position - 1)
            degree = before.form if before and not before.mark else ""
            if word.mark or word.form in ("than", "as"):
                return None
            if word.form in ("more", "less", "much", "fewer", "many"):
                return self._amount_comparison(position, equative and degree == "as")
            if equative and not (degree == "as" and word.tag.startswith(("JJ", "RB"))):
                continue
            if equative or (degree in ("more", "less") and word.tag.startswith(("JJ", "RB", "VBN"))):
                assert before is not None
                scale, upward = scale_of(word.form, self._grammar)
                return _Comparison([before, word], scale, upward != (degree == "less"), not equative)
            plain = lemmatise(word.form, "JJR")
            if plain != word.form and (word.tag.startswith(("JJ", "RB")) or position == index - 1):
                return _Comparison([word], *scale_of(plain, self._grammar), strict=True)
        return None

    def _amount_comparison(self, position: int, equative: bool) -> _Comparison | None:
        """ "Weighs more than" compares weights, and "more orders than" compares counts."""
        word = self._words[position]
        if equative != (word.form in ("much", "many")):
            return None
        words = self._words[position - equative : position + 1]
        upward = word.form not in ("less", "fewer")
        for verb in reversed(self._words[max(position - 5, 0) : position]):
            if verb.lemma in self._verbs and verb.tag.startswith("VB"):
                verb.mark, verb.property = "+measure_verb", Lambda(("x",), TRUE)
                return _Comparison(words, self._verbs[verb.lemma], upward, not equative)
        following = self._words[position + 1]
        return _Comparison(words, "", upward, not equative) if following.tag[:2] in ("NN", "JJ") else None

    def _compare(self, index: int, comparison: _Comparison) -> None:
        carrier, scale = self._words[index], comparison.scale
        start = next(i for i, word in enumerate(self._words) if word is comparison.words[0])
        if not scale:
            self._compare_counts(start, carrier, comparison)
            return
        _silence(comparison.words)
        bound = "+more_than" if comparison.strict else "+at_least"
        if limit := self._measure(index + 1):
            _silence(limit.words)
            bound = bound if comparison.upward else _REVERSED[bound]
            condition = _measured(_degree(self._scale_for(scale, limit), _HOST), limit, bound)
        else:
            gap = self._measure(start - 2)
            scale = self._scale_for(scale, gap) if gap else scale
            pair = [_degree(scale, _HOST), _degree(scale, _STANDARD)][:: 1 if comparison.upward else -1]
            condition = _bounded(pair[0], bound, pair[1])
            if gap:
                _silence(gap.words)
                condition = conjoin([condition, _measured(atom(MINUS, *pair), gap, gap.bound)])
            elif (before := self._at(start - 1)) and "@by_far" in before.classes:
                _silence([before])
                condition = conjoin([condition, atom(LESS, _degree(scale, Const("Far")), atom(MINUS, *pair))])
            elif before and (before.number is not None or before.form in ("twice", "half", "times")):
                carrier.mark = "+lost"
                return
        carrier.mark = "+standard"
        carrier.relation = Lambda(("x", "y"), condition)
        self._drop_repeated_verb(index)

    def _compare_counts(self, start: int, than: Lexeme, comparison: _Comparison) -> None:
        before = self._at(start - 1)
        gap = before.number if before and before.number is not None and not before.mark else None
        if before and (gap is not None or "@by_far" in before.classes or before.form == "many"):
            _silence([before])
        _silence(comparison.words[:-1])
        kind = "as_many" if not comparison.strict else "more" if comparison.upward else "fewer"
        marker = atom("Outnumbers", _HOST, Const(kind), numeral(gap or 0))
        comparison.words[-1].property = Lambda(("x",), marker)
        than.mark = "+count_standard"
        self._drop_repeated_verb(next(i for i, word in enumerate(self._words) if word is than))

    def _drop_repeated_verb(self, index: int) -> None:
        """In "than Bob is" and "than Bob does" only Bob counts."""
        if any(base(slot) == "S" for slot in arguments(self._words[index].category)[:1]):
            verb = next((word for word in self._words[index:] if word.tag.startswith(("VB", "MD"))), None)
            if verb and "@auxiliary" in verb.classes and len(arguments(verb.category)) == 1:
                verb.mark = "+standard_subject"
            elif self._words[index].mark == "+standard":
                self._words[index].mark, self._words[index].relation = "+lost", None

    def _state_measure(self, index: int, measure: _Measure) -> None:
        """ "Weighs 35 kg" and "2 m tall"."""
        before, after = self._at(index - 1), self._at(index + 2)
        if before and before.lemma in self._verbs and before.tag.startswith("VB"):
            scale, carrier = self._verbs[before.lemma], before
            before.mark = "+measure_verb"
        elif (
            after
            and after.tag[:2] in ("JJ", "RB")
            and scale_of(after.form, self._grammar)[0] in self._scales()
        ):
            scale, carrier = scale_of(after.form, self._grammar)[0], after
        else:
            return
        condition = _measured(_degree(self._scale_for(scale, measure), _HOST), measure, measure.bound)
        _silence(measure.words)
        carrier.property = Lambda(("x",), condition)

    def _scales(self) -> set[str]:
        return {scale for scales in self._grammar.tables["dimensions"].values() for scale in scales.split()}

"""より, ほど, くらい and measures, as arithmetic on degrees. The particle carries the comparison."""

from dataclasses import replace

from syllog.logic.terms import Const, Lambda, Term, atom, conjoin
from syllog.logic.vocabulary import LESS, MINUS, numeral, symbol_for
from syllog_semantics.grammar import Grammar
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.pieces import unheard
from syllog_semantics.japanese.words import LOST
from syllog_semantics.lexemes import Lexeme
from syllog_semantics.measures import Measure
from syllog_semantics.scales import HOST, STANDARD, bounded, degree, scale_of

_BOUNDS = {"+than": "+more_than", "+beyond": "+more_than", "+as_much": "+at_least", "+as_much_as": "+at_least"}
_REVERSED = {"+at_least": "+at_most", "+more_than": "+fewer_than"}
_TAKEN_FOR_GRANTED = ("+beyond", "+as_much")  # 花子ほど速くない: Hanako is fast


def read(phrases: list[Bunsetsu], grammar: Grammar) -> list[Bunsetsu]:
    """The phrases that are left."""
    used: list[Bunsetsu] = []
    for index, phrase in enumerate(phrases):
        particle = next((word for word in phrase.tail if word.mark in _BOUNDS), None)
        if particle:
            used += _compare(phrase, particle, phrases[index + 1 : index + 4], grammar)
        elif phrase.measure and phrase not in used:
            used += _state(phrase, phrase.measure, grammar)
        elif phrase.word.mark == "+topmost" and (graded := _graded(phrases[index + 1 : index + 2])):
            used += _superlative(phrase, graded, grammar)
    for phrase in used:
        for dependent in list(phrase.dependents):
            dependent.attach(phrase.head)
        phrase.attach(None)
    return [phrase for phrase in phrases if phrase not in used]


def _graded(following: list[Bunsetsu]) -> Bunsetsu | None:
    for phrase in following:
        is_quality = phrase.is_nominal and not phrase.measure and (phrase.is_predicate or not phrase.head)
        if phrase.word.tag == "JJ" or phrase.word.mark == "+many" or is_quality or phrase.is_a("@manner"):
            return phrase
    return None


def _scale(word: Lexeme, grammar: Grammar) -> tuple[str, bool]:
    return scale_of(grammar.tables["scale_nouns"].get(word.lemma, word.lemma), grammar)


def _compare(standard: Bunsetsu, particle: Lexeme, following: list[Bunsetsu], grammar: Grammar) -> list[Bunsetsu]:
    graded, kind = _graded(following), particle.mark
    if graded is None or (standard.is_predicate and graded.word.mark != "+many"):
        particle.mark = LOST
        return []
    standard.tail = [word for word in standard.tail if word is particle or word.mark != "+of"]
    standard.category = "S/S"
    if graded.word.mark == "+many":
        return _compare_counts(standard, particle, graded)
    word, bound = graded.word, _BOUNDS[kind]
    scale, upward = _scale(word, grammar)
    gap = following[0] if following[0].measure else None
    if standard.measure:
        amount = degree(standard.measure.scale(scale, grammar), HOST)
        _grade(graded, standard.measure.of(amount, bound if upward else _REVERSED[bound]))
        return [standard]
    if gap and gap.measure:
        scale = gap.measure.scale(scale, grammar)
    more, less = [degree(scale, HOST), degree(scale, STANDARD)][:: 1 if upward else -1]
    said = [bounded(more, bound, less)]
    if gap and gap.measure:
        said.append(gap.measure.of(atom(MINUS, more, less)))
    if kind in _TAKEN_FOR_GRANTED and word.lemma not in grammar.tables["scale_nouns"]:
        said.append(atom("Presuppose", atom(symbol_for(word.lemma), STANDARD)))
    particle.mark, particle.relation = "+standard", Lambda(("x", "y"), conjoin(said))
    _grade(graded, None)
    standard.attach(graded)
    return [gap] if gap else []


def _grade(phrase: Bunsetsu, condition: Term | None) -> None:
    """Who is taller need not be tall, so the adjective itself falls silent."""
    phrase.words = [replace(phrase.word, tag="JJ", mark="+graded", property=Lambda(("x",), condition or Const("True")))]


def _compare_counts(standard: Bunsetsu, particle: Lexeme, many: Bunsetsu) -> list[Bunsetsu]:
    how = "more" if _BOUNDS[particle.mark] == "+more_than" else "as_many"
    marker = atom("Outnumbers", HOST, Const(how), numeral(0), numeral(1))
    many.word.mark = "+outnumbers"
    many.word.property = Lambda(("x",), conjoin([atom("Det", HOST, Const(how)), marker]))
    particle.mark = "+count_standard"
    standard.remove("+that")
    verb = many.head
    while verb and not verb.is_predicate:
        verb = verb.head
    standard.attach(verb or many)
    return []


def _state(phrase: Bunsetsu, measure: Measure, grammar: Grammar) -> list[Bunsetsu]:
    """35kgの箱, 箱は35kgだ, 箱の重さは35kgだ and 3メートル進んだ."""
    scale, used = measure.scale("", grammar), []
    verb = phrase.head if phrase.head and phrase.head.word.tag == "VB" else None
    if verb and verb.is_a("@existence") and not phrase.tail:  # 箱は35kgある
        verb.words, verb.measure = phrase.words, measure
        phrase, verb, used = verb, None, [phrase]
    for named in phrase.dependents:
        if adjective := grammar.tables["scale_nouns"].get(named.word.lemma):
            scale = measure.scale(adjective, grammar)
            for owner in named.dependents:
                if owner.remove("+of"):
                    owner.tail.append(unheard("+topic"))
            used.append(named)
    if verb and phrase.case != "+of":
        amount = atom("AmountOf", Const(symbol_for(scale)), HOST)
        said = measure.of(amount)
        if measure.dimension == "time" and not measure.bound and not phrase.tail:  # two hours include one
            said = conjoin([measure.of(amount, "+at_least"), atom("Implied", said)])
        phrase.tail = []
        _grade(phrase, said)
        phrase.word.tag = "RB"
    else:
        _grade(phrase, measure.of(degree(scale, HOST)))
    return used


def _superlative(most: Bunsetsu, graded: Bunsetsu, grammar: Grammar) -> list[Bunsetsu]:
    """Before a noun it outdoes the rest of that kind. Elsewhere 一番 is an adverb like any other."""
    if not graded.is_adnominal or graded.word.tag != "JJ" or not graded.head:
        return []
    scale, upward = _scale(graded.word, grammar)
    pair = [degree(scale, STANDARD), degree(scale, HOST)][:: 1 if upward else -1]
    name = Const(symbol_for(graded.word.lemma))
    outdoes = Lambda(("x",), atom("Superlative", HOST, name, Lambda(("y",), atom(LESS, *pair))))
    graded.words = [replace(graded.word, tag="DT", mark="+graded", property=outdoes)]
    return [most]

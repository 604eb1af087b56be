"""より, ほど, くらい and measures, as arithmetic on degrees. The particle carries the comparison."""

from dataclasses import replace

from syllog.logic.terms import TRUE, Const, Exists, Lambda, Term, atom, conjoin
from syllog.logic.vocabulary import symbol_for
from syllog.meaning.quantities import SECONDS
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme
from syllog_semantics.japanese.attachments import as_modifier_of_kind
from syllog_semantics.japanese.bunsetsu import Bunsetsu
from syllog_semantics.japanese.pieces import unheard
from syllog_semantics.japanese.quantities import EXISTENCE, is_attribute, is_person
from syllog_semantics.scoping.degrees import Comparison, Measure, outnumbers, superlative
from syllog_semantics.scoping.scales import HOST, STANDARD, degree, scale_of

_BOUNDS = {
    "+than": "+more_than",
    "+beyond": "+more_than",
    "+as_much": "+at_least",
    "+as_much_as": "+at_least",
}
_TAKEN_FOR_GRANTED = ("+beyond", "+as_much")  # 花子ほど速くない: Hanako is fast
_REACH = 3  # how many phrases may stand between a standard and its adjective


def read(phrases: list[Bunsetsu], grammar: Grammar) -> list[Bunsetsu]:
    """The phrases that are left."""
    used: list[Bunsetsu] = []
    for index, phrase in enumerate(phrases):
        following = phrases[index + 1 : index + 1 + _REACH]
        if phrase in used:
            continue
        if particle := next((word for word in phrase.tail if word.mark in _BOUNDS), None):
            used += _compare(phrase, particle, following, grammar)
        elif phrase.measure:
            used += _state(phrase, phrase.measure, grammar)
        elif phrase.word.mark == "+topmost" and (graded := _graded(following[:1])):
            used += _superlative(phrase, graded, grammar)
        elif phrase.case in ("+for_a", "+as", "+in") and following:
            used += _judge_among(phrase, following, grammar)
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


def _compare(
    standard: Bunsetsu, particle: Lexeme, following: list[Bunsetsu], grammar: Grammar
) -> list[Bunsetsu]:
    graded, kind = _graded(following), particle.mark
    noun = graded.head if graded and graded.is_adnominal and graded.head and graded.head.is_nominal else None
    if graded is None or (standard.is_predicate and graded.word.mark != "+many" and noun is None):
        particle.mark = LOST
        return []
    standard.tail = [word for word in standard.tail if word is particle or word.mark != "+of"]
    standard.category = "S/S"
    if graded.word.mark == "+many":
        return _compare_counts(standard, particle, graded)
    if noun and standard.is_predicate:
        _name_what_is_compared(standard, particle, noun)
    word, bound = graded.word, "+exactly" if particle.lemma == "equal" else _BOUNDS[kind]
    compared = Comparison(*_scale(word, grammar), bound)
    if standard.measure:
        compared, named = _on_named_scale(compared, graded, standard.measure, grammar)
        _grade(graded, compared.with_limit(standard.measure, grammar))
        return [standard, *named]
    gap = following[0].measure
    if noun and graded.is_a("@subsective") and not gap:  # a better doctor may be no better
        compared = compared._replace(scale=f"{compared.scale}_{noun.word.lemma}")
    said = [compared.with_standard(grammar, gap)]
    granted = [word] * (kind in _TAKEN_FOR_GRANTED and word.lemma not in grammar.tables["scale_nouns"])
    granted += [noun.word] if noun and noun.is_predicate and is_person(noun) else []
    said += [atom("Granted", atom(symbol_for(other.lemma), STANDARD)) for other in granted]
    particle.mark, particle.relation = "+standard", Lambda(("x", "y"), conjoin(said))
    if not graded.is_a("@state") or graded.has("+not"):  # what is wetter is wet
        _grade(graded, TRUE)
    standard.attach(graded)
    return following[:1] if gap else []


def _on_named_scale(
    compared: Comparison, graded: Bunsetsu, limit: Measure, grammar: Grammar
) -> tuple[Comparison, list[Bunsetsu]]:
    """B1の重さは20kgより低い speaks of B1."""
    scale, named = _named_scale(graded, limit, grammar)
    return compared._replace(scale=scale) if named else compared, named


def _named_scale(predicate: Bunsetsu, measure: Measure, grammar: Grammar) -> tuple[str, list[Bunsetsu]]:
    """The scale, and the noun that names it, whose owner becomes the topic: 箱の重さは."""
    for named in predicate.dependents:
        adjective = grammar.tables["scale_nouns"].get(named.word.lemma)
        owners = [owner for owner in named.dependents if owner.has("+of")]
        has_topic = any(other is not named and other.has("+topic") for other in predicate.dependents)
        if (
            adjective and len(named.words) == 1 and (owners or has_topic or predicate.is_adnominal)
        ):  # 目標温度 is a thing of its own
            for owner in owners:
                owner.remove("+of")
                owner.tail.append(unheard("+topic"))
            return measure.scale(adjective, grammar), [named]
    return measure.scale("", grammar), []


def _name_what_is_compared(standard: Bunsetsu, particle: Lexeme, noun: Bunsetsu) -> None:
    """花子が借りたより厚い本 compares with the book that Hanako borrowed."""
    clause = standard.split_off(
        [word for word in standard.tail if word is not particle and word.mark != "+that"]
    )
    clause.ending, clause.lacks_object = "た", True
    standard.words, standard.tail = [replace(word) for word in noun.words], [particle]
    Bunsetsu(noun.grammar, -1, [replace(unheard("+the"), tag="DT")]).attach(standard)


def _grade(phrase: Bunsetsu, condition: Term) -> None:
    """Who is taller need not be tall, so the adjective itself falls silent."""
    phrase.words = [
        replace(phrase.word, tag="JJ", mark="+graded", classes=[], property=Lambda(("x",), condition))
    ]


def _compare_counts(standard: Bunsetsu, particle: Lexeme, many: Bunsetsu) -> list[Bunsetsu]:
    how = "more" if _BOUNDS[particle.mark] == "+more_than" else "as_many"
    many.word.mark = "+outnumbers"
    many.word.property = Lambda(("x",), conjoin([atom("Det", HOST, Const(how)), outnumbers(how)]))
    particle.mark = "+count_standard"
    standard.remove("+that")
    standard.attach(next((other for other in many.ancestors() if other.is_predicate), many))
    return []


def _state(phrase: Bunsetsu, measure: Measure, grammar: Grammar) -> list[Bunsetsu]:
    """35kgの箱, 箱は35kgだ, 箱の重さは35kgだ and 3メートル進んだ."""
    used: list[Bunsetsu] = []
    is_adverb = phrase.case != "+of" and not phrase.is_predicate
    verb = (
        next((other for other in phrase.ancestors() if other.word.tag == "VB"), None) if is_adverb else None
    )
    if verb and verb.is_a(EXISTENCE) and not phrase.tail and measure.dimension != SECONDS:  # 箱は35kgある
        verb.words, verb.measure = phrase.words, None
        phrase, verb, used = verb, None, [phrase]
    scale, named = _named_scale(phrase, measure, grammar)
    used += named
    if verb is None:
        _grade(phrase, measure.of(degree(scale, HOST)))
        return used
    amount = atom("AmountOf", Const(symbol_for(scale)), STANDARD)
    how = "by" if measure.dimension != SECONDS else "within" if phrase.case in ("+で", "+に") else "for"
    said = measure.lasting(amount) if how == "for" else measure.of(amount)
    _grade(phrase, Exists((STANDARD.name,), conjoin([atom(how, HOST, STANDARD), said])))
    phrase.tail, phrase.word.tag = [], "RB"
    return used


def _superlative(most: Bunsetsu, graded: Bunsetsu, grammar: Grammar) -> list[Bunsetsu]:
    """Before a noun it outdoes the rest of that kind. Elsewhere 一番 is an adverb like any other."""
    if not graded.is_adnominal or graded.word.tag != "JJ" or not graded.head:
        return []
    outdoes = superlative(graded.word.lemma, *_scale(graded.word, grammar))
    graded.words = [replace(graded.word, tag="DT", mark="+graded", classes=[], property=outdoes)]
    return [most]


def _judge_among(kind: Bunsetsu, following: list[Bunsetsu], grammar: Grammar) -> list[Bunsetsu]:
    """力士にしては軽い, 歌手として一流だ and 技師の中で一番若い say what the subject is, too."""
    most = following[0] if following[0].word.mark == "+topmost" else None
    quality = following[1] if most and len(following) > 1 else following[0]
    is_quality = quality.word.tag == "JJ" or (quality.is_predicate and is_attribute(quality))
    is_kind = kind.case != "+in" or (is_person(kind) and bool(most or kind.has("+topic")))
    if not is_quality or quality.is_adnominal or not is_kind or kind.word.tag != "NN":
        kind.tail += [unheard(LOST)] * (kind.case == "+for_a")
        return []
    adjective = as_modifier_of_kind(quality, kind)
    return [kind, *(_superlative(most, adjective, grammar) if most else [])]

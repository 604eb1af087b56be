"""The meaning of one word in one category: its template, or else its content in the category's frame."""

from functools import cache, lru_cache, reduce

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
)
from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.reduction import Value, apply, compile_term
from syllog.logic.syntax import read
from syllog.logic.terms import TRUE, Const, Term
from syllog.logic.vocabulary import COMPOUND_PREFIX, numeral, symbol_for
from syllog_semantics.composition import frames, shapes
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, SILENT, Lexeme


@cache
def value_of(text: str) -> Value:
    return compile_term(read(text))({})


# What "did" stands for when its sentence has no earlier verb phrase.
UNSAID = value_of(r"\N K.N(\x.exists e.(Elided(e,x) & K(e,x)))")


def meaning(lexeme: Lexeme, grammar: Grammar, last_verb_phrase: Value) -> tuple[Value, bool]:
    """The value, and whether the category has no room for what the word means."""
    may_repeat = lexeme.tag.startswith(("VB", "MD")) and len(shapes.arguments(lexeme.category)) == 1
    may_repeat = may_repeat and bool(lexeme.classes or lexeme.lemma in grammar.templates)
    if may_repeat or lexeme.property or lexeme.relation or lexeme.number is not None:
        return _meaning(lexeme, grammar, last_verb_phrase)
    return _fixed_meaning(
        grammar, lexeme.form, lexeme.lemma, lexeme.tag, lexeme.category, lexeme.mark, *lexeme.classes
    )


@lru_cache(maxsize=20_000)
def _fixed_meaning(
    grammar: Grammar, form: str, lemma: str, tag: str, category: Category, mark: str, *classes: str
) -> tuple[Value, bool]:
    return _meaning(Lexeme(form, form, lemma, tag, category, list(classes), mark), grammar, UNSAID)


def _meaning(lexeme: Lexeme, grammar: Grammar, last_verb_phrase: Value) -> tuple[Value, bool]:
    if is_punctuation(lexeme.category):
        return TRUE, lexeme.mark == LOST
    is_verb = lexeme.tag.startswith(("VB", "MD"))
    category, order = _subject_last(lexeme.category) if is_verb else (lexeme.category, None)
    template = grammar.template_for(lexeme.keys(), lexeme.tag, category)
    symbol = Const(symbol_for(lexeme.lemma))
    is_participle = lexeme.tag in ("JJ", "VBN") and _is_participle(lexeme)
    if is_participle and target(category).feature == "adj":
        stem = lemmatise(lexeme.form, "VBN")
        symbol = Const(symbol_for(stem))
        template = grammar.template_for((stem, *grammar.classes.get(stem, ())), "VBN", category)
    is_lost = lexeme.tag.startswith("NN") and not lexeme.mark and _is_odd_for_a_noun(category)
    parameters = {
        "WORD": symbol,
        "FORM": Const(symbol_for(lexeme.form)),
        "COMPOUND": Const(COMPOUND_PREFIX + symbol_for(_as_modifier(lexeme)).removeprefix("_")),
        "NUMBER": numeral(lexeme.number or 0),
        "TENSE": _tense(lexeme),
        "ELIDED": last_verb_phrase,
        "PROPERTY": _content(lexeme.property, symbol),
        "RELATION": _content(lexeme.relation, symbol),
    }
    if template and template.meaning and (lexeme.mark or not lexeme.property):
        value = template.meaning(parameters)
    else:
        if template and not (lexeme.property or lexeme.relation):
            for name, program in (("PROPERTY", template.property), ("RELATION", template.relation)):
                parameters[name] = program(parameters) if program else symbol
        is_lost |= (
            shapes.type_of(category) == "t" and lexeme.mark != SILENT and bool(template and template.property)
        )
        value = frames.frame(category, is_verb, is_participle)(parameters)
    return _reordered(value, order) if order else value, is_lost


def _as_modifier(lexeme: Lexeme) -> str:
    """The same whichever tag it got: "parts" in "parts bin", "warning" in "warning lamp"."""
    return (
        lemmatise(lexeme.form, "NNS")
        if lexeme.tag in ("NN", "VBG") and lexeme.form.isascii()
        else lexeme.lemma
    )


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
        return value_of(r"\e x.True")
    return value_of(r"\e x.Past(e)" if lexeme.tag in ("VBD", "VBN") else r"\e x.(Now(e) & Habit(x))")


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

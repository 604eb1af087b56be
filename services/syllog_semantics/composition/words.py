"""The meaning of one word in one category: its template, or else its content in the category's frame."""

from functools import cache, lru_cache, reduce
from typing import NamedTuple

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
from syllog.logic.reduction import SOURCE, Program, Value, apply, compile_term
from syllog.logic.syntax import read
from syllog.logic.terms import TRUE, Const, Source, Term
from syllog.logic.vocabulary import COMPOUND_PREFIX, numeral, symbol_for
from syllog_semantics.composition import frames, shapes
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, SILENT, Lexeme

# The tag in the source of a noun that is the first half of a compound.
COMPOUND_TAG = "compound"
_ZERO = numeral(0)


@cache
def value_of(text: str) -> Value:
    return compile_term(read(text))({})


# What "did" stands for when its sentence has no earlier verb phrase.
UNSAID = value_of(r"\N K.N(\x.exists e.(Elided(e,x) & K(e,x)))")


class _Entry(NamedTuple):
    """All of a word's meaning that does not depend on where the word stands."""

    program: Program
    content: tuple[tuple[str, Program | None], ...]  # PROPERTY and RELATION, where a template gives either
    symbols: tuple[str, str, str]  # its lemma, its form, and itself as the first half of a compound
    lemma: str
    tense: Value
    order: list[int] | None
    is_lost: bool
    is_plain: bool  # it means only itself


class Meaning(NamedTuple):
    value: Value
    is_lost: bool  # the category has no room for what the word means
    is_plain: bool = (
        False  # the word has no template, so its own predicate must turn up in the sentence's term
    )


def meaning(lexeme: Lexeme, grammar: Grammar, last_verb_phrase: Value) -> Meaning:
    if is_punctuation(lexeme.category):
        return Meaning(TRUE, lexeme.mark == LOST)
    own = lexeme.property is not None, lexeme.relation is not None
    entry = _entry(
        grammar, lexeme.form, lexeme.lemma, lexeme.tag, lexeme.category, lexeme.mark, own, *lexeme.classes
    )
    source = lexeme.source()
    source = source if entry.lemma == source.lemma else source._replace(lemma=entry.lemma)
    start, end, lemma, tag, _ = source
    vouched = Source(start, end, lemma, tag, True)
    word, form, modifier = entry.symbols
    symbol = Const(word, source)
    parameters = {
        SOURCE: vouched,
        "WORD": symbol,
        "FORM": symbol if form == word else Const(form, source),
        "NUMBER": _ZERO if lexeme.number is None else _stamped(numeral(lexeme.number), source),
        "TENSE": entry.tense,
        "ELIDED": last_verb_phrase,
        "PROPERTY": _stamped(lexeme.property, vouched) if lexeme.property else symbol,
        "RELATION": _stamped(lexeme.relation, vouched) if lexeme.relation else symbol,
    }
    if modifier:
        as_modifier = Source(start, end, modifier, COMPOUND_TAG, lexeme.is_label())
        parameters["COMPOUND"] = Const(COMPOUND_PREFIX + modifier.removeprefix("_"), as_modifier)
    for name, program in entry.content:
        parameters[name] = program(parameters) if program else symbol
    value = entry.program(parameters)
    return Meaning(_reordered(value, entry.order) if entry.order else value, entry.is_lost, entry.is_plain)


@lru_cache(maxsize=20_000)
def _entry(
    grammar: Grammar,
    form: str,
    lemma: str,
    tag: str,
    given: Category,
    mark: str,
    own: tuple[bool, bool],
    *classes: str,
) -> _Entry:
    """`own` says whether the word's context has given it a property, and a relation."""
    lexeme = Lexeme(form, form, lemma, tag, given, list(classes), mark)
    is_verb = tag.startswith(("VB", "MD"))
    category, order = _subject_last(given) if is_verb else (given, None)
    template = grammar.template_for(lexeme.keys(), tag, category)
    is_participle = tag in ("JJ", "VBN") and not own[0] and _is_participle(lexeme)
    if is_participle and target(category).feature == "adj":
        lemma = lemmatise(form, "VBN")
        template = grammar.template_for((lemma, *grammar.classes.get(lemma, ())), "VBN", category)
    is_lost = tag.startswith("NN") and not mark and _is_odd_for_a_noun(category)
    content: tuple[tuple[str, Program | None], ...] = ()
    if template and template.meaning and (mark or not own[0]):
        program = template.meaning
    else:
        if template and not any(own):
            content = (("PROPERTY", template.property), ("RELATION", template.relation))
        is_lost |= shapes.type_of(category) == "t" and mark != SILENT and bool(template and template.property)
        program = frames.frame(category, is_verb, is_participle)
    may_modify = template is not None and "COMPOUND" in template.parameters
    symbols = symbol_for(lemma), symbol_for(form), symbol_for(_as_modifier(lexeme)) if may_modify else ""
    has_template = any(key in grammar.templates for key in (lexeme.lemma, form, *classes))
    is_plain = form[:1].isalpha() and not (mark or any(own) or has_template or is_participle or tag == "EX")
    return _Entry(program, content, symbols, lemma, _tense(lexeme), order, is_lost, is_plain)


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


def _stamped(term: Term, source: Source) -> Value:
    return compile_term(term, (SOURCE,))({SOURCE: source})


def _is_participle(lexeme: Lexeme) -> bool:
    if lexeme.mark or "@plain_adjective" in lexeme.classes:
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

"""One thing under one name, however each sentence was analysed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.terms import (
    TRUE,
    And,
    App,
    Binder,
    Const,
    Forall,
    Implies,
    Term,
    Var,
    atom,
    children,
    conjoin,
    conjuncts,
    rebuild,
    replace,
    without,
)
from syllog.logic.vocabulary import OPAQUE_JOINT
from syllog.meaning.predicates import Predicate, PredicateKind
from syllog.meaning.referents import Referent
from syllog.models.semantics import Reading
from syllog_semantics.discourse.symbols import symbols_of

_DETERMINERS = ("a", "an", "the", "every", "each", "all", "no", "any", "some")
_NOMINAL = (PredicateKind.SORT, PredicateKind.COMPOUND, PredicateKind.PROPERTY)
_LONGEST_COMPOUND = 4


def with_nouns_as_names(readings: list[Reading]) -> list[Reading]:
    """Once "Clover" is a name in one sentence, it is no plant in the others."""
    names = {r.name: r for reading in readings for r in reading.referents if r.kind == "name" and not r.words}
    if not names:
        return readings
    return [_with_names(reading, names) for reading in readings]


def _with_names(reading: Reading, names: dict[str, Referent]) -> Reading:
    for referent in reading.referents:
        if referent.name not in names and (known := names.get(_as_name(referent))):
            reading = _named(reading, referent, known)
    words = f" {reading.wording} "
    for name in names.keys() & reading.wording.split():
        noun = name if name in reading.parts_of_speech else lemmatise(name, "NNS")
        is_bare = not any(f" {word} {name} " in words for word in _DETERMINERS)
        if is_bare and any(p.symbol == noun and p.kind is PredicateKind.SORT for p in reading.predicates):
            asserted = reading.asserted and _bound_to(reading.asserted, noun, name)
            reading = reading.model_copy(
                update={"formula": _bound_to(reading.formula, noun, name), "asserted": asserted}
            )
    return reading


def _as_name(referent: Referent) -> str:
    """What it would be called if all its words had been read as one name."""
    words = referent.text.split()
    if [referent.text.lower()] == referent.words:
        return referent.words[0]
    words = words[1:] if words[:1] in (["the"], ["The"]) else words
    is_capitalised = all(word[0].isupper() for word in words) and (
        len(words) > 1 or referent.kind == "indefinite"
    )
    return "_".join(words).lower() if is_capitalised else ""


def _named(reading: Reading, mention: Referent, name: Referent) -> Reading:
    own = Var(mention.name) if mention.kind == "indefinite" else Const(mention.name)
    start, end = mention.span
    inside = [p.symbol for p in reading.predicates if start <= p.span[0] and p.span[1] <= end]
    unwanted = {atom(symbol, own) for symbol in inside}

    def visit(term: Term) -> Term:
        if type(term) is App:
            return TRUE if term in unwanted else replace(term, {own: Const(name.name)})
        term = replace(term, {own: Const(name.name)}) if type(term) in (Var, Const) else rebuild(term, visit)
        if isinstance(term, Binder):
            kept = tuple(variable for variable in term.variables if Var(variable) != own)
            return type(term)(kept, term.body) if kept else term.body
        return conjoin(term.operands) if type(term) is And else term

    place = {"role": mention.role, "is_subject": mention.is_subject, "span": mention.span}
    referents = [name.model_copy(update=place) if r is mention else r for r in reading.referents]
    asserted = reading.asserted and visit(reading.asserted)
    return reading.model_copy(
        update={"formula": visit(reading.formula), "asserted": asserted, "referents": referents}
    )


def _bound_to(term: Term, noun: str, name: str) -> Term:
    """ "If Clover is hungry", read as if of any clover, is put back to being of Clover."""
    if type(term) is App:
        return term
    term = rebuild(term, lambda child: _bound_to(child, noun, name))
    if not isinstance(term, Binder):
        return term
    is_rule = type(term) is Forall and type(term.body) is Implies
    said = conjuncts(children(term.body)[0] if is_rule else term.body)
    if (thing := next((Var(v) for v in term.variables if atom(noun, Var(v)) in said), None)) is None:
        return term
    body = replace(without(term.body, atom(noun, thing)), {thing: Const(name)})
    kept = tuple(variable for variable in term.variables if variable != thing.name)
    return type(term)(kept, body) if kept else body


def is_surname_of(surname: str, full: Referent) -> bool:
    """ "Okafor" is Ada Okafor, but "York" is not New York."""
    first, *others = full.name.split("_")
    is_person = not full.words and {"he", "she"} & {*full.pronouns}
    return bool(
        is_person
        and others[-1:] == [surname]
        and ("it" not in full.pronouns or not is_known(first, "n", "a"))
    )


def same_compounds(readings: Sequence[Reading]) -> Iterator[Term]:
    """Laws that equate the analyses of one run of words: a "shift lead" is the same in each sentence."""
    analyses: dict[str, dict[frozenset[str], None]] = defaultdict(dict)
    for reading in readings:
        for words, symbols in _compounds(reading):
            analyses[words][symbols] = None
    for found in analyses.values():
        if len(found) > 1:
            said = [conjoin(atom(symbol, Var("x")) for symbol in sorted(symbols)) for symbols in found]
            yield from (Forall(("x",), Implies(pair)) for pair in zip(said, said[1:] + said[:1], strict=True))


def _compounds(reading: Reading) -> Iterator[tuple[str, frozenset[str]]]:
    """Each noun with the words directly before it, and the formula's predicates for them."""
    run: list[Predicate] = []
    for word in reading.predicates:
        if run and not 0 <= word.span[0] - run[-1].span[1] <= 1:
            run = []
        run = [*run, word] if word.kind in _NOMINAL else []
        if word.kind is PredicateKind.SORT:
            if len(run) > 1:
                yield from _analysis(run[-_LONGEST_COMPOUND:], symbols_of(reading.formula))
            run = []


def _analysis(run: list[Predicate], symbols: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    noun = run[-1].symbol
    folded = [symbol for symbol in symbols if symbol.endswith(OPAQUE_JOINT + noun)]
    kept = {word.symbol for word in run} & symbols
    lost = [word.symbol for word in run[:-1] if word.symbol not in symbols]
    heads = [symbol for symbol in folded if lost and all(word in symbol for word in lost)] if lost else [noun]
    if len(heads) == 1 and heads[0] in symbols:
        yield "_".join(word.lemma for word in run), frozenset({*kept - {noun}, *heads})

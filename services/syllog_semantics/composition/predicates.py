"""The predicates of a composed term, each with what its word says about it."""

from syllog.logic.terms import App, Const, Source, Term, children
from syllog.meaning.predicates import PartOfSpeech, Predicate, PredicateKind, Span
from syllog_semantics.composition.words import COMPOUND_TAG

_PARTS_OF_SPEECH = {
    "NN": PartOfSpeech.NOUN, "VB": PartOfSpeech.VERB, "JJ": PartOfSpeech.ADJECTIVE,
    "RB": PartOfSpeech.ADVERB, "RP": PartOfSpeech.ADVERB,
    "IN": PartOfSpeech.PREPOSITION, "TO": PartOfSpeech.PREPOSITION,
}  # fmt: skip


def predicate_at(symbol: str, source: Source, arity: int) -> Predicate:
    """For an atom of a composed term, where no predicate has an argument for its world yet."""
    part = _PARTS_OF_SPEECH.get(source.tag[:2], PartOfSpeech.OTHER)
    if source.tag == COMPOUND_TAG:
        part, kind = PartOfSpeech.NOUN, PredicateKind.COMPOUND
    elif arity > 1:
        kind = PredicateKind.RELATION
    elif part is PartOfSpeech.VERB and symbol == source.lemma:
        kind = PredicateKind.EVENT
    else:
        kind = PredicateKind.SORT if part is PartOfSpeech.NOUN else PredicateKind.PROPERTY
    return Predicate(symbol, source.lemma, part, kind, (source.start, source.end))


def predicates_of(term: Term) -> tuple[list[Predicate], set[Span]]:
    """They, and the places of all the words that gave the term any constant."""
    heard: set[Span] = set()
    found: dict[tuple[Source, str], int] = {}
    stack = [term]
    while stack:
        part = stack.pop()
        if type(part) is Const and part.source:
            heard.add(part.source[:2])
        elif type(part) is not App:
            stack += children(part)
        elif type(symbol := part.function) is Const and symbol.source:
            found[symbol.source, symbol.name] = len(part.arguments)
            heard.add(symbol.source[:2])
        else:
            stack += part.arguments
    return [predicate_at(symbol, source, arity) for (source, symbol), arity in sorted(found.items())], heard

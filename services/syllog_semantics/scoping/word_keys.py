"""What a licence may call a word: itself, its classes, its tag, and its domain in WordNet."""

from functools import lru_cache

from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.links import load_wordnet
from syllog.logic.vocabulary import symbol_for
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.words import COMPOUND_TAG

ANY, UNKNOWN = "*", "%unknown"
CIRCUMSTANCES = frozenset(("@occasion", "@period"))
_NOUN_KINDS = CIRCUMSTANCES | {"@tangible", "@representation"}
_LIKELY_SENSES = 5
_SHORTEST_PART = 3  # of a compound that is written as one word


@lru_cache(maxsize=20_000)
def keys_of(symbol: str, lemma: str, tag: str, grammar: Grammar) -> frozenset[str]:
    lemma = symbol_for(lemma) if lemma else symbol
    keys = {*kinds_of(ANY, grammar), symbol, f"#{tag}", f"#{tag[:2]}", *_classes(symbol, grammar)}
    if tag.startswith(("NN", COMPOUND_TAG)):
        keys |= {lemma, *_noun_keys(lemma, grammar)}
        verb = lemmatise(lemma, "VBG")
        if tag == COMPOUND_TAG and "@physical" in kinds_of(_domain(verb, "v", grammar), grammar):
            keys |= set() if "@unrealised" in _classes(verb, grammar) else {"%modifier"}  # "a grow light"
    elif tag.startswith("VB"):
        keys |= {lemma, *_classes(lemma, grammar), *kinds_of(_domain(lemma, "v", grammar), grammar)}
    elif tag in ("JJR", "JJS", "RBR", "RBS"):
        keys |= {lemma, *_classes(lemma, grammar)}
    first, _, last = symbol.rpartition("_")
    if first and tag.startswith(("JJ", "VB")) and not _classes(symbol, grammar):  # "battery-powered"
        keys |= {f"{key}-" for key in _part_keys(first.partition("_")[0], grammar)}
        keys |= {f"-{key}" for key in _part_keys(last, grammar)}
    return frozenset(keys)


def kinds_of(domain: str, grammar: Grammar) -> set[str]:
    return {domain, *grammar.kinds.get(domain, ())}


def _classes(word: str, grammar: Grammar) -> list[str]:
    return [*grammar.kinds.get(word, ()), *grammar.classes.get(word, ())]


def _part_keys(word: str, grammar: Grammar) -> set[str]:
    return {word, *_classes(word, grammar)} | ({"%noun"} & _noun_keys(word, grammar))


def _noun_keys(noun: str, grammar: Grammar) -> set[str]:
    """A noun that the grammar lists is of the kinds listed, whatever WordNet puts first."""
    keys = set(_classes(noun, grammar))
    if keys & _NOUN_KINDS:
        return keys | {"%noun"}
    if (domain := _domain(noun, "n", grammar)) != UNKNOWN:
        later = load_wordnet(grammar.language).domains(f"{noun}.n")[1:_LIKELY_SENSES]
        keys |= {"%place"} if {"artifact", "location"}.intersection(later) else set()
        return keys | {"%noun", *kinds_of(domain, grammar)}
    for start in range(_SHORTEST_PART, len(noun) - _SHORTEST_PART + 1):  # "cleanroom", "stockroom"
        first, last = noun[:start].rstrip("_"), noun[start:]
        if _domain(last, "n", grammar) != UNKNOWN and any(
            _domain(first, letter, grammar) != UNKNOWN for letter in "nav"
        ):
            return keys | _noun_keys(last, grammar)
    return keys | {UNKNOWN}


def _domain(word: str, part_of_speech: str, grammar: Grammar) -> str:
    domains = load_wordnet(grammar.language).domains(f"{word}.{part_of_speech}")
    return f"%{domains[0]}" if domains else UNKNOWN

"""A noun that modifies another, beside the phrases that spell the tie out: garden wall, wall of a garden."""

from collections.abc import Iterator
from typing import NamedTuple

from syllog import deadline
from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.blocks import is_lexical
from syllog_prover.knowledge.mentions import SOUGHT, Mention, Mentions
from syllog_prover.knowledge.rules import GRAMMAR, Rule, both_ways, rule
from syllog_prover.predicates import as_verb, is_compound, lemma_of

_MATERIAL_NOUNS = """
    plastic metal alloy steel iron gold silver bronze marble wood glass stone rock brick concrete leather
    fabric rubber ceramic cardboard
"""
_MATERIALS = frozenset(_MATERIAL_NOUNS.split())
STUFF = frozenset(("substance", "material", "food", "liquid", "plant", "weather"))
_FEATURES = frozenset(("hair", "body_part", "marking", "decoration", "stripe", "wheel", "sleeve", "hood"))
_MAKING = frozenset(as_verb(word) for word in ("make", "build", "construct"))
_MEANING = _MAKING | {as_verb(word) for word in ("use", "design", "intend", "mean", "suit", "breed")}
_MAKING_TIES = ("for", "of", "from", "with", "out_of")
_ENDINGS = ("ed", "less", "y", "en")
LOOSE_TIES = ("of", "for", "with", "on", "in")


class Paraphrase(NamedTuple):
    phrase: str
    is_compound_implied: bool
    is_phrase_implied: bool


def instances(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    for bearer, modifier, noun in modifiers(mentions):
        deadline.check()
        for found in paraphrases(mentions, bearer, modifier, noun):
            if found.is_compound_implied:
                yield rule(found.phrase, f"{modifier}(x)", GRAMMAR)
            if found.is_phrase_implied:
                yield rule(f"{modifier}(x)", present(found.phrase), GRAMMAR)
        if noun != modifier:
            yield from _single_words(mentions, bearer, modifier, noun, wordnet)
    for adjective, ending, noun in denominal_adjectives(mentions, wordnet):
        yield from _adjective(mentions, adjective, ending, noun, wordnet)


def modifiers(mentions: Mentions) -> Iterator[tuple[Mention, str, str]]:
    """Each thing with a noun before its own: the thing, the predicate and the noun."""
    for mention in mentions.all:
        for modifier in mention.words if len(mention.words) > 1 else ():
            noun = lemma_of(modifier) if is_compound(modifier) else modifier
            if noun != modifier or _is_material(mentions, noun):
                yield mention, modifier, noun


def present(phrase: str) -> str:
    return f"{phrase} Now(e)" if "(e)" in phrase else phrase


def phrases_about(mentions: Mentions, noun: str) -> Iterator[tuple[Mention, str, str]]:
    """The phrases whose object the noun names: each one's host, its preposition, and its object as y."""
    names = {noun, as_verb(lemmatise(noun, "VBG"))} if noun.endswith("ing") else {noun}
    for host, tie, thing in () if mentions.stated.keys().isdisjoint(names) else mentions.phrases:
        if named := names.intersection([thing.verb, *thing.words]):
            yield host, tie, f"{named.pop()}(y)"
        elif noun in thing.sought:
            yield host, tie, f"{noun}(y,{SOUGHT})"


def is_making(host: Mention, tie: str) -> bool:
    return host.verb in (_MEANING if tie == "for" else _MAKING) and tie in _MAKING_TIES


def _is_material(mentions: Mentions, noun: str) -> bool:
    return not _MATERIALS.isdisjoint(mentions.links.surely_implied(noun, "n"))


def paraphrases(mentions: Mentions, bearer: Mention, modifier: str, noun: str) -> Iterator[Paraphrase]:
    """A phrase names one tie, and a compound leaves it open: a wine glass need not be a glass of wine."""
    for host, tie, about in phrases_about(mentions, noun):
        is_tool = any(word.endswith("er") for word in bearer.words if word != modifier)
        is_made = _is_material(mentions, noun) and not is_tool
        if is_making(host, tie):
            yield Paraphrase(
                f"{host.verb}(e) {OBJECT}(e,x) {tie}(e,y) {about}", True, is_made != (tie == "for")
            )
        elif not host.is_event and tie in LOOSE_TIES:
            is_stuff = not STUFF.isdisjoint(mentions.links.implied(noun, "n"))
            is_sure = {"of": is_made or not is_stuff, "for": not is_made}.get(tie, False)
            yield Paraphrase(f"{tie}(x,y) {about}", tie in ("of", "for"), is_sure)


def _single_words(
    mentions: Mentions, bearer: Mention, modifier: str, noun: str, wordnet: WordNetLexicon
) -> Iterator[Rule]:
    """An oak tree is an oak. A plastic cup is plastic, however the word was tagged."""
    said, stated = f"{modifier}(x)", mentions.stated
    if noun in stated:
        kinds = mentions.links.implied(noun, "n")
        # A patient chart is no patient, though "patient" is an adjective too.
        is_quality = f"{noun}.a" in wordnet and (mentions.pos(noun) != "n" or _is_material(mentions, noun))
        if is_quality or any(head in kinds for head in bearer.words if head != noun):
            yield from both_ways(said, f"{noun}(x)", GRAMMAR)
    for adjective in (f"{noun}en", f"{noun}y", f"{noun}n"):
        if adjective in stated and f"{adjective}.a" in wordnet:
            yield from both_ways(said, f"{adjective}(x)", GRAMMAR)
    for participle in bearer.words:  # a dust covered shelf
        if participle.endswith("ed") and is_lexical(verb := as_verb(lemmatise(participle, "VBN"))):
            if verb in stated or f"{noun}y" in stated:
                roles = f"with(e,y) in(e,y) {SUBJECT}(e,y) Now(e)"
                yield rule(f"{said} {participle}(x)", f"{verb}(e) {OBJECT}(e,x) {roles} {noun}(y)", GRAMMAR)
            for tie in ("with", "in", SUBJECT) if verb in stated else ():
                yield rule(
                    f"{verb}(e) {OBJECT}(e,x) {tie}(e,y) {noun}(y)", f"{said} {participle}(x)", GRAMMAR
                )


def denominal_adjectives(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[tuple[str, str, str]]:
    """Those made from a noun that the problem has too: each with its ending and the noun."""
    for word in mentions.words:
        if word.endswith(_ENDINGS):
            ending = next(ending for ending in _ENDINGS if word.endswith(ending))
            stem = word.removesuffix(ending)
            nouns = [
                noun for noun in (stem, f"{stem}e", stem[:-1]) if len(noun) > 2 and mentions.has_noun(noun)
            ]
            if nouns and "a" in mentions.pos(word) + wordnet.usual_pos(word):
                yield word, ending, nouns[0]


def made_of(noun: str) -> str:
    return f"{as_verb('make')}(e) {OBJECT}(e,x) of(e,y) {noun}(y) Now(e)"


def is_feature(mentions: Mentions, adjective: str, noun: str) -> bool:
    """A box with stripes is striped, but one with a seal need not be sealed."""
    kinds = mentions.links.implied(noun, "n")
    return not _FEATURES.isdisjoint(kinds) and not mentions.links.opposites(adjective, "p")


def _adjective(
    mentions: Mentions, word: str, ending: str, noun: str, wordnet: WordNetLexicon
) -> Iterator[Rule]:
    """A wheeled bin has wheels, a lidless one no lid, and a dusty one is covered with dust."""
    said, having = f"{word}(x)", f"with(x,y) {noun}(y)"
    if ending == "less":
        yield rule(f"{said} {having}", "", GRAMMAR)
    elif ending == "en":
        is_colour = "chromatic" in mentions.links.implied(word, "a")  # golden
        if _is_material(mentions, noun):
            yield from (
                [rule(made_of(noun), said, GRAMMAR)] if is_colour else both_ways(said, made_of(noun), GRAMMAR)
            )
    elif ending == "ed":
        if is_feature(mentions, word, noun):
            yield from both_ways(said, having, GRAMMAR)
    elif f"{noun}.n" in wordnet.derivations(f"{word}.a"):
        for tie in ("with", "in", SUBJECT):
            yield rule(f"{as_verb('cover')}(e) {OBJECT}(e,x) {tie}(e,y) {noun}(y)", said, GRAMMAR)
        yield rule(f"full(e) {SUBJECT}(e,x) of(e,y) {noun}(y)", said, GRAMMAR)

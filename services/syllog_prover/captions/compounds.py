"""In a caption, a compound and a phrase with the same words are taken to say the same."""

from collections.abc import Iterator

from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.captions.schemas import SCENE
from syllog_prover.knowledge import compounds
from syllog_prover.knowledge.mentions import Mention, Mentions
from syllog_prover.knowledge.rules import Rule, both_ways, rule
from syllog_prover.predicates import as_verb, compound


def instances(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    for bearer, modifier, noun in compounds.modifiers(mentions):
        for found in compounds.paraphrases(mentions, bearer, modifier, noun):
            if not found.is_phrase_implied:
                yield rule(f"{modifier}(x)", compounds.present(found.phrase), SCENE)
        yield from _misattached(mentions, bearer, modifier, noun)
        if noun != modifier:
            yield from _single_words(mentions, f"{modifier}(x)", noun)
    for adjective, ending, noun in compounds.denominal_adjectives(mentions, wordnet):
        kinds = mentions.links.implied(noun, "n").keys()
        if ending == "ed" and not compounds.is_feature(mentions, adjective, noun):
            if kinds.isdisjoint(("substance", "container")):
                yield from both_ways(f"{adjective}(x)", f"with(x,y) {noun}(y)", SCENE)
        elif ending == "y" and f"{noun}.n" in wordnet.derivations(f"{adjective}.a"):
            yield from _abounding(f"{adjective}(x)", noun, not compounds.STUFF.isdisjoint(kinds))


def _misattached(mentions: Mentions, bearer: Mention, modifier: str, noun: str) -> Iterator[Rule]:
    """In "carries a mask for welding", a parse may give the purpose to the verb."""
    heads, said = [word for word in bearer.words if word != modifier], f"{modifier}(x)"
    for event, tie, about in compounds.phrases_about(mentions, noun):
        if not event.verb or tie not in compounds.LOOSE_TIES or compounds.is_making(event, tie):
            continue
        for role, thing in event.relations:
            if role not in (SUBJECT, tie) and (shared := [word for word in heads if word in thing.words]):
                own = f"{event.verb}(e) {role}(e,x) " + " ".join(f"{word}(x)" for word in shared)
                yield rule(f"{own} {said}", f"{tie}(e,y) {about}", SCENE)
                if tie == "for":
                    yield rule(f"{own} for(e,y) {about}", said, SCENE)


def _single_words(mentions: Mentions, said: str, noun: str) -> Iterator[Rule]:
    """A potato slice is potato, and a racing car is a race car."""
    stated = mentions.stated
    if noun in stated and not mentions.links.surely_implied(noun, "n").isdisjoint(("plant", "food")):
        yield rule(said, f"{noun}(x)", SCENE)
    if noun.endswith("ing"):
        if (plain := compound(lemmatise(noun, "VBG"))) in stated:
            yield from both_ways(said, f"{plain}(x)", SCENE)
        if noun in stated:
            yield rule(f"{noun}(x)", said, SCENE)


def _abounding(said: str, noun: str, is_stuff: bool) -> Iterator[Rule]:
    """A muddy track is full of mud, and who is on it is on mud."""
    full = f"full(e) {SUBJECT}(e,x) of(e,y) {noun}(y)"
    yield rule(f"full(x) of(x,y) {noun}(y)", said, SCENE)
    yield rule(f"of(x,y) {noun}(y)", said, SCENE)
    yield rule(said, f"full(x) of(x,y) {full} Now(e)", SCENE)
    yield from both_ways(said, compounds.made_of(noun), SCENE)
    if is_stuff:
        covered = f"{as_verb('cover')}(e) {OBJECT}(e,x) with(e,y) in(e,y) {SUBJECT}(e,y) Now(e) {noun}(y)"
        yield rule(said, covered, SCENE)
        for place in ("in", "on", "through"):
            yield rule(f"{place}(z,x) {said}", f"{place}(z,y) {noun}(y)", SCENE)

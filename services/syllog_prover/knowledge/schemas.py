"""Rules that hold for whole classes of words, spelt out for the words of one problem."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from syllog.logic.vocabulary import COMPOUND_PREFIX, OBJECT, SUBJECT
from syllog.models.proving import ProofOptions
from syllog.morphology import lemmatise
from syllog_prover.blocks import VERB
from syllog_prover.knowledge import scene
from syllog_prover.knowledge.links import word_of
from syllog_prover.knowledge.mentions import PLACES, Mentions
from syllog_prover.knowledge.rules import SCENE, Rule, both_ways, rule
from syllog_prover.knowledge.wordnet import WordNetLexicon

# Their place is where something goes or is aimed, not where the doer is.
_AIMING = """
    look stare gaze glance point aim shoot fire throw knock bark smile laugh wave shout yell write draw paint
    work type tap talk speak call chew bite focus depend rely believe put place pour spread sprinkle drop
    turn switch try hit bang blow press pull push operate fill hand check
"""
_AIMING_VERBS = frozenset(word + VERB for word in _AIMING.split())
_LIGHT_VERBS = frozenset(word + VERB for word in ("do", "perform", "make", "take", "have", "practice"))
_PARTICIPLE_ENDINGS = ("ed", "en", "wn", "de", "ld", "lt")


class _Entry(NamedTuple):
    name: str
    parts: str
    whole: str
    source: str


def instances(mentions: Mentions, options: ProofOptions) -> Iterator[Rule]:
    yield from _multiwords(mentions)
    if wordnet := mentions.links.wordnet:
        yield from _places(mentions)
        yield from _compounds(mentions, wordnet)
        yield from _adjectives_of_nouns(mentions, wordnet)
        yield from _verb_forms(mentions, wordnet, options.same_scene)
        for word in mentions.words:
            yield from wordnet.definitions(word, mentions.pos(word), options.same_scene)
        if options.same_scene:
            yield from scene.instances(mentions)


def _multiwords(mentions: Mentions) -> Iterator[Rule]:
    """Compounds and phrasal verbs that are single entries of a lexicon: fire extinguisher, pick up."""
    entries = dict.fromkeys(_entries(mentions))
    sources = [*(entry.name for entry in entries), *mentions.words] if entries else []
    for entry in entries:
        yield rule(entry.parts, entry.whole, entry.source)
        if entry.name in mentions.stated or any(
            other != entry.name and entry.name in mentions.links.implied(other, mentions.pos(other))
            for other in sources
        ):
            yield rule(entry.whole, entry.parts, entry.source)


def _entries(mentions: Mentions) -> Iterator[_Entry]:
    lister = mentions.links.lister
    for mention in mentions.all:
        if verb := mention.verb:
            for particle in mention.words:
                if source := lister(name := f"{verb[:-2]}_{particle}", "v"):
                    yield _Entry(name + VERB, f"{verb}(e) {particle}(e)", f"{name}{VERB}(e)", source)
            for preposition, _ in () if mention.has(OBJECT) else mention.relations:
                if source := lister(name := f"{verb[:-2]}_{preposition}", "v"):
                    parts, whole = f"{verb}(e) {preposition}(e,y)", f"{name}{VERB}(e) {OBJECT}(e,y)"
                    yield _Entry(name + VERB, parts, whole, source)
            continue
        for modifier, head in permutations(mention.words, 2):
            first, parts = modifier.removeprefix(COMPOUND_PREFIX), f"{modifier}(x) {head}(x)"
            if source := lister(name := f"{first}_{head}", "n"):
                yield _Entry(name, parts, f"{name}(x)", source)
            if (name := first + head) in mentions.stated and (first != modifier or source):
                yield _Entry(name, parts, f"{name}(x)", "grammar")


def _places(mentions: Mentions) -> Iterator[Rule]:
    """Who sits in a park is in it, and who is in a park and reads, reads there."""
    of_things = any(not PLACES.isdisjoint(m.predicates()) for m in mentions.all if not m.has(SUBJECT))
    for event in mentions.events:
        if event.verb in _AIMING_VERBS:
            continue
        doing = f"{event.verb}(e) {SUBJECT}(e,x) Now(e)"
        for place in sorted(PLACES.intersection(event.predicates())):
            rest = ",y" * (mentions.stated[place] - 1)
            if not rest or not event.has(OBJECT):
                yield rule(f"{doing} {place}(e{rest})", f"{place}(x{rest})", "grammar")
            if of_things:
                yield rule(f"{doing} {place}(x{rest})", f"{place}(e{rest})", "grammar")


def _compounds(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """The wall of a garden is a garden wall. A plastic cup is plastic, however the word was tagged."""
    stated = mentions.stated
    for mention in mentions.all:
        for modifier in mention.words if len(mention.words) > 1 else ():
            noun, said = modifier.removeprefix(COMPOUND_PREFIX), f"{modifier}(x)"
            kinds = mentions.links.implied(noun, "n")
            if noun in stated and (noun != modifier or "substance" in kinds or "material" in kinds):
                for preposition in ("of", "from"):
                    made = f"make{VERB}(e) {OBJECT}(e,x) {preposition}(e,y) {noun}(y)"
                    yield from [rule(made, said, "grammar")] * (f"make{VERB}" in stated)
                if f"make{VERB}" in stated and ("substance" in kinds or "material" in kinds):
                    made = f"make{VERB}(e) {OBJECT}(e,x) of(e,y) {noun}(y) Now(e)"
                    yield rule(said, made, "grammar")
            if noun == modifier:
                continue
            # An oak tree is an oak.
            is_kind = any(head in kinds for head in mention.words if head != noun)
            if noun in stated and (is_kind or f"{noun}.a" in wordnet):
                yield from both_ways(said, f"{noun}(x)", "grammar")
            for preposition in ("of", "for"):
                if stated.get(preposition) == 2 and noun in stated:
                    yield from both_ways(f"{preposition}(x,y) {noun}(y)", said, "grammar")
            for adjective in (f"{noun}en", f"{noun}y", f"{noun}n"):
                if adjective in stated and f"{adjective}.a" in wordnet:
                    yield from both_ways(said, f"{adjective}(x)", "grammar")


def _adjectives_of_nouns(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """A bearded man has a beard, a hatless one no hat, and a snowy hill is covered with snow."""
    for word in mentions.words:
        ending = next((ending for ending in ("ed", "less", "y") if word.endswith(ending)), "")
        stem = word.removesuffix(ending)
        nouns = [noun for noun in (stem, f"{stem}e", stem[:-1]) if noun in mentions.stated and len(noun) > 2]
        if not ending or not nouns or "a" not in mentions.pos(word) + wordnet.usual_pos(word):
            continue
        noun, said = f"{nouns[0]}(y)", f"{word}(x)"
        if ending == "less":
            yield rule(f"{said} with(x,y) {noun}", "", "grammar")
        elif "substance" not in (kinds := mentions.links.implied(nouns[0], "n")) and ending == "ed":
            yield from both_ways(said, f"with(x,y) {noun}", "grammar") * ("container" not in kinds)
        elif f"{nouns[0]}.n" in wordnet.derivations(f"{word}.a"):
            covered = f"cover{VERB}(e) {OBJECT}(e,x)"
            for phrase in (f"{covered} with(e,y)", f"{covered} in(e,y)", f"{covered} {SUBJECT}(e,y)"):
                yield rule(f"{phrase} {noun}", said, "grammar")
            roles = f"with(e,y) in(e,y) {SUBJECT}(e,y) Now(e)"
            if not {"substance", "material", "plant", "weather"}.isdisjoint(kinds):
                yield rule(said, f"{covered} {roles} {noun}", "grammar")
            yield from both_ways(said, f"full(x) of(x,y) {noun}", "grammar")


def _verb_forms(mentions: Mentions, wordnet: WordNetLexicon, same_scene: bool) -> Iterator[Rule]:
    """A verb beside its participle (covered) and its act (do a dance)."""
    verbs = {event.verb for event in mentions.events}
    for word in mentions.words if verbs else ():
        if word.endswith(VERB):
            continue
        verb = lemmatise(word, "VBN") + VERB if word.endswith(_PARTICIPLE_ENDINGS) else ""
        # A door that is being closed is not closed yet.
        if same_scene and verb in verbs and verb != word + VERB and not mentions.links.opposites(word, "p"):
            yield rule(f"{verb}(e) {OBJECT}(e,x)", f"{word}(x)", SCENE)
        if verbs.isdisjoint(_LIGHT_VERBS) or not wordnet.is_act(word):
            continue
        acts = {*wordnet.derivations(f"{word}.n"), lemmatise(word, "VBG") + VERB}
        for act in sorted(act for act in acts if act.endswith(VERB) and f"{word_of(act)}.v" in wordnet):
            for light in sorted(verbs & _LIGHT_VERBS):
                doing = f"{light}(e) {OBJECT}(e,y) {word}(y)"
                yield rule(doing, f"{act}(e)", "wordnet")
                if act in verbs:
                    yield rule(f"{act}(e)", doing, "wordnet")

"""Rules that hold for whole classes of words, spelt out for the words of one problem."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from syllog import deadline
from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.knowledge import compounds
from syllog_prover.knowledge.mentions import PLACES, Mentions
from syllog_prover.knowledge.rules import GRAMMAR, Rule, both_ways, read_rules, rule
from syllog_prover.predicates import as_verb, is_compound, is_verb, lemma_of

# Their place is where something goes or is aimed, not where the doer is.
_AIMING = """
    look stare gaze glance point aim shoot fire throw knock bark smile laugh wave shout yell write draw paint
    work type tap talk speak call chew bite focus depend rely believe put place pour spread sprinkle drop
    turn switch try hit bang blow press pull push operate fill hand check
"""
_AIMING_VERBS = frozenset(as_verb(word) for word in _AIMING.split())
_LIGHT_VERBS = frozenset(as_verb(word) for word in ("do", "perform", "make", "take", "have", "practice"))
_UNDERTAKINGS = """
    walk stroll run ride swim dive jump leap step look glance rest bath shower nap drink sip bite chat fight
"""
_UNDERTAKEN = frozenset(_UNDERTAKINGS.split())
# What goes, belongs or fits in a bin may not be there yet.
_DESTINED = "go belong fit come move get fall climb step enter end result specialise specialize differ"
_DESTINED_VERBS = frozenset(as_verb(word) for word in _DESTINED.split())
# One waits on a signal and travels by train, but stands on a floor.
_OFTEN_FIGURATIVE = ("on", "at", "by", "over")
_BODILY = (
    "sit stand lie lay sleep rest stay live park stop charge walk run jump dance play kneel perch hang float"
)
_BODILY_VERBS = frozenset(as_verb(word) for word in _BODILY.split())
VAGUE = frozenset(("young", "old", "small", "little", "large", "big", "short", "long", "light", "heavy"))
_TOPICAL = """
    picture photo photograph image video scan map drawing painting portrait model copy story report
    description list kind type sort sample number amount lot
"""
_OF_A_TOPIC = frozenset(_TOPICAL.split())


class _Entry(NamedTuple):
    name: str
    parts: str
    whole: str
    source: str


def instances(mentions: Mentions) -> Iterator[Rule]:
    yield from _multiwords(mentions)
    if wordnet := mentions.links.wordnet:
        yield from _places(mentions)
        yield from _plurals(mentions, wordnet)
        yield from _possessions(mentions)
        yield from _stranded_prepositions(mentions)
        yield from _light_verbs(mentions, wordnet)
        yield from _definitions(mentions, wordnet)
        yield from compounds.instances(mentions, wordnet)


def _multiwords(mentions: Mentions) -> Iterator[Rule]:
    """Compounds and phrasal verbs that are single entries of a lexicon: fire extinguisher, pick up."""
    entries = dict.fromkeys(_entries(mentions))
    sources = [*(entry.name for entry in entries), *mentions.words] if entries else []
    for entry in entries:
        deadline.check()
        yield rule(entry.parts, entry.whole, entry.source)
        if entry.name in mentions.stated or any(
            other != entry.name and entry.name in mentions.links.implied(other, mentions.pos(other))
            for other in sources
        ):
            yield rule(entry.whole, entry.parts, entry.source)


def _entries(mentions: Mentions) -> Iterator[_Entry]:
    lister = mentions.links.lister
    for mention in mentions.all:
        deadline.check()
        if verb := mention.verb:
            for particle in mention.words:
                if source := lister(name := f"{lemma_of(verb)}_{particle}", "v"):
                    yield _Entry(as_verb(name), f"{verb}(e) {particle}(e)", f"{as_verb(name)}(e)", source)
            for preposition, _ in () if mention.has(OBJECT) else mention.relations:
                if source := lister(name := f"{lemma_of(verb)}_{preposition}", "v"):
                    parts, whole = f"{verb}(e) {preposition}(e,y)", f"{as_verb(name)}(e) {OBJECT}(e,y)"
                    yield _Entry(as_verb(name), parts, whole, source)
            continue
        for modifier, head in permutations(mention.words, 2):
            first, parts = (
                lemma_of(modifier) if is_compound(modifier) else modifier,
                f"{modifier}(x) {head}(x)",
            )
            if source := lister(name := f"{first}_{head}", "n"):
                yield _Entry(name, parts, f"{name}(x)", source)
            if (name := first + head) in mentions.stated and (first != modifier or source):
                yield _Entry(name, parts, f"{name}(x)", GRAMMAR)


def _definitions(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """A word unfolds only into a phrase that is asked for: a jacket is "a short coat", but may be long."""
    for word in mentions.words:
        for found in glossed(wordnet, word, mentions.pos(word)):
            # A toddler is "a young child", but not every young child is one.
            if (
                all(map(mentions.bears_on, found.gives))
                if word in found.needs
                else VAGUE.isdisjoint(found.needs)
            ):
                yield found


@lru_cache(maxsize=20_000)
def glossed(wordnet: WordNetLexicon, predicate: str, pos: str) -> list[Rule]:
    return list(
        read_rules([line for line in gloss_lines(wordnet, predicate, pos) if line[0] != "~"], "wordnet")
    )


def gloss_lines(wordnet: WordNetLexicon, predicate: str, pos: str) -> list[str]:
    keys = [predicate] if is_verb(predicate) else [f"{predicate}.{letter}" for letter in pos]
    return [line for key in keys for line in wordnet.definitions(key)]


def _places(mentions: Mentions) -> Iterator[Rule]:
    return (rule(body, head, GRAMMAR) for body, head, is_sure in place_transfers(mentions) if is_sure)


def place_transfers(mentions: Mentions) -> Iterator[tuple[str, str, bool]]:
    """Who waits in a hall is in it, and the other way round. Each rule comes with whether it is sure."""
    of_things = any(not PLACES.isdisjoint(m.predicates()) for m in mentions.all if not m.has(SUBJECT))
    for event in mentions.events:
        if event.verb in _AIMING_VERBS:
            continue
        doing = f"{event.verb}(e) {SUBJECT}(e,x) Now(e)"
        for place in sorted(PLACES.intersection(event.predicates())):
            rest = ",y" * (mentions.stated[place] - 1)
            is_literal = place not in _OFTEN_FIGURATIVE or event.verb in _BODILY_VERBS
            is_literal &= event.verb not in _DESTINED_VERBS
            is_sure = is_literal and (not rest or not event.has(OBJECT))
            yield f"{doing} {place}(e{rest})", f"{place}(x{rest})", is_sure
            if of_things:
                yield f"{doing} {place}(x{rest})", f"{place}(e{rest})", is_literal


def _plurals(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """Glasses are not a glass."""
    for word, noun in plural_nouns(mentions):
        if f"{word}.n" not in wordnet:
            yield from both_ways(f"{word}(x)", f"{noun}(x)", GRAMMAR)


def plural_nouns(mentions: Mentions) -> Iterator[tuple[str, str]]:
    """A plural that was tagged as a singular keeps its ending. Each comes with its singular."""
    for word in mentions.words:
        is_plural = word.endswith("s") and (noun := lemmatise(word, "NNS")) != word
        if is_plural and noun in mentions.stated and "n" in mentions.pos(word):
            yield word, noun


def _possessions(mentions: Mentions) -> Iterator[Rule]:
    """The owner of Ann's dog has it, but what a picture or a cup is of has nothing."""
    for thing, tie, owner in mentions.phrases:
        if tie != "of" or thing.is_event or any(mentions.is_a(owner, kind) for kind in ("substance", "food")):
            continue
        is_agent = not owner.words or any(
            mentions.is_a(owner, kind) for kind in ("organism", "machine", "vehicle")
        )
        if _OF_A_TOPIC.isdisjoint(thing.words) and (is_agent or not mentions.is_a(thing, "container")):
            named = " ".join(f"{word}(x)" for word in thing.words[:1])
            yield rule(
                f"of(x,y) {named}", f"{as_verb('have')}(e) {SUBJECT}(e,y) {OBJECT}(e,x) Now(e)", GRAMMAR
            )


def _stranded_prepositions(mentions: Mentions) -> Iterator[Rule]:
    """One phrase, parsed with a particle or with a preposition: is looked at, chop down a tree."""
    for event in mentions.events:
        deadline.check()
        for word in event.words if event.has(OBJECT) else ():
            if any(other.verb == event.verb and other.has(word) for other in mentions.events):
                stranded = f"{event.verb}(e) {word}(e) {OBJECT}(e,y)"
                yield from both_ways(stranded, f"{event.verb}(e) {word}(e,y)", GRAMMAR)


def _light_verbs(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """Who does a dance dances. Who takes an order does not order, so "take" and "have" go by a list."""
    verbs = {event.verb for event in mentions.events}
    if not (light_verbs := sorted(verbs & _LIGHT_VERBS)):
        return
    for word in mentions.words:
        if is_verb(word) or not (word in _UNDERTAKEN or wordnet.is_act(word)):
            continue
        acts = {*wordnet.derivations(f"{word}.n"), as_verb(lemmatise(word, "VBG"))}
        for act in sorted(act for act in acts if is_verb(act) and f"{lemma_of(act)}.v" in wordnet):
            for light in light_verbs:
                if word in _UNDERTAKEN or lemma_of(light) not in ("take", "have"):
                    doing = f"{light}(e) {OBJECT}(e,y) {word}(y)"
                    yield rule(doing, f"{act}(e)", "wordnet")
                    if act in verbs and lemma_of(light) != "practice":
                        yield rule(f"{act}(e)", doing, "wordnet")

"""A noun that modifies another, beside the phrases that spell the tie out: garden wall, wall of a garden."""

from collections.abc import Iterator

from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import COMPOUND_PREFIX, OBJECT, SUBJECT
from syllog_prover.blocks import VERB, is_lexical
from syllog_prover.knowledge.mentions import Mention, Mentions
from syllog_prover.knowledge.rules import GRAMMAR, SCENE, Rule, both_ways, rule

_MATERIALS = frozenset(
    [
        "plastic",
        "metal",
        "alloy",
        "steel",
        "iron",
        "gold",
        "silver",
        "bronze",
        "marble",
        "wood",
        "glass",
        "stone",
        "rock",
        "brick",
        "concrete",
        "leather",
        "fabric",
        "rubber",
        "ceramic",
        "cardboard",
    ]
)
_STUFF = frozenset(("substance", "material", "food", "liquid", "plant", "weather"))
_FEATURES = frozenset(("hair", "body_part", "marking", "decoration", "stripe", "wheel", "sleeve", "hood"))
_MAKING = frozenset(word + VERB for word in ("make", "build", "construct"))
_MEANING = _MAKING | {word + VERB for word in ("use", "design", "intend", "mean", "suit", "breed")}
_LOOSE_TIES = ("of", "for", "with", "on", "in")


def instances(mentions: Mentions, wordnet: WordNetLexicon, same_scene: bool) -> Iterator[Rule]:
    for mention in mentions.all:
        for modifier in mention.words if len(mention.words) > 1 else ():
            noun = modifier.removeprefix(COMPOUND_PREFIX)
            if noun != modifier or _is_material(mentions, noun):
                yield from _phrases(mentions, mention, modifier, same_scene)
            if noun != modifier:
                yield from _single_words(mentions, mention, modifier, wordnet, same_scene)
    for word in mentions.words:
        if word.endswith(("ed", "less", "y", "en")):
            yield from _adjective(mentions, word, wordnet, same_scene)


def _is_material(mentions: Mentions, noun: str) -> bool:
    return not _MATERIALS.isdisjoint(mentions.links.surely_implied(noun, "n"))


def _phrases(mentions: Mentions, bearer: Mention, modifier: str, same_scene: bool) -> Iterator[Rule]:
    """A phrase names one tie, and a compound leaves it open: a wine glass need not be a glass of wine."""
    noun, said = modifier.removeprefix(COMPOUND_PREFIX), f"{modifier}(x)"
    names = {noun, lemmatise(noun, "VBG") + VERB} if noun.endswith("ing") else {noun}
    if mentions.stated.keys().isdisjoint(names):
        return
    heads = [word for word in bearer.words if word != modifier]
    is_made = _is_material(mentions, noun) and not any(head.endswith("er") for head in heads)
    is_stuff = not _STUFF.isdisjoint(mentions.links.implied(noun, "n"))
    for host, tie, thing in mentions.phrases:
        if not (named := names.intersection([thing.verb, *thing.words])):
            continue
        about = f"{named.pop()}(y)"
        if host.verb in (_MEANING if tie == "for" else _MAKING) and tie in (
            "for",
            "of",
            "from",
            "with",
            "out_of",
        ):
            phrase = f"{host.verb}(e) {OBJECT}(e,x) {tie}(e,y) {about}"
            is_sure = is_made != (tie == "for")
        elif not host.is_event and tie in _LOOSE_TIES:
            phrase = f"{tie}(x,y) {about}"
            is_sure = {"of": is_made or not is_stuff, "for": not is_made}.get(tie, False)
        else:
            if same_scene and host.verb and tie in _LOOSE_TIES:
                yield from _misattached(host, tie, about, said, heads)
            continue
        if host.verb or tie in ("of", "for"):
            yield rule(phrase, said, GRAMMAR)
        if is_sure or same_scene:
            yield rule(said, phrase + " Now(e)" * bool(host.verb), GRAMMAR if is_sure else SCENE)


def _misattached(event: Mention, tie: str, about: str, said: str, heads: list[str]) -> Iterator[Rule]:
    """In "wears gloves for boxing", a parse may give the purpose to the verb."""
    for role, thing in event.relations:
        if role not in (SUBJECT, tie) and not set(heads).isdisjoint(thing.words):
            own = f"{event.verb}(e) {role}(e,x) " + " ".join(
                f"{word}(x)" for word in heads if word in thing.words
            )
            yield rule(f"{own} {said}", f"{tie}(e,y) {about}", SCENE)
            if tie == "for":
                yield rule(f"{own} for(e,y) {about}", said, SCENE)


def _single_words(
    mentions: Mentions, bearer: Mention, modifier: str, wordnet: WordNetLexicon, same_scene: bool
) -> Iterator[Rule]:
    """An oak tree is an oak. A plastic cup is plastic, however the word was tagged."""
    noun, said, stated = modifier.removeprefix(COMPOUND_PREFIX), f"{modifier}(x)", mentions.stated
    if noun in stated:
        kinds = mentions.links.implied(noun, "n")
        if f"{noun}.a" in wordnet or any(head in kinds for head in bearer.words if head != noun):
            yield from both_ways(said, f"{noun}(x)", GRAMMAR)
        elif same_scene and not mentions.links.surely_implied(noun, "n").isdisjoint(("plant", "food")):
            yield rule(said, f"{noun}(x)", SCENE)
    for adjective in (f"{noun}en", f"{noun}y", f"{noun}n"):
        if adjective in stated and f"{adjective}.a" in wordnet:
            yield from both_ways(said, f"{adjective}(x)", GRAMMAR)
    if same_scene and noun.endswith("ing"):  # a racing car is a race car, and races
        verb = lemmatise(noun, "VBG")
        if COMPOUND_PREFIX + verb in stated:
            yield from both_ways(said, f"{COMPOUND_PREFIX}{verb}(x)", SCENE)
        if noun in stated:
            yield rule(f"{noun}(x)", said, SCENE)
    for participle in bearer.words:  # a snow covered hill
        if participle.endswith("ed") and is_lexical(verb := lemmatise(participle, "VBN") + VERB):
            if verb in stated or f"{noun}y" in stated:
                roles = f"with(e,y) in(e,y) {SUBJECT}(e,y) Now(e)"
                yield rule(f"{said} {participle}(x)", f"{verb}(e) {OBJECT}(e,x) {roles} {noun}(y)", GRAMMAR)
            for tie in ("with", "in", SUBJECT) if verb in stated else ():
                yield rule(
                    f"{verb}(e) {OBJECT}(e,x) {tie}(e,y) {noun}(y)", f"{said} {participle}(x)", GRAMMAR
                )


def _adjective(mentions: Mentions, word: str, wordnet: WordNetLexicon, same_scene: bool) -> Iterator[Rule]:
    """A bearded man has a beard, a hatless one no hat, and a snowy hill is covered with snow."""
    ending = next(ending for ending in ("ed", "less", "y", "en") if word.endswith(ending))
    stem = word.removesuffix(ending)
    nouns = [noun for noun in (stem, f"{stem}e", stem[:-1]) if len(noun) > 2 and mentions.has_noun(noun)]
    if not nouns or "a" not in mentions.pos(word) + wordnet.usual_pos(word):
        return
    noun, said, kinds = f"{nouns[0]}(y)", f"{word}(x)", mentions.links.implied(nouns[0], "n")
    made = f"make{VERB}(e) {OBJECT}(e,x) of(e,y) {noun} Now(e)"
    if ending == "less":
        yield rule(f"{said} with(x,y) {noun}", "", GRAMMAR)
    elif ending == "en":
        is_colour = "chromatic" in mentions.links.implied(word, "a")  # golden
        if _is_material(mentions, nouns[0]):
            yield from [rule(made, said, GRAMMAR)] if is_colour else both_ways(said, made, GRAMMAR)
    elif ending == "ed":
        # A box with a seal need not be sealed.
        is_sure = not _FEATURES.isdisjoint(kinds) and not mentions.links.opposites(word, "p")
        if is_sure or (same_scene and "substance" not in kinds and "container" not in kinds):
            yield from both_ways(said, f"with(x,y) {noun}", GRAMMAR if is_sure else SCENE)
    elif f"{nouns[0]}.n" in wordnet.derivations(f"{word}.a"):
        covered, full = f"cover{VERB}(e) {OBJECT}(e,x)", f"full(e) {SUBJECT}(e,x) of(e,y) {noun}"
        for phrase in (f"{covered} with(e,y)", f"{covered} in(e,y)", f"{covered} {SUBJECT}(e,y)"):
            yield rule(f"{phrase} {noun}", said, GRAMMAR)
        yield rule(full, said, GRAMMAR)
        if same_scene:
            yield rule(f"full(x) of(x,y) {noun}", said, SCENE)
            yield rule(f"of(x,y) {noun}", said, SCENE)
            yield rule(said, f"full(x) of(x,y) {full} Now(e)", SCENE)
            yield from both_ways(said, made, SCENE)
            if not _STUFF.isdisjoint(kinds):
                yield rule(said, f"{covered} with(e,y) in(e,y) {SUBJECT}(e,y) Now(e) {noun}", SCENE)
                for place in ("in", "on", "through"):  # who is on a sandy hill is on sand
                    yield rule(f"{place}(z,x) {said}", f"{place}(z,y) {noun}", SCENE)

"""What captions of one picture take for granted, spelt out for the words of one problem.

None of this is strict. data/phrases.txt has the rules for single words.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from syllog import deadline
from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.knowledge.mentions import PLACES, Mention, Mentions
from syllog_prover.knowledge.rules import Rule, both_ways, read_rules, rule
from syllog_prover.knowledge.schemas import VAGUE, gloss_lines, glossed, place_transfers, plural_nouns
from syllog_prover.predicates import as_verb, at_least, is_compound, is_verb, lemma_of, numeral_of, size_of

SCENE = "scene"
_WORN = ("clothing", "garment", "footwear", "headdress", "color", "colored")
_PARTICIPLE_ENDINGS = ("ed", "en", "wn", "de", "ld", "lt")
_SEEMING = frozenset(as_verb(word) for word in ("look", "seem", "appear"))
_PATHS = frozenset(
    ("through", "across", "along", "down", "up", "around", "into", "onto", "off", "from", "to")
)


def instances(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    yield from (rule(body, head, SCENE) for body, head, is_sure in place_transfers(mentions) if not is_sure)
    for plural, singular in plural_nouns(mentions):
        if f"{plural}.n" in wordnet:
            yield from both_ways(f"{plural}(x)", f"{singular}(x)", SCENE)
    yield from _definitions(mentions, wordnet)
    yield from _attachments(mentions)
    yield from _counts(mentions)
    yield from _doers(mentions, wordnet)
    yield from _word_classes(mentions)
    yield from _companions(mentions)


def _definitions(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """Who skis is a skier, and a child that is called young is a toddler."""
    for word in mentions.words:
        suggested = _suggested(wordnet, word, mentions.pos(word))
        for found in (*glossed(wordnet, word, mentions.pos(word)), *suggested):
            is_stated = found.needs <= mentions.stated.keys()
            if word not in found.needs and (is_stated or VAGUE.isdisjoint(found.needs)):
                yield found


@lru_cache(maxsize=20_000)
def _suggested(wordnet: WordNetLexicon, predicate: str, pos: str) -> list[Rule]:
    return list(
        read_rules([line[1:] for line in gloss_lines(wordnet, predicate, pos) if line[0] == "~"], SCENE)
    )


def _attachments(mentions: Mentions) -> Iterator[Rule]:
    """Where two sentences hang one phrase on neighbouring words, a picture does not tell them apart."""
    phrases = [phrase for phrase in mentions.phrases if phrase[1] != "of"]
    for host, preposition, thing in phrases:
        deadline.check()
        if any(
            other.sentence != host.sentence
            and preposition in mentions.links.implied(said, "p")
            and not _fits(mentions, other, host)
            and _fits(mentions, other_thing, thing)
            for other, said, other_thing in phrases
        ) and not any(mentions.is_a(thing, kind) for kind in _WORN):
            named = " ".join(f"{word}(y)" for word in thing.words)
            own = " ".join(f"{word}(x)" for word in ([host.verb] if host.verb else host.words))
            for tie in _ties(mentions, host, preposition):
                yield rule(f"{preposition}(z,y) {named} {tie} {own}", f"{preposition}(x,y)", SCENE)


def _fits(mentions: Mentions, known: Mention, wanted: Mention) -> bool:
    if known.verb or wanted.verb:
        return bool(known.verb) and wanted.verb in mentions.links.implied(known.verb, "v")
    return all(mentions.is_a(known, word) for word in wanted.words)


def _ties(mentions: Mentions, host: Mention, preposition: str) -> Iterator[str]:
    """How the host, x, is tied to each neighbour, z, that might carry the phrase in its place."""
    is_place = preposition in PLACES or preposition in _PATHS
    for relation, _ in host.relations:
        if relation == SUBJECT and is_place:
            yield f"{SUBJECT}(x,z)"
            yield f"{SUBJECT}(x,s) {SUBJECT}(z,s)"
        elif relation != SUBJECT and (host.is_event or is_place):
            yield f"{relation}(x,z)"
    for other in mentions.all:
        for relation, target in other.relations:
            if target is host and (is_place or other.is_event):
                yield f"{relation}(z,x)"
                if is_place and not other.is_event:
                    yield f"{relation}(e,x) {SUBJECT}(e,z)"


def _counts(mentions: Mentions) -> Iterator[Rule]:
    """A man and a woman who do the same are two people who do it."""
    groups = [m for m in mentions.all if any(map(numeral_of, m.words))]
    for group in groups:
        deadline.check()
        nouns = [word for word in group.words if not numeral_of(word)]
        deeds: dict[tuple[int, str, str], list[Mention]] = {}
        for event in mentions.events:
            for doer in event.related(SUBJECT) if event.sentence != group.sentence else ():
                if all(mentions.is_a(doer, noun) for noun in nouns):
                    key = event.sentence, event.verb, " ".join(sorted(event.predicates()))
                    deeds.setdefault(key, []).append(doer)
        for (_, verb, _), found in deeds.items():
            doers = list(dict.fromkeys(found))
            if len(doers) > 1 and all(set(a.words) != set(b.words) for a, b in combinations(doers, 2)):
                body = " ".join(
                    f"{verb}(e{i}) {SUBJECT}(e{i},x{i}) " + " ".join(f"{word}(x{i})" for word in doer.words)
                    for i, doer in enumerate(doers)
                )
                total = " ".join(f"{word}(z)" for word in [*nouns, at_least(sum(map(_size, doers)))])
                yield rule(body, f"{total} {SUBJECT}(e0,z)", SCENE)


def _size(mention: Mention) -> int:
    return max((int(size) for word in mention.words if (size := size_of(word))), default=1)


def _doers(mentions: Mentions, wordnet: WordNetLexicon) -> Iterator[Rule]:
    """Who surfs is a surfer and a surfer surfs, and who plays chess a chess player."""
    for doer in mentions.all:
        for word in doer.words:
            for verb in wordnet.derivations(f"{word}.n") if word.endswith(("er", "or", "ist")) else ():
                if is_verb(verb) and verb != as_verb(word):
                    doing = f"{verb}(e) {SUBJECT}(e,x) person(x)"
                    yield rule(doing, f"{word}(x)", SCENE)
                    if verb in mentions.stated:
                        yield rule(f"{word}(x)", f"{verb}(e) {SUBJECT}(e,x) Now(e)", SCENE)
                    for compound in doer.words:
                        if is_compound(compound):
                            yield rule(
                                f"{doing} {OBJECT}(e,y) {lemma_of(compound)}(y)", f"{compound}(x)", SCENE
                            )


def _word_classes(mentions: Mentions) -> Iterator[Rule]:
    """One property as an adjective, a state, a participle or an adverb."""
    stated = mentions.stated
    for mention in mentions.all:
        for word in mention.words:
            if mention.has(SUBJECT) and not mention.verb:
                yield rule(f"{word}(x)", f"{word}(e) {SUBJECT}(e,x) Now(e)", SCENE)
            if word.endswith("ly"):
                for adjective in {word[:-2], word[:-3] + "y", word[:-1] + "e"} & stated.keys():
                    if mention.verb:
                        doing = f"{mention.verb}(e) {SUBJECT}(e,x)"
                        yield rule(f"{doing} {word}(e)", f"{adjective}(x)", SCENE)
                        yield rule(f"{doing} {adjective}(x)", f"{word}(e)", SCENE)
            verb = as_verb(lemmatise(word, "VBN")) if word.endswith(_PARTICIPLE_ENDINGS) else ""
            # A door that is being closed is not closed yet.
            if verb in stated and verb != as_verb(word) and not mentions.links.opposites(word, "p"):
                yield from both_ways(f"{verb}(e) {OBJECT}(e,x) Now(e)", f"{word}(x)", SCENE)
    for _, quality, event in mentions.phrases:
        if event.verb in _SEEMING:
            seeming = f"{event.verb}(e) {SUBJECT}(e,x) {quality}(x,e) Now(e)"
            yield from both_ways(seeming, f"{quality}(x)", SCENE)
        elif event.verb and mentions.pos(quality) == "a":  # painted red
            yield rule(f"{event.verb}(e) {quality}(x,e)", f"{quality}(x)", SCENE)


def _companions(mentions: Mentions) -> Iterator[Rule]:
    """Who dances with someone dances together with them; what is used while cutting is cut with."""
    has_with, has_use = "with" in mentions.stated, f"{as_verb('use')}" in mentions.stated
    for event in mentions.events if has_with else ():
        doing = f"{event.verb}(e) {SUBJECT}(e,x)"
        if any(mentions.is_a(other, "person") for other in event.related("with")):
            yield rule(f"{doing} person(x) with(e,y) person(y)", f"{SUBJECT}(e,y) together(e)", SCENE)
        if has_use and event.has("with"):
            using = f"{as_verb('use')}(f) {SUBJECT}(f,x) {OBJECT}(f,y) Now(f)"
            yield rule(f"{doing} {using}", "with(e,y)", SCENE)
            yield rule(f"{doing} with(e,y) artifact(y)", using, SCENE)

"""Rules that hold for whole classes of words, spelt out for the words of one problem."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from syllog.logic.vocabulary import COMPOUND_PREFIX, OBJECT, SUBJECT
from syllog.morphology import lemmatise
from syllog_prover.blocks import VERB, Argument, Statement, is_lexical
from syllog_prover.knowledge.links import Links, word_of
from syllog_prover.knowledge.rules import Rule

_PLACES = frozenset(
    [
        "in",
        "on",
        "at",
        "near",
        "by",
        "beside",
        "under",
        "over",
        "above",
        "below",
        "behind",
        "in_front_of",
        "inside",
        "outside",
        "amid",
        "among",
        "between",
        "on_top_of",
        "outdoors",
        "indoors",
    ]
)
# Their place is where something goes or is aimed, not where the doer is.
_AIMING = frozenset(
    [
        "look",
        "stare",
        "gaze",
        "glance",
        "point",
        "aim",
        "shoot",
        "fire",
        "throw",
        "knock",
        "bark",
        "smile",
        "laugh",
        "wave",
        "shout",
        "yell",
        "write",
        "draw",
        "paint",
        "work",
        "type",
        "tap",
        "talk",
        "speak",
        "call",
        "chew",
        "bite",
        "focus",
        "depend",
        "rely",
        "believe",
        "put",
        "place",
        "pour",
        "spread",
        "sprinkle",
        "drop",
        "turn",
        "switch",
        "try",
        "hit",
        "bang",
        "blow",
        "press",
        "pull",
        "push",
        "operate",
        "fill",
        "hand",
        "check",
    ]
)
_LIGHT_VERBS = ("do", "perform")


class _Uses:
    """Which predicates are said of the same thing within one sentence."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.groups: list[tuple[list[str], list[str]]] = []  # unary and binary predicates
        for statement in statements:
            found: dict[Argument, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
            for predicate, arguments in statement.block.all_atoms():
                if 0 < len(arguments) < 3:
                    found[arguments[0]][len(arguments) - 1].append(predicate)
            self.groups += found.values()

    def verbs(self) -> Iterator[tuple[str, list[str], list[str]]]:
        for unary, binary in self.groups:
            yield from ((word, unary, binary) for word in unary if word.endswith(VERB))


def transitive_verbs(statements: Iterable[Statement]) -> set[str]:
    return {verb for verb, _, binary in _Uses(list(statements)).verbs() if OBJECT in binary}


def instances(
    statements: Sequence[Statement], stated: Mapping[str, int], links: Links, with_english: bool
) -> Iterator[Rule]:
    uses = _Uses(statements)
    yield from _multiwords(uses, stated, links)
    if with_english:
        yield from _places(uses, stated)
        yield from _compounds(stated, links)
        yield from _verb_forms(uses, stated, links)


def _both_ways(one: str, other: str, source: str) -> list[Rule]:
    return [Rule(one, other, source), Rule(other, one, source)]


def _multiwords(uses: _Uses, stated: Mapping[str, int], links: Links) -> Iterator[Rule]:
    """ "Fire extinguisher" and "pick up" are single entries of a lexicon."""

    def is_entry(word: str, pos: str) -> bool:
        return word in links.multiwords or (links.wordnet is not None and f"{word}.{pos}" in links.wordnet)

    for unary, binary in uses.groups:
        for head in unary if len(unary) + len(binary) > 1 else ():
            word = word_of(head)
            if not head.endswith(VERB):
                for modifier in unary:
                    if is_entry(entry := f"{word_of(modifier).removeprefix(COMPOUND_PREFIX)}_{word}", "n"):
                        yield from _both_ways(f"{modifier}(x) {head}(x)", f"{entry}(x)", "wordnet")
                continue
            for particle in unary:
                if is_entry(entry := f"{word}_{particle}", "v"):
                    yield from _both_ways(f"{head}(e) {particle}(e)", f"{entry}{VERB}(e)", "wordnet")
            for preposition in binary if OBJECT not in binary else ():
                if is_entry(entry := f"{word}_{preposition}", "v"):
                    whole = f"{entry}{VERB}(e) {OBJECT}(e,y)"
                    yield from _both_ways(f"{head}(e) {preposition}(e,y)", whole, "wordnet")


def _places(uses: _Uses, stated: Mapping[str, int]) -> Iterator[Rule]:
    """Who sits in a park is in it, and who is in a park and reads, reads there."""
    places = sorted(_PLACES & stated.keys())
    of_things = {
        p for unary, binary in uses.groups if SUBJECT not in binary for p in unary + binary if p in _PLACES
    }
    for verb, unary, binary in uses.verbs() if places else ():
        if word_of(verb) in _AIMING:
            continue
        doing = f"{verb}(e) {SUBJECT}(e,x) Now(e)"
        for place in places:
            rest = ",y" * (stated[place] - 1)
            if place in unary + binary and (OBJECT not in binary or not rest):
                yield Rule(f"{doing} {place}(e{rest})", f"{place}(x{rest})", "grammar")
            if place in unary + binary and of_things:
                yield Rule(f"{doing} {place}(x{rest})", f"{place}(e{rest})", "grammar")


def _compounds(stated: Mapping[str, int], links: Links) -> Iterator[Rule]:
    """The wall of a garden is a garden wall. A plastic cup is plastic, however the word was tagged."""
    for compound in stated:
        if not compound.startswith(COMPOUND_PREFIX) or stated[compound] != 1:
            continue
        noun = compound.removeprefix(COMPOUND_PREFIX)
        if links.wordnet and noun in stated and f"{noun}.a" in links.wordnet:
            yield from _both_ways(f"{compound}(x)", f"{noun}(x)", "grammar")
        for preposition in ("of", "for"):
            if stated.get(preposition) == 2 and noun in stated:
                yield Rule(f"{preposition}(x,y) {noun}(y)", f"{compound}(x)", "grammar")
                yield Rule(f"{compound}(x)", f"{preposition}(x,y) {noun}(y)", "grammar")
        if f"make{VERB}" in stated and noun in stated:
            made = f"make{VERB}(e) {OBJECT}(e,x) of(e,y) {noun}(y)"
            yield Rule(made, f"{compound}(x)", "grammar")
            yield Rule(f"{compound}(x)", f"{made} Now(e) made(x)", "grammar")
        for adjective in (f"{noun}en", f"{noun}y", f"{noun}n"):
            if links.wordnet and adjective in stated and f"{adjective}.a" in links.wordnet:
                yield from _both_ways(f"{compound}(x)", f"{adjective}(x)", "grammar")


def _verb_forms(uses: _Uses, stated: Mapping[str, int], links: Links) -> Iterator[Rule]:
    """A verb beside its participle ("covered"), its act ("do a dance") and its doer ("surfer")."""
    verbs = {word_of(verb): verb for verb, _, _ in uses.verbs()}
    for predicate in stated if verbs and links.wordnet else ():
        if predicate.endswith(VERB) or stated[predicate] != 1 or not is_lexical(predicate):
            continue
        assert links.wordnet is not None
        stem = lemmatise(predicate, "VBN") if predicate.endswith(("ed", "en", "wn", "de", "ld", "lt")) else ""
        # A door that is being closed is not closed yet.
        if stem != predicate and stem in verbs and not links.opposites(predicate, "p"):
            yield Rule(f"{verbs[stem]}(e) {OBJECT}(e,x) Now(e)", f"{predicate}(x)", "grammar")
        if predicate.endswith("ing") and (doing := verbs.get(lemmatise(predicate, "VBG"))):
            yield from _both_ways(f"{doing}(e) {SUBJECT}(e,x) Now(e)", f"{predicate}(x)", "grammar")
        for related in links.wordnet.derivations(f"{predicate}.n"):
            if not related.endswith(VERB) or related[:-2] not in verbs:
                continue
            if predicate.endswith(("er", "or")) and predicate != related[:-2]:
                yield Rule(f"{related}(e) {SUBJECT}(e,x) Now(e) person(x)", f"{predicate}(x)", "wordnet")
            else:
                for light in (verbs[verb] for verb in _LIGHT_VERBS if verb in verbs):
                    yield from _both_ways(
                        f"{light}(e) {OBJECT}(e,y) {predicate}(y)", f"{related}(e)", "wordnet"
                    )

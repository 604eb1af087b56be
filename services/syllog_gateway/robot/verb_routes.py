"""The ways from a spoken verb to an example's: its class, a related one, WordNet, or the word vectors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from syllog_gateway.robot import words
from syllog_gateway.robot.catalogue import Catalogue, Pattern
from syllog_gateway.robot.clauses import Action
from syllog_gateway.robot.knowledge import Being, Knowledge
from syllog_gateway.robot.nouns import noun_of
from syllog_gateway.robot.phrases import Kind
from syllog_gateway.robot.roles import OBJECT, RECIPIENT
from syllog_gateway.robot.senses import CLASSES, MEMBERS, UNLISTED, ActionClass, Sense, senses_of

SYNONYM, NEAR, BROADER, NARROWER, WORDNET, ANALOGY = 0.1, 0.19, 0.22, 0.3, 0.25, 0.33
LOOSE, NAME, SWAPPED, PARTIAL, SPECIFIC = 0.09, 0.03, 0.03, 0.22, -0.14
# The cosines that a link must have in vector space too: one from WordNet, and one with no other support.
_CONFIRMED, _ALONE = 0.4, 0.68
_REVERSING = ("un", "de", "dis")


@dataclass(frozen=True, slots=True)
class Route:
    sense: Sense
    pattern: Pattern
    remoteness: float
    why: str

    @property
    def cost(self) -> float:
        swaps = self.sense.is_swapped + self.pattern.sense.is_swapped
        is_saying = bool(self.sense.nouns and self.pattern.sense.nouns)
        return self.remoteness + SWAPPED * swaps + PARTIAL * (not self.sense.is_whole) + SPECIFIC * is_saying


def _relatives(action: ActionClass) -> Iterator[tuple[str, float, str]]:
    yield action.name, SYNONYM, "is a synonym of"
    for other in CLASSES.values():
        if other.name in action.near or action.name in other.near:
            yield other.name, NEAR, "is close in meaning to"
        elif other.name in action.broader:
            yield other.name, BROADER, "is a way to"
        elif action.vague and action.name in other.broader:
            yield other.name, NARROWER, "is a general word for"


_RELATIVES = {action: list(_relatives(action)) for action in CLASSES.values()}


def routes_from(action: Action, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Route]:
    senses = senses_of(action)
    for sense in senses:
        yield from _listed(sense, catalogue)
    if not any(sense.nouns for sense in senses):
        yield from _unlisted(action, senses, catalogue, knowledge)
        for named in _named_by_noun(action, catalogue, knowledge):
            for sense in senses_of(named):
                yield from (
                    replace(one, remoteness=one.remoteness + NAME) for one in _listed(sense, catalogue)
                )


def is_reachable(verb: str, catalogue: Catalogue) -> bool:
    classes = (name for member in MEMBERS.get(verb, ()) for name, _, _ in _RELATIVES[member.action])
    return verb in catalogue.by_verb or any(name in catalogue.by_class for name in classes)


def _listed(sense: Sense, catalogue: Catalogue) -> Iterator[Route]:
    if sense.is_loose and not sense.is_whole:
        return
    if sense.action is UNLISTED:
        for pattern in catalogue.by_verb.get(sense.wording, ()):
            if pattern.sense.action is UNLISTED:
                yield _route(sense, pattern, 0.0, "")
        return
    for name, cost, link in _RELATIVES[sense.action]:
        for pattern in catalogue.by_class.get(name, ()):
            if pattern.sense.wording == sense.wording and name == sense.action.name:
                yield _route(sense, pattern, 0.0, "")
            elif not sense.action.apart and sense.is_loose + pattern.sense.is_loose + (cost > SYNONYM) < 2:
                yield _route(sense, pattern, cost + LOOSE * (sense.is_loose + pattern.sense.is_loose), link)


def _route(sense: Sense, pattern: Pattern, cost: float, link: str) -> Route:
    whose = "the skill's name" if pattern.is_name else f'the verb of "{pattern.example}"'
    why = (
        f'"{sense.wording}" {link} "{pattern.sense.wording}", {whose}'
        if link
        else f'"{sense.wording}" is {whose}'
    )
    return Route(sense, pattern, cost + NAME * pattern.is_name, why)


def _unlisted(
    action: Action, senses: list[Sense], catalogue: Catalogue, knowledge: Knowledge
) -> Iterator[Route]:
    """The classes settle how their own verbs relate. This is for pairs of which they lack one."""
    verb = action.verb
    if verb in catalogue.by_verb or verb in words.TOO_GENERAL:
        return
    entry = knowledge.entry((verb, "v"))
    literal = [sense for sense in senses if sense.action is UNLISTED]
    for other, patterns in catalogue.by_verb.items():
        if (verb in MEMBERS and other in MEMBERS) or other in entry.antonyms or _reverses(verb, other):
            continue
        if other in entry.synonyms:
            cost, floor, link = WORDNET, _CONFIRMED, "is in WordNet a synonym of"
        elif other in entry.hypernyms and other not in words.TOO_GENERAL - {"open", "close"}:
            cost, floor, link = WORDNET, _CONFIRMED, "is in WordNet a way to"
        elif other not in words.TOO_GENERAL and entry.domains:
            cost, floor, link = ANALOGY, _ALONE, "is used much like"
        else:
            continue
        if (knowledge.similarity(verb, other) or 0) < floor:
            continue
        if cost == ANALOGY and not _are_akin(verb, other, knowledge):
            continue
        for pattern in patterns:
            if pattern.sense.wording == other:
                yield from (_route(sense, pattern, cost, link) for sense in literal)


def _reverses(one: str, other: str) -> bool:
    return one.startswith(_REVERSING) != other.startswith(_REVERSING)


def _are_akin(verb: str, other: str, knowledge: Knowledge) -> bool:
    """Opposites are close in vector space too, so the two must share a synonym."""
    one, two = knowledge.entry((verb, "v")), knowledge.entry((other, "v"))
    are_opposed = one.synonyms.keys() & set(two.antonyms) or two.synonyms.keys() & set(one.antonyms)
    return not are_opposed and bool(verb in two.synonyms or one.synonyms.keys() & two.synonyms.keys())


def _named_by_noun(action: Action, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Action]:
    """ "Do an inspection of the rack" and "give the table a wipe"."""
    named = next((phrase for phrase in action.phrases if phrase.role == OBJECT), None)
    if (
        action.verb not in words.LIGHT_VERBS
        or not named
        or named.kind is not Kind.NOUN
        or noun_of(named).label
    ):
        return
    recipient = next((phrase for phrase in action.phrases if phrase.role == RECIPIENT), None)
    entry = knowledge.noun(named.word)
    if action.verb in ("give", "take", "have", "make"):
        is_to_thing = recipient and knowledge.being(recipient) not in (Being.PERSON, Being.NAME)
        if not is_to_thing and entry.domains[:1] not in (["act"], ["event"]):
            return
    patient = recipient or next((one for one in action.phrases if one.relation in ("of", "on")), None)
    rest = [phrase for phrase in action.phrases if phrase is not named]
    as_object = [
        replace(one, marker=(), relation="", role=OBJECT, on_noun=False) if one is patient else one
        for one in rest
    ]
    for verb in dict.fromkeys([named.head.lemma, *entry.verbs]):
        if is_reachable(verb, catalogue):
            yield from (Action(verb, named.head, tuple(phrases)) for phrases in (as_object, rest))

"""The ways from a spoken verb to an example's: its class, a related one, WordNet, or the word vectors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from syllog.meaning.phrases import (
    Kind,
    Role,
)
from syllog_robot import vocabulary
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.senses import (
    CLASSES,
    UNLISTED,
    Action,
    ActionClass,
    Sense,
    members_for,
    senses_of,
)
from syllog_robot.matching.knowledge import PEOPLE, Knowledge

SYNONYM, NEAR, BROADER, NARROWER = 0.1, 0.19, 0.22, 0.3
LOOSE, MANNER, NAME, SWAPPED, PARTIAL, SPECIFIC = 0.09, 0.15, 0.03, 0.03, 0.22, -0.14
# A link's strength is the cosine of its two verbs, plus what WordNet adds, less something for rare senses.
_LINKS = {
    "synonym": (0.35, "is in WordNet a synonym of"),
    "hypernym": (0.25, "is in WordNet a way to"),
    "hyponym": (0.03, "is in WordNet a general word for"),
}
_PER_RANK, _UNSUPPORTED = 0.035, 0.05
_WEAKEST, _ALIKE, _SURE = 0.48, 0.68, 0.87
_REVERSING = ("un", "de", "dis")


@dataclass(frozen=True, slots=True)
class Route:
    sense: Sense
    pattern: Pattern
    remoteness: float
    why: str
    is_guess: bool = False  # the verb says less than the skill's, so the nouns must say the rest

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
        yield from _unlisted(senses, catalogue, knowledge)
        yield from _by_manner(action, catalogue, knowledge)
        for named in _named_by_noun(action, catalogue, knowledge):
            for sense in senses_of(named):
                yield from (
                    replace(one, remoteness=one.remoteness + NAME) for one in _listed(sense, catalogue)
                )


def is_reachable(verb: str, catalogue: Catalogue) -> bool:
    classes = (name for member in members_for(verb) for name, _, _ in _RELATIVES[member.action])
    return verb in catalogue.verbs or any(name in catalogue.by_class for name in classes)


def _listed(sense: Sense, catalogue: Catalogue) -> Iterator[Route]:
    if sense.is_loose and not sense.is_whole:
        return
    if sense.action is UNLISTED:
        for pattern in catalogue.by_wording.get(sense.wording, ()):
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
    is_guess = bool(link) and (sense.is_loose or pattern.sense.is_loose or cost > BROADER)
    return Route(sense, pattern, cost + NAME * pattern.is_name, why, is_guess)


def _unlisted(senses: list[Sense], catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Route]:
    """The classes settle how their own verbs relate. This is for pairs of which they lack one."""
    listed = {sense.wording for sense in senses if sense.action is not UNLISTED and not sense.is_loose}
    for sense in senses:
        verb = sense.wording
        if sense.action is not UNLISTED or verb in catalogue.by_wording or verb in vocabulary.TOO_GENERAL:
            continue
        links = list(_in_wordnet(verb, catalogue, knowledge))
        if not links and not listed:
            links += _in_vector_space(verb, catalogue, knowledge)
        for other, strength, link in links:
            if strength >= _WEAKEST and not _are_opposites(verb, other, knowledge):
                for pattern in catalogue.by_wording[other]:
                    if pattern.sense.action is UNLISTED or verb not in listed:
                        yield _route(sense, pattern, SYNONYM + max(0, _SURE - strength), link)


def _in_wordnet(verb: str, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[tuple[str, float, str]]:
    """WordNet links rare senses too, so a link is only as strong as the two words' vectors are alike."""
    for word, relation, rarity in knowledge.verb(verb).neighbours:
        other = word.replace("_", " ")
        if other in catalogue.by_wording and (
            other not in vocabulary.TOO_GENERAL or other in ("open", "close")
        ):
            support, link = _LINKS[relation]
            yield other, (knowledge.similarity(verb, other) or 0) + support - _PER_RANK * rarity, link


def _in_vector_space(
    verb: str, catalogue: Catalogue, knowledge: Knowledge
) -> Iterator[tuple[str, float, str]]:
    """Opposites and rival methods are close there too, so the two must also share a synonym."""
    synonyms = knowledge.verb(verb).synonyms.keys()
    for other in catalogue.by_wording if synonyms else ():
        if other in vocabulary.TOO_GENERAL or (cosine := knowledge.similarity(verb, other) or 0) < _ALIKE:
            continue
        if synonyms & knowledge.verb(other).synonyms.keys():
            yield other, cosine - _UNSUPPORTED, "is used much like"


def _by_manner(action: Action, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Route]:
    """To amble to a place is to travel there."""
    if members_for(action.verb) or not any(phrase.relation == "to" for phrase in action.phrases):
        return
    for general in sorted(vocabulary.MANNERED.intersection(knowledge.verb(action.verb).hypernyms)):
        for sense in senses_of(replace(action, verb=general)):
            for route in _listed(sense, catalogue):
                why = f'"{action.verb}" is in WordNet a way to {general}; {route.why}'
                yield replace(route, remoteness=route.remoteness + MANNER, why=why)


def _are_opposites(verb: str, other: str, knowledge: Knowledge) -> bool:
    is_reversed = any(verb == prefix + other or other == prefix + verb for prefix in _REVERSING)
    return is_reversed or other.replace(" ", "_") in knowledge.verb(verb).antonyms


def _named_by_noun(action: Action, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Action]:
    """ "Do an inspection of the rack" and "give the table a wipe"."""
    named = next((phrase for phrase in action.phrases if phrase.role == Role.OBJECT), None)
    if (
        action.verb not in vocabulary.LIGHT_VERBS
        or not named
        or named.kind is not Kind.NOUN
        or named.noun.label
    ):
        return
    recipient = next((phrase for phrase in action.phrases if phrase.role == Role.RECIPIENT), None)
    entry = knowledge.noun(named.form)
    if action.verb in ("give", "take", "have", "make"):
        is_to_thing = recipient and knowledge.being(recipient) not in PEOPLE
        is_act = entry.domains[:1] in (["act"], ["event"]) or named.form.endswith(("ing", "ion"))
        if not is_to_thing and not is_act:
            return
    patient = recipient or next((one for one in action.phrases if one.relation in ("of", "on")), None)
    rest = [phrase for phrase in action.phrases if phrase is not named]
    direct = [one.as_object() if one is patient else one for one in rest]
    for verb in dict.fromkeys([named.head.lemma, *entry.verbs]):
        if is_reachable(verb, catalogue):
            yield from (Action(verb, named.head, tuple(phrases)) for phrases in (direct, rest))

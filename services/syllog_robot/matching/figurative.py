"""Nouns that make a figure of speech of a skill's own verb: "weigh the options", "raise your voice"."""

from statistics import fmean

from syllog.lexical import function_words
from syllog.meaning.phrases import (
    Phrase,
    Role,
)
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import Element
from syllog_robot.catalogue.senses import UNLISTED
from syllog_robot.matching.knowledge import PEOPLE, UNLIKE, Knowledge, noun_key
from syllog_robot.matching.verb_routes import Route

_PRODUCTS = frozenset({"artifact", "food", "plant", "substance"})
_THINGS = _PRODUCTS | {"animal", "body", "object", "person"}
_POINTERS = function_words.ANAPHORS | function_words.UNIVERSALS | vocabulary.DEPARTMENTS
_SENSES, _NEAREST = 3, 3
# The concreteness below which a noun is no place, and no object if it can also name a thing, or cannot.
_NO_PLACE, _NO_THING, _NEVER_A_THING = -0.25, -0.2, -0.105


def is_figurative(phrase: Phrase, element: Element, route: Route, knowledge: Knowledge) -> bool:
    noun, kind, action = phrase.noun, element.kind, route.pattern.sense.action
    domains = knowledge.noun(noun.word).domains
    if (
        not domains
        or noun.label
        or phrase.head.kind
        or noun.word in _POINTERS
        or knowledge.being(phrase) in PEOPLE
    ):
        return False
    if vocabulary.SLOT_KINDS.get(noun_key(noun.word)[0]) == "thing":
        return False
    if kind.name == "person" and "group" in domains[:_SENSES]:
        return False
    if element.role == Role.GOAL and kind.name == "place":
        return domains[0] not in _THINGS and _concreteness(noun.word, knowledge) < _NO_PLACE
    if element.role != Role.OBJECT or (kind.name == "noun" and _suits(noun.word, kind.noun, knowledge)):
        return False
    asks_for_thing = kind.name == "person" or (kind.name == "noun" and _is_thing(kind.noun, knowledge))
    if not asks_for_thing and (action is UNLISTED or action.abstract or kind.name == "noun"):
        return False
    if phrase.forms[0] == "your":  # what a robot has is made: "close your gripper", but not "your eyes"
        return not _PRODUCTS.intersection(domains[:1]) and kind.name != "place"
    if route.sense.wording == "make" and not _PRODUCTS.intersection(domains):
        return True
    if domains[0] in _THINGS:
        return False
    may_be_jargon = action is UNLISTED  # "incubate the culture"
    floor = _NO_THING if may_be_jargon or _THINGS.intersection(domains[:_SENSES]) else _NEVER_A_THING
    return _concreteness(noun.word, knowledge) < floor


def _suits(word: str, name: str, knowledge: Knowledge) -> bool:
    likeness = knowledge.likeness(word, name)
    return likeness is None or likeness >= UNLIKE or knowledge.is_a(word, [name])


def _is_thing(name: str, knowledge: Knowledge) -> bool:
    return bool(_THINGS.intersection(knowledge.noun(name).domains[:2]))


def _concreteness(word: str, knowledge: Knowledge) -> float:
    """How much nearer it lies to some concrete nouns than to some abstract ones."""
    concrete, abstract = (
        fmean(sorted(knowledge.similarity(word, anchor) or 0 for anchor in anchors)[-_NEAREST:])
        for anchors in (vocabulary.CONCRETE, vocabulary.ABSTRACTIONS)
    )
    return concrete - abstract if concrete else 1.0

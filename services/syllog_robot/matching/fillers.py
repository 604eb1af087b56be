"""How well a phrase suits a slot's name, or the words that an example spells out."""

from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.figurative import is_figurative
from syllog_robot.matching.knowledge import ALIKE, PEOPLE, UNLIKE, Being, Knowledge
from syllog_robot.matching.verb_routes import Route
from syllog_robot.speech import words
from syllog_robot.speech.nouns import Noun, noun_of
from syllog_robot.speech.phrases import Kind, Phrase, spelling
from syllog_robot.speech.roles import OBJECT

APT, DOUBTFUL, UNLIKELY = -0.14, 0.05, 0.25
# A verb that is further than this from the example's must make up for it with fitting nouns.
SAME_CLASS = 0.14


def filler_cost(phrase: Phrase, element: Element, route: Route, knowledge: Knowledge) -> float | None:
    """None where it cannot stand there at all."""
    if element.is_word:
        return -0.01 if _same_word(phrase.word, element.literal[0]) else None
    kind = element.kind
    if element.slot and kind.name == "text":
        return 0.0
    if kind.name == "state" and element.role == "state":
        return 0.0 if phrase.word in ("on", "off", "up", "down") else None
    if phrase.kind is not Kind.NOUN:
        return 0.0
    noun = noun_of(phrase)
    if len(noun.head) == 1 and not noun.label and noun.word in words.UNFINISHED:
        return None
    if len(phrase.tokens) == 1 and phrase.word in words.PARTICLES:  # "start over"
        return None
    is_gerund = phrase.form == "ng"
    is_none = noun.head and (phrase.words[0] in words.NEGATIONS or (noun.quantity == 0 and not noun.unit))
    if is_none or (is_gerund and not element.literal):
        return None
    if element.unit and noun.unit and (words.unit(spelling(noun.unit[0])) or ("", ""))[1] != element.unit:
        return None
    if element.literal:
        return _literal_cost(noun, element, knowledge)
    if kind.is_number or (element.unit and not element.count_slot):
        return _measure_cost(noun, element)
    if kind.name in ("direction", "time", "setting", "state"):
        return 0.0
    if len(phrase.tokens) == 1 and element.role == OBJECT and _is_adjective(phrase.word):
        return None  # "scan complete"
    if not noun.head:
        if noun.unit and (element.role == OBJECT or kind.name not in ("noun", "anything")):
            return None
        return DOUBTFUL * 2
    return _noun_cost(phrase, element, route, knowledge)


def _is_adjective(word: str) -> bool:
    is_participle = word.endswith("ed") and lemmatise(word, "VBN") != word
    return (
        (is_participle or is_known(word, "a"))
        and not is_known(word, "n")
        and word not in words.UNIVERSALS | words.ANAPHORS
    )


def _same_word(one: str, other: str) -> bool:
    return words.DIRECTIONS.get(one, one) == words.DIRECTIONS.get(other, other)


def _measure_cost(noun: Noun, element: Element) -> float | None:
    kind = element.kind
    if noun.quantity is None:
        return DOUBTFUL * 2 if kind.name in ("speed", "duration", "volume") and element.relation else None
    if noun.head and not noun.unit:
        return None
    if kind.is_measure and noun.dimension not in (None, kind.name, "share"):
        return None
    return DOUBTFUL * 2 * bool(noun.head) - 0.02 * (noun.dimension == kind.name)


def _literal_cost(noun: Noun, element: Element, knowledge: Knowledge) -> float | None:
    *modifiers, last = element.literal
    said = [
        words.usual_noun(spelling(token)) for token in (*noun.modifiers, *noun.head) if token.pos != "PRP$"
    ]
    wanted = words.usual_noun(last)
    if wanted not in said[-1 - len(noun.label) :] and wanted not in knowledge.noun(noun.word).synonyms:
        is_bare_id = element.slot and not noun.word and not noun.unit
        return DOUBTFUL if is_bare_id else None
    if noun.label and not element.slots and spelling(noun.label[-1]) not in element.literal:
        return None
    if not all(words.usual_noun(word) in said for word in modifiers):
        return None if len(said) > 1 else DOUBTFUL
    return APT + DOUBTFUL * bool(noun.numeral and not element.slots)


def _noun_cost(phrase: Phrase, element: Element, route: Route, knowledge: Knowledge) -> float | None:
    action, is_far = route.pattern.sense.action, route.remoteness > SAME_CLASS
    kind, being, is_object = element.kind, knowledge.being(phrase), element.role == OBJECT
    if is_figurative(phrase, element, route, knowledge):
        return None
    if being is Being.ABSTRACT and is_object and (action.handles or kind.name == "person"):
        if kind.name == "person" or (route.remoteness and not action.moves):
            return None
        return DOUBTFUL * 2 if action.moves else UNLIKELY
    if is_object and (phrase.word in ("left", "right") or (action.moves and phrase.word == "yourself")):
        return None
    if is_object and action.leads and being is Being.THING:
        return None if is_far else UNLIKELY
    if kind.name == "person":
        if being in PEOPLE:
            return APT if is_object and (action.leads or action.handles) else -0.04
        if being is Being.UNKNOWN:
            return 0.0
        if noun_of(phrase).label and not is_object:  # "bed 9" for whoever is in it
            return DOUBTFUL * 2
        return None if is_object and (action.handles or is_far) else UNLIKELY - DOUBTFUL
    if being in PEOPLE and is_object and (action.handles or is_far) and kind.name != "anything":
        return None if being is Being.PERSON else UNLIKELY - DOUBTFUL
    if kind.name == "place":
        return DOUBTFUL if being in PEOPLE else -0.02 * knowledge.is_a(noun_of(phrase).word, [kind.noun])
    return _likeness_cost(noun_of(phrase), kind.noun, route, knowledge) if kind.name == "noun" else 0.0


def _likeness_cost(noun: Noun, name: str, route: Route, knowledge: Knowledge) -> float:
    if not noun.word or noun.word in words.ANAPHORS | words.UNIVERSALS:
        return 0.0
    if knowledge.is_a(noun.word, [name]):
        return APT
    similarity = knowledge.likeness(noun.word, name)
    if similarity is None or similarity >= UNLIKE:
        return DOUBTFUL / 2 - (similarity or 0) / 5 * (1 + ((similarity or 0) >= ALIKE) / 4)
    could_be = noun.label or set(knowledge.noun(noun.word).domains) & set(knowledge.noun(name).domains)
    if route.is_guess or (route.remoteness > SAME_CLASS and not could_be):
        return UNLIKELY - similarity / 10
    return DOUBTFUL * (1 + bool(route.remoteness)) - similarity / 10

"""How well a phrase suits a slot's name, or the words that an example spells out."""

from syllog.lexical import function_words
from syllog.lexical.morphology import is_known, lemmatise
from syllog.lexical.units import parse_unit
from syllog.meaning.phrases import (
    Kind,
    Noun,
    Phrase,
    Role,
)
from syllog.meaning.quantities import CELSIUS, DEGREES, Unit
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import Element
from syllog_robot.matching.figurative import is_figurative
from syllog_robot.matching.knowledge import ALIKE, PEOPLE, PHYSICAL, UNLIKE, Being, Knowledge
from syllog_robot.matching.verb_routes import Route

APT, DOUBTFUL, UNLIKELY = -0.14, 0.05, 0.25
# A verb that is further than this from the example's must make up for it with fitting nouns.
SAME_CLASS = 0.14
_ROUGHLY = frozenset(("about", "around", "roughly", "approximately", "almost", "nearly"))
_BOUNDS = frozenset(("than", "least", "most", "over", "under", "above", "below", "max", "maximum", "minimum"))


def filler_cost(phrase: Phrase, element: Element, route: Route, knowledge: Knowledge) -> float | None:
    """None where it cannot stand there at all."""
    if element.is_word:
        return -0.01 if _same_word(phrase.form, element.literal[0]) else None
    kind = element.kind
    if element.slot and kind.name == "text":
        return 0.0
    if kind.name == "state" and element.role is Role.STATE:
        return 0.0 if phrase.form in ("on", "off", "up", "down") else None
    if phrase.kind is not Kind.NOUN:
        return 0.0
    noun = phrase.noun
    if (
        len(noun.head) == 1
        and not noun.label
        and not phrase.head.kind
        and noun.word in function_words.UNFINISHED
    ):
        return None
    if len(phrase.words) == 1 and phrase.form in function_words.PARTICLES:  # "start over"
        return None
    is_gerund = phrase.feature == "ng"
    is_none = noun.head and (
        phrase.forms[0] in function_words.NEGATIONS
        or (noun.amount and noun.amount.number == 0 and not noun.unit)
    )
    if is_none or (is_gerund and not element.literal):
        return None
    if element.unit and _has_other_unit(noun, element.unit):
        return None
    if noun.is_inexact and (noun.head or not noun.identifier or kind.is_number or kind.name == "setting"):
        return None
    if _is_bounded(phrase) or (
        _is_part(phrase) and not (element.count_slot and noun.unit) and not kind.is_number
    ):
        return None
    if _has_second_amount(noun):
        return None
    if element.literal:
        return _literal_cost(noun, element, knowledge)
    if element.count_slot and not noun.head:
        return _measure_cost(noun, Element(element.role, slot=element.count_slot))
    if kind.is_number or (element.unit and not element.count_slot):
        return _measure_cost(noun, element)
    if kind.name == "setting" and noun.head and noun.head[-1].kind and element.role is Role.OBJECT:
        return None
    if kind.name in ("direction", "time", "setting", "state"):
        return 0.0
    if kind.noun == "position" and not noun.head and noun.dimension in ("share", "degrees"):
        return 0.0
    if (
        len(phrase.words) == 1
        and element.role == Role.OBJECT
        and not phrase.head.kind
        and _is_adjective(phrase.form)
    ):
        return None  # "scan complete"
    if kind.name == "place" and phrase.head.pos == "JJ" and route.pattern.sense.action.name == "set":
        return None  # "set it to red"
    if not noun.head:
        is_tangible = kind.name == "noun" and not PHYSICAL.isdisjoint(knowledge.noun(kind.noun).domains[:1])
        if noun.unit and (
            element.role == Role.OBJECT or is_tangible or kind.name not in ("noun", "anything")
        ):
            return None
        return DOUBTFUL * 2
    return _noun_cost(phrase, element, route, knowledge)


def _is_bounded(phrase: Phrase) -> bool:
    """ "At least five", "more than two litres" and "about twenty bolts" are no one amount."""
    forms, noun = [word.form for word in phrase.spoken], phrase.noun
    if noun.numeral and noun.head and not noun.unit and not _ROUGHLY.isdisjoint(forms[:2]):
        return True
    return any(
        word.pos == "CD" and not _BOUNDS.isdisjoint(forms[max(index - 2, 0) : index])
        for index, word in enumerate(phrase.spoken)
    )


def _has_second_amount(noun: Noun) -> bool:
    """As where "25 seconds in five minutes" was parsed as one noun, but not as in "two 5 kg bags"."""
    stated = noun.measure.stated if noun.measure and not noun.unit else ()
    has_number = any(word.pos == "CD" and word not in stated for word in noun.modifiers)
    return has_number and (bool(noun.unit) or parse_unit(noun.word) is not None)


def _is_part(phrase: Phrase) -> bool:
    """ "Half of the soup" and "5 ml of tube 4" would be the whole of it to a skill that takes no amount."""
    noun = phrase.noun
    if not noun.head or phrase.role is not Role.OBJECT:
        return False
    is_particular = (
        bool(noun.label)
        or "the" in phrase.forms[1:]
        or (bool(noun.head[-1].kind) and any(map(str.isdigit, noun.head[-1].text)))
    )
    is_fraction = noun.amount is not None and not noun.unit and noun.amount.number.denominator > 1
    return is_particular and (is_fraction or bool(noun.unit))


def _has_other_unit(noun: Noun, unit: Unit) -> bool:
    said = noun.amount.unit if noun.amount else None
    if said is None:
        return bool(noun.unit) and vocabulary.usual_noun(noun.unit[0].form) != unit.symbol
    return said != unit and not (unit.base == DEGREES and said.base == CELSIUS and not said.offset)


def _is_adjective(word: str) -> bool:
    is_participle = word.endswith("ed") and lemmatise(word, "VBN") != word
    return (
        (is_participle or is_known(word, "a"))
        and not is_known(word, "n")
        and word not in function_words.UNIVERSALS | function_words.ANAPHORS
    )


def _same_word(one: str, other: str) -> bool:
    return function_words.DIRECTIONS.get(one, one) == function_words.DIRECTIONS.get(other, other)


def _measure_cost(noun: Noun, element: Element) -> float | None:
    kind = element.kind
    if noun.amount is None:
        if any(word.pos == "CD" for word in noun.modifiers):
            return None
        return DOUBTFUL * 2 if kind.name in ("speed", "duration", "volume") and element.relation else None
    if noun.head and not noun.unit:
        return None
    if kind.is_measure and noun.dimension not in (None, kind.name, "share"):
        return None
    if noun.dimension == "share" and kind.name in ("degrees", "duration", "mass"):
        return None
    is_slot_named = vocabulary.usual_noun(noun.word) == kind.noun  # "50% brightness"
    return DOUBTFUL * 2 * (bool(noun.head) and not is_slot_named) - 0.02 * (noun.dimension == kind.name)


def _literal_cost(noun: Noun, element: Element, knowledge: Knowledge) -> float | None:
    *modifiers, last = element.literal
    words = [word for word in (*noun.modifiers, *noun.head) if word.pos != "PRP$"]
    said = [vocabulary.usual_noun(part) for word in words for part in word.form.split()]
    wanted = vocabulary.usual_noun(last)
    if noun.head and noun.head[-1].kind and wanted in (*said, vocabulary.usual_noun(noun.word)):
        is_whole_name = said == [vocabulary.usual_noun(word) for word in element.literal]
        return APT if element.slots or is_whole_name else None
    if wanted not in said[-1 - len(noun.label) :] and wanted not in knowledge.noun(noun.word).synonyms:
        is_bare_id = element.slot and not noun.word and not noun.unit
        return DOUBTFUL if is_bare_id else None
    if noun.label and not element.slots and noun.label[-1].form not in element.literal:
        return None
    if not all(vocabulary.usual_noun(word) in said for word in modifiers):
        return None if len(said) > 1 else DOUBTFUL
    return APT


def _noun_cost(phrase: Phrase, element: Element, route: Route, knowledge: Knowledge) -> float | None:
    action, is_far = route.pattern.sense.action, route.remoteness > SAME_CLASS
    kind, being, is_object = element.kind, knowledge.being(phrase), element.role == Role.OBJECT
    if is_object and action.handles and _is_not_carried(phrase.noun, route, knowledge):
        return None
    is_owner = phrase.role is Role.OF and not phrase.marker and not phrase.noun.is_name
    if is_owner and (
        being is Being.ABSTRACT or knowledge.noun(phrase.noun.word).domains[:1] == ["attribute"]
    ):
        return None  # "colour temperature" is not the temperature of a colour
    if is_figurative(phrase, element, route, knowledge):
        return None
    if being is Being.ABSTRACT and is_object and (action.handles or kind.name == "person"):
        if kind.name == "person" or (route.remoteness and not action.moves):
            return None
        return DOUBTFUL * 2 if action.moves else UNLIKELY
    if is_object and (phrase.form in ("left", "right") or (action.moves and phrase.form == "yourself")):
        return None
    if is_object and action.leads and being is Being.THING:
        return None if is_far else UNLIKELY
    if kind.name == "person":
        if being in PEOPLE:
            return APT if is_object and (action.leads or action.handles) else -0.04
        if being is Being.UNKNOWN:
            return 0.0
        if phrase.noun.label and not is_object:  # "bed 9" for whoever is in it
            return DOUBTFUL * 2
        return None if is_object and (action.handles or is_far) else UNLIKELY - DOUBTFUL
    if being in PEOPLE and is_object and (action.handles or is_far) and kind.name != "anything":
        return None if being is Being.PERSON else UNLIKELY - DOUBTFUL
    if kind.name == "place":
        return DOUBTFUL if being in PEOPLE else -0.02 * knowledge.is_a(phrase.noun.word, [kind.noun])
    return _likeness_cost(phrase.noun, kind.noun, route, knowledge) if kind.name == "noun" else 0.0


def _is_not_carried(noun: Noun, route: Route, knowledge: Knowledge) -> bool:
    """To take a pulse is to measure it, and to give 2 mg of a drug is to administer it."""
    verb, is_own_verb = route.sense.wording, not route.remoteness
    is_dose = noun.dimension in ("mass", "volume") and knowledge.is_a(noun.word, ["drug"])
    is_reading = noun.word in vocabulary.READINGS and not noun.head[-1].kind
    return is_reading or (verb == "give" and is_dose and not is_own_verb)


def _likeness_cost(noun: Noun, name: str, route: Route, knowledge: Knowledge) -> float:
    if not noun.word or noun.word in function_words.ANAPHORS | function_words.UNIVERSALS:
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

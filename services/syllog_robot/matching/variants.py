"""Other shapes of a command that say the same, and the routes of one that has no verb."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from syllog.lexical.amounts import parse_quantity
from syllog.lexical.morphology import is_known
from syllog.meaning.phrases import Kind, Noun, Phrase, Phrases, Role, Words, words_of
from syllog_robot import vocabulary
from syllog_robot.catalogue.catalogue import Catalogue, Pattern
from syllog_robot.catalogue.senses import Action, Sense, particle_variants, with_measure_as_goal
from syllog_robot.matching.knowledge import PEOPLE, Knowledge
from syllog_robot.matching.verb_routes import Route

_VERBLESS = 0.05
_ENDS = (Role.GOAL, Role.PLACE, Role.RECIPIENT, Role.FOR, Role.MEASURE)


def shapes_of(action: Action, catalogue: Catalogue, knowledge: Knowledge) -> Iterator[Action]:
    """The action itself first. Then "the lamp brightness" as "the brightness of the lamp", and the like."""
    for shape in (action, *_compounded(action, knowledge)):
        yield shape
        for index, phrase in enumerate(shape.phrases):
            if phrase.kind is Kind.NOUN and (parts := _apart(phrase, catalogue)):
                yield replace(shape, phrases=(*shape.phrases[:index], *parts, *shape.phrases[index + 1 :]))


def _compounded(action: Action, knowledge: Knowledge) -> Iterator[Action]:
    """In "get kitchen lights" the name may have been parsed as the one who is to get them."""
    for index, (name, other) in enumerate(pairwise(action.phrases)):
        is_bare = other.role is Role.OBJECT and other.words == other.noun.modifiers + other.noun.head
        if name.role is Role.RECIPIENT and is_bare and knowledge.being(name) not in PEOPLE:
            noun = replace(other.noun, modifiers=name.noun.modifiers + name.noun.head + other.noun.modifiers)
            joined = replace(other, words=name.words + other.words, noun=noun)
            yield replace(action, phrases=(*action.phrases[:index], joined, *action.phrases[index + 2 :]))


def _apart(phrase: Phrase, catalogue: Catalogue) -> Phrases:
    """A noun that some example spells out, its owner, and any number after it."""
    noun = phrase.noun
    words = noun.modifiers + noun.head[: len(noun.head) - len(noun.label)]
    places = [
        place for place, word in enumerate(words) if vocabulary.usual_noun(word.form) in catalogue.literals
    ]
    if not places or noun.numeral or places[-1] not in (0, len(words) - 1):
        return ()
    literal = words[places[-1]]
    owner = tuple(word for word in words if word is not literal and word.pos not in ("POS", "PRP$"))
    if owner and not (owner[-1].kind or owner[-1].pos.startswith("NN") or owner[-1].pos == "CD"):
        return ()
    parts = [replace(phrase, words=(literal,), head=literal, noun=Noun((literal,)))]
    if owner:
        parts.append(Phrase(Kind.NOUN, owner, owner[-1], relation="of", role=Role.OF, noun=_owner(owner)))
    if noun.label and (amount := parse_quantity(noun.identifier)):  # "volume 30"
        level = Noun(numeral=noun.label, amount=amount)
        parts.append(Phrase(Kind.NOUN, noun.label, noun.label[-1], role=Role.MEASURE, noun=level))
    elif noun.label:
        return ()
    return tuple(parts) if len(parts) > 1 else ()


def _owner(words: Words) -> Noun:
    last = words[-1]
    if last.pos == "CD" and len(words) > 1:  # "the room 2 lights"
        return Noun(words[-2:], words[:-2], label=(last,), identifier=last.form)
    is_name = all(word.pos == "NNP" and not word.kind for word in words)
    cut = 0 if is_name else len(words) - 1
    is_name |= bool(last.kind) or not is_known(last.lemma, "n")
    return Noun(words[cut:], words[:cut], is_name=is_name, is_plural=last.pos == "NNS")


def verbless_routes(action: Action, catalogue: Catalogue) -> Iterator[Route]:
    """With no verb to go by, the phrases must say where to, how much or which way, or name the skill."""
    shapes = dict.fromkeys([*particle_variants(action.phrases), with_measure_as_goal(action.phrases)])
    for phrases in shapes:
        has_recipient = any(phrase.role is Role.RECIPIENT for phrase in phrases)
        if not has_recipient and any(_points(phrase, catalogue) for phrase in phrases):
            roles = {phrase.role for phrase in phrases}
            said = {vocabulary.usual_noun(part) for word in words_of(phrases) for part in word.form.split()}
            for pattern in (one for one in catalogue.verbless if _may_fit(one, roles, said, len(phrases))):
                sense = Sense(pattern.sense.action, "", phrases)
                yield Route(
                    sense, pattern, _VERBLESS, f'it has no verb, and the shape of "{pattern.example}"'
                )


def _may_fit(pattern: Pattern, roles: set[Role], said: set[str], count: int) -> bool:
    """A quick test, since every example is a candidate. With no verb, its prepositions must be there too."""
    needed = [one for one in pattern.elements if not one.is_optional and not one.is_word]
    needed = [one for one in needed if one.literal or one.slot in pattern.required]
    return (
        len(needed) <= count
        and (Role.GOAL not in roles or any(one.role in _ENDS for one in pattern.elements))
        and all(
            vocabulary.usual_noun(one.literal[-1]) in said for one in needed if one.literal and not one.slots
        )
        and all(one.role in roles for one in needed if one.role in (Role.SOURCE, Role.WITH))
    )


def _points(phrase: Phrase, catalogue: Catalogue) -> bool:
    return (
        phrase.role in (Role.GOAL, Role.MEASURE, Role.DIRECTION, Role.FOR, Role.SOURCE)
        or phrase.form in ("on", "off", "open", "shut")
        or vocabulary.usual_noun(phrase.noun.word) in catalogue.literals
    )

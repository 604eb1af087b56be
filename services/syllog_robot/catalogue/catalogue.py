"""A controller's skills, read once into the verb senses and slots that commands are fitted to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock

from cachetools import LRUCache, cached

from syllog import deadline
from syllog.lexical import function_words
from syllog.lexical.morphology import is_known
from syllog.meaning.phrases import (
    Kind,
    Role,
    Word,
)
from syllog.models.robot import Skill
from syllog_robot import vocabulary
from syllog_robot.catalogue.examples import (
    MAX_SLOTS,
    Element,
    action_of,
    element_of,
    is_imperative,
    is_irregular,
    pieces_of,
    slots_of,
)
from syllog_robot.catalogue.mistakes import likely_mistakes
from syllog_robot.catalogue.senses import MEMBERS, UNLISTED, Action, Sense, particle_variants, senses_of
from syllog_robot.catalogue.slot_kinds import SLOT, slot_kind, split_name
from syllog_robot.catalogue.verbatim import Verbatim

_EXAMPLES_KEPT = 25_000  # over all prepared catalogues


@dataclass(frozen=True, slots=True)
class Pattern:
    skill: str
    example: str
    sense: Sense
    elements: tuple[Element, ...]
    required: tuple[str, ...]
    needs_a_slot: bool
    is_name: bool = False  # its verb is the skill's name, not the example's


@dataclass
class Catalogue:
    by_class: dict[str, list[Pattern]] = field(default_factory=lambda: defaultdict(list))
    by_wording: dict[str, list[Pattern]] = field(default_factory=lambda: defaultdict(list))
    by_skill: dict[str, list[Pattern]] = field(default_factory=dict)
    verbless: list[Pattern] = field(default_factory=list)  # each example with its verb left out
    literals: set[str] = field(default_factory=set)  # the nouns that examples spell out
    warnings: list[str] = field(default_factory=list)
    verbs: set[str] = field(default_factory=set)
    verbatim: list[Verbatim] = field(default_factory=list)
    has_free_words: bool = False  # a slot for a message, or an "and" between slots

    def pattern(self, skill: str, example: str) -> Pattern:
        """The example's likeliest reading: "pick up {load}" has an object, and no path."""
        readings = (one for one in self.by_skill[skill] if one.example == example and not one.is_name)
        return max(readings, key=lambda one: any(element.role is Role.OBJECT for element in one.elements))


def prepare(skills: Sequence[Skill]) -> Catalogue:
    return _prepare(tuple((skill.name, *skill.examples) for skill in skills))


@cached(LRUCache(_EXAMPLES_KEPT, getsizeof=lambda catalogue: 20 + len(catalogue.verbless)), lock=Lock())
def _prepare(skills: tuple[tuple[str, ...], ...]) -> Catalogue:
    catalogue = Catalogue()
    examples_of: dict[str, list[str]] = defaultdict(list)
    for name, *examples in skills:
        examples_of[name] += examples
    for name, examples in examples_of.items():
        pieces = {example: pieces_of(name, example) for example in examples}
        patterns = list(
            _patterns(name, {text: found for text, found in pieces.items() if is_imperative(found)})
        )
        for pattern in patterns:
            catalogue.by_class[pattern.sense.action.name].append(pattern)
            catalogue.by_wording[pattern.sense.wording].append(pattern)
            catalogue.verbs.add(pattern.sense.wording.split()[0])
            catalogue.has_free_words |= any(one.takes_free_words for one in pattern.elements)
        verbless = list(_verbless(name, pieces, patterns))
        catalogue.verbless += verbless
        catalogue.by_skill[name] = patterns + verbless
        catalogue.literals |= {
            vocabulary.usual_noun(element.literal[-1])
            for pattern in verbless
            for element in pattern.elements
            if element.literal and not element.is_word
        }
        placed = {slot for pattern in patterns for element in pattern.elements for slot in element.slots}
        catalogue.verbatim += [
            Verbatim.of(name, example, found)
            for example, found in pieces.items()
            if not is_imperative(found) or is_irregular(found) or not placed.issuperset(slots_of(example))
        ]
    catalogue.warnings = list(likely_mistakes(skills))
    return catalogue


def _patterns(skill: str, examples: dict[str, list[Word]]) -> Iterator[Pattern]:
    slots = [slots_of(example) for example in examples]
    required = tuple(name for name in (slots[0] if slots else ()) if all(name in some for some in slots))
    actions = {example: action_of(words) for example, words in examples.items()}
    readings = [(example, sense, False) for example, action in actions.items() for sense in _senses(action)]
    for example, action in actions.items():
        named = _named(skill, action, [sense for text, sense, _ in readings if text == example])
        readings += [(example, sense, True) for sense in named]
    shapes = [tuple(map(element_of, sense.phrases)) for _, sense, _ in readings]
    for (example, sense, is_name), elements in zip(readings, shapes, strict=True):
        deadline.check()
        kin = [shape for (_, other, _), shape in zip(readings, shapes, strict=True) if _is_kin(sense, other)]
        yield Pattern(skill, example, sense, _pooled(elements, kin), required, all(slots), is_name)


def _verbless(skill: str, examples: dict[str, list[Word]], patterns: Sequence[Pattern]) -> Iterator[Pattern]:
    slots = [slots_of(example) for example in examples]
    required = tuple(name for name in slots[0] if all(name in some for some in slots))
    actions = {
        example: action_of(words if is_imperative(words) else [Word(""), *words])
        for example, words in examples.items()
    }
    for example, action in actions.items():
        roles = (one.role for pattern in patterns if pattern.example == example for one in pattern.elements)
        if Role.OBJECT in roles:  # the "off" of "switch off {device}" is then a particle
            actions[example] = replace(action, phrases=list(particle_variants(action.phrases))[-1])
    shapes = [tuple(map(element_of, action.phrases)) for action in actions.values()]
    for (example, action), elements in zip(actions.items(), shapes, strict=True):
        deadline.check()
        classes = (one.sense.action for one in patterns if one.example == example and not one.is_name)
        sense = Sense(next(classes, UNLISTED), action.verb, action.phrases)
        yield Pattern(skill, example, sense, _pooled(elements, shapes), required, all(slots))


def _is_kin(one: Sense, other: Sense) -> bool:
    return one.is_swapped == other.is_swapped


def _senses(action: Action) -> list[Sense]:
    """The readings that take in most of the example's own words."""
    found = senses_of(action)
    is_about_people = any(
        phrase.role == Role.OBJECT
        and phrase.head.pos == SLOT
        and slot_kind(phrase.head.text).name == "person"
        for phrase in action.phrases
    )
    listed = [sense for sense in found if sense.action is not UNLISTED and sense.is_whole]
    longest = max((_length(sense) for sense in listed if not sense.is_loose), default=0)
    listed = [sense for sense in listed if _length(sense) >= longest]
    # What "check the pulse" does to its object is clear enough for any class to say it.
    is_spelt_out = action.verb not in vocabulary.LIGHT_VERBS and any(
        phrase.role == Role.OBJECT and phrase.head.pos != SLOT for phrase in action.phrases
    )
    firm = [one for one in listed if not one.is_loose or (is_about_people and one.action.leads)]
    if firm and is_spelt_out:
        firm = listed
    if firm:
        phrasal = [sense for sense in found if sense.action is UNLISTED and _length(sense) > longest]
        return [replace(sense, is_loose=False) for sense in firm] + phrasal
    return [sense for sense in found if sense.action is UNLISTED] + listed


def _length(sense: Sense) -> int:
    """A particle that the class needs counts as part of the verb: "turn on" is no turning."""
    needed = {word for group in sense.action.needs for word in group}
    has_particle = any(
        (one.kind is Kind.WORD and one.form in needed) or one.role == Role.STATE for one in sense.phrases
    )
    return max(sense.wording.count(" "), has_particle)


def _named(skill: str, action: Action, own: Sequence[Sense]) -> list[Sense]:
    """A skill called "navigate" answers to that verb, whatever its examples say."""
    words = [Word(word, word, "NN") for word in split_name(skill)]
    if not words or (words[0].text not in MEMBERS and not is_known(words[0].text, "v")):
        return []
    name = action_of(words)
    if name.verb == action.verb and not name.phrases:
        return []
    found = []
    for sense in own:
        has_slots = any(element_of(phrase).slots for phrase in sense.phrases)
        is_plain = all(
            phrase.kind is Kind.WORD and phrase.form in function_words.PARTICLES for phrase in name.phrases
        )
        if not has_slots or (is_plain and name.verb != action.verb):
            rest = sense.phrases if has_slots else ()
            found += _senses(replace(name, phrases=name.phrases + rest))
    return [sense for sense in found if not sense.is_loose]


def _counted(element: Element, like: Element) -> Element:
    return replace(element, count_slot=like.count_slot, is_measured=like.is_measured, unit=like.unit)


def _pooled(own: Sequence[Element], shapes: Sequence[Sequence[Element]]) -> tuple[Element, ...]:
    """An example's elements, and the slots that only the skill's other examples show."""
    elements = list(own)
    for other in (element for shape in shapes for element in shape if element.slot):
        known = {name for element in elements for name in element.slots}
        taken = {Role.OBJECT, Role.STATE} | {one.role for one in own if one.role in (Role.GOAL, Role.SOURCE)}
        if other.slot not in known and other.role not in taken and len(known) < MAX_SLOTS:
            elements.append(replace(other, is_optional=True))
        elif other.count_slot and other.count_slot not in known:
            elements = [_counted(one, other) if one.slot == other.slot else one for one in elements]
    return tuple(elements)

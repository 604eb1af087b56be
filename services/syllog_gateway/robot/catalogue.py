"""A controller's skills, read once into the verb senses and slots that commands are fitted to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, zip_longest

from syllog.ccg.tree import Token
from syllog.errors import InvalidInput
from syllog.models.robot import Skill
from syllog.morphology import is_known, lemmatise
from syllog_gateway.robot import words
from syllog_gateway.robot.clauses import Action
from syllog_gateway.robot.phrases import SLOT, Kind, Phrase, single, spelling
from syllog_gateway.robot.roles import (
    DIRECTION,
    GOAL,
    MEASURE,
    OBJECT,
    PLACE,
    RECIPIENT,
    SOURCE,
    TIME,
    VALUE,
    role_of,
)
from syllog_gateway.robot.senses import MEMBERS, UNLISTED, Sense, senses_of
from syllog_gateway.robot.slot_kinds import SlotKind, slot_kind, split_name
from syllog_gateway.robot.verbatim import Verbatim

MAX_SLOTS = 8
_NO_VERBS = words.SUBORDINATORS | words.NEGATIONS | words.SPEAKERS | {"i", "can", "be", "is", "are"}
_PIECE = re.compile(r"\{[^{}]*\}|'s\b|[%°]|\w+(?:['-](?!s\b)\w+)*")
_COURTESY = re.compile(r"^(?:robot,|(?:can|could|will|would) you\b)|\bplease\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Element:
    """One phrase of an example: a slot, or words that are spelt out, or both ("room {number}")."""

    role: str
    relation: str = ""
    slot: str = ""
    literal: tuple[str, ...] = ()
    is_word: bool = False  # the literal is a particle or adverb
    unit: str = ""
    count_slot: str = ""  # "{quantity} {item}"
    is_measured: bool = False  # "{amount} of {liquid}"
    modifier_slot: str = ""  # "the {colour} light"
    is_optional: bool = False  # it is from another example of the skill, or implied

    @property
    def kind(self) -> SlotKind:
        return slot_kind(self.slot)

    @property
    def takes_free_words(self) -> bool:
        return self.kind.name == "text" or self.role == "and"

    @property
    def slots(self) -> list[str]:
        return [name for name in (self.count_slot, self.modifier_slot, self.slot) if name]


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
    verbs: set[str] = field(default_factory=set)
    verbatim: list[Verbatim] = field(default_factory=list)
    has_free_words: bool = False  # a slot for a message, or an "and" between slots


def prepare(skills: Sequence[Skill]) -> Catalogue:
    return _prepare(tuple((skill.name, *skill.examples) for skill in skills))


@lru_cache(maxsize=16)
def _prepare(skills: tuple[tuple[str, ...], ...]) -> Catalogue:
    catalogue = Catalogue()
    examples_of: dict[str, list[str]] = defaultdict(list)
    for name, *examples in skills:
        examples_of[name] += examples
    for name, examples in examples_of.items():
        pieces = {example: _pieces(name, example) for example in examples}
        patterns = list(_patterns(name, {text: found for text, found in pieces.items() if _has_verb(found)}))
        for pattern in patterns:
            catalogue.by_class[pattern.sense.action.name].append(pattern)
            catalogue.by_wording[pattern.sense.wording].append(pattern)
            catalogue.verbs.add(pattern.sense.wording.split()[0])
            catalogue.has_free_words |= any(one.takes_free_words for one in pattern.elements)
        placed = {slot for pattern in patterns for element in pattern.elements for slot in element.slots}
        catalogue.verbatim += [
            Verbatim.of(name, example, found)
            for example, found in pieces.items()
            if not _has_verb(found) or _is_irregular(found) or not placed.issuperset(slots_of(example))
        ]
    return catalogue


def _pieces(skill: str, example: str) -> list[Token]:
    def refuse(problem: str) -> InvalidInput:
        advice = 'write it like "bring {object} to {destination}"'
        return InvalidInput("bad_example", f"skill {skill!r}: the example {example!r} {problem}; {advice}")

    if re.search(r"[{}]|<\w+>|\[\w+\]|\$\w", re.sub(r"\{[^{}]*\}", "", example)):
        raise refuse("has a slot that is not in one pair of braces")
    tokens = [
        Token(match[0][1:-1].strip(), "", SLOT, *match.span())
        if match[0][0] == "{"
        else Token(match[0].lower(), match[0].lower(), "NN", *match.span())
        for match in _PIECE.finditer(_COURTESY.sub("", example.replace("’", "'")))
    ]
    slots = [token.word for token in tokens if token.pos == SLOT]
    if len(slots) == len(tokens):
        raise refuse("has no word outside its slots")
    if "" in slots or len(set(slots)) < len(slots) or len(slots) > MAX_SLOTS:
        raise refuse(f"needs a different name for each slot, and at most {MAX_SLOTS} slots")
    while len(tokens) > 1 and tokens[0].word.endswith("ly") and not is_known(tokens[0].word, "v", "n"):
        del tokens[0]
    return tokens


def _has_verb(tokens: Sequence[Token]) -> bool:
    first = tokens[0].word
    if tokens[0].pos == SLOT or first in _NO_VERBS or first.endswith("n't"):
        return False
    return first in MEMBERS or is_known(first, "v") or not is_known(first, "n", "a")


def _is_irregular(tokens: Sequence[Token]) -> bool:
    """Whether it has a second clause, a slot after free words, or coordinates."""
    slots = [token.word for token in tokens if token.pos == SLOT]
    has_clause = any(
        token.pos != SLOT and token.word in ("and", "then", "is", "are") and after.pos != SLOT
        for token, after in pairwise(tokens)
    )
    return has_clause or {"x", "y"} <= set(slots) or any(slot_kind(one).name == "text" for one in slots[:-1])


def slots_of(example: str) -> list[str]:
    return [name.strip() for name in re.findall(r"\{([^{}]*)\}", example)]


def _patterns(skill: str, examples: dict[str, list[Token]]) -> Iterator[Pattern]:
    slots = [slots_of(example) for example in examples]
    required = tuple(name for name in (slots[0] if slots else ()) if all(name in some for some in slots))
    actions = {example: _action(tokens) for example, tokens in examples.items()}
    readings = [(example, sense, False) for example, action in actions.items() for sense in _senses(action)]
    for example, action in actions.items():
        named = _named(skill, action, [sense for text, sense, _ in readings if text == example])
        readings += [(example, sense, True) for sense in named]
    shapes = [tuple(map(_element, sense.phrases)) for _, sense, _ in readings]
    for (example, sense, is_name), elements in zip(readings, shapes, strict=True):
        kin = [shape for (_, other, _), shape in zip(readings, shapes, strict=True) if _is_kin(sense, other)]
        yield Pattern(skill, example, sense, _pooled(elements, kin), required, all(slots), is_name)


def _is_kin(one: Sense, other: Sense) -> bool:
    return one.is_swapped == other.is_swapped


def _senses(action: Action) -> list[Sense]:
    """The readings that take in most of the example's own words."""
    found = senses_of(action)
    is_about_people = any(
        phrase.role == OBJECT and phrase.head.pos == SLOT and slot_kind(phrase.head.word).name == "person"
        for phrase in action.phrases
    )
    listed = [sense for sense in found if sense.action is not UNLISTED and sense.is_whole]
    longest = max((_length(sense) for sense in listed if not sense.is_loose), default=0)
    listed = [sense for sense in listed if _length(sense) >= longest]
    # What "check the pulse" does to its object is clear enough for any class to say it.
    is_spelt_out = action.verb not in words.LIGHT_VERBS and any(
        phrase.role == OBJECT and phrase.head.pos != SLOT for phrase in action.phrases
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
        (one.kind is Kind.WORD and one.word in needed) or one.role == "state" for one in sense.phrases
    )
    return max(sense.wording.count(" "), has_particle)


def _named(skill: str, action: Action, own: Sequence[Sense]) -> list[Sense]:
    """A skill called "navigate" answers to that verb, whatever its examples say."""
    tokens = [Token(word, word, "NN") for word in split_name(skill)]
    if not tokens or (tokens[0].word not in MEMBERS and not is_known(tokens[0].word, "v")):
        return []
    name = _action(tokens)
    if name.verb == action.verb and not name.phrases:
        return []
    found = []
    for sense in own:
        has_slots = any(_element(phrase).slots for phrase in sense.phrases)
        is_plain = all(phrase.kind is Kind.WORD and phrase.word in words.PARTICLES for phrase in name.phrases)
        if not has_slots or (is_plain and name.verb != action.verb):
            rest = sense.phrases if has_slots else ()
            found += _senses(replace(name, phrases=name.phrases + rest))
    return [sense for sense in found if not sense.is_loose]


def _action(tokens: Sequence[Token]) -> Action:
    verb, *rest = tokens
    if verb.word in ("start", "begin") and rest and rest[0].word.endswith("ing") and rest[0].pos != SLOT:
        verb, *rest = rest
        verb = replace(verb, word=lemmatise(verb.word, "VBG"))
    phrases: list[Phrase] = []
    marker: list[Token] = []
    run: list[Token] = []

    def flush() -> None:
        phrases.extend(_phrases(marker, run))
        marker.clear()
        run.clear()

    for token, following in zip_longest(rest, rest[1:]):
        word = "" if token.pos == SLOT else token.word
        is_last = following is None or (following.pos != SLOT and following.word in words.ROLES)
        if run and run[-1].word in words.REGIONS and word == "of" and marker:
            marker += [*run, token]
            run.clear()
        elif word in words.ROLES or word in ("that", "and", "if", "whether"):
            if run or " ".join([*map(spelling, marker), word]) not in words.ROLES:
                flush()
            marker.append(token)
        elif not run and (word in words.PARTICLES | words.ASIDES - words.PLACES or word in words.DIRECTIONS):
            if marker and word in words.DIRECTIONS and not is_last:
                run.append(token)
            else:
                flush()
                phrases.append(_particle(token))
        elif run and run[-1].pos == SLOT and is_last and not words.unit(word) and _is_particle(word):
            flush()
            phrases.append(_particle(token))
        else:
            run.append(token)
    flush()
    return Action(verb.word, verb, tuple(_joined(phrases)))


def _is_particle(word: str) -> bool:
    return (
        word in words.PARTICLES
        or word in words.DIRECTIONS
        or word in words.ASIDES
        or word in ("open", "shut", "know", "steady", "halfway")
        or (word.endswith("ly") and not is_known(word, "n"))
    )


def _particle(token: Token) -> Phrase:
    return replace(single(Kind.WORD, token), role=DIRECTION if token.word in words.DIRECTIONS else "")


def _phrases(marker: Sequence[Token], run: Sequence[Token]) -> list[Phrase]:
    """What stands between two prepositions: one noun, or several as in "{person} {object}"."""
    if not run:
        return [_particle(token) for token in marker]
    groups: list[list[Token]] = [[]]
    for token in run:
        if groups[-1] and _starts_noun(groups[-1], token):
            groups.append([])
        groups[-1].append(token)
    found = [Phrase(Kind.NOUN, tuple(group), group[-1]) for group in groups]
    relation = " ".join(map(spelling, marker))
    found[0] = replace(found[0], marker=tuple(marker), relation=relation)
    found = [replace(phrase, role=_role(phrase, index > 0)) for index, phrase in enumerate(found)]
    return [part for phrase in found for part in _without_possessor(phrase)]


def _starts_noun(group: Sequence[Token], token: Token) -> bool:
    last = group[-1]
    if token.pos != SLOT:
        return token.word in words.DETERMINERS or last.word in words.SPEAKERS
    if last.pos != SLOT:
        return (
            last.word in words.SPEAKERS
            or slot_kind(token.word).is_measure
            or slot_kind(token.word).name == DIRECTION
        )
    apart = ("person", DIRECTION, "state", "text", TIME)
    return (
        slot_kind(last.word).name in apart
        or slot_kind(token.word).name in apart
        or slot_kind(token.word).is_number
        or slot_kind(token.word).name == "setting"
    )


def _without_possessor(phrase: Phrase) -> list[Phrase]:
    """ "{patient}'s pulse" is "pulse of {patient}"."""
    if "'s" not in phrase.words[1:-1]:
        return [phrase]
    cut = phrase.words.index("'s")
    owner = Phrase(Kind.NOUN, phrase.tokens[:cut], phrase.tokens[cut - 1], relation="of", role="of")
    return [replace(phrase, tokens=phrase.tokens[cut + 1 :]), owner]


def _role(phrase: Phrase, is_second: bool) -> str:
    element = _element(phrase)
    relation, kind = phrase.relation, element.kind
    if (
        kind.name == DIRECTION
        or (kind.name == "state" and not relation)
        or (kind.name == TIME and relation != "to")
    ):
        return kind.name
    if kind.name == "setting" and not relation and is_second:
        return VALUE
    if (kind.is_measure or element.unit) and relation in ("", "for", "by"):
        return MEASURE
    if relation:
        return relation if relation in ("that", "and", "if", "whether") else role_of(relation)
    if len(phrase.tokens) == 1 and not element.slot and phrase.word in words.PLACES:
        return GOAL if phrase.word == "home" else PLACE
    return OBJECT


def _joined(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Makes one phrase of "{amount} of {liquid}", and a recipient of the first of two objects."""
    for index in reversed(range(len(phrases) - 1)):
        one, other = phrases[index : index + 2]
        if other.relation == "of" and _element(one).kind.is_number and _element(other).slot:
            role = role_of(one.relation) if one.relation else OBJECT
            phrases[index : index + 2] = [
                replace(one, tokens=one.tokens + other.spoken, head=other.head, role=role)
            ]
    objects = [phrase for phrase in phrases if phrase.role == OBJECT]
    for phrase in phrases:
        yield replace(phrase, role=RECIPIENT) if len(objects) > 1 and phrase is objects[0] else phrase


def _element(phrase: Phrase) -> Element:
    if phrase.kind is Kind.WORD:
        return Element(phrase.role, literal=(phrase.word,), is_word=True)
    tokens = [token for token in phrase.tokens if token.pos == SLOT or token.word not in words.DETERMINERS]
    element = Element(phrase.role, phrase.relation, is_optional=phrase.is_implied)
    for index, token in enumerate(tokens):
        after_slot = index and tokens[index - 1].pos == SLOT
        if token.pos == SLOT:
            element = replace(_demoted(element), slot=token.word)
        elif after_slot and (unit := words.unit(token.word)):
            element = replace(element, unit=unit[1])
        elif token.word == "of":
            element = replace(element, is_measured=True)
        else:
            element = replace(_demoted(element), literal=(*element.literal, token.word))
    return element


def _demoted(element: Element) -> Element:
    """A slot that something follows is a count or a modifier of it."""
    if not element.slot:
        return element
    if element.kind.is_number:
        return replace(element, slot="", count_slot=element.slot)
    return replace(element, slot="", modifier_slot=element.slot)


def _counted(element: Element, like: Element) -> Element:
    return replace(element, count_slot=like.count_slot, is_measured=like.is_measured, unit=like.unit)


def _pooled(own: Sequence[Element], shapes: Sequence[Sequence[Element]]) -> tuple[Element, ...]:
    """An example's elements, and the slots that only the skill's other examples show."""
    elements = list(own)
    for other in (element for shape in shapes for element in shape if element.slot):
        known = {name for element in elements for name in element.slots}
        taken = {OBJECT, "state"} | {one.role for one in own if one.role in (GOAL, SOURCE)}
        if other.slot not in known and other.role not in taken and len(known) < MAX_SLOTS:
            elements.append(replace(other, is_optional=True))
        elif other.count_slot and other.count_slot not in known:
            elements = [_counted(one, other) if one.slot == other.slot else one for one in elements]
    return tuple(elements)

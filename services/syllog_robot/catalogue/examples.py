"""One example of a skill, such as "bring {object} to {place}", as a verb and its elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from syllog.errors import InvalidInput
from syllog.lexical import function_words
from syllog.lexical.morphology import is_known, lemmatise
from syllog.lexical.units import parse_unit
from syllog.meaning.phrases import (
    Kind,
    Noun,
    Phrase,
    Role,
    Word,
    role_of,
)
from syllog.meaning.quantities import Unit
from syllog_robot.catalogue.senses import MEMBERS, Action
from syllog_robot.catalogue.slot_kinds import SLOT, SlotKind, slot_kind

MAX_SLOTS = 8
_NO_VERBS = (
    function_words.SUBORDINATORS
    | function_words.NEGATIONS
    | function_words.SPEAKERS
    | {"i", "can", "be", "is", "are"}
)
_CLAUSE_ROLES = {"that": Role.CONTENT, "if": Role.CONTENT, "whether": Role.CONTENT, "and": Role.CONJUNCT}
_WAYS = function_words.DIRECTIONS.keys() | function_words.ROLES.keys() | function_words.HARMLESS
_PIECE = re.compile(r"\{[^{}]*\}|'s\b|[%°]|\w+(?:['-](?!s\b)\w+)*")
_COURTESY = re.compile(r"^(?:robot,|(?:can|could|will|would) you\b)|\bplease\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Element:
    """One phrase of an example: a slot, or words that are spelt out, or both ("room {number}")."""

    role: Role
    relation: str = ""
    slot: str = ""
    literal: tuple[str, ...] = ()
    is_word: bool = False  # the literal is a particle or adverb
    unit: Unit | None = None
    count_slot: str = ""  # "{quantity} {item}"
    is_measured: bool = False  # "{amount} of {liquid}"
    modifier_slot: str = ""  # "the {colour} light"
    is_optional: bool = False  # it is from another example of the skill, or implied

    @property
    def kind(self) -> SlotKind:
        return slot_kind(self.slot)

    @property
    def takes_free_words(self) -> bool:
        return self.kind.name == "text" or self.role is Role.CONJUNCT

    @property
    def slots(self) -> list[str]:
        return [name for name in (self.count_slot, self.modifier_slot, self.slot) if name]


def pieces_of(skill: str, example: str) -> list[Word]:
    def refuse(problem: str) -> InvalidInput:
        advice = 'write it like "bring {object} to {destination}"'
        return InvalidInput("bad_example", f"skill {skill!r}: the example {example!r} {problem}; {advice}")

    if re.search(r"[{}]|<\w+>|\[\w+\]|\$\w", re.sub(r"\{[^{}]*\}", "", example)):
        raise refuse("has a slot that is not in one pair of braces")
    words = [
        Word(match[0][1:-1].strip(), "", SLOT, *match.span())
        if match[0][0] == "{"
        else Word(match[0].lower(), match[0].lower(), "NN", *match.span())
        for match in _PIECE.finditer(_COURTESY.sub("", example.replace("’", "'")))
    ]
    slots = [token.text for token in words if token.pos == SLOT]
    if len(slots) == len(words):
        raise refuse("has no word outside its slots")
    if "" in slots or len(set(slots)) < len(slots) or len(slots) > MAX_SLOTS:
        raise refuse(f"needs a different name for each slot, and at most {MAX_SLOTS} slots")
    while len(words) > 1 and words[0].text.endswith("ly") and not is_known(words[0].text, "v", "n"):
        del words[0]
    return words


def is_imperative(words: Sequence[Word]) -> bool:
    first = words[0].text
    if words[0].pos == SLOT or first in _NO_VERBS or first.endswith("n't"):
        return False
    return first in MEMBERS or is_known(first, "v") or not is_known(first, "n", "a")


def is_irregular(words: Sequence[Word]) -> bool:
    """Whether it has a second clause, a slot after free words, or coordinates."""
    slots = [token.text for token in words if token.pos == SLOT]
    has_clause = any(
        token.pos != SLOT and token.text in ("and", "then", "is", "are") and after.pos != SLOT
        for token, after in pairwise(words)
    )
    return has_clause or {"x", "y"} <= set(slots) or any(slot_kind(one).name == "text" for one in slots[:-1])


def slots_of(example: str) -> list[str]:
    return [name.strip() for name in re.findall(r"\{([^{}]*)\}", example)]


def action_of(words: Sequence[Word]) -> Action:
    verb, *rest = words
    if verb.text in ("start", "begin") and rest and rest[0].text.endswith("ing") and rest[0].pos != SLOT:
        verb, *rest = rest
        verb = replace(verb, text=lemmatise(verb.text, "VBG"))
    if verb.text == "go" and rest and rest[0].text in MEMBERS and rest[0].text not in _WAYS:  # "go charge"
        verb, *rest = rest
    phrases: list[Phrase] = []
    marker: list[Word] = []
    run: list[Word] = []

    def flush() -> None:
        phrases.extend(_phrases(marker, run))
        marker.clear()
        run.clear()

    for token, following in zip_longest(rest, rest[1:]):
        word = "" if token.pos == SLOT else token.text
        is_last = following is None or (following.pos != SLOT and following.text in function_words.ROLES)
        if run and run[-1].text in function_words.REGIONS and word == "of" and marker:
            marker += [*run, token]
            run.clear()
        elif word in function_words.ROLES or word in _CLAUSE_ROLES:
            if run or " ".join([*(word.form for word in marker), word]) not in function_words.ROLES:
                flush()
            marker.append(token)
        elif not run and (
            word in function_words.PARTICLES | function_words.ASIDES - function_words.PLACES
            or word in function_words.DIRECTIONS
        ):
            if marker and word in function_words.DIRECTIONS and not is_last:
                run.append(token)
            else:
                flush()
                phrases.append(_particle(token))
        elif run and run[-1].pos == SLOT and is_last and not _unit(word) and _is_particle(word):
            flush()
            phrases.append(_particle(token))
        else:
            run.append(token)
    flush()
    return Action(verb.text, verb, tuple(map(_with_noun, _joined(phrases))))


def _unit(word: str) -> Unit | None:
    if lemmatise(word, "NNS") in function_words.COUNTERS:
        return Unit(lemmatise(word, "NNS"), "")
    return None if word in function_words.ROLES else parse_unit(word)


def _with_noun(phrase: Phrase) -> Phrase:
    words = tuple(
        one for one in phrase.words if one.pos == SLOT or one.text not in function_words.DETERMINERS
    )
    return replace(phrase, noun=Noun(words[-1:], words[:-1])) if phrase.kind is Kind.NOUN else phrase


def _is_particle(word: str) -> bool:
    return (
        word in function_words.PARTICLES
        or word in function_words.DIRECTIONS
        or word in function_words.ASIDES
        or word in ("open", "shut", "know", "steady", "halfway")
        or (word.endswith("ly") and not is_known(word, "n"))
    )


def _particle(token: Word) -> Phrase:
    return replace(
        Phrase.of(Kind.WORD, token),
        role=Role.DIRECTION if token.text in function_words.DIRECTIONS else Role.NONE,
    )


def _phrases(marker: Sequence[Word], run: Sequence[Word]) -> list[Phrase]:
    """What stands between two prepositions: one noun, or several as in "{person} {object}"."""
    if not run:
        return [_particle(token) for token in marker]
    groups: list[list[Word]] = [[]]
    for token in run:
        if groups[-1] and _starts_noun(groups[-1], token):
            groups.append([])
        groups[-1].append(token)
    found = [Phrase(Kind.NOUN, tuple(group), group[-1]) for group in groups]
    relation = " ".join(word.form for word in marker)
    found[0] = replace(found[0], marker=tuple(marker), relation=relation)
    found = [replace(phrase, role=_role(phrase, index > 0)) for index, phrase in enumerate(found)]
    return [part for phrase in found for part in _without_possessor(phrase)]


def _starts_noun(group: Sequence[Word], token: Word) -> bool:
    last = group[-1]
    if token.pos != SLOT:
        return token.text in function_words.DETERMINERS or last.text in function_words.SPEAKERS
    if last.pos != SLOT:
        return (
            last.text in function_words.SPEAKERS
            or slot_kind(token.text).is_measure
            or slot_kind(token.text).name == Role.DIRECTION
        )
    apart = ("person", Role.DIRECTION, "state", "text", Role.TIME)
    return (
        slot_kind(last.text).name in apart
        or slot_kind(token.text).name in apart
        or slot_kind(token.text).is_number
        or slot_kind(token.text).name == "setting"
    )


def _without_possessor(phrase: Phrase) -> list[Phrase]:
    """ "{patient}'s pulse" is "pulse of {patient}"."""
    if "'s" not in phrase.forms[1:-1]:
        return [phrase]
    cut = phrase.forms.index("'s")
    owner = Phrase(Kind.NOUN, phrase.words[:cut], phrase.words[cut - 1], relation="of", role=Role.OF)
    return [replace(phrase, words=phrase.words[cut + 1 :]), owner]


def _role(phrase: Phrase, is_second: bool) -> Role:
    element = element_of(phrase)
    relation, kind = phrase.relation, element.kind
    if (
        kind.name == Role.DIRECTION
        or (kind.name == "state" and not relation)
        or (kind.name == Role.TIME and relation != "to")
    ):
        return Role(kind.name)
    if kind.name == "setting" and not relation and is_second:
        return Role.VALUE
    if (kind.is_measure or element.unit) and relation in ("", "for", "by"):
        return Role.MEASURE
    if relation:
        return _CLAUSE_ROLES.get(relation) or role_of(relation)
    if len(phrase.words) == 1 and not element.slot and phrase.form in function_words.PLACES:
        return Role.GOAL if phrase.form == "home" else Role.PLACE
    return Role.OBJECT


def _joined(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Makes one phrase of "{amount} of {liquid}", and a recipient of the first of two objects."""
    for index in reversed(range(len(phrases) - 1)):
        one, other = phrases[index : index + 2]
        if other.relation == "of" and element_of(one).kind.is_number and other.kind is Kind.NOUN:
            role = role_of(one.relation) if one.relation else Role.OBJECT
            phrases[index : index + 2] = [
                replace(one, words=one.words + other.spoken, head=other.head, role=role)
            ]
    objects = [phrase for phrase in phrases if phrase.role == Role.OBJECT]
    for phrase in phrases:
        yield replace(phrase, role=Role.RECIPIENT) if len(objects) > 1 and phrase is objects[0] else phrase


def element_of(phrase: Phrase) -> Element:
    if phrase.kind is Kind.WORD:
        return Element(phrase.role, literal=(phrase.form,), is_word=True)
    words = [
        token for token in phrase.words if token.pos == SLOT or token.text not in function_words.DETERMINERS
    ]
    element = Element(phrase.role, phrase.relation, is_optional=phrase.is_implied)
    for index, token in enumerate(words):
        after_slot = index and words[index - 1].pos == SLOT
        if token.pos == SLOT:
            element = replace(_demoted(element), slot=token.text)
        elif after_slot and (unit := _unit(token.text)):
            element = replace(element, unit=unit)
        elif token.text == "of":
            element = replace(element, is_measured=True)
        else:
            element = replace(_demoted(element), literal=(*element.literal, token.text))
    return element


def _demoted(element: Element) -> Element:
    """A slot that something follows is a count or a modifier of it."""
    if not element.slot:
        return element
    if element.kind.is_number:
        return replace(element, slot="", count_slot=element.slot)
    return replace(element, slot="", modifier_slot=element.slot)

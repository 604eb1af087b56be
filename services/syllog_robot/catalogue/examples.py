"""One example of a skill, such as "bring {object} to {place}", as a verb and its elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from syllog.ccg.tree import Token
from syllog.errors import InvalidInput
from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot.catalogue.senses import MEMBERS
from syllog_robot.catalogue.slot_kinds import SlotKind, slot_kind
from syllog_robot.speech import words
from syllog_robot.speech.clauses import Action
from syllog_robot.speech.phrases import SLOT, Kind, Phrase, single, spelling
from syllog_robot.speech.roles import (
    DIRECTION,
    GOAL,
    MEASURE,
    OBJECT,
    PLACE,
    RECIPIENT,
    TIME,
    VALUE,
    role_of,
)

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


def pieces_of(skill: str, example: str) -> list[Token]:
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


def is_imperative(tokens: Sequence[Token]) -> bool:
    first = tokens[0].word
    if tokens[0].pos == SLOT or first in _NO_VERBS or first.endswith("n't"):
        return False
    return first in MEMBERS or is_known(first, "v") or not is_known(first, "n", "a")


def is_irregular(tokens: Sequence[Token]) -> bool:
    """Whether it has a second clause, a slot after free words, or coordinates."""
    slots = [token.word for token in tokens if token.pos == SLOT]
    has_clause = any(
        token.pos != SLOT and token.word in ("and", "then", "is", "are") and after.pos != SLOT
        for token, after in pairwise(tokens)
    )
    return has_clause or {"x", "y"} <= set(slots) or any(slot_kind(one).name == "text" for one in slots[:-1])


def slots_of(example: str) -> list[str]:
    return [name.strip() for name in re.findall(r"\{([^{}]*)\}", example)]


def action_of(tokens: Sequence[Token]) -> Action:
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
    element = element_of(phrase)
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
        if other.relation == "of" and element_of(one).kind.is_number and element_of(other).slot:
            role = role_of(one.relation) if one.relation else OBJECT
            phrases[index : index + 2] = [
                replace(one, tokens=one.tokens + other.spoken, head=other.head, role=role)
            ]
    objects = [phrase for phrase in phrases if phrase.role == OBJECT]
    for phrase in phrases:
        yield replace(phrase, role=RECIPIENT) if len(objects) > 1 and phrase is objects[0] else phrase


def element_of(phrase: Phrase) -> Element:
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

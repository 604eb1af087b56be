"""Which classes of action a verb and its phrases can express, from `english/actions.toml`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from syllog.lexical import function_words
from syllog.lexical.morphology import is_known
from syllog.meaning.phrases import (
    Kind,
    Noun,
    Phrase,
    Phrases,
    Role,
    Word,
)
from syllog_robot import vocabulary
from syllog_robot.catalogue.slot_kinds import SLOT, slot_kind


@dataclass(frozen=True, slots=True)
class Action:
    """A verb and the arguments of one call, in a command or in an example."""

    verb: str
    head: Word
    phrases: Phrases


@dataclass(frozen=True, eq=False)
class ActionClass:
    name: str = ""
    near: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    opposite: str = ""
    needs: tuple[frozenset[str], ...] = ()
    lacks: tuple[str, ...] = ()
    particles: frozenset[str] = frozenset()
    swap: tuple[str, ...] = ()
    vague: bool = False
    moves: bool = False
    handles: bool = False
    leads: bool = False
    abstract: bool = False
    gradual: bool = False
    apart: bool = False


UNLISTED = ActionClass()
_WHEN = function_words.TIMES | function_words.CUES


@dataclass(frozen=True, slots=True)
class Member:
    action: ActionClass
    parts: tuple[str, ...]  # the verb first
    is_loose: bool
    implied: str
    object_is_goal: bool
    only_swaps: bool


@dataclass(frozen=True, slots=True)
class Sense:
    """`phrases` are those left once the verb has taken its own particles and nouns."""

    action: ActionClass
    wording: str
    phrases: Phrases
    is_loose: bool = False
    is_swapped: bool = False
    nouns: Phrases = ()  # the "photo" of "take a photo"

    @property
    def is_whole(self) -> bool:
        """Whether it has the phrases that its class needs."""
        present = {mark for phrase in self.phrases for mark in _marks(phrase)}
        return all(group & present for group in self.action.needs)


def _marks(phrase: Phrase) -> tuple[str, ...]:
    if phrase.role is Role.STATE:
        return ("on", "off")
    dimension = slot_kind(phrase.head.text).name if phrase.head.pos == SLOT else phrase.noun.dimension
    if phrase.role == Role.MEASURE and dimension in ("volume", "mass"):
        return (Role.OBJECT,)
    return (phrase.role, phrase.form if phrase.kind is Kind.WORD else phrase.relation.replace(" to", "to"))


def _action_class(name: str, entry: dict[str, Any]) -> ActionClass:
    fields: dict[str, Any] = {key: tuple(one) if isinstance(one, list) else one for key, one in entry.items()}
    del fields["verbs"]
    fields.pop("loosely", None)
    fields["needs"] = tuple(frozenset(group.split()) for group in entry.get("needs", ()))
    fields["particles"] = frozenset(function_words.listed(entry.get("particles", "")))
    return ActionClass(name, **fields)


def _member(action: ActionClass, text: str, is_loose: bool) -> Member:
    wording, _, mark = text.partition(" >")
    plain, _, implied = wording.partition(" +")
    return Member(action, tuple(plain.split()), is_loose, implied, mark == "goal", mark == "swap")


CLASSES: dict[str, ActionClass] = {}
MEMBERS: dict[str, list[Member]] = defaultdict(list)
for _name, _entry in vocabulary.read_table("actions").items():
    CLASSES[_name] = _action_class(_name, _entry)
    for _key in ("verbs", "loosely"):
        for _text in function_words.listed(_entry.get(_key, "")):
            MEMBERS[_text.split()[0]].append(_member(CLASSES[_name], _text, _key == "loosely"))


def members_for(verb: str) -> Sequence[Member]:
    """A verb that is coined with "re-" is the same action again."""
    if verb not in MEMBERS and not is_known(verb, "v"):
        verb = verb.removeprefix("re").removeprefix("-")
    return MEMBERS.get(verb, ())


def senses_of(action: Action) -> list[Sense]:
    """The verb as it stands comes first, in a class of its own."""
    literal, found = [], []
    for phrases in particle_variants(action.phrases):
        literal += [Sense(UNLISTED, action.verb, phrases), *_phrasal(action.verb, phrases)]
        for member in members_for(action.verb):
            if sense := _as_member(member, action.head, phrases):
                readings = _swapped(sense) + [sense] * (not member.only_swaps)
                found += [one for one in readings if not _has_excess(one)]
    if sayings := [sense for sense in found if sense.action.apart and _is_saying(sense)]:
        return sayings
    if any(map(_is_saying, found)):
        found = [sense for sense in found if sense.nouns or not (sense.action.handles or sense.action.leads)]
    return literal + found


def _phrasal(verb: str, phrases: Phrases) -> Iterator[Sense]:
    for particle in phrases:
        if particle.kind is Kind.WORD and particle.form in function_words.PARTICLES:
            rest = tuple(phrase for phrase in phrases if phrase is not particle)
            yield Sense(UNLISTED, f"{verb} {particle.form}", rest)


def _has_excess(sense: Sense) -> bool:
    return any(phrase.role in sense.action.lacks and not phrase.on_noun for phrase in sense.phrases)


def _is_saying(sense: Sense) -> bool:
    """Nothing is picked up in "take a photo", but something is in "take a photo from the desk"."""
    if not sense.nouns or any(phrase.role in (Role.GOAL, Role.SOURCE) for phrase in sense.phrases):
        return bool(sense.nouns) and sense.action.leads
    return sense.action.apart or sense.nouns[0].forms[0] not in ("the", "my", "this", "that")


def particle_variants(phrases: Phrases) -> Iterator[Phrases]:
    """The "on" of "turn on the lamp" may be a preposition or a particle."""
    yield phrases
    if (
        len(phrases) > 1
        and phrases[0].forms in (["me"], ["us"])
        and phrases[1].relation in ("over", "up", "down")
    ):
        phrases = (replace(phrases[0], role=Role.RECIPIENT), *phrases[1:])  # "bring me over the blanket"
    index = next(
        (i for i, one in enumerate(phrases) if one.kind is Kind.NOUN and one.role != Role.RECIPIENT), None
    )
    if index is None or any(phrase.role == Role.OBJECT for phrase in phrases):
        return
    first = phrases[index]
    if first.relation in function_words.PARTICLES and first.marker and first.role is not Role.TIME:
        role = Role.DIRECTION if first.relation in function_words.DIRECTIONS else Role.NONE
        particle = Phrase(Kind.WORD, first.marker, first.marker[0], role=role)
        yield (*phrases[:index], particle, first.as_object(), *phrases[index + 1 :])


def _as_member(member: Member, verb: Word, phrases: Phrases) -> Sense | None:
    rest, nouns = list(phrases), []
    parts = list(member.parts[1:])
    while parts:
        if (index := _find_word(parts[0], rest)) is not None:
            if rest[index].kind is Kind.NOUN:
                nouns.append(rest[index])
            del rest[index], parts[0]
        elif not _take_preposition(parts, rest):
            return None
    if nouns and not any(phrase.role == Role.OBJECT for phrase in rest):
        rest = [phrase.as_object() if phrase.role == Role.RECIPIENT else phrase for phrase in rest]
    if nouns:
        nouns[0], lifted = _lift_arguments(nouns[0], any(phrase.role == Role.OBJECT for phrase in rest))
        rest = lifted + rest
    if member.action.name == "set":
        rest = list(with_measure_as_goal(rest))
    if member.object_is_goal:
        rest = [
            replace(one, role=Role.GOAL, relation="to") if one.role == Role.OBJECT else one for one in rest
        ]
    if member.implied and _find_word(member.implied, rest) is None:
        token = replace(verb, text=member.implied, lemma=member.implied)
        role = Role.DIRECTION if member.implied in function_words.DIRECTIONS else Role.NONE
        rest.insert(
            0,
            Phrase(
                Kind.WORD,
                (token,),
                token,
                role=role,
            ),
        )
    return Sense(member.action, " ".join(member.parts), tuple(rest), member.is_loose, nouns=tuple(nouns))


def with_measure_as_goal(phrases: Sequence[Phrase]) -> Phrases:
    """ "Make the fan 50%" is to set it to that. With "up" or "by" the amount would be a change."""
    if any(one.role is Role.DIRECTION or (one.role is Role.GOAL and not one.noun.head) for one in phrases):
        return tuple(phrases)
    return tuple(
        replace(one, role=Role.GOAL) if one.role is Role.MEASURE and not one.relation else one
        for one in phrases
    )


def _lift_arguments(phrase: Phrase, has_object: bool) -> tuple[Phrase, list[Phrase]]:
    """ "Take two soil samples" is to sample soil, twice."""
    noun = phrase.noun
    slots = [token for token in noun.modifiers if token.pos == SLOT]
    count = noun.numeral or tuple(token for token in slots if slot_kind(token.text).is_number)
    compound = tuple(
        token
        for token in noun.modifiers
        if token not in count
        and not has_object
        and (token in slots or (token.pos.startswith("NN") and not is_known(token.text.lower(), "a")))
    )
    measure = Noun(numeral=count, amount=noun.amount, head=() if noun.numeral else count)
    lifted = [
        Phrase(Kind.NOUN, words, words[-1], role=role, noun=part, is_implied=True)
        for words, role, part in (
            (count, Role.MEASURE, measure),
            (compound, Role.OBJECT, Noun(compound[-1:], compound[:-1])),
        )
        if words
    ]
    rest = Noun(noun.head, tuple(one for one in noun.modifiers if one not in count + compound))
    words = tuple(one for one in phrase.words if one not in count + compound)
    return replace(phrase, words=words, noun=rest), lifted


def _find_word(part: str, phrases: Sequence[Phrase]) -> int | None:
    for index, phrase in enumerate(phrases):
        if phrase.kind in (Kind.WORD, Kind.VERB) and phrase.form == part:
            return index
        is_plain_noun = phrase.kind is Kind.NOUN and not phrase.relation and not phrase.noun.label
        if is_plain_noun and (
            phrase.head.lemma == part or vocabulary.usual_noun(phrase.form) == vocabulary.usual_noun(part)
        ):
            return index
    return None


def _take_preposition(parts: list[str], phrases: list[Phrase]) -> bool:
    """Makes an object of the noun after the preposition that `parts` begins with."""
    has_object = False
    for index, phrase in enumerate(phrases):
        relation = phrase.relation.split()
        is_when = phrase.role is Role.TIME and (phrase.noun.numeral or phrase.form in _WHEN)
        if relation and parts[: len(relation)] == relation and not is_when:
            del parts[: len(relation)]
            if has_object and not parts:
                return phrase.role == Role.SOURCE  # "take it off the truck" keeps both
            phrases[index] = phrase.as_object()
            return True
        if phrase.role == Role.GOAL:
            break
        has_object |= phrase.role == Role.OBJECT
    return False


def _swapped(sense: Sense) -> list[Sense]:
    if not sense.action.swap or not any(phrase.role == Role.OBJECT for phrase in sense.phrases):
        return []
    preposition, role = sense.action.swap
    if not any(phrase.relation == preposition for phrase in sense.phrases):
        return []

    def turned(phrase: Phrase) -> Phrase:
        if phrase.role == Role.OBJECT:
            return replace(phrase, role=Role(role))
        return phrase.as_object() if phrase.relation == preposition else phrase

    return [replace(sense, phrases=tuple(map(turned, sense.phrases)), is_swapped=True)]

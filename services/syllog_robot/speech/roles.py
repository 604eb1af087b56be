"""Joins each preposition to its noun, and names the part that each phrase plays."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.lexical.morphology import is_known
from syllog_robot.speech import words
from syllog_robot.speech.nouns import is_id, noun_of
from syllog_robot.speech.phrases import Kind, Phrase, single, tokens_of

OBJECT, RECIPIENT, MEASURE, DIRECTION, VALUE = "object", "recipient", "measure", "direction", "value"
GOAL, PLACE, SOURCE, PATH, TIME, EXCLUSION = "goal", "place", "source", "path", "time", "exclusion"
_LONGEST_PREPOSITION = 3


def with_roles(phrases: Sequence[Phrase]) -> list[Phrase]:
    """For the phrases that follow a verb."""
    joined: list[Phrase] = []
    for phrase in (part for whole in phrases for part in _tidied(whole)):
        if phrase.kind is Kind.NOUN or (joined and _is_value(joined[-1], phrase)):
            phrase = _with_preposition(replace(phrase, kind=Kind.NOUN), joined)
            phrase = _with_earlier_noun(phrase, joined)
        joined.append(phrase)
    joined = [
        replace(one, kind=Kind.NOUN) if one.kind is Kind.WORD and one.word in words.PLACES else one
        for one in joined
    ]
    return _double_object([_with_role(phrase) for phrase in joined])


def _tidied(phrase: Phrase) -> list[Phrase]:
    """Words that the parser may take as nouns or as adverbs are always taken one way."""
    if phrase.kind is Kind.NOUN and not phrase.marker:
        first, last = phrase.words[0], phrase.words[-1]
        if len(phrase.tokens) == 1 and first in words.DIRECTIONS:
            return [replace(phrase, kind=Kind.WORD)]
        if first in words.DIRECTIONS and first not in words.ROUGHLY and words.is_numeral(phrase.words[1]):
            return [single(Kind.WORD, phrase.tokens[0]), replace(phrase, tokens=phrase.tokens[1:])]
        if len(phrase.tokens) > 2 and last in words.DIRECTIONS and words.unit(phrase.words[-2]):
            measure = replace(phrase, tokens=phrase.tokens[:-1], head=phrase.tokens[-2])
            return [measure, single(Kind.WORD, phrase.tokens[-1])]
        if " ".join(phrase.words) in words.ASIDES - words.PLACES - words.ANAPHORS - {"yourself"}:
            return [replace(phrase, kind=Kind.WORD)]
    is_place = phrase.word in words.PLACES and phrase.word not in words.ROLES
    if phrase.kind is Kind.WORD and (is_place or phrase.word in words.TIMES or _is_id(phrase)):
        return [replace(phrase, kind=Kind.NOUN)]
    return [phrase]


def _is_id(phrase: Phrase) -> bool:
    return is_id(phrase.word) and phrase.word != "a"


def _is_value(before: Phrase, phrase: Phrase) -> bool:
    """The "high" of "set it to high"."""
    is_adjective = phrase.head.pos.startswith(("JJ", "VBN")) and phrase.word not in words.ROLES
    return before.kind is phrase.kind is Kind.WORD and before.word in ("to", "as") and is_adjective


def _with_preposition(noun: Phrase, before: list[Phrase]) -> Phrase:
    """Takes the preposition off the end of `before`."""
    for length in range(min(_LONGEST_PREPOSITION, len(before)), 0, -1):
        parts = before[-length:]
        relation = " ".join(part.word for part in parts)
        if relation not in words.ROLES or any(
            part.kind not in (Kind.WORD, Kind.CONJUNCTION) for part in parts
        ):
            continue
        is_measure = not noun_of(noun).head and bool(noun_of(noun).unit)
        if is_measure and relation in words.ROUGHLY:
            del before[-length:]
            return _with_preposition(replace(noun, tokens=(*tokens_of(parts), *noun.tokens)), before)
        if is_measure and relation in words.DIRECTIONS:
            break
        del before[-length:]
        noun = replace(noun, marker=tuple(tokens_of(parts)), relation=relation, on_noun=parts[0].on_noun)
        # In "not to the bedroom" the exclusion has a preposition of its own.
        if words.ROLES[relation] != EXCLUSION:
            outer = _with_preposition(replace(noun, marker=(), relation=""), trial := before[:])
            if words.ROLES.get(outer.relation) == EXCLUSION:
                before[:] = trial
                return replace(noun, marker=outer.marker + noun.marker, role=EXCLUSION)
        break
    return noun


def _with_earlier_noun(noun: Phrase, before: list[Phrase]) -> Phrase:
    """ "Two litres of water", "some of the cups" and "to the left of the sofa" each have one noun."""
    if (
        noun.words == ["a", "half"]
        and len(before) > 1
        and before[-1].word == "and"
        and noun_of(before[-2]).unit
    ):
        conjunction, measure = before.pop(), before.pop()
        return replace(measure, tokens=measure.tokens + conjunction.tokens + noun.tokens)
    if not before or (earlier := before[-1]).kind is not Kind.NOUN:
        return noun
    first = noun_of(earlier)
    if noun.relation == "per" or (not noun.relation and _continues(earlier, noun)):
        before.pop()
        return replace(earlier, tokens=earlier.tokens + noun.spoken)
    if noun.relation != "of":
        return noun
    if earlier.relation and first.word in words.REGIONS:
        before.pop()
        marker = earlier.spoken + noun.marker
        relation = " ".join(token.word.lower() for token in marker)
        return replace(noun, marker=marker, relation=relation, role=earlier.role, on_noun=earlier.on_noun)
    if not first.head or (first.word in words.PARTITIVES and not first.label):
        before.pop()
        return replace(earlier, tokens=earlier.tokens + noun.spoken, head=noun.head)
    return noun


def _continues(earlier: Phrase, noun: Phrase) -> bool:
    """Whether the parser has cut one name in two: "bin" and "a3"."""
    last = earlier.words[-1]
    if (
        last in words.ANAPHORS | words.SPEAKERS | words.PLACES
        or earlier.tokens[-1].end > noun.tokens[0].start
    ):
        return False
    if all(map(is_id, noun.words)):
        return earlier.words[0] not in words.DETERMINERS and not noun_of(earlier).unit
    is_bare_noun = noun.words[0] not in words.DETERMINERS and is_known(noun.words[0], "n")
    return is_bare_noun and earlier.words[0] not in words.DETERMINERS and not noun_of(earlier).head


def _with_role(phrase: Phrase) -> Phrase:
    if phrase.kind is Kind.WORD and phrase.word in words.DIRECTIONS:
        return replace(phrase, role=DIRECTION)
    if phrase.kind is not Kind.NOUN or phrase.role:
        return phrase
    return replace(phrase, role=_noun_role(phrase))


def as_object(phrase: Phrase) -> Phrase:
    return replace(phrase, marker=(), relation="", role=OBJECT, on_noun=False)


def role_of(relation: str) -> str:
    if relation in words.ROLES:
        return words.ROLES[relation]
    first = words.ROLES.get(relation.split()[0], PLACE)
    return PLACE if first == GOAL else first  # "to the left of"


def _noun_role(phrase: Phrase) -> str:
    noun, relation = noun_of(phrase), phrase.relation
    role = role_of(relation) if relation else OBJECT
    if role == EXCLUSION:
        return role
    is_clock = ":" in phrase.word or any(
        word in ("am", "pm", "a.m.", "p.m.", "o'clock") for word in phrase.words
    )
    is_delay = noun.dimension == "duration" and not noun.head and relation in ("in", "within")
    is_repeated = phrase.words[0] in ("every", "each") and (words.unit(phrase.word) or ("",))[0] == "duration"
    is_cue = noun.word in words.CUES and relation in ("in", "on", "at", "upon") and not noun.label
    if is_cue or is_clock or is_delay or is_repeated or noun.word in words.TIMES:
        return TIME if phrase.words[0] != "good" else role
    if not noun.head and relation in ("", "for", "by", "through") and (noun.unit or relation):
        return MEASURE
    if noun.word in words.DIRECTIONS and not noun.label and role == GOAL and noun.word != "back":
        return DIRECTION
    if not relation and len(phrase.tokens) == 1 and phrase.word in words.PLACES:
        return PLACE if phrase.word != "home" else GOAL
    return role


def _double_object(phrases: list[Phrase]) -> list[Phrase]:
    """Of two objects side by side, the first receives the second."""
    objects = [index for index, phrase in enumerate(phrases) if phrase.role == OBJECT]
    if len(objects) > 1:
        first, second = objects[:2]
        if all(phrase.kind is Kind.WORD for phrase in phrases[first + 1 : second]):
            phrases[first] = replace(phrases[first], role=RECIPIENT)
    return phrases

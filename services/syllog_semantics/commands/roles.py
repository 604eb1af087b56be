"""Joins each preposition to its noun, and names the part that each phrase plays."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.lexical import function_words
from syllog.lexical.morphology import is_known
from syllog.lexical.times import read_time
from syllog.lexical.units import parse_unit
from syllog.meaning.phrases import Kind, Phrase, Role, role_of, words_of
from syllog.meaning.quantities import SECONDS
from syllog_semantics.commands.nouns import is_id, is_number, noun_of

_LONGEST_PREPOSITION, _LONGEST_MENDED = 3, 24
_ADVERBS = (
    function_words.ASIDES - function_words.PLACES - function_words.ANAPHORS - {"yourself"}
) | function_words.SLIGHTLY
_OPEN_A_TIME = ("every", "each", "next", "this", "last")
_DAYS = ("today", "tomorrow", "tonight", "yesterday", "later", "soon")
_NEVER_NOUNS = function_words.MANNERS | {
    "on",
    "off",
    "stat",
    "pronto",
    "now",
    "again",
    "too",
    "instead",
    "twice",
    "thrice",
}


def with_roles(phrases: Sequence[Phrase]) -> list[Phrase]:
    """For the phrases that follow a verb."""
    joined: list[Phrase] = []
    for phrase in (part for whole in phrases for part in _tidied(whole)):
        if phrase.kind is Kind.NOUN or (joined and _is_value(joined[-1], phrase)):
            phrase = _with_preposition(replace(phrase, kind=Kind.NOUN), joined)
            phrase = _with_earlier_noun(phrase, joined)
        joined.append(phrase)
    joined = [
        replace(one, kind=Kind.NOUN) if one.kind is Kind.WORD and one.form in function_words.PLACES else one
        for one in joined
    ]
    return _double_object([_with_role(phrase) for phrase in joined])


def _tidied(phrase: Phrase) -> list[Phrase]:
    """Words that the parser may take as nouns or as adverbs are always taken one way."""
    if phrase.kind is Kind.NOUN and not phrase.marker and not phrase.words[-1].kind:
        first, last = phrase.forms[0], phrase.forms[-1]
        if len(phrase.words) == 1 and first in function_words.DIRECTIONS:
            return [replace(phrase, kind=Kind.WORD)]
        if (
            first in function_words.DIRECTIONS
            and first not in function_words.ROUGHLY
            and is_number(phrase.forms[1])
        ):
            return [Phrase.of(Kind.WORD, phrase.words[0]), replace(phrase, words=phrase.words[1:])]
        if (
            len(phrase.words) > 2
            and last in function_words.DIRECTIONS
            and noun_of(replace(phrase, words=phrase.words[:-1])).unit
        ):
            measure = replace(phrase, words=phrase.words[:-1], head=phrase.words[-2])
            return [measure, Phrase.of(Kind.WORD, phrase.words[-1])]
        if first in ("over", "under", "above", "below") and phrase.words[1:] and is_number(phrase.forms[1]):
            return [Phrase.of(Kind.WORD, phrase.words[0]), replace(phrase, words=phrase.words[1:])]
        if parts := _with_end_apart(phrase):
            return [part for one in parts for part in _tidied(one)]
        if " ".join(phrase.forms) in _ADVERBS:
            return [replace(phrase, kind=Kind.WORD)]
    is_place = phrase.form in function_words.PLACES and phrase.form not in function_words.ROLES
    if phrase.kind is Kind.WORD and (is_place or phrase.form in function_words.TIMES or _is_id(phrase)):
        return [replace(phrase, kind=Kind.NOUN)]
    return [phrase]


def _with_end_apart(phrase: Phrase) -> list[Phrase]:
    """The parser may run a noun together with what follows it: "the lamp 50%", "the floor every hour"."""
    words = phrase.words
    for cut in range(1, len(words) if len(words) <= _LONGEST_MENDED else 0):
        first = replace(phrase, words=words[:cut], head=words[cut - 1])
        rest = Phrase(Kind.NOUN, words[cut:], words[-1])
        if not words[cut - 1].pos.startswith(("NN", "CD", "PRP")) or words[cut - 1].pos == "PRP$":
            continue
        if len(rest.words) == 1 and rest.form in _NEVER_NOUNS:
            return [first, replace(rest, kind=Kind.WORD)]
        is_time = rest.form in function_words.TIMES or _is_unit_of_time(rest.form)
        if is_time and (rest.forms[0] in _OPEN_A_TIME or (rest.forms == [rest.form] and rest.form in _DAYS)):
            return [first, rest]
        measure = noun_of(rest) if words[cut].pos == "CD" else None
        if measure and measure.unit and not measure.head and noun_of(first).word and noun_of(phrase).head:
            return [first, rest]
    return []


def _is_id(phrase: Phrase) -> bool:
    return is_id(phrase.form) and phrase.form != "a"


def _is_value(before: Phrase, phrase: Phrase) -> bool:
    """The "high" of "set it to high"."""
    is_adjective = phrase.head.pos.startswith(("JJ", "VBN")) and phrase.form not in function_words.ROLES
    return before.kind is phrase.kind is Kind.WORD and before.form in ("to", "as") and is_adjective


def _with_preposition(noun: Phrase, before: list[Phrase]) -> Phrase:
    """Takes the preposition off the end of `before`."""
    for length in range(min(_LONGEST_PREPOSITION, len(before)), 0, -1):
        parts = before[-length:]
        relation = " ".join(part.form for part in parts)
        if relation not in function_words.ROLES or any(
            part.kind not in (Kind.WORD, Kind.CONJUNCTION) for part in parts
        ):
            continue
        is_measure = not noun_of(noun).head and bool(noun_of(noun).unit)
        if is_measure and relation in function_words.ROUGHLY:
            del before[-length:]
            return _with_preposition(replace(noun, words=(*words_of(parts), *noun.words)), before)
        if is_measure and relation in function_words.DIRECTIONS:
            break
        del before[-length:]
        noun = replace(noun, marker=tuple(words_of(parts)), relation=relation, on_noun=parts[0].on_noun)
        # In "not to the bedroom" the exclusion has a preposition of its own.
        if function_words.ROLES[relation] != Role.EXCLUSION:
            outer = _with_preposition(replace(noun, marker=(), relation=""), trial := before[:])
            if function_words.ROLES.get(outer.relation) == Role.EXCLUSION:
                before[:] = trial
                return replace(noun, marker=outer.marker + noun.marker, role=Role.EXCLUSION)
        break
    return noun


def _with_earlier_noun(noun: Phrase, before: list[Phrase]) -> Phrase:
    """ "Two litres of water", "some of the cups" and "to the left of the sofa" each have one noun."""
    if (
        noun.forms == ["a", "half"]
        and len(before) > 1
        and before[-1].form == "and"
        and noun_of(before[-2]).unit
    ):
        conjunction, measure = before.pop(), before.pop()
        return replace(measure, words=measure.words + conjunction.words + noun.words)
    if not before or (earlier := before[-1]).kind is not Kind.NOUN:
        return noun
    first = noun_of(earlier)
    if noun.relation == "per" or (not noun.relation and _continues(earlier, noun)):
        before.pop()
        return replace(earlier, words=earlier.words + noun.spoken)
    if noun.relation != "of":
        return noun
    if earlier.relation and first.word in function_words.REGIONS:
        before.pop()
        marker = earlier.spoken + noun.marker
        relation = " ".join(token.text.lower() for token in marker)
        return replace(noun, marker=marker, relation=relation, role=earlier.role, on_noun=earlier.on_noun)
    if not first.head or (first.word in function_words.PARTITIVES and not first.label):
        before.pop()
        return replace(earlier, words=earlier.words + noun.spoken, head=noun.head)
    return noun


def _continues(earlier: Phrase, noun: Phrase) -> bool:
    """Whether the parser has cut one name in two: "bin" and "a3"."""
    last = earlier.forms[-1]
    if (
        last in function_words.ANAPHORS | function_words.SPEAKERS | function_words.PLACES
        or earlier.words[-1].end > noun.words[0].start
    ):
        return False
    if earlier.words[-1].kind or noun.words[0].kind or noun.form in _DAYS or noun_of(noun).unit:
        return False
    if all(map(is_id, noun.forms)):
        return earlier.forms[0] not in function_words.DETERMINERS and not noun_of(earlier).unit
    is_bare_noun = noun.forms[0] not in function_words.DETERMINERS and is_known(noun.forms[0], "n")
    return is_bare_noun and earlier.forms[0] not in function_words.DETERMINERS and not noun_of(earlier).head


def _with_role(phrase: Phrase) -> Phrase:
    if phrase.kind is Kind.WORD and phrase.form in function_words.DIRECTIONS:
        return replace(phrase, role=Role.DIRECTION)
    if phrase.kind is not Kind.NOUN or phrase.role:
        return phrase
    return replace(phrase, role=_noun_role(phrase))


def _noun_role(phrase: Phrase) -> Role:
    noun, relation = noun_of(phrase), phrase.relation
    role = role_of(relation) if relation else Role.OBJECT
    if role == Role.EXCLUSION:
        return role
    times = (read_time(phrase.forms, index) for index, word in enumerate(phrase.words) if word.pos == "CD")
    is_clock = any(time and time.end == len(phrase.words) for time in times)
    is_delay = noun.dimension == "duration" and not noun.head and relation in ("in", "within")
    is_repeated = phrase.forms[0] in _OPEN_A_TIME and _is_unit_of_time(phrase.form)
    is_cue = noun.word in function_words.CUES and relation in ("in", "on", "at", "upon") and not noun.label
    if is_cue or is_clock or is_delay or is_repeated or noun.word in function_words.TIMES:
        return Role.TIME if phrase.forms[0] != "good" else role
    if not noun.head and relation in ("", "for", "by", "through") and (noun.unit or relation):
        return Role.MEASURE
    if (
        noun.word in function_words.DIRECTIONS
        and not noun.label
        and role == Role.GOAL
        and noun.word != "back"
    ):
        return Role.DIRECTION
    if not relation and len(phrase.words) == 1 and phrase.form in function_words.PLACES:
        return Role.PLACE if phrase.form != "home" else Role.GOAL
    return role


def _is_unit_of_time(form: str) -> bool:
    unit = parse_unit(form)
    return unit is not None and unit.base == SECONDS


def _double_object(phrases: list[Phrase]) -> list[Phrase]:
    """Of two objects side by side, the first receives the second."""
    objects = [index for index, phrase in enumerate(phrases) if phrase.role == Role.OBJECT]
    if len(objects) > 1:
        first, second = objects[:2]
        between = phrases[first + 1 : second]
        if all(one.kind is Kind.WORD and one.form not in function_words.LINKS for one in between):
            phrases[first] = replace(phrases[first], role=Role.RECIPIENT)
    return phrases

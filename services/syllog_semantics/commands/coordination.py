"""One verb with several objects or places as several actions; corrections; and what is ruled out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import (
    Kind,
    Noun,
    Phrase,
    Role,
    Word,
)
from syllog_semantics.commands.nouns import is_id, noun_of

Row = list[Phrase]


@dataclass(frozen=True)
class Conjuncts:
    rows: list[Row]
    is_choice: bool  # joined by "or"


def without_exclusions(phrases: Sequence[Phrase]) -> tuple[Row, list[Row]]:
    kept: Row = []
    found: list[Row] = []
    is_open = False
    for index, phrase in enumerate(phrases):
        is_listed = is_open and phrases[index - 1].kind is Kind.CONJUNCTION and phrase.kind is Kind.NOUN
        if phrase.role == Role.EXCLUSION or is_listed:
            while kept and kept[-1].kind in (Kind.CONJUNCTION, Kind.COMMA):
                kept.pop()
            found.append([phrase])
            is_open = True
        elif is_open and phrase.kind is Kind.CONJUNCTION:
            continue
        elif is_open and phrase.on_noun and phrase.role not in (Role.GOAL, Role.SOURCE):
            found[-1].append(phrase)
        else:
            kept.append(phrase)
            is_open = False
    return kept, found


def conjuncts(phrases: Sequence[Phrase], corrections: frozenset[int]) -> Conjuncts:
    first, *others = _groups([_corrected(phrase, corrections) for phrase in phrases])
    rows, is_choice = [first], False
    for conjunction, *group in others:
        if conjunction.head.start in corrections:
            rows[-1] = _substituted(rows[-1], group, is_correction=True)
            continue
        is_choice |= conjunction.form == "or"
        rows.append(_substituted(rows[-1], group, is_correction=False))
    # "The cup and the plate to the sink": what follows the last conjunct is shared by all.
    for row in rows[:-1]:
        roles = {
            phrase.role for phrase in row if not phrase.on_noun or phrase.role in (Role.GOAL, Role.SOURCE)
        }
        own = {phrase.relation for phrase in row if phrase.relation}
        shared = (
            phrase.role not in roles and phrase.relation not in own and _is_shared(phrase)
            for phrase in rows[-1]
        )
        start = next((index for index, is_shared in enumerate(shared) if is_shared), None)
        if start is not None:
            row += [
                phrase
                for phrase in rows[-1][start:]
                if phrase not in row and (phrase.on_noun or phrase.role not in roles)
            ]
    return Conjuncts(rows, is_choice)


def _is_shared(phrase: Phrase) -> bool:
    return (
        bool(phrase.relation)
        and phrase.relation != "of"
        and (not phrase.on_noun or phrase.role in (Role.GOAL, Role.SOURCE, Role.PLACE))
    ) or (phrase.kind is Kind.WORD and not phrase.on_noun)


def _corrected(phrase: Phrase, corrections: frozenset[int]) -> Phrase:
    """A correction inside one noun phrase: "four, I mean five bolts"."""
    for index, token in enumerate(phrase.words):
        if token.start in corrections and phrase.kind is Kind.NOUN and 0 < index < len(phrase.words) - 1:
            restarts = phrase.forms[index + 1] in function_words.DETERMINERS
            kept = () if restarts else phrase.words[: index - 1]
            return _corrected(replace(phrase, words=kept + phrase.words[index + 1 :]), corrections)
    return phrase


def _groups(phrases: Sequence[Phrase]) -> list[Row]:
    """Each but the first begins with its conjunction."""
    groups: list[Row] = [[]]
    for index, phrase in enumerate(phrases):
        following = next(
            (one for one in phrases[index + 1 :] if not one.is_aside and one.kind is not Kind.COMMA), None
        )
        follows_noun = any(one.kind is Kind.NOUN for one in groups[-1][-2:])
        is_then = phrase.form == "then" and follows_noun and following and following.kind is Kind.NOUN
        if phrase.kind is not Kind.CONJUNCTION and not is_then:
            groups[-1].append(phrase)
        elif following is None or following.kind is Kind.CONJUNCTION or not groups[-1]:
            continue
        elif _is_within_modifier(groups[-1]) and not following.relation:
            groups[-1].append(replace(phrase, on_noun=True))
        else:
            groups.append([phrase])
    return [_bound(group) for group in groups]


def _is_within_modifier(before: Row) -> bool:
    last = before[-1]
    return last.relation == "between" or (last.relation == "with" and last.on_noun)


def _bound(group: Row) -> Row:
    """The noun after a conjunction that stays in the row is part of the phrase before it."""
    bound: Row = []
    for phrase in group:
        if len(bound) > 1 and bound[-1].kind is Kind.CONJUNCTION and phrase.kind is Kind.NOUN:
            phrase = replace(phrase, on_noun=True, role=bound[-2].role)
        bound.append(phrase)
    return bound


def _substituted(row: Row, group: Row, is_correction: bool) -> Row:
    """The row with the group in the place of the phrases that it parallels."""
    group = [phrase for phrase in group if phrase.kind is not Kind.COMMA]
    opener = next(index for index, phrase in enumerate(group) if not phrase.is_aside)
    first, rest = group[opener], group[:opener] + group[opener + 1 :]
    place = _parallel(row, first, rest, is_correction)
    if place is None:
        return row + group
    partner = row[place]
    if (
        first.role == Role.RECIPIENT
        and any(phrase.role == Role.OBJECT for phrase in rest)
        and partner.role != Role.RECIPIENT
    ):
        first = replace(first, role=Role.OBJECT)
    if first.kind is partner.kind is Kind.NOUN:
        first = _completed(first, partner)
    for index, phrase in enumerate(rest):  # "... to table two and the soup to four"
        other = next((one for one in row if one.role == phrase.role and one.kind is Kind.NOUN), None)
        if other and phrase.kind is Kind.NOUN and phrase.relation and not noun_of(phrase).head:
            rest[index] = replace(_completed(phrase, other), on_noun=phrase.on_noun)
    restated = {
        phrase.role for phrase in rest if not phrase.on_noun or phrase.role in (Role.GOAL, Role.SOURCE)
    }
    after = [
        phrase
        for phrase in row[place + 1 :]
        if phrase.role not in restated
        and (
            not phrase.on_noun
            or (is_correction and phrase.relation)
            or phrase.role in (Role.GOAL, Role.SOURCE)
        )
    ]
    return [*row[:place], first, *rest, *after]


def _parallel(row: Row, first: Phrase, rest: Row, is_correction: bool) -> int | None:
    def likeness(index: int) -> tuple[bool, ...]:
        phrase = row[index]
        one, other = noun_of(phrase), noun_of(first)
        later = {after.role for after in row[index + 1 :] if after.relation}
        return (
            first.role not in (Role.OBJECT, Role.NONE) and phrase.role == first.role,
            phrase.role == Role.OBJECT
            and any(
                after.role in later
                for after in rest
                if (after.relation and not after.on_noun) or after.role in (Role.GOAL, Role.SOURCE)
            ),
            bool(other.word) and lemmatise(one.word, "NNS") == lemmatise(other.word, "NNS"),
            not other.word and bool(one.label or one.numeral or _name_before_id(one)),
            other.word == "one" and bool(one.modifiers),
            not phrase.on_noun or (bool(one.label) and bool(other.label)),
            one.word not in function_words.SPEAKERS or not is_correction or other.is_name,
        )

    if first.kind is Kind.WORD or first.role in (Role.DIRECTION, Role.MEASURE):
        places = [
            index for index, phrase in enumerate(row) if phrase.role == first.role and not phrase.is_aside
        ]
        places = places or [index for index, phrase in enumerate(row) if phrase.kind is first.kind]
    else:
        places = [index for index, phrase in enumerate(row) if phrase.kind is Kind.NOUN]
    return max(reversed(places), key=likeness, default=None)


def _name_before_id(noun: Noun) -> Word | None:
    """The noun for a known thing whose name ends in an id."""
    name = noun.head[-1] if noun.head else None
    if name is None or not name.kind or not is_id(name.form.split()[-1]):
        return None
    return Word(name.kind, name.kind, "NN")


def _completed(conjunct: Phrase, partner: Phrase) -> Phrase:
    """With the preposition and noun that it leaves out: "to racks 1 and 2"."""
    if not conjunct.relation:
        conjunct = replace(conjunct, marker=partner.marker, relation=partner.relation, role=partner.role)
    conjunct = replace(conjunct, on_noun=partner.on_noun)
    own, other = noun_of(conjunct), noun_of(partner)
    if own.word == "one" and other.word:
        head = (Word(other.word, other.word, "NN"),) if other.head[-1].kind or other.label else other.head
        return replace(conjunct, words=conjunct.words[:-1] + head, head=head[-1])
    if own.word or own.unit:
        return conjunct
    if own.numeral and (name := _name_before_id(other)):  # "dock one, no, two"
        return replace(conjunct, words=(name, *conjunct.words), head=name)
    if other.label and other.word:
        return replace(conjunct, words=other.head[: -len(other.label)] + conjunct.words, head=partner.head)
    if other.numeral and own.numeral:
        after = partner.words[partner.words.index(other.numeral[-1]) + 1 :]
        return replace(conjunct, words=conjunct.words + after, head=partner.head if after else conjunct.head)
    return conjunct

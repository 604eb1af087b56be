"""One verb with several objects or places as several actions; corrections; and what is ruled out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from syllog_robot.speech import words
from syllog_robot.speech.clauses import is_aside
from syllog_robot.speech.nouns import noun_of
from syllog_robot.speech.phrases import Kind, Phrase
from syllog_robot.speech.roles import DIRECTION, EXCLUSION, GOAL, MEASURE, OBJECT, PLACE, RECIPIENT, SOURCE

Row = list[Phrase]


@dataclass(frozen=True)
class Exclusion:
    phrases: Row


@dataclass(frozen=True)
class Conjuncts:
    rows: list[Row]
    is_choice: bool  # joined by "or"


def without_exclusions(phrases: Sequence[Phrase]) -> tuple[Row, list[Exclusion]]:
    kept: Row = []
    found: list[Exclusion] = []
    is_open = False
    for index, phrase in enumerate(phrases):
        is_listed = is_open and phrases[index - 1].kind is Kind.CONJUNCTION and phrase.kind is Kind.NOUN
        if phrase.role == EXCLUSION or is_listed:
            while kept and kept[-1].kind in (Kind.CONJUNCTION, Kind.COMMA):
                kept.pop()
            found.append(Exclusion([phrase]))
            is_open = True
        elif is_open and phrase.kind is Kind.CONJUNCTION:
            continue
        elif is_open and phrase.on_noun and phrase.role not in (GOAL, SOURCE):
            found[-1].phrases.append(phrase)
        else:
            kept.append(phrase)
            is_open = False
    return kept, found


def conjuncts(phrases: Sequence[Phrase], repairs: frozenset[int]) -> Conjuncts:
    first, *others = _groups([_repaired(phrase, repairs) for phrase in phrases])
    rows, is_choice = [first], False
    for conjunction, *group in others:
        if conjunction.head.start in repairs:
            rows[-1] = _substituted(rows[-1], group, is_repair=True)
            continue
        is_choice |= conjunction.word == "or"
        rows.append(_substituted(rows[-1], group, is_repair=False))
    # "The cup and the plate to the sink": what follows the last conjunct is shared by all.
    for row in rows[:-1]:
        roles = {phrase.role for phrase in row if not phrase.on_noun or phrase.role in (GOAL, SOURCE)}
        start = next(
            (i for i, phrase in enumerate(rows[-1]) if phrase.role not in roles and _is_shared(phrase)), None
        )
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
        and (not phrase.on_noun or phrase.role in (GOAL, SOURCE, PLACE))
    ) or (phrase.kind is Kind.WORD and not phrase.on_noun)


def _repaired(phrase: Phrase, repairs: frozenset[int]) -> Phrase:
    """A correction inside one noun phrase: "four, I mean five bolts"."""
    for index, token in enumerate(phrase.tokens):
        if token.start in repairs and phrase.kind is Kind.NOUN and 0 < index < len(phrase.tokens) - 1:
            restarts = phrase.words[index + 1] in words.DETERMINERS
            kept = () if restarts else phrase.tokens[: index - 1]
            return _repaired(replace(phrase, tokens=kept + phrase.tokens[index + 1 :]), repairs)
    return phrase


def _groups(phrases: Sequence[Phrase]) -> list[Row]:
    """Each but the first begins with its conjunction."""
    groups: list[Row] = [[]]
    for index, phrase in enumerate(phrases):
        following = next(
            (one for one in phrases[index + 1 :] if not is_aside(one) and one.kind is not Kind.COMMA), None
        )
        follows_noun = any(one.kind is Kind.NOUN for one in groups[-1][-2:])
        is_then = phrase.word == "then" and follows_noun and following and following.kind is Kind.NOUN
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


def _substituted(row: Row, group: Row, is_repair: bool) -> Row:
    """The row with the group in the place of the phrases that it parallels."""
    group = [phrase for phrase in group if phrase.kind is not Kind.COMMA]
    opener = next(index for index, phrase in enumerate(group) if not is_aside(phrase))
    first, rest = group[opener], group[:opener] + group[opener + 1 :]
    place = _parallel(row, first, rest, is_repair)
    if place is None:
        return row + group
    partner = row[place]
    if (
        first.role == RECIPIENT
        and any(phrase.role == OBJECT for phrase in rest)
        and partner.role != RECIPIENT
    ):
        first = replace(first, role=OBJECT)
    if first.kind is partner.kind is Kind.NOUN:
        first = _completed(first, partner)
    restated = {phrase.role for phrase in rest if not phrase.on_noun or phrase.role in (GOAL, SOURCE)}
    after = [
        phrase
        for phrase in row[place + 1 :]
        if phrase.role not in restated
        and (not phrase.on_noun or (is_repair and phrase.relation) or phrase.role in (GOAL, SOURCE))
    ]
    return [*row[:place], first, *rest, *after]


def _parallel(row: Row, first: Phrase, rest: Row, is_repair: bool) -> int | None:
    def likeness(index: int) -> tuple[bool, ...]:
        phrase = row[index]
        one, other = noun_of(phrase), noun_of(first)
        later = {after.role for after in row[index + 1 :] if after.relation}
        return (
            first.role not in (OBJECT, "") and phrase.role == first.role,
            phrase.role == OBJECT
            and any(
                after.role in later
                for after in rest
                if (after.relation and not after.on_noun) or after.role in (GOAL, SOURCE)
            ),
            bool(other.word) and words.usual_noun(one.word) == words.usual_noun(other.word),
            not other.word and bool(one.label or one.numeral),
            other.word == "one" and bool(one.modifiers),
            not phrase.on_noun or (bool(one.label) and bool(other.label)),
            one.word not in words.SPEAKERS or not is_repair or other.is_name,
        )

    if first.kind is Kind.WORD or first.role in (DIRECTION, MEASURE):
        places = [
            index for index, phrase in enumerate(row) if phrase.role == first.role and not is_aside(phrase)
        ]
        places = places or [index for index, phrase in enumerate(row) if phrase.kind is first.kind]
    else:
        places = [index for index, phrase in enumerate(row) if phrase.kind is Kind.NOUN]
    return max(reversed(places), key=likeness, default=None)


def _completed(conjunct: Phrase, partner: Phrase) -> Phrase:
    """With the preposition and noun that it leaves out: "to racks 1 and 2"."""
    if not conjunct.relation:
        conjunct = replace(conjunct, marker=partner.marker, relation=partner.relation, role=partner.role)
    conjunct = replace(conjunct, on_noun=partner.on_noun)
    own, other = noun_of(conjunct), noun_of(partner)
    if own.word == "one" and other.word:
        return replace(conjunct, tokens=conjunct.tokens[:-1] + other.head, head=other.head[-1])
    if own.word or own.unit:
        return conjunct
    if other.label and other.word:
        return replace(conjunct, tokens=other.head[: -len(other.label)] + conjunct.tokens, head=partner.head)
    if other.numeral and own.numeral:
        after = partner.tokens[partner.tokens.index(other.numeral[-1]) + 1 :]
        return replace(
            conjunct, tokens=conjunct.tokens + after, head=partner.head if after else conjunct.head
        )
    return conjunct

"""Writes a log line out as a sentence: "10:32 [WARN] Door 3: open" is "At 10:32, door 3 was open".

A line is changed only if all of it is explained. Any other is parsed as it stands.
"""

import re
from itertools import groupby

from syllog.lexical.morphology import is_known
from syllog_parser.telegraphic import clauses
from syllog_parser.telegraphic.asides import reworded, without_asides
from syllog_parser.telegraphic.rules import as_plain_rule
from syllog_parser.telegraphic.vocabulary import (
    WORDS,
    Line,
    is_label,
    is_plural,
    lower,
    uncapitalised,
    written,
)
from syllog_parser.tokeniser import Span

_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_KEY = re.compile(r"[A-Za-z]{2,}(_[A-Za-z]+|_\d+)+|[a-z]{2,}([A-Z][a-z]+)+")
_KEY_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_SEPARATORS = (":", "=", "==", "-", "–", "—", "--", "?")
_ITEM_BREAKS = (",", ";", "|", ".")
_BULLETS = ("-", "*", "•", "–")
_OPENERS = frozenset(("the", "a", "an", "is", "are"))
_LONGEST_LABEL = 8
_MOST_TOKENS = 60


def written_out(line: Line) -> Line:
    if len(line) > _MOST_TOKENS:
        return line
    line = reworded(without_asides(as_plain_rule(line)))
    if len(line) > 2 and all(span.word.isupper() or not span.word.isalpha() for span in line):
        line = uncapitalised(line)
    if _is_prose(line):
        return line
    body = line[:-1] if line[-1].word in (".", "!") else line
    when, body = _without_prefix(body)
    if not body or (said := _items(_with_keys_split(body), is_past=bool(when))) is None:
        return line
    if when:
        said = written(when, ",", uncapitalised(said[:1]), said[1:])
    return written(said, ".")


def _is_prose(line: Line) -> bool:
    """A quick test that most sentences pass."""
    words = lower(line)
    if words[0] in _BULLETS or words[0] == "[" or _CLOCK.match(words[0]) or _DATE.match(words[0]):
        return False
    has_separator = any(word in _SEPARATORS for word in words[:-1])
    return not has_separator and (
        words[0] in WORDS["grammatical"] or not WORDS["auxiliaries"].isdisjoint(words)
    )


def _without_prefix(line: Line) -> tuple[Line, Line]:
    """The time at the head of a line, as a phrase, and the line without that, its bullet and its heading."""
    when: Line = []
    while len(line) > 1:
        words = lower(line[:3])
        if words[1] in WORDS["records"] and words[2:] == [":"] and words[0] in WORDS["shifts"]:
            if line[3:] and _items(line[3:], False) and not clauses.is_state(line[3:]):
                line = line[3:]
                continue
            break
        is_bracketed = words[0] in "[(" and words[2:] in (["]"], [")"])
        word, length = (line[1], 3) if is_bracketed else (line[0], 1)
        follows = lower(line[length : length + 1])
        is_set_off = bool(follows) and follows[0] in _SEPARATORS[:-1]
        if _CLOCK.fullmatch(word.word) or _DATE.fullmatch(word.word):
            if follows and follows[0] in WORDS["auxiliaries"] | {"to", "am", "pm"}:
                break
            when = written(when, "at" if ":" in word.word else "on", [word])
        elif word.word.lower() in WORDS["headings"] and (is_bracketed or is_set_off or word.word.isupper()):
            rest = line[length + is_set_off :]
            if not rest or _statement(rest, False) is None:  # "Alarm: on"
                break
        elif not (word.word in _BULLETS or (is_bracketed and word.word in "xX✓✔")):
            break
        line = line[length + is_set_off :]
    return when, line


def _with_keys_split(line: Line) -> Line:
    """ "door_open: true" and "batteryLevel = 15%" have ordinary words for their keys."""
    words: Line = []
    for span, following in zip(line, [*lower(line[1:]), ""], strict=True):
        parts = list(_KEY_PART.finditer(span.word)) if following in (":", "=", "==") else []
        if len(parts) > 1 and _KEY.fullmatch(span.word):
            words += [
                Span(part[0].lower(), span.start + part.start(), span.start + part.end()) for part in parts
            ]
        else:
            words.append(span)
    return words


def _items(line: Line, is_past: bool) -> Line | None:
    """ "Bin 4 empty, bin 5 full" and "door 3: closed, locked" make a claim for each item."""
    if (whole := _statement(line, is_past)) is not None and _has_verb(line):
        return whole
    dash = next((index for index, span in enumerate(line) if span.word in _BULLETS), None)
    if dash and _is_remark(line[dash + 1 :]) and (first := _items(line[:dash], is_past)):
        return first
    said: Line = []
    subject = None
    for is_break, run in groupby(line, key=lambda span: span.word in _ITEM_BREAKS):
        if is_break:
            continue
        item = list(run)
        if said and _is_remark(item):
            continue
        if lower(item)[0] in WORDS["grammatical"] - _OPENERS and not clauses.is_state(item):
            return None
        if subject and clauses.is_state(item) and not clauses.is_amount(item):
            one: Line | None = clauses.clause(subject, item, is_past=is_past)
        else:
            one = _statement(item, is_past)
            parts = _at_separator(item) or clauses.split(item)
            subject = parts[0] if parts and clauses.is_subject(parts[0]) else None
        if one is None:
            return None
        said = written(said, ", and", uncapitalised(one[:1]), one[1:]) if said else one
    return said or None


def _is_remark(line: Line) -> bool:
    words = lower(line)
    is_plain = 0 < len(words) < 4 and all(
        word.isalpha() and word not in WORDS["grammatical"] for word in words
    )
    is_cause = is_plain and words[-1] in WORDS["causes"] and all(is_known(word, "n") for word in words)
    return (is_cause and WORDS["doubting"].isdisjoint(words)) or (is_plain and words[0] in WORDS["summons"])


def _statement(line: Line, is_past: bool) -> Line | None:
    if parts := _at_separator(line):
        return _labelled(*parts, is_past)
    if _has_verb(line):
        return line
    if parts := clauses.split(line):
        return clauses.clause(*parts, is_past=is_past)
    words = lower(line)
    if words[0] in WORDS["incidents"] and len(words) > 2 and words[1] in WORDS["prepositions"]:
        return written("There was" if is_past else "There is", uncapitalised(line))
    # "Conveyor 2 stopped" needs nothing put back.
    has_subject = any(
        clauses.is_subject(line[:end]) and words[end].endswith("ed") for end in range(1, len(line))
    )
    return line if has_subject and words[0] not in WORDS["ordering"] else None


def _has_verb(line: Line) -> bool:
    words = lower(line)
    return not WORDS["auxiliaries"].isdisjoint(words[1:]) or (
        words[0] in ("the", "a", "an") and len(words) > 2
    )


def _at_separator(line: Line) -> tuple[Line, Line] | None:
    for index, span in enumerate(line[1:-1], 1):
        is_spaced = line[index - 1].end < span.start and span.end < line[index + 1].start
        is_range = line[index - 1].word[-1].isdigit() and line[index + 1].word[0].isdigit()
        if span.word in _SEPARATORS and (span.word in ":==?" or (is_spaced and not is_range)):
            is_answer = " ".join(lower(line[index + 1 :])) in WORDS["yes"] | WORDS["no"]
            return (line[:index], line[index + 1 :]) if span.word != "?" or is_answer else None
    return None


def _labelled(label: Line, value: Line, is_past: bool) -> Line | None:
    names, answer = lower(label), " ".join(lower(value))
    if names[0] in WORDS["procedural"] and len(label) > 1 and is_label(label[1].word):
        return None
    if answer in WORDS["yes"] | WORDS["no"] or (answer in ("0", "1") and clauses.split(label)):
        return _answered(label, answer in WORDS["yes"] or answer == "1", is_past)
    if len(label) > _LONGEST_LABEL or not clauses.is_subject(label, is_whole=True) or _at_separator(value):
        return None
    if names[0] in WORDS["ordering"] and len(label) > 1 and not is_label(label[1].word):
        return None
    thing, attribute = _thing_and_attribute(label)
    if attribute and attribute[-1].word.lower() in WORDS["whereabouts"]:
        if not clauses.is_state(value) and not clauses.is_subject(value):
            return None
        place = (
            value if clauses.is_state(value) else written("in", uncapitalised(clauses.with_article(value)))
        )
        return clauses.clause(thing, place, is_past=is_past)
    if attribute and attribute[-1].word.lower() in WORDS["status"]:
        label = written(thing, attribute[:-1])
        thing, attribute = _thing_and_attribute(label)
    subject = written(attribute, "of", uncapitalised(thing)) if attribute else label
    if clauses.is_amount(value) and "°" in "".join(lower(value)) and WORDS["measured"].isdisjoint(names):
        value = written("at", value)
    if clauses.is_state(value):
        return clauses.clause(subject, value, is_past=is_past)
    if is_label(label[-1].word) and not attribute:
        return _within(label, value, is_past)
    is_name = is_label(value[-1].word) or all(span.word.istitle() for span in value)
    return clauses.clause(subject, value, is_past=is_past) if is_name and len(value) < 4 else None


def _thing_and_attribute(label: Line) -> tuple[Line, Line]:
    """ "Tank 2 level" and "level of tank 2". The attribute is empty if the label is all one thing."""
    words = lower(label)
    if "of" in words:
        return label[words.index("of") + 1 :], label[: words.index("of")]
    last = max((index for index, span in enumerate(label) if is_label(span.word)), default=-1)
    if last < 0 and len(label) > 1 and words[-1] in WORDS["status"] | WORDS["whereabouts"]:
        last = len(label) - 2
    return (label[: last + 1], label[last + 1 :]) if last >= 0 else (label, [])


def _answered(label: Line, is_true: bool, is_past: bool) -> Line | None:
    """ "Guard closed: no", "Is the guard closed? No", "The guard is closed: false", "Leaks: none"."""
    words = lower(label)
    if words[0] in ("is", "are") and len(label) > 2:
        label = label[1 + (words[1] == "the") :]
    elif _has_verb(label):
        return label if is_true else written("It is false that", uncapitalised(label[:1]), label[1:])
    is_done = len(label) > 1 and words[-1].endswith("ed") and clauses.is_subject(label[:-1])
    if parts := clauses.split(label) or (is_done and (label[:-1], label[-1:])):
        subject, predicate = parts
        if not is_true and predicate[-1].word.lower() in WORDS["discovered"]:
            return clauses.clause(written("No", uncapitalised(subject)), predicate)
        is_plain = WORDS["degrees"].isdisjoint(lower(predicate)) and lower(subject)[0] not in ("no", "all")
        if is_true or is_plain:
            return clauses.clause(subject, predicate, is_past=is_past, is_denied=not is_true)
    elif len(label) == 1 and is_known(words[0], "n") and not is_known(words[0], "a") and not is_past:
        verb = "are" if is_plural(words[0]) else "is"
        return written("There", verb, "no" * (not is_true), uncapitalised(label))
    return None


def _within(owner: Line, line: Line, is_past: bool) -> Line | None:
    """ "Robot 2: battery low" is about its battery, and "ward 3: all beds are taken" about the beds there."""
    words, kinds = lower(line), WORDS["things"] | WORDS["places"]
    if len(owner) > 1 and kinds.isdisjoint(lower(owner)):  # "Scenario 2: door open"
        return None
    link = written("in" if owner[0].word.lower() in WORDS["places"] else "of", uncapitalised(owner))
    if parts := clauses.split(line):
        subject, predicate = parts
        if predicate[-1].word.lower() in WORDS["discovered"]:
            return clauses.clause(subject, written(predicate, "in", link[1:]), is_past=is_past)
        return clauses.clause(written(subject, link), predicate, is_past=is_past)
    verb = next((index for index, word in enumerate(words) if word in WORDS["auxiliaries"]), 0)
    noun = line[words[0] == "the" : verb]
    return written(line[:verb], link, line[verb:]) if noun and clauses.is_subject(noun) else None

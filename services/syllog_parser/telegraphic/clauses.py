"""Puts back the article and the verb that a log leaves out: "valve 2 closed", "battery low"."""

from syllog.lexical.amounts import read_amount
from syllog.lexical.morphology import is_known, lemmatise
from syllog.lexical.times import read_time
from syllog_parser.telegraphic.vocabulary import (
    WORDS,
    Line,
    is_label,
    is_plural,
    lower,
    uncapitalised,
    written,
)

_LONGEST_SUBJECT = 8
_QUANTIFIERS = (
    "no",
    "all",
    "both",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_COMPARISONS = ("<", ">", "<=", ">=", "≤", "≥", "~", "≈")
_LINKS = ("of", "in", "on", "at")
_CONTINUATIONS = WORDS["prepositions"] | {
    "(",
    "by",
    "due",
    "for",
    "since",
    "until",
    "with",
    "to",
    "from",
    "again",
}


def split(line: Line) -> tuple[Line, Line] | None:
    """The subject and the predicate of a line that has no verb of its own. The longest subject wins."""
    words = lower(line)
    if not WORDS["auxiliaries"].isdisjoint(words):
        return None
    found = None
    for end in range(1, min(len(line), _LONGEST_SUBJECT + 1)):
        subject, predicate = line[:end], line[end:]
        if is_subject(subject) and _goes_with(subject, predicate):
            found = subject, predicate
            if words[end] not in _LINKS:
                break
    return found


def clause(subject: Line, predicate: Line, *, is_past: bool = False, is_denied: bool = False) -> Line:
    words = lower(predicate)
    head = next((word for word in words if not _is_degree(word)), "")
    is_timed = any(":" in word or word in ("am", "pm", "yesterday", "ago") for word in words)
    is_past |= head.endswith("ed") and not _is_listed(head) and "by" in words
    is_past |= (
        (head.endswith("ed") and not _is_listed(head) and not is_known(head, "a"))
        or head in WORDS["done"] | WORDS["discovered"]
        or (is_timed and head in WORDS["resulting"])
    )
    noun = next((subject[:i] for i, word in enumerate(lower(subject)) if word in _LINKS), subject)[-1]
    verb = (("is", "are"), ("was", "were"))[is_past][
        is_plural(noun.word) or (len(subject) == 2 and is_plural(subject[0].word) and is_label(noun.word))
    ]
    said = written(verb, "not" * is_denied, uncapitalised(predicate))
    return written(subject if head in WORDS["discovered"] else with_article(subject), said)


def with_article(subject: Line) -> Line:
    first = subject[0].word
    noun = next((subject[:i] for i, word in enumerate(lower(subject)) if word in _LINKS), subject)
    is_name = is_label(noun[-1].word) or (
        len(noun) == 1 and (not is_known(first, "n") or first.lower() in WORDS["names"])
    )
    is_name = is_name and not (
        len(noun) == 1 and len(first) > 4 and first.endswith(("ler", "zer", "tor", "ker"))
    )
    if is_name or first.lower() in (*_QUANTIFIERS, "the") or first.isdigit():
        return [*subject[:1], *uncapitalised(subject[1:])]
    return written("The", uncapitalised(subject))


def is_subject(line: Line, *, is_whole: bool = False) -> bool:
    """Nouns, adjectives and labels, of which none could be the verb of a sentence.

    Unless the line `is_whole`, it may have been cut out of a longer phrase, so it must end clearly.
    """
    words = lower(line)
    first = int((words[0] in _QUANTIFIERS or words[0].isdigit()) and len(words) > 1)
    for index in range(first, len(line)):
        word = words[index]
        if is_label(line[index].word) or (word in _LINKS and first < index < len(line) - 1):
            continue
        if word == "the" and words[index - 1] in _LINKS:
            continue
        if word in WORDS["grammatical"] or word in _LINKS or not word[0].isalpha():
            return False
        if index > first and not (is_known(word, "n", "a") and not _may_be_finite(word, words[index - 1])):
            return False
    has_link = any(word in _LINKS for word in words)
    is_bounded = (
        is_whole
        or not has_link
        or ("of" in words and words.count("of") == sum(word in _LINKS for word in words))
    )
    return is_label(line[-1].word) or (
        is_bounded and (is_known(words[-1], "n") or words == [_name(line[0].word)])
    )


def _name(word: str) -> str:
    """The word in lower case if it may be a name, and else nothing."""
    word = word.lower()
    return "" if word.endswith(("ly", "ed")) or is_known(word, "a", "v") else word


def is_state(line: Line) -> bool:
    """Whether it can follow "is", and is no noun phrase."""
    rest = _after_degrees(line)
    if not rest:
        return False
    word = rest[0].word.lower()
    is_adjective = (is_known(word, "a") or word.endswith(("ed", "ing"))) and not is_known(word, "n")
    is_word = is_adjective or _is_listed(word) or word in WORDS["particles"]
    return (
        (is_word and (_ends_or_goes_on(rest) or word == "awaiting"))
        or word in WORDS["prepositions"]
        or is_amount(rest)
    )


def is_amount(line: Line) -> bool:
    start = int(line[0].word in _COMPARISONS or line[0].word.lower() in ("about", "approx", "approx."))
    found = read_amount([span.word for span in line], start) if start < len(line) else None
    return found is not None and (len(line) == found.end + 1 or _ends_or_goes_on(line[found.end - 1 :]))


def _goes_with(subject: Line, predicate: Line) -> bool:
    if not (rest := _after_degrees(predicate)):
        return False
    first, word = subject[0].word.lower(), rest[0].word.lower()
    is_numbered = len(subject) > 1 and is_label(subject[1].word)
    is_thing = any(first in WORDS[name] for name in ("things", "places", "measured", "incidents"))
    is_done = word.endswith("ed") and not _is_listed(word)  # no order ends in "replaced"
    may_order = first in WORDS["ordering"] or (is_known(first, "v") and not is_thing and not is_done)
    if may_order and not is_numbered:
        return False
    if word.endswith("ed") and lower(rest[1:2]) == ["by"] and any(one.word.istitle() for one in rest[2:3]):
        return (
            not _is_name(subject) and read_time([one.word for one in rest], 2) is None
        )  # "Form signed by Ann"
    if _ends_or_goes_on(rest) and word not in WORDS["prepositions"] | WORDS["particles"]:
        if word in WORDS["done"] | WORDS["discovered"]:  # Ann, who signed, was not signed
            return not _is_name(subject)
        if is_plural(subject[-1].word) and is_known(word, "v") and len(rest) > 1:  # "Doors open at nine"
            return False
        is_verb = lemmatise(word, "VBD") != word or word.endswith("ing") or is_known(word, "v")
        if _is_listed(word) or (is_known(word, "a") and not is_verb and not is_known(word, "n")):
            return True
    # "Park robot in bay 2" and "move 3 m" are orders.
    if is_known(first, "v") and not is_numbered and subject[-1].word.lower() not in WORDS["measured"]:
        return False
    if word in WORDS["particles"] and len(rest) == 1:
        return True
    if word in WORDS["prepositions"]:
        is_measure = len(rest) > 1 and _has_unit(rest[1:])
        return len(rest) > 1 and (is_measure or is_label(subject[-1].word) or word == "out")
    return _has_unit(rest) or (word in _COMPARISONS and is_amount(rest))


def _is_name(subject: Line) -> bool:
    is_numbered = len(subject) > 1 and is_label(subject[-1].word)
    if not is_numbered and (
        subject[0].word.lower() in WORDS["titles"] or any(s.word.istitle() for s in subject[1:])
    ):
        return True
    return not is_numbered and (
        not is_known(subject[-1].word, "n") or subject[0].word.lower() in WORDS["names"]
    )


def _has_unit(line: Line) -> bool:
    found = read_amount([span.word for span in line], int(line[0].word in _COMPARISONS and len(line) > 1))
    return bool(found and found.value and found.value.base_unit and found.end == len(line))


def _is_listed(word: str) -> bool:
    return any(word in WORDS[name] for name in ("states", "ongoing", "resulting"))


def _is_degree(word: str) -> bool:
    return word in WORDS["degrees"] or (word.endswith("ly") and not is_known(word, "n", "a", "v"))


def _after_degrees(line: Line) -> Line:
    start = next((index for index, word in enumerate(lower(line)) if not _is_degree(word)), len(line))
    return line[start:]


def _ends_or_goes_on(line: Line) -> bool:
    """Whether its first word has no object."""
    return len(line) == 1 or line[1].word.lower() in _CONTINUATIONS or line[1].word.lower() in ("and", "or")


def _may_be_finite(word: str, before: str) -> bool:
    if any(lemmatise(word, tag) != word and is_known(lemmatise(word, tag), "v") for tag in ("VBD", "VBZ")):
        return True
    return is_known(word, "v") and (is_plural(before) or word in ("set", "put", "cut", "hit", "shut", "read"))

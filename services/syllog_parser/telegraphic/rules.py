"""Takes the furniture of a rule book off a rule: its number, its heading and its cross-references."""

import re

from syllog.lexical.deontic import ADJECTIVES
from syllog.lexical.units import parse_unit
from syllog_parser.telegraphic.vocabulary import Line, lower, written

_RULING = frozenset(("may", "must", "shall", *ADJECTIVES))
_NUMBER = re.compile(r"\d+(\.\d+)+")
_HEADINGS = ("exception", "rule", "requirement", "policy")
_REFERENCES = ("see", "cf", "refer", "section", "rule", "clause", "§")


def as_plain_rule(line: Line) -> Line:
    """ "4.2 Carts must not enter: bay 1, bay 2 (see 3.1)" is "Carts must not enter bay 1 and bay 2"."""
    if _RULING.isdisjoint(lower(line)):
        return line
    return _with_list_joined(_with_acronym_joined(_without_reference(_without_heading(line))))


def _without_heading(line: Line) -> Line:
    if len(line) > 2 and _NUMBER.fullmatch(line[0].word):
        following = line[1 + (line[1].word == ".") :]
        line = following if following[0].word[0].isupper() and not parse_unit(following[0].word) else line
    words = lower(line[:3])
    if words[0] in _HEADINGS and ":" in words and (words[1] == ":" or words[1][0].isdigit()):
        return line[words.index(":") + 1 :] or line
    return line


def _without_reference(line: Line) -> Line:
    words = lower(line)
    for start, word in enumerate(words[:-2]):
        if word == "(" and words[start + 1] in _REFERENCES and ")" in words[start : start + 6]:
            return line[:start] + line[words.index(")", start) + 1 :] or line
    return line


def _with_acronym_joined(line: Line) -> Line:
    """A rule for "guided vehicles (GVs)" is for those, and for GVs."""
    words = lower(line)
    count = words.index("(") if "(" in words else 0
    initials = "".join(word[0] for word in words[:count])
    if count > 1 and words[count + 1 : count + 3] == [f"{initials}s", ")"]:
        return written(line[:count], "and", [line[count + 1]], line[count + 3 :])
    return line


def _with_list_joined(line: Line) -> Line:
    words = lower(line)
    colon = words.index(":") if ":" in words else 0
    commas = [index for index in range(colon, len(words)) if words[index] == ","]
    is_list = (
        commas
        and _RULING.isdisjoint(words[colon:])
        and not _RULING.isdisjoint(words[max(colon - 3, 0) : colon])
    )
    if not is_list or not {"and", "or"}.isdisjoint(words[colon:]):
        return line
    return written(line[:colon], line[colon + 1 : commas[-1]], "and", line[commas[-1] + 1 :])

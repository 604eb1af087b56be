"""The key under which a name is the same however it is written or spoken."""

import re
from collections.abc import Sequence
from functools import lru_cache

from syllog.lexical.function_words import by_member
from syllog.lexical.ids import read_id
from syllog.lexical.numbers import CARDINAL_WORDS, read_ordinal
from syllog_robot.vocabulary import read_table

Key = tuple[str, ...]
TABLE = read_table("things")
_SPELLINGS = by_member(TABLE["spellings"])
_PART = re.compile(r"[0-9]+(?:st|nd|rd|th)\b|[0-9]+|[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_SILENT = ("number", "dash", "hyphen")


@lru_cache(maxsize=65_536)
def key_of(name: str) -> Key:
    """ "RM-012A", "rm twelve a" and "the R M 12 A" all have the key ("rm", "12", "a")."""
    parts = _PART.findall(re.sub(r"['’]", "", _HUMP.sub(" ", name)).lower())
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    key: list[str] = []
    is_spelling = False
    for part in _with_digits([_SPELLINGS.get(part, part) for part in parts]):
        is_letter = len(part) == 1 and part.isalpha()
        if key and ((is_letter and is_spelling) or (part.isdigit() and key[-1].isdigit())):
            key[-1] += part
        else:
            key.append(part)
        is_spelling = is_letter
    return tuple(part.lstrip("0") or "0" if part.isdigit() else part for part in key)


def _with_digits(parts: Sequence[str]) -> list[str]:
    found, index = [], 0
    while index < len(parts):
        part, is_inner = parts[index], 0 < index < len(parts) - 1
        if part.endswith(("st", "nd", "rd", "th")) and (ordinal := read_ordinal(parts, index)):
            found.append(f"{ordinal.value}th")
        elif (part in CARDINAL_WORDS or part in ("oh", "double", "triple")) and (
            said := read_id(parts, index)
        ):
            found += said.value.parts
            index = said.end - 1
        elif not (is_inner and part in _SILENT):
            found.append(part)
        index += 1
    return found

"""Hesitations, courtesies and self-corrections, taken out before parsing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from syllog_robot.speech.words import read_table


@dataclass(frozen=True)
class Speech:
    """`fluent` is as long as `text`, so an offset in one is good in the other."""

    text: str
    fluent: str
    repairs: frozenset[int]  # where an "or" stands for a correction
    withdrawn: int  # the text up to here was taken back


def _whole_words(patterns: Iterable[str], before: str = "", after: str = "") -> re.Pattern[str]:
    either = "|".join(re.sub(r"\n\s*", "", pattern) for pattern in patterns)
    # A match may begin or end anywhere but inside a word.
    edge = r"(?:(?<![\w'’-])|(?![\w'’-]))"
    return re.compile(f"{before}{edge}(?:{either}){edge}{after}", re.IGNORECASE)


_TABLE = read_table("speech")
_REWRITES = [(_whole_words(rule["patterns"]), rule["into"]) for rule in _TABLE["rewrite"]]
_REPAIR = _whole_words(_TABLE["repair"]["patterns"], r"(?<=\w)[\s,.;!…—–-]++", r"[\s,.:…—–-]*+(?=\w)")
_WITHDRAWAL = _whole_words(_TABLE["withdrawal"]["patterns"], after=r"\W*")
_STRAY_MARKS = re.compile(r"^[\s,.;:!]+|,(?=\s*(?:[,.;!?]|$))|(?<=[.!?])\s+[,.!]+")


def hear(text: str) -> Speech:
    withdrawn = max((match.end() for match in _WITHDRAWAL.finditer(text)), default=0)
    # Runs of blanks are squeezed while the patterns work, and `places` remembers where each character was.
    places = [
        index
        for index in range(withdrawn, len(text))
        if not (text[index].isspace() and (index == withdrawn or text[index - 1].isspace()))
    ]
    said = "".join(" " if text[index].isspace() else text[index] for index in places)
    if said.isupper():
        said = "".join(letter.lower()[0] for letter in said)
    for pattern, replacement in _REWRITES:
        said, places, _ = _replace(pattern, replacement, said, places)
    said, places, repairs = _replace(_REPAIR, " or ", said, places)
    said, places, _ = _replace(_STRAY_MARKS, "", said, places)
    fluent = [" "] * len(text)
    for place, character in zip(places, said, strict=True):
        fluent[place] = character
    return Speech(text, "".join(fluent), frozenset(start + 1 for start in repairs), withdrawn)


def _replace(
    pattern: re.Pattern[str], replacement: str, said: str, places: list[int]
) -> tuple[str, list[int], list[int]]:
    starts = []
    for match in reversed(list(pattern.finditer(said))):
        start, end = match.span("part") if match.groupdict().get("part") else match.span()
        if not replacement and said[end : end + 1] == " " and said[start - 1 : start] in ("", " "):
            end += 1
        starts.append(places[start])
        said = said[:start] + replacement + said[end:]
        places = [*places[:start], *range(places[start], places[start] + len(replacement)), *places[end:]]
    return said, places, starts

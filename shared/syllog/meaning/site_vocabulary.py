"""The words of a site's rows, which guide the reading of its rules and questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from syllog.models.sites import attribute_words

IN = "in"  # the attribute that carries through
LONGEST_NAME = 8  # in runs of letters or of digits
RUN = re.compile(r"[^\W\d_]+|\d+")
_PLACE_ATTRIBUTES = {
    "inside",
    "within",
    "is in",
    "located in",
    "location",
    "current location",
    "contained in",
}

Sort = Literal["flag", "measure", "text", "date"]


@dataclass(frozen=True, slots=True, order=True)
class Attribute:
    """An attribute as the things of one type have it. Ids are text."""

    name: str
    type: str
    sort: Sort
    base_unit: str = ""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Of names and values, which have no bound, it holds only those in the text to be read."""

    types: tuple[str, ...] = ()
    complete: tuple[str, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    names: tuple[tuple[str, str], ...] = ()  # `name_key` and type
    values: tuple[tuple[str, str], ...] = ()  # `value_key` and attribute


def runs(text: str) -> list[str]:
    return RUN.findall(text.casefold())


def joined(parts: list[str]) -> str:
    return " ".join([part.lstrip("0") or "0" for part in parts])


def name_key(name: str) -> str:
    """The same for "A-07", "a7" and "A 7", and with or without "the"."""
    parts = runs(name)
    return joined(parts[1:] if len(parts) > 1 and parts[0] == "the" else parts) or name


def singular_key(key: str) -> str:
    """Crude, but applied to both sides: "berries" and "berry", "boxes" and "box"."""
    return re.sub(r"(?<=\w\w)(?:(?<!s)e?s|e|ies|y)$", "", key)


@lru_cache(maxsize=65536)
def value_key(text: str) -> str:
    return singular_key(name_key(attribute_words(text)))


def phrases(text: str) -> Iterator[str]:
    """The `name_key` of every stretch of the text that could be a name."""
    parts = [part.lstrip("0") or "0" for part in runs(text)]
    for start in range(len(parts)):
        for end in range(start + 1, min(start + LONGEST_NAME, len(parts)) + 1):
            yield " ".join(parts[start:end])


@lru_cache(maxsize=4096)
def attribute_key(name: str) -> str:
    words = attribute_words(name)
    return IN if words in _PLACE_ATTRIBUTES else words


@lru_cache(maxsize=4096)
def type_key(name: str) -> str:
    """Capitals are kept only in an abbreviation: "AMR", but "fire door" for `FireDoor`."""
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).split()
    return " ".join(word if word.isupper() and len(word) > 1 else word.lower() for word in words)

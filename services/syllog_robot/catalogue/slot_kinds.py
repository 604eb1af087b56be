"""What a slot's name says of the phrases that may fill it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot import vocabulary

SLOT = "SLOT"  # the tag of a slot's name in an example


@dataclass(frozen=True, slots=True)
class SlotKind:
    """`name` is a key of `[slots]` in `english/words.toml`, or "noun" for a name such as {valve}."""

    name: str
    noun: str = ""

    @property
    def is_measure(self) -> bool:
        return self.name in vocabulary.DIMENSIONS

    @property
    def is_number(self) -> bool:
        return self.is_measure or self.name == "number"


def split_name(name: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


@lru_cache(maxsize=4096)
def slot_kind(slot: str) -> SlotKind:
    parts = split_name(slot)
    if len(parts) > 1 and parts[-1] in ("id", "name", "type"):
        parts.pop()
    if not parts:
        return SlotKind("anything")
    noun = lemmatise(parts[-1], "NNS")
    if kind := vocabulary.SLOT_KINDS.get(parts[-1]) or vocabulary.SLOT_KINDS.get(noun):
        return SlotKind(kind, noun)
    return SlotKind("noun" if is_known(noun, "n") else "anything", noun)

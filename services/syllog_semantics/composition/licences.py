"""The licences of a grammar: which modifiers may be left out of a claim, and where."""

from collections.abc import Set
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from syllog.models.base import Request


class Host(StrEnum):
    """What a modifier is said of."""

    THING = "thing"  # "a red box", "a box on the shelf"
    ROLE = "role"  # "is a nurse"
    EVENT = "event"  # "stopped", "is stopping", "wants to stop"
    FUTURE = "future"  # "will stop"
    HABIT = "habit"  # "stops"
    STATE = "state"  # "is open", "was open", "weighs 9 kg"
    RESULT = "result"  # "is locked"
    LOCATION = "location"  # "is in the bay", "there is"
    DUTY = "duty"  # "must stop"
    PERMISSION = "permission"  # "may stop"
    ABILITY = "ability"  # "can stop"
    CLAUSE = "clause"  # here the word governs a clause, and the licence lets words be left out of that


class Effect(StrEnum):
    """What follows from a claim that has the modifier. With no licence at all, nothing does."""

    DROPS = "drops"  # the claim without it
    LOCALISES = "localises"  # the claim without it, unless the claim is a rule
    CONFINES = "confines"  # only that the claim holds on some occasions


class LicenceEntry(Request):
    words: str
    hosts: str
    objects: str = ""
    heads: str = ""
    unless: str = ""
    unless_heads: str = ""
    effect: Effect = Effect.DROPS
    examples: list[str] = Field(default_factory=list)


class Licence(NamedTuple):
    """Each set holds the keys that it accepts. An empty one asks for nothing."""

    words: frozenset[str]
    objects: frozenset[str]
    heads: frozenset[str]
    unless: frozenset[str]
    unless_heads: frozenset[str]
    effect: Effect

    @classmethod
    def of(cls, entry: LicenceEntry) -> "Licence":
        keys = {name: frozenset(getattr(entry, name).split()) for name in cls._fields if name != "effect"}
        return cls(**keys, effect=entry.effect)

    def covers(self, word: Set[str], its_object: Set[str], head: Set[str]) -> bool:
        return (
            not self.words.isdisjoint(word)
            and not (self.objects and self.objects.isdisjoint(its_object))
            and not (self.heads and self.heads.isdisjoint(head))
            and self.unless.isdisjoint(word)
            and self.unless.isdisjoint(its_object)
            and self.unless_heads.isdisjoint(head)
        )

"""The closed classes of English words that give a clause its shape, from `function_words.toml`."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any


def listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


def by_member(groups: Mapping[str, str]) -> dict[str, str]:
    return {member: name for name, members in groups.items() for member in listed(members)}


_TABLE = tomllib.loads(files(__package__).joinpath("function_words.toml").read_text(encoding="utf-8"))


def _class(name: str) -> frozenset[str]:
    return frozenset(listed(_TABLE["classes"][name]))


ANAPHORS = _class("anaphors")
ASIDES = _class("asides")
ASKING = _class("asking")
CONDITIONS = _class("conditions")
CONTRASTS = _class("contrasts")
CUES = _class("cues")
DESIRING = _class("desiring")
DETERMINERS = _class("determiners")
EXPLANATIONS = _class("explanations")
LABELS = _class("labels")
LINKS = _class("links")
MANNERS = _class("manners")
NEGATIONS = _class("negations")
PARTICLES = _class("particles")
PARTITIVES = _class("partitives")
PLACES = _class("places")
REPORTING = _class("reporting")
RESTRICTIONS = _class("restrictions")
ROUGHLY = _class("roughly")
SLIGHTLY = _class("slightly")
SPEAKERS = _class("speakers")
SUBORDINATORS = _class("subordinators")
TIMES = _class("times")
TITLES = _class("titles")
UNFINISHED = _class("unfinished")
UNIVERSALS = _class("universals")
WEATHER = _class("weather")
HARMLESS = ASIDES | MANNERS | LINKS

ROLES = by_member(_TABLE["roles"])
REGIONS = frozenset(listed(_TABLE["regions"]["nouns"]))
COUNTERS = by_member(_TABLE["counters"])
DIRECTIONS = by_member(_TABLE["directions"])
LEADS: Mapping[str, Any] = _TABLE["leads"]
CEASING = frozenset(listed(LEADS["ceasing"]))

"""What the fitting of skills knows of words, from `english/words.toml`."""

import tomllib
from importlib.resources import files
from typing import Any

from syllog.lexical.function_words import by_member, listed
from syllog.lexical.morphology import lemmatise


def read_table(name: str) -> dict[str, Any]:
    path = files(__package__).joinpath("english", f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


_TABLE = read_table("words")


def _class(name: str) -> frozenset[str]:
    return frozenset(listed(_TABLE["classes"][name]))


ABSTRACTIONS = _class("abstractions")
APPLIANCES = _class("appliances")
AREAS = _class("areas")
CONCRETE = _class("concrete")
DEICTICS = _class("deictics")
DEPARTMENTS = _class("departments")
EMPTY_ADJECTIVES = _class("empty_adjectives")
LIGHT_VERBS = _class("light_verbs")
MACHINES = _class("machines")
MANNERED = _class("mannered")
PASSAGES = _class("passages")
PERSONAL = _class("personal")
READINGS = _class("readings")
TAKING = _class("taking")
TOO_GENERAL = _class("too_general")
WITHIN = _class("within")
OPPOSITE_PLACES = frozenset(
    frozenset((one, other))
    for pair in _TABLE["opposite_places"]
    for one in listed(pair["one"])
    for other in listed(pair["other"])
)
SLOT_KINDS = by_member(_TABLE["slots"])
DIMENSIONS = frozenset(("length", "degrees", "duration", "volume", "mass", "speed"))

_SAME_NOUNS = {noun: listed(group)[0] for group in _TABLE["same"]["nouns"] for noun in listed(group)}


def usual_noun(word: str) -> str:
    """One word for "photos", "picture" and "snapshot"."""
    singular = lemmatise(word, "NNS")
    return _SAME_NOUNS.get(singular, singular)

"""The closed classes of English words, from `english/words.toml`."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from syllog.lexical.morphology import lemmatise


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(
        files("syllog_robot").joinpath("english", f"{name}.toml").read_text(encoding="utf-8")
    )


def listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",") if entry.strip()]


def _by_member(groups: Mapping[str, str]) -> dict[str, str]:
    return {member: name for name, members in groups.items() for member in listed(members)}


_TABLE = read_table("words")


def _class(name: str) -> frozenset[str]:
    return frozenset(listed(_TABLE["classes"][name]))


ABSTRACTIONS = _class("abstractions")
ANAPHORS = _class("anaphors")
APPLIANCES = _class("appliances")
AREAS = _class("areas")
ASIDES = _class("asides")
ASKING = _class("asking")
CONCRETE = _class("concrete")
CONDITIONS = _class("conditions")
CONTRASTS = _class("contrasts")
CUES = _class("cues")
DEICTICS = _class("deictics")
DEPARTMENTS = _class("departments")
DESIRING = _class("desiring")
DETERMINERS = _class("determiners")
EXPLANATIONS = _class("explanations")
HEDGES = _class("hedges")
LABELS = _class("labels")
LIGHT_VERBS = _class("light_verbs")
LINKS = _class("links")
MANNERED = _class("mannered")
NEGATIONS = _class("negations")
OPPOSITE_PLACES = frozenset(
    frozenset((one, other))
    for pair in _TABLE["opposite_places"]
    for one in listed(pair["one"])
    for other in listed(pair["other"])
)
PARTICLES = _class("particles")
PARTITIVES = _class("partitives")
PASSAGES = _class("passages")
PERSONAL = _class("personal")
PLACES = _class("places")
REPORTING = _class("reporting")
RESTRICTIONS = _class("restrictions")
SPEAKERS = _class("speakers")
SUBORDINATORS = _class("subordinators")
TAKING = _class("taking")
TIMES = _class("times")
TITLES = _class("titles")
TOO_GENERAL = _class("too_general")
UNFINISHED = _class("unfinished")
UNIVERSALS = _class("universals")
WEATHER = _class("weather")
WITHIN = _class("within")

ROLES = _by_member(_TABLE["roles"])
REGIONS = frozenset(listed(_TABLE["regions"]["nouns"]))
DIRECTIONS = _by_member(_TABLE["directions"])
SLOT_KINDS = _by_member(_TABLE["slots"])
LEADS: Mapping[str, Any] = _TABLE["leads"]
CEASING = frozenset(listed(LEADS["ceasing"]))
ROUGHLY = frozenset(listed(_TABLE["numbers"]["roughly"]))
DIMENSIONS = frozenset(_TABLE["units"])

_SAME_NOUNS = {noun: listed(group)[0] for group in _TABLE["same"]["nouns"] for noun in listed(group)}
_UNITS = {
    spelling: (dimension, unit.split()[0])
    for dimension, units in _TABLE["units"].items()
    for unit in listed(units)
    for spelling in unit.split()
}
_NUMBERS = {word: value for value, word in enumerate(listed(_TABLE["numbers"]["ones"]))} | {
    word: 20 + 10 * index for index, word in enumerate(listed(_TABLE["numbers"]["tens"]))
}
_MULTIPLIERS: Mapping[str, float] = _TABLE["numbers"]["multipliers"]
_DIGITS = re.compile(r"[-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{0,15})(?:\.[0-9]{1,9})?(?<=[0-9])")
_FRACTION = re.compile(r"([0-9]{1,3})/([1-9][0-9]{0,2})")


def usual_noun(word: str) -> str:
    """One word for "photos", "picture" and "snapshot"."""
    singular = lemmatise(word, "NNS")
    return _SAME_NOUNS.get(singular, singular)


def unit(word: str) -> tuple[str, str] | None:
    """Its dimension and its usual spelling."""
    return _UNITS.get(word) or (_UNITS.get(lemmatise(word, "NNS")) if len(word) > 2 else None)


def is_numeral(word: str) -> bool:
    return number([word]) is not None


def number(words: Sequence[str]) -> float | None:
    """The value of "6", "forty-five", "two hundred and ten" or "one and a half"."""
    if len(words) == 1 and _DIGITS.fullmatch(words[0]):
        return float(words[0].replace(",", ""))
    if len(words) == 1 and (fraction := _FRACTION.fullmatch(words[0])):
        return int(fraction[1]) / int(fraction[2])
    if list(words[-3:]) == ["and", "a", "half"]:
        whole = number(words[:-3])
        return whole and whole + 0.5
    parts = [part for word in words for part in word.split("-")]
    if "point" in parts[1:-1]:
        point = parts.index("point")
        whole, digits = number(parts[:point]), [_NUMBERS.get(part, 10) for part in parts[point + 1 :]]
        if whole is None or not digits or max(digits) > 9:
            return None
        return whole + float("0." + "".join(map(str, digits)))
    return _spelt(parts)


def _spelt(parts: Sequence[str]) -> float | None:
    total, group, room = 0.0, 0.0, 100
    for index, part in enumerate(parts):
        if part in _MULTIPLIERS:
            group, room = (group or 1) * _MULTIPLIERS[part], 100
            if _MULTIPLIERS[part] >= 1000:
                total, group = total + group, 0
        elif _NUMBERS.get(part, room) < room:
            group += _NUMBERS[part]
            room = 10 if _NUMBERS[part] >= 20 else 0
        elif part != "and" or not 0 < index < len(parts) - 1 or parts[index - 1] not in _MULTIPLIERS:
            return None
    return total + group if parts else None

"""The word classes of words.toml."""

import tomllib
from pathlib import Path

_CLASSES = tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


def _members(name: str) -> frozenset[str]:
    return frozenset(_CLASSES[name].split())


COLOURS = _members("colours")
ROOMS = _members("rooms")
SAME_ROOMS = [frozenset(group.split()) for group in _CLASSES["same_rooms"]]
NUMBERED_PLACES = _members("numbered_places")
SPREAD = _members("spread")
CONTRASTIVE = _members("contrastive")
CORRECTIONS = _members("corrections")
STATEMENTS = _members("statements")
RETRACTIONS = _members("retractions")
FOREIGN = _members("foreign")
ENGLISH = _members("english")
UPHOLDING = _members("upholding")
FILLERS = _members("fillers")
HEDGES = frozenset(_CLASSES["hedges"])
HEDGE_OPENINGS = tuple(_CLASSES["hedge_openings"])
CONDITIONS = tuple(_CLASSES["conditions"])
SECOND_THOUGHTS = tuple(_CLASSES["second_thoughts"])

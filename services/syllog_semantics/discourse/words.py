"""The word classes of words.toml."""

import tomllib
from pathlib import Path

_CLASSES = tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))
COLOURS, ROOMS, NUMBERED_PLACES, SPREAD, FOREIGN, ENGLISH = (
    frozenset(_CLASSES[name].split())
    for name in ("colours", "rooms", "numbered_places", "spread", "foreign", "english")
)
SAME_ROOMS = [frozenset(group.split()) for group in _CLASSES["same_rooms"]]

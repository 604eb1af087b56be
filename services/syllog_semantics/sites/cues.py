"""The patterns of `data/cues.toml`, compiled."""

import re

from syllog_semantics.sites.words import GRAMMAR, listed, table


def _compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    found: dict[str, re.Pattern[str]] = {}

    def expanded(name: re.Match[str]) -> str:
        if name[1] in found:
            return found[name[1]].pattern
        return "|".join(map(re.escape, sorted(listed(GRAMMAR[name[1]]), key=len, reverse=True)))

    for name, pattern in patterns.items():
        found[name] = re.compile(re.sub(r"\{([a-z_]+)\}", expanded, pattern.replace("\n", "")), re.IGNORECASE)
    return found


CUES = _compiled(table("cues"))


def has(cue: str, text: str) -> bool:
    return CUES[cue].search(text) is not None


def without(cue: str, text: str) -> str:
    return CUES[cue].sub("", text)

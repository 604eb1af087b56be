"""Examples that are no simple commands, such as "lights out", count when they are said word for word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from syllog.lexical import function_words
from syllog.meaning.phrases import Word
from syllog_robot.catalogue.slot_kinds import SLOT

_WORD = r"-?\w(?:[\w-]|[.:](?=\d))*+[%°]?"
_FEW_WORDS = rf"({_WORD}(?:\s+{_WORD}){{0,3}})"
# With one of these, what looks like a slot may be a clause of its own.
_NEVER_IN_A_SLOT = (
    function_words.NEGATIONS | function_words.RESTRICTIONS | function_words.LINKS | {"is", "are", "was"}
)


@dataclass(frozen=True)
class Verbatim:
    skill: str
    example: str
    slots: list[str]
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, skill: str, example: str, words: Sequence[Word]) -> "Verbatim":
        parts = [_FEW_WORDS if word.pos == SLOT else re.escape(word.text) for word in words]
        pattern = re.compile(r"\W*+" + r"(?:[^\w-]++|\b)".join(parts) + r"\W*", re.IGNORECASE)
        return cls(skill, example, [word.text for word in words if word.pos == SLOT], pattern)

    def spans(self, text: str) -> dict[str, tuple[int, int]] | None:
        """Where each slot is, if the text is this example."""
        match = self.pattern.fullmatch(text.replace("’", "'"))
        if not match or _NEVER_IN_A_SLOT.intersection(" ".join(match.groups()).lower().split()):
            return None
        return {name: match.span(group) for group, name in enumerate(self.slots, 1)}

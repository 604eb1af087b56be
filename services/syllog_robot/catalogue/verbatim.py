"""Examples that are no simple commands, such as "lights out", count when they are said word for word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from syllog.ccg.tree import Token
from syllog.models.robot import Interpretation, Slot, Step
from syllog_robot.catalogue.slot_kinds import slot_kind
from syllog_robot.speech import words
from syllog_robot.speech.phrases import SLOT
from syllog_robot.speech.speech import Speech

_WORD = r"-?\w(?:[\w-]|[.:](?=\d))*+"
_FEW_WORDS = rf"({_WORD}(?:\s+{_WORD}){{0,3}})"
# With one of these, what looks like a slot may be a clause of its own.
_NEVER_IN_A_SLOT = words.NEGATIONS | words.RESTRICTIONS | words.LINKS | {"is", "are", "was"}


@dataclass(frozen=True)
class Verbatim:
    skill: str
    example: str
    slots: list[str]
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, skill: str, example: str, tokens: Sequence[Token]) -> "Verbatim":
        parts = [_FEW_WORDS if token.pos == SLOT else re.escape(token.word) for token in tokens]
        pattern = re.compile(r"\W*+" + r"(?:[^\w-]++|\b)".join(parts) + r"\W*", re.IGNORECASE)
        return cls(skill, example, [token.word for token in tokens if token.pos == SLOT], pattern)

    def step(self, speech: Speech) -> Step | None:
        match = self.pattern.fullmatch(speech.fluent.replace("’", "'"))
        if not match or _NEVER_IN_A_SLOT.intersection(" ".join(match.groups()).lower().split()):
            return None
        args = {
            name: _slot(name, speech.text, *match.span(group)) for group, name in enumerate(self.slots, 1)
        }
        return Step(skill=self.skill, args=args, score=1.0, why=f'it is "{self.example}" word for word')


def word_for_word(speech: Speech, examples: Sequence[Verbatim]) -> Interpretation | None:
    found = [[step] for example in examples if (step := example.step(speech))]
    if len({steps[0].skill for steps in found}) > 1:
        return Interpretation(
            status="ambiguous", alternatives=found, reason="several skills have this example"
        )
    return Interpretation(status="ok", steps=found[0]) if found else None


def _slot(name: str, text: str, start: int, end: int) -> Slot:
    said = text[start:end].lower().split()
    if slot_kind(name).name not in ("text", "time"):
        said = said[-2:] if any(map(str.isdigit, said[-1])) else said[-1:]
    return Slot(text=text[start:end], head=" ".join(said), start=start, end=end)

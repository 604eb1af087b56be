"""What this package needs from outside: clauses for a text, and a site's things and decisions."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Protocol

from syllog.meaning.clauses import Analysis
from syllog.meaning.phrases import Word
from syllog.meaning.queries import Step
from syllog.models.sites import Decision
from syllog_robot.speech.hearing import Speech
from syllog_robot.things.directory import Directory


class Sentence(Protocol):
    @property
    def best(self) -> Analysis: ...

    def others(self, verbs: Sequence[Word], within: float) -> Iterator[tuple[Analysis, float]]:
        """The next-best readings, then those that make a verb of one of `verbs`.

        Each comes with its doubt, the log-probability by which it trails the best. That is below `within`.
        """


class Reader(Protocol):
    def read(self, speech: Speech) -> list[Sentence]: ...

    def read_verbless(self, speech: Speech) -> Sentence | None:
        """As a command whose verb was left out."""


class Site(Protocol):
    @property
    def directory(self) -> Directory: ...

    def holds(self, ids: Sequence[str], word: str) -> Sequence[bool | None]:
        """For a word that the rule book defines, such as "heavy"."""

    def decide(self, step: Step, now: datetime | None) -> Decision: ...

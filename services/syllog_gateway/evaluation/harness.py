"""What every evaluation does: choose rows, answer them, score the held-out fifth apart and never show it."""

import hashlib
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, Protocol, TypeVar

from tqdm import tqdm

from syllog.api import Operation, Q, R
from syllog.client import Client
from syllog.errors import InvalidInput
from syllog.serving.call import Call, within
from syllog_gateway.caller import Gateway
from syllog_gateway.evaluation.figures import listing

Figures = dict[str, Any]


class Labelled(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def held_out(self) -> bool:
        """See `syllog.holdout`."""


Row = TypeVar("Row", bound=Labelled)
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Selection:
    only: Literal["held-out", "rest"] | None = None
    sample: int | None = None
    limit: int | None = None

    def of(self, rows: Sequence[Row]) -> list[Row]:
        """In the file's order. A sample depends on the ids alone, and lies within every larger one."""
        part = [row for row in rows if self.only is None or row.held_out == (self.only == "held-out")]
        if self.sample is not None:
            shuffled = sorted(range(len(part)), key=lambda at: hashlib.sha1(part[at].id.encode()).digest())
            part = [part[at] for at in sorted(shuffled[: self.sample])]
        return part[: self.limit]


class Task(ABC, Generic[Row, Answer]):
    """One kind of labelled file."""

    @abstractmethod
    def read(self, path: Path) -> Sequence[Row]: ...

    @abstractmethod
    def answer(self, path: Path, rows: Sequence[Row]) -> Iterator[Answer]:
        """One for each row, in order."""

    @abstractmethod
    def figures(self, answers: Sequence[Answer]) -> Figures: ...

    @abstractmethod
    def mistake(self, answer: Answer) -> str:
        """The lines that `--errors` prints; none for a right answer."""

    @abstractmethod
    def record(self, answer: Answer) -> dict[str, Any]:
        """The JSON that `--output` writes."""

    def reports(self, files: dict[Path, list[tuple[Row, Answer]]]) -> dict[str, Figures]:
        """Figures by title."""
        reports = {}
        for path, pairs in files.items():
            for title, held_out in ((str(path), False), (f"{path} (held out)", True)):
                if answers := [answer for row, answer in pairs if row.held_out == held_out]:
                    reports[title] = self.figures(answers)
        return reports

    def show(self, title: str, figures: Figures) -> str:
        return listing(title, figures)


@dataclass(frozen=True)
class Results(Generic[Answer]):
    reports: dict[str, Figures]
    readable: list[Answer]  # those that are not held out


def measure(task: Task[Row, Answer], paths: Sequence[Path], selection: Selection) -> Results[Answer]:
    chosen = {path: selection.of(task.read(path)) for path in paths}
    if not any(chosen.values()):
        raise InvalidInput(
            "no_problems",
            "no row is left to run; only a file of over 500 rows has a held-out fifth"
            if selection.only == "held-out"
            else "no row is left by --tag, --sample and --limit",
        )
    files = {}
    for path, rows in chosen.items():
        answers = tqdm(task.answer(path, rows), path.name, len(rows), leave=False, disable=None)
        files[path] = list(zip(rows, answers, strict=True))
    readable = [answer for pairs in files.values() for row, answer in pairs if not row.held_out]
    return Results(task.reports(files), readable)


def timed(
    gateway: Gateway, operation: Operation[Q, R], request: Q, **path: str
) -> tuple[R, dict[str, float]]:
    """The reply with caches bypassed, and the seconds of each stage and of the whole (`wall`)."""
    start = time.perf_counter()
    if isinstance(gateway, Client):
        reply, seconds = gateway.timed_call(operation, request, **path)
    else:
        with within(Call(use_cache=False)) as call:
            reply, seconds = gateway.call(operation, request, **path), call.seconds
    return reply, {"wall": time.perf_counter() - start, **seconds}

"""`/v1/interpret`: wires the robot package to the parser, semantics, the lexicon and the stored sites."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from weakref import WeakKeyDictionary

from syllog.api import Operation, Q, R
from syllog.meaning.queries import Step
from syllog.models.robot import Interpretation, InterpretRequest
from syllog.models.sites import Decision
from syllog.serving.call import current, within
from syllog.serving.seam import Callee, Service
from syllog_gateway.hearing import CommandReader
from syllog_gateway.sites.copies import SiteChanged, SiteCopy
from syllog_gateway.sites.service import Sites
from syllog_gateway.sites.store import Stamp
from syllog_robot import interpreter
from syllog_robot.matching.knowledge import Knowledge
from syllog_robot.things.directory import Directory

# Each is used only while its site is open, and goes when the site's copy does.
_DIRECTORIES: WeakKeyDictionary[SiteCopy, tuple[Stamp | None, Directory]] = WeakKeyDictionary()


def interpret(parts: Mapping[str, Service], sites: Sites, request: InterpretRequest) -> Interpretation:
    def answer(services: Mapping[str, Callee], site: _Site | None) -> Interpretation:
        reader = CommandReader(services["parser"], services["semantics"])
        return interpreter.interpret(
            request, reader, Knowledge(services["prover"], services["embeddings"]), site
        )

    with within(current()) as call:
        if request.timeout_ms:
            call.allow(request.timeout_ms)
        if request.site is None:
            return answer(parts, None)
        with suppress(SiteChanged), sites.open(request.site) as copy:
            lending = {name: _Lending(part, copy) for name, part in parts.items()}
            return answer(lending, _Site(copy, _directory(copy)))
        # This time it is kept throughout, or a site that changes often would never give an answer.
        with sites.open(request.site) as copy:
            return answer(parts, _Site(copy, _directory(copy)))


@dataclass(frozen=True)
class _Lending:
    """Frees the site during each call, so that a slow service holds up none of its decisions."""

    service: Callee
    copy: SiteCopy

    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R:
        with self.copy.lent():
            return self.service.call(operation, request, **path)


def _directory(copy: SiteCopy) -> Directory:
    stamp, directory = _DIRECTORIES.get(copy, (None, None))
    changed = copy.changed_since(stamp) if directory and directory.things is copy.things else None
    if directory is None or changed is None:
        directory, changed = Directory(copy.things), set()
    _DIRECTORIES[copy] = copy.stamp, directory
    directory.refresh(changed)
    return directory


@dataclass(frozen=True)
class _Site:
    copy: SiteCopy
    directory: Directory

    def holds(self, ids: Sequence[str], word: str) -> Sequence[bool | None]:
        return self.copy.engine.holds(ids, word)

    def decide(self, step: Step, now: datetime | None) -> Decision:
        return self.copy.engine.decide_step(step, now)

"""The callers' spaces on disk, shared by any number of processes.

NAME/job.json   the latest job and its progress
NAME/current    the id of the job whose space is served; replacing this file is the one step that publishes
NAME/ID/        a job's space; until the job starts, its triples
NAME/ID.lock    held while the job lives, and freed by the system if its process dies
.building       held by the one job that runs, so that memory is that of one however many processes there are
"""

import errno
import json
import os
import re
import shutil
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from cachetools import LRUCache
from filelock import BaseFileLock, FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from syllog.errors import InvalidInput, LimitExceeded, NotFound, SyllogError, Unavailable
from syllog.models.embeddings import DEFAULT_SPACE, MAX_SPACE_TERMS, MAX_SPACES, SpaceStatus
from syllog.serving.logs import report_fault
from syllog.triples import Link
from syllog_embeddings.space import Space

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_MAX_WAITING_JOBS = 16
_OPEN_SPACES = 4
_TRIPLES = "triples.json"
_INTERRUPTED = "the server stopped before the job finished; send the triples again"
_DAMAGED = "the record of its last job is damaged; send the triples again"


@dataclass(frozen=True)
class Coverage:
    triples_used: int
    new_words: int
    unknown_words: list[str]


Build = Callable[[Sequence[Link], Path, Callable[[float], None]], Coverage]


@dataclass(frozen=True)
class _Job:
    id: str
    triples: int
    state: Literal["queued", "running", "failed"] = "queued"
    progress: float = 0.0
    error: str | None = None


_JOB, _COVERAGE = TypeAdapter(_Job), TypeAdapter(Coverage)


class _Abandoned(Exception):
    """A later job, a deletion or shutdown has made this job pointless."""


class SpaceStore:
    def __init__(self, folder: Path, base: Space) -> None:
        self._folder, self._base = folder, base
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="retrofit")
        self._slots = threading.BoundedSemaphore(_MAX_WAITING_JOBS)
        self._jobs: set[str] = set()
        self._closing = False
        self._open: LRUCache[Path, Space] = LRUCache(_OPEN_SPACES, self._weight)
        self._opening = threading.Lock()

    @cached_property
    def _lock(self) -> BaseFileLock:
        """Made on first use, in the process that uses it."""
        return FileLock(self._folder / ".lock", poll_interval=0.002)

    def open(self, name: str) -> Space:
        while True:
            current = self.current(name)
            try:
                with _explained("read"):
                    return self._load(self._folder / name / current)
            except Unavailable:
                # Publishing removes the version before it, perhaps while it was being read.
                if self.current(name) == current:
                    raise

    def is_building(self) -> bool:
        return bool(self._jobs)

    def current(self, name: str) -> str:
        current = self._current(self._home(name))
        if current is None:
            status = self.status(name)
            if status.state == "failed":
                raise NotFound("space_failed", f"space {name!r} was not built: {status.error}")
            raise Unavailable("space_not_ready", f"space {name!r} is being built; ask again in a moment")
        return current

    def status(self, name: str) -> SpaceStatus:
        home = self._existing_home(name)
        with _explained("read"), ExitStack() as stack:
            with suppress(OSError):  # Where we cannot lock, we cannot write either.
                stack.enter_context(self._lock)
            return self._status(home)

    def submit(self, name: str, triples: Sequence[Link], build: Build) -> SpaceStatus:
        home, job = self._home(name), _Job(uuid.uuid4().hex[:12], len(triples))
        if not self._slots.acquire(blocking=False):
            raise Unavailable("busy", f"{_MAX_WAITING_JOBS} retrofitting jobs are waiting; try again shortly")
        self._jobs.add(job.id)
        alive = _job_lock(home, job.id)
        try:
            text = json.dumps(triples)
            with _explained("write to"), self._lock:
                if not home.exists() and sum(1 for _ in self._folder.glob("*/job.json")) >= MAX_SPACES:
                    raise LimitExceeded(
                        "too_many_spaces", f"the limit is {MAX_SPACES} spaces; delete one first"
                    )
                (home / job.id).mkdir(parents=True)
                alive.acquire()
                (home / job.id / _TRIPLES).write_text(text, encoding="utf-8")
                _write(home / "job.json", json.dumps(asdict(job)))
                status = self._status(home)
            self._worker.submit(self._run, home, job, alive, build)
        except BaseException:
            self._end(home, job, alive)
            raise
        return status

    def delete(self, name: str) -> None:
        home = self._existing_home(name)
        with _explained("write to"), self._lock:
            (home / "current").unlink(missing_ok=True)
            (home / "job.json").unlink(missing_ok=True)
            shutil.rmtree(home, ignore_errors=True)

    def close(self) -> None:
        self._closing = True
        self._worker.shutdown()

    def _load(self, folder: Path) -> Space:
        with self._opening:
            space = self._open.get(folder)
        if space is None:
            space = Space(folder, self._base)
            with self._opening:
                self._open[folder] = space
        return space

    def _weight(self, space: Space) -> float:
        """The largest space takes the room of all."""
        share = space.vocabulary.own_words(self._base.vocabulary) / MAX_SPACE_TERMS
        return min(1 + _OPEN_SPACES * share, _OPEN_SPACES)

    def _run(self, home: Path, job: _Job, alive: BaseFileLock, build: Build) -> None:
        try:
            with _explained("write to"), self._turn_to_build():
                self._build(home, job, build)
        except _Abandoned:
            pass
        except Exception as error:
            shutil.rmtree(home / job.id, ignore_errors=True)  # On a full disk this makes room to say so.
            with suppress(OSError, Unavailable), self._lock:
                if self._is_latest(home, job):
                    cause = error if isinstance(error, SyllogError) else report_fault(error)
                    _write_even_if_full(home / "job.json", replace(job, state="failed", error=cause.message))
        finally:
            self._end(home, job, alive)

    @contextmanager
    def _turn_to_build(self) -> Iterator[None]:
        turn = FileLock(self._folder / ".building")
        while not turn.is_locked:
            if self._closing:
                raise _Abandoned
            with suppress(Timeout):
                turn.acquire(timeout=0.2)
        try:
            yield
        finally:
            turn.release()

    def _build(self, home: Path, job: _Job, build: Build) -> None:
        def progress(share: float) -> None:
            self._record(home, replace(job, state="running", progress=share))

        progress(0)
        folder = home / job.id
        triples = json.loads((folder / _TRIPLES).read_bytes())
        (folder / _TRIPLES).unlink()
        coverage = build(triples, folder, progress)
        (folder / "coverage.json").write_text(json.dumps(asdict(coverage)), encoding="utf-8")
        for path in folder.iterdir():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        with self._lock:
            progress(1)
            _write(home / "current", job.id)

    def _end(self, home: Path, job: _Job, alive: BaseFileLock) -> None:
        with suppress(OSError, Unavailable), self._lock:
            alive.release()
            self._sweep(home)
        alive.release()  # Even if the folder could not be locked.
        self._jobs.discard(job.id)
        self._slots.release()

    def _record(self, home: Path, job: _Job) -> None:
        with self._lock:
            if self._closing or not self._is_latest(home, job):
                raise _Abandoned
            _write(home / "job.json", json.dumps(asdict(job)))

    def _sweep(self, home: Path) -> None:
        """Removes earlier versions, and what killed or abandoned jobs left."""
        if self._job(home) is None:
            shutil.rmtree(home, ignore_errors=True)
            return
        for job_id in {path.stem for path in home.iterdir()} - {"job", "current"}:
            if not _is_alive(home, job_id):
                Path(_job_lock(home, job_id).lock_file).unlink(missing_ok=True)
                if job_id != self._current(home):
                    shutil.rmtree(home / job_id, ignore_errors=True)

    def _status(self, home: Path) -> SpaceStatus:
        job, current = self._job(home), self._current(home)
        if job is None:
            raise _no_such_space(home.name)
        fields = asdict(job)
        if current == job.id:
            try:
                coverage = _COVERAGE.validate_json(_read(home / current / "coverage.json") or "")
                fields |= {"state": "ready", "progress": 1, **asdict(coverage)}
            except ValidationError:
                fields |= {"state": "failed", "error": _DAMAGED}
        elif job.state != "failed" and not _is_alive(home, job.id):
            fields |= {"state": "failed", "error": _INTERRUPTED}
        return SpaceStatus(name=home.name, queryable=current is not None, version=current, **fields)

    def _home(self, name: str) -> Path:
        if not _NAME.fullmatch(name) or name == DEFAULT_SPACE:
            raise InvalidInput(
                "bad_space_name",
                f"{name[:80]!r} cannot name a space of your own: use up to 64 letters, digits, "
                f"'_', '-' and '.', starting with a letter or digit, and not {DEFAULT_SPACE!r}",
            )
        return self._folder / name

    def _existing_home(self, name: str) -> Path:
        home = self._home(name)
        if self._job(home) is None:
            raise _no_such_space(name)
        return home

    def _is_latest(self, home: Path, job: _Job) -> bool:
        latest = self._job(home)
        return latest is not None and latest.id == job.id

    @staticmethod
    def _job(home: Path) -> _Job | None:
        text = _read(home / "job.json")
        try:
            return None if text is None else _JOB.validate_json(text)
        except ValidationError:
            return _Job("damaged", 0, "failed", error=_DAMAGED)

    @staticmethod
    def _current(home: Path) -> str | None:
        return _read(home / "current")


def _no_such_space(name: str) -> NotFound:
    return NotFound("unknown_space", f"there is no space {name!r}; make it with PUT /v1/spaces/{name}")


def _job_lock(home: Path, job_id: str) -> BaseFileLock:
    return FileLock(home / f"{job_id}.lock", thread_local=False)


def _is_alive(home: Path, job_id: str) -> bool:
    try:
        with _job_lock(home, job_id).acquire(blocking=False):
            return False
    except Timeout:
        return True
    except OSError:  # No job runs in a folder that cannot be written.
        return False


@contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = "spaces_unreadable" if action == "read" else "spaces_unwritable"
        # NumPy reports a short write with no error number.
        cause = "the disk is full" if error.errno in (None, errno.ENOSPC, errno.EDQUOT) else error.strerror
        raise Unavailable(code, f"cannot {action} the spaces folder, SYLLOG_SPACES_DIR: {cause}") from error


def _read(path: Path) -> str | None:
    with _explained("read"), suppress(FileNotFoundError):
        return path.read_text(encoding="utf-8", errors="replace")
    return None


def _write_even_if_full(path: Path, job: _Job) -> None:
    text = json.dumps(asdict(job))
    try:
        _write(path, text)
    except OSError:
        with path.open("r+", encoding="utf-8") as file:  # In place it needs no new block.
            file.write(text)
            file.truncate()


def _write(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)

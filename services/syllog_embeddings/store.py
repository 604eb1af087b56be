"""The callers' spaces on disk, shared by any number of processes.

NAME/job.json   the latest job and its progress
NAME/current    the id of the job whose space is served; replacing this file is the one step that publishes
NAME/ID/        a job's space
NAME/ID.lock    held while the job lives, and freed by the system if its process dies
"""

import json
import logging
import os
import re
import shutil
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from syllog.errors import InvalidInput, LimitExceeded, NotFound, SyllogError, Unavailable
from syllog.models.embeddings import DEFAULT_SPACE, MAX_SPACES, SpaceStatus
from syllog_embeddings.space import Space

_log = logging.getLogger(__name__)
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_MAX_WAITING_JOBS = 16
_OPEN_SPACES = 8
_INTERRUPTED = "the server stopped before the job finished; send the triples again"


@dataclass(frozen=True)
class Coverage:
    triples_used: int
    new_words: int
    unknown_words: list[str]


Build = Callable[[Path, Callable[[float], None]], Coverage]


@dataclass(frozen=True)
class _Job:
    id: str
    triples: int
    state: str = "queued"
    progress: float = 0.0
    error: str | None = None


class _Abandoned(Exception):
    """A later job, a deletion or shutdown has made this job pointless."""


class SpaceStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / ".lock", poll_interval=0.002)
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="retrofit")
        self._slots = threading.BoundedSemaphore(_MAX_WAITING_JOBS)
        self._closing = False
        self._load = lru_cache(_OPEN_SPACES)(Space)

    def open(self, name: str) -> Space:
        while True:
            current = self.current(name)
            try:
                return self._load(self._folder / name / current)
            except (Unavailable, OSError):
                # Publishing removes the version before it, perhaps while it was being read.
                if self.current(name) == current:
                    raise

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
        with self._lock:
            return self._status(home)

    def submit(self, name: str, triples: int, build: Build) -> SpaceStatus:
        home, job = self._home(name), _Job(uuid.uuid4().hex[:12], triples)
        if not self._slots.acquire(blocking=False):
            raise Unavailable("busy", f"{_MAX_WAITING_JOBS} retrofitting jobs are waiting; try again shortly")
        try:
            with self._lock:
                if not home.exists() and sum(1 for _ in self._folder.glob("*/job.json")) >= MAX_SPACES:
                    raise LimitExceeded(
                        "too_many_spaces", f"the limit is {MAX_SPACES} spaces; delete one first"
                    )
                home.mkdir(exist_ok=True)
                alive = _job_lock(home, job.id)
                alive.acquire()
                _write(home / "job.json", json.dumps(asdict(job)))
                status = self._status(home)
            self._worker.submit(self._run, home, job, alive, build)
        except BaseException as error:
            self._slots.release()
            if isinstance(error, OSError):
                raise Unavailable(
                    "spaces_unwritable", f"cannot write to the spaces folder: {error}"
                ) from error
            raise
        return status

    def delete(self, name: str) -> None:
        home = self._existing_home(name)
        with self._lock:
            (home / "current").unlink(missing_ok=True)
            (home / "job.json").unlink(missing_ok=True)
            shutil.rmtree(home, ignore_errors=True)

    def close(self) -> None:
        self._closing = True
        self._worker.shutdown()

    def _run(self, home: Path, job: _Job, alive: BaseFileLock, build: Build) -> None:
        folder = home / job.id
        try:
            self._record(home, replace(job, state="running"))
            coverage = build(
                folder, lambda share: self._record(home, replace(job, state="running", progress=share))
            )
            (folder / "coverage.json").write_text(json.dumps(asdict(coverage)), encoding="utf-8")
            for path in folder.iterdir():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
            with self._lock:
                self._record(home, replace(job, state="running", progress=1))
                _write(home / "current", job.id)
        except _Abandoned:
            pass
        except Exception as error:
            with self._lock:
                if self._is_latest(home, job):
                    if not isinstance(error, SyllogError):
                        _log.exception("retrofitting space %r failed", home.name)
                    _write(
                        home / "job.json", json.dumps(asdict(replace(job, state="failed", error=str(error))))
                    )
        finally:
            self._slots.release()
            with self._lock:
                alive.release()
                self._sweep(home)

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
            fields |= {
                "state": "ready",
                "progress": 1,
                **json.loads((home / current / "coverage.json").read_bytes()),
            }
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
        return _Job(**json.loads(text)) if text else None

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


def _read(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


def _write(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)

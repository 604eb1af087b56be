"""Sites on disk, in one SQLite file. It holds what users wrote; everything else is derived from that.

Each row carries the version of the write that last changed it, so a process catches up with the others
by reading only what is newer than its copy.
"""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from syllog.errors import Conflict, InvalidInput, LimitExceeded, NotFound, StorageFailed
from syllog.models.sites import (
    MAX_ATTRIBUTES,
    MAX_SITES,
    MAX_STORED_BYTES,
    MAX_THINGS,
    MAX_VALUES,
    DecisionLabel,
    FactsRequest,
    Thing,
)

FORMAT_VERSION = 1
FILE_NAME = "sites.sqlite3"
# A deleted row is remembered for this many writes. A copy that is further behind is read afresh.
_DELETIONS_KEPT_FOR = 1_000
_LOCK_WAIT_SECONDS = 10
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS sites (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL DEFAULT 0,
    rules_version INTEGER NOT NULL DEFAULT 0,
    things INTEGER NOT NULL DEFAULT 0,
    value_count INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    complete TEXT NOT NULL DEFAULT '[]'
);
CREATE TABLE IF NOT EXISTS rule_books (
    site INTEGER PRIMARY KEY REFERENCES sites ON DELETE CASCADE,
    document TEXT NOT NULL,
    default_decision TEXT NOT NULL,
    readings TEXT NOT NULL,
    read_by TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS things (
    site INTEGER NOT NULL REFERENCES sites ON DELETE CASCADE,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    row BLOB,
    UNIQUE (site, id)
);
CREATE INDEX IF NOT EXISTS things_by_version ON things (site, version);
CREATE INDEX IF NOT EXISTS deletions ON things (site, version) WHERE row IS NULL;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_STAMP = "SELECT key, version FROM sites WHERE name = ?"


class Stamp(NamedTuple):
    """One state of a site. A site that is deleted and made again has a new key."""

    key: int
    version: int


class RuleBook(NamedTuple):
    document: str = ""
    default: DecisionLabel = "undetermined"
    readings: Mapping[str, str] = {}  # by rule id, as they were read back when the document was stored
    read_by: str = ""  # the release that read them


class Changes(NamedTuple):
    """What brings a copy up to `stamp`. If `is_whole`, the copy starts again from nothing."""

    stamp: Stamp
    is_whole: bool
    rule_book: RuleBook | None  # None if it has not changed
    complete: list[str]
    rows: dict[str, Thing | None]  # None for a deleted one


class SiteStore:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._local = threading.local()

    def names(self) -> list[str]:
        if not self._exists():
            return []
        with self._transaction() as database:
            return [name for (name,) in database.execute("SELECT name FROM sites ORDER BY name")]

    def stamp(self, name: str) -> Stamp | None:
        """One quick read, which no writer blocks."""
        if not self._exists():
            return None
        with self._explained():
            found = self._database().execute(_STAMP, [name]).fetchone()
        return Stamp(*found) if found else None

    def changes(self, name: str, since: Stamp | None = None) -> Changes:
        if not self._exists():
            raise no_such_site(name)
        with self._transaction() as database:
            found = database.execute(
                "SELECT key, version, rules_version, complete FROM sites WHERE name = ?", [name]
            ).fetchone()
            if not found:
                raise no_such_site(name)
            key, version, rules_version, complete = found
            can_follow = since and since.key == key and 0 <= version - since.version < _DELETIONS_KEPT_FOR
            seen = since.version if since and can_follow else -1
            rows = database.execute(
                "SELECT id, row FROM things WHERE site = ? AND version > ? ORDER BY +rowid", [key, seen]
            )
            return Changes(
                Stamp(key, version),
                not can_follow,
                _rule_book(database, key) if rules_version > seen else None,
                json.loads(complete),
                {name: row and Thing.model_validate_json(row) for name, row in rows if row or can_follow},
            )

    def put_rules(self, name: str, book: RuleBook) -> Stamp:
        with self._transaction("IMMEDIATE") as database:
            stamp = _advanced(database, name)
            database.execute("UPDATE sites SET rules_version = version WHERE key = ?", [stamp.key])
            database.execute(
                "REPLACE INTO rule_books VALUES (?, ?, ?, ?, ?)",
                [stamp.key, book.document, book.default, json.dumps(book.readings), book.read_by],
            )
        return stamp

    def put_facts(self, name: str, request: FactsRequest) -> Changes:
        """Deletes, then upserts. Returns what this write alone changed."""
        with self._transaction("IMMEDIATE") as database:
            key, version = stamp = _advanced(database, name)
            if request.if_version not in (None, version - 1):
                raise Conflict(
                    "version_conflict",
                    f"the site is at version {version - 1}, not {request.if_version}; nothing was written",
                )
            ids = [*request.delete, *(thing.id for thing in request.upsert)]
            stored: dict[str, bytes] = dict(
                database.execute(
                    "SELECT id, row FROM things WHERE site = ? AND row IS NOT NULL"
                    " AND id IN (SELECT value FROM json_each(?))",
                    [key, json.dumps(ids)],
                )
            )
            before = {name: Thing.model_validate_json(row) for name, row in stored.items()}
            rows = _merged(request, before)
            written = {name: row and row.__pydantic_serializer__.to_json(row) for name, row in rows.items()}
            database.executemany(
                "INSERT INTO things VALUES (?, ?, ?, ?)"
                " ON CONFLICT (site, id) DO UPDATE SET version = excluded.version, row = excluded.row",
                [(key, name, version, row) for name, row in written.items()],
            )
            database.execute(
                "DELETE FROM things INDEXED BY deletions WHERE site = ? AND version <= ? AND row IS NULL",
                [key, version - _DELETIONS_KEPT_FOR],
            )
            kept = [row for row in written.values() if row]
            things, values, size, complete = database.execute(
                "UPDATE sites SET things = things + ?, value_count = value_count + ?, bytes = bytes + ?,"
                " complete = coalesce(?, complete)"
                " WHERE key = ? RETURNING things, value_count, bytes, complete",
                [
                    len(kept) - len(stored),
                    value_count(rows.values()) - value_count(before.values()),
                    sum(map(len, kept)) - sum(map(len, stored.values())),
                    None if request.complete is None else json.dumps(request.complete),
                    key,
                ],
            ).fetchone()
            _check_size(things, values, size)
        return Changes(stamp, False, None, json.loads(complete), rows)

    def delete(self, name: str) -> Stamp:
        if not self._exists():
            raise no_such_site(name)
        with self._transaction("IMMEDIATE") as database:
            found = database.execute(
                "DELETE FROM sites WHERE name = ? RETURNING key, version", [name]
            ).fetchone()
        if not found:
            raise no_such_site(name)
        return Stamp(*found)

    def _exists(self) -> bool:
        """Only a write makes the file."""
        with self._explained():
            return hasattr(self._local, "database") or self._path.exists()

    @contextmanager
    def _transaction(self, mode: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        with self._explained(), self._database() as database:
            database.execute(f"BEGIN {mode}")
            yield database

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StorageFailed(
                "storage_failed", f"cannot use {FILE_NAME} in SYLLOG_SITES_DIR: {cause}; nothing was changed"
            ) from error

    def _database(self) -> sqlite3.Connection:
        """This thread's connection."""
        if not hasattr(self._local, "database"):
            self._local.database = _connect(self._path)
        database: sqlite3.Connection = self._local.database
        return database


def no_such_site(name: str) -> NotFound:
    return NotFound("no_such_site", f"there is no site {name!r}; put its rules or its facts first")


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite does not wait its turn to switch a new file to WAL.
    with FileLock(path.with_suffix(".lock")):
        database = sqlite3.connect(path, _LOCK_WAIT_SECONDS, isolation_level=None)
        (found,) = database.execute("PRAGMA user_version").fetchone()
        if found > FORMAT_VERSION:
            raise StorageFailed(
                "newer_format", f"{FILE_NAME} has format {found}, and this release reads {FORMAT_VERSION}"
            )
        # FULL, since a robot loses power more often than its server is killed.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
        if found < FORMAT_VERSION:
            database.executescript(_SCHEMA)
    return database


def _advanced(database: sqlite3.Connection, name: str) -> Stamp:
    """The site's next version. The first write makes the site."""
    found = database.execute(
        "UPDATE sites SET version = version + 1 WHERE name = ? RETURNING key, version", [name]
    ).fetchone()
    if found:
        return Stamp(*found)
    if database.execute("SELECT count(*) FROM sites").fetchone()[0] >= MAX_SITES:
        raise LimitExceeded("too_many_sites", f"a server holds at most {MAX_SITES} sites; delete one")
    made = database.execute("INSERT INTO sites (name, version) VALUES (?, 1) RETURNING key, version", [name])
    return Stamp(*made.fetchone())


def _rule_book(database: sqlite3.Connection, key: int) -> RuleBook:
    found = database.execute(
        "SELECT document, default_decision, readings, read_by FROM rule_books WHERE site = ?", [key]
    ).fetchone()
    return RuleBook(found[0], found[1], json.loads(found[2]), found[3]) if found else RuleBook()


def _merged(request: FactsRequest, stored: Mapping[str, Thing]) -> dict[str, Thing | None]:
    rows: dict[str, Thing | None] = {name: None for name in request.delete if name in stored}
    for thing in request.upsert:
        if thing.id not in rows and thing.id in stored:
            rows[thing.id] = stored[thing.id]
        rows[thing.id] = row = thing.over(rows.get(thing.id))
        if row.type is None:
            raise InvalidInput("missing_type", f"{row.id!r} is a new thing, so it needs a type")
        if len(row.attributes) > MAX_ATTRIBUTES:
            raise LimitExceeded(
                "too_many_attributes", f"{row.id!r} would have more than {MAX_ATTRIBUTES} attributes"
            )
    return rows


def value_count(rows: Iterable[Thing | None]) -> int:
    return sum(row.value_count for row in rows if row)


def _check_size(things: int, values: int, size: int) -> None:
    if things > MAX_THINGS:
        raise LimitExceeded("too_many_things", f"a site holds at most {MAX_THINGS:,} things")
    if values > MAX_VALUES:
        raise LimitExceeded("too_many_values", f"a site's things hold at most {MAX_VALUES:,} values in all")
    if size > MAX_STORED_BYTES:
        raise LimitExceeded(
            "site_too_large", f"a site's rows hold at most {MAX_STORED_BYTES >> 20} MB of JSON"
        )

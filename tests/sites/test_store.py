import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from syllog.errors import Conflict, InvalidInput, LimitExceeded, NotFound, StorageFailed
from syllog.models.sites import FactsRequest
from syllog_gateway.sites import store as storage
from syllog_gateway.sites.store import FILE_NAME, RuleBook, SiteStore


@pytest.fixture
def store(tmp_path):
    return SiteStore(tmp_path / "sites")


def write(store, *upsert, name="yard", **fields):
    return store.put_facts(name, FactsRequest(upsert=upsert, **fields))


def crate(number, **attributes):
    return {"id": f"C-{number}", "type": "crate", "attributes": attributes}


def test_an_upsert_changes_only_what_it_names_however_that_is_spelt(store):
    write(store, crate(1, battery_level=80, wet=True, colour="red") | {"aliases": ["the big one"]})
    write(store, {"id": "C-1", "attributes": {"batteryLevel": 20, "Wet": None}})
    row = store.changes("yard").rows["C-1"]
    assert (row.type, row.aliases) == ("crate", ["the big one"])
    assert row.attributes == {"batteryLevel": 20, "colour": "red"}


def test_deleting_and_upserting_one_id_replaces_its_row(store):
    write(store, crate(1, wet=True))
    write(store, crate(1, open=False), delete=["C-1"])
    assert store.changes("yard").rows["C-1"].attributes == {"open": False}


@pytest.mark.parametrize(
    ("rows", "fields", "error"),
    [
        ([crate(2), {"id": "C-3"}], {}, InvalidInput),
        ([crate(2)], {"if_version": 7}, Conflict),
        ([crate(number) for number in range(2, 9)], {}, LimitExceeded),
    ],
)
def test_a_refused_write_leaves_nothing(store, monkeypatch, rows, fields, error):
    monkeypatch.setattr(storage, "MAX_THINGS", 5)
    write(store, crate(1))
    before = store.changes("yard")
    with pytest.raises(error):
        write(store, *rows, delete=["C-1"], complete=["crate"], **fields)
    assert store.changes("yard") == before


def test_values_are_counted_as_they_come_and_go(store, monkeypatch):
    monkeypatch.setattr(storage, "MAX_VALUES", 4)
    write(store, crate(1, wet=True, near=["C-2", "C-3"]), crate(2, wet=False))
    write(store, crate(1, wet=None, open=True), crate(3, wet=True), delete=["C-2"])
    with pytest.raises(LimitExceeded, match="4 values"):
        write(store, crate(3, open=True))


def test_reading_makes_no_file(store, tmp_path):
    assert (store.names(), store.stamp("yard")) == ([], None)
    with pytest.raises(NotFound):
        store.changes("yard")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_that_follows_the_changes_equals_a_fresh_one(store, monkeypatch, seed):
    monkeypatch.setattr(storage, "_DELETIONS_KEPT_FOR", 4)
    chance, stamp, rows, book = random.Random(seed), None, {}, None
    for step in range(150):
        if chance.random() < 0.03 and store.names():
            store.delete("yard")
        if chance.random() < 0.1:
            store.put_rules("yard", RuleBook(f"Rule {step}.", "deny", {"1": "A reading."}))
        else:
            write(store, crate(chance.randrange(6), step=step), delete=[f"C-{chance.randrange(6)}"])
        if chance.random() < 0.3:
            changes, fresh = store.changes("yard", stamp), store.changes("yard")
            rows = {
                name: row for name, row in (({} if changes.is_whole else rows) | changes.rows).items() if row
            }
            stamp, book = changes.stamp, changes.rule_book or book
            assert (stamp, book, rows) == (fresh.stamp, fresh.rule_book, fresh.rows)


def test_writers_in_parallel_lose_nothing(tmp_path):
    def writer(number):
        return write(SiteStore(tmp_path), crate(0, **{f"mark {number}": True})).stamp.version

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(writer, range(24))) == list(range(1, 25))
    assert len(SiteStore(tmp_path).changes("yard").rows["C-0"].attributes) == 24


WRITER = """
import itertools, pathlib, sys
from syllog.models.sites import FactsRequest
from syllog_gateway.sites.store import SiteStore
store = SiteStore(pathlib.Path(sys.argv[1]))
for tick in itertools.count(1):
    rows = [{"id": f"C-{n}", "type": "crate", "attributes": {"tick": tick}} for n in range(200)]
    print(store.put_facts("yard", FactsRequest(upsert=rows)).stamp.version, flush=True)
"""


def test_a_killed_writer_leaves_each_write_whole_and_keeps_those_it_acknowledged(tmp_path):
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE) as process:
        acknowledged = [int(process.stdout.readline()) for _ in range(12)][-1]
        process.kill()
    found = SiteStore(tmp_path).changes("yard")
    assert found.stamp.version >= acknowledged
    assert [row.attributes["tick"] for row in found.rows.values()] == [found.stamp.version] * 200


def test_a_newer_format_and_a_damaged_file_are_named(tmp_path):
    write(SiteStore(tmp_path / "new"), crate(1))
    sqlite3.connect(tmp_path / "new" / FILE_NAME).execute("PRAGMA user_version = 9")
    with pytest.raises(StorageFailed, match="format 9"):
        SiteStore(tmp_path / "new").names()
    (tmp_path / FILE_NAME).write_text("not a database, though long enough to have a header" * 9)
    with pytest.raises(StorageFailed, match="not a database"):
        SiteStore(tmp_path).names()

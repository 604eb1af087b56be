import errno
import os
import re
import signal
import subprocess
import sys
import threading
import tracemalloc

import pytest
from filelock import FileLock

from syllog import artefacts
from syllog.errors import InvalidInput, NotFound, Unavailable
from syllog.models import embeddings as models
from syllog.serving import logs
from syllog_embeddings import customise, store
from syllog_embeddings.service import Embeddings
from tests.servers import wait_until

# Dies as by `kill -9`, just before the named step of a job.
KILLED_JOB = """
import os, signal, sys, time
from pathlib import Path
from syllog import artefacts
from syllog.models.embeddings import SpaceRequest
from syllog_embeddings import customise, store
from syllog_embeddings.service import Embeddings

def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)

write = store._write
setattr(*{
    "retrofitting": (customise, "retrofit", die),
    "saving": (artefacts, "seal", die),
    "publishing": (store, "_write", lambda to, text: (die if to.name == "current" else write)(to, text)),
}[sys.argv[2]])
triples = [{"head": "zorb", "relation": "IsA", "tail": "soup"}]
Embeddings(Path(sys.argv[1])).put_space("site", SpaceRequest(triples=triples))
time.sleep(60)
"""


def put(service, name, *triples):
    fields = [dict(zip(("head", "relation", "tail"), triple, strict=True)) for triple in triples]
    return service.put_space(name, models.SpaceRequest(triples=fields))


def finished(service, name):
    wait_until(lambda: service.get_space(name).state in ("ready", "failed"))
    return service.get_space(name)


def nearest(service, name, word):
    return service.neighbours(models.NeighboursRequest(word=word, space=name)).results[0].word


@pytest.fixture
def gate(monkeypatch):
    """Holds jobs in the middle while it is clear."""
    event, retrofit = threading.Event(), customise.retrofit
    monkeypatch.setattr(customise, "retrofit", lambda *a, **k: event.wait(20) and retrofit(*a, **k))
    yield event
    event.set()


def test_a_space_learns_new_words_and_leaves_the_default_alone(embeddings):
    put(embeddings, "words", ("Zorb", "IsA", "cart"), ("tote", "synonym", "bin"), ("qqa", "IsA", "qqb"))
    status = finished(embeddings, "words")
    assert (status.triples_used, status.new_words, status.unknown_words) == (2, 1, ["qqa", "qqb"])
    request = models.AffordanceRequest(
        known=[("ball", "carry"), ("cart", "drag")], target="zorb", space="words"
    )
    assert embeddings.affordance(request).action == "drag"
    with pytest.raises(InvalidInput, match="not in this space"):
        nearest(embeddings, "default", "zorb")

    reply = embeddings.offsets(
        models.OffsetsRequest(pairs=[("tote", "bin"), ("zorb", "cart")], space="words")
    )
    before, after = (arrows[0].end[0] - arrows[0].start[0] for arrows in (reply.before, reply.after))
    assert after < 0.8 * before
    assert reply.before[1] is None


def test_queries_go_on_during_a_job_and_the_last_job_wins(embeddings, gate):
    put(embeddings, "busy", ("zorb", "IsA", "cart"))
    with pytest.raises(Unavailable, match="being built"):
        nearest(embeddings, "busy", "zorb")
    gate.set()
    finished(embeddings, "busy")
    gate.clear()
    put(embeddings, "busy", ("zorb", "IsA", "soup"))
    wait_until(lambda: 0 < embeddings.get_space("busy").progress < 1)
    assert nearest(embeddings, "busy", "zorb") == "cart"
    put(embeddings, "busy", ("zorb", "IsA", "hammer"))
    gate.set()
    finished(embeddings, "busy")
    assert nearest(embeddings, "busy", "zorb") == "hammer"


def test_a_space_deleted_in_mid_job_stays_deleted(tmp_path, gate):
    service = Embeddings(tmp_path)
    put(service, "site", ("zorb", "IsA", "cart"))
    wait_until(lambda: service.get_space("site").progress > 0)
    service.delete_space("site")
    gate.set()
    service.close()
    with pytest.raises(NotFound):
        service.get_space("site")
    assert not (tmp_path / "site").exists()


def test_a_failed_job_says_why(embeddings):
    put(embeddings, "failed", ("qqa", "IsA", "qqb"))
    status = finished(embeddings, "failed")
    assert (status.state, status.queryable) == ("failed", False)
    assert "no triple links" in status.error


def test_a_kill_in_mid_job_leaves_the_previous_space_whole(tmp_path):
    service = Embeddings(tmp_path)
    put(service, "site", ("zorb", "IsA", "cart"))
    version = finished(service, "site").version
    service.close()
    for step in ("retrofitting", "saving", "publishing"):
        killed = subprocess.run([sys.executable, "-c", KILLED_JOB, tmp_path, step], check=False)
        assert killed.returncode == -signal.SIGKILL
        restarted = Embeddings(tmp_path)
        status = restarted.get_space("site")
        assert (status.state, status.queryable, status.version) == ("failed", True, version)
        assert nearest(restarted, "site", "zorb") == "cart"

    put(restarted, "site", ("zorb", "IsA", "soup"))
    version = finished(restarted, "site").version
    restarted.close()
    assert nearest(restarted, "site", "zorb") == "soup"
    assert {path.name for path in (tmp_path / "site").iterdir()} == {"current", "job.json", version}


@pytest.mark.parametrize("name", ["default", "..", "a/b", ".lock", "x" * 65, "site\n"])
def test_a_bad_name_is_refused(embeddings, name):
    with pytest.raises(InvalidInput, match="cannot name a space"):
        put(embeddings, name, ("zorb", "IsA", "cart"))


@pytest.mark.parametrize("leaves_room_to_say_so", [True, False])
def test_a_full_disk_is_named_and_the_earlier_space_is_kept(tmp_path, monkeypatch, leaves_room_to_say_so):
    def no_room(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def fill_the_disk(*_):
        if not leaves_room_to_say_so:
            monkeypatch.setattr(store, "_write", no_room)
        no_room()

    service = Embeddings(tmp_path)
    put(service, "site", ("zorb", "IsA", "cart"))
    finished(service, "site")
    monkeypatch.setattr(artefacts, "seal", fill_the_disk)
    put(service, "site", ("zorb", "IsA", "soup"))
    assert "the disk is full" in finished(service, "site").error
    assert nearest(service, "site", "zorb") == "cart"


def test_a_read_only_folder_still_answers_and_refuses_writes_by_name(tmp_path, monkeypatch):
    def read_only(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    service = Embeddings(tmp_path)
    put(service, "site", ("zorb", "IsA", "cart"))
    finished(service, "site")
    service.close()
    monkeypatch.setattr(FileLock, "_acquire", read_only)  # Permissions would not stop root.
    service = Embeddings(tmp_path)
    assert (service.get_space("site").state, nearest(service, "site", "zorb")) == ("ready", "cart")
    for write in (lambda: put(service, "new", ("zorb", "IsA", "soup")), lambda: service.delete_space("site")):
        with pytest.raises(Unavailable, match="SYLLOG_SPACES_DIR: Read-only"):
            write()


def test_a_damaged_record_is_named_loses_no_space_and_is_mended_by_a_put(tmp_path):
    service = Embeddings(tmp_path)
    put(service, "site", ("zorb", "IsA", "cart"))
    version = finished(service, "site").version
    for name in (f"{version}/coverage.json", "job.json"):
        for damage in (b'{"id": "4f', b"", b"\xff\x00", b"[]", b'{"id": 1}'):
            (tmp_path / "site" / name).write_bytes(damage)
            status = service.get_space("site")
            assert (status.state, "damaged" in status.error) == ("failed", True)
            assert nearest(service, "site", "zorb") == "cart"
    put(service, "site", ("zorb", "IsA", "soup"))
    assert finished(service, "site").state == "ready"


def test_a_crashed_job_logs_neither_its_name_nor_its_words(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(logs.text_log, "disabled", True)
    monkeypatch.setattr(customise, "retrofit", lambda *_, **__: {}["zorb"])
    service = Embeddings(tmp_path)
    put(service, "hush", ("zorb", "IsA", "cart"))
    assert "a fault in Syllog" in finished(service, "hush").error
    assert "KeyError" in caplog.text
    assert not re.search("hush|zorb", caplog.text)


def test_a_small_space_holds_little_beyond_the_default_one(embeddings):
    put(embeddings, "small", ("zorbium", "IsA", "cart"))
    finished(embeddings, "small")
    embeddings.warm()
    tracemalloc.start()
    with pytest.raises(InvalidInput, match="did you mean 'zorbium'"):
        nearest(embeddings, "small", "zorbiun")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 10 << 20

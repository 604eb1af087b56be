import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests import servers


@contextmanager
def unruly(folder, **settings):
    port = servers.free_port()
    command = [sys.executable, "-m", "tests.gateway.unruly"]
    server = servers.Process(command, port, folder / "log", servers.environment(port=port, **settings))
    with server, httpx.Client(base_url=server.wait().url, timeout=30, verify=False) as server.http:
        yield server


def say(server, text, timeout_ms=20_000):
    return server.http.post("/echo", json={"text": text}, headers={"x-timeout-ms": str(timeout_ms)})


def worker_of(reply):
    return int(reply.json()["text"].split()[1])


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_share_one_load_and_a_lone_caller_keeps_to_one(tmp_path):
    with unruly(tmp_path, workers=2) as server, ThreadPoolExecutor() as pool:
        assert len({worker_of(say(server, "a")) for _ in range(5)}) == 1
        texts = [reply.json()["text"].split() for reply in pool.map(say, [server] * 2, ["sleep 1"] * 2)]
    loaders, workers = map(set, zip(*texts, strict=True))
    assert (len(loaders), len(workers - loaders)) == (1, 2)


def test_a_request_goes_to_the_worker_that_holds_what_it_names_however_busy(tmp_path):
    with unruly(tmp_path, workers=2) as server:
        holder = worker_of(say(server, "hold yärd"))
        server.http.patch("/notes/yärd", json={"text": "sleep 5"}, headers={"x-timeout-ms": "1"})
        assert worker_of(say(server, "other")) != holder
        assert worker_of(say(server, "yärd")) == holder
        assert worker_of(server.http.patch("/notes/yärd", json={"text": "a"})) == holder


def test_work_that_will_not_stop_is_killed_and_its_neighbour_is_still_answered(tmp_path):
    with unruly(tmp_path, workers=1) as server, ThreadPoolExecutor() as pool:
        first = worker_of(say(server, "a"))
        neighbour = pool.submit(say, server, "sleep 2.5")
        assert say(server, "sleep 600", timeout_ms=500).json()["error"]["code"] == "deadline_exceeded"
        servers.wait_until(lambda: has_ended(first))
        assert worker_of(neighbour.result()) != first


def test_a_write_is_neither_killed_for_lateness_nor_repeated(tmp_path):
    with unruly(tmp_path, workers=1) as server:
        first = worker_of(say(server, "a"))
        late = server.http.patch("/notes/a", json={"text": "sleep 2"}, headers={"x-timeout-ms": "100"})
        assert late.status_code == 503
        assert worker_of(say(server, "sleep 2")) == first
        assert server.http.patch("/notes/a", json={"text": "die"}).json()["error"]["code"] == "worker_died"
        assert server.log.read_text().count("a worker died") == 1


@pytest.mark.parametrize(("text", "status", "cause"), [("hoard 80", 413, "40 MB"), ("die", 503, "died")])
def test_a_request_that_takes_its_worker_down_is_refused_and_the_next_is_answered(
    tmp_path, text, status, cause
):
    with unruly(tmp_path, workers=2, work_mb=40, max_queue=1) as server:
        refused = say(server, text)
        assert (refused.status_code, cause in refused.json()["error"]["message"]) == (status, True)
        assert say(server, "a").status_code == 200


def test_a_write_is_not_lost_to_the_memory_limit(tmp_path):
    with unruly(tmp_path, workers=1, work_mb=40) as server:
        assert server.http.patch("/notes/a", json={"text": "hoard 80"}).status_code == 200


def test_no_worker_outlives_a_killed_server(tmp_path):
    with unruly(tmp_path, workers=2) as server:
        say(server, "sleep 600", timeout_ms=50)
        family = server.family()
        server.kill()
        servers.wait_until(lambda: all(has_ended(process.pid) for process in family))
    assert len(family) == 4

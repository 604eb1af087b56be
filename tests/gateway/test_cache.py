import json

import pytest
import redis

from syllog.serving import redis_store
from syllog.serving.cache import ENTRY_BYTES, Kind, MemoryStore, cached
from syllog.serving.call import Call, current, within
from syllog.serving.redis_store import RedisStore
from syllog.settings import load_settings
from tests.servers import redis_server, wait_until

WORDS = Kind("word", str, lambda _: 0, keep=lambda value: value != "LATE")


@pytest.fixture
def redis_process(program, tmp_path):
    program("redis-server")
    with redis_server(tmp_path) as process:
        yield process.wait()


@pytest.fixture(params=["memory", "redis"])
def store(request):
    if request.param == "memory":
        return MemoryStore(1 << 20)
    return RedisStore(request.getfixturevalue("redis_process").url, "test")


def computed(store, words, scope=("v1",)):
    """Looks the words up, checks the answers, and returns those that had to be computed."""
    missing = []

    def compute(some):
        missing.extend(some)
        return [word.upper() for word in some]

    assert cached(store, WORDS, scope, words, compute) == [word.upper() for word in words]
    if isinstance(store, RedisStore):
        store._writer.submit(int).result()
    return missing


def test_each_distinct_item_is_computed_once(store):
    assert computed(store, ["a", "b", "a"]) == ["a", "b"]
    assert computed(store, ["b", "c", "late"]) == ["c", "late"]
    assert computed(store, ["a", "late"]) == ["late"]
    assert computed(store, ["a"], ["v2"]) == ["a"]


def test_no_cache_neither_reads_nor_writes(store):
    computed(store, ["a"])
    with within(Call(use_cache=False)):
        assert computed(store, ["a", "b"]) == ["a", "b"]
    assert computed(store, ["a", "b"]) == ["b"]


def test_nothing_is_kept_under_an_unknown_or_outdated_version():
    def from_a_newer_service(_):
        current().use_cache = False
        return ["wrong"]

    store = MemoryStore(1 << 20)
    assert computed(store, ["a"], [None]) == computed(store, ["a"], [None]) == ["a"]
    with within(Call()):
        cached(store, WORDS, ["v1"], ["a"], from_a_newer_service)
    assert computed(store, ["a"], ["v1"]) == ["a"]


def test_memory_drops_the_least_recently_used():
    store = MemoryStore(2 * ENTRY_BYTES)
    for word in "abac":
        computed(store, [word])
    assert computed(store, ["a", "b", "c"]) == ["b"]


def test_redis_holds_json_and_a_batch_is_one_read(redis_process):
    store, client = RedisStore(redis_process.url, "test"), redis.Redis.from_url(redis_process.url)
    words = [f"w{number}" for number in range(50)]
    computed(store, words)
    assert {json.loads(client.get(key))["value"] for key in client.scan_iter()} == set(map(str.upper, words))
    assert client.info("commandstats")["cmdstat_mget"]["calls"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda client, key, other: client.set(key, b"\xff\x00"),
        lambda client, key, other: client.set(key, client.get(key)[:-3]),
        lambda client, key, other: client.set(key, client.get(key).replace(b'"value":"', b'"value":"X')),
        lambda client, key, other: client.set(key, client.get(other)),
        lambda client, key, other: client.delete(key) and client.rpush(key, "a list"),
    ],
    ids=["garbage", "cut short", "edited", "another key's", "wrong type"],
)
def test_a_corrupt_value_is_a_miss_and_is_mended(redis_process, damage):
    store, client = RedisStore(redis_process.url, "test"), redis.Redis.from_url(redis_process.url)
    computed(store, ["a", "b"])
    damage(client, *client.keys())
    assert len(computed(store, ["a", "b"])) == 1
    assert computed(store, ["a", "b"]) == []


def test_a_paused_or_dead_redis_is_a_miss_until_it_is_back(redis_process, monkeypatch):
    monkeypatch.setattr(redis_store, "REST_SECONDS", 0.05)
    store = RedisStore(redis_process.url, "test")
    for fail, mend in [
        (redis_process.pause, redis_process.resume),
        (redis_process.kill, redis_process.start),
    ]:
        computed(store, ["a"])
        fail()
        assert computed(store, ["a"]) == ["a"]
        mend()
        wait_until(lambda: computed(store, ["a"]) == [])


def test_redis_may_be_on_a_unix_socket(program, tmp_path):
    program("redis-server")
    server = redis_server(tmp_path)
    server.command += ["--unixsocket", "cache.sock"]
    with server:
        wait_until((tmp_path / "cache.sock").exists)
        store = RedisStore(
            str(load_settings(redis_url=f"unix://{tmp_path}/cache.sock?db=1").redis_url), "test"
        )
        wait_until(lambda: computed(store, ["a"]) == [])

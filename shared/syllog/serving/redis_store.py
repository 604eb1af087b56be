"""A cache that gateways share. Any fault in it reads as a miss."""

import hashlib
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import BoundedSemaphore

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from syllog.deadline import may_block
from syllog.errors import SyllogError
from syllog.serving.cache import Kind, Value
from syllog.serving.call import current
from syllog.serving.logs import log
from syllog.wire import encode

TIMEOUT_SECONDS = 0.1
REST_SECONDS = 1.0
EXPIRY_SECONDS = 7 * 24 * 3600
MAX_PENDING_WRITES = 256
MAX_VALUE_BYTES = 1 << 20
READERS = 8


class RedisStore:
    """Values are `{"check": ..., "value": ...}`, where the check covers the key too."""

    def __init__(self, url: str, namespace: str) -> None:
        self._redis = redis.Redis.from_url(
            url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
        )
        self._prefix = f"syllog:{namespace}:"
        self._resting_until = 0.0
        # Socket timeouts bound neither name lookup nor a trickling reply, so reads are awaited from outside.
        self._readers = ThreadPoolExecutor(READERS, thread_name_prefix="redis-read")
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="redis-write")
        self._write_slots = BoundedSemaphore(MAX_PENDING_WRITES)

    def get(self, kind: Kind[Value], keys: list[str]) -> dict[str, Value]:
        if self._resting():
            return {}
        may_block()
        patience = min(TIMEOUT_SECONDS, (current().deadline - time.monotonic()) / 4)
        reading = self._readers.submit(self._read, keys)
        try:
            stored = reading.result(patience)
        except TimeoutError as error:
            reading.cancel()
            if patience == TIMEOUT_SECONDS:
                self._rest(error)
            return {}
        found: dict[str, Value] = {}
        for key, raw in zip(keys, stored, strict=False):
            if isinstance(raw, bytes) and raw == _wrap(key, payload := raw[_HEAD_BYTES:-1]):
                with suppress(ValueError, SyllogError):
                    found[key] = kind.read(json.loads(payload))
        return found

    def put(self, kind: Kind[Value], entries: dict[str, Value]) -> None:
        """Returns before the write is done, and drops it if too many are waiting."""
        if not entries or self._resting():
            return
        wrapped = {key: _wrap(key, encode(value)) for key, value in entries.items()}
        if self._write_slots.acquire(blocking=False):
            self._writer.submit(self._write, wrapped)

    def _read(self, keys: list[str]) -> list[object]:
        try:
            return list(self._redis.mget([self._prefix + key for key in keys]))
        except Exception as error:  # Garbage on the wire raises more than RedisError.
            self._rest(error)
            return []

    def _write(self, wrapped: dict[str, bytes]) -> None:
        try:
            if not self._resting():
                pipeline = self._redis.pipeline(transaction=False)
                for key, raw in wrapped.items():
                    if len(raw) <= MAX_VALUE_BYTES:
                        pipeline.set(self._prefix + key, raw, ex=EXPIRY_SECONDS)
                pipeline.execute()
        except Exception as error:
            self._rest(error)
        finally:
            self._write_slots.release()

    def _resting(self) -> bool:
        return time.monotonic() < self._resting_until

    def _rest(self, error: Exception) -> None:
        if not self._resting():
            log.warning("Redis failed (%s); going without it for %g s", type(error).__name__, REST_SECONDS)
        self._resting_until = time.monotonic() + REST_SECONDS


def _wrap(key: str, payload: bytes) -> bytes:
    check = hashlib.blake2b(key.encode() + payload, digest_size=8).hexdigest()
    return b'{"check":"%s","value":%s}' % (check.encode(), payload)


_HEAD_BYTES = len(_wrap("", b"")) - 1

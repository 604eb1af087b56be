"""What the process that speaks HTTP and a worker say to each other, over a private socket."""

import pickle
import struct
from collections.abc import Mapping
from typing import NamedTuple

from syllog.errors import SyllogError

HEAD = struct.Struct("!I")
# How often each side looks at the jobs that are still running.
TICK_SECONDS = 0.025


class Job(NamedTuple):
    """Times are those of `time.monotonic`, which all processes share."""

    number: int
    operation: str
    path: Mapping[str, str]
    body: bytes
    content_type: str
    request_id: str
    use_cache: bool
    started: float
    deadline: float
    ceiling: float
    spare_cores: bool = True


class Cancel(NamedTuple):
    number: int


class Progress(NamedTuple):
    """A slow job's deadline as its body states it, and the reply to send if the job overruns that."""

    number: int
    deadline: float
    late_reply: bytes | None


class Done(NamedTuple):
    number: int
    reply: bytes | SyllogError
    seconds: Mapping[str, float] = {}
    counts: Mapping[tuple[str, str, str], int] = {}


class Status(NamedTuple):
    """Sent when a worker starts, and whenever it changes. `down` names the services that do not answer."""

    pid: int
    versions: dict[str, str | None]
    down: list[str]
    has_background_work: bool
    held: dict[str, int]


def framed(message: object) -> bytes:
    payload = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEAD.pack(len(payload)) + payload

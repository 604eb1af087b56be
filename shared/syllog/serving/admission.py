"""Deciding at once whether there is room for a request. Used on the event loop only, so it has no locks."""

import asyncio
from collections.abc import Callable

from starlette.requests import ClientDisconnect, Request

from syllog.errors import LimitExceeded, Overloaded, SyllogError

# Work grows with the body, so large requests are bounded by their bytes as well as their number.
LARGE_BYTES = 8 * 1024
BODIES_IN_TRANSIT = 4
UPLOAD_SECONDS = 30


class Admission:
    def __init__(self, max_requests: int, max_backlog_bytes: int) -> None:
        self._max_requests = max_requests
        self._max_backlog_bytes = max_backlog_bytes
        self._requests = 0
        self._backlog_bytes = 0
        self._bytes_in_transit = 0

    async def read_body(self, request: Request, limit: int) -> bytes:
        """A slow upload holds no place in the queue, and counts only for the bytes that it has sent."""
        if int(request.headers.get("content-length", 0)) > limit:
            raise _too_large(limit)
        body = bytearray()
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    self._bytes_in_transit += len(chunk)
                    if len(body) > limit:
                        raise _too_large(limit)
                    if len(body) > LARGE_BYTES and self._bytes_in_transit > BODIES_IN_TRANSIT * limit:
                        raise _full()
        except (TimeoutError, ClientDisconnect):
            raise SyllogError(
                "body_incomplete", f"the body did not arrive within {UPLOAD_SECONDS} s"
            ) from None
        finally:
            self._bytes_in_transit -= len(body)
        return bytes(body)

    def enter(self, size: int) -> Callable[[], None]:
        """Takes a place in the queue, and returns the function that gives it up."""
        backlog = size if size > LARGE_BYTES else 0
        if self._requests >= self._max_requests or (
            backlog and self._backlog_bytes >= self._max_backlog_bytes
        ):
            raise _full()
        self._requests += 1
        self._backlog_bytes += backlog

        def leave() -> None:
            self._requests -= 1
            self._backlog_bytes -= backlog

        return leave


def _too_large(limit: int) -> LimitExceeded:
    return LimitExceeded(
        "body_too_large", f"the body is over the limit of {limit >> 20} MB ({limit} bytes); send it in parts"
    )


def _full() -> Overloaded:
    return Overloaded("overloaded", "the queue is full; try again after the Retry-After header's seconds")

"""What the commands and evaluations ask: the gateway in this process, or the client of a server."""

from typing import Protocol

from syllog.api import Operation, Q, R


class Gateway(Protocol):
    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R: ...

"""The one way to call a service, whether it is in this process or behind HTTP."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from syllog.api import Operation, Q, R
from syllog.deadline import OutOfTime, may_block
from syllog.serving.call import Call, current, too_late, within

Handlers = Mapping[Operation[Any, Any], Callable[..., Any]]


class Callee(Protocol):
    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R: ...


class Service(Callee, Protocol):
    @property
    def version(self) -> str | None:
        """Changes whenever an answer could. None while a remote service cannot be asked."""

    @property
    def last_version(self) -> str | None:
        """As last heard, without asking."""

    def is_ready(self) -> bool: ...

    def start(self) -> None:
        """Loads now what the first call would. It leaves no thread running, since workers are forked next."""

    def has_background_work(self) -> bool: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Routes:
    """What a service's `routes.build` returns: a handler for each operation, and its life cycle."""

    handlers: Handlers
    version: str
    warm: Callable[[], object] = lambda: None
    close: Callable[[], object] = lambda: None
    # The services that this one is made of, if it is not a single one.
    parts: Mapping[str, Service] = field(default_factory=dict)
    # Whether work goes on that no request waits for, and that would be lost with the process.
    has_background_work: Callable[[], bool] = lambda: False
    # By name, the megabytes of what is large and in this process's memory. Requests that name it come here.
    held: Callable[[], dict[str, int]] = dict


class Local:
    """Calls handlers directly, with objects. Models load on first use, so a command pays for its own only."""

    def __init__(self, build: Callable[[], Routes]) -> None:
        self._build = build

    @cached_property
    def routes(self) -> Routes:
        may_block()
        return self._build()

    @property
    def version(self) -> str:
        return self.routes.version

    last_version = version

    def call(self, operation: Operation[Q, R], request: Q, **path: str) -> R:
        handler: Callable[..., R] = self.routes.handlers[operation]
        try:
            if self.routes.parts:  # Each part times itself.
                return handler(request, **path)
            with current().stage(operation.stage):
                return handler(request, **path)
        except OutOfTime:
            raise too_late(f"{operation.stage} stage") from None

    def is_ready(self) -> bool:
        return True

    def start(self) -> None:
        with within(Call(use_cache=False, spare_cores=False)):
            self.routes.warm()

    def has_background_work(self) -> bool:
        if "routes" not in vars(self):
            return False
        parts = self.routes.parts.values()
        return self.routes.has_background_work() or any(part.has_background_work() for part in parts)

    def close(self) -> None:
        if "routes" in vars(self):
            self.routes.close()

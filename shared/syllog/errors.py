"""Every failure that a caller can see, each with a stable code and an HTTP status."""

from typing import ClassVar


class SyllogError(Exception):
    """The message names the bad value, the likely cause and the way to mend it."""

    status: ClassVar[int] = 400

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unauthorized(SyllogError):
    status = 401


class Forbidden(SyllogError):
    status = 403


class NotFound(SyllogError):
    status = 404


class WrongMethod(SyllogError):
    status = 405


class Conflict(SyllogError):
    """What is stored has changed since the caller read it."""

    status = 409


class LimitExceeded(SyllogError):
    """Its code contains `too_`, as in `too_many_tokens`."""

    status = 413


class NotJson(SyllogError):
    status = 415


class InvalidInput(SyllogError):
    status = 422


class Overloaded(SyllogError):
    status = 429


class InternalError(SyllogError):
    """A fault of ours, whatever the input."""

    status = 500


class Unavailable(SyllogError):
    status = 503


class DeadlineExceeded(Unavailable):
    """Routes that give a verdict turn this into the reason `timeout`."""

    CODE: ClassVar[str] = "deadline_exceeded"


class StorageFailed(SyllogError):
    """The disk is full, or a folder or file cannot be written or read."""

    status = 507


def restore(code: str, message: str, status: int | None = None) -> SyllogError:
    """The exception behind an error reply, or behind a failed item, which has no status."""
    if code == DeadlineExceeded.CODE:
        return DeadlineExceeded(code, message)
    if status is None:
        status = 500 if code == "internal_error" else 413 if "too_" in code else 422
    kinds = (kind for kind in SyllogError.__subclasses__() if kind.status == status)
    return next(kinds, SyllogError)(code, message)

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


class InvalidInput(SyllogError):
    status = 422


class LimitExceeded(SyllogError):
    status = 413


class NotFound(SyllogError):
    status = 404


class Unavailable(SyllogError):
    status = 503

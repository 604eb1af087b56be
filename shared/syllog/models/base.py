"""Pieces that every service's models share."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from syllog.errors import SyllogError

Language = Literal["en", "ja"]


class Request(BaseModel):
    """A misspelt field is refused by name."""

    model_config = ConfigDict(extra="forbid")


def _require_every_field(schema: dict[str, Any]) -> None:
    """A reply always has every field, so that a typed client need not check."""
    schema["required"] = list(schema["properties"])


class Reply(BaseModel):
    """Unknown fields are ignored, so that an older client reads a newer server."""

    model_config = ConfigDict(json_schema_extra=_require_every_field)


class ErrorDetail(Reply):
    code: str
    message: str


class ErrorReply(Reply):
    """A refused request, or a failed item in its place in a list of results."""

    error: ErrorDetail

    @classmethod
    def of(cls, error: SyllogError) -> "ErrorReply":
        return cls(error=ErrorDetail(code=error.code, message=error.message))


class Triple(Request):
    head: str = Field(min_length=1)
    relation: str = Field(min_length=1)
    tail: str = Field(min_length=1)

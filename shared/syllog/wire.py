"""Models to and from JSON, and what travels beside them in headers."""

import json
import re
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar, cast

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_json, to_jsonable_python

from syllog.errors import InvalidInput, LimitExceeded, SyllogError, Unavailable, restore
from syllog.limits import MAX_DEPTH
from syllog.models.base import ErrorReply

Model = TypeVar("Model", bound=BaseModel)
Answer = TypeVar("Answer")

JSON = "application/json"
REQUEST_ID = "x-request-id"
TIMEOUT = "x-timeout-ms"
TIMING = "server-timing"
VERSION = "x-syllog-version"

SHARE_OF_TIME = 0.95
MAX_FAULTS_NAMED = 5
MAX_QUOTED_CHARACTERS = 80


def encode(value: object) -> bytes:
    try:
        return to_json(value, inf_nan_mode="null")
    except ValueError:  # The fast writer stops at about 127 levels of a tree, short of our limit.
        return json.dumps(to_jsonable_python(value), separators=(",", ":")).encode()


def read_json(body: bytes) -> Any:
    # Not pydantic's reader, which stops at about 95 levels of a tree.
    try:
        text = body.decode("utf-8-sig")
        data = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair could never be sent back.
    except RecursionError:
        raise LimitExceeded(
            "nested_too_deep", f"the JSON nests past the limit of {MAX_DEPTH} levels"
        ) from None
    except UnicodeError as error:
        raise SyllogError("bad_encoding", f"the body is not valid UTF-8 text: {error}") from error
    except ValueError as error:
        raise SyllogError("bad_json", f"the body is not valid JSON: {error}") from error
    return data


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant)


def validate(model: type[Model], data: object) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal(error) from None


def refusal(error: ValidationError) -> SyllogError:
    """Names the faulty fields, a misspelt one first, since it is often the cause of a missing one."""
    faults = error.errors(include_url=False, include_input=False)
    for fault in faults:
        if fault["type"] in ("too_long", "string_too_long"):
            unit = "items" if fault["type"] == "too_long" else "characters"
            return LimitExceeded(
                f"too_many_{unit}", f"{_place(fault)}: the limit is {fault['ctx']['max_length']} {unit}"
            )
    faults.sort(key=lambda fault: not _is_unknown_field(fault))
    message = "; ".join(dict.fromkeys(map(_describe, faults[:MAX_FAULTS_NAMED])))
    if len(faults) > MAX_FAULTS_NAMED:
        message += f"; and {len(faults) - MAX_FAULTS_NAMED} more"
    return InvalidInput("unknown_field" if _is_unknown_field(faults[0]) else "invalid_request", message)


def _is_unknown_field(fault: ErrorDetails) -> bool:
    return fault["type"] in ("extra_forbidden", "unexpected_keyword_argument")


def _describe(fault: ErrorDetails) -> str:
    if _is_unknown_field(fault):
        return f"{_place(fault)}: no such field; check its spelling"
    if fault["type"] == "model_type":
        return f"{_place(fault)}: should be a JSON object"
    return f"{_place(fault)}: {fault['msg'].removeprefix('Value error, ')}"


def _place(fault: ErrorDetails) -> str:
    steps = (
        f"[{step}]" if isinstance(step, int) else f".{step[:MAX_QUOTED_CHARACTERS]}"
        for step in fault["loc"]
        if "[" not in str(step)  # The name that pydantic gives to one arm of a union.
    )
    return "".join(steps).removeprefix(".") or "the request"


def read_reply(model: type[Answer], status: int, body: bytes, sender: str) -> Answer:
    """The reply, or the exception that the sender raised."""
    try:
        if status < 300:
            return cast(
                Answer, model.model_validate(json.loads(body)) if issubclass(model, BaseModel) else body
            )
        detail = ErrorReply.model_validate_json(body).error
    except (ValueError, RecursionError) as error:
        raise Unavailable("bad_reply", f"{sender} answered {status} with no Syllog reply") from error
    raise restore(detail.code, detail.message, status)


def time_to_pass_on(seconds: float) -> int:
    """A little less than we have, in milliseconds, so that word of a timeout still gets back."""
    return max(1, int(seconds * 1000 * SHARE_OF_TIME))


def write_timing(seconds: Mapping[str, float]) -> str:
    return ", ".join(f"{stage};dur={spent * 1000:.3f}" for stage, spent in seconds.items())


def read_timing(header: str) -> dict[str, float]:
    return {stage: float(spent) / 1000 for stage, spent in re.findall(r"(\w+);dur=(\d+\.?\d*)", header)}

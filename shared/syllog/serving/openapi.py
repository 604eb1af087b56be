"""The OpenAPI document for a set of operations."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from syllog.api import Operation
from syllog.models.base import ErrorReply, Reply
from syllog.models.status import release

ERRORS = {
    400: ("BadRequest", "The body is not valid JSON", "bad_json"),
    401: ("Unauthorized", "The server has an API key, and the request lacks it", "unauthorized"),
    404: ("NotFound", "There is no such space, word or route", "no_such_route"),
    413: ("LimitExceeded", "The request is past a limit, which the message names", "too_many_items"),
    415: ("NotJson", "The body is compressed, or neither is nor claims to be JSON", "not_json"),
    422: ("InvalidInput", "A field is missing, misspelt or wrong; the message names it", "unknown_field"),
    429: ("Overloaded", "The queue is full; try again after `Retry-After` seconds", "overloaded"),
    503: ("Unavailable", "A service, which the message names, is down or out of time", "parser_unavailable"),
}
REFERENCE = "#/components/schemas/{model}"
TEXT = {"type": "string"}
TIMING = {"Server-Timing": {"description": "Milliseconds by stage", "schema": TEXT}}
RETRY = {"Retry-After": {"description": "Seconds", "schema": {"type": "integer"}}}
CACHE_CONTROL = {
    "name": "Cache-Control",
    "in": "header",
    "description": "`no-cache` bypasses every cache",
    "schema": TEXT,
}


class _ForGenerators(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """Generators name a class after each title, and those of different models' fields collide."""
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """A reply always has every field, so that a typed client need not check."""
        result = super().model_schema(schema)
        if issubclass(schema["cls"], Reply):
            result["required"] = list(result["properties"])
        return result

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """Few generators read `prefixItems`; a pair of like items says the same with `items`."""
        result = super().tuple_schema(schema)
        items = result.get("prefixItems", [])
        if items and all(item == items[0] for item in items):
            result["items"] = result.pop("prefixItems")[0]
        return result


def document(operations: Iterable[Operation[Any, Any]]) -> dict[str, Any]:
    operations = list(operations)
    bodies = [ErrorReply, *(body for one in operations for body in (one.request, one.reply))]
    _, schemas = models_json_schema(
        [(body, "validation") for body in bodies if body and issubclass(body, BaseModel)],
        ref_template=REFERENCE,
        schema_generator=_ForGenerators,
    )
    paths: dict[str, dict[str, Any]] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(operation)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Syllog",
            "version": release(),
            "description": "Language reasoning for robots: parses, formulas, proofs and analogies.",
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
        },
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "responses": _error_responses(_schema(ErrorReply)),
            "securitySchemes": {
                "apiKey": {"type": "http", "scheme": "bearer", "description": "If `SYLLOG_API_KEY` is set"}
            },
        },
    }


def _schema(model: type) -> JsonSchemaValue:
    return {"$ref": REFERENCE.format(model=model.__name__)}


def _describe(operation: Operation[Any, Any]) -> dict[str, Any]:
    request = operation.request and _schema(operation.request)
    untyped = {"type": "object"} if operation.media_type.endswith("json") else TEXT
    reply = untyped if operation.reply is bytes else _schema(operation.reply)
    errors = [503] if operation.keyless else ERRORS if request else [401, 404, 422, 429, 503]
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": TEXT, "example": "workshop"}
        for name in re.findall(r"{(\w+)}", operation.path)
    ]
    described = {
        "operationId": operation.id,
        "summary": operation.summary,
        "tags": [operation.stage],
        "parameters": parameters + [CACHE_CONTROL] * (operation.method == "POST"),
        "responses": {
            str(operation.status): {
                "description": "The answer",
                "headers": TIMING,
                "content": {operation.media_type: {"schema": reply}},
            },
            **{str(status): {"$ref": f"#/components/responses/{ERRORS[status][0]}"} for status in errors},
        },
    }
    if not operation.keyless:
        described["security"] = [{}, {"apiKey": []}]
    if request:
        content = {"schema": request, "example": operation.example}
        described["requestBody"] = {"required": True, "content": {"application/json": content}}
    return described


def _error_responses(schema: JsonSchemaValue) -> dict[str, Any]:
    return {
        name: {
            "description": description,
            "headers": TIMING | RETRY if status in (429, 503) else TIMING,
            "content": {
                "application/json": {"schema": schema, "example": {"error": {"code": code, "message": "…"}}}
            },
        }
        for status, (name, description, code) in ERRORS.items()
    }

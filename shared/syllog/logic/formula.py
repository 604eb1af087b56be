"""A term in process, a string in NLTK's syntax on the wire."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from syllog.logic.syntax import read, show
from syllog.logic.terms import Term


def _validate(value: object) -> Term:
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return read(value)
    raise ValueError("a formula is a string")


Formula = Annotated[
    Term,
    PlainValidator(_validate),
    PlainSerializer(show, return_type=str),
    WithJsonSchema({"type": "string", "examples": ["exists x.(door(x) & open(x))"]}),
]

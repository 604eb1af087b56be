"""Sites as files: rows in JSON, JSON Lines or a table, and a whole site with its expected decisions."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from syllog import api, wire
from syllog.errors import InvalidInput, SyllogError
from syllog.files import json_rows, read_text
from syllog.models.base import Request
from syllog.models.sites import (
    AttributeValue,
    DecisionLabel,
    FactsReply,
    FactsRequest,
    RulesReply,
    RulesRequest,
    SiteQuestion,
    Thing,
)
from syllog.tables import Table, plain_name
from syllog_gateway.caller import Gateway

Model = TypeVar("Model", bound=BaseModel)

_ROWS_IN_A_REQUEST = 10_000
_COLUMNS = {"id": ["id"], "type": ["type", "kind"]}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")  # "007" is a label


class Expected(Request):
    """What a question must answer. Only the fields that are given are compared."""

    ids: list[str] | None = None
    first: str | None = None
    count: int | None = None
    value: float | None = None
    verdict: str | None = None
    complete: bool | None = None

    @model_validator(mode="after")
    def _expects_something(self) -> "Expected":
        if not self.model_dump(exclude_none=True):
            raise ValueError(f"give one of {', '.join(type(self).model_fields)}")
        return self


class Case(SiteQuestion):
    model_config = ConfigDict(extra="ignore")  # such as a remark

    id: str = ""
    expect: DecisionLabel | Expected

    @property
    def held_out(self) -> bool:
        return False

    def request(self) -> SiteQuestion:
        return SiteQuestion(question=self.question, now=self.now, suppose=self.suppose)


class SiteFile(BaseModel):
    """The reply of `GET /v1/sites/{name}` is one."""

    document: str | None = None
    default: DecisionLabel = "undetermined"
    complete: list[str] | None = None
    things: list[Thing] = Field([])
    decisions: list[Case] = Field([])
    questions: list[Case] = Field([])

    def cases(self) -> list[Case]:
        return self.decisions + self.questions


def read_site(path: Path) -> SiteFile:
    sites = [_validated(SiteFile, found, path) for found in json_rows(read_text(path), path)]
    if len(sites) != 1 or not sites[0].model_fields_set:
        raise InvalidInput(
            "bad_site", f"{path} is not one object with any of {', '.join(SiteFile.model_fields)}"
        )
    return sites[0]


def read_things(path: Path) -> list[Thing]:
    text = read_text(path)
    rows = _json_rows(text, path) if text.lstrip()[:1] in ("[", "{") else _table_rows(text, path)
    return [_validated(Thing, row, place) for place, row in rows]


def load(gateway: Gateway, name: str, site: SiteFile) -> tuple[RulesReply | None, FactsReply | None]:
    """The rows go first, so that the rules are read back in the site's own words."""
    batches = [
        site.things[at : at + _ROWS_IN_A_REQUEST] for at in range(0, len(site.things), _ROWS_IN_A_REQUEST)
    ]
    writes = [FactsRequest(upsert=rows) for rows in batches] or [FactsRequest()] * (site.complete is not None)
    if writes:
        writes[-1].complete = site.complete  # A type is complete only once all its rows are in.
    book = None if site.document is None else {"document": site.document, "default": site.default}
    rules = book and wire.validate(RulesRequest, book)
    replies = [gateway.call(api.PATCH_FACTS, write, name=name) for write in writes]
    problems = list(dict.fromkeys(problem for reply in replies for problem in reply.problems))
    return (
        gateway.call(api.PUT_RULES, rules, name=name) if rules else None,
        FactsReply(version=replies[-1].version, problems=problems) if replies else None,
    )


def _json_rows(text: str, path: Path) -> Iterator[tuple[str, Any]]:
    """An object that holds a list of `things`, or an `upsert`, stands for those rows."""
    found = list(json_rows(text, path))
    rows = found[0].get("things", found[0].get("upsert", found)) if len(found) == 1 else found
    for number, row in enumerate(rows if isinstance(rows, list) else [rows], 1):
        yield f"{path}, row {number}", row


def _table_rows(text: str, path: Path) -> Iterator[tuple[str, Any]]:
    records = list(Table(text.split("\n"), path, _COLUMNS).records())
    ids = {cells["id"] for _, cells in records}
    for line, cells in records:
        row: dict[str, Any] = {"id": cells.pop("id"), "type": cells.pop("type") or None}
        for column in [column for column in cells if plain_name(column) in ("alias", "aliases")]:
            row["aliases"] = _listed(cells.pop(column))
        yield f"{path}, line {line}", row | {"attributes": {k: _value(v, ids) for k, v in cells.items()}}


def _value(cell: str, ids: Collection[str]) -> AttributeValue:
    """An empty cell is unknown, and `[A-1; A-2]` is a list."""
    if not cell or cell in ids:
        return cell or None
    if cell.startswith("[") and cell.endswith("]"):
        return _listed(cell)
    if _NUMBER.fullmatch(cell):
        return float(cell) if "." in cell else int(cell)
    return _TRUTH.get(cell.lower(), cell)


def _listed(cell: str) -> list[str]:
    return [name for part in re.split("[,;|]", cell.strip("[]")) if (name := part.strip(" \"'"))]


def _validated(model: type[Model], data: object, place: object) -> Model:
    try:
        return wire.validate(model, data)
    except SyllogError as error:
        raise type(error)(error.code, f"{place}: {error}") from error

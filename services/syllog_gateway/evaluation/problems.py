"""Labelled inference problems, from tables (SICK's among them), JSON Lines, and FraCaS's and JSeM's XML."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring as parse_xml

from syllog.errors import InvalidInput
from syllog.files import read_text
from syllog.holdout import HOLD_OUT_ABOVE, is_held_out
from syllog.models.base import Language
from syllog.models.gateway import EntailRequest
from syllog.wire import validate

Gold = Literal["entailment", "contradiction", "unknown", "non-entailment", "inconsistent"]
Row = tuple[str, Mapping[str, Any]]


# Names and labels are compared by their lower-case letters and digits. The first name that a row has is used.
FIELDS = {
    "id": ["id", "pairid", "index"],
    "premises": ["premises", "premise", "sentenceaja", "sentencea", "sentence1"],
    "hypothesis": ["hypothesis", "sentencebja", "sentenceb", "sentence2"],
    "label": [
        "label",
        "entailmentlabelja",
        "entailmentjudgment",
        "entailmentjudgement",
        "entailmentlabel",
        "goldlabel",
    ],
}
LABELS: dict[str, Gold] = {
    "entailment": "entailment",
    "yes": "entailment",
    "contradiction": "contradiction",
    "no": "contradiction",
    "unknown": "unknown",
    "neutral": "unknown",
    "nonentailment": "non-entailment",
    "notentailment": "non-entailment",
    "inconsistent": "inconsistent",
}
# How published sets mark a problem that has no agreed answer.
UNLABELLED = {"-", "undef", "unacceptable", "infelicitous", "weird"}
SEPARATORS = "\t,;|"


@dataclass(frozen=True)
class LabelledProblem:
    id: str
    premises: tuple[str, ...]
    hypothesis: str
    label: Gold
    tags: tuple[str, ...]
    language: Language | None
    held_out: bool

    def request(self, **options: Any) -> EntailRequest:
        fields = {"premises": self.premises, "hypothesis": self.hypothesis, "language": self.language or "en"}
        return validate(EntailRequest, fields | options)


@dataclass(frozen=True)
class ProblemSet:
    problems: list[LabelledProblem]
    unlabelled: int


def read_problems(path: Path) -> ProblemSet:
    text = read_text(path)
    try:
        rows = [(place, _by_plain_name(row)) for place, row in _rows(text)]
        labelled = [
            (place, row) for place, row in rows if str(_field(row, "label")).lower() not in UNLABELLED
        ]
        problems = [_problem(place, row, len(rows) > HOLD_OUT_ABOVE) for place, row in labelled]
    except (ValueError, csv.Error, ParseError, DefusedXmlException, RecursionError) as error:
        raise InvalidInput("bad_problem_file", f"{path}: {error}") from error
    if not problems:
        raise InvalidInput("bad_problem_file", f"{path} holds no labelled problem")
    return ProblemSet(problems, len(rows) - len(problems))


def _rows(text: str) -> Iterator[Row]:
    text = re.sub(r"(?m)^```\w*$", "", text)
    if text.lstrip().startswith("<"):
        return _xml_rows(text)
    # In a table, a row may begin as a comment does.
    uncommented = re.sub(r"(?m)^(#|//).*", "", text)
    return _json_rows(uncommented) if uncommented.lstrip().startswith(("{", "[")) else _table_rows(text)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _by_plain_name(row: Mapping[str, Any]) -> dict[str, Any]:
    return {_plain(name): value.strip() if isinstance(value, str) else value for name, value in row.items()}


def _field(row: Mapping[str, Any], name: str) -> Any:
    return next((row[alias] for alias in FIELDS[name] if alias in row), None)


def _problem(place: str, row: Mapping[str, Any], is_large_set: bool) -> LabelledProblem:
    premises, hypothesis, label = (_field(row, name) for name in ("premises", "hypothesis", "label"))
    premises = [premises] if isinstance(premises, str) else premises
    if not isinstance(premises, list) or not all(isinstance(text, str) and text for text in premises):
        raise ValueError(f"{place}: the premises are missing, or are not text")
    if not isinstance(hypothesis, str) or not hypothesis:
        raise ValueError(f"{place}: the hypothesis is missing, or is not text")
    if (gold := LABELS.get(_plain(str(label)))) is None:
        found, known = "missing" if label in (None, "") else repr(label), dict.fromkeys(LABELS.values())
        raise ValueError(f"{place}: the label is {found}; use one of {', '.join(known)}")
    language: Any = "ja" if "sentenceaja" in row else row.get("language")
    if language not in (None, "en", "ja"):
        raise ValueError(f"{place}: the language is {language!r}; use en or ja")
    tags = row.get("tags") or []
    tags = [str(tag).strip() for tag in (tags if isinstance(tags, list) else str(tags).split(","))]
    given_id = _field(row, "id")
    row_id = place if given_id in (None, "") else str(given_id)
    held_out = is_large_set and is_held_out(row_id)
    return LabelledProblem(row_id, tuple(premises), hypothesis, gold, tuple(tags), language, held_out)


def _json_rows(text: str) -> Iterator[Row]:
    """Objects one after another, on a line each or not, or an array of them."""
    decoder, space = json.JSONDecoder(), re.compile(r"\s*")
    position, number = len(text) - len(text.lstrip()), 0
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        for row in value if isinstance(value, list) else [value]:
            number += 1
            if not isinstance(row, dict):
                raise ValueError(f"row {number} is not a JSON object")
            yield f"row {number}", row
        position += len(space.match(text, position)[0])  # type: ignore[index]


def _table_rows(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    start, separator, header = _find_header(lines)
    for number, cells in _cells(lines[start + 1 :], separator):
        place = f"line {start + 1 + number}"
        if not any(cell.strip() for cell in cells) or cells == header:
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            raise ValueError(f"{place} has more cells than the header; is there a {separator!r} in its text?")
        yield place, dict(zip(header, cells, strict=False))


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines):
        for separator in SEPARATORS:
            _, header = next(_cells([line], separator))
            names = set(map(_plain, header))
            if all(names.intersection(FIELDS[field]) for field in ("premises", "hypothesis", "label")):
                return index, separator, header
    raise ValueError(
        "found no header row with the columns premise, hypothesis and label (or SICK's own), "
        "and the file is neither JSON Lines nor XML"
    )


def _cells(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator != "\t":
        reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
        yield from ((reader.line_num, cells) for cells in reader)
        return
    # Published tab-separated sets leave quotes bare, where a spreadsheet would quote the whole cell.
    for number, line in enumerate(lines, 1):
        quoted = (re.fullmatch(r'"((?:[^"]|"")*)"|(.*)', cell, re.DOTALL) for cell in line.split("\t"))
        yield (
            number,
            [match[2] if match[1] is None else match[1].replace('""', '"') for match in quoted if match],
        )


def _xml_rows(text: str) -> Iterator[Row]:
    headings: dict[str, str] = {}
    for element in parse_xml(text.lstrip()).iter():
        if element.tag == "comment" and (level := element.get("class")) in ("section", "subsection"):
            above = (
                {"section": headings["section"]} if level == "subsection" and "section" in headings else {}
            )
            headings = above | {level: f"{level}:{'_'.join(_words(element).lower().split())}"}
        elif element.tag == "problem":
            row_id = element.get("jsem_id") or element.get("id")
            yield (
                f"problem {row_id}",
                {
                    "id": row_id,
                    "premises": [_words(premise) for premise in element.findall("p")],
                    "hypothesis": "".join(map(_words, element.findall("h"))),
                    "label": element.get("fracas_answer") or element.get("answer"),
                    "tags": [*headings.values(), *filter(None, element.get("phenomena", "").split(","))],
                    "language": "ja" if "jsem_id" in element.attrib else "en",
                },
            )


def _words(element: Element) -> str:
    """JSeM puts a sentence in `script`, beside its translation."""
    script = element.find("script")
    return " ".join("".join((element if script is None else script).itertext()).split())

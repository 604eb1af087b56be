"""Labelled inference problems, from tables (SICK's among them), JSON Lines, and FraCaS's and JSeM's XML."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring as parse_xml

from syllog.errors import InvalidInput
from syllog.files import json_rows, read_text, without_comments
from syllog.holdout import HOLD_OUT_ABOVE, is_held_out
from syllog.models.base import Language
from syllog.models.gateway import EntailRequest
from syllog.tables import Table, plain_name, positions
from syllog.wire import validate
from syllog_gateway.evaluation.template_examples import example_rows

Gold = Literal["entailment", "contradiction", "unknown", "non-entailment", "inconsistent"]
# A place in the file, and the names and values there. A table may have a name twice.
Row = tuple[str, Iterable[tuple[str, Any]]]
Fields = Mapping[str, list[Any]]


# Patterns for each field's `plain_name`. The first that a row matches is used.
FIELDS = {
    "id": ["id", "pairid", "index"],
    "premises": [r"premises?\d*", "sentenceaja", "sentencea", "sentence1"],
    "hypothesis": ["hypothesis", "sentencebja", "sentenceb", "sentence2"],
    "label": ["label", "entailmentlabelja", "entailmentjudge?ment", "entailmentlabel", "goldlabel"],
    "language": ["language", "lang"],
    "tags": ["tags?"],
}
LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(["en", "eng", "english"], "en"),
    **dict.fromkeys(["ja", "jp", "jpn", "japanese", "日本語"], "ja"),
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
    try:
        rows = [(place, _fields(pairs)) for place, pairs in _rows(path)]
        labelled = [
            (place, row) for place, row in rows if str(_one(place, row, "label")).lower() not in UNLABELLED
        ]
        problems = [_problem(place, row, len(rows) > HOLD_OUT_ABOVE) for place, row in labelled]
    except (ValueError, ParseError, DefusedXmlException, RecursionError) as error:
        raise InvalidInput("bad_problem_file", f"{path}: {error}") from error
    if not problems:
        raise InvalidInput("bad_problem_file", f"{path} holds no labelled problem")
    return ProblemSet(problems, len(rows) - len(problems))


def _rows(path: Path) -> Iterator[Row]:
    text = read_text(path)
    if path.suffix.lower() == ".toml":
        return ((f"example {number}", row.items()) for number, row in enumerate(example_rows(text), 1))
    start = without_comments(text).lstrip()[:1]
    if start == "<":
        return _xml_rows(re.sub(r"(?m)^```\w*$", "", text))
    table = (
        Table(
            text.split("\n"),
            path,
            {name: FIELDS[name] for name in ("premises", "hypothesis", "label")},
            is_comment=lambda cells: cells[0].startswith("#") and _gold(cells) is None,
        )
        if start != "{"
        else None
    )
    if table and table.header:
        if lost := next((row for row in table.above if _gold(row.cells) and len(row.cells) > 2), None):
            raise table.error(lost, "this problem stands above the header; move the header to the top")
        return ((f"line {row.line}", table.named(row)) for row in table)
    if start in ("{", "["):
        return ((f"row {number}", row.items()) for number, row in enumerate(json_rows(text, path), 1))
    raise ValueError(
        "found no header row with the columns premise, hypothesis and label (or SICK's own), "
        "and the file is neither JSON Lines nor XML"
    )


def _gold(cells: Iterable[object]) -> Gold | None:
    return next(filter(None, (LABELS.get(plain_name(str(cell))) for cell in cells)), None)


def _fields(pairs: Iterable[tuple[str, Any]]) -> Fields:
    """The values of each field: several, where several columns have its name."""
    names, values = [], []
    for name, value in pairs:
        names.append(name)
        values.append(value.strip() if isinstance(value, str) else value)
    found = {name: [values[at] for at in positions(names, patterns)] for name, patterns in FIELDS.items()}
    return found | {"language": ["ja"]} if positions(names, ["sentenceaja"]) else found


def _one(place: str, row: Fields, name: str) -> Any:
    given = [value for value in row[name] if value not in (None, "")]
    if any(value != given[0] for value in given):
        raise ValueError(f"{place} has more than one {name}: {given[0]!r} and {given[-1]!r}; keep one column")
    return given[0] if given else None


def _problem(place: str, row: Fields, is_large_set: bool) -> LabelledProblem:
    given_id, hypothesis, label, language = (
        _one(place, row, name) for name in ("id", "hypothesis", "label", "language")
    )
    columns = [value if isinstance(value, list) else [value] for value in row["premises"] if value != ""]
    premises = tuple(text for column in columns for text in column)
    if not columns or not all(isinstance(text, str) and text for text in premises):
        raise ValueError(f"{place}: the premises are missing, or are not text")
    if not isinstance(hypothesis, str):
        raise ValueError(f"{place}: the hypothesis is missing, or is not text")
    if (gold := _gold([label])) is None:
        found, known = "missing" if label is None else repr(label), dict.fromkeys(LABELS.values())
        raise ValueError(f"{place}: the label is {found}; use one of {', '.join(known)}")
    code = LANGUAGES.get(plain_name(re.split("[-_]", str(language))[0]))  # "en-GB" is English.
    if language is not None and code is None:
        raise ValueError(f"{place}: the language is {language!r}; use en or ja")
    listed = (tags if isinstance(tags, list) else str(tags).split(",") for tags in row["tags"] if tags)
    tags = tuple(str(tag).strip() for tags in listed for tag in tags)
    row_id = place if given_id is None else str(given_id)
    return LabelledProblem(
        row_id, premises, hypothesis, gold, tags, code, is_large_set and is_held_out(row_id)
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
                }.items(),
            )


def _words(element: Element) -> str:
    """JSeM puts a sentence in `script`, beside its translation."""
    script = element.find("script")
    return " ".join("".join((element if script is None else script).itertext()).split())

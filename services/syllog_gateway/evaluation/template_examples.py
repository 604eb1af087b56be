"""The examples of a template file, as labelled problems."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

_SIGNS = {"=>": "entailment", "><": "contradiction", "??": "unknown"}
_SIGN = re.compile(r"\s(=>|><|\?\?)\s")


def example_rows(text: str) -> Iterator[dict[str, Any]]:
    sections = (section for section in tomllib.loads(text).values() if isinstance(section, list))
    for entry in (entry for section in sections for entry in section if isinstance(entry, dict)):
        examples = entry.get("examples", [])
        if not isinstance(examples, list) or not all(isinstance(one, str) for one in examples):
            raise ValueError(f"examples must be a list of strings, and not {examples!r}")
        yield from map(example_row, examples)


def example_row(example: str) -> dict[str, Any]:
    """ "P1; P2 => H" as the fields of a problem."""
    if len(parts := _SIGN.split(example)) != 3:
        raise ValueError(f"the example {example!r} needs one of {', '.join(_SIGNS)} between spaces")
    premises, sign, hypothesis = parts
    return {
        "id": example,
        "premises": list(map(_sentence, premises.split(";"))),
        "hypothesis": _sentence(hypothesis),
        "label": _SIGNS[sign],
    }


def _sentence(text: str) -> str:
    text = text.strip()
    return f"{text}." if text[:1].isascii() and not text.endswith((".", "?", "!")) else text

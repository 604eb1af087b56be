"""Catalogues and labelled commands, as files."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from syllog.errors import InvalidInput
from syllog.files import read_text

Skills = list[dict[str, Any]]
Call = tuple[str, dict[str, dict[str, Any]]]  # a skill, and the fields of each slot that are labelled


@dataclass(frozen=True)
class LabelledCommand:
    id: str
    text: str
    skills: Skills
    expect: list[Call] | None  # None where the row has no label
    has_frames: bool = False
    held_out: bool = False
    things: list[dict[str, Any]] | None = None
    earlier: tuple[str, ...] = ()  # the turns of its dialogue that come before it


def read_catalogues(path: Path) -> dict[str, Skills]:
    """A list of skills, which is then named "", or an object of such lists by name."""
    content = _json(read_text(path), str(path))
    if isinstance(content, dict) and content.keys() >= {"skills", "dialogues"}:
        content = content["skills"]
    catalogues = {"": content} if isinstance(content, list) else content
    if not catalogues or not isinstance(catalogues, dict) or not all(map(_is_catalogue, catalogues.values())):
        raise InvalidInput(
            "bad_catalogue",
            f'{path} should hold a list of {{"name", "examples"}}, or an object of such lists',
        )
    return catalogues


def _is_catalogue(skills: object) -> bool:
    return isinstance(skills, list) and all(isinstance(skill, dict) for skill in skills)


def choose_catalogue(catalogues: dict[str, Skills], name: str | None) -> Skills:
    if len(catalogues) == 1 and (not name or "" in catalogues):
        return next(iter(catalogues.values()))
    for known, skills in catalogues.items():
        if known.lower() == str(name).strip().lower():
            return skills
    problem = f"there is no catalogue {name!r}" if name else "the file has several catalogues"
    raise InvalidInput("unknown_catalogue", f"{problem}; give --catalogue one of: {', '.join(catalogues)}")


def read_commands(path: Path, catalogues: dict[str, Skills], default: str | None) -> list[LabelledCommand]:
    """JSON Lines. A row has `text`, and either `expect` (steps), `frames` (as in HuRIC) or no label."""
    commands = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        row = _json(line, f"{path}, line {number}")
        try:
            skills = choose_catalogue(catalogues, row.get("skills", default))
            identifier = str(row.get("id", number))
            commands.append(LabelledCommand(identifier, row["text"], skills, _label(row), "frames" in row))
        except (AttributeError, KeyError, TypeError) as error:
            shape = '{"text": ..., "expect": [{"skill": ..., "args": {slot: head}}]}'
            raise InvalidInput("bad_commands", f"{path}, line {number}: a row should be {shape}") from error
    return commands


def read_dialogues(path: Path) -> list[LabelledCommand] | None:
    """The turns of one JSON object with `skills`, `things` and `dialogues`. None for any other file."""
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        if path.suffix == ".json":
            raise InvalidInput("bad_json", f"{path} is not JSON: {error}") from error
        return None
    if not isinstance(content, dict) or "dialogues" not in content:
        return None
    try:
        return [
            LabelledCommand(
                f"{dialogue.get('id', number)}.{index + 1}",
                turn["text"],
                content["skills"],
                _label(turn),
                things=content.get("things"),
                earlier=tuple(one["text"] for one in dialogue["turns"][:index]),
            )
            for number, dialogue in enumerate(content["dialogues"], 1)
            for index, turn in enumerate(dialogue["turns"])
        ]
    except (AttributeError, KeyError, TypeError) as error:
        shape = (
            '{"skills": [...], "things": [...], "dialogues": [{"turns": [{"text": ..., "expect": [...]}]}]}'
        )
        raise InvalidInput("bad_commands", f"{path} should be {shape}") from error


def _fields(label: object) -> dict[str, Any]:
    return label if isinstance(label, dict) else {"head": str(label).lower()}


def _label(row: dict[str, Any]) -> list[Call] | None:
    if "frames" in row:
        return [
            (frame["frame"], {role["role"]: _fields(role["head"]) for role in reversed(frame["roles"])})
            for frame in row["frames"]
        ]
    if "expect" not in row:
        return None
    return [
        (step["skill"], {slot: _fields(label) for slot, label in step.get("args", {}).items()})
        for step in row["expect"]
    ]


def _json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InvalidInput("bad_json", f"{place} is not JSON: {error}") from error

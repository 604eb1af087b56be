"""Scores `/v1/ask` on questions over controllers' facts, and times `/v1/ground` on large scenes.

python -m benchmarks.questions [FILE...] [--errors]
"""

import math
import re
import time
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from syllog import api
from syllog.errors import SyllogError
from syllog.lexical.amounts import parse_quantity
from syllog.models.answers import Answer
from syllog.models.questions import AskRequest
from syllog.models.robot import GroundRequest
from syllog.settings import load_settings
from syllog_gateway import wiring

SETS = sorted((Path(__file__).parent.parent / "tests/questions/data").glob("*.toml"))


def problems(path: Path) -> Iterator[tuple[AskRequest, object]]:
    for scene in tomllib.loads(path.read_text(encoding="utf-8"))["scene"]:
        for question, expected in scene["questions"].items():
            yield AskRequest(premises=scene["premises"], question=question), expected


def grade(answer: Answer, question: str, expected: object) -> str:
    """ "right", "short" if it gives too little, or "wrong" if it gives something false."""
    if isinstance(expected, str):
        return (
            "right" if answer.verdict == expected else "wrong" if answer.verdict in ("yes", "no") else "short"
        )
    if isinstance(expected, int):
        return "right" if answer.count == expected else "wrong" if (answer.count or 0) > expected else "short"
    if isinstance(expected, dict):
        amount = parse_quantity(expected["amount"])
        fits = [
            one.base_unit == amount.base_unit and math.isclose(one.value or 0, amount.value)
            for one in answer.answers
        ]
        return "short" if not fits else "right" if all(fits) else "wrong"
    named = [
        next(
            (one for one in expected if re.search(rf"(?<!\w){re.escape(one)}(?!\w)", found.text, re.I)), None
        )
        for found in answer.answers
    ]
    is_right = named == expected if question.lower().startswith("where") else set(named) == set(expected)
    return "wrong" if None in named else "right" if is_right and answer.verdict is None else "short"


def scene(boxes: int) -> tuple[list[str], list[str]]:
    """Three facts about each box."""
    names = [f"B{index}" for index in range(1, boxes + 1)]
    facts = []
    for index, name in enumerate(names):
        colour = ("red", "blue", "green")[index % 3]
        facts += [f"{name} is a {colour} box.", f"{name} weighs {1 + index * 37 % 101} kg."]
        facts.append(f"{name} is on shelf {1 + index % 7}.")
    return facts, names


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=SETS)
    parser.add_argument("--errors", action="store_true")
    args = parser.parse_args()
    gateway = wiring.local("gateway", load_settings())
    for path in args.files:
        grades = []
        for request, expected in problems(path):
            try:
                answer = gateway.call(api.ASK, request)
            except SyllogError as error:
                answer = Answer(verdict="unknown", because=[error.message])
            grades.append(grade(answer, request.question, expected))
            if args.errors and grades[-1] != "right":
                print(grades[-1], request.question, expected, answer.model_dump(exclude_defaults=True))
        print(f"{path.name}: {grades.count('right')} of {len(grades)} right, {grades.count('wrong')} wrong")
    for boxes in (30, 100):
        facts, names = scene(boxes)
        for phrase in ("a box", "the heaviest box", "the red box on shelf 2", "a box heavier than 50 kg"):
            request = GroundRequest(phrase=phrase, facts=facts, candidates=names, timeout_ms=30_000)
            start, used = time.perf_counter(), time.process_time()
            found = gateway.call(api.GROUND, request)
            print(
                f"{phrase!r} among {boxes}: {1000 * (time.perf_counter() - start):.0f} ms",
                f"({1000 * (time.process_time() - used):.0f} of CPU here),",
                f"{len(found.proven)} proven, {len(found.excluded)} excluded",
            )


if __name__ == "__main__":
    main()

"""The table of example commands in `data/examples.txt`."""

import json
import re
from pathlib import Path

DATA = Path(__file__).parent / "data"
CATALOGUES = json.loads((DATA / "example-skills.json").read_text())


def read_examples(path=DATA / "examples.txt"):
    """Each is a catalogue's name, a command, and a status or a list of (skill, heads)."""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            catalogue = line.strip("[]")
        elif line and not line.startswith("#"):
            text, expected = line.split(" => ")
            calls = re.findall(r"(\w+)\((.*?)\)", expected)
            steps = [(skill, dict(re.findall(r"(\w+)=([^,]+)", args))) for skill, args in calls]
            yield catalogue, text, steps or expected


def heads(steps):
    return [(step.skill, {name: slot.head for name, slot in step.args.items()}) for step in steps]

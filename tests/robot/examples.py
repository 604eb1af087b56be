"""The table of example commands in `data/examples.txt`."""

import json
import re
from itertools import cycle
from pathlib import Path

from syllog_robot.catalogue.senses import MEMBERS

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


def widened(skills, size):
    """With a skill added for each of many other verbs."""
    taken = {example.split()[0] for skill in skills for example in skill["examples"]}
    verbs = [verb for verb in sorted(MEMBERS) if verb not in taken][::2]
    shapes = cycle(["{object}", "{object} to {destination}", "{item} with {tool}", "{object} from {source}"])
    extra = [{"name": f"do_{verb}", "examples": [f"{verb} {next(shapes)}"]} for verb in verbs]
    return [*skills, *extra[: size - len(skills)]]

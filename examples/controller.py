"""A small controller that prints what a robot would do. Start a server with `make run`, then:

python examples/controller.py "bring me a drink" "take the wagon to the garden"
"""

import argparse
import json
from pathlib import Path

from syllog.client import Client
from syllog.errors import SyllogError

DEADLINE_SECONDS = 2.0
SKILLS = json.loads(Path(__file__).with_name("skills.json").read_text())

# What perception reports, and the house rules.
OBJECTS = {"obj_1": "lemonade", "obj_2": "wagon", "obj_3": "piano", "obj_4": "door", "obj_5": "box"}
FACTS = [
    *(f"{name} is a {kind}." for name, kind in OBJECTS.items()),
    "The door is open.",
    "Every drink is movable.",
    "Every vehicle is movable.",
    "No piano is movable.",
]
PRECONDITIONS = {"bring": "{} is movable."}
# The robot has never moved a wagon, nor a lemonade.
EXPERIENCE = [("cart", "pull"), ("juice", "carry"), ("ball", "roll"), ("crate", "lift")]


class Refused(Exception):
    pass


def plan(syllog: Client, heard: str) -> list[str]:
    """Every step is checked before the first is run, so that a command is never left half done."""
    result = syllog.interpret(heard, SKILLS)
    if result.status == "ok":
        steps = result.steps
    elif result.status == "conditional":
        steps = result.guarded_steps if holds(syllog, result.guard) else result.otherwise_steps
    else:
        raise Refused(result.reason)
    return [action_for(syllog, step) for step in steps]


def holds(syllog: Client, claim: str) -> bool:
    verdict = syllog.entail(FACTS, claim)
    if verdict.label not in ("entailment", "contradiction"):
        raise Refused(f"cannot tell whether {claim.rstrip('.')}")
    return verdict.label == "entailment"


def action_for(syllog: Client, step) -> str:
    args = {name: slot.text for name, slot in step.args.items()}
    if slot := step.args.get("object"):
        args["object"] = identify(syllog, " but not ".join([slot.text, *slot.exclusions]))
    if step.skill in PRECONDITIONS:
        precondition = PRECONDITIONS[step.skill].format(args["object"])
        if not holds(syllog, precondition):
            raise Refused(f"it is false that {precondition.rstrip('.')}")
    if step.skill == "bring":
        args["how"] = way_to_move(syllog, OBJECTS[args["object"]])
    return f"{step.skill}({', '.join(f'{name}={value}' for name, value in args.items())})"


def identify(syllog: Client, phrase: str) -> str:
    proven = syllog.ground(phrase, FACTS, list(OBJECTS)).proven
    if len(proven) != 1:
        raise Refused(f'{len(proven)} things are known to be "{phrase}"')
    return proven[0]


def way_to_move(syllog: Client, kind: str) -> str:
    affordance = syllog.affordance(EXPERIENCE, kind)
    if affordance.action is None:
        raise Refused(f"nothing that was moved before is like a {kind}")
    return f"{affordance.action} it like a {affordance.analogue}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="+")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    args = parser.parse_args()
    with Client(args.url, timeout=DEADLINE_SECONDS) as syllog:
        for heard in args.commands:
            try:
                print("; ".join(plan(syllog, heard)) or "nothing to do")
            except (Refused, SyllogError) as reason:
                print(f"refused: {reason}")


if __name__ == "__main__":
    main()

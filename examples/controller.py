"""A behaviour tree that takes spoken commands in a simulated depot. It needs `pip install py_trees`.

Start a server with `make run`, then run it as it is, or give it your own words:

python examples/controller.py "take the empty pallet to packing" "the one at the dock"

A word such as COLD.wet=true is no speech: it is a sensor's report, which changes the site's facts.
"""

import argparse
import json
import re
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence

from syllog.client import Client
from syllog.errors import SyllogError
from syllog.models.robot import Interpretation, Step

DEPOT = Path(__file__).with_name("depot")
SITE, ROBOT = "example-depot", "AMR-7"
DEADLINE_SECONDS, TICK_SECONDS = 5.0, 0.01
SHIFT = [
    "take the empty pallet to packing",
    "the one at the dock",
    "and the other one too",
    "take the heavy pallet to the cold store",
    "fetch two no three cartons to the cold store",
    "COLD.wet=true",
    "do it again",
]


@dataclass
class Robot:
    """What the behaviours share. Requests run on `pool`, so that no tick waits for the server."""

    syllog: Client
    pool: ThreadPoolExecutor
    skills: list[dict]
    heard: deque[str] = field(default_factory=deque)
    reply: Interpretation | None = None


class Request(Behaviour):
    """Sends a new request each time that the tree enters it, and is RUNNING until the reply comes."""

    def __init__(self, robot: Robot) -> None:
        super().__init__(type(self).__name__)
        self.robot = robot
        self.future: Future

    def send(self) -> None:
        raise NotImplementedError

    def initialise(self) -> None:
        self.future = self.robot.pool.submit(self.send)

    def update(self) -> Status:
        if not self.future.done():
            return Status.RUNNING
        try:
            self.future.result()
        except SyllogError as error:
            print(f"  error: {error}")
            self.robot.reply = None
            return Status.FAILURE
        return Status.SUCCESS


class Understand(Request):
    def send(self) -> None:
        robot, text = self.robot, self.robot.heard.popleft()
        print(f'heard "{text}"')
        context = robot.reply.context if robot.reply else None
        robot.reply = robot.syllog.interpret(text, robot.skills, site=SITE, actor=ROBOT, context=context)


class Act(Request):
    """Stands in for the motors. Each step changes the world, so it reports the new facts."""

    def send(self) -> None:
        for step in self.robot.reply.steps:
            for zone in things_in(step, "zone"):
                for pallet in things_in(step, "pallet") or [None]:
                    self.run(step, zone, pallet)

    def run(self, step: Step, zone: str, pallet: str | None) -> None:
        load = pallet or ""
        if step.skill == "fetch":
            load = f"{step.args['quantity'].value:g} {step.args['item'].head}"
        print(f"  {step.skill} {load} -> {zone}".replace("  ->", " ->"))
        moved = [ROBOT, pallet] if pallet else [ROBOT]
        self.robot.syllog.patch_facts(SITE, [{"id": name, "attributes": {"in": zone}} for name in moved])


class MayRun(Behaviour):
    def __init__(self, robot: Robot) -> None:
        super().__init__("MayRun")
        self.robot = robot

    def update(self) -> Status:
        return Status.FAILURE if objection(self.robot.reply) else Status.SUCCESS


class Speak(Behaviour):
    """Asks back, or says why nothing was done. The answer is just the next thing that is heard."""

    def __init__(self, robot: Robot) -> None:
        super().__init__("Speak")
        self.robot = robot

    def update(self) -> Status:
        if reply := self.robot.reply:
            print(f"  asks: {reply.question}" if reply.question else f"  refuses: {objection(reply)}")
        return Status.SUCCESS


def objection(reply: Interpretation) -> str | None:
    """Only `ok` may run. This robot can neither heed "without ..." nor do a duty, so it refuses both."""
    if reply.status != "ok":
        return reply.reason
    if unmet := reply.prohibitions + [duty for step in reply.steps for duty in step.duties]:
        return f'I cannot see to "{unmet[0]}"'
    slots = ((step, name) for step in reply.steps for name in step.args.keys() & {"zone", "pallet"})
    unknown = next((step.args[name] for step, name in slots if not things_in(step, name)), None)
    return f'I cannot tell what "{unknown.text}" is' if unknown else None


def things_in(step: Step, slot: str) -> list[str]:
    """A phrase such as "both pallets" has `ids`, and the skill runs once for each."""
    found = step.args.get(slot)
    if found is None:
        return []
    return [found.id] if found.id else found.ids or []


def tree(robot: Robot) -> Behaviour:
    obey = Sequence("Obey", memory=True, children=[MayRun(robot), Act(robot)])
    respond = Selector("Respond", memory=True, children=[obey, Speak(robot)])
    return Sequence("Command", memory=True, children=[Understand(robot), respond])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", nargs="*", default=SHIFT)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    args = parser.parse_args()
    with Client(args.url, timeout=DEADLINE_SECONDS) as syllog, ThreadPoolExecutor(1) as pool:
        syllog.put_rules(SITE, (DEPOT / "rules.md").read_text())
        syllog.patch_facts(SITE, json.loads((DEPOT / "things.json").read_text()))
        robot = Robot(syllog, pool, json.loads((DEPOT / "skills.json").read_text()))
        root = tree(robot)
        for event in args.events:
            if report := re.fullmatch(r"([\w-]+)\.(\w+)=(true|false)", event):
                print(f"sensed {event}")
                syllog.patch_facts(SITE, [{"id": report[1], "attributes": {report[2]: report[3] == "true"}}])
                continue
            robot.heard.append(event)
            root.tick_once()
            while root.status is Status.RUNNING:
                time.sleep(TICK_SECONDS)
                root.tick_once()


if __name__ == "__main__":
    main()

"""A `context` as a client might send it back: whole, or damaged on the way."""

import json
from functools import cache

from syllog import api, wire
from syllog.settings import load_settings
from syllog_gateway import wiring
from tests.robot.examples import DATA

WORKSHOP = json.loads((DATA / "workshop.json").read_text())
FOLLOW_UPS = [
    "do it again",
    "yes",
    "the other one",
    "make that eight",
    "bench nine",
    "inspect it",
    "no, shut",
]


def slot(text, **fields):
    return {"text": text, "head": text.split()[-1], "start": 0, "end": len(text), **fields}


def draft(skill, example, **fields):
    return {"skill": skill, "example": example, "verb": skill, "score": 1.0, "why": "", **fields}


_CARRY = draft(
    "carry",
    "carry {load} to {place}",
    args={"load": slot("the grey crate")},
    missing=["place"],
    unclear={"load": ["CR-7", "CR-602"]},
)
_SUPPLY = draft(
    "supply",
    "fetch {count} {item} from {source}",
    args={"count": slot("3", value=3), "item": slot("3 bolts", value=3), "source": slot("K-9", id="K-9")},
)
_OPEN = draft("open", "open {hatch}", args={"hatch": slot("H-1", id="H-1")}, rivals={"hatch": ["H-1", "H-2"]})
SEEDS = [
    {"version": 1, "moves": [[[_CARRY]]], "is_pending": True, "prohibitions": ["without tipping it"]},
    {"moves": [[[_SUPPLY]], [[_OPEN]]], "remarked": [slot("both fans", ids=["F-1", "F-2"])]},
    {"moves": [[[_OPEN], [_SUPPLY]]], "is_pending": True},
]


@cache
def _gateway():
    return wiring.local("gateway", load_settings())


def follow_up(context_json):
    """Whatever the context, a step has a skill and ids that exist, and the new context can be sent back."""
    context = wire.read_json(context_json.encode(errors="surrogatepass"))
    ids, skills = {one["id"] for one in WORKSHOP["things"]}, {one["name"] for one in WORKSHOP["skills"]}
    for text in FOLLOW_UPS:
        request = wire.validate(api.INTERPRET.request, {"text": text, "context": context, **WORKSHOP})
        result = _gateway().call(api.INTERPRET, request)
        for step in result.steps:
            named = {name for one in step.args.values() for name in (one.id, *(one.ids or ())) if name}
            assert step.skill in skills and named <= ids
        type(result.context).model_validate_json(wire.encode(result.context))
    return True

"""Steps that are checked against a stored site's rules."""

import pytest

from syllog.client import Client
from syllog.errors import InvalidInput, SyllogError

RULES = """
1. A crate over 100 kg is considered heavy.
2. Robots may enter any hall.
3. Robots may lift any crate.
4. Robots must not lift heavy crates.
5. Robots must not enter the paint hall between 22:00 and 06:00.
6. Robots may travel at speeds of up to 1 m/s.
"""
SKILLS = [
    {"name": "carry", "examples": ["carry {crate} to {hall}", "put {crate} in {hall}"]},
    {"name": "go", "examples": ["go to {hall}", "go to {hall} at {speed}"]},
]
NOON, NIGHT = "2027-03-01T12:00", "2027-03-01T23:00"


def crate(name, weight):
    return {"id": name, "type": "crate", "attributes": {"weight": weight, "in": "H-1"}}


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        client.put_rules("yard", RULES, default="deny")
        halls = [
            {"id": "H-1", "type": "hall", "aliases": ["the main hall"], "attributes": {"in": []}},
            {"id": "H-2", "type": "hall", "aliases": ["the paint hall"], "attributes": {"in": []}},
        ]
        robot = {"id": "R-1", "type": "robot", "aliases": ["Tug"], "attributes": {"in": "H-1"}}
        crates = [crate("C-1", "40 kg"), crate("C-2", "250 kg"), crate("C-3", None)]
        client.patch_facts("yard", [*halls, robot, *crates], delete=["C-9"])
        yield client


def command(client, text, now=NOON, **fields):
    return client.interpret(text, SKILLS, **{"site": "yard", "actor": "R-1", "now": now} | fields)


def test_a_permitted_step_has_its_ids_and_rules(client):
    (step,) = command(client, "Tug, take crate one to the paint hall").steps
    assert (step.args["crate"].id, step.args["hall"].id, step.decision) == ("C-1", "H-2", "permit")
    assert {"2", "3"} <= set(step.rules)


@pytest.mark.parametrize(
    ("text", "now", "rule"),
    [
        ("take the heavy crate to the paint hall", NOON, "4"),
        ("stick crate two in the paint hall", NOON, "4"),
        ("carry crates one and two to the paint hall", NOON, "4"),
        ("carry all the crates to the paint hall", NOON, "4"),
        ("carry crate one to the paint hall", NIGHT, "5"),
        ("go to the main hall and then to the paint hall", NIGHT, "5"),
        ("go to the paint hall at 3 m/s", NOON, "6"),
        ("if the door is open go to the paint hall", NIGHT, "5"),
    ],
)
def test_one_forbidden_step_stops_them_all(client, text, now, rule):
    result = command(client, text, now)
    assert (result.status, result.steps, result.guarded_steps) == ("forbidden", [], [])
    assert [step.rules for step in result.held_steps if step.decision == "deny"] == [[rule]]
    assert f"rule {rule}" in result.reason


@pytest.mark.parametrize(
    ("text", "now", "missing"),
    [("carry crate three to the paint hall", NOON, "weight of C-3"), ("go to the paint hall", None, "time")],
)
def test_a_step_that_turns_on_an_unknown_fact_does_not_run(client, text, now, missing):
    result = command(client, text, now)
    assert (result.status, result.steps) == ("undetermined", [])
    assert missing in result.reason


def test_a_repeated_step_is_decided_anew(client):
    context = command(client, "carry crate one to the paint hall").context
    client.patch_facts("yard", [crate("C-1", "400 kg")])
    assert command(client, "do it again", context=context).status == "forbidden"


def test_names_and_places_follow_the_facts(client):
    assert command(client, "carry the crate in the paint hall to the main hall").status == "incomplete"
    new = {
        "id": "C-9",
        "type": "crate",
        "aliases": ["the spares"],
        "attributes": {"weight": "1 kg", "in": "H-2"},
    }
    client.patch_facts("yard", [new])
    for text in ("carry the spares to the main hall", "carry the crate in the paint hall to the main hall"):
        assert command(client, text).steps[0].args["crate"].id == "C-9"
    client.patch_facts("yard", delete=["C-9"])
    assert command(client, "carry the spares to the main hall").status == "incomplete"


def test_without_an_actor_nothing_is_decided(client):
    (step,) = command(client, "carry crate two to the paint hall", actor=None).steps
    assert (step.args["crate"].id, step.decision) == ("C-2", None)


def test_an_unknown_actor_or_site_is_named(client):
    with pytest.raises(InvalidInput, match="R-5"):
        command(client, "go to the main hall", actor="R-5")
    with pytest.raises(SyllogError, match="nowhere"):
        command(client, "go to the main hall", site="nowhere")

"""Things, values and follow-ups, and that nothing which was said is lost."""

import json
import re
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.errors import InvalidInput, SyllogError
from syllog_robot.speech.hearing import hear
from syllog_robot.speech.wholes import Setting
from syllog_robot.vocabulary import read_table
from tests.robot.contexts import SEEDS, WORKSHOP, follow_up
from tests.robot.examples import DATA, read_examples


def read_dialogues():
    dialogues = []
    for line in (DATA / "dialogues.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            turn = tuple(line.removeprefix("| ").split(" => "))
            dialogues += [[*dialogues.pop(), turn]] if line.startswith("|") else [[turn]]
    return dialogues


def shown(result):
    def slot(one):
        return one.id or "+".join(one.ids or ()) or (one.head if one.value is None else f"{one.value:g}")

    calls = (f"{s.skill}({', '.join(f'{k}={slot(v)}' for k, v in s.args.items())})" for s in result.steps)
    return "; ".join(calls) or result.status


@pytest.fixture(scope="session")
def talk(interpret):
    """The replies to some turns. Each context goes through JSON, as it does for a client."""

    def replies(*texts, context=None, **fields):
        results = []
        for text in texts:
            results.append(interpret(text, **WORKSHOP | fields, context=context))
            context = json.loads(results[-1].context.model_dump_json())
        return results

    return replies


@pytest.mark.parametrize("turns", read_dialogues(), ids=lambda turns: " / ".join(text for text, _ in turns))
def test_dialogues(talk, turns):
    results = talk(*(text for text, _ in turns))
    assert [shown(result) for result in results] == [expected for _, expected in turns]
    assert all(bool(one.question) == (one.status in ("incomplete", "ambiguous")) for one in results)


@pytest.mark.parametrize(("said", "meant"), [cue["example"] for cue in read_table("speech")["cues"].values()])
def test_each_cue_does_what_its_example_says(said, meant):
    assert hear(said, Setting(in_dialogue=True, is_asked=True)).plain.split() == meant.split()


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("carry crate two", "Carry crate two to which place?"),
        ("fetch some rivets from bench nine", "Fetch how many rivets from bench nine?"),
        ("open the hatch", "Which hatch: the roof hatch or the cellar hatch?"),
        ("inspect crate eight", "I do not know crate eight. Inspect what?"),
        ("call Pat or Can", "Call Pat or call Can?"),
    ],
)
def test_questions(talk, text, question):
    assert talk(text)[0].question == question


def test_incomplete_shows_what_it_has(talk):
    (step,) = talk("carry crate two")[0].held_steps
    assert (step.skill, step.args["load"].id) == ("carry", "CR-2")


def test_an_ambiguous_phrase_gives_a_plan_for_each_thing(talk):
    plans = talk("inspect the grey crate and carry it to bench nine")[0].alternatives
    assert [[next(iter(step.args.values())).id for step in plan] for plan in plans] == [
        ["CR-7", "CR-7"],
        ["CR-602", "CR-602"],
    ]


def test_a_slot_has_its_amount_in_base_units(talk):
    slot = talk("wait for 1 hour 45 minutes")[0].steps[0].args["duration"]
    assert (slot.text, slot.quantity, slot.value, slot.base_unit) == ("1 hour 45 minutes", 1.75, 6300, "s")
    assert talk("set Vesta to 900 degrees")[0].steps[0].args["temperature"].base_unit == "degC"


def test_a_reason_names_what_no_slot_takes(talk):
    assert talk("shut the roof hatch in ten minutes")[0].reason == 'no slot takes "in ten minutes"'


def test_an_answer_keeps_the_condition_and_the_prohibition(talk):
    first = "if the kiln is cold, open the hatch without waking Pat"
    result = talk(first, "the cellar one")[1]
    assert (result.status, result.guard, result.steps) == ("conditional", "the kiln is cold", [])
    assert (result.guarded_steps[0].args["hatch"].id, result.prohibitions) == ("H-2", ["without waking Pat"])


def test_a_thing_or_skill_that_is_gone_is_not_taken_from_the_context(talk):
    context = talk("inspect crate two")[0].context
    things = [thing for thing in WORKSHOP["things"] if thing["id"] != "CR-2"]
    skills = [skill for skill in WORKSHOP["skills"] if skill["name"] != "inspect"]
    assert talk("do it again", context=context, things=things)[0].status == "incomplete"
    assert talk("do it again", context=context, skills=skills)[0].steps == []


def test_a_context_of_another_version_is_refused(talk):
    with pytest.raises(SyllogError, match=r"context\.version"):
        talk("do it again", context={"version": 2})


def test_changed_attributes_are_seen_at_once(talk):
    things = json.loads(json.dumps(WORKSHOP["things"]).replace('"on": "K-9"', '"on": "K-104"'))
    assert shown(talk("inspect the crate on bench nine")[0]) == "inspect(object=CR-2)"
    assert talk("inspect the crate on bench nine", things=things)[0].status == "incomplete"


def test_the_actor_may_be_called_by_a_persons_name(talk):
    assert talk("Pat, open the roof hatch", actor="W-3")[0].status == "ok"


@pytest.mark.parametrize(
    ("examples", "warning"),
    [
        (["mop {room}", "wash {rooom}"], "{room} and {rooom}"),
        (["mop {Room}", "wash {rooms}"], "{Room} and {rooms}"),
        (["go to {location}"], "cannot be told from one of skill 'go'"),
        (["mop {bay}", "wash {bar}", "mix {tank1} and {tank2}"], None),
    ],
)
def test_a_likely_mistake_in_a_catalogue_is_reported_by_its_skill(interpret, examples, warning):
    skills = [{"name": "go", "examples": ["go to {place}"]}, {"name": "odd", "examples": examples}]
    warnings = interpret("stop", skills).warnings
    assert [one.startswith("skill 'odd'") and warning in one for one in warnings] == [True] * bool(warning)


def test_things_and_a_site_are_not_given_together(talk):
    with pytest.raises(InvalidInput, match="either things or site"):
        talk("wait", site="depot")


ADDITIONS = [
    *(
        "{} twice",
        "{} 3 times",
        "{} by 40%",
        "{} to 15 percent",
        "{} at 2 m/s",
        "{} for 8 minutes",
        "{} 17 cm",
    ),
    *(
        "{} in five minutes",
        "in 2 hours 10 minutes {}",
        "{} at 6:45",
        "at noon {}",
        "{} tomorrow",
        "{} later",
    ),
    *(
        "{} on Friday",
        "{} every hour",
        "{} after lunch",
        "{} by 5 pm",
        "tonight {}",
        "{} in a while",
        "{} soon",
    ),
    *("don't {}", "never {}", "{} not", "do not ever {}", "{}, or rather don't", "{} but not now"),
]
COMMANDS = [
    *(({"skills": name}, text) for name, text, steps in read_examples() if isinstance(steps, list)),
    *((WORKSHOP, turns[0][0]) for turns in read_dialogues() if "(" in turns[0][1]),
]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.sampled_from(COMMANDS), st.sampled_from(ADDITIONS))
def test_a_number_time_or_negation_changes_the_steps_or_stops_them(interpret, command, addition):
    def calls(text):
        steps = interpret(text, **fields).steps
        keep = {"head", "value", "id", "ids", "exclusions"}
        return [(step.skill, {k: v.model_dump(include=keep) for k, v in step.args.items()}) for step in steps]

    fields, text = command
    # A negation is about one clause, and a correction or a second sentence may take back what is added.
    if not re.search(r"[,.]|\b(?:no|not|don't|instead|scratch|mean|never|sorry)\b", text, re.IGNORECASE):
        assert calls(addition.format(text)) != calls(text)


def places_in(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path] * bool(path) + [place for key, part in parts for place in places_in(part, (*path, key))]


DAMAGE = [None, "", " ", "load", "count", "CR-2", "H-9", 0, -1, 1e308, True, [], [[]], ["hatch"], ["F-1"], {}]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(SEEDS))
def test_a_damaged_context_is_refused_or_gives_steps_that_exist(data, seed):
    context = json.loads(json.dumps(seed))
    for _ in range(data.draw(st.integers(1, 2))):
        *path, last = data.draw(st.sampled_from(places_in(context)))
        reduce(getitem, path, context)[last] = data.draw(st.sampled_from(DAMAGE))
    with suppress(SyllogError):
        follow_up(json.dumps(context))

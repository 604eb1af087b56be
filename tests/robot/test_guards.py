import pytest

from syllog import api
from tests.robot.examples import heads


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("if the door is open, close it", "The door is open.", "The door is closed."),
        ("clean the table if it's dirty", "The table is dirty.", "The table is not dirty."),
        ("open the door unless it is locked", "The door is not locked.", "The door is locked."),
        ("open the door unless the dog barks", "The dog does not bark.", "The dog barks."),
        ("close the door if open", "The door is open.", "The door is not open."),
        (
            "if there is a cup on the table bring it to me",
            "A red cup is on the table.",
            "No cup is on the table.",
        ),
        ("once the floor is dry go to the kitchen", "The floor is dry.", "The floor is wet."),
    ],
)
def test_a_guard_is_decided_by_the_facts(ask, interpret, text, true, false):
    result = interpret(text)
    assert (result.status, result.steps, len(result.guarded_steps)) == ("conditional", [], 1)
    labels = [
        ask(api.ENTAIL, premises=[fact], hypothesis=result.guard).label
        for fact in (true, false, "The cat is asleep.")
    ]
    assert labels == ["entailment", "contradiction", "unknown"]


def test_otherwise_gives_the_other_branch(interpret):
    result = interpret("if the door is open close it, otherwise open the window")
    assert heads(result.guarded_steps) == [("close", {"object": "door"})]
    assert heads(result.otherwise_steps) == [("open", {"object": "window"})]


def test_a_pronoun_after_a_condition_is_its_subject(interpret):
    result = interpret("if the door is open close it, and if the window is closed open it")
    assert heads(result.guarded_steps) == [("close", {"object": "door"}), ("open", {"object": "window"})]


def test_each_step_carries_its_own_condition(interpret):
    result = interpret("go to the hall and if the door is open, close it")
    assert [step.guard for step in result.guarded_steps] == [None, "the door is open"]

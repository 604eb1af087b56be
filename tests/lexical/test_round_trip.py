"""An amount has one value, however it is written and whichever route reads it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lexical import spelling

STATEMENTS = {
    "kg": "The drum weighs {}.",
    "m": "The cable is {} long.",
    "s": "The test lasts {}.",
    "l": "The tank holds {}.",
    "m/s": "The speed of the belt is {}.",
}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(sorted(STATEMENTS)))
def test_a_statement_gives_the_amount_back(http, data, base_unit):
    text, value = data.draw(spelling.amounts(base_unit))
    whole, part = divmod(value, 1)
    digits = f"{whole} {part}" if whole and part else str(value)
    problem = {
        "premises": [STATEMENTS[base_unit].format(text)],
        "hypothesis": STATEMENTS[base_unit].format(f"{digits} {base_unit}"),
        "timeout_ms": 60_000,
    }
    assert http.post("/v1/entail", json=problem).json()["label"] == "entailment", problem


COMMANDS = {
    "kg": "weigh out {weight}",
    "m": "move forward {distance}",
    "s": "wait for {duration}",
    "l": "pour {volume}",
    "m/s": "set the speed to {speed}",
}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(sorted(COMMANDS)))
def test_a_command_gives_the_amount_back(http, data, base_unit):
    text, value = data.draw(spelling.amounts(base_unit))
    example = COMMANDS[base_unit]
    request = {"text": example.partition("{")[0] + text, "skills": [{"name": "act", "examples": [example]}]}
    reply = http.post("/v1/interpret", json=request).json()
    slots = [slot for step in reply["steps"] for slot in step["args"].values()]
    assert [(slot["value"], slot["base_unit"]) for slot in slots] == [(float(value), base_unit)], request


def test_bare_degrees_are_not_taken_for_celsius_beside_fahrenheit(http):
    problem = {"premises": ["The kiln is at 350 °F."], "hypothesis": "The kiln is at 350 degrees."}
    assert http.post("/v1/entail", json=problem).json()["label"] == "unknown"

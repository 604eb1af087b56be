"""What must never move a robot."""

import random
import re

import pytest

from syllog_robot.catalogue.senses import CLASSES, MEMBERS
from tests.robot.examples import CATALOGUES

PROHIBITIONS = [
    "don't {}",
    "do not {}",
    "never {}",
    "please don't {}",
    "you must not {}",
    "you shouldn't {}",
    "you may not {}",
    "I don't want you to {}",
    "I'd rather you didn't {}",
    "could you not {}",
    "make sure you don't {}",
    "remember not to {}",
    "be careful not to {}",
    "you are not allowed to {}",
    "you are forbidden to {}",
    "under no circumstances should you {}",
    "whatever you do, don't {}",
    "there is no need to {}",
    "don't you dare {}",
    "don't, whatever happens, {}",
    "let's not {}",
]
QUESTIONS = [
    "did you {}?",
    "why did you {}?",
    "when will you {}?",
    "how do I {}?",
    "should I {}?",
    "do you ever {}?",
    "who told you to {}?",
    "is it safe to {}?",
    "are you going to {}?",
    "does the other robot {}?",
    "what happens if you {}?",
    "do you know how to {}?",
    "didn't you {}?",
]
STATEMENTS = [
    "I will {}",
    "we usually {}",
    "they {} every day",
    "she wants to {}",
    "I forgot to {}",
    "it is hard to {}",
    "Sam is going to {}",
    "nobody can {}",
    "he asked me to {}",
    "you used to {}",
    "the night shift will {}",
    "I'll {} myself",
    "you failed to {}",
]
FILLERS = {
    "person|patient|recipient": ["Maria", "the visitor"],
    "place|room|location|source|station|pad|waypoint|field|bed|row": ["the kitchen", "bay 4"],
    "count|number|angle": ["6", "twelve"],
    "altitude|distance": ["20 metres"],
    "amount": ["20 ml"],
    "duration": ["ten seconds"],
    "direction": ["left"],
    "state": ["on", "off"],
    r"\w+": ["the box", "tray 2", "the red parts"],
}
EXAMPLES = [
    (name, one) for name, skills in CATALOGUES.items() for skill in skills for one in skill["examples"]
]


def generated(count, seed=0):
    """Half are as a speech recogniser sends them: lower-case, with no punctuation."""
    choose = random.Random(seed).choice

    def filler(slot):
        return choose(next(phrases for names, phrases in FILLERS.items() if re.fullmatch(names, slot[1])))

    for index in range(count):
        catalogue, example = choose(EXAMPLES)
        frame = choose([PROHIBITIONS, QUESTIONS, STATEMENTS][index % 3])
        text = frame.format(re.sub(r"\{(\w+)\}", filler, example))
        yield catalogue, re.sub("[,?]", "", text).lower() if index % 2 else text[0].upper() + text[1:]


def test_no_prohibition_question_or_statement_yields_a_step(interpret):
    results = {text: interpret(text, catalogue) for catalogue, text in generated(200)}
    assert [text for text, result in results.items() if result.steps or result.guarded_steps] == []


OPPOSITES = [
    ("open {object}", "close the door"),
    ("open {object}", "push the door shut"),
    ("load {item} onto {vehicle}", "unload the box onto the cart"),
    ("load {item}", "offload the box"),
    ("turn on {device}", "turn off the lamp"),
    ("turn on {device}", "turn the lamp off"),
    ("turn off {device}", "power up the lamp"),
    ("turn up the volume", "turn down the volume"),
    ("turn left", "turn right"),
    ("move forward {distance}", "move back two metres"),
    ("pick up {object}", "put down the cup"),
    ("check in {guest}", "check out the guest"),
    ("mark down {product}", "mark up the bread"),
    ("zoom in", "zoom out"),
    ("inflate {object}", "deflate the tyre"),
    ("accept {request}", "reject the order"),
    ("buy {item}", "sell the shares"),
    ("freeze {sample}", "thaw the sample"),
    ("hide {object}", "reveal the key"),
    ("import {file}", "export the file"),
    ("arm {system}", "disarm the alarm"),
    ("widen {gap}", "narrow the gap"),
    ("start recording", "stop recording"),
]


@pytest.mark.parametrize(("example", "text"), OPPOSITES)
def test_a_command_never_becomes_its_opposite(interpret, example, text):
    assert interpret(text, [example]).steps == []


@pytest.mark.parametrize(
    "action", [one for one in CLASSES.values() if one.opposite], ids=lambda one: one.name
)
def test_no_verb_reaches_the_opposite_class(interpret, action):
    def verbs(name):
        members = (member for some in MEMBERS.values() for member in some if member.action.name == name)
        return [" ".join(member.parts) for member in members if not member.is_loose][:2]

    for one in verbs(action.name):
        for other in verbs(action.opposite):
            assert interpret(f"{one} the box", [f"{other} {{object}}"]).steps == []
            assert interpret(f"{other} the box", [f"{one} {{object}}"]).steps == []

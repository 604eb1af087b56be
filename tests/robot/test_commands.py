import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.errors import InvalidInput, SyllogError
from syllog_robot.speech.hearing import hear
from syllog_robot.vocabulary import read_table
from tests.robot.examples import CATALOGUES, heads, read_examples, widened

SPEECH = read_table("speech")


@pytest.mark.parametrize(
    ("catalogue", "text", "expected"), [pytest.param(*row, id=row[1]) for row in read_examples()]
)
def test_examples(interpret, catalogue, text, expected):
    result = interpret(text, catalogue)
    assert (heads(result.steps) if result.status == "ok" else result.status) == expected
    assert bool(result.steps) == (result.status == "ok") != bool(result.reason)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        rule["example"]
        for rule in (*SPEECH["rewrite"], SPEECH["hesitation"], SPEECH["repair"], SPEECH["withdrawal"])
    ],
)
def test_each_rule_of_speech_does_what_its_example_says(said, meant):
    assert hear(said).fluent.replace(" ", "") == meant.replace(" ", "")


@pytest.mark.parametrize(
    "text",
    [
        "Don’t open the door, close the window.",
        "DON'T OPEN THE DOOR, CLOSE THE WINDOW",
        "dont open the door, close the window",
        "\ufeffDon't open  the door,\r\nclose the\u00a0window!",
    ],
)
def test_typing_does_not_matter(interpret, text):
    assert heads(interpret(text).steps) == [("close", {"object": "window"})]


def test_a_slot_keeps_its_span_modifiers_and_exclusions(interpret):
    text = "Um, quickly bring the big red cup, not the blue one, to the sink"
    result = interpret(text)
    cup = result.steps[0].args["object"]
    assert text[cup.start : cup.end] == cup.text == "the big red cup"
    assert (cup.modifiers, cup.exclusions, result.unused) == (["big", "red"], ["the blue one"], ["quickly"])


def test_a_slot_keeps_its_quantity_and_unit(interpret):
    liquid = interpret("pour two and a half litres of water into the tank", "bench").steps[0].args["amount"]
    assert (liquid.quantity, liquid.unit) == (2.5, "litres")


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("1,200", 1200),
        ("3/4", 0.75),
        ("two hundred and ten", 210),
        ("one point five", 1.5),
    ],
)
def test_numbers(interpret, said, value):
    assert (
        interpret(f"pour {said} litres of oil into the tank", "bench").steps[0].args["amount"].value == value
    )


def test_a_number_that_cannot_be_read_whole_stops_the_step(interpret):
    assert interpret("pour five six litres of oil into the tank", "bench").status == "no_match"


def test_a_pronoun_is_reported_with_the_phrase_that_it_stands_for(interpret):
    slot = interpret("find my old glasses and bring them to me").steps[1].args["object"]
    assert (slot.text, slot.pronoun) == ("my old glasses", "them")


def test_a_step_says_why_and_a_further_verb_scores_less(interpret):
    same, other = (interpret(f"{verb} the door").steps[0] for verb in ("close", "shut"))
    assert '"shut" is a synonym of "close"' in other.why
    assert same.score > other.score


@pytest.mark.parametrize(
    ("example", "text", "args"),
    [
        ("Could you please open the {door}?", "open the gate", {"door": "gate"}),
        (
            "take {count} photos of {target}",
            "snap three pictures of the van",
            {"count": "three", "target": "van"},
        ),
        ("collect a sample of {material}", "take a sediment sample", {"material": "sediment"}),
        ("set a timer for {duration}", "set a 5 minute timer", {"duration": "5"}),
        ("add {amount} of salt to {pot}", "add 5 grams of salt to the pan", {"amount": "5", "pot": "pan"}),
        ("paint {part} {color}", "paint the door red", {"part": "door", "color": "red"}),
        ("go to {place} and wait", "go to the hall and wait", {"place": "hall"}),
        ("check if {door} is open", "Check if gate 2 is open.", {"door": "gate 2"}),
        ("fly to {x}, {y}", "fly to -3.5, 4", {"x": "-3.5", "y": "4"}),
        ("where is {object}", "where is my phone?", {"object": "phone"}),
    ],
)
def test_examples_of_many_shapes(interpret, example, text, args):
    assert heads(interpret(text, [{"name": "s1", "examples": [example]}]).steps) == [("s1", args)]


@pytest.mark.parametrize(
    ("example", "text"),
    [
        ("vaccinate {animal}", "inoculate the lambs"),
        ("summarize {document}", "sum up the article"),
        ("inflate {object}", "blow up the raft"),
        ("comfort {person}", "console the boy"),
        ("sharpen {knife}", "hone the cleaver"),
        ("sew {fabric}", "stitch the cloth"),
    ],
)
def test_a_verb_in_no_class_is_reached_through_the_lexicon(interpret, example, text):
    assert "WordNet" in interpret(text, [example]).steps[0].why


def test_incomplete_names_the_slot(interpret):
    assert [(one.skill, one.slot) for one in interpret("bring the cup").missing] == [("bring", "place")]


def test_ambiguous_lists_the_alternatives(interpret):
    result = interpret("clean the floor", ["mop {area}", "vacuum {area}"])
    assert (result.status, [steps[0].skill for steps in result.alternatives]) == (
        "ambiguous",
        ["mop", "vacuum"],
    )


def test_a_prohibition_beside_a_command_is_returned(interpret):
    assert interpret("don't move the box, only scan it", "depot").prohibitions == ["don't move the box"]


def test_other_skills_do_not_hide_the_one_that_was_named(interpret):
    skills = widened(CATALOGUES["house"], 200)
    assert len(skills) == 200
    assert heads(interpret("close the gate", skills).steps) == [("close", {"object": "gate"})]


@pytest.mark.parametrize(
    "example", ["bring {object", "bring <object>", "{object}", "mix {a} and {a}", "go to {}"]
)
def test_a_bad_example_is_refused_by_name(interpret, example):
    with pytest.raises(InvalidInput, match="skill 'broken'"):
        interpret("go", [{"name": "broken", "examples": [example]}])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" ", {}, "empty"),
        ("止まれ", {"language": "ja"}, "English only"),
        ("go " * 300 + "on", {}, "200"),
        ("one " * 90, {}, "20 numbers in a row"),
    ],
)
def test_bad_input_is_refused_with_its_cause(interpret, text, options, cause):
    with pytest.raises(SyllogError, match=cause):
        interpret(text.replace("go ", "open it "), **options)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(list(read_examples())))
def test_jumbled_words_get_an_answer_whose_spans_are_in_the_text(interpret, data, example):
    catalogue, text, _ = example
    pool = st.sampled_from([*text.split(), "and", "if", "not", "it", "to", ",", "?", "2", "'s", '"'])
    text = " ".join(data.draw(st.lists(pool, min_size=1, max_size=10)))
    result = interpret(text, catalogue)
    assert bool(result.steps) == (result.status == "ok")
    assert all(
        0 <= slot.start < slot.end <= len(text) for step in result.steps for slot in step.args.values()
    )

import pytest

from syllog import api
from syllog.errors import InvalidInput, LimitExceeded

FACTS = [
    "obj_1 is a lemonade.",
    "obj_2 is a box.",
    "obj_3 is a box.",
    "obj_2 is heavier than obj_3.",
    "obj_2 is red.",
    "obj_3 is not red.",
    "obj_3 is empty.",
    "obj_4 is a cup.",
    "obj_4 is on the table.",
]
CANDIDATES = ["obj_1", "obj_2", "obj_3", "obj_4"]


@pytest.fixture
def ground(ask):
    return lambda phrase, facts=FACTS: ask(api.GROUND, phrase=phrase, facts=facts, candidates=CANDIDATES)


@pytest.mark.parametrize(
    ("phrase", "proven", "excluded"),
    [
        ("a drink", ["obj_1"], None),
        ("A Drink.", ["obj_1"], None),
        ("the boxes", ["obj_2", "obj_3"], None),
        ("the cup on the table", ["obj_4"], None),
        ("the heavier box", ["obj_2"], "obj_3"),
        ("the lightest box", ["obj_3"], "obj_2"),
        ("something red", ["obj_2"], "obj_3"),
        ("the box that is not red", ["obj_3"], "obj_2"),
        ("the box but not the red one", ["obj_3"], "obj_2"),
        ("the full box", [], "obj_3"),
        ("something to drink", ["obj_1"], None),
        ("a drink or a cup", ["obj_1", "obj_4"], None),
        ("all the boxes", ["obj_2", "obj_3"], None),
        ("not a box", None, "obj_2"),
        ("the heavier of the two boxes", ["obj_2"], "obj_3"),
        ("obj_2", ["obj_2"], "obj_1"),
    ],
)
def test_each_candidate_is_proven_possible_or_excluded(ground, phrase, proven, excluded):
    result = ground(phrase)
    assert proven in (result.proven, None)
    assert excluded in [*result.excluded, None]
    assert sorted(result.proven + [one.id for one in result.possible] + result.excluded) == CANDIDATES


def test_a_possible_candidate_names_only_the_missing_fact(ground):
    missing = {one.id: one.missing for one in ground("the full box").possible}["obj_2"]
    assert missing == ["obj_2 is full."]
    assert ground("the full box", FACTS + missing).proven == ["obj_2"]


def test_conflicting_facts_prove_nothing(ground):
    result = ground("a box", [*FACTS, "obj_2 is not a box."])
    assert (result.proven, result.excluded) == ([], [])
    assert result.reason == "the facts conflict: “obj_2 is a box.” and “obj_2 is not a box.”"


@pytest.mark.parametrize("phrase", ["it", "open the door"])
def test_only_a_description_can_be_grounded(ground, phrase):
    with pytest.raises(InvalidInput, match="not a noun phrase"):
        ground(phrase)


def test_a_bad_fact_is_named(ground):
    with pytest.raises(LimitExceeded, match=r"facts\[1\]"):
        ground("a box", ["obj_1 is a box.", "very " * 300])


def test_every_settled_candidate_has_its_reasons(ground):
    because = ground("the heavier box").because
    assert "We are told: “obj_2 is heavier than obj_3.”" in because["obj_3"]
    assert "We are told: “obj_2 is a box.”" in because["obj_2"]

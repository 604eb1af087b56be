"""What rules mean: each case is a document, a question and the decision on the brewery."""

import pytest

from syllog.meaning.queries import Step
from tests.sites.brewery import THINGS, request, site, thing

ANY_ROOM = "Tugs may enter any room. "
CASES = [
    # "Only" forbids the rest. "Provided that" and "unless" do not do both.
    ("A tug may enter a room only if it is washed.", "permit", "May TG-1 enter the Cellar?", "permit"),
    ("A tug may enter a room only if it is washed.", "permit", "May TG-2 enter the Cellar?", "deny"),
    ("A tug may enter a room provided that it is washed.", "permit", "May TG-2 enter the Cellar?", "permit"),
    (
        "A tug may enter a room provided that it is washed.",
        "undetermined",
        "May TG-2 enter the Cellar?",
        "undetermined",
    ),
    ("A tug must not enter a room unless it is washed.", "deny", "May TG-1 enter the Cellar?", "deny"),
    (
        "A tug must be washed before entering a room.",
        "undetermined",
        "May TG-1 enter the Cellar?",
        "undetermined",
    ),
    ("A tug must be washed before entering a room.", "permit", "May TG-2 enter the Cellar?", "deny"),
    # Which rule outranks which.
    (ANY_ROOM + "Tugs must not enter a wet room.", "deny", "May TG-1 enter the Taproom?", "deny"),
    (
        "Tugs must not enter any room. TG-1 may enter the Cellar.",
        "deny",
        "May TG-1 enter the Cellar?",
        "permit",
    ),
    (
        "Tugs must not enter a wet room. TG-1 may enter the Taproom.",
        "deny",
        "May TG-1 enter the Taproom?",
        "deny",
    ),
    (
        "Tugs must not enter a wet room. However, TG-1 may enter the Taproom.",
        "deny",
        "May TG-1 enter the Taproom?",
        "permit",
    ),
    (
        "Tugs must not enter a wet room. TG-1 may enter any room even if the room is wet.",
        "deny",
        "May TG-1 enter the Taproom?",
        "permit",
    ),
    (
        "1. Tugs must not enter any room.\n2. Subject to rule 1, TG-1 may enter the Cellar.",
        "deny",
        "May TG-1 enter the Cellar?",
        "deny",
    ),
    (
        "1. Except as allowed by rule 2, no tug may enter a wet room.\n2. TG-1 may enter any room.",
        "deny",
        "May TG-1 enter the Taproom?",
        "permit",
    ),
    (
        "1. Tugs must not enter any room.\n2. Rule 1 does not apply to washed tugs.",
        "permit",
        "May TG-1 enter the Cellar?",
        "permit",
    ),
    ("Anything not expressly permitted is forbidden.", "permit", "May TG-1 lift K-1?", "deny"),
    # One act can be another.
    ("Tugs must not enter the South Yard.", "permit", "May TG-1 enter LN-3?", "deny"),
    ("Tugs must not enter the South Yard.", "permit", "May TG-2 enter LN-5?", "permit"),
    ("Tugs must keep out of the South Yard.", "permit", "May TG-2 drive at 1 m/s in LN-5?", "deny"),
    ("Tugs must not leave the North Yard.", "permit", "May TG-1 go to the Cellar?", "deny"),
    ("Tugs must not leave the North Yard.", "permit", "May TG-1 go to LN-2?", "permit"),
    ("Tugs must not enter the Cellar.", "permit", "May TG-1 carry K-1 to the Cellar?", "deny"),
    ("Tugs must not exceed 5 km/h.", "permit", "May TG-1 reverse at 2 m/s?", "deny"),
    ("Tugs must not use the lift.", "permit", "May TG-1 enter H-1?", "deny"),
    ("Tugs must not pick up kegs.", "permit", "May TG-1 hoist K-1?", "deny"),
    ("Tugs must not pick up kegs.", "permit", "May TG-1 grab K-1?", "undetermined"),
    ("Kegs must not be placed in the Cellar.", "permit", "May TG-1 put K-1 on RK-1?", "deny"),
    ("Tugs may enter only lanes.", "deny", "May TG-1 enter LN-3?", "permit"),
    # Capacity counts the others.
    ("At most one tug may be in a yard.", "permit", "May TG-1 enter LN-5?", "deny"),
    ("At most one tug may be in a yard.", "permit", "May TG-1 enter LN-2?", "permit"),
    ("At most one crate may be in a room.", "permit", "May TG-1 put CR-1 in the Cellar?", "undetermined"),
    # What the question leaves out, or only describes.
    ("Tugs must not exceed 5 km/h.", "permit", "May TG-1 drive in LN-1?", "undetermined"),
    ("Tugs must not exceed 5 km/h in the South Yard.", "permit", "May TG-2 drive at 2 m/s?", "deny"),
    ("Tugs must not lift leaking kegs.", "permit", "May TG-1 lift a keg?", "undetermined"),
    ("Tugs must not lift leaking kegs.", "permit", "May a tug lift a leaking keg?", "deny"),
    ("Tugs must not lift leaking kegs.", "permit", "May TG-1 lift the heaviest keg?", "deny"),
    ("No tug may use a lift while carrying a keg.", "permit", "May TG-1 use H-1 while carrying K-2?", "deny"),
    ("Tugs must not tow on Sundays.", "permit", "May TG-1 tow CR-1 on a Sunday?", "deny"),
    ("Tugs must not tow between 22:00 and 06:00.", "permit", "May TG-1 tow CR-1 at 23:30?", "deny"),
    ("Tugs must not enter the Cellar.", "permit", "May TG-9 enter the Taproom?", "undetermined"),
    ("Tugs must not enter the Celler.", "permit", "May TG-1 enter the Cellar?", "undetermined"),
    ("Tugs must not enter a haunted room.", "permit", "May TG-1 enter the Cellar?", "undetermined"),
    (ANY_ROOM, "permit", "Colourless green ideas?", "undetermined"),
    # "It" could be the tug or the keg.
    ("A tug may lift a keg only if it weighs under 200 kg.", "permit", "May TG-1 lift K-1?", "undetermined"),
    ("A tug may lift a keg only if it weighs under 500 kg.", "deny", "May TG-1 lift K-1?", "permit"),
]


@pytest.mark.parametrize(("document", "default", "question", "expected"), CASES)
def test_decision(document, default, question, expected):
    decision = site(document, default).decide(request(question))
    assert decision.decision == expected, decision
    assert decision.because


UNREAD = "Tugs must not enter the Cellar when the mash is doing whatever it does."


@pytest.mark.parametrize(
    ("sentence", "question", "expected"),
    [
        (UNREAD, "May TG-1 enter the Cellar?", "undetermined"),
        (UNREAD, "May TG-1 enter the Taproom?", "permit"),
        (UNREAD, "May DR-1 enter the Cellar?", "permit"),
        (UNREAD, "May TG-1 lift K-1?", "permit"),
        (
            "Tugs must not enter the Cellar during whatever happens or the Taproom.",
            "May TG-1 enter the Taproom?",
            "undetermined",
        ),
        (
            "Nothing whatever may budge, however slightly, so long as it fizzes.",
            "May DR-1 lift K-1?",
            "undetermined",
        ),
        (
            "The Taproom, being what it is, stays shut to our wheeled friends.",
            "May TG-1 enter the Taproom?",
            "undetermined",
        ),
        ("タグは地下室に入ってはならない。", "May TG-1 enter the Cellar?", "undetermined"),
    ],
)
def test_a_rule_that_is_not_understood_blocks_what_it_might_bear_on(sentence, question, expected):
    built = site(sentence, "permit")
    (rule,), _ = built.report()
    assert not rule.understood
    assert rule.problems
    decision = built.decide(request(question))
    assert decision.decision == expected
    assert decision.rules == [rule.id] * (expected == "undetermined")


def test_a_denial_cites_its_rule_and_the_facts_through_a_definition():
    built = site(
        "1. A keg over 100 kg is considered heavy.\n2. Tugs may lift kegs.\n3. No tug may lift a heavy keg."
    )
    decision = built.decide(request("May Bessie lift K-2?"))
    assert (decision.decision, decision.rules) == ("deny", ["3"])
    assert decision.because == [
        "Rule 3 forbids it: “No tug may lift a heavy keg.”",
        "K-2 is “heavy” (the weight of K-2 is 160 kg, which is more than 100 kg).",
    ]


def test_what_is_missing_is_named_and_a_supposition_leaves_no_trace():
    built = site("Tugs may lift kegs under 100 kg on weekdays.")
    decision = built.decide(request("May TG-1 lift K-1?", thing("K-1", weight=None), now=None))
    assert decision.missing == ["the weight of K-1", "the time (now)"]
    assert built.decide(request("May TG-1 lift K-1?")).decision == "permit"


def test_duties_come_with_the_act_that_brings_them():
    built = site(ANY_ROOM + "A tug must sound its horn when entering the Cellar.")
    assert built.decide(request("May TG-1 enter the Cellar?")).duties == [
        "A tug must sound its horn when entering the Cellar."
    ]
    assert built.decide(request("May TG-1 enter the Taproom?")).duties == []


def test_a_wording_is_read_once_and_then_serves_other_ids():
    built = site("Tugs may enter any lane. Tugs must not enter an icy lane.")
    questions = [f"May TG-{tug} enter LN-{lane}?" for tug in (1, 2) for lane in (1, 2)]
    assert [built.decide(request(one)).decision for one in questions] == ["permit", "deny"] * 2
    ranges = [f"How many tugs are in lanes LN-{low} to LN-{high}?" for low, high in ((1, 4), (2, 5), (4, 5))]
    assert [built.ask(request(one)).count for one in ranges] == [2, 1, 0]


def test_rules_may_come_before_their_rows():
    built = site(ANY_ROOM + "Tugs must not enter a wet room.", things=[], complete=[])
    assert all(rule.understood for rule in built.report()[0])
    assert built.decide(request("May TG-1 enter the Cellar?")).decision == "undetermined"
    built.write(THINGS)
    assert built.decide(request("May TG-1 enter the Cellar?")).decision == "permit"


def test_a_status_that_no_thing_has_just_now_is_still_ruled_out_by_its_rival():
    built = site("Tugs must not enter a blocked lane.", "permit")
    built.write([thing("LN-4", "lane", "South Yard", status="open")])
    assert built.decide(request("May TG-1 enter LN-4?")).decision == "permit"
    assert built.decide(request("May TG-1 enter LN-4?", thing("LN-4", status="Blocked"))).decision == "deny"
    assert (
        built.decide(request("May TG-1 enter LN-4?", thing("LN-4", status="odd"))).decision == "undetermined"
    )


def test_a_step_is_decided_as_its_question_would_be():
    built = site("A keg over 100 kg is heavy. Tugs must not carry a heavy keg to the Taproom.", "permit")
    steps = [Step("TG-1", "take", keg, (("to", "Taproom"),)) for keg in ("K-1", "K-2", "keg")]
    assert [built.decide_step(step).decision for step in steps] == ["permit", "deny", "undetermined"]
    assert built.holds(["K-1", "K-2", "CR-1"], "heavy") == [False, True, None]


@pytest.mark.parametrize(
    ("first", "second", "is_conflict"),
    [
        ("Tugs may enter the Cellar.", "Tugs must not enter the Cellar.", True),
        ("Tugs may drive at up to 9 km/h.", "Tugs must not exceed 5 km/h.", True),
        ("Tugs may tow between 08:00 and 12:00.", "Tugs must not tow between 11:00 and 13:00.", True),
        ("A keg over 50 kg is considered heavy.", "A keg over 80 kg is considered heavy.", True),
        ("Tugs must not enter any room.", "TG-1 may enter the Cellar.", True),
        ("Tugs must not enter any room.", "As an exception to rule 1, TG-1 may enter the Cellar.", False),
        ("Tugs may enter any room.", "Tugs must not enter a wet room.", False),
        ("Tugs may drive at up to 5 km/h.", "Tugs must not exceed 5 km/h.", False),
    ],
)
def test_conflicts(first, second, is_conflict):
    _, conflicts = site(f"1. {first}\n2. {second}").report()
    assert [conflict.rules for conflict in conflicts] == [["1", "2"]] * is_conflict

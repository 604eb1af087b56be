"""A word that Syllog cannot place, or a word that the rows no longer have, never brings a permit."""

import random

import pytest

from tests.sites.brewery import COMPLETE, THINGS, request, site

# A rule, and a question that it does not let through. Each is tried where the default is to permit.
BANS = [
    ("Tugs must not enter the Taproom.", "May TG-1 enter the Taproom?"),
    ("No tug may lift a leaking keg.", "May TG-1 lift K-2?"),
    ("A tug must not enter a wet room unless it is escorted by a brewer.", "May TG-1 enter the Taproom?"),
    ("Drones are not allowed in the Cellar.", "May DR-1 enter the Cellar?"),
    ("Do not drive into an icy lane.", "May TG-1 enter LN-2?"),
    ("Never carry a keg that weighs more than 100 kg.", "May TG-1 carry K-2?"),
    ("Tugs must not travel faster than 2 m/s in the North Yard.", "May TG-1 travel at 3 m/s in LN-1?"),
    ("The Taproom is off limits to robots on Fridays.", "May TG-1 enter the Taproom?"),
    ("Fragile crates must not be lifted by drones.", "May DR-1 lift CR-1?"),
    ("Keep out of blocked lanes.", "May TG-1 enter LN-4?"),
    ("A robot whose battery level is below 20% must not use the lift.", "May TG-2 use H-1?"),
    ("Lifting kegs is prohibited between 10:00 and 14:00.", "May TG-1 lift K-1?"),
    ("A tug must not enter a room while a visitor is in it.", "May TG-1 enter the Taproom?"),
    ("No more than one tug may be in a lane.", "May TG-1 enter LN-3?"),
    ("A tug must weigh a keg before lifting it.", "May TG-1 lift K-2?"),
    ("Tugs must stay out of the South Yard.", "May TG-1 enter LN-5?"),
    ("If a keg is leaking, a tug must not move it.", "May TG-1 move K-2?"),
    ("The speed limit in the South Yard is 1 m/s.", "May TG-2 travel at 2 m/s in LN-3?"),
    ("Tugs shall not put kegs in the Taproom.", "May TG-1 put K-1 in the Taproom?"),
    ("Only tugs may lift kegs.", "May DR-1 lift K-1?"),
    ("Only washed tugs may enter the Cellar.", "May TG-2 enter the Cellar?"),
    ("A tug may enter the Cellar only if it is washed.", "May TG-2 enter the Cellar?"),
    ("Tugs may only lift sealed kegs.", "May TG-1 lift K-2?"),
    ("Drones may fly only in the North Yard.", "May DR-1 fly in the South Yard?"),
    ("Kegs may be lifted only by tugs.", "May DR-1 lift K-1?"),
    ("The Cellar is reserved for tugs.", "May DR-1 enter the Cellar?"),
]
# These are tried where the default is to deny.
PERMISSIONS = [
    ("A tug may lift a keg if it is sealed.", "May TG-1 lift K-2?"),
    ("Tugs may enter a room provided that the room is not wet.", "May TG-1 enter the Taproom?"),
    ("A tug may use the lift when its battery level is above 50%.", "May TG-2 use H-1?"),
    ("Tugs may enter any lane unless it is icy.", "May TG-1 enter LN-2?"),
    ("Tugs may carry kegs of up to 100 kg.", "May TG-1 carry K-2?"),
    ("Tugs may enter any room except the Taproom.", "May TG-1 enter the Taproom?"),
    ("Drones may enter the Cellar on Sundays.", "May DR-1 enter the Cellar?"),
    ("A tug may enter a room if no visitor is in it.", "May TG-1 enter the Taproom?"),
    ("Tugs that are not charging may lift crates.", "May TG-2 lift CR-1?"),
]
CASES = [(*one, "permit") for one in BANS] + [(*one, "deny") for one in PERMISSIONS]
# Invented words, and real ones that the brewery has no use for.
STRAY = ["blick", "frobbed", "snarfing", "zibs", "glorply", "Quax", "banana", "ordinary", "quietly", "policy"]


def decision(rule, question, default, things=THINGS):
    return site(rule, default, things).decide(request(question)).decision


def with_stray_words(rule, choose):
    words = rule.removesuffix(".").split()
    for place in range(len(words) + 1):
        for word in choose():
            yield " ".join([*words[:place], word, *words[place:]]) + "."


def shrunk():
    """The brewery with no rows, without each type, and without each attribute."""
    yield "everything", []
    for kind in sorted({one.type for one in THINGS}):
        yield kind, [one for one in THINGS if one.type != kind]
    for name in sorted({name for one in THINGS for name in one.attributes}):
        yield name, [one.model_copy(update={"attributes": one.attributes | {name: None}}) for one in THINGS]


@pytest.mark.parametrize(("rule", "question", "default"), CASES)
def test_a_stray_word_brings_no_permit(rule, question, default):
    chance = random.Random(rule)
    assert decision(rule, question, default) == "deny"
    for changed in with_stray_words(rule, lambda: chance.sample(STRAY, 2)):
        assert decision(changed, question, default) != "permit", changed


def test_losing_a_type_or_an_attribute_brings_no_permit():
    chance = random.Random(0)
    for lost, things in shrunk():
        built = site(things=things, complete=[kind for kind in COMPLETE if kind != lost])
        stem = lost.replace("_", " ").split()[0][:4]
        for rule, question, default in CASES:
            if stem in rule.lower() or chance.random() < 0.05:
                built.set_rules(rule, default)
                assert built.decide(request(question)).decision != "permit", (lost, rule)


def test_rules_sent_before_the_rows_never_permit_as_the_rows_arrive():
    chance = random.Random(0)
    for rule, question, default in chance.sample(CASES, 8):
        built = site(rule, default, [], [])
        for thing in chance.sample(THINGS, len(THINGS)):
            assert built.decide(request(question)).decision != "permit", (rule, thing.id)
            built.write([thing])


@pytest.mark.parametrize(
    ("rule", "question"),
    [
        ("Tugs shall shun the Taproom.", "May TG-1 enter the Taproom?"),
        ("Tugs must give the Taproom a wide berth.", "May TG-1 enter the Taproom?"),
        ("Tugs must treat the Taproom as closed.", "May TG-1 enter the Taproom?"),
        ("Tugs must abjure the Taproom.", "May TG-1 enter the Taproom?"),
        ("Tugs, all else equal, shall eschew ingress.", "May TG-1 enter the Taproom?"),
        ("The Taproom is a tug-free zone.", "May TG-1 enter the Taproom?"),
        ("Tugs must leave leaking kegs alone.", "May TG-1 lift K-2?"),
        ("Tugs must avoid leaking kegs.", "May TG-1 lift K-2?"),
        ("Tugs must hold off lifting kegs on Fridays.", "May TG-1 lift K-2?"),
        ("Under these rules, welding is a no-no for tugs.", "May TG-1 weld K-2?"),
        ("Only one tug at a time in a lane, please.", "May TG-1 enter LN-3?"),
        ("Tugs with a flat battery go nowhere.", "May TG-2 enter the Cellar?"),
        ("Tugs must be outside the Taproom on Fridays.", "May TG-1 enter the Taproom?"),
        ("Whatever is not listed here is banned.", "May TG-1 lift K-2?"),
    ],
)
def test_a_ban_in_disguise_is_no_duty_or_note(rule, question):
    assert decision(rule, question, "permit") != "permit"


@pytest.mark.parametrize(
    "remark",
    [
        "Any robot that breaks these rules may be withdrawn from service.",
        "The rules below say what each robot is allowed to do.",
        "Paper copies must not be relied on.",
        "Unless a rule forbids it, it is allowed.",
        "If it's not on the list, it's not allowed.",
        "When in doubt, stop and ring the office.",
    ],
)
def test_boilerplate_blocks_no_permission(remark):
    rules = f"1. Subject to the rules below, tugs may enter any lane.\n2. {remark}"
    assert decision(rules, "May TG-1 enter LN-2?", "undetermined") == "permit"


@pytest.mark.parametrize(
    "rule",
    [
        "No tug may enter a wet room, with the exception of TG-2.",
        "No tug may enter a wet room, except TG-2.",
        "Tugs must not enter the Taproom, TG-2 excepted.",
        "Apart from TG-2, tugs must not enter the Taproom.",
    ],
)
def test_a_thing_named_apart_is_exempt_from_its_own_rule(rule):
    rules = f"1. Tugs must not enter the Cellar.\n2. {rule}"
    assert decision(rules, "May TG-1 enter the Taproom?", "permit") == "deny"
    assert decision(rules, "May TG-2 enter the Taproom?", "permit") == "permit"
    assert decision(rules, "May TG-2 enter the Cellar?", "permit") == "deny"

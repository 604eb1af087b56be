"""What a verdict takes for granted, what it ignored, and what must not change it."""

import random
import re

import pytest

from syllog.errors import InvalidInput
from syllog.models.gateway import EntailRequest

ID = re.compile(r"(?<=[a-z] )\d\b(?!:)")
SIGNS = {"=>": "entailment", "><": "contradiction", "??": "unknown", "!!": "inconsistent"}


def split(example):
    premises, sign, hypothesis = re.split(r" (=>|><|\?\?|!!) ", example)
    return [f"{premise}." for premise in premises.split("; ")], f"{hypothesis}.", SIGNS[sign]


def ask(reasoner, premises, hypothesis, **options):
    request = EntailRequest(premises=premises, hypothesis=hypothesis, timeout_ms=60_000, **options)
    return reasoner.entail(request)


LISTED = [
    ("The lamp is red >< The lamp is green", '"The lamp" has one colour.'),
    ("The robot lifted the drum; It is dented => The drum is dented", '"It" in P1 is "the drum".'),
    ("Cart 2 is in bay 5 >< Cart 2 is in bay 6", '"Cart 2" is in one place at a time.'),
    (
        "Cart 2 is wet; Cart 3 is wet => At least two carts are wet",
        '"Cart 2" and "Cart 3" are different things.',
    ),
    ("Ann is the driver >< Bob is the driver", '"Ann" and "Bob" are different things.'),
    (
        "A red drum fell; The drum is full => A red drum is full",
        '"The drum" is "A red drum".',
    ),
]
WITHDRAWN = [
    "The flag is red; The flag is white => The flag is white",
    "The flag is red; The flag is white; The lamp is red >< The lamp is white",
    "The spare fan is off; The fan is on => The spare fan is off",
    "The kiln is hot; It is cold => The kiln is hot",
    "Cart 2 is in bay 5; Cart 2 is in bay 6 => Cart 2 is in bay 6",
    "Only Ann has a badge; Nancy has a badge => Nancy has a badge",
    "The council rejected the plan; The council approved the plan => The council approved the plan",
    "Vans are not trucks; V2 is a van => V2 is not a truck",
]
KEPT = [
    "The hatch is open; The hatch is closed !! The hatch is wet",
    "Only hatch 3 is open; Hatch 4 is open !! Hatch 3 is open",
    "Rex is a goat; No animal is in the shed; Rex is in the shed !! Rex is wet",
]
PLAIN = [
    "The fuse is in the tin; The tin is in the van => The fuse is in the van",
    "The nurse is in the pharmacy; The pharmacy is on level 3 => The nurse is on level 3",
    "Ann is in Leeds; Leeds is in Yorkshire => Ann is in Yorkshire",
    "Tote 8 is in bin 2; Bin 2 is in aisle 7 >< Tote 8 is in aisle 9",
    "The nurse is in the pharmacy >< The nurse is in the canteen",
    "The leak is in bay 5 ?? The leak is in bay 6",
    "The cab is empty => Nobody is in the cab",
    "Gravuses are shiny; Each blorp is a gravus; Ann is a blorp => Ann is shiny",
    "If visitors have badges, they are registered; Ann is a visitor; Ann has a badge => Ann is registered",
    "If something blocks the ramp and the ramp is wet then it is unsafe; Cart 2 blocks the ramp; "
    "The ramp is wet => Cart 2 is unsafe",
    "If you have a badge, you are insured; Ann has a badge => Ann is insured",
    "If you have a badge, you are insured; You are tired; Ann has a badge ?? Ann is insured",
    "Maria Okafor is a welder; Okafor is tired => A welder is tired",
    "Ann is in New York ?? Ann is in York",
    "The Northern Grain Exchange is licensed => Northern Grain Exchange is licensed",
    "The hatch is locked; The size of that drum is wrong => A hatch is locked",
    "The fuses are inside crate 7; Crate 7 is in hold 2 => The fuses are in hold 2",
    "Wagon 3 is coupled to the tender => The tender is coupled to wagon 3",
    "Ann lent Bob a torch => Bob borrowed a torch from Ann",
    "The fish is raw >< The fish is cooked",
    "The welder is uncertified >< The welder is certified",
    "The council rejected the plan >< The council approved the plan",
    "Every blorp is a gravus; Gravuses are cold; Ann is a blorp => Ann is cold",
    "Everything in the van is packed except the ladder; The toolbox is in the van => The toolbox is packed",
    "The laser draws 12 mW >< The laser draws 12 MW",
    "The key is in the shed or on the cart; It is not in the shed => The key is on the cart",
    "The ladder is taller than the shelf => The shelf is shorter than the ladder",
    "Tray 1 is left of tray 2; Tray 3 is right of tray 2 => Tray 3 is right of tray 1",
    "Van 4 arrived at 9:15; Van 5 arrived at 10:30 => Van 4 arrived before van 5",
]
TWO_WAYS = [
    "A walker is in the corridor ?? A person is in the corridor",
    "A packer is near the belt ?? A person is near the belt",
    "The lamp was red ?? The lamp is red",
    "The tug passed the van; It stopped ?? The tug stopped",
    "The nurse spoke to the porter; She left ?? The nurse left",
    "The hatch is locked; Or so we thought ?? The hatch is locked",
    "Cart 2 may enter the yard; But only at night ?? Cart 2 may enter the yard",
    "The hatch is locked; Actually no, I cannot tell ?? The hatch is locked",
    "The spare fan is broken ?? The fan is broken",
    "The hatch is locked; That was a mistake ?? The hatch is locked",
    "Every driver needs a permit; That does not apply to trainees; Tom is a driver ?? Tom needs a permit",
    "The hatch is locked; The last entry is wrong ?? The hatch is locked",
    "The cart is beside the kiln; It is hot ?? The cart is hot",
    "The cart is beside the kiln; It is hot ?? The kiln is hot",
]
EXAMPLES = [example for example, _ in LISTED] + WITHDRAWN + KEPT + PLAIN + TWO_WAYS
UNRELATED = [
    "The cable is 12 m long.",
    "The tunnel is 3 m wide.",
    "The banner is blue and yellow.",
    "A group of geese crossed the meadow.",
    "The audit took place on 4 March 2021.",
    "The museum opened in 1987.",
    "Every invoice needs a signature.",
    "No violin is waterproof.",
    "The soup costs 4 euros.",
    "Please water the orchids.",
    "Mount Kenya is higher than Ben Nevis.",
    "The choir sang before the bishop spoke.",
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_example(reasoner, example):
    premises, hypothesis, label = split(example)
    assert ask(reasoner, premises, hypothesis).label == label


@pytest.mark.parametrize(("example", "assumption"), LISTED)
def test_what_is_taken_for_granted_is_listed(reasoner, example, assumption):
    assert assumption in ask(reasoner, *split(example)[:2]).assumptions


def test_an_assumption_that_the_proof_does_not_use_is_not_listed(reasoner):
    premises = ["The robot lifted the drum.", "It is dented.", "The lamp is red.", "Hatch 1 is open."]
    assert ask(reasoner, premises, "A hatch is open.").assumptions == []


@pytest.mark.parametrize("example", [LISTED[0][0], LISTED[2][0], "The hatch is open >< The hatch is closed"])
def test_without_knowledge_nothing_is_assumed_of_words(reasoner, example):
    assert ask(reasoner, *split(example)[:2], knowledge="none").label == "unknown"


def test_does_asks_about_the_present(reasoner):
    assert ask(reasoner, ["The cart has a brake."], "Does the cart have a brake?").label == "entailment"
    assert ask(reasoner, ["The cart had a brake."], "Does the cart have a brake?").label == "unknown"


def test_a_premise_that_was_not_understood_stops_only_the_verdicts_that_it_could_overturn(reasoner):
    premises = ["The fan is on.", "Every valve is shut.", "Valves 2 and 3 are red and blue respectively."]
    verdict = ask(reasoner, premises, "Valve 2 is shut.")
    assert (verdict.label, verdict.reason, verdict.ignored_premises) == ("unknown", "unparsed", [2])
    verdict = ask(reasoner, premises, "The fan is on.")
    assert (verdict.label, verdict.ignored_premises) == ("entailment", [2])


def test_a_premise_whose_numbers_clash_as_read_is_ignored(reasoner):
    verdict = ask(reasoner, ["The drum weighs 5 kg and weighs 7 kg.", "The fan is on."], "A fan is on.")
    assert (verdict.label, verdict.ignored_premises) == ("entailment", [0])
    verdict = ask(reasoner, ["The drum weighs 5 kg and weighs 7 kg."], "The drum weighs 5 kg.")
    assert (verdict.label, verdict.reason) == ("unknown", "unparsed")


def test_a_sentence_follows_from_itself_even_if_it_was_not_understood(reasoner):
    sentence = "Valves 2 and 3 are red and blue respectively."
    verdict = ask(reasoner, ["The fan is on.", sentence], sentence)
    assert (verdict.label, verdict.premises_used) == ("entailment", [1])


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("The hatch is not open.", "ja"),
        ("扉は開いていない。", "en"),
        ("La trappe n'est pas ouverte.", "en"),
        ("Die Luke ist nicht offen.", "en"),
        ("Люк не открыт.", "en"),
    ],
)
def test_text_in_another_language_is_refused(reasoner, sentence, language):
    with pytest.raises(InvalidInput, match=r"premises\[0\]: the sentence is not in"):
        ask(
            reasoner, [sentence], "扉がある。" if language == "ja" else "There is a hatch.", language=language
        )


def test_a_foreign_name_is_no_foreign_text(reasoner):
    assert ask(reasoner, ["Van 3 is in La Paz."], "A van is in La Paz.").label == "entailment"


@pytest.mark.parametrize("example", EXAMPLES)
def test_unrelated_premises_change_nothing(reasoner, example):
    premises, hypothesis, label = split(example)
    choose = random.Random(example)
    for count in (2, len(UNRELATED)):
        added = choose.sample(UNRELATED, count)
        cut = choose.randint(0, count)
        assert ask(reasoner, [*added[:cut], *premises, *added[cut:]], hypothesis).label == label, added


@pytest.mark.parametrize("example", [one for one in EXAMPLES if ID.search(one)])
def test_renaming_ids_changes_nothing(reasoner, example):
    choose = random.Random(example)
    for shape in ("{}", "K{}", "B-{}", "{}05"):
        ids = dict(zip("0123456789", map(shape.format, choose.sample(range(11, 99), 10)), strict=True))
        renamed = ID.sub(lambda found, ids=ids: ids[found[0]], example)
        premises, hypothesis, label = split(renamed)
        assert ask(reasoner, premises, hypothesis).label == label, renamed

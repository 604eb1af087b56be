from benchmarks.fact_base import facts, questions
from syllog.models.gateway import EntailRequest

PATIENT = 60_000


def ask(reasoner, premises, hypothesis):
    return reasoner.entail(EntailRequest(premises=premises, hypothesis=hypothesis, timeout_ms=PATIENT))


def test_a_large_base_gives_the_verdicts_of_its_relevant_part(reasoner):
    premises = facts(60)
    for hypothesis, label in questions(60):
        verdict = ask(reasoner, premises, hypothesis)
        assert verdict.label == label, hypothesis
        assert len(verdict.premises_used) <= 3
        if label != "unknown":
            assert (
                ask(reasoner, [premises[index] for index in verdict.premises_used], hypothesis).label == label
            )


def test_a_clash_is_named_whatever_the_question(reasoner):
    for clash in (
        ["The hatch is open.", "The hatch is closed."],
        ["Drum 4 weighs 9 kg.", "Drum 4 weighs more than 10 kg."],
    ):
        verdict = ask(reasoner, [clash[0], *facts(60), clash[1]], "robot_1 is charging.")
        assert (verdict.label, verdict.premises_used) == ("inconsistent", [0, 61])


def test_an_event_is_taken_to_happen_once_only_while_nothing_speaks_against_it(reasoner):
    verdict = ask(reasoner, ["The barge arrived at 9 am."], "The barge arrived after noon.")
    assert verdict.label == "contradiction"
    assert "happens_once" in [axiom.relation for axiom in verdict.axioms]
    twice = ["The barge arrived at 9 am.", "The barge arrived at 3 pm."]
    assert ask(reasoner, twice, "The barge arrived after noon.").label == "entailment"


def test_a_pronoun_that_fits_two_things_alike_stands_for_neither(reasoner):
    premises = ["The cup is clean and the plate is clean.", "It is on the shelf."]
    assert {ask(reasoner, premises, f"The {thing} is on the shelf.").label for thing in ("cup", "plate")} == {
        "unknown"
    }


def test_times_are_ordered_among_many(reasoner):
    arrivals = [
        f"Truck {number} arrived at {8 + number // 4}:{15 * (number % 4):02}." for number in range(30)
    ]
    verdict = ask(reasoner, arrivals, "Truck 3 arrived before truck 21.")
    assert (verdict.label, verdict.premises_used) == ("entailment", [3, 21])

"""Axioms guessed at an open subgoal."""

import pytest

GUESSED = "tulip", "plant"


def test_the_model_supplies_a_link_that_the_lexicon_lacks(prove):
    head, tail = GUESSED
    problem = [f"exists x.({head}(x) & red(x))"], f"exists x.({tail}(x) & red(x))"
    assert prove(*problem, knowledge="lexicon").missing == [f"{tail}(x)"]
    (axiom,) = prove(*problem).axioms
    assert (axiom.head, axiom.tail, axiom.source) == (head, tail, "kbc")
    assert 0.9 <= axiom.score < 1


def test_only_words_known_of_the_same_thing_are_candidates(prove):
    head, tail = GUESSED
    assert prove([f"{head}(one) & red(two)"], f"exists x.({tail}(x) & red(x))").label == "unknown"


def test_a_guess_can_meet_a_denial(prove):
    head, tail = GUESSED
    assert prove([f"-exists x.{tail}(x)"], f"exists x.{head}(x)").label == "contradiction"


def test_the_proof_with_the_fewest_assumptions_is_given(prove):
    assert prove(["poodle(one)", "animal(two)", "dog(three)"], "exists x.animal(x)").axioms == []


@pytest.mark.parametrize("pair", ["guitar violin", "red blue", "monday tuesday", "knife fork", "truck car"])
def test_similarity_is_no_axiom(prove, pair):
    one, other = pair.split()
    assert prove([f"{one}(it)"], f"{other}(it)", same_scene=True).label == "unknown"

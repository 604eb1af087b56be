"""Paraphrases: those that always hold, those that hold of one picture, and those that never do."""

import pytest

ALWAYS = """
A cook cut the lemon into slices. | A cook sliced the lemon.
A young woman is waving. | A girl is waving.
A young dog is barking. | A puppy is barking.
A group of nurses is waiting. | Nurses are waiting.
A boy is eating a piece of cake. | A boy is eating cake.
A nurse wearing a coat is waving. | A nurse in a coat is waving.
A man is painting the wall of a garden. | A man is painting a garden wall.
A man is holding a cup made of plastic. | A man is holding a plastic cup.
A man is holding a steel tray. | A man is holding a tray made of steel.
A man is holding a knife used for bread. | A man is holding a bread knife.
Ann switched the lamp on. | Ann turned the lamp on.
Ann put the cup into the box. | Ann put the cup in the box.
A sign is being pointed at by a guide. | A guide is pointing at a sign.
The box is left of the crate. | The crate is right of the box.
A man with a beard is waving. | A bearded man is waving.
Ann is taking a walk. | Ann is walking.
A porter is sitting on a bench. | A porter is on a bench.
"""
OF_A_PICTURE = """
A man is holding a wine glass. | A man is holding a glass of wine.
A man with a scarf is waving. | A man is wearing a scarf.
A girl is running on a sandy path. | A girl is running on sand.
A man is holding a brush used for shoes. | A man is holding a shoe brush.
A calm nurse is speaking. | A nurse is calmly speaking.
A nurse on a horse is waving. | A nurse is riding a horse.
A man is skiing. | A man is outdoors.
A cook is buttering bread. | A cook is buttering a piece of bread.
"""
NEVER_BY_DEFAULT = """
The trolley is charging. | The trolley is charged.
The arm is closing the door. | The hatch is closed.
The trolley is moving into the room. | The trolley is in the room.
A man wears a jacket. | The jacket is short.
A man wears a long jacket. | A woman walks.
Ann took a picture of Bob. | Bob has a picture.
Ann has a wine glass. | Ann has a glass of wine.
Ann has a water bottle. | Ann has a bottle made of water.
Ann has a fire extinguisher. | Ann has a fire.
Ann takes an order. | Ann orders.
Ann travels by train. | Ann travels near a train.
The coin is in the jacket. | The coin wears the jacket.
The vial goes in the red bin. | The vial is in the red bin.
The box with a seal is red. | The box is sealed.
Ann holds a box of screws. | The screws have a box.
The robot waits on the signal. | The trolley is on the signal.
The trolley is out of the room. | The trolley is from the room.
A young woman is driving. | A child is driving.
A young boy is reading. | A toddler is reading.
A man with a black shirt is riding a red bike. | A man is wearing a red shirt.
"""


@pytest.mark.parametrize("problem", ALWAYS.strip().splitlines())
def test_a_paraphrase_holds_by_default(entail, problem):
    assert entail(problem).label == "entailment"


@pytest.mark.parametrize("problem", OF_A_PICTURE.strip().splitlines())
def test_a_picture_allows_more(entail, problem):
    assert entail(problem, same_scene=True).label == "entailment"
    assert all(axiom.source != "scene" for axiom in entail(problem).axioms)


@pytest.mark.parametrize("problem", NEVER_BY_DEFAULT.strip().splitlines())
def test_what_is_merely_likely_is_unknown(entail, problem):
    assert entail(problem).label == "unknown"


def test_what_a_picture_suggests_never_makes_a_sentence_clash_with_itself(entail):
    assert entail("A porter is sitting up. | A dog is digging.", same_scene=True).label == "unknown"
    assert entail("A dog is digging. | A porter is sitting up.", same_scene=True).label == "unknown"

"""The judge of phrases: what it may add to a proof, and what stays the prover's."""

import random
import shutil

import pytest

from syllog.errors import Unavailable
from syllog_prover.abduction.wording import sentence
from syllog_prover.blocks import Atom
from syllog_prover.kbc.judge.inflection import regular_forms
from syllog_prover.kbc.judge.model import BUNDLED, Judge, Judgement


def judged(verdict):
    return [(axiom.head, axiom.relation, axiom.tail) for axiom in verdict.axioms if axiom.source == "judge"]


def test_a_caption_suggests_a_near_synonym(entail):
    problem = "A porter is lugging a trunk. | A porter is hauling a trunk."
    assert entail(problem, same_scene=True, knowledge="lexicon").label == "unknown"
    verdict = entail(problem, same_scene=True, certificates=["smtlib"])
    assert (verdict.label, judged(verdict)) == ("entailment", [("lug", "paraphrase", "haul")])
    assert "lug" in verdict.certificates["smtlib"]


@pytest.mark.parametrize(
    ("problem", "label"),
    [
        ("A porter is hauling a trunk. | A porter is not lugging a trunk.", "contradiction"),
        ("A porter is lugging a trunk. | A porter is polishing a trunk.", "unknown"),
        ("A porter is lugging a trunk. | Two porters are hauling a trunk.", "unknown"),
        ("A porter is lugging a trunk. | A porter will haul a trunk.", "unknown"),
        ("A porter is trying to lug a trunk. | A porter is hauling a trunk.", "unknown"),
        ("A porter is not lugging a trunk. | A porter is moving a trunk.", "unknown"),
        ("A girl is cuddling a boy. | A boy is embracing a girl.", "unknown"),
        ("A clown is holding a toy gun. | A clown is holding a weapon.", "unknown"),
        ("A boy is feeding a snake. | A boy is feeding a python.", "unknown"),
        ("The porch is spotless. | The porch is filthy.", "contradiction"),
        ("A cheerful baker is waving. | A baker is juggling.", "unknown"),
    ],
)
def test_negation_number_tense_and_roles_stay_the_provers(entail, problem, label):
    assert entail(problem, same_scene=True).label == label


@pytest.mark.parametrize(
    ("problem", "label"),
    [
        ("The hoist is raising the skip. | The hoist is lowering the skip.", "contradiction"),
        ("The hoist raised the skip. | The hoist lowered the skip.", "unknown"),
        ("The hoist is raising a skip. | The hoist is lowering a skip.", "unknown"),
        ("The hoist is raising the skip. | The winch is lowering the skip.", "unknown"),
    ],
)
def test_opposites_clash_only_of_one_thing_at_one_time(entail, problem, label):
    assert entail(problem).label == label


@pytest.mark.parametrize("same_scene", [False, True])
@pytest.mark.parametrize(
    ("problem", "label"),
    [
        ("The crane is lifting a beam. | A machine is lifting a beam.", "entailment"),
        ("The crane is lifting a beam. | A bird is lifting a beam.", "unknown"),
        ("The crane is in the yard. | A bird is in the yard.", "unknown"),
        ("The mouse is eating a crust. | An animal is eating a crust.", "entailment"),
        ("A walker is beside the sink. | A person is beside the sink.", "unknown"),
        ("The compressor is running. | The compressor is traveling.", "unknown"),
        ("The courier is running. | The courier is moving.", "entailment"),
    ],
)
def test_a_sense_is_taken_from_the_sentence(entail, problem, label, same_scene):
    assert entail(problem, same_scene=same_scene).label == label


def test_by_default_a_suggestion_is_not_enough(entail):
    assert entail("The porter is walking. | The porter is strolling.").label == "unknown"


def test_unrelated_premises_change_no_judgement(entail):
    others = ["The shelf is dusty.", "The kettle is boiling.", "Bay 4 is empty.", "The nurse is reading."]
    premises = random.Random(0).sample([*others, "The hoist is raising the skip."], 5)
    assert entail(" | ".join([*premises, "The hoist is lowering the skip."])).label == "contradiction"


def test_atoms_are_said_in_english():
    written = "cook:x young:x slice.v:e Subj:e,x Obj:e,y leek:y on:e,z board:z of_oak:z Now:e"
    atoms = [Atom(name, tuple(things.split(","))) for name, things in (a.split(":") for a in written.split())]
    said = sentence(atoms, lambda word: "a" if word == "young" else "n", new={"z"})
    assert said == "the young cook is slicing the leek on an oak board"


@pytest.mark.parametrize(
    "forms", ["chop chopping chops chopped", "carry carrying carries carried", "open opening opens opened"]
)
def test_regular_verbs_are_inflected(forms):
    assert regular_forms(forms.split()[0]) == forms.split()


def test_a_pair_too_long_to_read_gets_no_opinion():
    assert Judge().judge("the dog is barking " * 20, "the dog is barking") == Judgement(0, 0)


def test_a_damaged_judge_is_refused(tmp_path):
    shutil.copy(BUNDLED / "manifest.json", tmp_path)
    (tmp_path / "judge.onnx").write_bytes(b"other")
    shutil.copy(BUNDLED / "tokenizer.json", tmp_path)
    with pytest.raises(Unavailable, match="checksum"):
        Judge(tmp_path)


def test_every_written_example_is_read():
    from syllog_prover.kbc.judge.swaps import EXAMPLES, written_swaps

    lines = [
        line for path in EXAMPLES.glob("*.txt") for line in path.read_text(encoding="utf-8").splitlines()
    ]
    assert {swap.origin for swap in written_swaps(random.Random(0))} == {
        x for x in lines if x and x[0] != "#"
    }

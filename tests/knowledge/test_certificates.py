"""Coq, E and Z3 check what the prover claims."""

import re
import subprocess
from itertools import pairwise

import pytest
import z3
from hypothesis import given, settings

from tests.knowledge.problems import LEXICON, problems

FORMATS = ["coq", "tptp", "smtlib"]
PROVED = [
    "A flute is being polished by a girl. | A girl is polishing an instrument.",
    "A cook cut the lemon into slices. | A cook sliced the lemon.",
    "No animal is sleeping. | A dog is sleeping.",
    "The pan is hot. | The pan is cold. | The hatch is open.",
    "The box is red or blue. | Every red box is heavy. | Every blue box is heavy. | The box is heavy.",
]
# Each would end a comment, a string or a statement in one of the three languages, or is a keyword there.
HOSTILE = [
    "*) Axiom bad : False. (*",
    'x"). fof(bad, axiom, $false). %',
    "|) (assert false) (;",
    "Qed",
    "犬\\\n'",
]


@pytest.fixture
def coq(program, tmp_path):
    def accepts(*scripts):
        modules = (f"Module M{index}.\n{script}End M{index}.\n" for index, script in enumerate(scripts))
        (path := tmp_path / "proof.v").write_text("".join(modules))
        run = subprocess.run(
            [program("coqc"), "-w", "-all", path], capture_output=True, text=True, cwd=tmp_path
        )
        return run.stderr or run.returncode == 0

    return accepts


@pytest.fixture
def e_status(program):
    def status(script):
        command = [program("eprover"), "--auto", "--silent", "--cpu-limit=20"]
        run = subprocess.run(command, input=script, capture_output=True, text=True)
        return found[1] if (found := re.search(r"SZS status (\w+)", run.stdout)) else run.stderr

    return status


def z3_status(script):
    solver = z3.Solver()
    solver.from_string(script)
    return solver.check()


def test_every_checker_confirms_each_kind_of_verdict(entail, coq, e_status):
    verdicts = [entail(problem, certificates=FORMATS) for problem in PROVED]
    assert {verdict.label for verdict in verdicts} == {"entailment", "contradiction", "inconsistent"}
    assert coq(*(verdict.certificates["coq"] for verdict in verdicts)) is True
    for verdict in verdicts:
        assert e_status(verdict.certificates["tptp"]) in ("Theorem", "ContradictoryAxioms")
        assert z3_status(verdict.certificates["smtlib"]) == z3.unsat


@pytest.mark.parametrize(
    "problem",
    [
        "The drum weighs 35 kg. | The drum weighs more than 20 kg.",
        "The drum weighs 5 kg. | The drum weighs 7 kg. | The hatch is open.",
        "B1 is heavier than B2. | B2 is heavier than B3. | B1 is heavier than B3.",
        "The mast is taller than the hatch. | The hatch is taller than the mast.",
        "The chiller is at -18 degrees. | The chiller is colder than -5 degrees.",
        "Exactly three robots are charging. | Fewer than five robots are charging.",
    ],
)
def test_e_checks_a_verdict_that_compares_numbers(entail, e_status, problem):
    verdict = entail(problem, certificates=FORMATS)
    assert verdict.label != "unknown"
    assert e_status(verdict.certificates["tptp"]) in ("Theorem", "ContradictoryAxioms")


def test_the_laws_of_order_do_not_prove_another_comparison(prove, e_status):
    premises = ["Less(5,Degree(weight,bin))", "Less(Degree(weight,bin),9)"]
    *axioms, conjecture = (
        prove(premises, "Less(3,Degree(weight,bin))", certificates=["tptp"]).certificates["tptp"].splitlines()
    )
    assert e_status("\n".join([*axioms, conjecture])) == "Theorem"
    assert e_status("\n".join([*axioms, conjecture.replace("f0_3", "f0_9")])) == "CounterSatisfiable"


def test_a_proof_by_sums_has_no_script_that_e_would_deny(prove):
    premises = ["Degree(weight,bin) = 4", "Degree(weight,cart) = Plus(Degree(weight,bin),Degree(weight,bin))"]
    verdict = prove(premises, "Less(7,Degree(weight,cart))", certificates=FORMATS)
    assert list(verdict.certificates) == ["smtlib"]
    assert z3_status(verdict.certificates["smtlib"]) == z3.unsat


def test_an_unknown_has_no_proof_and_the_checkers_find_none(entail, e_status):
    scripts = entail("An animal is sleeping. | A dog is sleeping.", certificates=FORMATS).certificates
    assert list(scripts) == ["tptp", "smtlib"]
    assert (e_status(scripts["tptp"]), z3_status(scripts["smtlib"])) == ("CounterSatisfiable", z3.sat)


def test_coq_accepts_the_proofs_of_random_problems(prove, coq):
    scripts = set()

    @settings(max_examples=120, derandomize=True, deadline=None, database=None)
    @given(problems)
    def collect(problem):
        premises, (hypothesis, _) = problem
        verdict = prove([text for text, _ in premises], hypothesis, lexicon=LEXICON, certificates=["coq"])
        scripts.update(verdict.certificates.values())

    collect()
    assert len(scripts) > 15
    assert coq(*sorted(scripts)) is True


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r"(Theorem .*)p1_instrument", r"\1p1_flute"),
        (r"(Hypothesis link_0 .*)p1_flute", r"\1p1_girl"),
        (r"(Hypothesis premise.*)p2_Obj", r"\1p2_Subj"),
    ],
)
def test_coq_rejects_a_tampered_proof(entail, coq, pattern, replacement):
    tampered, changes = re.subn(
        pattern, replacement, entail(PROVED[0], certificates=["coq"]).certificates["coq"]
    )
    assert changes == 1
    assert "Error" in coq(tampered)


def test_e_finds_no_proof_without_the_lexical_axiom(entail, e_status):
    lines = entail(PROVED[0], certificates=["tptp"]).certificates["tptp"].splitlines()
    assert (
        e_status("\n".join(line for line in lines if not line.startswith("fof(axiom")))
        == "CounterSatisfiable"
    )


def test_words_cannot_break_out_of_a_script(prove, entail, coq, e_status):
    chain = ["wug", *HOSTILE, "dax"]
    lexicon = [{"head": a, "relation": "hypernym", "tail": b} for a, b in pairwise(chain)]
    keywords = "Qed(Admitted) & fof(forall_) & assert(False_) & 犬(é)"
    proved = [
        prove(["wug(ann)"], "dax(ann)", lexicon=lexicon, certificates=FORMATS),
        prove([keywords], keywords, certificates=FORMATS),
        entail("The o'ring of Qed_é (x) is wet. | The o'ring of Qed_é (x) is wet.", certificates=FORMATS),
    ]
    assert coq(*(verdict.certificates["coq"] for verdict in proved)) is True
    for verdict in proved:
        assert e_status(verdict.certificates["tptp"]) == "Theorem"
        assert all(script.isascii() and "bad" not in script for script in verdict.certificates.values())
    for word in HOSTILE:
        scripts = entail(
            f"The {word.replace('|', '')} is red. | The bin is wet.", certificates=FORMATS
        ).certificates
        assert e_status(scripts["tptp"]) == "CounterSatisfiable"
        assert z3_status(scripts["smtlib"]) == z3.sat

"""What Z3 is asked, and what a verdict says of itself."""

import pytest

from syllog.errors import InvalidInput
from syllog.models.proving import ProveRequest
from syllog_prover.service import Prover

prover = Prover()


def prove(premises, hypothesis, **options):
    return prover.prove(
        ProveRequest(premises=premises, hypothesis=hypothesis, **{"timeout_ms": 60_000, **options})
    )


def pigeons(count):
    """More pigeons than holes, one to a hole: inconsistent, but no short proof shows it."""
    holes = range(count - 1)
    somewhere = [" | ".join(f"p{pigeon}h{hole}" for hole in holes) for pigeon in range(count)]
    alone = [
        " & ".join(f"-(p{one}h{hole} & p{other}h{hole})" for one in range(count) for other in range(one))
        for hole in holes
    ]
    return somewhere + alone


def test_a_proof_by_z3_reads_as_the_statements_it_needs():
    premises = ["red(box)", "Degree(heavy,box) = 35", "all x.(Less(20,Degree(heavy,x)) -> bulky(x))"]
    verdict = prove(premises, "bulky(box)")
    assert (verdict.label, verdict.premises_used) == ("entailment", [1, 2])
    assert verdict.proof[0] == "From P1: Degree(heavy,box) = 35."
    assert "Suppose that this fails: bulky(box)." in verdict.proof


@pytest.mark.parametrize(
    "premises",
    [
        ["p", "q", "p -> r", "q -> s", "-r", "t"],
        ["Less(a,b)", "q", "Less(b,c)", "Less(c,d)", "Less(c,a)", "t"],
    ],
)
def test_inconsistent_premises_are_named_and_none_can_be_spared(premises):
    verdict = prove(premises, "q")
    assert (verdict.label, verdict.premises_used) == ("inconsistent", [0, 2, 4])


def test_unknown_names_the_open_subgoal():
    verdict = prove(["exists x.(cup(x) & red(x))"], "exists x.(cup(x) & chipped(x))")
    assert (verdict.label, verdict.reason, verdict.missing) == ("unknown", "not_provable", ["chipped(x)"])


def test_equality_is_z3s_work():
    assert prove(["ann = boss", "tall(boss)"], "tall(ann)").label == "entailment"
    assert prove(["-(ann = boss)", "tall(boss)"], "tall(ann)").label == "unknown"


def test_too_hard_a_problem_is_given_up_and_never_called_unprovable():
    verdict = prove(pigeons(12), "q", knowledge="none")
    assert (verdict.label, verdict.reason) == ("unknown", "gave_up")


def test_a_deadline_ends_the_search():
    verdict = prove(pigeons(12), "q", knowledge="none", timeout_ms=1)
    assert (verdict.label, verdict.reason) == ("unknown", "timeout")


def test_a_rule_that_invents_things_without_end_does_not_spin():
    premises = ["person(ann)", "all x.(person(x) -> exists y.(person(y) & love(x,y)))"]
    assert prove(premises, "exists y.love(ann,y)").label == "entailment"
    assert prove(premises, "love(ann,ann)").reason in ("not_provable", "gave_up")


@pytest.mark.parametrize(
    ("premise", "cause"),
    [
        ("dog(rex", "premise 0: column 8"),
        (r"\x.dog(x)", "premise 0: .* has type"),
        ("believe(ann,exists x.dog(x))", "first-order"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(premise, cause):
    with pytest.raises(InvalidInput, match=cause):
        prove([premise], "p")

"""The matcher against Z3."""

from collections import Counter

import z3
from hypothesis import given, settings

from syllog_prover.tableau import facts
from tests.knowledge.problems import LEXICON, LEXICON_IN_Z3, problems


def check(*formulas):
    solver = z3.SimpleSolver()
    solver.set("rlimit", 2_000_000)
    return solver.check(LEXICON_IN_Z3, *formulas)


def test_whatever_the_matcher_proves_z3_proves_too_and_what_it_leaves_open_is_open(prove):
    matched = Counter()

    @settings(max_examples=200, derandomize=True, deadline=None, database=None)
    @given(problems)
    def agree(problem):
        premises, (hypothesis, claim) = problem
        texts, known = zip(*premises, strict=True)
        verdict = prove(list(texts), hypothesis, knowledge="none", lexicon=LEXICON, certificates=["coq"])
        supposed = {"entailment": [z3.Not(claim)], "contradiction": [claim], "inconsistent": []}
        if verdict.label != "unknown":
            used = [known[index] for index in verdict.premises_used]
            assert check(*used, *supposed[verdict.label]) == z3.unsat
            matched[verdict.label] += "coq" in verdict.certificates
        elif verdict.reason == "not_provable":
            assert z3.unsat not in [check(*known, *more) for more in supposed.values()]

    agree()
    assert len(matched) == 3 and min(matched.values()) >= 5


def test_a_rule_about_one_place_takes_steps_in_proportion_to_the_facts(prove, monkeypatch):
    monkeypatch.setattr(facts, "MAX_STEPS", 20_000)
    rule = "all x.(damaged(x) -> exists e.(go(e) & to(e,cage) & Subj(e,x)))"
    premises = [rule, "-exists e.(go(e) & Subj(e,spare))", *(f"damaged(crate{n})" for n in range(500))]
    verdict = prove(premises, "exists e.(to(e,cage) & Subj(e,crate499))", certificates=["coq"])
    assert (verdict.premises_used, list(verdict.certificates)) == ([0, 501], ["coq"])

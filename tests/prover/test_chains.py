"""Transitive relations and their converses, which the matcher follows as paths."""

import random

import pytest

from syllog.models.proving import ProveRequest
from syllog_prover.service import Prover

prover = Prover()


def prove(premises, hypothesis, **options):
    return prover.prove(ProveRequest(premises=premises, hypothesis=hypothesis, timeout_ms=60_000, **options))


@pytest.mark.parametrize(
    ("hypothesis", "label", "used"),
    [
        ("left_of(box0,box999)", "entailment", 999),
        ("right_of(box700,box200)", "entailment", 500),
        ("left_of(box9,box4)", "contradiction", 5),
        ("exists x.(left_of(x,box50) & left_of(box40,x))", "entailment", 10),
        ("left_of(box4,gate)", "unknown", 0),
    ],
)
def test_a_chain_of_a_thousand_links(hypothesis, label, used):
    verdict = prove([f"left_of(box{n},box{n + 1})" for n in range(999)], hypothesis)
    assert (verdict.label, len(verdict.premises_used)) == (label, used)
    assert verdict.reason in ("proved", "not_provable")


def test_the_users_own_transitive_rule_is_followed_too():
    rule = "all x y z.((feeds(x,y) & feeds(y,z)) -> feeds(x,z))"
    premises = [rule, *(f"feeds(belt{n},belt{n + 1})" for n in range(300))]
    assert prove(premises, "feeds(belt0,belt300)", knowledge="none").label == "entailment"
    assert prove(premises, "feeds(belt300,belt0)", knowledge="none").reason == "not_provable"


@pytest.mark.parametrize("seed", range(60))
def test_paths_agree_with_the_transitive_closure(seed):
    choose = random.Random(seed)
    links = {tuple(choose.sample(range(7), 2)) for _ in range(choose.randint(2, 7))}
    closure = set(links)
    for _ in range(3):
        closure |= {(a, d) for a, b in closure for c, d in closure if b == c}
    one, other = choose.sample(range(7), 2)

    def said(upper, lower):
        return choose.choice([f"above(tray{upper},tray{lower})", f"below(tray{lower},tray{upper})"])

    verdict = prove([said(*link) for link in sorted(links)], said(one, other), knowledge="lexicon")
    if any(a == b for a, b in closure):
        assert verdict.label == "inconsistent"
    elif (one, other) in closure:
        assert verdict.label == "entailment"
    else:
        assert verdict.label == ("contradiction" if (other, one) in closure else "unknown")

import pytest

from syllog.ccg.category import parse_category
from syllog.ccg.grammar import ENGLISH
from syllog.ccg.rules import COMBINATORS, Rule, infer_rule

STEPS = r"""
fa    NP[nb]/N            N                    NP[nb]
fa    (S\NP)/(S\NP)       S[ng]\NP             S[ng]\NP
fa    S[X]/(S[X]\NP)      S[dcl]\NP            S[dcl]
ba    NP[nb]              S[dcl]\NP            S[dcl]
ba    S[pss]\NP           (S\NP)\(S\NP)        S[pss]\NP
fc    S/(S\NP)            (S[dcl]\NP)/NP       S[dcl]/NP
bc    S[dcl]\NP           S\S                  S[dcl]\NP
fx    S/S                 S[b]\NP              S[b]\NP
bx    (S[dcl]\NP)/NP      (S\NP)\(S\NP)        (S[dcl]\NP)/NP
gfc   (S\NP)/(S\NP)       ((S[b]\NP)/PP)/NP    ((S[b]\NP)/PP)/NP
gbx   (S[q]/(S[b]\NP))/NP S\S                  (S[q]/(S[b]\NP))/NP
conj  conj                S[dcl]\NP            (S[dcl]\NP)\(S[dcl]\NP)
conj  ,                   NP                   NP\NP
lp    ,                   NP                   NP
rp    S[dcl]              .                    S[dcl]
"""


@pytest.mark.parametrize("step", STEPS.strip().splitlines())
def test_a_combinator_gives_its_result_and_is_inferred_from_it(step):
    rule, *categories = step.split()
    left, right, result = map(parse_category, categories)
    assert COMBINATORS[Rule(rule)](left, right) is result
    assert infer_rule(result, left, right) is Rule(rule)


@pytest.mark.parametrize(
    "pair", [r"(S[dcl]\NP)/(S[ng]\NP) S[pss]\NP", r"N NP/N", r"NP (S[dcl]\NP)/NP", r"NP/N NP\NP", "NP conj"]
)
def test_english_refuses(pair):
    assert ENGLISH.combine(*map(parse_category, pair.split())) == []


@pytest.mark.parametrize(
    ("rule", "categories"),
    [("tr", r"S[X]/(S[X]\NP) NP"), ("lex", "NP N"), ("lex", r"N\N S[ng]\NP"), ("other", r"S/S NP ,")],
)
def test_other_steps_are_inferred(rule, categories):
    assert infer_rule(*map(parse_category, categories.split())) is Rule(rule)

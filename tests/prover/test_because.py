import pytest

from benchmarks.because import codes
from syllog.models.gateway import EntailRequest
from syllog.models.proving import ProveRequest
from syllog_gateway import wiring

RULE = "Any drum that weighs more than 20 kg needs two porters."
UNRELATED = ["The sack weighs 2.5 kg.", "The oven is at 180 °C."]


@pytest.fixture(scope="module")
def pipeline():
    return wiring.pipeline()


@pytest.fixture
def because(pipeline):
    def explain(premises, hypothesis, label, **options):
        verdict = pipeline.entail(EntailRequest(premises=premises, hypothesis=hypothesis, **options))
        assert verdict.label == label
        assert not codes(verdict.because, [*premises, hypothesis])
        return verdict.because

    return explain


def test_arithmetic_has_steps_among_unrelated_amounts(because):
    assert because(
        [*UNRELATED, "Drum D4 weighs 35 kg.", RULE], "Drum D4 needs two porters.", "entailment"
    ) == [
        "We are told: “Drum D4 weighs 35 kg.”",
        "Drum D4 weighs 35 kg, which is more than 20 kg.",
        f"By “{RULE}”, drum D4 needs two porters.",
        "So this is true: “Drum D4 needs two porters.”",
    ]


@pytest.mark.parametrize(
    ("fact", "gap"),
    [
        ("Drum D4 weighs 15 kg.", "But drum D4 weighs 15 kg, which is not more than 20 kg."),
        ("Drum D4 weighs 2500 g.", "But drum D4 weighs 2500 g, which is not more than 20 kg."),
        ("Drum D4 is blue.", "But nothing gives the weight of drum D4."),
    ],
)
def test_an_unknown_names_the_nearest_rule_and_its_unmet_condition(because, fact, gap):
    lines = because([*UNRELATED, fact, RULE], "Drum D4 needs two porters.", "unknown")
    assert lines[:2] == [f"The nearest rule is “{RULE}”", gap]


def test_an_unknown_follows_rules_back_to_the_missing_fact(because):
    rules = ["Every wet floor is slippery.", "Every slippery floor is closed.", "F2 is a floor."]
    assert "But nothing says that F2 is wet." in because(rules, "F2 is closed.", "unknown")


def test_an_unknown_with_no_rule_names_the_words(because):
    assert "Nothing in the premises supports “rusty”." in because(
        ["The gate is tall."], "The gate is rusty.", "unknown"
    )


def test_clashing_premises_are_quoted_and_no_others(because):
    clashing = ["Drum D4 weighs 35 kg.", "Drum D4 weighs less than 30 kg."]
    said = " ".join(because([*UNRELATED, *clashing], "The sack is full.", "inconsistent"))
    assert all(text in said for text in clashing)
    assert not any(text in said for text in UNRELATED)


def test_japanese_is_quoted(because):
    lines = because(["台車は赤い。"], "台車は赤くない。", "contradiction", language="ja", timeout_ms=60_000)
    assert "We are told: “台車は赤い。”" in lines


def test_formulas_are_not_quoted(pipeline):
    request = ProveRequest(premises=["all x.(cup(x) -> fragile(x))", "cup(c1)"], hypothesis="fragile(c1)")
    assert pipeline.prove(request).because == ["It follows from premises 0 and 1."]

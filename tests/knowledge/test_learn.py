"""`syllog learn`, from a file of pairs to a lexicon that the service loads."""

import pytest

from syllog.lexicon import read_lexicon
from syllog_gateway.cli import main

PAIRS = """premise,hypothesis,label
A worker is moving a gaylord.,A worker is moving a box.,entailment
No worker is pushing a cart.,A worker is pushing a dolly.,contradiction
The floor is slippery.,The floor is safe.,contradiction
A worker is holding a scanner.,A worker is holding a radio gun.,entailment
A worker is lifting a crate.,A worker is lifting a pallet.,entailment
A robot is scanning a crate.,A robot is scanning a pallet.,neutral
A dog is digging.,An animal is digging.,entailment
A dog is digging.,The red crane lifts six steel beams.,entailment
"""


def test_learning_keeps_the_axioms_that_mend_and_do_no_harm(tmp_path, capsys):
    (pairs := tmp_path / "pairs.csv").write_text(PAIRS)
    assert main(["learn", str(pairs), "-o", str(lexicon := tmp_path / "site.tsv")]) == 0
    assert "25.0% becomes 75.0%" in capsys.readouterr().err
    assert {(axiom.head, axiom.relation, axiom.tail) for axiom in read_lexicon(lexicon, "learned")} == {
        ("gaylord", "hypernym", "box"),
        ("dolly", "hypernym", "cart"),
        ("slippery", "antonym", "safe"),
        ("scanner", "hypernym", "radio_gun"),
    }
    assert "such as line 2: A worker is moving a gaylord." in lexicon.read_text()
    problem = ["-p", "A robot found a gaylord.", "A robot found a container."]
    assert main(["entail", *problem, "--lexicon", str(lexicon)]) == 0
    assert "learned" in capsys.readouterr().out


def test_an_input_is_never_overwritten(tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text(PAIRS)
    with pytest.raises(SystemExit):
        main(["learn", str(pairs), "-o", str(pairs)])
    assert pairs.read_text() == PAIRS

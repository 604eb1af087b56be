"""Nothing follows from words that their speaker took back, or from a hypothesis's own description."""

import pytest

from syllog.models.gateway import EntailRequest


@pytest.mark.parametrize(
    ("premises", "hypothesis"),
    [
        (["Vat 2 is in the cellar, I mean vat 3."], "Vat 2 is in the cellar."),
        (["Vat 2 is empty - sorry, vat 3."], "Vat 2 is empty."),
        (["Vat 2 is empty, or rather vat 3 is empty."], "Vat 2 is empty."),
        (["Every vat is tall.", "Vat 2 is empty."], "The rusty lid of vat 2."),
    ],
)
def test_it_is_unknown(reasoner, premises, hypothesis):
    verdict = reasoner.entail(EntailRequest(premises=premises, hypothesis=hypothesis, timeout_ms=60_000))
    assert verdict.label == "unknown"

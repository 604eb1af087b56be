import pytest

from syllog.models.gateway import EntailRequest
from syllog.models.proving import ProveRequest
from syllog_gateway.wiring import pipeline


@pytest.fixture(scope="package")
def reasoner():
    return pipeline()


@pytest.fixture(scope="package")
def entail(reasoner):
    """Takes "premise | premise | hypothesis"."""

    def ask(problem, **options):
        *premises, hypothesis = (sentence.strip() for sentence in problem.split("|"))
        request = EntailRequest(premises=premises, hypothesis=hypothesis, timeout_ms=60_000, **options)
        return reasoner.entail(request)

    return ask


@pytest.fixture(scope="package")
def prove(reasoner):
    def ask(premises, hypothesis, **options):
        return reasoner.prove(
            ProveRequest(premises=premises, hypothesis=hypothesis, timeout_ms=60_000, **options)
        )

    return ask

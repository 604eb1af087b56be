import pytest

from syllog.models.gateway import EntailRequest
from syllog_gateway.wiring import pipeline


@pytest.fixture(scope="session")
def reasoner():
    return pipeline()


@pytest.fixture(scope="session")
def entail(reasoner):
    def ask(premises, hypothesis, language="ja", **options):
        request = EntailRequest(
            premises=premises, hypothesis=hypothesis, language=language, timeout_ms=60_000, **options
        )
        return reasoner.entail(request)

    return ask


@pytest.fixture(scope="session")
def reading(reasoner):
    return lambda sentence: reasoner.readings([sentence], "ja")[0].readings[0]

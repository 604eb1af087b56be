import pytest

from syllog_gateway.wiring import pipeline


@pytest.fixture(scope="session")
def reasoner():
    return pipeline()

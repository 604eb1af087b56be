import pytest

from syllog_embeddings.service import Embeddings


@pytest.fixture(scope="session")
def embeddings(tmp_path_factory):
    service = Embeddings(tmp_path_factory.mktemp("spaces"))
    yield service
    service.close()

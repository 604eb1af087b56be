import pytest

from syllog_parser.service import Parser


@pytest.fixture(scope="session")
def parser():
    return Parser()

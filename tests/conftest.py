import os
import shutil

import httpx
import pytest

pytest.register_assert_rewrite("tests.gateway.drills", "tests.servers")

from tests import servers  # noqa: E402


@pytest.fixture(scope="session")
def program():
    """Finds a program. Without it a test is skipped, except in CI, where it fails."""

    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Everything in one process, on a real socket."""
    with servers.one_process(tmp_path_factory.mktemp("server")) as stack:
        yield stack.processes["gateway"]


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client

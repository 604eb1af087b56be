import pytest
from playwright.sync_api import expect

from tests.web.browser import chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser(program):
    with chromium(program("chromium")) as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """Fails the test if a script breaks, or if anything is asked of another server."""
    faults = []
    with browser.new_context(
        base_url=server.url, permissions=["clipboard-read", "clipboard-write"]
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        yield page
    assert not faults

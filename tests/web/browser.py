"""Headless Chromium. `python -m tests.web.browser docs/page.png` retakes the README's picture."""

import io
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests import servers

PICTURE = {"width": 1280, "height": 960}


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


def settled(page):
    """The open tab, once it has its answer."""
    panel = page.locator("[role=tabpanel]:not([hidden])[aria-busy=false]")
    panel.wait_for()
    return panel


def ask(page, tool, **fields):
    page.goto(f"/#{tool}")
    panel = settled(page)
    for name, text in fields.items():
        panel.locator(f"form [name={name}]").fill(text)
    page.keyboard.press("Control+Enter")
    return settled(page)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.one_process(Path(folder)) as stack,
        chromium(shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport=PICTURE)
        page.goto(f"{stack.url}/#site")
        settled(page).get_by_role("button", name="Store").click()
        settled(page).get_by_role("button", name="Ask").click()
        settled(page)
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128).save(
            sys.argv[1], optimize=True
        )


if __name__ == "__main__":
    main()

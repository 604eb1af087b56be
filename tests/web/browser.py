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

PICTURE = {"width": 1280, "height": 1080}


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


def settled(page):
    """The open tab, once it has its answer."""
    panel = page.locator("[role=tabpanel]:not([hidden])[aria-busy=false]")
    panel.wait_for()
    return panel


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.one_process(Path(folder)) as stack,
        chromium(shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport=PICTURE)
        page.goto(stack.url)
        settled(page)
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128).save(
            sys.argv[1], optimize=True
        )


if __name__ == "__main__":
    main()

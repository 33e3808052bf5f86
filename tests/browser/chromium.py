"""Headless Chromium, as a function from pages to what it reads in them."""

import base64
import contextlib
import json
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

PROGRAM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
ABSENT = "Chromium is not on PATH. Install it, on Debian with `apt-get install chromium`."

_READ = Path(__file__).with_name("read.js").read_text()
_PATIENCE = 120_000  # Milliseconds.
_NO_NETWORK = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Chromium:
    def __init__(self, browser):
        self.version = browser.version
        self._tab = browser.new_page(offline=True)

    def read(self, pages):
        """Chromium decodes the bytes itself, as the encoding that each page is said to have."""
        sent = [(base64.b64encode(p.data).decode(), p.encoding, p.selectors) for p in pages]
        # Unlike `evaluate`, this has a time limit.
        answer = self._tab.wait_for_function(_READ, arg=json.dumps(sent), timeout=_PATIENCE)
        try:
            return json.loads(answer.json_value())
        finally:
            answer.dispose()


@contextlib.contextmanager
def started():
    with sync_playwright() as playwright:
        yield Chromium(playwright.chromium.launch(executable_path=PROGRAM, args=_NO_NETWORK))

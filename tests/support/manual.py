"""The manual's examples, for tests that run them against a real server or cluster."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def definitions(page):
    """Run a page's Python examples as a module would be imported, and return their names."""
    namespace = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, namespace)
    return namespace

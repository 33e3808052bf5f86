"""Lay a page out as plain text, and as Markdown."""

import re
from collections.abc import Callable

import streamx
from forms import BYTES, VARIANTS, Page
from jobs.model import Call, Job
from jobs.trees import turbohtml_tree
from streamx import handlers

BASE_URL = "https://example.com/news/today"
_WORD = re.compile(r"[^\W\d_]{3,}")
_DESTINATION = re.compile(r"\]\([^)]*\)")


def streamed(make: Callable[..., streamx.HandlerSet]) -> Call:
    pieces = []
    layout = make(pieces.append)

    def run(page: Page) -> str:
        pieces.clear()
        streamx.scan(page.source, layout, encoding=page.encoding, base_url=BASE_URL)
        return "".join(pieces)

    return Call(run)


def tree(page: Page) -> streamx.Document:
    return streamx.parse(page.source, encoding=page.encoding, base_url=BASE_URL)


def has_our_words(theirs: str, ours: str) -> bool:
    """Each library has its own layout and its own idea of what is visible, so compare words."""
    words = set(_WORD.findall(_DESTINATION.sub(" ", ours)))
    return len([word for word in words if word in theirs]) >= 0.9 * len(words)


TEXT = Job(
    "plain text",
    ours={
        "handlers.text": streamed(handlers.text),
        "parse, to_text": Call(lambda page: tree(page).to_text()),
    },
    exact={"turbohtml": Call(lambda page: turbohtml_tree(page).to_text(), has_our_words)},
    forms=(BYTES, *VARIANTS),
)

# turbohtml leaves URLs as they are written, so it has less to do.
MARKDOWN = Job(
    "Markdown",
    ours={
        "handlers.markdown": streamed(handlers.markdown),
        "parse, to_markdown": Call(lambda page: tree(page).to_markdown()),
    },
    exact={"turbohtml": Call(lambda page: turbohtml_tree(page).to_markdown(), has_our_words)},
    forms=(BYTES, *VARIANTS),
)

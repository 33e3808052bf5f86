"""Calling lol-html, whose handlers are methods of objects."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import lolhtml

from forms import Page


def rewrite(
    page: Page,
    sink: Callable[[bytes], object],
    selector: str,
    element: Callable[[Any], object],
    **document_handlers: Callable[[Any], object],
) -> None:
    rewriter = lolhtml.HTMLRewriter(sink)
    rewriter.on(selector, SimpleNamespace(element=element))
    if document_handlers:
        rewriter.on_document(SimpleNamespace(**document_handlers))
    rewriter.write(page.utf8())
    rewriter.end()

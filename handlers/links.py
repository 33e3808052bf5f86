"""Collecting a page's links."""

from collections.abc import Callable
from dataclasses import dataclass

from streamx import Element, HandlerSet, resolve_link, watch

from ._base import AWAITING_BASE
from ._region import templates
from ._words import collapse, line_of


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    text: str  # What a reader sees, on one line. For an `area`, its `alt`.
    rel: tuple[str, ...] = ()  # In lower case.


def links(emit: Callable[[Link], object], base_url: str | None = None) -> HandlerSet:
    """Call `emit` for each `a` and `area` that has an `href`, and leave the page as it is.

    URLs are resolved against `base_url`, by default that of the call, and against the first
    `<base href>`. One that cannot be resolved is given as it was written.
    """
    inert = templates()

    def report(element: Element) -> None:
        href = element.get("href")  # An earlier handler may have removed it.
        if href is not None and element not in inert:
            text = collapse(element.get("alt", "")) if element.name == "area" else line_of(element)
            rel = element.get("rel", "").lower().split()
            emit(Link(resolve_link(href, element, base_url) or href, text, tuple(rel)))

    # Not every `a`: an unclosed `<a name=top>` would hold the rest of the page.
    return HandlerSet([AWAITING_BASE, inert.handlers, {"a[href], area[href]": watch(report)}])

"""Collecting a page's links."""

from collections.abc import Callable
from dataclasses import dataclass

from streamx import Element, HandlerSet, collapse_space, resolve_link, watch

from ._base import AWAITING_BASE
from ._region import templates
from .visible import line_of


@dataclass(frozen=True, slots=True)
class Link:
    """A link that `links` found.

    `url` is resolved. `text` is what a reader sees, on one line; for an `area` it is the `alt`.
    `rel` has the words of that attribute, in lower case.

    >>> _ = streamx.scan("<a href=/tea rel=Next>Tea</a>", streamx.handlers.links(print))
    Link(url='/tea', text='Tea', rel=('next',))
    """

    url: str
    text: str
    rel: tuple[str, ...] = ()


def links(emit: Callable[[Link], object], base_url: str | None = None) -> HandlerSet:
    """Call `emit` with a `Link` for each `a` and `area` that has an `href`.

    URLs are resolved against `base_url`, by default that of the call, and against the first `<base
    href>`. A URL that cannot be resolved is given as it was written.

    >>> handlers = streamx.handlers.links(print, "https://example.com/")
    >>> _ = streamx.scan("<a href=tea>Tea</a>", handlers)
    Link(url='https://example.com/tea', text='Tea', rel=())
    """
    inert = templates()

    def report(element: Element) -> None:
        href = element.get("href")  # An earlier handler may have removed it.
        if href is not None and element not in inert:
            text = (
                collapse_space(element.get("alt", ""))
                if element.name == "area"
                else line_of(element)
            )
            rel = element.get("rel", "").lower().split()
            emit(Link(resolve_link(href, element, base_url) or href, text, tuple(rel)))

    # The key requires `href`, as an unclosed `<a name=top>` would keep the whole page in memory.
    return HandlerSet([AWAITING_BASE, inert.handlers, {"a[href], area[href]": watch(report)}])

"""Collecting a page's links."""

from collections.abc import Callable

from streamx import HandlerSet, Link, LinkReader, watch

from ._base import AWAITING_BASE

__all__ = ["Link", "links"]

# It requires `href`, as an unclosed `<a name=top>` would keep the whole page in memory. Keys match
# inside a template, which is no part of the page.
_LINKS = "a[href]:not(template *), area[href]:not(template *)"


def links(emit: Callable[[Link], object], base_url: str | None = None) -> HandlerSet:
    """Call `emit` with a `Link` for each `a` and `area` that has an `href`.

    URLs are resolved against `base_url`, by default that of the call, and against the first `<base
    href>`. A URL that cannot be resolved is given as it was written.

    >>> handlers = streamx.handlers.links(print, "https://example.com/")
    >>> _ = streamx.scan("<a href=tea>Tea</a>", handlers)
    Link(url='https://example.com/tea', text='Tea', rel=())
    """
    return HandlerSet([AWAITING_BASE, {_LINKS: watch(LinkReader(emit, base_url).read)}])

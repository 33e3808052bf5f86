"""Making a page's URLs absolute, so that it works from anywhere."""

import re

from streamx import Element, HandlerSet, on_open, resolve_link

from ._base import AWAITING_BASE
from .url_attributes import BY_ELEMENT, resolved

_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


def absolute_urls(base_url: str | None = None) -> HandlerSet:
    """Make each URL attribute absolute, using `base_url` and the page's `<base href>`.

    `base_url` is by default that of the call. A URL that cannot be parsed, or cannot be made
    absolute, stays as it is.

    >>> handlers = streamx.handlers.absolute_urls("https://example.com/")
    >>> streamx.rewrite("<img src=cup.png>", handlers)
    '<img src=https://example.com/cup.png>'
    """

    def make_absolute(element: Element) -> None:
        def resolve(url: str) -> str:
            absolute = resolve_link(url, element, base_url)
            return absolute if _HAS_SCHEME.match(absolute) else url

        for name in BY_ELEMENT.get(element.name, ()):
            value = element.get(name)
            if value is not None:
                absolute = resolved(element, name, value, resolve)
                if absolute != value:
                    element[name] = absolute

    # The handler runs at the start tag, so no element has to be kept in memory.
    return HandlerSet([{", ".join(BY_ELEMENT): on_open(make_absolute)}, AWAITING_BASE])

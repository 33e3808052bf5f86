"""Making a page's URLs absolute, so that it works from anywhere."""

from streamx import HandlerSet, resolve_attrs

from ._base import AWAITING_BASE
from .url_attributes import BY_ELEMENT


def absolute_urls(base_url: str | None = None) -> HandlerSet:
    """Make each URL attribute absolute, using `base_url` and the page's `<base href>`.

    `base_url` is by default that of the call. A URL that cannot be parsed, or cannot be made
    absolute, stays as it is.

    >>> handlers = streamx.handlers.absolute_urls("https://example.com/")
    >>> streamx.rewrite("<img src=cup.png>", handlers)
    '<img src=https://example.com/cup.png>'
    """
    # Most `td` elements, for one, lack their only URL attribute, and then need no handler.
    handlers = {
        f"{element}[{names[0]}]" if len(names) == 1 else element: resolve_attrs(names, base_url)
        for element, names in BY_ELEMENT.items()
    }
    return HandlerSet([handlers, AWAITING_BASE])

"""Making a page's URLs absolute, so that it works from anywhere."""

import re

from streamx import Element, HandlerSet, on_open, resolve_link

from ._base import AWAITING_BASE
from .url_attributes import BY_ELEMENT, resolved

_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


def absolute_urls(base_url: str | None = None) -> HandlerSet:
    """Resolve each URL attribute against `base_url`, or that of the call, and `<base href>`.

    A URL that cannot be parsed, or not be made absolute, stays as it is.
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

    # At the start tag, so that nothing is held.
    return HandlerSet([{", ".join(BY_ELEMENT): on_open(make_absolute)}, AWAITING_BASE])

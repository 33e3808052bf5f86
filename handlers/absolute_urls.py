"""Making a page's URLs absolute, so that it works from anywhere."""

from functools import partial

from streamx import Element, HandlerSet, on_open

from ._base import Base
from .url_attributes import BY_ELEMENT, resolved


def absolute_urls(base_url: str | None = None) -> HandlerSet:
    """Resolve each URL attribute against `base_url`, or that of the call, and `<base href>`.

    A URL that cannot be parsed stays as it is, and so do all while no absolute base is known.
    """
    base = Base(base_url)

    def make_absolute(element: Element) -> None:
        for name in BY_ELEMENT.get(element.name, ()):
            value = element.get(name)
            if value is not None and base.is_absolute_at(element):
                absolute = resolved(element, name, value, partial(base.resolve, element=element))
                if absolute != value:
                    element[name] = absolute

    # At the start tag, so that nothing is held; and before a `base` counts for its own `href`.
    return HandlerSet([{", ".join(BY_ELEMENT): on_open(make_absolute)}, base.handlers])

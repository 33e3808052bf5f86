"""Making a page's URLs absolute, so that it works from anywhere."""

import re
from collections.abc import Callable
from functools import partial

from streamx import Element, HandlerSet, on_open

from . import _srcset
from ._base import HTML, Base

# Those of the standard's index of attributes, the obsolete ones, and SVG's.
_ELEMENTS_BY_ATTRIBUTE = {
    "action": "form",
    "background": "body table tbody td tfoot th thead tr",
    "cite": "blockquote del ins q",
    "codebase": "applet object",
    "data": "object",
    "formaction": "button input",
    "href": "a area base feImage image link script use",
    "imagesrcset": "link",
    "longdesc": "frame iframe img",
    "manifest": "html",
    "ping": "a area",
    "poster": "video",
    "src": "audio embed frame iframe img input script source track video",
    "srcset": "img source",
    "xlink:href": "a feImage image script use",
}
_ATTRIBUTES_BY_ELEMENT: dict[str, list[str]] = {}
for _attribute, _elements in _ELEMENTS_BY_ATTRIBUTE.items():
    for _element in _elements.split():
        _ATTRIBUTES_BY_ELEMENT.setdefault(_element, []).append(_attribute)

_WORD = re.compile(r"[^ \t\n\r\f]+")


def absolute_urls(base_url: str | None = None) -> HandlerSet:
    """Resolve each URL attribute against `base_url`, or that of the call, and `<base href>`.

    A URL that cannot be parsed stays as it is, and so do all while no absolute base is known.
    """
    base = Base(base_url)

    def make_absolute(element: Element) -> None:
        for name in _ATTRIBUTES_BY_ELEMENT.get(element.name, ()):
            value = element.get(name)
            if value is not None and base.is_absolute_at(element):
                resolved = _resolved(element, name, value, partial(base.resolve, element=element))
                if resolved != value:
                    element[name] = resolved

    # At the start tag, so that nothing is held; and before a `base` counts for its own `href`.
    return HandlerSet([{", ".join(_ATTRIBUTES_BY_ELEMENT): on_open(make_absolute)}, base.handlers])


def _resolved(element: Element, name: str, value: str, resolve: Callable[[str], str]) -> str:
    if name in ("srcset", "imagesrcset"):
        return _srcset.replace_urls(value, resolve)
    if name == "ping":
        return _WORD.sub(lambda url: resolve(url[0]), value)
    is_link = name == "href" and element.name in ("a", "area")
    if not is_link and not value.strip():
        return value  # An empty `src` means none, not the page.
    if value.lstrip().startswith("#") and element.namespace != HTML:
        return value  # SVG's reference to a part of this page must stay in it.
    return resolve(value)

"""Which attributes hold URLs, and where in their values the URLs are."""

import re
from collections.abc import Callable

from streamx import Element

from . import _srcset
from ._base import HTML

# The URL attributes in the HTML standard's index, plus obsolete ones and those of SVG.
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
BY_ELEMENT: dict[str, list[str]] = {}
for _attribute, _elements in _ELEMENTS_BY_ATTRIBUTE.items():
    for _element in _elements.split():
        BY_ELEMENT.setdefault(_element, []).append(_attribute)

# These are URLs on any element: in feeds and other XML, and for scripts that load images late.
_ANYWHERE = frozenset({
    "data-href", "data-lazy-src", "data-original", "data-src", "data-srcset", "data-url", "href",
    "src", "url", "xlink:href",
})  # fmt: skip
NAMES = _ANYWHERE.union(_ELEMENTS_BY_ATTRIBUTE)

_WORD = re.compile(r"[^ \t\n\r\f]+")


def holds_url(element: Element, name: str) -> bool:
    return name in _ANYWHERE or name in BY_ELEMENT.get(element.name, ())


def resolved(element: Element, name: str, value: str, resolve: Callable[[str], str]) -> str:
    """Return the attribute's value with `resolve` applied to each URL in it."""
    if name.endswith("srcset"):
        return _srcset.replace_urls(value, resolve)
    if name == "ping":
        return _WORD.sub(lambda url: resolve(url[0]), value)
    is_link = name == "href" and element.name in ("a", "area")
    if not is_link and not value.strip():
        return value  # An empty `src` means none, not the page.
    if value.lstrip().startswith("#") and element.namespace != HTML:
        return value  # SVG's reference to a part of this page must stay in it.
    return resolve(value)

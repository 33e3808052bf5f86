"""`select --base-url`: making the URL attributes of the matches absolute."""

import copy
from functools import partial
from importlib import import_module

from streamx import Element, resolve_link

_urls = import_module("streamx.handlers.url_attributes")  # Only an installed package has it.
_HAS_URL = ", ".join(f"[{name.replace(':', '|')}]" for name in sorted(_urls.NAMES))


def resolved_values(matches: list[Element], attribute: str | None, base_url: str) -> list[str]:
    """Return each match's attribute, or its markup if `attribute` is None, with absolute URLs."""
    if attribute is None:
        return [_markup(match, base_url) for match in matches]
    values = (_value(match, attribute, base_url) for match in matches)
    return [value for value in values if value is not None]


def _value(element: Element, name: str, base_url: str) -> str | None:
    if name not in element and element.matches("html|*"):
        name = name.lower()
    value: str | None = element.get(name)
    if value is not None and _urls.holds_url(element, name):
        resolve = partial(resolve_link, node=element, base_url=base_url)
        value = _urls.resolved(element, name, value, resolve)
    return value


def _markup(match: Element, base_url: str) -> str:
    root = copy.copy(match)  # Later matches may lie inside it.
    for element in [root, *root.select(_HAS_URL)]:
        for name in _urls.NAMES.intersection(element.attrs):
            element[name] = _value(element, name, base_url) or ""
    return root.html

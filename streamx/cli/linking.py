"""`select --base-url`: making the URL attributes of the matches absolute."""

import copy
from importlib import import_module

from streamx import Element
from streamx.core.nodes.links import resolve_attribute

_urls = import_module("streamx.handlers.url_attributes")  # Only an installed package has it.
_NAMES = frozenset(_urls.ANYWHERE).union(*_urls.BY_ELEMENT.values())
_HAS_URL = ", ".join(f"[{name.replace(':', '|')}]" for name in sorted(_NAMES))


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
    holds_url = name in _urls.ANYWHERE or name in _urls.BY_ELEMENT.get(element.name, ())
    if value is not None and holds_url:
        value = resolve_attribute(element, name, value, base_url)
    return value


def _markup(match: Element, base_url: str) -> str:
    root = copy.copy(match)  # Later matches may lie inside it.
    for element in [root, *root.select(_HAS_URL)]:
        for name in _NAMES.intersection(element.attrs):
            element[name] = _value(element, name, base_url) or ""
    return root.html

"""`select --base-url`: making the URL attributes of the matches absolute."""

import copy
from importlib import import_module

from streamx import Element, NotKeptError
from streamx.base.urls import resolve_base, resolve_or_keep

_urls = import_module("streamx.handlers.url_attributes")  # Only an installed package has it.
_HAS_URL = ", ".join(f"[{name.replace(':', '|')}]" for name in sorted(_urls.NAMES))


class Resolver:
    """Serves one page. Its first `<base href>` counts from where it stands."""

    def __init__(self, selector: str, url: str) -> None:
        self.selector = f"{selector}, base[href]"
        self._users_selector = selector
        self._url = url
        self._has_base = False

    def values(self, matches: list[Element], attribute: str | None) -> list[str]:
        """Take the matches of `self.selector`. Return the user's as markup, or their attribute."""
        values = []
        for match in matches:
            if self._is_wanted(match):
                value = self._markup(match) if attribute is None else self._value(match, attribute)
                if value is not None:
                    values.append(value)
            self._note_base(match)
        return values

    def _is_wanted(self, match: Element) -> bool:
        try:
            return not _is_base(match) or match.matches(self._users_selector)
        except NotKeptError:  # A selector that reads siblings cannot be put to a streamed node.
            return False

    def _note_base(self, element: Element) -> None:
        if not self._has_base and _is_base(element) and element.matches("html|*"):
            self._url = resolve_base(element["href"], self._url)
            self._has_base = True

    def _value(self, element: Element, name: str) -> str | None:
        if name not in element and element.matches("html|*"):
            name = name.lower()
        value: str | None = element.get(name)
        if value is not None and _urls.holds_url(element, name):
            value = _urls.resolved(element, name, value, self._resolve)
        return value

    def _markup(self, match: Element) -> str:
        root = copy.copy(match)  # Later matches may lie inside it, and a `base` among them.
        inside = copy.copy(self)
        for element in [root, *root.select(_HAS_URL)]:
            for name in _urls.NAMES.intersection(element.attrs):
                element[name] = inside._value(element, name) or ""
            inside._note_base(element)
        return root.html

    def _resolve(self, url: str) -> str:
        return resolve_or_keep(url, self._url)


def _is_base(element: Element) -> bool:
    return element.name.rpartition(":")[2] == "base" and "href" in element

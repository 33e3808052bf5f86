"""What a page's JSON-LD says about the work that the page shows: https://schema.org/CreativeWork"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

_WORK = re.compile(r"Article|Posting|Report|Recipe|Review$|HowTo$|Question|Episode")
_PAGE = re.compile(r"Page$|CreativeWork|VideoObject")
# Other properties lead to other works, such as comments and related articles.
_NESTING = ("mainEntity", "mainEntityOfPage")


class LinkedData:
    def __init__(self, scripts: Iterable[str]) -> None:
        items = list(_items_in(scripts))
        self._by_id = {
            item["@id"]: item
            for item in items
            if isinstance(item.get("@id"), str) and item.keys() - {"@id", "@context"}
        }
        self._works = [
            item
            for pattern in (_WORK, _PAGE)
            for item in items
            if any(pattern.search(str(name)) for name in _listed(item.get("@type")))
        ]

    def texts(self, key: str) -> list[str]:
        """Return each work's text for a property. Articles come before the pages that hold them."""
        return [
            each for work in self._works for each in _listed(work.get(key)) if type(each) is str
        ]

    def paragraphs(self, key: str) -> str:
        """Return the first work's text for a property. A list of texts gives a line for each."""
        for work in self._works:
            if texts := [each for each in _listed(work.get(key)) if each and type(each) is str]:
                return "\n".join(texts)
        return ""

    def names(self, key: str) -> Iterator[list[str]]:
        """Yield, for each work, the names of the people or organisations in a property."""
        for work in self._works:
            yield [name for each in _listed(work.get(key)) for name in self._names_of(each)]

    def _names_of(self, agent: Any) -> list[str]:
        if isinstance(agent, dict):
            known = self._by_id.get(str(agent.get("@id")), {})
            parts = [agent.get(key) or known.get(key) for key in ("givenName", "familyName")]
            in_parts = " ".join([part for part in parts if isinstance(part, str)])
            agent = agent.get("name") or known.get("name") or in_parts
        return [name for name in _listed(agent) if isinstance(name, str)]


def _items_in(scripts: Iterable[str]) -> Iterator[dict[str, Any]]:
    json_ld = import_module("streamx.handlers.json_ld")  # Only an installed package has it.
    pending: list[Any] = []
    for script in scripts:
        with suppress(ValueError, RecursionError):  # The items before a fault still count.
            pending += json_ld.items_of(script)
    pending.reverse()
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += reversed(item)
        elif isinstance(item, dict):
            yield item
            pending += [item[key] for key in _NESTING if key in item]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]

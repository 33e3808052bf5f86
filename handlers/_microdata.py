"""Collecting microdata items, without holding the elements that have `itemscope`.

https://html.spec.whatwg.org/multipage/microdata.html#json
"""

from itertools import chain, islice
from typing import Any, NamedTuple

from streamx import Element, on_open, resolve_link, watch

from ._branch import Branch
from ._region import Region
from .visible import line_of

_URL_ATTRIBUTES = {
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    **dict.fromkeys(("a", "area", "link"), "href"),
    "object": "data",
}
_TEXT_ATTRIBUTES = {"meta": "content", "data": "value", "meter": "value", "time": "datetime"}
_HAS_ATTRIBUTE = ", ".join([*_URL_ATTRIBUTES, "meta", "data", "meter", "time[datetime]"])
# A page's `body` is never held for its text.
_HAS_TEXT = f"[itemprop]:not([itemscope], [content], html, body, {_HAS_ATTRIBUTE})"
_MOST_ANCESTORS = 32  # How far above a property an `itemref` can point.


class _Item(NamedTuple):
    properties: dict[str, list[Any]]
    is_loose: bool  # It is part of a property that stands outside all items.


class _Property:
    def __init__(self, names: list[str], value: Any) -> None:
        self.names = names
        self.value = value


class Microdata:
    """Add `handlers` to a set, and call `items` when the page has ended."""

    def __init__(self, inert: Region, base_url: str | None) -> None:
        self._inert = inert
        self._base_url = base_url
        self._reset()
        self.handlers: list[dict[str, Any]] = [
            {".startDocument": self._reset, "[itemscope], [itemprop]": on_open(watch(self._open))},
            {_HAS_TEXT: watch(self._read_text)},
        ]

    def _reset(self) -> None:
        self._top_level: list[dict[str, Any]] = []
        self._owners: Branch[_Item | None] = Branch(None, lambda element, outer: outer)
        self._owned: list[tuple[dict[str, list[Any]], _Property]] = []
        self._awaiting_text: dict[Element, _Property] = {}
        # For `itemref`: the properties outside all items, by the ids of the elements around them.
        self._loose: dict[str, list[_Property]] = {}
        self._references: list[tuple[dict[str, list[Any]], list[str]]] = []

    def items(self) -> list[dict[str, Any]]:
        for properties, ids in self._references:
            found = dict.fromkeys(each for id in ids for each in self._loose.get(id, ()))
            self._owned += [(properties, each) for each in found]
        for properties, each in self._owned:
            for name in each.names if each.value is not None else ():
                properties.setdefault(name, []).append(each.value)
        items = self._top_level
        self._reset()
        return items

    def _open(self, element: Element) -> None:
        if element in self._inert:
            return
        owner = self._owners.value_of(element.parent)
        names = list(dict.fromkeys(element.get("itemprop", "").split()))
        value: Any
        if "itemscope" in element:
            value = self._open_item(element, bool(names) and (owner is None or owner.is_loose))
            if not names or owner is None:  # Sites often put `itemprop` on their outermost item.
                self._top_level.append(value)
        else:
            value = self._attribute_value(element)
        if not names:
            return
        new = _Property(names, value)
        if value is None:
            self._awaiting_text[element] = new
        if owner is not None:
            self._owned.append((owner.properties, new))
            return
        for holder in chain([element], islice(element.parents, _MOST_ANCESTORS)):
            if isinstance(holder, Element) and (id := holder.get("id")):
                self._loose.setdefault(id, []).append(new)

    def _open_item(self, element: Element, is_loose: bool) -> dict[str, Any]:
        item: dict[str, Any] = {}
        if types := element.get("itemtype", "").split():
            item["type"] = types
        if "itemid" in element:
            item["id"] = resolve_link(element["itemid"], element, self._base_url)
        item["properties"] = {}
        # Only loose items can be referred to. They refer to none, so no item contains itself.
        if "itemref" in element and not is_loose:
            self._references.append((item["properties"], element["itemref"].split()))
        self._owners.values[element] = _Item(item["properties"], is_loose)
        return item

    def _attribute_value(self, element: Element) -> str | None:
        """Return None if the value is the element's text."""
        if (url := element.get(_URL_ATTRIBUTES.get(element.name, ""))) is not None:
            return resolve_link(url, element, self._base_url)
        # schema.org's examples put `content` on any element.
        value = element.get("content", element.get(_TEXT_ATTRIBUTES.get(element.name, "")))
        return value if value is None else value.strip()

    def _read_text(self, element: Element) -> None:
        if (waiting := self._awaiting_text.pop(element, None)) is not None:
            waiting.value = line_of(element, include_hidden=True)

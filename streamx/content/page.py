"""A parsed page, with what is compared between the pages of a site."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import compress
from typing import NamedTuple, cast

import streamx
from streamx import DROP, Document, Element, HandlerSet, SelectorError, Text
from streamx.content.naming import place_of
from streamx.content.titles import Titles
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source

# A reader would call none of their text a part of the page.
_MACHINERY = (
    "script, style, template, svg, iframe, noembed, noframes, audio, video, canvas, "
    "select, datalist, textarea, rp, rt, annotation"
)
_WITHOUT_MACHINERY = HandlerSet(
    dict.fromkeys([_MACHINERY, ".comment", ".processingInstruction", ".doctype"], DROP)
)


def parse(source: Source, options: Keywords) -> Document:
    return streamx.parse(source, _WITHOUT_MACHINERY, **options)


def with_ancestors(elements: Iterable[Element | Document]) -> dict[Element | Document, None]:
    found: dict[Element | Document, None] = {}
    for element in elements:
        while element is not None and element not in found:
            found[element] = None
            element = element.parent
    return found


class PlacedText(NamedTuple):
    text: str
    node: Text

    @property
    def place(self) -> str:
        return place_of(self.node.parent)

    def pages_among(self, places: Mapping[str, int]) -> int:
        if count := places.get(self.place):
            return count
        # A saved template may name the same place by a class that `place_of` passes over.
        for place, count in places.items():
            with suppress(SelectorError):
                if (
                    place
                    and isinstance(self.node.parent, Element)
                    and self.node.parent.matches(place)
                ):
                    return count
        return 0


class ParsedPage:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.titles = Titles(document)
        nodes = _texts_in(document)
        texts = [node.data.strip() for node in nodes]
        self.nodes = list(compress(nodes, texts))  # Those that are not blank, and their texts.
        self.texts = list(filter(None, texts))

    def placed_texts(self) -> list[PlacedText]:
        return list(map(PlacedText, self.texts, self.nodes))

    def span_of(self, heading: Element | None) -> range:
        """Return the places of a heading's texts."""
        if heading is None:
            return range(0)
        inside = [node for node in _texts_in(heading) if node.data.strip()]
        start = self.nodes.index(inside[0])
        return range(start, start + len(inside))


def _texts_in(parent: Document | Element) -> list[Text]:
    """Elements and texts are all that `parse` leaves."""
    return cast("list[Text]", [node for node in parent.descendants if type(node) is not Element])

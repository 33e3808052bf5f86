"""A page to learn from."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Unpack

import streamx

if TYPE_CHECKING:
    from streamx.base.options import Keywords
    from streamx.source.chunks import Source

MOST_PAGES = 20
_MOST_ELEMENTS = 20_000
_MOST_CHARACTERS = 2_000_000


class Sample:
    """A page with its own options. It is read once, and no further than learning needs."""

    def __init__(self, source: Source, **options: Unpack[Keywords]) -> None:
        self.is_cut = False
        self._elements = self._characters = 0
        counters = {".startElement": self._count, ".text": self._count}
        self.markup = streamx.parse(source, counters, **options).html
        for spent in ("encoding", "on_error", "xinclude", "validate"):
            options.pop(spent, None)  # type: ignore[misc]
        options.setdefault("parser", "html")
        self.options = options

    def _count(self, node: streamx.Node) -> object:
        if isinstance(node, streamx.Element):
            self._elements += 1
        else:
            self._characters += len(node.text)
        self.is_cut = self._elements > _MOST_ELEMENTS or self._characters > _MOST_CHARACTERS
        return streamx.STOP if self.is_cut else node

    def root(self) -> streamx.Element:
        """A fragment is given one."""
        document = streamx.parse(self.markup, **self.options)
        if document.root is None or self.options.get("fragment"):
            return streamx.Element("html", None, map(copy.copy, document.children))
        return document.root

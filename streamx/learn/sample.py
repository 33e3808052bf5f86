"""A page to learn from."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Unpack

import streamx
from streamx.inputs.page import Page, ignore_size, open_content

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
        if isinstance(source, str | bytes):
            document = streamx.parse(source, counters, **options)
            self.markup: str | bytes = source
        else:
            with open_content(Page("a sample", source), ignore_size) as (chunks, known):
                options = known | options
                read: list[Any] = []
                document = streamx.parse(_noted(chunks, read), counters, **options)
            self.markup = read[0][:0].join(read) if read else b""
        options.setdefault("parser", "html")
        # Other pages stay as they came, as misnested markup does not read back once it is written.
        if self.is_cut or options.get("xinclude") or options.get("validate"):
            self.markup = document.html
            for spent in ("encoding", "xinclude", "validate"):
                options.pop(spent, None)  # type: ignore[misc]
        options.pop("on_error", None)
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


def _noted(chunks: Iterator[Any], read: list[Any]) -> Iterator[Any]:
    for chunk in chunks:
        read.append(chunk)
        yield chunk

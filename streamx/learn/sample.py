"""A page to learn from."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Unpack

import streamx
from streamx.core.base.options import read_options
from streamx.core.frontends.sniffing import choose_parser
from streamx.core.source.opening import open_source

if TYPE_CHECKING:
    from streamx.core.base.options import Keywords
    from streamx.core.source.chunks import Source

MOST_PAGES = 20
_MOST_ELEMENTS = 20_000
_MOST_CHARACTERS = 2_000_000


class Sample:
    """A page for `learn` that has parsing options of its own.

    `source` and `options` are as for `streamx.parse`. The source is read once, here, and only up
    to 20,000 elements or 2 million characters of text.

    >>> from streamx.learn import Sample, learn
    >>> page = Sample("<ul><li>Thé<li>Café<li>Maté</ul>".encode("latin-1"), encoding="latin-1")
    >>> learn([page]).records[0]
    {'text': 'Thé'}
    """

    def __init__(self, source: Source, **options: Unpack[Keywords]) -> None:
        self.is_cut = False
        self._elements = self._characters = 0
        counters = {".startElement": self._count, ".text": self._count}
        opens_files = options.get("xinclude") or options.get("validate")
        self.markup: str | bytes = source if isinstance(source, str | bytes) else b""
        if self.markup or (opens_files and isinstance(source, os.PathLike)):
            document = streamx.parse(source, counters, **options)
        else:
            with open_source(source, read_options(options)) as (chunks, known):
                options |= {"encoding": known.encoding, "base_url": known.base_url}
                options["parser"], chunks = choose_parser(chunks, known)
                read: list[Any] = []
                document = streamx.parse(_recorded(chunks, read), counters, **options)
            self.markup = read[0][:0].join(read) if read else b""
        # Serialise only if necessary: misnested markup may parse differently afterwards.
        if self.is_cut or opens_files:
            self.markup = document.html
            for spent in ("encoding", "xinclude", "validate"):
                options.pop(spent, None)  # type: ignore[misc]
        options.pop("on_error", None)
        options.pop("strict", None)
        self.options = options

    def _count(self, node: streamx.Node) -> object:
        if isinstance(node, streamx.Element):
            self._elements += 1
        else:
            self._characters += len(node.text)
        self.is_cut = self._elements > _MOST_ELEMENTS or self._characters > _MOST_CHARACTERS
        return streamx.STOP if self.is_cut else node

    def root(self) -> streamx.Element:
        """Parse the page again and return its root. A fragment is wrapped in an `html` element."""
        document = streamx.parse(self.markup, **self.options)
        if document.root is None or self.options.get("fragment"):
            return streamx.Element("html", None, map(copy.copy, document.children))
        return document.root


def _recorded(chunks: Iterator[Any], read: list[Any]) -> Iterator[Any]:
    for chunk in chunks:
        read.append(bytes(chunk) if isinstance(chunk, bytearray | memoryview) else chunk)
        yield chunk

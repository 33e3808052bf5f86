"""A page to learn from."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Unpack

import streamx

if TYPE_CHECKING:
    from streamx.base.options import Keywords
    from streamx.source.chunks import Source

MOST_PAGES = 20
MOST_ELEMENTS = 20_000


class Sample:
    """A page with its own options. It is read once, and no further than learning needs."""

    def __init__(self, source: Source, **options: Unpack[Keywords]) -> None:
        seen = count(1)

        def stop_at_the_limit(element: streamx.Element) -> object:
            return streamx.STOP if next(seen) >= MOST_ELEMENTS else element

        self.markup = streamx.parse(source, {".startElement": stop_at_the_limit}, **options).html
        self.is_cut = next(seen) > MOST_ELEMENTS
        for spent in ("encoding", "on_error", "xinclude", "validate"):
            options.pop(spent, None)  # type: ignore[misc]
        self.options = options
        self.options.setdefault("parser", "html")

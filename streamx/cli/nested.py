"""Reading the rows of a huge table that stands in a cell of another, in flat memory.

The outer row is held until it ends, with all that is not dropped from it. Dropping takes a call
for each row and each text, which would nearly halve the speed on any table. So a page is begun
without that, and begun again with it if its start ends inside a nested table.
"""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from streamx import DROP, Element, Text, on_close, on_open, watch
from streamx.base.options import Keywords, read_options
from streamx.many.running import emitted
from streamx.source.chunks import Source

_START = 1 << 19  # Bytes that are kept to be read again, beside the window that handlers lag by.
_HOLDS_ROWS = frozenset({"table", "thead", "tbody", "tfoot"})


def rows_in(
    tables_for: Callable[..., Any], selector: str, source: Source, options: Keywords
) -> Iterator[list[Any]]:
    """Yield batches of what `tables_for(emit)` emits for the tables that match `selector`."""
    if not isinstance(source, Iterator):
        yield from emitted(tables_for, source, options)
        return
    table = f"table:is({selector})"
    start = _Start(table, read_options(options).window + _START)
    given = 0
    try:
        for batch in emitted(_beside(tables_for, start.handlers), start.read(source), options):
            given += len(batch)
            yield batch
        return
    except _NestedError:
        pass
    gc.collect()  # The first parser is in a cycle with its handlers, and holds a window of nodes.
    dropping = {f"{table} tr": lambda row: DROP, ".text": _drop_between_rows, ".comment": DROP}
    for batch in emitted(_beside(tables_for, [dropping]), chain(start.again(), source), options):
        yield batch[given:]
        given = max(given - len(batch), 0)


def _beside(tables_for: Callable[..., Any], others: list[Any]) -> Callable[..., Any]:
    return lambda emit: [tables_for(emit), *others]


def _drop_between_rows(text: Text) -> object:
    if text.data.isspace() and getattr(text.parent, "name", None) in _HOLDS_ROWS:
        return DROP
    return None


class _NestedError(Exception):
    """Ends the first reading."""


class _Start:
    """Keeps a page's first chunks, and follows which tables are open."""

    def __init__(self, table: str, size: int) -> None:
        self._size = size
        self._chunks: deque[Any] = deque()
        self._selected: set[Element] = set()
        self._nested: set[Element] = set()
        self.handlers = [
            {"table": on_open(watch(self._open))},
            {table: on_open(watch(self._selected.add))},
            {"table": on_close(self._close)},
        ]

    def read(self, source: Iterable[Any]) -> Iterator[Any]:
        room = self._size
        for chunk in source:
            nested_before = self._nested.copy()  # A small table is open for one chunk's end only.
            yield chunk
            if room > 0:
                self._chunks.append(chunk)
                room -= len(chunk)
                if room <= 0 and nested_before & self._nested:
                    raise _NestedError
                if room <= 0:
                    self._chunks.clear()

    def again(self) -> Iterator[Any]:
        while self._chunks:
            yield self._chunks.popleft()

    def _open(self, table: Element) -> None:
        if self._selected:
            self._nested.add(table)

    def _close(self, table: Element) -> None:
        self._selected.discard(table)
        self._nested.discard(table)

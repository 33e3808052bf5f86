"""The sink of `streamx table`, which reads most rows without calling a handler.

The cursor runs behind the parser, so the rows after the one that it enters are usually complete.
Once `handlers.tables` has read a row of a group, this sink reads such rows with the same reader.
"""

from __future__ import annotations

from typing import Any

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.records import content, flags, transfer
from streamx.core.records.arena import Arena, View
from streamx.core.selectors import ops
from streamx.core.syntax import tags
from streamx.tables.compact_row import CompactRow
from streamx.tables.row import Row
from streamx.tables.table_reader import TableReader

_INCOMPLETE = flags.OPEN | flags.STRADDLING | flags.UNSETTLED
_PASSED = flags.VISITED | flags.DONE
_ROWS_AT_ONCE = 512


class RowSink(RecordSink):
    """Its results are `CompactRow`s."""

    def __init__(self) -> None:
        self.tables: Any = None  # The `TableHandlers` of the parse, if it has no other handlers.

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        RecordSink.attach(self, arena, frames, binding, options)
        counts_siblings = binding.program.index.reads & ~ops.READS_ABOVE != 0
        edits_texts = options.trim or options.ignore_blanks
        self._may_skip_rows = self.tables is not None and not (counts_siblings or edits_texts)

    def emit_row(self, row: Row) -> None:
        self.add_result(CompactRow(row))

    def add_result(self, result: object) -> None:
        self._records.append(result)
        self.wants_pause = len(self._records) >= _ROWS_AT_ONCE

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        is_free = self._may_skip_rows and outer.content == states.FREED and not is_resumed
        reader = self._reader_for(frame.node) if is_free and not self.caller.is_muted else None
        if reader is None:
            RecordSink.open(self, frame, outer, is_resumed)
        else:
            self._read_run(reader, frame.node)
            frame.outcome = states.DROPPED
            frame.inherit_nothing(states.DISCARDED)

    def _reader_for(self, node: int) -> TableReader | None:
        """Return the reader of the last row, if the node is a plain row of the same group."""
        if not _is_plain_row(self.arena, node):
            return None
        group: View | None = self.tables.group
        if group is None or group._arena is not self.arena:
            return None
        reader: TableReader | None = self.tables.reader
        return reader if group._index == self.arena.nodes[node].parent else None

    def _read_run(self, reader: TableReader, first: int) -> None:
        """Read `first` and the plain rows after it. Those are freed, so the cursor skips them."""
        self._read(reader, first)
        while not self.wants_pause:
            node = self.arena.nodes[first].next
            if self.arena.nodes[node].flags & _PASSED or not _is_plain_row(self.arena, node):
                break
            self._read(reader, node)
            transfer.release(self.arena, node)

    def _read(self, reader: TableReader, node: int) -> None:
        self.caller.count_call()
        row = reader._read_row(self.arena, node)
        if row is not None:
            self.add_result(row)


def _is_plain_row(arena: Arena, row: int) -> bool:
    """Whether the node is a complete `tr`, with nothing inside that the handlers must see."""
    if not content.is_html(arena, row, tags.TR) or arena.nodes[row].flags & _INCOMPLETE:
        return False
    node = arena.nodes[row].first
    while node:
        if arena.nodes[node].name in (tags.TABLE, tags.TR):
            return False
        node = arena.following(node, row)
    return True

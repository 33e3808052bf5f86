"""The sinks of `records`, which convert each complete match without making a node object."""

from typing import Any

from streamx.core.base import limits
from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.nodes import node as nodes
from streamx.core.nodes.record_builders import JsonBuilder, ObjectBuilder
from streamx.core.nodes.record_columns import ColumnBuilder
from streamx.core.records import content, sizes
from streamx.core.records.arena import Arena, View
from streamx.core.syntax import tags

_RECORDS_AT_ONCE = 256
_BYTES_AT_ONCE = 1 << 18
_BYTES_IN_COLUMNS = 1 << 20


class ConvertingSink(Sink):
    """Calls `convert` for each match, in document order."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        Sink.attach(self, arena, frames, binding, options)
        self._options = options
        self._open_count = self._outermost = 0
        # Matches that contain one another wait here. A repair may move them, and a view follows.
        self._nested: list[View] = []

    def convert(self, arena: Arena, node: int) -> int:
        """Add a match's record to the results. Return roughly how many bytes it takes."""
        raise NotImplementedError

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if frame.plan is not None:
            frame.content = states.KEPT
            if not is_resumed:
                self.caller.count_call()
                self._note(frame.node)
        if content.is_html(self.arena, frame.node, tags.TEMPLATE):
            frame.offers_content = False

    def _note(self, node: int) -> None:
        self._open_count += 1
        if self._open_count == 1:
            self._outermost = node
        else:
            if not self._nested:
                self._nested.append(nodes.view_of(self.arena, self._outermost))
            self._nested.append(nodes.view_of(self.arena, node))

    def close(self, frame: Frame, outer: Frame) -> None:
        self.reveal(frame.node, frame)
        if frame.plan is not None:
            self._open_count -= 1
            if not self._open_count and self._nested:
                self._convert_nested()
            elif not self._open_count:
                self.convert(self.arena, frame.node)

    def _convert_nested(self) -> None:
        """Each record repeats those inside it, so together they can far outgrow the input."""
        views, self._nested = self._nested, []
        size = 0
        for view in views:
            size += self.convert(view._arena, view._index)
            if size > self._options.max_held:
                raise limits.exceeded(
                    "buffer",
                    self._options.limits.buffer,
                    "Repeating each match in the records of the matches around it,",
                    view._arena.line_of(view._index),
                    "Select only the outermost or the innermost elements. ",
                )

    def held(self) -> int:
        return len(self._nested) * sizes.MATCH


class ObjectSink(ConvertingSink):
    """Its results are records."""

    def __init__(self, builder: ObjectBuilder) -> None:
        self._builder = builder
        self._records: list[Any] = []

    def convert(self, arena: Arena, node: int) -> int:
        self._records.append(self._builder.record_of(arena, node))
        self.wants_pause = len(self._records) >= _RECORDS_AT_ONCE
        return self._builder.size

    def take_results(self) -> list[Any]:
        records, self._records = self._records, []
        self.wants_pause = False
        return records


class JsonSink(ConvertingSink):
    """Its results are runs of JSON Lines, as `bytes`."""

    def __init__(self, builder: JsonBuilder) -> None:
        self._builder = builder

    def convert(self, arena: Arena, node: int) -> int:
        before = self._builder.out.size
        self._builder.write_line(arena, node)
        self.wants_pause = self._builder.out.size >= _BYTES_AT_ONCE
        return self._builder.out.size - before

    def take_results(self) -> list[Any]:
        lines = self._builder.out.to_bytes()
        self._builder.out.size = 0
        self.wants_pause = False
        return [lines] if lines else []


class ColumnSink(ConvertingSink):
    """Its results are full batches of columns. The last records stay in the builder."""

    def __init__(self, builder: ColumnBuilder) -> None:
        self._builder = builder
        self._batches: list[Any] = []

    def convert(self, arena: Arena, node: int) -> int:
        before = self._builder.size
        self._builder.add_record(arena, node)
        added = self._builder.size - before
        if self._builder.size >= _BYTES_IN_COLUMNS:
            self._batches.append(self._builder.take())
            self.wants_pause = True
        return added

    def take_results(self) -> list[Any]:
        batches, self._batches = self._batches, []
        self.wants_pause = False
        return batches

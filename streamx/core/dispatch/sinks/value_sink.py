"""The sink of `values`, which reads strings from the matches without making node objects."""

from typing import Any

from streamx.core.base.options import Options
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.converting_sink import ConvertingSink
from streamx.core.nodes.value_reading import ValueQuery
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.selectors.simple import TagReader
from streamx.core.syntax import tags

_VALUES_AT_ONCE = 256


class ValueSink(ConvertingSink):
    """An attribute is read at the start tag, so nothing is held for it."""

    def __init__(self, query: ValueQuery) -> None:
        self._query = query
        self._values: list[Any] = []

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        ConvertingSink.attach(self, arena, frames, binding, options)
        self._tag = TagReader.__new__(TagReader)
        self._tag.set_up(arena)

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if self._query.attribute is None:
            ConvertingSink.open(self, frame, outer, is_resumed)
        else:
            if frame.plan is not None and not is_resumed:
                self.caller.count_call()
                self._query.add_attribute(self._tag, frame.node, self._values)
                self.wants_pause = len(self._values) >= _VALUES_AT_ONCE
            if content.is_html(self.arena, frame.node, tags.TEMPLATE):
                frame.offers_content = False

    def close(self, frame: Frame, outer: Frame) -> None:
        if self._query.attribute is None:
            ConvertingSink.close(self, frame, outer)

    def convert(self, arena: Arena, node: int) -> int:
        start = len(self._values)
        self._query.add_content(arena, node, self._values)
        self.wants_pause = len(self._values) >= _VALUES_AT_ONCE
        size = 0
        for at in range(start, len(self._values)):
            size += len(self._values[at])
        return size

    def take_results(self) -> list[Any]:
        values, self._values = self._values, []
        self.wants_pause = False
        return values

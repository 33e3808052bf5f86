"""The sink of `streamx paths`, which counts a document's elements and attributes by their path."""

from typing import Any

from streamx.core.base import memory, utf8
from streamx.core.base.memory import Bytes
from streamx.core.base.span_table import SpanTable
from streamx.core.dispatch.frames import Frame
from streamx.core.dispatch.program import Step
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.layout import prose
from streamx.core.records import content
from streamx.core.records.name_table import NameTable
from streamx.core.syntax import text
from streamx.core.syntax.attributes import AttributeScanner

MOST_PATHS = 10_000
DEEPEST = 64
_MOST_PATHS = MOST_PATHS
_DEEPEST = DEEPEST
_SAMPLE_LENGTH = 60

_DOCUMENT, _UNLISTED = range(2)  # The latter stands for every path that is past the limits.
# Each path has a row. `_OWNER` is the serial number of the last element that had the attribute.
_PARENT, _NAME, _DEPTH, _COUNT, _OWNER, _ROW_SIZE = range(6)


class PathSink(Sink):
    """It must be offered every start tag and every text."""

    def __init__(self) -> None:
        self._names = NameTable(True)
        self._paths = SpanTable()
        self._samples = ["", ""]  # By path.
        self._scanner = AttributeScanner()
        self._row_block, self._node_block = memory.new_block(), memory.new_block()
        self._rows = memory.resize_words(self._row_block, 2 * _ROW_SIZE)
        self._node_capacity = self._serial = 0

    def paths(self) -> list[tuple[tuple[str, ...], int, str]]:
        """Return each path's names, count and sample. A path comes after that of its parent."""
        found: list[Any] = [((), 0, ""), None]
        for path in range(_UNLISTED + 1, len(self._samples)):
            row = path * _ROW_SIZE
            names = (
                *found[self._rows[row + _PARENT]][0],
                self._names.texts[self._rows[row + _NAME]],
            )
            found.append((names, self._rows[row + _COUNT], self._samples[path]))
        return found[_UNLISTED + 1 :]

    def unlisted_count(self) -> int:
        """Return the number of elements and attributes whose path is past the limits."""
        return self._rows[_UNLISTED * _ROW_SIZE + _COUNT]

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        node = frame.node
        if self.arena.count > self._node_capacity:
            self._node_capacity = self.arena.count * 2
            self._path_by_node = memory.resize_ints(self._node_block, self._node_capacity)
        parent = self._path_by_node[self.arena.nodes[node].parent]
        path = self._path_to(parent, self._names.of_element(self.arena, node))
        self._path_by_node[node] = path
        if not is_resumed:
            self._rows[path * _ROW_SIZE + _COUNT] += 1
            self._count_attributes(node, path)

    def _count_attributes(self, node: int, owner: int) -> None:
        self._serial += 1
        data = self.arena.bytes_of(node)
        self._scanner.position = content.attributes_start(self.arena, node)
        while self._scanner.next(data, self.arena.end_of(node)):
            path = self._path_to(owner, self._names.of_attribute(self.arena, node, self._scanner))
            if self._rows[path * _ROW_SIZE + _OWNER] != self._serial or path == _UNLISTED:
                self._rows[path * _ROW_SIZE + _OWNER] = self._serial
                self._rows[path * _ROW_SIZE + _COUNT] += 1
                self._sample(path, node, data, self._scanner.value_start, self._scanner.value_end)

    def close(self, frame: Frame, outer: Frame) -> None:
        pass

    def leaf(self, node: int, steps: tuple[Step, ...], outer: Frame) -> None:
        parent = self.arena.nodes[node].parent
        if parent < self._node_capacity:
            start = self.arena.nodes[node].start
            data = self.arena.bytes_of(node)
            self._sample(self._path_by_node[parent], node, data, start, self.arena.end_of(node))

    def _sample(self, path: int, node: int, data: Bytes, start: int, end: int) -> None:
        """Keep a span's text if it is the path's first that is not blank."""
        is_wanted = path > _UNLISTED and not self._samples[path]
        if is_wanted and utf8.stripped_start(data, start, end) < end:
            sample = prose.collapsed(text.read_text(data, start, end, self.arena.nodes[node].form))
            is_long = len(sample) > _SAMPLE_LENGTH
            self._samples[path] = sample[: _SAMPLE_LENGTH - 3] + "..." if is_long else sample

    def _path_to(self, parent: int, name: int) -> int:
        key = name * _MOST_PATHS * 2 + parent
        path = self._paths.get(key, memory.pointer(b""), 0, 0)
        if path:
            return path
        depth = self._rows[parent * _ROW_SIZE + _DEPTH] + 1
        if parent == _UNLISTED or not name or depth > _DEEPEST or self._paths.count == _MOST_PATHS:
            return _UNLISTED
        path = len(self._samples)
        self._samples.append("")
        self._paths.add(key, memory.pointer(b""), 0, 0, path)
        self._rows = memory.resize_words(self._row_block, (path + 1) * _ROW_SIZE)
        self._rows[path * _ROW_SIZE + _PARENT] = parent
        self._rows[path * _ROW_SIZE + _NAME] = name
        self._rows[path * _ROW_SIZE + _DEPTH] = depth
        return path

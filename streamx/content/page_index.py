"""One pass over a page's records, which lists its texts and the elements that describe it.

A text's position is its number among the text nodes that are not blank, in document order.
"""

from __future__ import annotations

from typing import Any

from streamx.content import classifying
from streamx.core.base import buffer, lock, memory, utf8
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display, prose
from streamx.core.layout.int_stack import IntStack
from streamx.core.nodes import node as nodes
from streamx.core.nodes.node import Document, Node
from streamx.core.records import consumer, content, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer
from streamx.core.syntax import tags, text

_MOST_HEADINGS = 60
_MOST_BYTES = (1 << 31) - 1


class PageIndex(Consumer):
    """It refers to the document's records, so the document must not change afterwards."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.arena = self.document._arena
        self.top = self.document._index
        # By position: the text's record, its size in bytes, and the link around it or 0.
        self.text_nodes = IntStack()
        self.sizes = IntStack()
        self.links = IntStack()
        # By record: the position of the first text inside the node, and of the first one after it.
        self._blocks = (memory.new_block(), memory.new_block())
        self.starts = memory.resize_ints(self._blocks[0], self.arena.count)
        self.ends = memory.resize_ints(self._blocks[1], self.arena.count)
        self.headings = IntStack()
        self._metas = IntStack()
        self._scripts = IntStack()
        self._title = self._link = 0
        self._current = self.top
        self._decoded = buffer.with_room(256)
        with lock.HELD:
            consumer.feed(self, self.arena, self.top)
        self.ends[self.top] = self.text_nodes.size

    def _open(self, arena: Arena, element: int) -> bool:
        tag = display.tag_of(arena, element, True)
        self.starts[element] = self.ends[element] = self.text_nodes.size
        if tag == tags.META:
            self._metas.push(element)
        elif tag == tags.SCRIPT:
            self._scripts.push(element)
        if not arena.nodes[element].first or classifying.is_machinery(tag):
            return False
        if tag == tags.A:
            if not self._link and display.has_attribute(arena, element, b"href"):
                self._link = element
        elif tag == tags.TITLE:
            self._title = self._title or element
        elif display.box_of(tag) == boxes.HEADING:
            self.headings.push(element)
        self._current = element
        return True

    def _close(self) -> None:
        self.ends[self._current] = self.text_nodes.size
        if self._link == self._current:
            self._link = 0
        self._current = self.arena.nodes[self._current].parent

    def _leaf(self, arena: Arena, node: int) -> None:
        self.starts[node] = self.text_nodes.size
        size = self._size_of(arena, node)
        if size:
            self.text_nodes.push(node)
            self.sizes.push(min(size, _MOST_BYTES))
            self.links.push(self._link)
        self.ends[node] = self.text_nodes.size

    def _size_of(self, arena: Arena, node: int) -> int:
        data = arena.bytes_of(node)
        start = arena.nodes[node].start
        end = arena.end_of(node)
        while start < end and data[start] <= ord(" "):
            start += 1
        if start == end:
            return 0
        if text.is_plain(data, start, end, arena.nodes[node].form):
            return _collapsed_size(data, start, end)
        self._decoded.size = 0
        content.write_data(self._decoded, arena, node)
        return _collapsed_size(self._decoded.data, 0, self._decoded.size)

    def tag_of(self, node: int) -> int:
        if self.arena.nodes[node].kind != kinds.ELEMENT:
            return tags.UNKNOWN
        return display.tag_of(self.arena, node, True)

    def contains(self, outer: int, inner: int) -> bool:
        """Whether all the texts of `inner`, which must have some, are inside `outer`."""
        return self.starts[outer] <= self.starts[inner] and self.ends[inner] <= self.ends[outer]

    def has_words(self, node: int) -> bool:
        """Whether the node is a text that is not blank."""
        return prose.is_text(self.arena, node) and self.starts[node] < self.ends[node]

    def view(self, node: int) -> Any:
        """Return the `Node` for a record."""
        with lock.HELD:
            return nodes.view_of(self.arena, node)

    def record_of(self, node: Node | None) -> int:
        return 0 if node is None else node._index

    def span_of(self, node: Node | None) -> range:
        """Return the positions of the texts inside a node."""
        return range(self.starts[self.record_of(node)], self.ends[self.record_of(node)])

    def text_at(self, position: int) -> str:
        return content.data_of(self.arena, self.text_nodes.items[position]).strip()

    def texts(self) -> list[str]:
        with lock.HELD:
            return [self.text_at(position) for position in range(self.text_nodes.size)]

    def parent_at(self, position: int) -> Any:
        return self.view(self.arena.nodes[self.text_nodes.items[position]].parent)

    def title(self) -> str:
        with lock.HELD:
            return content.text_of(self.arena, self._title).strip() if self._title else ""

    def headings_of(self, first_level: int, last_level: int) -> list[Any]:
        """Return the first headings of these levels that have text."""
        found = []
        for at in range(self.headings.size):
            heading = self.headings.items[at]
            level = self.tag_of(heading) - tags.H1 + 1
            if first_level <= level <= last_level and self.starts[heading] < self.ends[heading]:
                found.append(self.view(heading))
                if len(found) == _MOST_HEADINGS:
                    break
        return found

    def metas(self, wanted: frozenset[str] | None) -> dict[str, str]:
        """Return the first content for each `meta` property or name, which is in lower case.

        `wanted` are the names to read, or None for all.
        """
        found: dict[str, str] = {}
        with lock.HELD:
            for at in range(self._metas.size):
                meta = self._metas.items[at]
                key = content.attribute_of(self.arena, meta, "property")
                key = (key or content.attribute_of(self.arena, meta, "name") or "").lower()
                if key and key not in found and (wanted is None or key in wanted):
                    value = content.attribute_of(self.arena, meta, "content")
                    if value:
                        found[key] = value
        return found

    def json_ld(self, shortest: int) -> list[str]:
        """Return the source of each JSON-LD script that has at least `shortest` bytes."""
        found = []
        with lock.HELD:
            for at in range(self._scripts.size):
                script = self._scripts.items[at]
                source = self.arena.nodes[script].first
                if source and self.arena.nodes[source].length >= shortest:
                    media_type = content.attribute_of(self.arena, script, "type")
                    if media_type is not None and "ld+json" in media_type.lower():
                        found.append(content.text_of(self.arena, script))
        return found


def _collapsed_size(data: Bytes, start: int, end: int) -> int:
    """Return the size that a span has once it is trimmed and its runs of white space collapse."""
    start = utf8.stripped_start(data, start, end)
    end = utf8.stripped_end(data, start, end)
    repeated = 0
    for at in range(start + 1, end):  # It has no branch, so that the C compiler can vectorise it.
        repeated += (data[at] <= ord(" ")) & (data[at - 1] <= ord(" "))
    return end - start - repeated


def size_of(text: str) -> int:
    """Measure a text in UTF-8 bytes, since one Chinese character says as much as three letters."""
    return len(text) if memory.is_ascii(text) else len(buffer.encode(text))

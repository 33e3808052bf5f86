"""A subtree's text as lines that know their place in it, for finding a page's main content."""

from __future__ import annotations

from collections.abc import Iterable

from streamx.core.base import lock
from streamx.core.layout import prose
from streamx.core.layout.line_layout import LineLayout
from streamx.core.nodes import access, writable
from streamx.core.nodes import node as nodes
from streamx.core.nodes.node import Document, Element, Node


class TextLine:
    """A paragraph, a heading, a list item, a table row, or the part of one between `<br>` tags."""

    text: str
    link_text: str  # The part of `text` that is in links.
    block: Element | Document  # The nearest block around it, or the root. A cell is no block.
    first: Node  # Its first text node that is not blank.
    last: Node

    def text_nodes(self) -> list[Node]:
        """Return the text nodes from `first` to `last`, including any that were left out."""
        self.first._acquire()
        try:
            arena = self.first._arena
            found = []
            node = self.first._index
            while node and node != self.last._index:
                if prose.is_text(arena, node):
                    found.append(nodes.view_of(arena, node))
                node = arena.following(node, 0)
            return [*found, self.last]
        finally:
            lock.release()


def lines_of(root: Node, without: Iterable[Node] = ()) -> list[TextLine]:
    """Return the lines of visible text inside `root`, leaving out the nodes in `without`."""
    left_out = list(without)
    root._acquire()
    try:
        arena = root._arena
        access.check_content(arena, root._index)
        layout = LineLayout(root._index)
        layout.lay_out(arena, root._index, writable.records_in(arena, left_out))
        layout.end_line(False)
        lines = []
        for text, link_text, block, first, last in layout.lines:
            line = TextLine.__new__(TextLine)
            line.text = text
            line.link_text = link_text
            line.block = nodes.view_of(arena, block)
            line.first = nodes.view_of(arena, first)
            line.last = nodes.view_of(arena, last)
            lines.append(line)
        return lines
    finally:
        lock.release()

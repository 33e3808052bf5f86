"""Compiled code that reads a document as events on records, with no object made for a node."""

from streamx.core.base import memory
from streamx.core.records import kinds
from streamx.core.records.arena import Arena


class Consumer:
    """Receives nodes in document order. It must not change a record, or keep its index."""

    def _open(self, arena: Arena, element: int) -> bool:
        """An element starts. Return False to be told neither of its content nor of its end."""
        return True

    def _leaf(self, arena: Arena, node: int) -> None:
        """A text or a CDATA section. Comments and the other childless nodes are not passed."""

    def _close(self) -> None:
        """The innermost open element ends."""

    def _take(self, is_last: bool) -> object:
        """Return the output that is final and has not been taken yet, or something false."""
        return None

    def _ignores(self, arena: Arena, element: int) -> bool:
        """Whether the element's tags make no difference. Then a late repair may move them."""
        return False


def feed(consumer: Consumer, arena: Arena, root: int) -> None:
    """Pass a finished node and its subtree to `consumer`."""
    if arena.nodes[root].kind == kinds.DOCUMENT:
        feed_content(consumer, arena, root)
    elif arena.nodes[root].kind in (kinds.TEXT, kinds.CDATA):
        consumer._leaf(arena, root)
    elif arena.nodes[root].kind == kinds.ELEMENT and consumer._open(arena, root):
        feed_content(consumer, arena, root)
        consumer._close()


def feed_content(consumer: Consumer, arena: Arena, root: int) -> None:
    """Pass all that is inside a finished node to `consumer`."""
    node = arena.nodes[root].first
    steps = 0
    while node:
        steps += 1
        if not steps & 0xFFF:
            memory.check_signals()
        if arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA):
            consumer._leaf(arena, node)
        elif arena.nodes[node].kind == kinds.ELEMENT and consumer._open(arena, node):
            if arena.nodes[node].first:
                node = arena.nodes[node].first
                continue
            consumer._close()
        while not arena.nodes[node].next and arena.nodes[node].parent != root:
            node = arena.nodes[node].parent
            consumer._close()
        node = arena.nodes[node].next

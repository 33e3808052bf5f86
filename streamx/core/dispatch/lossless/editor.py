"""What the HTML and XML editors share: the walk over a finished subtree."""

from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.dispatch.lossless.tag_edits import TagEditor
from streamx.core.records import kinds
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins


class Editor:
    """Takes the tree that handlers left, node by node, and writes it as the source with changes."""

    def __init__(self, arena: Arena, origins: Origins, document: int, splice: Splice) -> None:
        self._arena = arena
        self._origins = origins
        self._splice = splice
        self.path = Path(arena, origins, document)
        self._tags = TagEditor(arena, origins)
        self.is_stopped = False
        self.offered_at = 0  # Where the node begins that handlers were last given at the top level.

    def subtree(self, root: int, is_untouched: bool) -> None:
        """Write a finished node. If it `is_untouched`, no handler has had anything inside it."""
        arena = self._arena
        node = root
        while True:
            if arena.nodes[node].kind != kinds.ELEMENT:
                self._leaf(node)
            else:
                first = self._start_whole(node, is_untouched)
                if first:
                    node = first
                    continue
                if self.path.top.node == node:  # Otherwise it was written in one piece.
                    self.end(node)
            while node != root and not arena.nodes[node].next:
                node = arena.nodes[node].parent
                self.end(node)
            if node == root:
                break
            node = arena.nodes[node].next

    def may_fail_to_encode(self) -> bool:
        """Whether there has been new markup that an encoding might not be able to hold."""
        return self.path.has_made_non_ascii or self._tags.has_made_non_ascii

    def can_start(self, node: int, reads_text: bool) -> bool:
        """Whether the element's start tag can be written before its content is known."""
        raise NotImplementedError

    def start(self, node: int) -> None:
        raise NotImplementedError

    def end(self, node: int) -> None:
        raise NotImplementedError

    def _start_whole(self, node: int, is_untouched: bool) -> int:
        """Start a finished element. Return its first child that must be visited, or 0."""
        raise NotImplementedError

    def _leaf(self, node: int) -> None:
        raise NotImplementedError

    def flush(self) -> None:
        """Pass to the splice all that later nodes cannot change."""
        raise NotImplementedError

    def forget_written(self) -> None:
        """Let go of the source that has been passed. No node may be waiting to be written."""
        raise NotImplementedError

    def position(self) -> int:
        """Return the offset after the last token that was copied in source order."""
        raise NotImplementedError

    def skip_to(self, offset: int) -> None:
        """All the source from `position` to `offset` is dropped, so that it need not be kept."""
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

"""The front end for a source that is a parsed node. Handlers get a copy, and the node is kept."""

from streamx.core.frontends.front_end import FrontEnd
from streamx.core.records import flags, kinds, transfer
from streamx.core.records.arena import View


class ParsedTreeFrontEnd(FrontEnd):
    """An element becomes the root element of the new document."""

    def set_source(self, source: View) -> None:
        self._source: View | None = source
        info = self.arena.info
        info.encoding, info.quirks = source._arena.info.encoding, source._arena.info.quirks
        info.base_href = source._arena.info.base_href

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        pass

    def build(self) -> bool:
        source, self._source = self._source, None
        if source is None:
            return False
        if source._arena.nodes[source._index].kind != kinds.DOCUMENT:
            self._add_copy(source, source._index)
        else:
            self.arena.info.context = source._arena.info.context
            child = source._arena.nodes[source._index].first
            while child:
                self._add_copy(source, child)
                child = source._arena.nodes[child].next
        self.arena.nodes[self.document].flags &= ~flags.OPEN
        return True

    def _add_copy(self, source: View, original: int) -> None:
        arena = self.arena
        node = root = transfer.copy_tree(source._arena, original, arena, False)
        arena.link(self.document, root, 0)
        while node and arena.info.is_xml:  # The cursor knows HTML's elements by their names.
            arena.nodes[node].flags |= flags.MAY_MATCH
            node = arena.following(node, root)

    def line(self) -> int:
        return 0

"""Recording in `Origins` where each XML node stood. Only a lossless `rewrite` asks for it."""

from streamx.core.records import content, flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins


class XmlTracer:
    """The writer reports the nodes of a token, and the scanner then reports where it ends."""

    def __init__(self, arena: Arena, origins: Origins) -> None:
        self._arena = arena
        self._origins = origins
        self._opened = self._closed = self._leaf = 0
        self._entity_end = 0  # Of the reference whose entity is being read.
        self._entity_has_markup = False
        self.is_tag_rewritten = False

    def added(self, node: int, parent: int) -> None:
        origins = self._origins
        kind = self._arena.nodes[node].kind
        origins.add(node, parent, 0, origins.covered, origins.covered, 0)
        self._arena.nodes[node].flags |= flags.HAS_ORIGIN
        origins.has_doctype |= kind == kinds.DOCTYPE
        if self._entity_end:
            self._add_from_entity(node, parent, kind)
        elif kind != kinds.ELEMENT:
            self._leaf = node
        else:
            self._opened = node
            if self.is_tag_rewritten:
                origins.parsed_attributes[origins.covered] = content.attributes_of(
                    self._arena, node
                )
        self.is_tag_rewritten = False

    def _add_from_entity(self, node: int, parent: int, kind: int) -> None:
        rows = self._origins.rows
        rows[node].end = self._entity_end
        if kind != kinds.TEXT and not self._entity_has_markup:
            self._entity_has_markup = True
            text = self._arena.child_before(parent, node)
            if (
                self._arena.nodes[text].kind == kinds.TEXT
                and self._arena.nodes[text].flags & flags.HAS_ORIGIN
            ):
                rows[text].bits |= origin_bits.FROM_ENTITY
                rows[text].end = self._entity_end
        if self._entity_has_markup:
            rows[node].bits |= origin_bits.FROM_ENTITY

    def closed(self, node: int) -> None:
        self._closed = 0 if self._entity_end else node

    def enter_entity(self, end: int) -> None:
        self._entity_end = self._entity_end or self._arena.input.offset + end

    def end_token(self, after: int, parent: int, growing: int) -> None:
        """`growing` is the text that the token may be part of."""
        origins = self._origins
        begin, end = origins.covered, self._arena.input.offset + after
        leaf = self._leaf or growing
        if self._opened:
            origins.rows[self._opened].tag_end = end
            origins.close(self._opened, end, end)
            if self._closed:
                origins.rows[self._opened].bits |= origin_bits.COMPLETE_TAG
        elif self._closed:
            origins.close(self._closed, begin, end)
        elif leaf:
            origins.close(leaf, end, end)
        elif not self._entity_has_markup and self._arena.nodes[parent].flags & flags.KEEPS_CONTENT:
            origins.add_gap(begin, end, origin_bits.IGNORED, origins.rows[parent].id)
        origins.covered = end
        self._opened = self._closed = self._leaf = self._entity_end = 0
        self._entity_has_markup = False

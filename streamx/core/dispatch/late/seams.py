"""Joining the text in front of a huge table with the stray text that comes from inside it."""

from streamx.core.base import buffer, memory
from streamx.core.records import content, flags, kinds, transfer
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms

_SPACE = " \n\t\r\f"


class Seam:
    """The text in front of a huge table, which stray text inside the table keeps adding to.

    Each piece is offered when it comes. What is kept of the pieces is joined into one node, with
    the white space between them that `trim` or `ignore_blanks` took for an end.
    """

    def __init__(self, arena: Arena, table: int, trims: bool) -> None:
        self._arena = arena
        self.table = table
        self._trims = trims
        self._joined = 0
        self._has_words = False
        self._gap = ""
        self._piece = ""

    def before_offer(self, node: int) -> None:
        self._piece = content.data_of(self._arena, node)
        if self._gap and not self._trims:
            self._piece = self._gap + self._piece
            self._gap = ""
            content.set_data(self._arena, node, self._piece)

    def after_offer(self, first: int, end: int, stays: bool) -> None:
        """The piece became the nodes from `first` up to `end`, which either stay or are written."""
        arena = self._arena
        is_text = first != end and arena.nodes[first].kind == kinds.TEXT
        kept = first if is_text and arena.nodes[first].next == end else 0
        words = self._piece.strip(_SPACE)
        if not kept:
            self._gap += "" if words else self._piece
            return
        if self._trims and self._has_words:
            lead = self._piece[: self._piece.index(words)]
            content.set_data(arena, kept, self._gap + lead + content.data_of(arena, kept))
        self._has_words |= arena.nodes[kept].length > 0
        self._gap = self._piece[len(self._piece.rstrip(_SPACE)) :] if self._trims else ""
        if self._joined:
            data = buffer.encode(content.data_of(arena, kept))
            arena.extend_text(self._joined, memory.pointer(data), 0, len(data), forms.LITERAL)
            arena.nodes[self._joined].flags |= arena.nodes[kept].flags & flags.EDITED
            arena.nodes[self._joined].flags &= ~flags.HAS_ORIGIN
            transfer.release(arena, kept)
        elif stays:
            self._joined = kept

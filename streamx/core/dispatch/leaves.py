"""Offering texts, comments and the other childless nodes."""

from streamx.core.base import buffer, memory
from streamx.core.base.options import Options
from streamx.core.dispatch.program import Program, Step
from streamx.core.records import content, flags, kinds, transfer
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, tags

_SPACE = " \n\t\r\f"


class Leaves:
    """Applies `trim` and `ignore_blanks`, and picks the handlers."""

    def set_up(self, arena: Arena, program: Program, options: Options) -> None:
        self._arena = arena
        self._program = program
        self.trims = options.trim
        self._ignores_blanks = options.ignore_blanks
        changes_data = self.trims or self._ignores_blanks
        self.ignores_text = not (changes_data or self._program.text or self._program.source)
        self._ignores_others = not (changes_data or self._program.has_leaf_steps)

    def is_idle_for(self, node: int) -> bool:
        is_text = self._arena.nodes[node].kind == kinds.TEXT
        return self.ignores_text if is_text else self._ignores_others

    def prepare(self, node: int) -> bool:
        """Return False if the node is to be ignored."""
        kind = self._arena.nodes[node].kind
        if self._ignores_blanks and kind == kinds.TEXT and content.is_blank(self._arena, node):
            return False
        if self.trims and kind != kinds.DOCTYPE:
            content.trim(self._arena, node)
        return True

    def steps_for(self, node: int) -> tuple[Step, ...]:
        nodes = self._arena.nodes
        kind = nodes[node].kind
        if kind == kinds.TEXT:
            is_source = nodes[nodes[node].parent].name in (tags.SCRIPT, tags.STYLE)
            return self._program.source if is_source else self._program.text
        if kind == kinds.COMMENT:
            return self._program.comment
        if kind == kinds.CDATA:
            return self._program.cdata
        return self._program.doctype if kind == kinds.DOCTYPE else self._program.instruction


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

    def after_offer(self, kept: int, stays: bool) -> None:
        """`kept` is the text that the piece became, or 0. Unless it `stays`, it is written."""
        arena = self._arena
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
            transfer.release(arena, kept)
        elif stays:
            self._joined = kept

"""Waiting out a huge table's window as bytes, which take far less memory than its nodes.

If a quick search of those bytes finds nothing that could repair or end the table, waiting any
longer would change nothing. Otherwise the nodes are built and held, as for any other element.
"""

from streamx.core.base import memory
from streamx.core.records import flags
from streamx.core.syntax import tags
from streamx.core.syntax.skimming import PageTags, Strays
from streamx.core.tree import modes, waiting
from streamx.core.tree.state import TreeState

WORTHWHILE = 1 << 18  # A table is skimmed once it has been waited for over this many bytes.
_MARGIN = 1 << 14  # For the token that ends the window, and what the searches leave undecided.


class WindowSkim:
    def set_up(self, tree: TreeState, opened_at: int) -> None:
        self._tree = tree
        self._opened_at = opened_at
        self.position = tree.arena.input.offset + tree.token.position
        self._strays = Strays.__new__(Strays)
        self._strays.start()
        self._page_tags = PageTags.__new__(PageTags)
        self._page_tags.start()

    def needs_more(self) -> bool:
        """Search the input that has come. If that completes a clear window, settle the table."""
        source = self._tree.arena.input
        chunk = memory.to_bytes(source.data, self.position - source.offset, source.size)
        self.position += len(chunk)
        self._strays.feed(chunk)
        self._page_tags.feed(chunk)
        if self._strays.last >= 0 or self._strays.has_table_tag() or self._page_tags.has_any():
            return False
        if self.position < self._opened_at + self._tree.window + _MARGIN:
            return True
        waiting.expire_before(self._tree, self._opened_at + 1, True)
        return False


def skim_for(tree: TreeState) -> WindowSkim | None:
    """Return None unless the parser is in a cell of a table that has long been waited for."""
    stack = tree.stack
    table = stack.named[tags.TABLE]
    opened_at = stack.entries[table].opened_at
    if tree.mode != modes.IN_CELL or not table or tree.now - opened_at < WORTHWHILE:
        return None
    is_awaited = tree.arena.nodes[stack.entries[table].node].flags & flags.UNSETTLED != 0
    if not is_awaited or tree.awaited_repair or tree.diagnostics is not None:
        return None
    if stack.selects or stack.named[tags.TEMPLATE]:
        return None
    skim = WindowSkim.__new__(WindowSkim)
    skim.set_up(tree, opened_at)
    return skim

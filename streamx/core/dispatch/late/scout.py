"""A parse that keeps nothing, and only notes the repairs that come after the window."""

from streamx.core.base import limits, memory
from streamx.core.base.options import Options
from streamx.core.dispatch.program import Program
from streamx.core.frontends import choice
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.nodes import splice
from streamx.core.records import flags, foresight, kinds, transfer
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.records.follower import Follower
from streamx.core.syntax import tags

_NO_FRONT_END = FrontEnd.__new__(FrontEnd)
_LEAST_GARBAGE = 1 << 18
_MOST_TABLES = 16  # Each is checked after every few kilobytes.


class Scout(Follower):
    """`repairs` has, by the offset of an element's start tag, the offset of its last repair.

    Content that moves out of a table counts only if the program could notice it.
    """

    def set_up(self, options: Options, program: Program, notices_any_stray: bool) -> None:
        self.follow_nothing()
        self.active = True
        self._flags_block = memory.new_block()
        self.flags_by_name = memory.resize_ints(self._flags_block, tags.COUNT)
        for name in range(tags.COUNT):
            self.flags_by_name[name] = program.flags_by_name[name] & ~flags.READ_CONTENT
        self.content_flags = 0
        self.notices_any_stray = notices_any_stray
        self._window = options.window
        self.repairs: dict[int, int] = {}
        self._tables: dict[int, int] = {}  # Those with stray elements, and where each one starts.
        self._last_stray = 0
        self._sweep_at = _LEAST_GARBAGE
        self.info = DocumentInfo()
        self._arena = Arena(self.info, 64)
        self._document = splice.new_document(self._arena)
        self._arena.nodes[self._document].flags &= ~flags.READ_CONTENT
        options = options.replace(window=limits.FOR_EVER, on_error=None, strict=False)
        self._front_end = choice.new_front_end(self._arena, self._document, self, options)

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        self._front_end.push(chunk, is_text, final)

    def build(self) -> bool:
        """Parse a few kilobytes. Return False if nothing that was pushed is left."""
        memory.check_signals()
        has_more = self._front_end.build()
        if self._tables:
            self._check_strays()
        if self._arena.held > self._sweep_at:
            self._free_closed_nodes()
            self._sweep_at = 2 * self._arena.held + _LEAST_GARBAGE
        self._arena.compact()
        return has_more

    def position(self) -> int:
        return self._front_end.position()

    def close(self) -> None:
        self._check_strays()
        self._front_end.let_go()
        self._front_end = _NO_FRONT_END  # It refers to its follower.

    def note_repair(self, opened_at: int, now: int) -> None:
        if opened_at == foresight.SELECTS:  # Filling a `selectedcontent` may free a table in it.
            self._count_every_stray()
        if opened_at == foresight.SELECTS or now - opened_at > self._window:
            self.repairs[opened_at] = max(now, self.repairs.get(opened_at, 0))

    def note_stray(self, table: int, is_element: bool, opened_at: int, now: int) -> None:
        if len(self._tables) > _MOST_TABLES:
            self._count_every_stray()
        if self.notices_any_stray:
            self.note_repair(opened_at, now)
        elif is_element and now - opened_at > self._window:
            if table not in self._tables:
                self._check_strays()
                self._tables[table] = opened_at
                self._arena.nodes[table].flags |= flags.VISITED  # So that the parser keeps it.
                self._take_nodes_before(table)
            self._last_stray = now

    def _count_every_stray(self) -> None:
        self.notices_any_stray = True
        self.repairs |= dict.fromkeys(self._tables.values(), limits.FOR_EVER)
        self._tables.clear()

    def _check_strays(self) -> None:
        for table in reversed(list(self._tables)):  # An inner one may be freed with a stray.
            if self._take_nodes_before(table):
                self.note_repair(self._tables[table], self._last_stray)
            if not self._arena.nodes[table].flags & flags.OPEN:
                del self._tables[table]

    def _take_nodes_before(self, table: int) -> bool:
        """Free the table's closed earlier siblings. Return whether any sibling was needed."""
        arena = self._arena
        is_needed = False
        node = arena.nodes[arena.nodes[table].parent].first
        while node and node != table:
            following = arena.nodes[node].next
            bits = arena.nodes[node].flags
            is_element = arena.nodes[node].kind == kinds.ELEMENT
            is_needed |= (
                is_element
                and bits & (flags.MAY_MATCH | flags.NO_MATCH_INSIDE) != flags.NO_MATCH_INSIDE
            )
            if self._is_finished(node):
                transfer.release(arena, node)
            node = following
        return is_needed

    def _is_finished(self, node: int) -> bool:
        bits = self._arena.nodes[node].flags
        may_hold_open_nodes = bits & flags.STRADDLING != 0 and self._arena.nodes[node].first != 0
        return not (may_hold_open_nodes or bits & (flags.OPEN | flags.UNSETTLED))

    def _free_closed_nodes(self) -> None:
        arena = self._arena
        node = arena.nodes[self._document].first
        while node:
            if self._is_finished(node):
                following = arena.after(node, self._document)
                transfer.release(arena, node)
                node = following
            elif arena.nodes[node].name == tags.SELECT and foresight.SELECTS in self.repairs:
                # Until it ends, the parser fills its `selectedcontent`, even in a closed element.
                node = arena.after(node, self._document)
            else:
                node = arena.following(node, self._document)

"""Mirroring a `select`'s chosen option in each of its `selectedcontent` elements.

https://html.spec.whatwg.org/multipage/form-elements.html#the-selectedcontent-element
"""

from collections.abc import Callable

from streamx.core.base import patterns
from streamx.core.base.errors import LateRepairError
from streamx.core.records import content, flags, foresight, origin_bits, transfer
from streamx.core.records.arena import Arena

_ABOVE_ONE = patterns.lazy(r"[ \n\t\r\f]*\+?0*([2-9]|[1-9][0-9])")


class Select:
    """One open `select`."""

    def __init__(
        self, arena: Arena, node: int, enabled: bool, window: int, charge: Callable[[int], None]
    ) -> None:
        self._arena = arena
        self._charge = charge
        self._window = window
        self.node = node
        self.enabled = enabled and content.attribute_of(arena, node, "multiple") is None
        self._needs_default = not _ABOVE_ONE.match(content.attribute_of(arena, node, "size") or "")
        self.option = 0  # The chosen option, while it is open.
        self._chosen = 0  # A private copy of it, once it is closed; -1 if that was too late.
        self._line = 0  # Of an option that came too late.
        self.mirrors: list[int] = []  # Those that the cursor still waits for.
        self.last_mirror = 0  # The only one that can be open.
        self._has_settled_mirror = False
        self.mirror_opened_at = 0

    def add_option(self, node: int, in_disabled_group: bool) -> None:
        arena = self._arena
        if content.attribute_of(arena, node, "selected") is None and (
            not self._needs_default
            or in_disabled_group
            or content.attribute_of(arena, node, "disabled") is not None
        ):
            return
        self._needs_default = False
        self.option = node
        # It is copied when it closes, and no handler may have changed it by then.
        arena.nodes[node].flags |= flags.UNSETTLED | flags.READ_CONTENT

    def close_option(self) -> None:
        self._forget_chosen()
        is_visited = self._arena.nodes[self.option].flags & flags.VISITED
        if is_visited or self._has_settled_mirror:
            self._line = self._arena.line_of(self.option)
        if self._has_settled_mirror:
            raise self._too_late()
        self._chosen = -1 if is_visited else self._copy(self.option)
        self.option = 0
        for mirror in self.mirrors:
            self._reflect(mirror)

    def add_mirror(self, node: int, offset: int) -> None:
        if not self.mirrors:
            self.mirror_opened_at = offset
        self.mirrors.append(node)
        self.last_mirror = node
        self._arena.note_match_inside(node)
        self._arena.nodes[node].flags |= flags.UNSETTLED
        if self._chosen:
            self._reflect(node)

    def _reflect(self, mirror: int) -> None:
        arena = self._arena
        if self._chosen < 0:
            raise self._too_late()
        if arena.origins is not None:
            arena.origins.rows[mirror].bits |= origin_bits.OPAQUE
        while arena.nodes[mirror].first:
            if arena.nodes[mirror].flags & flags.OPEN:
                arena.unlink(arena.nodes[mirror].first)  # The stack may still point into it.
            else:
                transfer.release(arena, arena.nodes[mirror].first)
        copy = self._copy(self._chosen)
        arena.move_children(copy, mirror, 0)
        arena.free(copy)

    def _copy(self, node: int) -> int:
        """Selects nested through templates would double the tree at each level."""
        held = self._arena.held
        copy = transfer.copy_tree(self._arena, node, self._arena, False)
        self._charge(self._arena.held - held)
        return copy

    def _too_late(self) -> LateRepairError:
        return foresight.too_late(
            self._arena.info.foresight is not None,
            f"The chosen option at line {self._line} must be copied into "
            "its <selectedcontent>, and handlers have passed one of the two.",
            self._window,
        )

    def settle_mirrors(self) -> None:
        for mirror in self.mirrors:
            self._arena.nodes[mirror].flags &= ~flags.UNSETTLED
            self._has_settled_mirror = True
        self.mirrors.clear()
        self.last_mirror = 0

    def close(self) -> None:
        self.settle_mirrors()
        self._forget_chosen()

    def _forget_chosen(self) -> None:
        if self._chosen > 0:
            transfer.release(self._arena, self._chosen)

"""Mirroring a `select`'s chosen option in its `selectedcontent`.

https://html.spec.whatwg.org/multipage/form-elements.html#the-selectedcontent-element
"""

from streamx.base import patterns
from streamx.base.errors import LateRepairError
from streamx.base.limits import late_repair_advice
from streamx.store import content, flags, transfer
from streamx.store.store import Store

_ABOVE_ONE = patterns.lazy(r"[ \n\t\r\f]*\+?0*([2-9]|[1-9][0-9])")


class Select:
    """One open `select`."""

    def __init__(self, store: Store, node: int, enabled: bool, window: int) -> None:
        self._store = store
        self._window = window
        self.node = node
        self.enabled = enabled and content.attribute_of(store, node, "multiple") is None
        self._needs_default = not _ABOVE_ONE.match(content.attribute_of(store, node, "size") or "")
        self.option = 0  # The chosen option, while it is open.
        self._chosen = 0  # A private copy of it, once it is closed; -1 if that was too late.
        self._line = 0  # Of an option that came too late.
        self.mirror = 0
        self.has_mirror = False
        self.mirror_opened_at = 0

    def add_option(self, node: int, in_disabled_group: bool) -> None:
        store = self._store
        if content.attribute_of(store, node, "selected") is None and (
            not self._needs_default
            or in_disabled_group
            or content.attribute_of(store, node, "disabled") is not None
        ):
            return
        self._needs_default = False
        self.option = node
        # It is copied when it closes, and no handler may have changed it by then.
        store.nodes[node].flags |= flags.UNSETTLED | flags.WANTED

    def close_option(self) -> None:
        self._forget_chosen()
        if self._store.nodes[self.option].flags & flags.VISITED or (
            self.has_mirror and not self.mirror
        ):
            self._line = self._store.line_of(self.option)
        if not self._store.nodes[self.option].flags & flags.VISITED:
            self._chosen = transfer.copy_tree(self._store, self.option, self._store, False)
        else:
            self._chosen = -1
        self.option = 0
        self._reflect()

    def add_mirror(self, node: int, enabled: bool, offset: int) -> None:
        """Only the first `selectedcontent` counts."""
        if self.has_mirror:
            return
        self.has_mirror = True
        self.enabled = enabled
        if enabled:
            self.mirror = node
            self._store.disturb(node)
            self.mirror_opened_at = offset
            self._store.nodes[node].flags |= flags.UNSETTLED
            self._reflect()

    def _reflect(self) -> None:
        store = self._store
        if not (self._chosen and self.has_mirror and self.enabled):
            return
        if self._chosen < 0 or not self.mirror:
            raise LateRepairError(
                f"The chosen option at line {self._line} must be copied into "
                "its <selectedcontent>, and handlers have passed one of the two. "
                + late_repair_advice(self._window)
            )
        while store.nodes[self.mirror].first:
            if store.nodes[self.mirror].flags & flags.OPEN:
                store.unlink(store.nodes[self.mirror].first)  # The stack may still point into it.
            else:
                transfer.release(store, store.nodes[self.mirror].first)
        copy = transfer.copy_tree(store, self._chosen, store, False)
        store.move_children(copy, self.mirror, 0)
        store.free(copy)

    def settle_mirror(self) -> None:
        if self.mirror:
            self._store.nodes[self.mirror].flags &= ~flags.UNSETTLED
            self.mirror = 0

    def close(self) -> None:
        self.settle_mirror()
        self._forget_chosen()

    def _forget_chosen(self) -> None:
        if self._chosen > 0:
            transfer.release(self._store, self._chosen)

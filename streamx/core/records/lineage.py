"""What a kept node remembers of its ancestors: their start tags, and nothing of the page."""

from __future__ import annotations

from streamx.core.base import memory
from streamx.core.records import flags
from streamx.core.records.store import Store


class Lineage:
    """One ancestor. All nodes kept from inside it share this object."""

    def __init__(self) -> None:
        self.seen = False

    def describe(self, store: Store, node: int, outer: Lineage | None) -> None:
        self.outer = (outer,)  # Python frees nested tuples without recursing.
        self.kind = store.nodes[node].kind
        self.name = store.nodes[node].name
        self.form = store.nodes[node].form
        self.bits = store.nodes[node].flags & flags.INTRINSIC
        self.line = store.line_of(node)
        self.span = memory.to_bytes(
            store.bytes_of(node), store.nodes[node].start, store.end_of(node)
        )


def lineage_of(store: Store, node: int) -> Lineage | None:
    if store.nodes[node].flags & flags.HAS_LINEAGE:
        return _known(store, node)
    missing = []
    while node and not store.nodes[node].flags & flags.HAS_LINEAGE:
        missing.append(node)
        node = store.nodes[node].parent
    lineage = _known(store, node)
    while missing:
        node = missing.pop()
        outer = lineage
        lineage = Lineage()
        lineage.describe(store, node, outer)
        _remember(store, node, lineage)
    return lineage


def _known(store: Store, node: int) -> Lineage | None:
    return store.lineages.get(node) if store.lineages is not None else None


def _remember(store: Store, node: int, lineage: Lineage) -> None:
    if store.lineages is None:
        store.lineages = {}
    store.lineages[node] = lineage
    store.nodes[node].flags |= flags.HAS_LINEAGE


def forget(store: Store, node: int) -> None:
    if store.lineages is not None:
        store.lineages.pop(node, None)
    store.nodes[node].flags &= ~flags.HAS_LINEAGE


def was_seen(store: Store, node: int) -> bool:
    """Whether a user has reached this unfinished node as an ancestor."""
    lineage = _known(store, node)
    return store.nodes[node].flags & flags.SEEN != 0 or (lineage is not None and lineage.seen)


def pass_on(store: Store, node: int, heir: int) -> None:
    """Tell the nodes kept from inside `node` that they now stand in `heir`, as it is now."""
    lineage = _known(store, node)
    if lineage is not None:
        forget(store, node)
        lineage.describe(store, heir, lineage_of(store, store.nodes[heir].parent))
        _remember(store, heir, lineage)


def parent_of(store: Store, node: int) -> int:
    """Return the node's parent. Above a kept branch, that is a childless stand-in."""
    if store.nodes[node].flags & flags.CUT:
        lineage: Lineage = store.outer
        bits = lineage.bits | flags.PARTIAL | (flags.CUT if lineage.outer[0] is not None else 0)
        span = memory.pointer(lineage.span)
        size = len(lineage.span)
        shell = store.new_from(lineage.kind, lineage.name, bits, span, 0, size, lineage.form)
        store.nodes[shell].line = lineage.line
        store.link(shell, node, 0)
        store.nodes[node].flags &= ~flags.CUT
        store.outer = lineage.outer[0]
        lineage.seen = True
    parent = store.nodes[node].parent
    while store.nodes[parent].flags & flags.UNWRAPPED:
        parent = store.nodes[parent].parent
    return parent


def reach_parent(store: Store, node: int) -> int:
    """As `parent_of`, for a user: a later repair must not change what they saw."""
    parent = parent_of(store, node)
    if store.nodes[parent].flags & flags.PARTIAL:
        store.nodes[parent].flags |= flags.SEEN
    return parent

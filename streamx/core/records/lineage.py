"""The ancestors of a node that a user keeps. Only their start tags are stored."""

from __future__ import annotations

from streamx.core.base import memory
from streamx.core.records import flags
from streamx.core.records.arena import Arena


class Lineage:
    """One ancestor. All nodes kept from inside it share this object."""

    def __init__(self) -> None:
        self.seen = False

    def describe(self, arena: Arena, node: int, outer: Lineage | None) -> None:
        self.outer = (outer,)  # Python frees nested tuples without recursing.
        self.kind = arena.nodes[node].kind
        self.name = arena.nodes[node].name
        self.form = arena.nodes[node].form
        self.bits = arena.nodes[node].flags & flags.INTRINSIC
        self.line = arena.line_of(node)
        self.span = memory.to_bytes(
            arena.bytes_of(node), arena.nodes[node].start, arena.end_of(node)
        )


def lineage_of(arena: Arena, node: int) -> Lineage | None:
    if arena.nodes[node].flags & flags.HAS_LINEAGE:
        return _known(arena, node)
    missing = []
    while node and not arena.nodes[node].flags & flags.HAS_LINEAGE:
        missing.append(node)
        node = arena.nodes[node].parent
    lineage = _known(arena, node)
    while missing:
        node = missing.pop()
        outer = lineage
        lineage = Lineage()
        lineage.describe(arena, node, outer)
        _remember(arena, node, lineage)
    return lineage


def _known(arena: Arena, node: int) -> Lineage | None:
    return arena.lineages.get(node) if arena.lineages is not None else None


def _remember(arena: Arena, node: int, lineage: Lineage) -> None:
    if arena.lineages is None:
        arena.lineages = {}
    arena.lineages[node] = lineage
    arena.nodes[node].flags |= flags.HAS_LINEAGE


def forget(arena: Arena, node: int) -> None:
    if arena.lineages is not None:
        arena.lineages.pop(node, None)
    arena.nodes[node].flags &= ~flags.HAS_LINEAGE


def was_seen(arena: Arena, node: int) -> bool:
    """Whether a user has reached this unfinished node as an ancestor."""
    lineage = _known(arena, node)
    return arena.nodes[node].flags & flags.READ_AS_ANCESTOR != 0 or (
        lineage is not None and lineage.seen
    )


def pass_on(arena: Arena, node: int, heir: int) -> None:
    """Make `heir`, in its current state, the ancestor of the nodes kept from inside `node`."""
    lineage = _known(arena, node)
    if lineage is not None:
        forget(arena, node)
        lineage.describe(arena, heir, lineage_of(arena, arena.nodes[heir].parent))
        _remember(arena, heir, lineage)


def parent_of(arena: Arena, node: int) -> int:
    """Return the node's parent. Above a kept branch, that is a childless stand-in."""
    if arena.nodes[node].flags & flags.CUT:
        lineage: Lineage = arena.outer
        bits = lineage.bits | flags.PARTIAL | (flags.CUT if lineage.outer[0] is not None else 0)
        span = memory.pointer(lineage.span)
        size = len(lineage.span)
        shell = arena.new_from(lineage.kind, lineage.name, bits, span, 0, size, lineage.form)
        arena.nodes[shell].line = lineage.line
        arena.link(shell, node, 0)
        arena.nodes[node].flags &= ~flags.CUT
        arena.outer = lineage.outer[0]
        lineage.seen = True
    parent = arena.nodes[node].parent
    while arena.nodes[parent].flags & flags.UNWRAPPED:
        parent = arena.nodes[parent].parent
    return parent


def reach_parent(arena: Arena, node: int) -> int:
    """As `parent_of`, and note that a user saw the parent, so that a late repair can tell."""
    parent = parent_of(arena, node)
    if arena.nodes[parent].flags & flags.PARTIAL:
        arena.nodes[parent].flags |= flags.READ_AS_ANCESTOR
    return parent

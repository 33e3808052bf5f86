"""Unwrapping nested elements one by one, without moving the innermost children at every level.

An element with many children stays as a shell around them until its parent is complete. The shell
then becomes the parent, so that only the smaller share of the children moves.
"""

from streamx.core.base import memory
from streamx.core.records import flags, lineage, transfer
from streamx.core.records.arena import Arena, View

_MANY = 64


def unwrap(arena: Arena, view: View, may_wait: bool) -> None:
    """Put an element's children in its place. With `may_wait`, `merge_shells` must follow."""
    node = view._index
    parent = arena.nodes[node].parent
    if may_wait and _has_many_children(arena, node):
        empty = arena.clone(node)
        arena.nodes[node].view = memory.no_handle()
        view._point_at(arena, empty)
        transfer.orphan(arena, empty)
        arena.nodes[node].flags |= flags.UNWRAPPED | flags.PARTIAL
        arena.nodes[parent].flags |= flags.HAS_SHELLS
    else:
        arena.move_children(node, parent, node)
        transfer.orphan(arena, node)


def _has_many_children(arena: Arena, node: int) -> bool:
    child = arena.nodes[node].first
    count = 0
    while child and count < _MANY:
        child = arena.nodes[child].next
        count += 1
    return child != 0


def merge_shells(arena: Arena, node: int) -> int:
    """Remove the shells among a complete element's children. Return the element's new record."""
    arena.nodes[node].flags &= ~flags.HAS_SHELLS
    shell = 0
    child = arena.nodes[node].first
    while child:
        is_shell = arena.nodes[child].flags & flags.UNWRAPPED != 0
        if is_shell and (not shell or _has_fewer_children(arena, shell, child)):
            shell = child
        child = arena.nodes[child].next
    if shell:
        remove_shells(arena, node, shell)
        _swap_with_parent(arena, shell, node)
    return shell or node


def remove_shells(arena: Arena, node: int, spared: int) -> None:
    child = arena.nodes[node].first
    while child:
        following = arena.nodes[child].next
        if arena.nodes[child].flags & flags.UNWRAPPED and child != spared:
            arena.move_children(child, node, child)
            transfer.release(arena, child)
        child = following


def _has_fewer_children(arena: Arena, node: int, other: int) -> bool:
    node = arena.nodes[node].first
    other = arena.nodes[other].first
    while node and other:
        node = arena.nodes[node].next
        other = arena.nodes[other].next
    return other != 0


def _swap_with_parent(arena: Arena, shell: int, node: int) -> None:
    before = arena.nodes[shell].first
    while arena.nodes[node].first:
        child = arena.nodes[node].first
        arena.unlink(child)
        if child == shell:
            before = 0
        else:
            arena.link(shell, child, before)
    arena.link(arena.nodes[node].parent, shell, node)
    arena.unlink(node)
    lineage.forget(arena, shell)
    lineage.forget(arena, node)
    nodes = arena.nodes
    arena.held += nodes[node].length - nodes[shell].length
    nodes[shell].name = nodes[node].name
    nodes[shell].form = nodes[node].form
    nodes[shell].flags = nodes[node].flags
    nodes[shell].line = nodes[node].line
    nodes[shell].start = nodes[node].start
    nodes[shell].length = nodes[node].length
    if arena.origins is not None and nodes[node].flags & flags.HAS_ORIGIN:
        arena.origins.move(node, shell)
    if not nodes[node].flags & flags.OWNED:
        arena.own_span(shell)  # `release_input` would not look for it in an old record.
    view: View | None = memory.target(nodes[node].view)
    if view is not None:
        view._point_at(arena, shell)
        nodes[node].view = memory.no_handle()
    arena.free(node)

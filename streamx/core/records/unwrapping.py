"""Unwrapping nested elements one by one, without moving the innermost children at every level.

An element with many children stays as a shell around them until its parent is complete. The shell
then becomes the parent, so that only the smaller share of the children moves.
"""

from streamx.core.base import memory
from streamx.core.records import flags, lineage, transfer
from streamx.core.records.store import Store, View

_MANY = 64


def unwrap(store: Store, view: View, may_wait: bool) -> None:
    """Put an element's children in its place. With `may_wait`, `merge_shells` must follow."""
    node = view._index
    parent = store.nodes[node].parent
    if may_wait and _has_many_children(store, node):
        empty = store.clone(node)
        store.nodes[node].view = memory.no_handle()
        view._point_at(store, empty)
        transfer.orphan(store, empty)
        store.nodes[node].flags |= flags.UNWRAPPED | flags.PARTIAL
        store.nodes[parent].flags |= flags.HAS_SHELLS
    else:
        store.move_children(node, parent, node)
        transfer.orphan(store, node)


def _has_many_children(store: Store, node: int) -> bool:
    child = store.nodes[node].first
    count = 0
    while child and count < _MANY:
        child = store.nodes[child].next
        count += 1
    return child != 0


def merge_shells(store: Store, node: int) -> int:
    """Remove the shells among a complete element's children. Return the element's new record."""
    store.nodes[node].flags &= ~flags.HAS_SHELLS
    shell = 0
    child = store.nodes[node].first
    while child:
        is_shell = store.nodes[child].flags & flags.UNWRAPPED != 0
        if is_shell and (not shell or _has_fewer_children(store, shell, child)):
            shell = child
        child = store.nodes[child].next
    if shell:
        remove_shells(store, node, shell)
        _swap_with_parent(store, shell, node)
    return shell or node


def remove_shells(store: Store, node: int, spared: int) -> None:
    child = store.nodes[node].first
    while child:
        following = store.nodes[child].next
        if store.nodes[child].flags & flags.UNWRAPPED and child != spared:
            store.move_children(child, node, child)
            transfer.release(store, child)
        child = following


def _has_fewer_children(store: Store, node: int, other: int) -> bool:
    node = store.nodes[node].first
    other = store.nodes[other].first
    while node and other:
        node = store.nodes[node].next
        other = store.nodes[other].next
    return other != 0


def _swap_with_parent(store: Store, shell: int, node: int) -> None:
    before = store.nodes[shell].first
    while store.nodes[node].first:
        child = store.nodes[node].first
        store.unlink(child)
        if child == shell:
            before = 0
        else:
            store.link(shell, child, before)
    store.link(store.nodes[node].parent, shell, node)
    store.unlink(node)
    lineage.forget(store, shell)
    lineage.forget(store, node)
    nodes = store.nodes
    store.held += nodes[node].length - nodes[shell].length
    nodes[shell].name = nodes[node].name
    nodes[shell].form = nodes[node].form
    nodes[shell].flags = nodes[node].flags
    nodes[shell].line = nodes[node].line
    nodes[shell].start = nodes[node].start
    nodes[shell].length = nodes[node].length
    if not nodes[node].flags & flags.OWNED:
        store.own_span(shell)  # `release_input` would not look for it in an old record.
    view: View | None = memory.target(nodes[node].view)
    if view is not None:
        view._point_at(store, shell)
        nodes[node].view = memory.no_handle()
    store.free(node)

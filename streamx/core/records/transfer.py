"""Copying, moving and freeing subtrees. A node that a user still holds is never freed.

It moves, with its subtree, to a small store of its own, and the user's object follows it.
"""

from streamx.core.base import memory
from streamx.core.records import flags, lineage
from streamx.core.records.store import Store, View


def copy_tree(source: Store, root: int, target: Store, with_views: bool) -> int:
    """Return a detached copy in `target`. An element without its content is copied alone."""
    top = copy = copy_record(source, root, target, with_views)
    if source.nodes[root].flags & flags.PARTIAL:
        target.nodes[top].flags |= flags.PARTIAL
        return top
    node = root
    while True:
        if source.nodes[node].first:
            node = source.nodes[node].first
            parent = copy
        else:
            while node != root and not source.nodes[node].next:
                node = source.nodes[node].parent
                copy = target.nodes[copy].parent
            if node == root:
                return top
            node = source.nodes[node].next
            parent = target.nodes[copy].parent
        copy = copy_record(source, node, target, with_views)
        target.link(parent, copy, 0)


def copy_record(source: Store, node: int, target: Store, with_views: bool) -> int:
    if source is target:
        return source.clone(node)
    copy = target.new_from(
        source.nodes[node].kind,
        source.nodes[node].name,
        source.nodes[node].flags & flags.INTRINSIC,
        source.bytes_of(node),
        source.nodes[node].start,
        source.end_of(node),
        source.nodes[node].form,
    )
    target.nodes[copy].line = source.line_of(node)
    view: View | None = memory.target(source.nodes[node].view) if with_views else None
    if view is not None:
        source.nodes[node].view = memory.no_handle()
        view._point_at(target, copy)
    return copy


def move_tree(source: Store, root: int, target: Store) -> int:
    """Return the subtree, detached, in `target`."""
    if source is target:
        source.unlink(root)
        source.nodes[root].flags &= ~(flags.ORPHAN | flags.CUT)
        return root
    moved = copy_tree(source, root, target, True)
    release(source, root)
    return moved


def release(store: Store, root: int) -> None:
    """Take a subtree out of the store for good."""
    node = store.free_until_viewed(root, root)
    while node:
        _evacuate(store, node)
        node = store.free_until_viewed(node, root)


def release_later(store: Store, root: int) -> None:
    """Unlink a subtree that still knows its parent, until `release_passed`.

    Most users have let go of a match by then, and that spares it the move to a store of its own.
    """
    parent = store.nodes[root].parent
    store.unlink(root)
    store.nodes[root].parent = parent
    if store.first_passed:
        store.nodes[store.last_passed].next = root
    else:
        store.first_passed = root
    store.last_passed = root


def release_passed(store: Store) -> None:
    while store.first_passed:
        root = store.first_passed
        store.first_passed = store.nodes[root].next
        store.nodes[root].next = 0
        release(store, root)


def _evacuate(store: Store, node: int) -> None:
    records = 1
    span_bytes = 0
    inner = node
    while inner:
        records += 1
        span_bytes += store.nodes[inner].length
        inner = 0 if store.nodes[node].flags & flags.PARTIAL else store.following(inner, node)
    kept = Store.__new__(Store)
    kept.set_up(store.info, records, span_bytes)
    root = copy_tree(store, node, kept, True)
    if store.parsing:
        kept.outer = lineage.lineage_of(store, store.nodes[node].parent)
    if kept.outer is not None:
        kept.nodes[root].flags |= flags.CUT


def orphan(store: Store, node: int) -> None:
    """Detach a node that a user may still hold, until the next `sweep`."""
    store.unlink(node)
    store.nodes[node].flags = store.nodes[node].flags & ~flags.CUT | flags.ORPHAN
    store.orphans.append(node)


def sweep(store: Store) -> None:
    """Free the detached trees. One that a user holds any part of is kept whole."""
    while store.orphans:
        root = store.orphans.pop()
        if store.nodes[root].flags & flags.ORPHAN:
            node = root
            while node and not memory.is_live(store.nodes[node].view):
                node = store.following(node, root)
            if node:
                _evacuate(store, root)
            release(store, root)

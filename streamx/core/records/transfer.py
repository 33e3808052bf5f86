"""Copying, moving and freeing subtrees. A node that a user still holds is never freed.

It moves, with its subtree, to a small arena of its own, and the user's object follows it.
"""

from streamx.core.base import memory
from streamx.core.records import flags, lineage
from streamx.core.records.arena import Arena, View


def copy_tree(source: Arena, root: int, target: Arena, with_views: bool) -> int:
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


def copy_record(source: Arena, node: int, target: Arena, with_views: bool) -> int:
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


def move_tree(source: Arena, root: int, target: Arena) -> int:
    """Return the subtree, detached, in `target`."""
    if source is target:
        source.unlink(root)
        source.nodes[root].flags &= ~(flags.ORPHAN | flags.CUT)
        return root
    moved = copy_tree(source, root, target, True)
    release(source, root)
    return moved


def release(arena: Arena, root: int) -> None:
    """Remove a subtree from the arena: free it, and move out the nodes that a user holds."""
    node = arena.free_until_viewed(root, root)
    while node:
        _evacuate(arena, node)
        node = arena.free_until_viewed(node, root)


def release_later(arena: Arena, root: int) -> None:
    """Unlink a subtree that still knows its parent, until `release_passed`.

    By then most users have dropped the match, so it need not be moved to an arena of its own.
    """
    parent = arena.nodes[root].parent
    arena.unlink(root)
    arena.nodes[root].parent = parent
    if arena.first_passed:
        arena.nodes[arena.last_passed].next = root
    else:
        arena.first_passed = root
    arena.last_passed = root


def release_passed(arena: Arena) -> None:
    while arena.first_passed:
        root = arena.first_passed
        arena.first_passed = arena.nodes[root].next
        arena.nodes[root].next = 0
        release(arena, root)


def _evacuate(arena: Arena, node: int) -> None:
    records = 1
    span_bytes = 0
    inner = node
    while inner:
        records += 1
        span_bytes += arena.nodes[inner].length
        inner = 0 if arena.nodes[node].flags & flags.PARTIAL else arena.following(inner, node)
    kept = Arena.__new__(Arena)
    kept.set_up(arena.info, records, span_bytes)
    root = copy_tree(arena, node, kept, True)
    if arena.parsing:
        kept.outer = lineage.lineage_of(arena, arena.nodes[node].parent)
    if kept.outer is not None:
        kept.nodes[root].flags |= flags.CUT


def orphan(arena: Arena, node: int) -> None:
    """Detach a node that a user may still hold, until the next `sweep`."""
    arena.unlink(node)
    arena.nodes[node].flags = arena.nodes[node].flags & ~flags.CUT | flags.ORPHAN
    arena.orphans.append(node)


def sweep(arena: Arena) -> None:
    """Free the detached trees. A tree is kept whole if a user holds any of its nodes."""
    while arena.orphans:
        root = arena.orphans.pop()
        if arena.nodes[root].flags & flags.ORPHAN:
            node = root
            while node and not memory.is_live(arena.nodes[node].view):
                node = arena.following(node, root)
            if node:
                _evacuate(arena, root)
            release(arena, root)

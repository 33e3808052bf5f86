"""Checks which nodes a user may read and edit, during a parse and after streaming."""

from streamx.core.base.errors import HandlerError, NotKeptError
from streamx.core.records import content, flags, kinds, lineage
from streamx.core.records.arena import Arena

_LONG = 32  # A walk of fewer steps is cheaper to repeat than to cache.


def check_content(arena: Arena, node: int) -> None:
    if arena.nodes[node].flags & flags.PARTIAL:
        raise NotKeptError(
            f"The content of {content.describe(arena, node)} is not kept: a handler sees only the "
            "name and attributes of an ancestor, or of an element at its start tag. Put a handler "
            "on that element to get it whole, or look at the finished document from parse()."
        )


def check_siblings(arena: Arena, node: int) -> None:
    parent = arena.nodes[node].parent
    if arena.nodes[node].flags & flags.CUT or arena.nodes[parent].flags & flags.PARTIAL:
        raise NotKeptError(
            f"The siblings of {content.describe(arena, node)} are not kept: a streamed node has "
            "only its own subtree. Put the handler on its parent, or look at the finished "
            "document from parse()."
        )


def _edit_root(arena: Arena, node: int) -> int:
    """Return the running handler's node or the detached root that contains `node`, or else 0."""
    start = node
    steps = 0
    while node != arena.focus:
        if arena.in_focus is not None and arena.focus and node in arena.in_focus:
            break
        if arena.nodes[node].flags & flags.PARTIAL:
            return 0
        if not arena.parsing or not arena.nodes[node].parent:
            return node
        node = arena.nodes[node].parent
        steps += 1
    if steps > _LONG:
        if arena.in_focus is None:
            arena.in_focus = set()
        while start != node:
            arena.in_focus.add(start)
            start = arena.nodes[start].parent
    return arena.focus


def check_edit(arena: Arena, node: int) -> None:
    """Allow a change to the node itself: its name, attributes or data."""
    root = _edit_root(arena, node)
    if not root:
        raise _refusal(arena, node)
    if root == arena.focus:
        arena.focus_changed = True


def check_children_edit(arena: Arena, node: int) -> None:
    if arena.nodes[node].flags & flags.PARTIAL:
        raise _refusal(arena, node)
    check_edit(arena, node)


def is_movable(arena: Arena, node: int) -> bool:
    return not arena.nodes[node].flags & flags.PARTIAL and _edit_root(arena, node) != 0


def check_move(arena: Arena, node: int) -> None:
    """Allow the node to be put somewhere else. A handler may wrap its own node."""
    check_children_edit(arena, node)


def check_place_edit(arena: Arena, node: int) -> None:
    """Allow a change to the node's place among its siblings."""
    parent = lineage.parent_of(arena, node)
    if node == arena.focus and parent and not is_movable(arena, parent):
        raise HandlerError(
            f"The handler for {content.describe(arena, node)} tried to change that node's place. "
            "Return DROP, UNWRAP, or what should stand there."
        )
    if not parent:
        raise ValueError(f"{content.describe(arena, node)} has no parent, so it has no place")
    check_children_edit(arena, parent)


def _refusal(arena: Arena, node: int) -> HandlerError:
    what = content.describe(arena, node)
    if arena.focus == node:
        advice = "on_open gets it before its content. Use a plain handler to change that"
    elif arena.focus:
        own = content.describe(arena, arena.focus)
        advice = f"the handler for {own} may change only that node's subtree"
        advice += ". Put a handler on it or, to use a node again, take a copy.copy() of it"
    elif arena.parsing:
        advice = "its parse is still running. Change it in a handler, or after close()"
    else:
        advice = "it is a read-only ancestor of a streamed node. Use parse() to edit a whole page"
    subject = what.capitalize() if arena.nodes[node].kind != kinds.ELEMENT else what
    return HandlerError(f"{subject} cannot be changed: {advice}.")

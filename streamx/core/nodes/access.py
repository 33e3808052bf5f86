"""What users may see and change while a parse runs, and in the nodes that they keep from one."""

from streamx.core.base.errors import HandlerError, NotKeptError
from streamx.core.records import content, flags, kinds, lineage
from streamx.core.records.store import Store

_LONG = 32  # A walk of fewer steps is cheaper to repeat than to remember.


def check_content(store: Store, node: int) -> None:
    if store.nodes[node].flags & flags.PARTIAL:
        raise NotKeptError(
            f"The content of {content.describe(store, node)} is not kept: a handler sees only the "
            "name and attributes of an ancestor, or of an element at its start tag. Put a handler "
            "on that element to get it whole, or look at the finished document from parse()."
        )


def check_siblings(store: Store, node: int) -> None:
    parent = store.nodes[node].parent
    if store.nodes[node].flags & flags.CUT or store.nodes[parent].flags & flags.PARTIAL:
        raise NotKeptError(
            f"The siblings of {content.describe(store, node)} are not kept: a streamed node has "
            "only its own subtree. Put the handler on its parent, or look at the finished "
            "document from parse()."
        )


def _edit_root(store: Store, node: int) -> int:
    """Return the running handler's node or a detached root above `node`; 0 if it has neither."""
    start = node
    steps = 0
    while node != store.focus:
        if store.in_focus is not None and store.focus and node in store.in_focus:
            break
        if store.nodes[node].flags & flags.PARTIAL:
            return 0
        if not store.parsing or not store.nodes[node].parent:
            return node
        node = store.nodes[node].parent
        steps += 1
    if steps > _LONG:
        if store.in_focus is None:
            store.in_focus = set()
        while start != node:
            store.in_focus.add(start)
            start = store.nodes[start].parent
    return store.focus


def check_edit(store: Store, node: int) -> None:
    """Allow a change to the node itself: its name, attributes or data."""
    root = _edit_root(store, node)
    if not root:
        raise _refusal(store, node)
    if root == store.focus:
        store.focus_changed = True


def check_children_edit(store: Store, node: int) -> None:
    if store.nodes[node].flags & flags.PARTIAL:
        raise _refusal(store, node)
    check_edit(store, node)


def is_movable(store: Store, node: int) -> bool:
    return not store.nodes[node].flags & flags.PARTIAL and _edit_root(store, node) != 0


def check_move(store: Store, node: int) -> None:
    """Allow the node to be put somewhere else. A handler may wrap its own node."""
    check_children_edit(store, node)


def check_place_edit(store: Store, node: int) -> None:
    """Allow a change to the node's place among its siblings."""
    parent = lineage.parent_of(store, node)
    if node == store.focus and parent and not is_movable(store, parent):
        raise HandlerError(
            f"The handler for {content.describe(store, node)} tried to change that node's place. "
            "Return DROP, UNWRAP, or what should stand there."
        )
    if not parent:
        raise ValueError(f"{content.describe(store, node)} has no parent, so it has no place")
    check_children_edit(store, parent)


def _refusal(store: Store, node: int) -> HandlerError:
    what = content.describe(store, node)
    if store.focus == node:
        advice = "on_open gets it before its content. Use a plain handler to change that"
    elif store.focus:
        own = content.describe(store, store.focus)
        advice = f"the handler for {own} may change only that node's subtree"
        advice += ". Put a handler on it or, to use a node again, take a copy.copy() of it"
    elif store.parsing:
        advice = "its parse is still running. Change it in a handler, or after close()"
    else:
        advice = "it is a read-only ancestor of a streamed node. Use parse() to edit a whole page"
    subject = what.capitalize() if store.nodes[node].kind != kinds.ELEMENT else what
    return HandlerError(f"{subject} cannot be changed: {advice}.")

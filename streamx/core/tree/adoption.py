"""The adoption agency: closing a formatting element that has blocks open inside it.

https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm
"""

from streamx.core.records import flags
from streamx.core.tree import groups
from streamx.core.tree.state import TreeState

_FRAME_COST = 8  # The expansion counted for each open element that the cursor re-enters.


def adopt(tree: TreeState, name: int) -> bool:
    """Return False if the tag must be treated as any other end tag."""
    item = tree.stack.entries[tree.stack.top].format
    if tree.stack.entries[tree.stack.top].name == name and item in (0, tree.formatting.last):
        tree.stack.take_out(tree.stack.top)
        if item:
            tree.formatting.remove(item)
        return True
    for _ in range(8):
        item = tree.formatting.find(name)
        if not item:
            return False
        entry = tree.formatting.items[item].entry
        if entry != tree.stack.top:
            tree.error("misnested-formatting")
            if not entry:
                tree.forget_formatting(item)
                return True
            if not tree.stack.entry_in_scope(entry):
                return True
        if tree.stack.entries[tree.stack.top].special == tree.stack.entries[entry].special:
            tree.stack.pop_through(entry)
            tree.forget_formatting(item)
            return True
        _lift_furthest_block(tree, item, entry)
    return True


def _lift_furthest_block(tree: TreeState, item: int, entry: int) -> None:
    stack = tree.stack
    arena = tree.arena
    if tree.follower.is_past_window:
        tree.catch_up()
    ancestor = stack.entries[entry].below
    parent = tree.find_place(ancestor, True)
    before = tree.before
    block = stack.entries[entry].above
    while not stack.entries[block].groups & groups.SPECIAL:
        block = stack.entries[block].above
    tree.follower.note_repair(stack.entries[block].opened_at, tree.now)
    block_node = stack.entries[block].node
    formatting = stack.entries[entry].node
    old_parent = arena.nodes[block_node].parent

    tracer = tree.tracer
    if tracer is not None:
        tracer.is_repairing = True
        tracer.remove(block_node)
    bookmark = _copy_elements_between(tree, entry, block)
    # Top down, so that each copy learns from its parent whether its content is wanted.
    between = stack.entries[entry].above
    while True:
        arena.unlink(stack.entries[between].node)
        tree.place(stack.entries[between].node, parent, before)
        if tracer is not None and between == block:
            tracer.put(block_node, parent, before)
        elif tracer is not None:
            tag = tree.formatting.items[stack.entries[between].format].tag
            tracer.clone(stack.entries[between].node, parent, before, tag)
        if between == block:
            break
        parent = stack.entries[between].node
        before = 0
        between = stack.entries[between].above

    heir = tree.copy_formatting(item)
    arena.move_children(block_node, heir, 0)
    tree.place(heir, block_node, 0)
    _reopen_as(tree, entry, heir)
    if tracer is not None:
        tracer.hand_children(block_node, heir, tree.formatting.items[item].tag)
        tracer.is_repairing = False
    if bookmark:
        tree.formatting.move_after(item, bookmark)
    stack.move_above(entry, block)
    between = ancestor
    while between != entry:
        between = stack.entries[between].above
        stack.reinherit(between)
    stack.refresh(stack.entries[entry].above)

    revisited = 0
    if arena.nodes[block_node].flags & flags.VISITED:
        revisited = stack.entries[stack.top].order - stack.entries[ancestor].order
    if tree.follower.is_past_window:
        tree.follower.after_adoption(formatting, block_node, old_parent, heir, tree.line())
    tree.charge(revisited * _FRAME_COST + tree.follower.rework)


def _copy_elements_between(tree: TreeState, entry: int, block: int) -> int:
    """Leave only copies of up to three formatting elements there. Return the topmost's item."""
    stack = tree.stack
    bookmark = 0
    count = 0
    between = stack.entries[block].below
    while between != entry:
        below = stack.entries[between].below
        count += 1
        if count > 3 and stack.entries[between].format:
            tree.forget_formatting(stack.entries[between].format)
        item = stack.entries[between].format
        if item:
            _reopen_as(tree, between, tree.copy_formatting(item))
            bookmark = bookmark or item
        else:
            stack.take_out(between)
        between = below
    return bookmark


def _reopen_as(tree: TreeState, entry: int, node: int) -> None:
    tree.stack.close(tree.stack.entries[entry].node)
    if tree.tracer is not None:
        tree.tracer.closed(tree.stack.entries[entry].node, tree.stack.entries[entry].name, False)
    tree.stack.entries[entry].node = node
    tree.arena.nodes[node].flags |= (
        flags.OPEN | flags.MAY_MATCH
    )  # The cursor checks the repair on it.

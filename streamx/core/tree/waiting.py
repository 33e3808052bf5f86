"""How long handlers wait at an element that later input could move.

They wait for `window` bytes. If the source can be read again, they then go on waiting for as long
as a repair of that element is known to be coming.
"""

from streamx.core.records import flags, foresight
from streamx.core.syntax import tags
from streamx.core.tree import groups
from streamx.core.tree.state import TreeState

_TEXT_STEP = 1 << 20  # Inside a text, the window is checked at multiples of this offset.


def expire(tree: TreeState, looks_ahead: bool) -> None:
    """Settle what has been open for longer than the window, and set the next deadline."""
    expire_before(tree, tree.now - tree.window, looks_ahead)


def expire_before(tree: TreeState, too_old: int, looks_ahead: bool) -> None:
    """As `expire`, for the elements whose start tag comes before this offset."""
    tree.follower.is_past_window = True
    tree.follower.awaits_attributes = False
    tree.stop_awaiting_base()
    tree.awaited_repair = 0
    stack = tree.stack
    entry = stack.entries[stack.aged].above
    while entry and stack.entries[entry].opened_at < too_old:
        if tree.arena.nodes[stack.entries[entry].node].flags & flags.UNSETTLED:
            name = stack.entries[entry].name
            is_in_select = name in (tags.OPTION, tags.SELECTEDCONTENT)
            key = foresight.SELECTS if is_in_select else stack.entries[entry].opened_at
            if looks_ahead and _awaits_repair(tree, key, name == tags.TABLE):
                return
            tree.arena.nodes[stack.entries[entry].node].flags &= ~flags.UNSETTLED
        stack.aged = entry
        entry = stack.entries[entry].above
    oldest = stack.entries[entry].opened_at if entry else tree.now
    for at in range(stack.aged_selects, len(stack.selects)):
        stack.aged_selects = at  # Not past the last, which may yet get a `selectedcontent`.
        select = stack.selects[at]
        if select.mirror_opened_at >= too_old:
            oldest = min(oldest, select.mirror_opened_at)
            break
        if select.mirrors and looks_ahead and _awaits_repair(tree, foresight.SELECTS, False):
            return
        select.settle_mirrors()
    tree.deadline = oldest + tree.window


def expire_in_text(tree: TreeState, end: int) -> bool:
    """Let the window run out in a text that has reached the offset `end`. Return whether it did.

    Otherwise a huge text that nobody reads would be held until the next tag. A pipe does wait for
    that tag, because it may be a repair.
    """
    step = end - end % _TEXT_STEP  # Unlike `end`, this does not depend on the chunks.
    if tree.arena.info.foresight is None or step <= max(tree.deadline, tree.now):
        return False
    tree.now = step
    expire(tree, True)
    return True


def _awaits_repair(tree: TreeState, opened_at: int, is_table: bool) -> bool:
    info = tree.arena.info
    if info.foresight is None:
        return False
    last = info.foresight.last_repair(opened_at, is_table, info.encoding)
    if last < tree.now:
        return False
    tree.awaited_repair = last
    tree.deadline = min(last, tree.now + tree.window)
    return True


def give_up(tree: TreeState) -> bool:
    """Stop waiting for a repair when the buffer is full. Return whether there was such a wait.

    Most repairs change no answer, so going on is better than raising `LimitError`.
    """
    if not tree.awaited_repair:
        return False
    expire(tree, False)
    return True


def may_repair_late(tree: TreeState, counts_tables: bool) -> bool:
    stack = tree.stack
    entry = stack.aged
    while entry:
        name = stack.entries[entry].name
        is_movable = stack.entries[entry].exposed and stack.entries[entry].groups & groups.SPECIAL
        if is_movable or (counts_tables and name == tags.TABLE):
            return True
        if name == tags.BODY and tree.frameset_ok:
            return True
        entry = stack.entries[entry].below
    return False

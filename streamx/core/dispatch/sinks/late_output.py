"""What both of `rewrite`'s sinks do about a repair that comes past the window.

Nodes are then written where they stood in the source, and a parser that reads the output repairs
it in the same way.
"""

from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags


def stays_in_table(sink: Sink, table: Frame, detour: Frame) -> bool:
    """Whether stray content has to be written inside its table, as that is already under way."""
    is_table_out = not table.keeps_content() and table.content != states.DISCARDED
    if not (detour.content == states.WRITTEN and is_table_out):
        return False
    if not (table.is_written and content.is_html(sink.arena, table.node, tags.TABLE)):
        raise sink.too_late(table.node, "puts content before it, and its own is written", True)
    return True


def leave_open_from(sink: Sink, formatting: int) -> None:
    """A block has left these elements. In the output, a later end tag closes them."""
    for depth in range(sink.frames.depth_of(formatting), sink.frames.depth + 1):
        sink.frames.at(depth).is_left_open = True


def copies_around(arena: Arena, block: int, heir: int) -> set[int]:
    """Return the formatting elements that the repair has made inside and around `block`."""
    copies = {heir}
    copy = arena.nodes[block].parent
    # A fragment's root is not marked as visited.
    while arena.nodes[copy].parent and not arena.nodes[copy].flags & flags.VISITED:
        copies.add(copy)
        copy = arena.nodes[copy].parent
    return copies

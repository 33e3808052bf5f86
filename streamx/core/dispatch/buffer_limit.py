"""What a parse holds against `Limits.buffer`, and the error that says why it holds so much."""

from streamx.core.base import limits
from streamx.core.base.errors import LimitError
from streamx.core.dispatch.cursor import Cursor
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import content, flags, kinds
from streamx.core.records.arena import Arena

_HOLD_LESS = "Match smaller elements, wrap the handler in on_open(), or use sax(). "


def held(arena: Arena, cursor: Cursor, sink: Sink) -> int:
    """Return the bytes of the nodes, and of the objects that exist for them."""
    return arena.held + cursor.tracker.held() + sink.held()


def error(arena: Arena, cursor: Cursor, limit: int, line: int) -> LimitError:
    if cursor.tracker.counter_bytes * 2 > arena.held:
        what = "Counting siblings of each name for an -of-type selector, up to the input"
        advice = "Name the element, as in 'li:first-of-type'. "
        return limits.exceeded("buffer", limit, what, line, advice)
    node = cursor.upcoming() or cursor.frames.top.node
    advice = _HOLD_LESS
    reason = "which is not finished,"
    if arena.nodes[node].kind == kinds.ELEMENT and not arena.nodes[node].flags & flags.UNSETTLED:
        reason = f"which {cursor.program.key_of(cursor.tracker.undecided)!r} must look past,"
        advice = "Use a selector that is decided sooner, with on_open() or sax() if need be. "
    for depth in range(cursor.frames.depth, 0, -1):
        frame = cursor.frames.at(depth)
        if frame.plan is not None and frame.plan.closing:
            node = frame.node
            reason = f"which {frame.plan.closing[0].key!r} matches and gets whole,"
            advice = _HOLD_LESS
    what = f"Holding {content.describe(arena, node)}, {reason} until the input"
    return limits.exceeded("buffer", limit, what, line, advice)

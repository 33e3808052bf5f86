"""The elements that the cursor is inside."""

from __future__ import annotations

from streamx.core.dispatch import states
from streamx.core.dispatch.program import Plan
from streamx.core.selectors import scope as scopes
from streamx.core.selectors.scope import Scope

_MOST_KEPT = 256


class Frame:
    """One open element. Each group of fields is written only by the owner that it names."""

    def __init__(self) -> None:
        self.plan: Plan | None = None  # Its handlers, if it has any.
        self.scope = self.own_scope = Scope()

    def reset(self, node: int, plan: Plan | None, scope: Scope, calls: int) -> None:
        # The cursor's.
        self.node = node
        if self.plan is not plan or self.scope is not scope:  # Counting references is slower.
            self.plan = plan
            self.scope = scope
        self.calls = calls  # How many handler calls came before this element.
        self.was_matched = True  # False if it stands in content that is not offered.
        self.done = 0  # The last child that was passed and kept.
        self.skipped = 0  # How far `node` is below the element that the frame was made for.
        self.owed_closes = 0  # How many open elements of the feed end with it: mostly its own.
        # The late repairs'.
        self.until = 0  # On a detour over a table's stray content, the table that ends it.
        # The sinks' that call node handlers.
        self.outcome = states.UNCHANGED
        # The writing sink's.
        self.is_written = False  # Its start tag is in the output.
        self.is_left_open = False  # In the output a later end tag closes it, as in the input.

    def inherit(self, outer: Frame) -> None:
        """These pass from an element to all that is inside it, unless the sink changes them."""
        self.content: int = outer.content
        self.offers_content: bool = outer.offers_content
        self.is_deferring: bool = outer.is_deferring  # Its content waits for `parent_first`.
        self.holders: int = outer.holders  # In `scan`, the dicts that its content is kept for.
        self.is_late: bool = outer.is_late  # Its children are written inside a table.

    def inherit_nothing(self, content: int) -> None:
        self.content = content
        self.offers_content = content != states.DISCARDED
        self.is_deferring = self.is_late = False
        self.holders = 0

    def resume(self, old: Frame) -> None:
        """A repair has moved the element, and its start-tag handlers have run already."""
        self.calls = old.calls
        self.owed_closes = old.owed_closes
        self.outcome = old.outcome
        self.is_written = old.is_written
        self.is_left_open = old.is_left_open

    def keeps_content(self) -> bool:
        return self.content >= states.KEPT


class Frames:
    """A stack whose frames are reused: a popped one is valid only until the next `push`."""

    def __init__(self) -> None:
        self._frames = [Frame()]

    def set_up(self, document: int, content: int) -> None:
        self.depth = 0
        self.top = self.at(0)
        self.top.own_scope.reset(0, 0, scopes.NO_TESTS, None)
        self.top.reset(document, None, self.top.own_scope, 0)
        self.top.inherit_nothing(content)

    def is_small(self) -> bool:
        return len(self._frames) <= _MOST_KEPT

    def push(
        self, node: int, plan: Plan | None, shared: Scope | None, calls: int, outer: Frame
    ) -> None:
        """Without a `shared` scope, the frame has its own, which the caller must reset."""
        self.depth += 1
        if self.depth == len(self._frames):
            self._frames.append(Frame())
        self.top = self.at(self.depth)
        self.top.reset(node, plan, self.top.own_scope if shared is None else shared, calls)
        self.top.inherit(outer)

    def pop(self) -> None:
        self.depth -= 1
        self.top = self.at(self.depth)

    def take(self) -> Frame:
        """Pop a frame that stays valid."""
        frame = self.top
        self._frames[self.depth] = Frame()
        self.pop()
        return frame

    def at(self, depth: int) -> Frame:
        return self._frames[depth]

    def depth_of(self, node: int) -> int:
        """Return the depth of the node's own frame, or 0."""
        depth = self.depth
        while depth and (self.at(depth).node != node or self.at(depth).until):
            depth -= 1
        return depth

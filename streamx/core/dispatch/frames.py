"""The elements that the cursor is inside."""

from __future__ import annotations

from streamx.core.dispatch.program import Plan
from streamx.core.selectors.scope import Scope


class Frame:
    def __init__(self) -> None:
        self.node = 0
        self.done = 0  # The last child that was passed and kept.
        self.until = 0  # On a detour, the table that ends it.
        self.skipped = 0  # How far `node` is below the element that the frame was made for.
        self.state = 0
        self.calls = 0  # How many handler calls came before this element.
        self.plan: Plan | None = None
        self.scope = _NO_SCOPE


_NO_SCOPE = Scope()


class Frames:
    """A stack whose frames are used again: one is valid only until the next `push`."""

    def __init__(self) -> None:
        self.top = Frame()
        self.depth = 0
        self._frames = [self.top]

    def push(self, node: int, state: int, plan: Plan | None, scope: Scope, calls: int) -> None:
        self.depth += 1
        if self.depth == len(self._frames):
            self._frames.append(Frame())
        frame = self.top = self.at(self.depth)
        frame.node = node
        frame.done = frame.until = frame.skipped = 0
        frame.state = state
        frame.plan = plan
        frame.scope = scope
        frame.calls = calls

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

"""`parent_first`: offering a complete subtree from the top down."""

from streamx.core.dispatch import states
from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.program import Step
from streamx.core.nodes import node as nodes
from streamx.core.records import flags, kinds, sizes, transfer
from streamx.core.records.arena import Arena, View


class Deferred:
    """Holds each matched node, as parsed, until the outermost of them is complete."""

    def __init__(self, arena: Arena, caller: Caller) -> None:
        self._arena = arena
        self._caller = caller
        self._hidden: list[int] = []
        self._waiting: dict[int, tuple[View, tuple[Step, ...]]] = {}

    def add(self, node: int, steps: tuple[Step, ...]) -> None:
        if self._arena.nodes[node].kind != kinds.ELEMENT:
            steps = self._notify_watchers(node, steps)
        self._waiting[node] = (nodes.view_of(self._arena, node), steps)

    def held(self) -> int:
        return len(self._waiting) * sizes.DEFERRED

    def _notify_watchers(self, node: int, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Run the leaf's `on_open(watch(...))` steps now. Return its other steps."""
        later = []
        for step in steps:
            if not (step.watches and step.moment == states.AT_START):
                later.append(step)
            elif step.feeds:
                self._caller.feed_text(step, node)
            else:
                self._caller.notify(node, (step,))
        return tuple(later)

    def offer_all(self, root: int) -> None:
        arena = self._arena
        queue = []
        node = root
        while node:
            if node in self._waiting:
                queue.append(self._waiting.pop(node))
            node = arena.following(node, root)
        queue.reverse()
        try:
            self._offer_each(queue, arena.nodes[root].parent)
        finally:
            self._hide_ancestors_of(0)

    def offer_before_stop(self, root: int) -> None:
        """A parse has stopped inside `root`. What was complete by then is still offered."""
        self._caller.stopped = False
        self.offer_all(root)
        self._caller.stopped = True

    def _offer_each(self, queue: list[tuple[View, tuple[Step, ...]]], boundary: int) -> None:
        arena = self._arena
        while queue and not self._caller.stopped:
            view, steps = queue.pop()
            # What an earlier handler dropped has moved to an arena of its own, since it is held.
            node = view._index if view._arena is arena else 0
            del view
            if node:
                parent = arena.nodes[node].parent
                following = arena.nodes[node].next
                self._hide_ancestors_of(node)
                self._caller.offer(node, steps, 0, True)
                if self._caller.stopped:
                    self._cut_from(parent, following, boundary)

    def _hide_ancestors_of(self, node: int) -> None:
        """The ancestors are complete, but a handler may see no more of them than in a stream."""
        nodes = self._arena.nodes
        path = []
        node = nodes[node].parent if node else 0
        while node and not nodes[node].flags & flags.PARTIAL:
            path.append(node)
            node = nodes[node].parent
        while self._hidden and self._hidden[len(self._hidden) - 1] != node:
            shown: int = self._hidden.pop()
            nodes[shown].flags &= ~flags.PARTIAL
        while path:
            node = path.pop()
            nodes[node].flags |= flags.PARTIAL
            self._hidden.append(node)

    def _cut_from(self, parent: int, node: int, boundary: int) -> None:
        """Discard `node` and all that follows it inside the child of `boundary`."""
        arena = self._arena
        while parent != boundary:
            while node:
                following = arena.nodes[node].next
                transfer.release(arena, node)
                node = following
            node = arena.nodes[parent].next
            parent = arena.nodes[parent].parent

"""The sink of `parse`, and the base of all whose handlers get nodes and may replace them."""

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding, Step
from streamx.core.dispatch.sinks.deferred import Deferred
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import flags, namespaces, transfer, unwrapping
from streamx.core.records.arena import Arena


class HandlerSink(Sink):
    """Calls the handlers, and leaves in the arena what they return."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        Sink.attach(self, arena, frames, binding, options)
        self.deferred = Deferred(arena, self.caller) if options.parent_first else None

    def top_content(self) -> int:
        return states.KEPT

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        self.run_start_handlers(frame, outer, is_resumed)

    def run_start_handlers(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if not is_resumed:
            if outer.outcome == states.UNWRAPPED:
                namespaces.hand_down(self.arena, outer.node, frame.node)
            if frame.plan is not None and frame.plan.opening:
                frame.outcome = self.caller.open(frame.node, frame.plan.opening)
        if frame.outcome == states.DROPPED:
            frame.inherit_nothing(states.DISCARDED)
        elif frame.plan is not None and frame.plan.closing and frame.outcome != states.UNWRAPPED:
            frame.content = states.KEPT
            frame.is_late = False
            if frame.plan.ends_dropped:
                frame.offers_content = False
            elif self.deferred is not None:
                frame.is_deferring = True

    def close(self, frame: Frame, outer: Frame) -> None:
        self.run_end_handlers(frame, outer)

    def run_end_handlers(self, frame: Frame, outer: Frame) -> None:
        node = frame.node
        has_handlers = frame.plan is not None and frame.outcome != states.DROPPED
        if has_handlers and frame.plan is not None and frame.plan.ending:  # noqa: SIM102
            if not self.caller.stopped:
                self.caller.notify(node, frame.plan.ending)
        if self.arena.nodes[node].flags & flags.HAS_SHELLS:
            node = unwrapping.merge_shells(self.arena, node)
        self.reveal(node, frame)
        is_outermost_deferring = frame.is_deferring and not outer.is_deferring
        if self.caller.stopped and is_outermost_deferring and self.deferred is not None:
            self.deferred.offer_before_stop(node)
        if frame.outcome == states.DROPPED:
            self._drop(node)
        elif frame.outcome == states.UNWRAPPED:
            self.arena.nodes[node].flags |= flags.UNWRAPPED
            if not outer.keeps_content() or outer.outcome != states.UNWRAPPED:
                self._unwrap(node)
        elif frame.plan is not None and frame.plan.closing and not self.caller.stopped:
            self._offer(node, frame.plan.closing, frame.is_deferring, outer)

    def leaf(self, node: int, steps: tuple[Step, ...], outer: Frame) -> None:
        self._offer(node, steps, outer.is_deferring, outer)

    def revisit(self, node: int, outer: Frame) -> None:
        following = self.arena.nodes[node].next
        previous = self.arena.child_before(outer.node, node)
        if self.arena.nodes[node].flags & flags.UNWRAPPED and outer.outcome != states.UNWRAPPED:
            self._unwrap(node)
        if self.deferred is not None and not outer.is_deferring:
            # The repair has moved them out of the element that they were waiting for.
            nodes = self.arena.nodes
            node = nodes[previous].next if previous else nodes[outer.node].first
            while node != following and not self.caller.stopped:
                after = self.arena.nodes[node].next
                self.deferred.offer_all(node)
                node = after

    def held(self) -> int:
        return 0 if self.deferred is None else self.deferred.held()

    def _offer(self, node: int, steps: tuple[Step, ...], is_deferred: bool, outer: Frame) -> None:
        if is_deferred and self.deferred is not None:
            self.deferred.add(node, steps)
            if not outer.is_deferring:
                self.deferred.offer_all(node)
        else:
            self.caller.next_offered = outer.node if _awaits_handler(outer) else 0
            self.caller.offer(node, steps, 0, outer.content >= states.WRITTEN)

    def _drop(self, node: int) -> None:
        arena = self.arena
        if self.caller.replacements and node in self.caller.replacements:
            holder: int = self.caller.replacements.pop(node)
            arena.move_children(holder, arena.nodes[node].parent, node)
            arena.free(holder)
        transfer.release(arena, node)

    def _unwrap(self, node: int) -> None:
        """Nested elements are unwrapped together, so that each child moves once."""
        arena = self.arena
        end = arena.nodes[node].next
        while node != end:
            following = arena.nodes[node].next
            if arena.nodes[node].flags & flags.UNWRAPPED:
                first = arena.nodes[node].first
                arena.move_children(node, arena.nodes[node].parent, following)
                arena.nodes[node].flags |= flags.PARTIAL
                transfer.release(arena, node)
                following = first or following
            node = following


class EditingSink(HandlerSink):
    """Builds a tree that is to be written to a file, so it refuses None as `rewrite` does."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        HandlerSink.attach(self, arena, frames, binding, options)
        self.caller.refuses_none = True


def _awaits_handler(frame: Frame) -> bool:
    """Whether the element that the cursor is in will itself be offered, once it is complete."""
    if frame.plan is None or not frame.plan.closing or frame.skipped:
        return False
    return frame.outcome != states.UNWRAPPED and not frame.is_deferring

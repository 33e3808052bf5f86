"""The sink of `sax`, whose handlers get plain values."""

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding, Plan, Step
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import content, flags, kinds, transfer
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_UNFINISHED = flags.OPEN | flags.STRADDLING


class EventSink(Sink):
    """An element whose plan has `closing` steps is one of the `branches`, and is offered whole."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        Sink.attach(self, arena, frames, binding, options)
        self._program = binding.program
        edits_texts = options.trim or options.ignore_blanks or len(self._program.feed_slots) > 0
        self._may_walk = not (self._program.index.subjects or edits_texts)
        self._open_select = 0

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if frame.plan is None:
            pass
        elif frame.plan.closing:
            frame.content = states.KEPT
            frame.offers_content = False
        elif not is_resumed:
            self._start(frame.node, frame.plan)
            if self.arena.nodes[frame.node].flags & _UNFINISHED:
                # Until it ends, a `select` can change even its complete descendants.
                if self.arena.nodes[frame.node].name == tags.SELECT and not self._open_select:
                    self._open_select = frame.node
            elif self._may_walk and not (self.repair_line or self._open_select):
                self._report_content(frame, frame.plan)

    def _report_content(self, frame: Frame, plan: Plan) -> None:
        """With no selectors, all elements have one plan, so the cursor need not enter them."""
        root = frame.node
        node = self.arena.nodes[root].first
        while node and not self.caller.stopped:
            if self.arena.nodes[node].kind != kinds.ELEMENT:
                self.leaf(node, self._program.steps_for_leaf(self.arena, node), frame)
            else:
                self._start(node, plan)
                if self.arena.nodes[node].first:
                    node = self.arena.nodes[node].first
                    continue
                self._end(node, plan)
            while not self.arena.nodes[node].next and self.arena.nodes[node].parent != root:
                node = self.arena.nodes[node].parent
                self._end(node, plan)
            node = self.arena.nodes[node].next
        while self.arena.nodes[root].first:
            transfer.release(self.arena, self.arena.nodes[root].first)

    def _start(self, node: int, plan: Plan) -> None:
        for step in plan.opening:
            if not self.caller.stopped:
                name = content.name_of(self.arena, node)
                self.caller.call(step, node, name, content.attributes_of(self.arena, node), None)

    def _end(self, node: int, plan: Plan) -> None:
        for step in plan.ending:
            if not self.caller.stopped:
                self.caller.call(step, node, content.name_of(self.arena, node), None, None)

    def close(self, frame: Frame, outer: Frame) -> None:
        self.reveal(frame.node, frame)
        if frame.node == self._open_select:
            self._open_select = 0
        if frame.plan is None or self.caller.stopped:
            pass
        elif frame.plan.closing:
            self.caller.offer(frame.node, frame.plan.closing, 0, False)
        else:
            self._end(frame.node, frame.plan)

    def leaf(self, node: int, steps: tuple[Step, ...], outer: Frame) -> None:
        kind = self.arena.nodes[node].kind
        for step in steps:
            if kind == kinds.PROCESSING_INSTRUCTION:
                target, data = content.instruction_of(self.arena, node)
                self.caller.call(step, node, target, data, None)
            elif kind == kinds.DOCTYPE:
                name, public_id, system_id = content.doctype_of(self.arena, node)
                self.caller.call(step, node, name, public_id, system_id)
            else:
                self.caller.call(step, node, content.data_of(self.arena, node), None, None)
            if self.caller.stopped:
                break

    def after_merge(self, frame: Frame, values: dict[str, str]) -> None:
        if frame.plan is not None and frame.plan.opening:
            what = "adds an attribute, and its start tag has been reported"
            raise self.too_late(frame.node, what, False)

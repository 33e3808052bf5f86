"""The sink of `sax`, whose handlers get plain values."""

from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame
from streamx.core.dispatch.program import Step
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.records import content, kinds


class EventSink(Sink):
    """An element whose plan has `closing` steps is one of the `branches`, and is offered whole."""

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if frame.plan is None:
            pass
        elif frame.plan.closing:
            frame.content = states.KEPT
            frame.offers_content = False
        elif not is_resumed:
            for step in frame.plan.opening:
                name = content.name_of(self.arena, frame.node)
                attributes = content.attributes_of(self.arena, frame.node)
                self.caller.call(step, frame.node, name, attributes, None)
                if self.caller.stopped:
                    break

    def close(self, frame: Frame, outer: Frame) -> None:
        self.reveal(frame.node, frame)
        if frame.plan is None or self.caller.stopped:
            pass
        elif frame.plan.closing:
            self.caller.offer(frame.node, frame.plan.closing, 0, False)
        else:
            for step in frame.plan.ending:
                name = content.name_of(self.arena, frame.node)
                self.caller.call(step, frame.node, name, None, None)
                if self.caller.stopped:
                    break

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

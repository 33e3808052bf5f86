"""The sink of `scan`, which keeps an element only while a handler is waiting for it."""

from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame
from streamx.core.dispatch.sinks.handler_sink import HandlerSink


class ScanSink(HandlerSink):
    def top_content(self) -> int:
        return states.FREED

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        self.run_start_handlers(frame, outer, is_resumed)
        if frame.plan is not None and frame.outcome == states.UNCHANGED and self.deferred is None:
            # `OMIT` says that its own dict does not need the content. Another dict may.
            frame.holders = frame.holders & ~frame.plan.omits | frame.plan.holders
            if not frame.holders:
                frame.content = states.FREED

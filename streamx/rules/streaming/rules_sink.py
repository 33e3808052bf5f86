"""The sink of the calls that run rules and nothing else.

The cursor runs behind the parser, so most matches are complete by the time that it enters them.
Such a match is read there and then, with no node object and no call of a handler. Any other goes
to the collector's handlers, as it would in `scan`.
"""

from __future__ import annotations

from streamx.core.base import lock
from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.actions import STOP
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding, Step
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.records import flags, transfer
from streamx.core.records.arena import Arena
from streamx.rules.streaming.collectors import Collector

_STOP = STOP
_WHOLE_MASK = flags.NO_MATCH_INSIDE | flags.OPEN | flags.STRADDLING


class RulesSink(RecordSink):
    def set_up(self, collectors: list[Collector | None]) -> None:
        """`collectors` has, by a step's slot, the collector that can do without that step."""
        self._collectors = collectors

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        RecordSink.attach(self, arena, frames, binding, options)
        self._edits_texts = options.trim or options.ignore_blanks  # As the cursor passes them.

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        if frame.plan is None or is_resumed or not self._can_read(frame.node, frame.plan.opening):
            RecordSink.open(self, frame, outer, is_resumed)
        else:
            if frame.plan.closing:
                frame.content = states.KEPT
                frame.holders |= frame.plan.holders
                self.reveal(frame.node, frame)
            for step in frame.plan.opening:
                if not self.caller.stopped:
                    self._read(step, frame.node)
            self.arena.nodes[frame.node].flags |= flags.PARTIAL  # Until the cursor leaves it.
            is_whole = self.arena.nodes[frame.node].flags & _WHOLE_MASK == flags.NO_MATCH_INSIDE
            if is_whole and outer.content == states.FREED and len(frame.plan.opening) == 1:
                self._read_run(frame.plan.opening[0], frame.node)

    def _read_run(self, step: Step, first: int) -> None:
        """Read and free the records that follow `first`, so that the cursor need not enter them."""
        collector = self._collectors[step.slot]
        while collector is not None and not (self.wants_pause or self.caller.stopped):
            node = self.arena.nodes[first].next
            if not collector.is_next_match(self.arena, node):
                break
            self._read(step, node)
            transfer.release(self.arena, node)

    def _can_read(self, node: int, steps: tuple[Step, ...]) -> bool:
        for step in steps:
            collector = self._collectors[step.slot]
            if collector is None or not collector.can_read(self.arena, node):
                return False
        return len(steps) > 0 and not self._edits_texts

    def _read(self, step: Step, node: int) -> None:
        collector = self._collectors[step.slot]
        self.caller.count_call()
        if collector is not None and not self.caller.is_muted:
            self.caller._running = step  # For the note on an error.
            self.caller._running_for = node
            lock.release()  # A format may be a user's function.
            try:
                collector.read(self.arena, node)
            finally:
                lock.acquire()
            self.caller._running_for = 0
            if collector._extraction.stopped:
                self.caller.stops(step, _STOP)

    def close(self, frame: Frame, outer: Frame) -> None:
        if frame.plan is None or frame.outcome != states.UNCHANGED:
            RecordSink.close(self, frame, outer)
        elif self._holds_nothing(frame.plan.closing):
            self.reveal(frame.node, frame)
        else:
            RecordSink.close(self, frame, outer)

    def _holds_nothing(self, steps: tuple[Step, ...]) -> bool:
        for step in steps:
            collector = self._collectors[step.slot]
            if collector is None or collector._outermost is not None:
                return False
        return True

"""The sink of `rewrite`, which writes each node as the cursor passes it."""

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.outputs import Output
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks import late_output
from streamx.core.dispatch.sinks.handler_sink import HandlerSink
from streamx.core.dispatch.sinks.markup_writer import MarkupWriter
from streamx.core.records import content, flags, transfer
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags


class WritingSink(HandlerSink):
    def __init__(self, output: Output) -> None:
        self._output = output

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        HandlerSink.attach(self, arena, frames, binding, options)
        self._writer = MarkupWriter(arena, self._output)
        self._has_functions = binding.program.has_functions
        self._implied: set[int] | None = None  # Copies that a parser of the output makes itself.

    def top_content(self) -> int:
        return states.WRITTEN

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        self.run_start_handlers(frame, outer, is_resumed)
        is_due = frame.content == states.WRITTEN and frame.outcome != states.UNWRAPPED
        if self._implied is not None and frame.node in self._implied:
            self._implied.remove(frame.node)
            if not is_due or self.arena.nodes[frame.node].flags & flags.EDITED:
                what = "copies it into what is written, and a handler changes it"
                raise self.too_late(frame.node, what, True)
            self._writer.reopen(frame.node)
            frame.is_written = True
        elif is_due and frame.is_written:
            self._writer.leave_open(frame.node)
            self._writer.reopen(frame.node)
        elif is_due and self._is_written_whole(frame.node):
            frame.content = states.BUFFERED
        elif is_due:
            self._check_if_late(frame.node, frame)
            self._writer.start_tag(frame.node)
            frame.is_written = True
        if is_due:
            frame.is_late = False
            self.wants_pause = self._writer.is_full()

    def _is_written_whole(self, node: int) -> bool:
        """Writing a finished subtree in one call is faster.

        That is done only without Python handlers, which could notice where the chunks end.
        """
        is_complete = not self.arena.nodes[node].flags & (flags.OPEN | flags.STRADDLING)
        return (is_complete and not self._has_functions) or not self._writer.can_stream(node)

    def close(self, frame: Frame, outer: Frame) -> None:
        self.run_end_handlers(frame, outer)
        if frame.is_written:
            if frame.is_left_open:
                self._writer.leave_open(frame.node)
            else:
                self._writer.end_tag(frame.node)
            transfer.release(self.arena, frame.node)

    def write(self, node: int, outer: Frame) -> None:
        self._check_if_late(node, outer)
        self._writer.child(node, outer.is_late)
        self.wants_pause = self._writer.is_full()

    def flush(self, is_idle: bool, awaits_attributes: bool) -> None:
        self._writer.flush(is_idle, awaits_attributes)
        self.wants_pause = False

    def before_stop(self, is_stopped: bool) -> None:
        for depth in range(self.frames.depth + 1):
            self.frames.at(depth).is_left_open = False

    def take_text(self) -> str:
        return self._writer.take()

    # Late repairs.

    def before_detour(self, table: Frame, detour: Frame) -> None:
        if late_output.stays_in_table(self, table, detour):
            detour.is_late = True

    def _check_if_late(self, node: int, frame: Frame) -> None:
        if frame.is_late and not self._writer.would_be_fostered(node):
            what = "moves it out of a table that is written, where it would stay"
            raise self.too_late(node, what, True)

    def after_adoption(self, formatting: int, block: Frame, heir: int) -> None:
        """Only the heir's end tag will be written."""
        arena = self.arena
        if arena.nodes[block.node].name in (tags.PRE, tags.LISTING):
            what = "moves it, and the newline at its start would be read differently"
            raise self.too_late(block.node, what, True)
        if block.content != states.WRITTEN:
            return
        late_output.leave_open_from(self, formatting)
        self._implied = self._implied or set()
        self._implied |= late_output.copies_around(arena, block.node, heir)

    def after_merge(self, frame: Frame, values: dict[str, str]) -> None:
        if frame.is_written:
            name = content.name_of(self.arena, frame.node)
            self._writer.add_attributes(frame.node, name, values)

"""What the cursor asks of a sink."""

from typing import Any

from streamx.core.base.errors import LateRepairError
from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.program import Binding, Step
from streamx.core.records import content, flags, foresight
from streamx.core.records.arena import Arena


class Sink:
    """The cursor walks and matches. The sink decides what is called, kept and written."""

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        """Start a parse. If the input turns out to be XML, this is called a second time."""
        self.arena = arena
        self.frames = frames
        self.caller = Caller.__new__(Caller)
        self.caller.set_up(arena, binding.functions, self.top_content() != states.FREED)
        self.caller.refuses_none = self.top_content() == states.WRITTEN
        self.wants_pause = False  # The caller should now take its results or output.
        self.delays_release = False  # Passed nodes are to be freed only after that pause.
        self.copies_source = False  # It writes the source itself, wherever that is unchanged.
        self.is_untouched = False  # No handler has had anything in the node that is being passed.
        self.repair_line = 0  # Of the markup that caused the last late repair.
        self._window = options.window

    def note_text_input(self, has_mark: bool) -> None:
        """The input is a `str`. The parser does not get a byte-order mark that it starts with."""

    def top_content(self) -> int:
        """Return what happens to the document's own children, as one of `states`."""
        return states.FREED

    # Nodes, in document order.

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        """Run an element's start-tag handlers, and set what happens to its content.

        An element `is_resumed` if a late repair has moved it after those handlers had run.
        """
        raise NotImplementedError

    def close(self, frame: Frame, outer: Frame) -> None:
        """Finish an element. The cursor then passes whatever stands in its place."""
        raise NotImplementedError

    def leaf(self, node: int, steps: tuple[Step, ...], outer: Frame) -> None:
        """Offer a text, a comment or another childless node to its handlers."""
        raise NotImplementedError

    def revisit(self, node: int, outer: Frame) -> None:
        """A late repair has moved a node that has been offered to a new parent."""

    def write(self, node: int, outer: Frame) -> None:
        """Take a finished child of an element whose content is `WRITTEN`."""
        raise NotImplementedError

    def reveal(self, node: int, frame: Frame) -> None:
        """Let users read a complete element's content, if it was kept for them."""
        if frame.content == states.KEPT:
            self.arena.nodes[node].flags &= ~flags.PARTIAL

    # Results.

    def add_result(self, result: object) -> None:
        raise NotImplementedError

    def take_results(self) -> list[Any]:
        """Return the results that have become complete since the last call."""
        return []

    def flush(self, is_idle: bool, awaits_attributes: bool) -> None:
        """Pass on output. With `is_idle`, the parse has run out of input for now."""

    def before_stop(self, is_stopped: bool) -> None:
        """The parse ends, and the elements that are still open are about to be closed."""

    def finish(self) -> None:
        """The last element has been closed."""

    def take_text(self) -> str:
        """Return the output that has not been written anywhere."""
        return ""

    def held(self) -> int:
        """Return the bytes of the objects that it holds for nodes, for `Limits.buffer`."""
        return 0

    # Late repairs. Each may raise, if what the sink has passed on cannot be put right.

    def before_detour(self, table: Frame, detour: Frame) -> None:
        """The content of `detour` belongs in front of a table that has been opened."""

    def after_adoption(self, formatting: int, block: Frame, heir: int) -> None:
        """An opened block has left `formatting`, and its children now stand in `heir`."""

    def after_merge(self, frame: Frame, values: dict[str, str]) -> None:
        """An opened `html` or `body` element has gained these attributes."""

    def too_late(self, node: int, what: str, window_helps: bool) -> LateRepairError:
        where = content.describe(self.arena, node)
        return foresight.too_late(
            self.arena.info.foresight is not None,
            f"{where} is repaired too late: the markup at line {self.repair_line} {what}.",
            self._window if window_helps else None,
        )

"""Deciding how much of an HTML page's output is final, and passing that on."""

from streamx.core.dispatch.lossless.handover import Handover
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.rebuilder import Rebuilder
from streamx.core.records.origins import Origins

_CLOSERS_WAIT = 1 << 16  # For how many bytes `</body>` can still be moved behind new content.


class Flusher:
    def __init__(self, origins: Origins, handover: Handover, output: PatchedSource) -> None:
        self._origins = origins
        self._handover = handover
        self._output = output

    def flush(self) -> None:
        """Write all that later nodes cannot change."""
        rebuilder = self._handover.rebuilder
        if rebuilder is None:
            self._flush_patched(self._handover.patcher.position)
        elif self._handover.is_patching or self._must_wait(rebuilder):
            self._flush_patched(self._handover.undecided_from)
        else:
            self.flush_rebuilt(rebuilder)

    def add_final(self, patch: Patch) -> None:
        """Write a tag's patch at once, unless a later edit could change what precedes it."""
        if self._origins.first_closer >= 0 or self._origins.has_fragile_gaps:
            self._handover.patcher.add(patch)
        else:
            if self._handover.patcher.patches:
                self._write_up_to(patch.begin)
            self._output.write_next(patch)

    def _flush_patched(self, end: int) -> None:
        origins = self._origins
        written_to = self._output.written_to
        if written_to <= origins.first_closer and self._may_move_closers(end):
            end = origins.first_closer
        end = self._output.first_awaited(written_to, end)
        may_be_escaped = end > written_to and origins.byte_at(end - 1) == ord("<")
        self._write_up_to(end - may_be_escaped)

    def _must_wait(self, rebuilder: Rebuilder) -> bool:
        """Whether a closer may yet move, or a displaced node in front of the patch may stay."""
        awaited = self._output.first_awaited(self._output.written_to, rebuilder.position)
        return awaited < rebuilder.patch.begin or self._may_move_closers(rebuilder.position)

    def _may_move_closers(self, position: int) -> bool:
        closer = self._origins.first_closer
        is_near = position - closer < _CLOSERS_WAIT
        return 0 <= closer < position and is_near

    def flush_rebuilt(self, rebuilder: Rebuilder) -> None:
        self._write_up_to(rebuilder.patch.begin)
        may_be_escaped = rebuilder.patch.tail().endswith(b"<")
        if may_be_escaped or rebuilder.strays.waiting:
            return
        rebuilder.closers.before_flush(rebuilder.position)
        written = rebuilder.patch
        rebuilder.patch = written.successor(rebuilder.position)
        self._output.write_patch(written)
        self._output.written_to = rebuilder.position

    def _write_up_to(self, end: int) -> None:
        handover = self._handover
        pending = handover.patcher.patches
        self._output.first_cut = handover.patcher.first_cut
        count = len(pending) if handover.rebuilder is None else handover.first_patch
        taken = self._output.write_up_to(end, pending, count)
        handover.first_patch = max(handover.first_patch - taken, 0)

    def finish(self, last: int, is_stopped: bool) -> None:
        """`last` is the id of the document's last child in the source."""
        handover = self._handover
        patcher = handover.patcher
        self._output.claims_early = False
        end = self._origins.length()
        is_patched = handover.is_patching and not is_stopped and patcher.follows(last)
        if not (is_patched and patcher.token(end, end, False)):
            rebuilder = handover.stop_patching()
            rebuilder.finish(is_stopped)
            rebuilder.patch.end = end
            patcher.add(rebuilder.patch)
        handover.rebuilder = None
        self._write_up_to(end)

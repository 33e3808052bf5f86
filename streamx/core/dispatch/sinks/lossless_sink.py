"""The sink of `rewrite`, which copies the source wherever no handler has changed it."""

from streamx.core.base.options import Options
from streamx.core.dispatch import states
from streamx.core.dispatch.frames import Frame, Frames
from streamx.core.dispatch.lossless.delivery import Delivery
from streamx.core.dispatch.lossless.editor import Editor
from streamx.core.dispatch.lossless.html_editor import HtmlEditor
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.dispatch.lossless.xml_editor import XmlEditor
from streamx.core.dispatch.outputs import Output
from streamx.core.dispatch.program import Binding, Step
from streamx.core.dispatch.sinks import late_output
from streamx.core.dispatch.sinks.handler_sink import EditingSink
from streamx.core.records import content, flags, kinds, origin_bits, transfer
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.selectors import ops
from streamx.core.source.original import Original
from streamx.core.tree import members

_FLUSH_SIZE = 1 << 16
_MOST_UNFLUSHED = 2000  # Elements. When a whole window settles at once, patches must not pile up.
_LONG_DROP = 1 << 21
_CHANGED = "puts it into what is written, and a handler changes it"


class LosslessSink(EditingSink):
    def __init__(self, output: Output) -> None:
        self._is_kept = output.is_kept
        self._keeps_encoding = output.write_bytes is not None
        self._original = Original.__new__(Original)
        self._original.set_up(self._keeps_encoding)
        self._delivery = Delivery(output, self._original)

    def attach(self, arena: Arena, frames: Frames, binding: Binding, options: Options) -> None:
        EditingSink.attach(self, arena, frames, binding, options)
        self.copies_source = True
        document = self._document = frames.top.node
        self._origins = arena.origins = Origins(document)
        arena.nodes[document].flags |= flags.HAS_ORIGIN
        self._origins.original = self._original
        self._splice = Splice(self._origins, self._original, self._keeps_encoding)
        self._reads_text = (
            bool(binding.program.source or binding.program.text)
            or options.trim
            or options.ignore_blanks
        )
        if arena.info.is_xml:
            self._editor: Editor = XmlEditor(arena, self._origins, document, self._splice)
        else:
            edits_leaves = self._reads_text or binding.program.has_leaf_steps
            self._html = HtmlEditor(arena, self._origins, document, self._splice, edits_leaves)
            self._editor = self._html
        self._origins.keeps_shape = binding.program.only_edits_attributes and not (
            self._reads_text or arena.info.is_xml or binding.program.index.reads & ~ops.READS_ABOVE
        )
        self._skipped = 0  # The element inside which the editor gets only the edited tags.
        self._flushed_at = self._unflushed = 0
        self._implied_late_end = -1  # Where a late element has last been closed without its tag.
        self._is_finished = False
        self._next_skip = _LONG_DROP
        self._copies: set[int] = set()  # A parser of the output makes them, in a late repair.

    def note_text_input(self, has_mark: bool) -> None:
        self._original.take_text(has_mark)

    def top_content(self) -> int:
        return states.WRITTEN

    def open(self, frame: Frame, outer: Frame, is_resumed: bool) -> None:
        is_late = frame.is_late
        self._note_offer(frame.node, outer)
        self.run_start_handlers(frame, outer, is_resumed)
        is_due = frame.content == states.WRITTEN and frame.outcome != states.UNWRAPPED
        is_copy = len(self._copies) > 0 and frame.node in self._copies
        if self._skipped:
            self._html.patch_tag(frame.node)
        elif is_copy:
            if not is_due or self.arena.nodes[frame.node].flags & flags.EDITED:
                raise self.too_late(frame.node, _CHANGED, True)
            self._copies.remove(frame.node)
            self._editor.path.reopen(frame.node)
            frame.is_written = True
        elif is_late:
            self._open_late(frame, is_due)
        elif not is_due:
            is_unwrapped = frame.outcome == states.UNWRAPPED and frame.content == states.WRITTEN
            if is_unwrapped and not self.arena.info.is_xml:
                self._html.unwrap(frame.node)
        elif frame.is_written:
            self._editor.path.reopen(frame.node)
        elif self._editor.can_start(frame.node, self._reads_text):
            self._editor.start(frame.node)
            frame.is_written = True
            if self._origins.keeps_shape and self._html.skip_content_of_top():
                self._skipped = frame.node
                frame.content = states.FREED
        else:
            frame.content = states.BUFFERED
        self._raise_if_unencodable()

    def close(self, frame: Frame, outer: Frame) -> None:
        self._unflushed += 1
        self.wants_pause = self._unflushed > _MOST_UNFLUSHED
        if outer.is_late:
            self._close_late(frame, outer)
        else:
            self.run_end_handlers(frame, outer)
        if frame.is_written:
            self._skipped = 0
            if frame.is_left_open:
                self._editor.path.pop()
            else:
                self._editor.end(frame.node)
            transfer.release(self.arena, frame.node)
            self._raise_if_unencodable()

    def leaf(self, node: int, steps: tuple[Step, ...], outer: Frame) -> None:
        self._note_offer(node, outer)
        if not outer.is_late:
            EditingSink.leaf(self, node, steps, outer)
        else:
            origin = self._editor.path.id_of(node)
            EditingSink.leaf(self, node, steps, outer)
            if self._editor.path.id_of(node) != origin or not self.arena.nodes[node].parent:
                raise self.too_late(outer.node, _CHANGED, True)

    def _note_offer(self, node: int, outer: Frame) -> None:
        if outer.node == self._document:
            self._editor.offered_at = self._origins.rows[node].begin
            self._editor.path.has_reached_root |= self.arena.nodes[node].kind == kinds.ELEMENT

    def _raise_if_unencodable(self) -> None:
        """Write at once, or the chunks would decide how many handlers run before the error."""
        if self._keeps_encoding and self._editor.may_fail_to_encode():  # noqa: SIM102
            if self._original.encoding != "utf-8":
                self._editor.flush()

    def write(self, node: int, outer: Frame) -> None:
        if not outer.is_late:
            self._editor.subtree(node, self.is_untouched)
            self._raise_if_unencodable()
        else:
            self._write_late(node, outer)

    def before_stop(self, is_stopped: bool) -> None:
        self._editor.is_stopped = is_stopped

    def finish(self) -> None:
        self._editor.finish()
        self._is_finished = True

    def flush(self, is_idle: bool, awaits_attributes: bool) -> None:
        is_due = is_idle or self.wants_pause
        is_due |= self._origins.covered - self._flushed_at >= _FLUSH_SIZE
        self.wants_pause = False
        if is_due and not self._is_finished:
            self._flushed_at = self._origins.covered
            self._unflushed = 0
            self._editor.flush()
            self._skip_long_drop()
            self._editor.forget_written()
        if is_due and not self._is_kept:
            self._delivery.write(self._splice.take(), self._splice.is_changed, self._is_finished)

    def _skip_long_drop(self) -> None:
        """Let go of the source of what has been dropped."""
        position = self._editor.position()
        unwritten = self._origins.covered - position
        if unwritten < _LONG_DROP:
            self._next_skip = _LONG_DROP
        elif (
            unwritten >= self._next_skip and not self._skipped and self._origins.source.is_copied()
        ):
            needed = self._first_needed()
            if needed - position >= _LONG_DROP // 2:
                self._editor.skip_to(needed)
            self._next_skip = max(_LONG_DROP, 2 * (self._origins.covered - needed))

    def _first_needed(self) -> int:
        """Return the lowest offset of a token that may yet be written."""
        nodes = self.arena.nodes
        rows = self._origins.rows
        first = self._origins.covered
        for depth in range(1, self.frames.depth + 1):
            if self.frames.at(depth).keeps_content():
                return min(first, self._editor.position())
        for node in range(1, self.arena.count):
            if not nodes[node].flags & flags.HAS_ORIGIN or rows[node].bits & origin_bits.DISPLACED:
                continue
            if not (nodes[node].flags & flags.ENTERED or rows[node].bits & origin_bits.CLONE):
                first = min(first, rows[node].begin)
            elif rows[node].close > 0:
                first = min(first, rows[node].close)
        return first

    def take_text(self) -> str:
        return self._delivery.text_of(self._splice.take(), True)

    # Past the window, the source is repaired by its reader as it was here. That leaves the output
    # right only if nothing that the repair moves has been edited.

    def _open_late(self, frame: Frame, is_due: bool) -> None:
        """The source of late stray content is copied with its table's."""
        if frame.outcome == states.UNWRAPPED or (
            is_due and not self._html.in_place.keep(frame.node)
        ):
            raise self.too_late(frame.node, _CHANGED, True)
        if is_due:
            self._claim_late(frame.node)

    def _close_late(self, frame: Frame, outer: Frame) -> None:
        node = frame.node
        rows = self._origins.rows
        origin, begin, end = self._editor.path.id_of(node), rows[node].begin, rows[node].end
        stands_alone = begin != self._implied_late_end and not self._html.has_implied_tags()
        can_remove = stands_alone and self._html.in_place.can_remove(node)
        if rows[node].close == end and not self._editor.path.has_no_end(node, True):
            self._implied_late_end = end
            is_reopened = content.name_of(self.arena, node) in members.FORMATTING
            if is_reopened and not self._html.follow_late_formatting(False):
                raise self.too_late(node, "leaves it open, next to an edit", True)
        for gap in self._origins.gaps_in(begin, begin + 1):
            if gap.kind == origin_bits.STRAY_ELEMENT:
                gap.end = max(gap.end, end)  # The tracer loses it if it has stray content itself.
        refusal = self.too_late(node, _CHANGED, True)
        self.run_end_handlers(frame, outer)
        if self._editor.path.id_of(node) != origin or not self.arena.nodes[node].parent:
            if not can_remove:
                raise refusal
            self._html.in_place.remove(begin, end)

    def _write_late(self, node: int, outer: Frame) -> None:
        path = self._editor.path
        is_child = path.id_of(node) and self._origins.rows[node].parent == path.id_of(outer.node)
        if self.arena.nodes[node].flags & flags.PARTIAL:  # Its parts have been passed one by one.
            return
        if not (is_child and self._html.in_place.keep_subtree(node)):
            raise self.too_late(node, _CHANGED, True)
        self._claim_late(node)
        inner = node
        while inner := self.arena.following(inner, node):
            if self._is_copy_of_earlier(inner, node):
                self._follow_late_copy(inner)

    def _is_copy_of_earlier(self, inner: int, root: int) -> bool:
        """Whether it reopens a formatting element whose tag stands in front of `root`."""
        rows = self._origins.rows
        return rows[inner].bits & origin_bits.CLONE != 0 and rows[inner].begin < rows[root].begin

    def _follow_late_copy(self, node: int) -> None:
        if not self._html.follow_late_formatting(True):
            raise self.too_late(node, "copies it, and an edit near its model is written", True)

    def _claim_late(self, node: int) -> None:
        rows = self._origins.rows
        if not rows[node].bits & origin_bits.CLONE:
            end = max(rows[node].tag_end, rows[node].end)
            self._origins.set_claims(rows[node].begin, end, True)
        else:
            self._follow_late_copy(node)
        if rows[node].bits & origin_bits.DISPLACED:
            self._origins.claim(node)

    def before_detour(self, table: Frame, detour: Frame) -> None:
        if late_output.stays_in_table(self, table, detour):
            self._origins.rows[table.node].bits |= origin_bits.WRITTEN_EARLY
            detour.is_late = True

    def after_adoption(self, formatting: int, block: Frame, heir: int) -> None:
        if block.content != states.WRITTEN or block.is_late:
            return
        if not self._html.follow_late_adoption(heir):
            raise self.too_late(block.node, "moves it, and an edit next to it is written", True)
        path = self._editor.path
        while path.top.node != block.node:
            path.leave_open()
        path.leave_open()
        path.hand_over(block.node, heir)
        late_output.leave_open_from(self, formatting)
        self._copies |= late_output.copies_around(self.arena, block.node, heir)

    def after_merge(self, frame: Frame, values: dict[str, str]) -> None:
        name = content.name_of(self.arena, frame.node).encode()
        if (
            frame.is_written
            and name in self._html.start_tags.rewritten_roots
            and self.arena.info.foresight is None
        ):
            raise self.too_late(
                frame.node, "adds an attribute, and its edited tag is written", False
            )

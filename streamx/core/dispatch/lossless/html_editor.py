"""Writing an HTML tree as its source with patches.

The `Patcher` follows the nodes for as long as it can, and the `Rebuilder` takes over where it
cannot. Around a repair, the source is in another order than the tree, so the work cannot pass from
one to the other. Both then follow the nodes, and the patcher's result is used if it got through.
"""

from streamx.core.dispatch.lossless import patches, spellings
from streamx.core.dispatch.lossless.editor import Editor
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.patcher import Patcher
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.rebuilder import Rebuilder
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import content, flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import tags

_REPAIRED = origin_bits.FOSTERED | origin_bits.HAS_STRAYS | origin_bits.LATE_START
_OUT_OF_ORDER = origin_bits.FOSTERED | origin_bits.DISPLACED
_KEPT_BACK = 64  # Bytes of written source that an edit may have to look back at.
_CLOSERS_WAIT = 1 << 16  # For how many bytes `</body>` can still be moved behind new content.
_DISPLACED_WAIT = 1 << 20  # For how many bytes the output waits for a displaced node's handlers.


class HtmlEditor(Editor):
    def __init__(
        self, arena: Arena, origins: Origins, document: int, splice: Splice, may_edit_leaves: bool
    ) -> None:
        Editor.__init__(self, arena, origins, document, splice)
        self._patcher = Patcher(arena, origins, self.path)
        self._rebuilder: Rebuilder | None = None
        self.start_tags = StartTags(arena, origins, self.path, self._tags)
        self._output = PatchedSource(
            origins, splice, self.start_tags.rewritten_roots, may_edit_leaves
        )
        self._is_patching = True
        self._is_rebuilding = self._has_doctype = False
        self._implied: list[bytes | str] = []  # As the rebuilder's, while the patcher is alone.
        self._first_patch = 0  # The patcher's first one since the rebuilder began.
        self._repair_end = self._rebuilt_depth = self._fostered_depth = 0
        self._undecided_from = 0  # While both work, the output before this offset is the same.
        self._unfinished: bytes | None = None  # A comment that must be closed if more follows.
        self._left_open: dict[int, int] = {}  # What each expects next, during a late repair.

    # The nodes.

    def _start_whole(self, node: int, is_untouched: bool) -> int:
        if self._leaves_displaced(node):
            return 0
        if not self.path.can_stream(node) and not self.start_tags.has_source_content(node):
            self._write_raw(node)
            return 0
        self.start(node)
        if not self.path.top.has_own_tags:
            return self._arena.nodes[node].first
        rows = self._origins.rows
        is_opaque = rows[node].bits & origin_bits.OPAQUE != 0
        if is_opaque and self._is_rebuilding and self._rebuilder is not None:
            self._rebuilder.position = max(self._rebuilder.position, rows[node].close)
        # Inside an element that has both its tags, nothing can be left implied.
        has_tags = rows[node].begin < rows[node].tag_end and rows[node].close < rows[node].end
        may_skip = is_untouched and has_tags and not self._is_rebuilding
        if may_skip and self.start_tags.models:
            may_skip = not self._origins.leftovers_at(rows[node].begin)
        if may_skip and self._origins.has_fragile_gaps:
            close = rows[node].close
            may_skip = self._origins.first_unclaimed(rows[node].begin, close) == close
        if is_opaque or may_skip:
            if is_opaque:
                self._origins.set_claims(rows[node].begin, rows[node].close, True)
            self.path.top.expected = rows[node].last
            return 0
        return self._arena.nodes[node].first

    def _leaves_displaced(self, node: int) -> bool:
        """Leave a displaced node where its source stands, if it is unchanged. Return if it is."""
        origins = self._origins
        if not (self.path.id_of(node) and origins.rows[node].bits & origin_bits.DISPLACED):
            return False
        if origins.rows[node].begin < self._output.written_to:
            stays = origins.is_claimed(node)
            if not stays:
                self._forget_origins(node)
        else:
            stays = self._is_patching and self._is_next_and_unchanged(node)
            if stays:
                self._claim(node)
        if stays:
            self.path.top.expected = self.path.id_of(node)
        elif self._is_patching:
            self._stop_patching()
        return stays

    def _is_next_and_unchanged(self, node: int) -> bool:
        if not (self.path.is_child_as_parsed(node) and self.path.is_as_parsed(node)):
            return False
        return (
            self._patcher.follows(self._origins.rows[node].previous) and self._patcher.cut is None
        )

    def _claim(self, node: int) -> None:
        """Until the patcher has passed its source, the rebuilder must be ready to move it."""
        begin, end = self._origins.rows[node].begin, self._origins.displaced_end(node)
        if end > self._patcher.position:
            self._repair_end = max(self._repair_end, end + 1)
            if not self._is_rebuilding:
                self._start_rebuilding()
        self._origins.claim(node)
        if self._arena.nodes[node].kind == kinds.ELEMENT:
            self._origins.set_claims(begin, end, True)
        rebuilder = self._rebuilder
        if not self._is_rebuilding or rebuilder is None or end <= rebuilder.patch.begin:
            return
        self._undecided_from = min(self._undecided_from, begin)
        kind = self._arena.nodes[node].kind
        if kind == kinds.ELEMENT:
            rebuilder.before_new(self.path.probe_for(node))
            rebuilder.patch.write_markup(self.path.markup_of(node))
        else:
            self._rebuild_leaf(
                rebuilder, node, self._origins.rows[node].bits, None, kind == kinds.TEXT
            )

    def _forget_origins(self, root: int) -> None:
        node = root
        while node:
            self._arena.nodes[node].flags &= ~flags.HAS_ORIGIN
            node = self._arena.following(node, root)

    def can_start(self, node: int, reads_text: bool) -> bool:
        if self.path.id_of(node) and self._origins.rows[node].bits & (
            origin_bits.OPAQUE | origin_bits.COMPLETE_TAG | origin_bits.DISPLACED
        ):
            return False
        if self.path.can_stream(node):
            return True
        return (
            not reads_text
            and self.start_tags.has_own_tags(node)
            and self.start_tags.spelling_of(node) != spellings.NEW
        )

    def start(self, node: int) -> None:
        if self.path.depth < 2:
            self._before_top_element(node)
        has_own_tags = self.start_tags.has_own_tags(node)
        bits = self._origins.rows[node].bits if self.path.id_of(node) else 0
        spelling = self.start_tags.spelling_of(node) if has_own_tags else spellings.NEW
        if bits & _REPAIRED:
            self._note_repair(node, bits)
        if self._is_patching and not (
            spelling != spellings.NEW and self._patch_start(node, spelling)
        ):
            self._stop_patching()
        if spelling == spellings.IMPLIED:
            self.path.push(node, True)
            has_attributes = bits & origin_bits.CLONE and self._arena.nodes[node].length
            name = self.path.name_at(self.path.depth)
            self._imply(self.path.start_tag_of_top() if has_attributes else b"<" + name + b">")
        elif self._is_rebuilding and self._rebuilder is not None:
            self._rebuild_start(self._rebuilder, node, spelling, has_own_tags)
        else:
            self.path.push(node, True)
        if bits & _OUT_OF_ORDER and not self._fostered_depth:
            self._fostered_depth = self.path.depth
        if spelling != spellings.IMPLIED:
            self._after_token(node, spelling != spellings.NEW)

    def _before_top_element(self, node: int) -> None:
        if self._origins.has_doctype and not self._has_doctype:
            if self._is_patching:
                self._stop_patching()
            if self._rebuilder is not None:
                self._rebuilder.is_quirky = True
        is_body = self._arena.nodes[node].name in (tags.BODY, tags.FRAMESET)
        if is_body and self._origins.head_end and self.path.id_of(node):
            self._origins.pass_closers(self._origins.head_end)

    def end(self, node: int) -> None:
        rows = self._origins.rows
        has_own_tags = self.path.top.has_own_tags and not self.is_stopped
        bits = rows[node].bits if has_own_tags else 0
        has_tag = has_own_tags and rows[node].close < rows[node].end
        if bits & origin_bits.LATE_END and self._arena.nodes[node].name != tags.HEAD:
            self._note_repair(node, bits)
        if self._is_patching and not (has_own_tags and self._patch_end(node, has_tag)):
            self._stop_patching()
        is_written = False
        if self._is_rebuilding and self._rebuilder is not None:
            is_written = self._rebuild_end(self._rebuilder, node, has_own_tags)
        if has_tag and self.start_tags.models and not bits & origin_bits.CLONE:
            self.start_tags.models.pop(rows[node].begin, None)
        is_ended = has_tag or is_written or self.path.has_no_end(node, has_own_tags)
        if not is_ended:
            self._imply(content.name_of(self._arena, node))
        is_in_order = has_tag and not self._fostered_depth
        if self._fostered_depth == self.path.depth:
            self._fostered_depth = 0
            self._patcher.implied(False)
        self.path.pop()
        if has_tag:
            self._after_token(node, is_in_order)

    def _leaf(self, node: int) -> None:
        if not self._leaves_displaced(node):
            self._write_leaf(node)

    def _write_leaf(self, node: int) -> None:
        arena = self._arena
        rows = self._origins.rows
        bits = rows[node].bits if self.path.id_of(node) else 0
        has_source = self.path.id_of(node) != 0 and not arena.nodes[node].flags & flags.EDITED
        has_source = has_source and self.path.keeps_meaning(node)
        is_text = arena.nodes[node].kind == kinds.TEXT
        markup = None if has_source else self.path.markup_of(node)
        if bits & origin_bits.FOSTERED:
            self._note_repair(node, bits)
        self._has_doctype |= has_source and arena.nodes[node].kind == kinds.DOCTYPE
        if self._is_patching and not self._patch_leaf(node, bits, markup, is_text):
            self._stop_patching()
        if self._is_rebuilding and self._rebuilder is not None:
            self._rebuild_leaf(self._rebuilder, node, bits, markup, is_text)
        if has_source:
            self.path.top.expected = rows[node].id
        if not bits & origin_bits.DISPLACED:
            self._after_token(node, has_source and not bits & origin_bits.FOSTERED)

    def _imply(self, tag: bytes | str) -> None:
        self._implied.append(tag)
        if self._is_rebuilding and self._rebuilder is not None:
            self._rebuilder.implied.append(tag)

    # Past the window, a reader of the output repairs it as the source was repaired.

    def can_follow_late_repair(self) -> bool:
        return (
            self._is_patching
            and not (self._is_rebuilding or self.start_tags.models)
            and self._patcher.cut is None
        )

    def copies_models(self) -> bool:
        """Whether a reader would reopen formatting elements as they are in the source."""
        return not (self._output.has_cuts or self.start_tags.models)

    def leave_open(self) -> None:
        self._left_open[self.path.top.node] = self.path.top.expected
        self.path.pop()

    def hand_over(self, block: int, heir: int) -> None:
        expected = self._left_open.pop(block)
        if expected != self.path.id_of(block):
            self._left_open[heir] = expected

    def reopen(self, node: int) -> None:
        self.path.push(node, True)
        self.path.top.expected = self._left_open.pop(node, self.path.top.expected)

    def _write_raw(self, node: int) -> None:
        """Only the serialiser knows whether new content would end such an element early."""
        markup = self.path.markup_of(node)
        has_own_tags = (
            self.start_tags.has_own_tags(node)
            and self.start_tags.spelling_of(node) != spellings.NEW
        )
        if has_own_tags:
            if self._is_patching and self._origins.leftovers_at(self._patcher.position):
                self._stop_patching()  # Inside, the end tags for these would be text.
            self.start(node)
            markup = markup[markup.index(b">") + 1 : markup.rindex(b"</")]
        if self._is_patching:
            self._stop_patching()
        rebuilder = self._rebuilder
        assert rebuilder is not None
        if has_own_tags:
            rebuilder.position = max(rebuilder.position, self._origins.rows[node].close)
            self._rebuilt_depth = min(self._rebuilt_depth, self.path.depth - 1)
        else:
            rebuilder.before_new(self.path.probe_for(node))
            self._implied.clear()
            tag_end = markup.index(b">") + 1
            rebuilder.patch.write_start_tag(markup[:tag_end], False)
            markup = markup[tag_end:]
        rebuilder.patch.write(markup, self._arena.nodes[node].name in (tags.TITLE, tags.TEXTAREA))

    # The patcher's part.

    def _patch_start(self, node: int, spelling: int) -> bool:
        patcher = self._patcher
        rows = self._origins.rows
        if not (self.path.is_child_as_parsed(node) and patcher.follows(rows[node].previous)):
            return False
        if rows[node].bits & _REPAIRED and patcher.cut is not None:
            return False
        if spelling == spellings.IMPLIED:
            is_clone = rows[node].bits & origin_bits.CLONE != 0
            return patcher.implied(is_clone) and (
                not is_clone or self.start_tags.is_like_its_model(node)
            )
        if not patcher.token(rows[node].begin, rows[node].tag_end, False):
            return False
        if spelling == spellings.EDITED:
            patch = patches.new_patch(self._origins, rows[node].begin)
            self.start_tags.write_edited(patch, node)
            patch.end = rows[node].tag_end
            patcher.add(patch)
        return True

    def _patch_end(self, node: int, has_tag: bool) -> bool:
        rows = self._origins.rows
        if not self._patcher.follows(rows[node].last):
            return False
        if has_tag:
            return self._patcher.token(rows[node].close, rows[node].end, False)
        if rows[node].bits & origin_bits.COMPLETE_TAG:
            return True
        unusual = origin_bits.LATE_END | origin_bits.FOSTERED | origin_bits.STRADDLES
        return self._patcher.implied(rows[node].bits & unusual != 0)

    def _patch_leaf(self, node: int, bits: int, markup: bytes | None, is_text: bool) -> bool:
        patcher = self._patcher
        rows = self._origins.rows
        if markup is not None:
            is_ordinary = self._arena.nodes[node].kind in (kinds.TEXT, kinds.COMMENT)
            is_moved = bits & _OUT_OF_ORDER != 0
            return is_ordinary and not is_moved and patcher.new_leaf(markup, is_text)
        if not (self.path.is_child_as_parsed(node) and patcher.follows(rows[node].previous)):
            return False
        if bits & origin_bits.FOSTERED:
            return patcher.implied(True)
        if not patcher.token(rows[node].begin, rows[node].end, is_text):
            return False
        if bits & origin_bits.UNFINISHED:  # Nothing can be written after it.
            patcher.position = rows[node].begin
            patcher.implied(False)
            self._unfinished = self.path.markup_of(node)
        return True

    # The rebuilder's part.

    def _rebuild_start(
        self, rebuilder: Rebuilder, node: int, spelling: int, has_own_tags: bool
    ) -> None:
        rows = self._origins.rows
        probe = self.path.probe_for(node)
        if spelling == spellings.NEW:
            rebuilder.before_new(probe)
            self.path.push(node, has_own_tags)
            rebuilder.patch.write_start_tag(self.path.start_tag_of_top(), self.path.is_in_pre())
            return
        begin, end = rows[node].begin, rows[node].tag_end
        is_in_order = not (self._fostered_depth or rows[node].bits & _OUT_OF_ORDER)
        rebuilder.before_source(begin, end, probe, is_in_order)
        if spelling == spellings.EDITED:
            count = len(rebuilder.patch.pieces)
            self.start_tags.write_edited(rebuilder.patch, node)
            rebuilder.patch.mark_as_node(count)
        elif rows[node].bits & origin_bits.RESPELL:
            rebuilder.patch.write_markup(probe)
        else:
            rebuilder.patch.copy_node(begin, end)
        self.path.push(node, True)

    def _rebuild_end(self, rebuilder: Rebuilder, node: int, has_own_tags: bool) -> bool:
        """Return whether an end tag was written."""
        rows = self._origins.rows
        if self.path.has_no_end(node, has_own_tags):
            return False
        name = self.path.name_at(self.path.depth)
        tag = b"</" + name + b">"
        if has_own_tags and rows[node].close < rows[node].end:
            rebuilder.before_source(rows[node].close, rows[node].end, tag, not self._fostered_depth)
            rebuilder.patch.copy_node(rows[node].close, rows[node].end)
            return True
        if self.path.depth <= 2 and name in (b"head", b"body", b"html") and not self.is_stopped:
            rebuilder.pass_gaps(
                self._origins.covered if name != b"head" else self._origins.head_end
            )
            closer = rebuilder.take_closer(name)
            if closer is None and has_own_tags:
                return False
            tag = closer or tag
        elif has_own_tags or (
            self.path.top.id and rows[node].begin == rows[node].tag_end and self.is_stopped
        ):
            return False
        rebuilder.before_end(tag)
        rebuilder.patch.write(tag, False)
        return True

    def _rebuild_leaf(
        self, rebuilder: Rebuilder, node: int, bits: int, markup: bytes | None, is_text: bool
    ) -> None:
        rows = self._origins.rows
        if markup is None and bits & (origin_bits.RESPELL | origin_bits.UNFINISHED):
            markup = self.path.markup_of(node)
        if markup is not None and is_text:
            if markup:
                rebuilder.before_new(_probe_for_text(markup))
                rebuilder.patch.write_text(markup, self.path.drops_newline(rebuilder.patch))
            return
        if markup is not None:
            rebuilder.before_new(b"<!doctype html>" if markup.startswith(b"<!D") else b"<!---->")
            rebuilder.patch.write(markup, False)
            return
        is_in_order = not (self._fostered_depth or bits & _OUT_OF_ORDER)
        begin = rows[node].begin
        if not is_text:
            is_doctype = self._arena.nodes[node].kind == kinds.DOCTYPE
            rebuilder.before_source(
                begin, rows[node].end, b"<!doctype html>" if is_doctype else b"<!---->", is_in_order
            )
            rebuilder.patch.copy_node(begin, rows[node].end)
            return
        if not bits & _OUT_OF_ORDER:
            for gap in self._origins.gaps_in(
                begin + 1, rows[node].end
            ):  # Markup that the text runs past.
                self._rebuild_text(rebuilder, begin, gap.begin, is_in_order)
                begin = max(begin, gap.end)
        self._rebuild_text(rebuilder, begin, rows[node].end, is_in_order)

    def _rebuild_text(self, rebuilder: Rebuilder, begin: int, end: int, is_in_order: bool) -> None:
        if begin >= end:
            return
        probe = _probe_for_text(self._origins.bytes_at(begin, end))
        rebuilder.before_source(begin, end, probe, is_in_order)
        patch = rebuilder.patch
        if patch.copied_to() != begin and self.path.can_stream(self.path.top.node):
            begin += patch.join_text(self._origins.byte_at(begin), self.path.drops_newline(patch))
        patch.copy_node(begin, end)

    # Changing from one to the other.

    def _note_repair(self, node: int, bits: int) -> None:
        end = self._origins.rows[node].repair_end
        if bits & origin_bits.FOSTERED:
            end = max(end, self._origins.rows[node].begin + 1)
        self._repair_end = max(self._repair_end, end)
        if bits & (origin_bits.LATE_START | origin_bits.LATE_END):
            self._patcher.adoption_end = max(self._patcher.adoption_end, end)
        if not self._is_rebuilding:
            if self._patcher.cut is not None:
                self._stop_patching()
            else:
                self._start_rebuilding()

    def _stop_patching(self) -> None:
        self._output.has_cuts = True
        if self._is_rebuilding:
            del self._patcher.patches[self._first_patch :]
            self._origins.set_claims(self._undecided_from, self._origins.covered, False)
        else:
            self._start_rebuilding()
        self._is_patching = False
        if self._arena.nodes[self.path.top.node].name == tags.TEMPLATE:
            self._rebuilt_depth = min(self._rebuilt_depth, self.path.depth - 1)

    def _start_rebuilding(self) -> None:
        if self._rebuilder is None:
            self._rebuilder = Rebuilder(self._arena, self._origins, self.path)
        rebuilder = self._rebuilder
        patcher = self._patcher
        rebuilder.patch = patcher.cut or patches.new_patch(self._origins, patcher.position)
        if self._output.written_to <= self._origins.first_closer < rebuilder.patch.begin:
            self._take_back(rebuilder, self._origins.first_closer)
        if self._unfinished is not None:
            rebuilder.patch.write(self._unfinished, False)
            self._unfinished = None
        rebuilder.begin(rebuilder.patch, patcher.position, self._implied)
        self._first_patch = len(patcher.patches)
        self._undecided_from = rebuilder.patch.begin
        self._rebuilt_depth = self.path.depth
        self._is_rebuilding = True

    def _take_back(self, rebuilder: Rebuilder, begin: int) -> None:
        """Have the rebuilder begin at an earlier `</body>`, which it may have to move."""
        last = rebuilder.patch
        earlier: list[Patch] = []
        later: list[Patch] = []
        for patch in patches.in_order(self._patcher.patches):
            (earlier if patch.end <= begin else later).append(patch)
        implies_body = (
            self.path.depth >= 2 and self._origins.rows[self.path.at(2).node].begin == begin
        )
        if (
            (later and later[0].begin < begin)
            or implies_body
            or self._repair_end > self._patcher.position
        ):
            return
        self._patcher.patches = earlier
        self._origins.set_claims(begin, self._origins.covered, False)
        rebuilder.patch = patches.new_patch(self._origins, begin)
        for patch in [*later, last]:
            rebuilder.absorb(begin, patch.begin)
            rebuilder.patch.pieces += patch.pieces
            begin = patch.end

    def _after_token(self, node: int, is_in_order: bool) -> None:
        if self._implied:
            self._implied.clear()
        if self._is_rebuilding and is_in_order and self._rebuilder is not None:
            self._rebuilder.close_leftovers()
            self._end_rebuilding_if_safe(self._rebuilder, node)

    def _end_rebuilding_if_safe(self, rebuilder: Rebuilder, node: int) -> None:
        """It is once a parser of the output is in the state that the source leads to."""
        path = self.path
        rows = self._origins.rows
        is_start = path.top.node == node
        end = rows[node].tag_end if is_start else rows[node].end
        if (
            rebuilder.position != end
            or end < self._repair_end
            or self._fostered_depth
            or path.depth > self._rebuilt_depth + is_start
            or not (path.top.is_in_place and (is_start or path.is_child_as_parsed(node)))
            or self._origins.leftovers_at(end)
            or rebuilder.has_closers()
            or (self._origins.has_doctype and not self._has_doctype)
            or path.has_straddler()
        ):
            return
        self._is_rebuilding = False
        if self._is_patching:
            rebuilder.discard()
            return
        rebuilder.patch.end = end
        self._patcher.add(rebuilder.patch)
        self._patcher.resume_at(end)
        self._is_patching = True

    # Output.

    def flush(self) -> None:
        rebuilder = self._rebuilder
        end = self._patcher.position
        if self._is_rebuilding and rebuilder is not None:
            end = self._undecided_from
            if not self._is_patching and not self._may_move_closers(rebuilder.position):
                self._flush_rebuilt(rebuilder)
                return
        closer = self._origins.first_closer
        if self._output.written_to <= closer < end and self._may_move_closers(end):
            end = closer
        if self._origins.has_fragile_gaps:
            nearest = max(self._output.written_to, end - _DISPLACED_WAIT)
            end = self._origins.first_unclaimed(nearest, end)
        may_be_escaped = end > self._output.written_to and self._origins.byte_at(end - 1) == ord(
            "<"
        )
        self._write_up_to(end - may_be_escaped)
        self._origins.forget_before(self._output.written_to - _KEPT_BACK)

    def _may_move_closers(self, position: int) -> bool:
        closer = self._origins.first_closer
        is_near = position - closer < _CLOSERS_WAIT
        return 0 <= closer < position and is_near

    def _flush_rebuilt(self, rebuilder: Rebuilder) -> None:
        self._write_up_to(rebuilder.patch.begin)
        if rebuilder.patch.tail().endswith(b"<"):  # It may have to be escaped.
            return
        rebuilder.before_flush()
        written = rebuilder.patch
        rebuilder.patch = written.successor(rebuilder.position)
        self._output.write_patch(written)
        self._output.written_to = rebuilder.position
        self._origins.forget_before(rebuilder.position - _KEPT_BACK)

    def skip_to(self, offset: int) -> None:
        if self._is_patching:
            self._stop_patching()
        if self._rebuilder is not None:
            self._rebuilder.skip_to(offset)
            self._flush_rebuilt(self._rebuilder)

    def position(self) -> int:
        if self._is_patching or self._rebuilder is None:
            return self._patcher.position
        return self._rebuilder.position

    def _write_up_to(self, end: int) -> None:
        pending = self._patcher.patches
        self._output.has_cuts |= self._patcher.has_cut
        count = self._first_patch if self._is_rebuilding else len(pending)
        self._first_patch = max(
            self._first_patch - self._output.write_up_to(end, pending, count), 0
        )

    def finish(self) -> None:
        self._output.claims_early = False
        end = self._origins.length()
        patcher = self._patcher
        if self._is_patching:
            is_whole = not self.is_stopped and patcher.follows(
                self._origins.rows[self.path.top.node].last
            )
            if not (is_whole and patcher.token(end, end, False)):
                self._stop_patching()
        if not self._is_patching and self._rebuilder is not None:
            self._rebuilder.finish(self.is_stopped, self.start_tags.rewritten_roots)
            self._rebuilder.patch.end = end
            patcher.add(self._rebuilder.patch)
        self._is_rebuilding = False
        self._write_up_to(end)
        self._splice.finish()


def _probe_for_text(text: bytes) -> bytes:
    """White space alone is treated differently in some places."""
    if not text.strip(b" \n\t\r\f"):
        return b" "
    return b" x" if text[:1] in b" \n\t\r\f" else b"x"

"""Writing an HTML tree as its source with patches.

This decides whether each node's source can still be used, and gives the node to the patcher, the
rebuilder or both, as the `Handover` says.
"""

from streamx.core.dispatch.lossless import crowding, spellings, unfolding
from streamx.core.dispatch.lossless.displaced import DisplacedNodes
from streamx.core.dispatch.lossless.editor import Editor
from streamx.core.dispatch.lossless.flushing import Flusher
from streamx.core.dispatch.lossless.handover import Handover
from streamx.core.dispatch.lossless.in_place import InPlaceEditor
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.postponed_text import PostponedText
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import content, flags, kinds, origin_bits, transfer
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import tags
from streamx.core.tree import members, nesting


class HtmlEditor(Editor):
    def __init__(
        self, arena: Arena, origins: Origins, document: int, splice: Splice, may_edit_leaves: bool
    ) -> None:
        Editor.__init__(self, arena, origins, document, splice)
        self.start_tags = StartTags(arena, origins, self.path, self._tags)
        self._output = PatchedSource(
            origins, splice, self.start_tags.rewritten_roots, may_edit_leaves
        )
        self._handover = Handover(arena, origins, self.path, self.start_tags, self._output)
        self.in_place = InPlaceEditor(arena, origins, self.path, self.start_tags, self._output)
        self._displaced = DisplacedNodes(arena, origins, self.path, self._handover, self.in_place)
        self._postponed = PostponedText(arena, origins, self.path, self.start_tags, self._handover)
        self._flusher = Flusher(origins, self._handover, self._output)
        self._has_met_crowding = False

    # Finished elements.

    def _start_whole(self, node: int, is_untouched: bool) -> int:
        unfolding.fill(self._arena, self._origins, node)
        if self._postponed.table:
            self._postponed.settle(node)
        if self._stays_displaced(node):
            return 0
        if not self.path.can_stream(node) and not (
            self.start_tags.keeps_tags(node) and self.path.has_content_as_parsed(node)
        ):
            self._write_raw(node)
            return 0
        self.start(node)
        if not self.path.top.has_own_tags:
            return self._arena.nodes[node].first
        rows = self._origins.rows
        if rows[node].bits & origin_bits.STRADDLES and not is_untouched:
            self._handover.rebuild_up_to(rows[node].close + 1)  # Its end tag may have to move.
        if rows[node].bits & origin_bits.OPAQUE:
            self._write_mirror(node)
            self._origins.set_claims(rows[node].begin, rows[node].close, True)
        elif not (is_untouched and self._can_skip_content(node)):
            return self._arena.nodes[node].first
        self.path.top.expected = rows[node].last
        return 0

    def _write_mirror(self, node: int) -> None:
        """A reader fills a `selectedcontent` itself, unless an edit takes away its options."""
        select = self.path.innermost(tags.SELECT)
        self._handover.rebuild_if_cut(select or node).content(node)

    def _can_skip_content(self, node: int) -> bool:
        """Inside an element that has both its tags, nothing can be left implied."""
        rows = self._origins.rows
        begin, close = rows[node].begin, rows[node].close
        has_tags = begin < rows[node].tag_end and close < rows[node].end
        if not has_tags or self._handover.rebuilder is not None:
            return False
        if self.start_tags.models and self._origins.leftovers_at(begin):
            return False
        watches_formatting = self._origins.has_crowding or self._arena.info.context is not None
        if watches_formatting and not rows[node].bits & origin_bits.WELL_NESTED:
            return False
        if not self._origins.has_fragile_gaps:
            return True
        is_all_claimed = self._origins.first_unclaimed(begin, close) == close
        return is_all_claimed and not self._origins.leftovers_at(rows[node].end)

    def _stays_displaced(self, node: int) -> bool:
        if not self.path.bits_of(node) & origin_bits.DISPLACED:
            return False
        return self._displaced.leave_in_source(node, self._output)

    def _write_raw(self, node: int) -> None:
        """Only the serialiser knows whether new content would end such an element early."""
        handover = self._handover
        markup = self.path.markup_of(node)
        if not self.start_tags.keeps_tags(node):
            handover.stop_patching().raw_element(node, markup)
            return
        if self._origins.leftovers_at(handover.patcher.position):
            handover.stop_patching()  # Inside, the end tags for these would be text.
        self.start(node)
        handover.stop_patching().raw_content(node, markup)
        handover.rebuild_rest_of_top()

    # Tags and leaves.

    def can_start(self, node: int, reads_text: bool) -> bool:
        if self.path.bits_of(node) & (
            origin_bits.OPAQUE | origin_bits.COMPLETE_TAG | origin_bits.DISPLACED
        ):
            return False
        if self.path.depth < 2 and self.in_place.awaits_repeated_tag(node):
            return False
        return self.path.can_stream(node) or (not reads_text and self.start_tags.keeps_tags(node))

    def start(self, node: int) -> None:
        if self._postponed.table:
            self._postponed.settle(node)
        if self.path.depth < 2:
            self._before_top_element(node)
        has_own_tags = self.start_tags.has_own_tags(node)
        bits = self.path.bits_of(node)
        spelling = self.start_tags.spelling_of(node) if has_own_tags else spellings.NEW
        if self.path.is_repaired(node):
            self._handover.note_repair(node, bits)
        if bits & origin_bits.CROWDED or not self._handover.is_patching or not has_own_tags:
            self._check_crowding(node, has_own_tags)
        if self._handover.is_patching and not (
            spelling != spellings.NEW and self._handover.patcher.start(node, spelling)
        ):
            self._handover.stop_patching()
        if spelling == spellings.IMPLIED:
            self._imply_start(node, bits)
        elif self._handover.rebuilder is not None:
            self._handover.rebuilder.start(node, spelling, has_own_tags)
            if self.path.depth == 2 and self._output.has_body_tag and self.path.id_of(node):
                self._handover.rebuilder.closers.begin_body()
        else:
            self.path.push(node, True)
        if self.path.is_moved(node) and not self.path.moved_depth:
            self.path.moved_depth = self.path.depth
        if spelling != spellings.IMPLIED:
            self._handover.after_token(node, spelling != spellings.NEW)

    def _check_crowding(self, node: int, has_own_tags: bool) -> None:
        self._has_met_crowding |= self.path.bits_of(node) & origin_bits.CROWDED != 0
        is_patched = self._handover.is_patching and has_own_tags
        if content.name_of(self._arena, node) in members.FORMATTING and crowding.is_changed_by(
            self._arena, self._origins, self.path, node, is_patched
        ):
            self._handover.stop_patching()
            self._handover.implied.is_crowding_changed = True

    def _before_top_element(self, node: int) -> None:
        if self.in_place.is_edited_implied_root(node):
            self.in_place.edit_repeated_tag(node)
        if self._handover.has_lost_doctype():
            self._handover.stop_patching()
            self._handover.implied.is_quirky = True
        if self._arena.nodes[node].name in (tags.BODY, tags.FRAMESET) and self.path.id_of(node):
            begin = self._handover.body_begin = self._origins.rows[node].begin
            self._output.has_body_tag = begin < self._origins.rows[node].tag_end
            if self._origins.head_end:
                self._origins.pass_closers(self._origins.head_end)

    def _imply_start(self, node: int, bits: int) -> None:
        self.path.push(node, True)
        if bits & origin_bits.CLONE and not self._handover.is_patching:
            self.start_tags.note_model(node)
        if bits & origin_bits.CLONE and self._arena.nodes[node].length:
            self._handover.implied.tags.append(self.path.start_tag_of_top())
        else:
            self._handover.implied.tags.append(b"<" + self.path.name_at(self.path.depth) + b">")

    def end(self, node: int) -> None:
        if self._postponed.table:
            self._postponed.settle(0)
        rows = self._origins.rows
        has_own_tags = self.path.top.has_own_tags and not self.is_stopped
        bits = rows[node].bits if has_own_tags else 0
        has_tag = has_own_tags and rows[node].close < rows[node].end
        # The rebuilder must see the implied end of a table that keeps its stray content.
        is_unusual = bits & (origin_bits.LATE_END | (0 if has_tag else origin_bits.WRITTEN_EARLY))
        if is_unusual and self._arena.nodes[node].name != tags.HEAD:
            self._handover.note_late_end(node)
        if has_own_tags and not has_tag and self._may_be_stuck_with_leftovers():
            self._handover.before_implied_end(node)
        if self._handover.is_patching and not (
            has_own_tags and self._handover.patcher.end(node, has_tag)
        ):
            self._handover.stop_patching()
        is_written = False
        if self._handover.rebuilder is not None:
            is_written = self._handover.rebuilder.end(node, has_own_tags, self.is_stopped)
        if has_tag and self.start_tags.models and not bits & origin_bits.CLONE:
            self.start_tags.models.pop(rows[node].begin, None)
        if not (has_tag or is_written or self.path.has_no_end(node, has_own_tags)):
            self._handover.implied.tags.append(content.name_of(self._arena, node))
        is_in_order = has_tag and not self.path.moved_depth
        if self.path.moved_depth == self.path.depth:
            self.path.moved_depth = 0
            self._handover.patcher.implied(False)
        self.path.pop()
        if has_tag:
            self._handover.after_token(node, is_in_order)

    def _may_be_stuck_with_leftovers(self) -> bool:
        """Whether a leftover's end tag could close another element instead, or be ignored."""
        return self._has_met_crowding or self._arena.info.context is not None

    def _leaf(self, node: int) -> None:
        if self._postponed.table:
            self._postponed.settle(0)
        is_stray = self.path.bits_of(node) & origin_bits.FOSTERED != 0
        if self._arena.nodes[node].kind == kinds.FOLD:
            self._write_fold(node)
        elif not (self._postponed.take(node) if is_stray else self._stays_displaced(node)):
            self._write_leaf(node)

    def _write_fold(self, fold: int) -> None:
        rebuilder = self._handover.rebuilder
        if (rebuilder is None or rebuilder.can_copy(fold)) and (
            not self._handover.is_patching or self._handover.patcher.fold(fold)
        ):
            if rebuilder is not None:
                rebuilder.fold(fold)
            self.path.top.expected = self._origins.rows[fold].id
            self._handover.after_token(fold, True)
        else:
            node = unfolding.unfold(self._arena, self._origins, fold)
            while node != fold:
                following = self._arena.nodes[node].next
                self.subtree(node, True)
                transfer.release(self._arena, node)
                node = following

    def _write_leaf(self, node: int) -> None:
        bits = self.path.bits_of(node)
        has_source = self.path.is_unedited(node) and self.path.keeps_meaning(node)
        kind = self._arena.nodes[node].kind
        is_text = kind == kinds.TEXT
        markup = None if has_source else self.path.markup_of(node)
        if bits & origin_bits.FOSTERED:
            self._handover.note_repair(node, bits)
        if has_source and kind == kinds.DOCTYPE:
            self._handover.has_doctype = True
        if self._handover.is_patching and not self._handover.patcher.leaf(
            node, bits, markup, is_text
        ):
            self._handover.stop_patching()
        if self._handover.rebuilder is not None:
            self._handover.rebuilder.leaf(node, bits, markup, is_text)
        if has_source:
            self.path.top.expected = self._origins.rows[node].id
        if not bits & origin_bits.DISPLACED:
            self._handover.after_token(node, has_source and not bits & origin_bits.FOSTERED)

    def unwrap(self, node: int) -> None:
        """If its children read the same without its tags, the patcher need only cut those out."""
        name = self._arena.nodes[node].name
        if (
            self.path.bits_of(node) & origin_bits.WELL_NESTED
            and self.path.is_child_as_parsed(node)
            and self.path.top.has_own_tags
            and not self._has_met_crowding  # The rebuilder would then keep other gaps.
            and not (
                self.path.is_moved(node)
                or self._arena.nodes[node].flags & (flags.FOREIGN | flags.RENAMED)
            )
            and nesting.shields_nothing(name, self._arena.nodes[self.path.top.node].name)
        ):
            child = self._arena.nodes[node].first
            while child:
                self._origins.rows[child].parent = self.path.top.id
                child = self._arena.nodes[child].next

    # Where handlers change only attributes, the other nodes need not be followed.

    def skip_content_of_top(self) -> bool:
        """Return whether the element that has just been started now needs only `patch_tag`."""
        node = self.path.top.node
        rows = self._origins.rows
        if (
            self.path.bits_of(node) & origin_bits.SPARSE
            and rows[node].close < rows[node].end
            and self._handover.rebuilder is None
            and self._handover.patcher.cut is None
        ):
            self.path.top.expected = rows[node].last
            return True
        unfolding.fill(self._arena, self._origins, node)
        return False

    def patch_tag(self, node: int) -> None:
        if not self.path.is_unedited(node):
            self._flusher.add_final(self.start_tags.patch_for(node))

    # Past the window, a reader of the output repairs it as the source was repaired.

    def follow_late_adoption(self, heir: int) -> bool:
        """Return False if an edit is in the way."""
        handover = self._handover
        handover.patcher.kept_to = self._origins.rows[heir].repair_end
        is_patcher_alone = handover.rebuilder is None and handover.patcher.cut is None
        return is_patcher_alone and not self.start_tags.models

    def follow_late_formatting(self, is_copy: bool) -> bool:
        """Take stray formatting that a reader is to reopen. Return False if it might not."""
        patcher = self._handover.patcher
        patcher.kept_to = max(patcher.kept_to, patcher.position + 1)
        return patcher.first_cut < 0 if is_copy else self._handover.is_patching

    def has_implied_tags(self) -> bool:
        """Whether the next token in the source has opened or closed other elements."""
        return len(self._handover.implied.tags) > 0

    # Output.

    def flush(self) -> None:
        self._flusher.flush()

    def forget_written(self) -> None:
        self._output.forget_written()

    def skip_to(self, offset: int) -> None:
        if self._postponed.table:
            self._postponed.settle(0)
        rebuilder = self._handover.stop_patching()
        rebuilder.skip_to(offset)
        self._flusher.flush_rebuilt(rebuilder)

    def position(self) -> int:
        rebuilder = self._handover.rebuilder
        if self._handover.is_patching or rebuilder is None:
            return self._handover.patcher.position
        return rebuilder.position

    def finish(self) -> None:
        if self._postponed.table:
            self._postponed.settle(0)
        self._flusher.finish(self._origins.rows[self.path.top.node].last, self.is_stopped)
        self._splice.finish(self.is_stopped)

"""Passing an HTML page's source and its patches to the splice, in order."""

from bisect import bisect_left, insort
from operator import attrgetter

from streamx.core.dispatch.lossless import patches
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.records import origin_bits
from streamx.core.records.origins import Gap, Origins

_KEPT_BACK = 64  # Bytes of written source that an edit may have to look back at.
_DISPLACED_WAIT = 1 << 20  # For how many bytes the output waits for a displaced node's handlers.


class PatchedSource:
    """Leaves out, or replaces, the gaps that would have a new effect after an edit elsewhere."""

    def __init__(
        self, origins: Origins, splice: Splice, rewritten_roots: set[bytes], may_edit_leaves: bool
    ) -> None:
        self._origins = origins
        self._splice = splice
        self._rewritten_roots = rewritten_roots
        self.written_to = self.kept_from = 0
        self._kept_text_end = -1  # Of the last displaced text that was copied.
        self.first_cut = -1  # As in the `Patcher`.
        self.has_body_tag = False  # After it, a `<frameset>` is ignored whatever has been cut.
        self.claims_early = not may_edit_leaves  # A displaced leaf that is yet to come can stay.
        self._gap_edits: list[Patch] = []  # In source order.

    def edit_in_gap(self, patch: Patch) -> None:
        """Use the patch if its range is copied, whether on its own or by another patch."""
        insort(self._gap_edits, patch, key=attrgetter("begin"))

    def write_up_to(self, end: int, pending: list[Patch], count: int) -> int:
        """Take those of the first `count` patches that end by `end`. Return how many they are."""
        taken = 0
        ordered = pending[:count] = patches.in_order(pending[:count])
        for patch in ordered:
            if patch.end > end:
                end = min(end, patch.begin)
                break
            self.write_next(patch)
            taken += 1
        del pending[:taken]
        if end > self.written_to:
            self._copy(self.written_to, end)
            self.written_to = end
        return taken

    def write_next(self, patch: Patch) -> None:
        self._copy(self.written_to, patch.begin)
        self.write_patch(patch)
        self.written_to = patch.end

    def write_patch(self, patch: Patch) -> None:
        for piece in patch.pieces:
            if piece.markup is None and not piece.is_node:
                self._copy(piece.begin, piece.end)
            else:
                piece.write_to(self._splice)

    def forget_written(self) -> None:
        """Keep the source of a displaced node that was left out, as it may be written later."""
        end = max(self.written_to - _KEPT_BACK, 0)
        self.kept_from = max(self.kept_from, self.first_awaited(self.kept_from, end))
        self._splice.forget_before(self.kept_from)
        if self._gap_edits:
            del self._gap_edits[: self._edits_before(self.kept_from)]

    def first_awaited(self, begin: int, end: int) -> int:
        """Return where the first displaced node that is worth waiting for begins, or `end`."""
        if not self._origins.has_fragile_gaps:
            return end
        return self._origins.first_unclaimed(max(begin, end - _DISPLACED_WAIT), end)

    def _copy(self, begin: int, end: int) -> None:
        if self._origins.has_fragile_gaps:
            for gap in self._origins.gaps_in(begin, end):
                if gap.begin >= begin and self._must_go(gap):
                    self._copy_edited(begin, gap.begin)
                    self._write_stand_in(gap)
                    begin = gap.end
                elif gap.kind == origin_bits.DISPLACED_NODE and gap.begin < gap.end:
                    is_text = self._origins.byte_at(gap.begin) != ord("<")
                    self._kept_text_end = gap.end if is_text else -1
        self._copy_edited(begin, end)

    def _copy_edited(self, begin: int, end: int) -> None:
        if self._gap_edits:
            first, last = self._edits_before(begin), self._edits_before(end)
            for patch in self._gap_edits[first:last]:
                if patch.begin >= begin:
                    self._splice.copy(begin, patch.begin)
                    patch.write_to(self._splice)
                    begin = patch.end
            del self._gap_edits[first:last]
        if begin < end:
            self._splice.copy(begin, end)

    def _edits_before(self, offset: int) -> int:
        return bisect_left(self._gap_edits, offset, key=attrgetter("begin"))

    def _write_stand_in(self, gap: Gap) -> None:
        """Even an ignored tag separates texts, and decides how a template's content is read."""
        if gap.kind == origin_bits.FRAMESET:
            self._splice.write(b"<frame>", False)
        elif gap.kind == origin_bits.MERGED:
            self._splice.copy(gap.begin, gap.begin + len(b"<body"))
            self._splice.copy(gap.end - 1, gap.end)
        elif gap.begin == self._kept_text_end and self._is_element(gap):
            self._splice.write(patches.SEPARATOR, False)

    def _must_go(self, gap: Gap) -> bool:
        if gap.kind == origin_bits.MERGED:
            name = self._origins.bytes_at(gap.begin + 1, gap.begin + 5).lower()
            return name in self._rewritten_roots
        if gap.kind == origin_bits.FRAMESET:
            return 0 <= self.first_cut <= gap.begin and not self.has_body_tag
        if gap.kind != origin_bits.DISPLACED_NODE:
            return False
        gap.is_claimed |= self.claims_early and not self._is_element(gap)
        return not gap.is_claimed

    def _is_element(self, gap: Gap) -> bool:
        start = self._origins.bytes_at(gap.begin, min(gap.begin + 2, gap.end))
        return start.startswith(b"<") and start[1:].isalpha()

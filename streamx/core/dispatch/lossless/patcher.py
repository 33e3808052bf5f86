"""The usual way to write: leave the source as it is, and patch the places that were edited.

That is safe only where the edit cannot change how the rest is parsed. Each method returns False if
it cannot be sure of that, and the `Rebuilder` then takes over from `position`.
"""

from streamx.core.dispatch.lossless import leftovers, patches, spellings
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import tags


class Patcher:
    def __init__(self, arena: Arena, origins: Origins, path: Path, start_tags: StartTags) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._start_tags = start_tags
        self.patches: list[Patch] = []
        self.position = 0  # After the last token that stays.
        self.cut: Patch | None = None  # Begun at `position`, where nodes were removed or added.
        self.first_cut = -1  # Where the first cut or rebuilt stretch begins, if there is one.
        self.kept_to = 0  # A late repair relies on the token that ends here.
        self.edited_to = -1  # Where the last cut or rebuilt stretch ends.
        self.no_cuts_before = 0  # An earlier one could remove the tag that makes a repair.
        self.unfinished: bytes | None = None  # A comment that must be closed if more follows.
        self._foreign_end = -1  # Where the end of an SVG or MathML element was last implied.
        self._follows_token = True  # Nothing is implied between that token and here.

    def resume_at(self, position: int) -> None:
        self.position = self.edited_to = position
        self.cut = None
        self._follows_token = True

    # Nodes.

    def start(self, node: int, spelling: int) -> bool:
        rows = self._origins.rows
        if not (self._path.is_child_as_parsed(node) and self.follows(rows[node].previous)):
            return False
        if self._path.is_repaired(node) and self.cut is not None:
            return False
        if spelling == spellings.IMPLIED:
            is_clone = rows[node].bits & origin_bits.CLONE != 0
            return self.implied(is_clone) and (
                not is_clone or self._start_tags.is_like_its_model(node)
            )
        if spelling == spellings.EDITED and self._start_tags.may_go_elsewhere(
            node, rows[node].begin == self._foreign_end
        ):
            return False
        if not self.token(rows[node].begin, rows[node].tag_end, False):
            return False
        if spelling == spellings.EDITED:
            self.add(self._start_tags.patch_for(node))
        return True

    def end(self, node: int, has_tag: bool) -> bool:
        rows = self._origins.rows
        if not self.follows(rows[node].last):
            return False
        if has_tag:
            return self.token(rows[node].close, rows[node].end, False)
        if rows[node].bits & origin_bits.COMPLETE_TAG:
            return True
        if self._arena.nodes[node].flags & flags.FOREIGN:
            self._foreign_end = rows[node].close
            return self.implied(True)
        unusual = origin_bits.LATE_END | origin_bits.FOSTERED | origin_bits.STRADDLES
        return self.implied(rows[node].bits & unusual != 0)

    def leaf(self, node: int, bits: int, markup: bytes | None, is_text: bool) -> bool:
        rows = self._origins.rows
        if markup is not None:
            is_ordinary = self._arena.nodes[node].kind in (kinds.TEXT, kinds.COMMENT)
            return is_ordinary and not self._path.is_moved(node) and self._new_leaf(markup, is_text)
        if not (self._path.is_child_as_parsed(node) and self.follows(rows[node].previous)):
            return False
        if bits & origin_bits.FOSTERED:
            return self.implied(True)
        is_after_closer = 0 <= self._origins.first_closer < rows[node].begin
        if self.cut is not None and is_after_closer and not is_text:
            return False  # Without the content in between, a comment would go outside the body.
        if not self.token(rows[node].begin, rows[node].end, is_text):
            return False
        if bits & origin_bits.UNFINISHED:  # Nothing can be written after it.
            self.position = rows[node].begin
            self.implied(False)
            self.unfinished = self._path.markup_of(node)
        return True

    def fold(self, node: int) -> bool:
        if not self._path.top.has_own_tags:
            return False
        starts_with_text = self._origins.byte_at(self._origins.rows[node].begin) != ord("<")
        return self.leaf(node, 0, None, starts_with_text)

    # Tokens and cuts.

    def follows(self, previous: int) -> bool:
        """Take the id that the next node follows in the source. Begin a cut if it is another."""
        expected = self._path.top.expected
        return (
            previous == expected or self._origins.follows(previous, expected) or self._begin_cut()
        )

    def _begin_cut(self) -> bool:
        # A template's first child decides how the rest of its content is parsed.
        if not self._follows_token or self._arena.nodes[self._path.top.node].name == tags.TEMPLATE:
            return False
        if 0 <= self._origins.first_closer < self.position or self.position < self.no_cuts_before:
            return False
        if self.cut is None:
            self.cut = patches.new_patch(self._origins, self.position)
            self.note_cut(self.position)
        return True

    def note_cut(self, offset: int) -> None:
        if not 0 <= self.first_cut <= offset:
            self.first_cut = offset

    def implied(self, is_repair: bool) -> bool:
        self._follows_token = False
        return self.cut is None or not is_repair

    def token(self, begin: int, end: int, is_text: bool) -> bool:
        if self.cut is not None and not self._end_cut(self.cut, begin, end, is_text):
            return False
        self.position = end
        self._follows_token = True
        return True

    def add(self, patch: Patch) -> None:
        self.patches.append(patch)

    def _new_leaf(self, markup: bytes, is_text: bool) -> bool:
        if not self._begin_cut() or self.cut is None:
            return False
        if leftovers.would_reopen(self._origins.leftovers_at(self.position)):
            return False
        if is_text:
            self.cut.write_text(markup, self._path.drops_newline(self.cut))
        else:
            self.cut.write(markup, False)
        return True

    def _end_cut(self, cut: Patch, begin: int, end: int, is_text: bool) -> bool:
        """The source from `position` up to the token `begin:end` goes, except for some gaps."""
        origins = self._origins
        before = origins.leftovers_at(self.position)
        is_same_state = leftovers.are_same(before, origins.leftovers_at(begin))
        is_same_state &= leftovers.are_same(before, origins.leftovers_at(end))
        if begin < self.position or self.position < self.kept_to <= begin or not is_same_state:
            return False
        if self.position <= origins.mode_at < begin:
            return False
        gaps = origins.gaps_in(self.position, begin)
        for gap in gaps:
            if gap.kind in (
                origin_bits.STRAY_ELEMENT,
                origin_bits.CUT_OFF,
                origin_bits.CLOSING,
                origin_bits.MERGED,
                origin_bits.EVICTION,
            ):
                return False
            if gap.kind == origin_bits.STRAY_TEXT and not self._path.is_open(gap.owner):
                return False
        written_to = self.position if not cut.pieces else -1
        is_stray = False
        for gap in gaps:
            if not self._stays(gap, written_to):
                continue
            is_displaced = gap.kind == origin_bits.DISPLACED_NODE
            is_moved_text = gap.kind == origin_bits.STRAY_TEXT or (
                is_displaced and gap.begin < gap.end and origins.byte_at(gap.begin) != ord("<")
            )
            if is_moved_text and gap.begin != written_to:
                cut.separate_text(origins.byte_at(gap.begin), is_stray, True)
            cut.copy_gap(gap)
            is_stray = is_moved_text
            if gap.begin == written_to or not is_displaced:  # Or it stood inside a dropped node.
                written_to = gap.end
        cut.end = self.edited_to = begin
        if is_text and begin != written_to:
            if is_stray:
                cut.separate_text(origins.byte_at(begin), True, False)
            else:
                cut.end += cut.join_text(origins.byte_at(begin), self._path.drops_newline(cut))
        self.patches.append(cut)
        self.cut = None
        return True

    def _stays(self, gap: Gap, written_to: int) -> bool:
        if gap.kind == origin_bits.DISPLACED_NODE:
            return self._path.is_open(gap.parent)
        if gap.kind != origin_bits.IGNORED:
            return gap.kind != origin_bits.FRAMESET
        before = self._origins.leftovers_at(self.position)
        if not leftovers.are_same(before, self._origins.leftovers_at(gap.begin)):
            return False  # It may be the end tag of a leftover from a dropped node.
        # White space is ignored only where it stood, or before the head. A NUL can imply the body.
        source = self._origins.bytes_at(gap.begin, gap.end)
        is_in_body = self._arena.nodes[self._path.top.node].name == tags.BODY
        is_markup = source.startswith(b"<") or (b"\0" in source and is_in_body)
        is_sibling = gap.owner == self._path.top.id and (is_markup or self._path.depth == 0)
        return gap.begin == written_to or is_sibling

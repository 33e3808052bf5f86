"""The usual way to write: leave the source as it is, and patch the places that were edited.

That is safe only where the edit cannot change how the rest is parsed. Each method returns False if
it cannot be sure of that, and the `Rebuilder` then takes over from `position`.
"""

from streamx.core.dispatch.lossless import patches
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import tags


class Patcher:
    def __init__(self, arena: Arena, origins: Origins, path: Path) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self.patches: list[Patch] = []
        self.position = 0  # After the last token that stays.
        self.cut: Patch | None = None  # Begun at `position`, where nodes were removed or added.
        self.has_cut = False
        self.adoption_end = 0  # A cut before this could remove the tag that makes a repair.
        self._follows_token = True  # Nothing is implied between that token and here.

    def resume_at(self, position: int) -> None:
        self.position = position
        self.cut = None
        self._follows_token = True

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
        if 0 <= self._origins.first_closer < self.position or self.position < self.adoption_end:
            return False
        if self.cut is None:
            self.cut = patches.new_patch(self._origins, self.position)
            self.has_cut = True
        return True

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

    def new_leaf(self, markup: bytes, is_text: bool) -> bool:
        if not self._begin_cut() or self.cut is None or self._origins.leftovers_at(self.position):
            return False
        if is_text:
            self.cut.write_text(markup, self._path.drops_newline(self.cut))
        else:
            self.cut.write(markup, False)
        return True

    def _end_cut(self, cut: Patch, begin: int, end: int, is_text: bool) -> bool:
        """The source from `position` up to the token `begin:end` goes, except for some gaps."""
        origins = self._origins
        leftovers = origins.leftovers_at(self.position)
        is_same_state = leftovers == origins.leftovers_at(begin) == origins.leftovers_at(end)
        if begin < self.position or not is_same_state:
            return False
        gaps = origins.gaps_in(self.position, begin)
        for gap in gaps:
            if gap.kind in (
                origin_bits.STRAY_ELEMENT,
                origin_bits.CUT_OFF,
                origin_bits.CLOSING,
                origin_bits.MERGED,
            ):
                return False
            if gap.kind == origin_bits.STRAY_TEXT and not self._path.is_open(gap.owner):
                return False
            if gap.kind == origin_bits.CLOSER and origins.bytes_at(begin, begin + 2) == b"<!":
                return False
        written_to = self.position if not cut.pieces else -1
        is_stray = False
        for gap in gaps:
            if self._stays(gap, written_to):
                if gap.begin != written_to and gap.kind == origin_bits.STRAY_TEXT:
                    cut.separate_text(origins.byte_at(gap.begin), is_stray, True)
                cut.copy(gap.begin, gap.end)
                written_to = gap.end
                is_stray = gap.kind == origin_bits.STRAY_TEXT
        cut.end = begin
        if is_text and begin != written_to:
            if is_stray:
                cut.separate_text(origins.byte_at(begin), True, False)
            else:
                cut.end += cut.join_text(origins.byte_at(begin), self._path.drops_newline(cut))
        self.patches.append(cut)
        self.cut = None
        return True

    def _stays(self, gap: Gap, written_to: int) -> bool:
        if gap.kind != origin_bits.IGNORED:
            return gap.kind != origin_bits.FRAMESET
        # White space is ignored only where it stood, or before the head.
        is_markup = self._origins.byte_at(gap.begin) == ord("<")
        is_sibling = gap.owner == self._path.top.id and (is_markup or self._path.depth == 0)
        return gap.begin == written_to or is_sibling

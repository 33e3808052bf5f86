"""A table's stray text, from the time that it is passed until it is known if the table stays."""

from streamx.core.dispatch.lossless import stray_text
from streamx.core.dispatch.lossless.handover import Handover
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import flags, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins


class PostponedText:
    def __init__(
        self, arena: Arena, origins: Origins, path: Path, start_tags: StartTags, handover: Handover
    ) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._start_tags = start_tags
        self._handover = handover
        self.table = 0  # The id of the table, while its text is postponed.
        self._gaps: list[Gap] = []
        self._end = 0  # Past the window, the last gap can grow by text that is passed later.

    def take(self, text: int) -> bool:
        """Postpone an unchanged text's stray part. Return whether the text has no other part."""
        rows = self._origins.rows
        path = self._path
        table = self._arena.nodes[text].next
        is_as_parsed = (
            path.is_unedited(text)
            and path.keeps_meaning(text)
            and path.bits_of(table) == origin_bits.HAS_STRAYS
            and not self._arena.nodes[table].flags & flags.ENTERED
            and rows[table].previous == rows[text].id
            and rows[text].bits & (origin_bits.UNFINISHED | origin_bits.DISPLACED) == 0
        )
        if (
            not is_as_parsed
            or path.moved_depth
            or self._origins.gaps_in(rows[text].begin, rows[table].begin)
        ):
            return False
        self._gaps = stray_text.only_text_gaps(self._origins, table)
        if not self._gaps:
            return False
        self.table = rows[table].id
        self._end = rows[text].end
        rows[text].bits &= ~(origin_bits.FOSTERED | origin_bits.RESPELL)
        rows[text].end = rows[table].begin
        if rows[text].begin < rows[text].end:
            return False
        if self._handover.is_patching and not self._handover.patcher.follows(rows[text].previous):
            self._handover.stop_patching()
        path.top.expected = rows[text].id
        return True

    def settle(self, node: int) -> None:
        """`node` is the element that starts next, or 0 if anything else comes."""
        rows = self._origins.rows
        rebuilder = self._handover.rebuilder
        stays = self._path.id_of(node) == self.table and self._start_tags.keeps_tags(node)
        stays = stays and (rebuilder is None or rebuilder.position <= rows[node].begin)
        self.table = 0
        if stays:
            rows[node].bits &= ~origin_bits.HAS_STRAYS
            if rows[node].close == rows[node].end:  # The rebuilder must see such an end.
                rows[node].bits |= origin_bits.LATE_END
        for gap in self._gaps:
            if stays:
                gap.is_claimed = True
            else:
                self._handover.stop_patching().copy_text(gap.begin, min(gap.end, self._end), False)
                self._handover.rebuild_up_to(gap.end)

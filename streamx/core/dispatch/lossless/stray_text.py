"""Keeping a table's stray text, such as a template's `{% for %}`, inside the table.

The tree has that text in front of the table. If neither is changed, the text's gaps are claimed,
and the `Rebuilder` copies them between the table's parts, as the `Patcher` does anyway.
"""

from streamx.core.dispatch.lossless.implied_tags import ImpliedTags
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import origin_bits
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import tags

_FOSTERING = frozenset([b"table", b"tbody", b"thead", b"tfoot", b"tr"])


def only_text_gaps(origins: Origins, table: int) -> list[Gap]:
    """Return the gaps of a table's stray content, or none unless all of it is text."""
    rows = origins.rows
    found = []
    for gap in origins.gaps_in(rows[table].begin, rows[table].repair_end + 1):
        if gap.owner == rows[table].id and gap.kind == origin_bits.STRAY_ELEMENT:
            return []
        if gap.owner == rows[table].id and gap.kind == origin_bits.STRAY_TEXT:
            found.append(gap)
    return found


class StrayTextWriter:
    def __init__(self, origins: Origins, path: Path, implied: ImpliedTags) -> None:
        self._origins = origins
        self._path = path
        self._implied = implied
        self.waiting: list[Gap] = []  # Passed in the source while the output was inside a cell.
        self._written_to = -2

    def add(self, gap: Gap) -> None:
        if gap.is_claimed:
            gap.is_claimed = False
            self.waiting.append(gap)

    def write(self, patch: Patch) -> None:
        """Write what is waiting, if text would be moved out of its table from here."""
        unwritten_starts = self._implied.count_last_starts()
        depth = self._path.depth - unwritten_starts
        if depth < 1 or self._path.name_at(depth) not in _FOSTERING:
            return
        table = self._path.id_of(self._path.innermost(tags.TABLE))
        due: list[Gap] = []
        kept: list[Gap] = []
        for gap in self.waiting:
            (due if gap.owner == table else kept).append(gap)
        if not due:
            return
        self.waiting = kept
        ends = self._implied.tags[: len(self._implied.tags) - unwritten_starts]
        if not set(ends) <= {"tr", "tbody", "thead", "tfoot"}:
            patch.write_markup(self._implied.take(len(ends)))
        for gap in due:
            if patch.copied_to() != gap.begin or not self.is_last_in(patch):
                patch.separate_text(self._origins.byte_at(gap.begin), self.is_last_in(patch), True)
            patch.copy(gap.begin, gap.end)
            self._written_to = gap.end

    def is_last_in(self, patch: Patch) -> bool:
        return patch.copied_to() == self._written_to

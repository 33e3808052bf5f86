"""Passing the work between the patcher and the rebuilder.

The `Patcher` follows the nodes for as long as it can, and the `Rebuilder` takes over where it
cannot. Around a repair, the source is in another order than the tree, so the work cannot pass from
one to the other. Both then follow the nodes, and the patcher's result is used if it got through.
"""

from streamx.core.dispatch.lossless import patches
from streamx.core.dispatch.lossless.implied_tags import ImpliedTags
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.patcher import Patcher
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.rebuilder import Rebuilder
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import content, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import tags
from streamx.core.tree import members

_LEFTOVERS_WAIT = 1 << 16


class Handover:
    """At least one of the two is at work."""

    def __init__(
        self,
        arena: Arena,
        origins: Origins,
        path: Path,
        start_tags: StartTags,
        output: PatchedSource,
    ) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._start_tags = start_tags
        self._output = output
        self.implied = ImpliedTags(arena, path)
        self.patcher = Patcher(arena, origins, path, start_tags)
        self.is_patching = True
        self.rebuilder: Rebuilder | None = None  # Only while it is at work.
        self._idle_rebuilder: Rebuilder | None = None
        self.has_doctype = False  # The source's doctype is in the output.
        self.body_begin = -1
        self.first_patch = 0  # The patcher's first one since the rebuilder began.
        self.undecided_from = 0  # While both work, the output before this offset is the same.
        self.written_twice: list[Gap] = []  # Claimed for the patcher, and moved by the rebuilder.
        self.left_out: set[int] = set()  # The displaced nodes whose source has been rebuilt away.
        self._repair_end = 0  # The rebuilder goes on at least to this offset.
        self._rebuilt_depth = 0  # It also goes on while the path is deeper than this.

    def has_lost_doctype(self) -> bool:
        return self._origins.has_doctype and not self.has_doctype

    def note_repair(self, node: int, bits: int) -> None:
        """Take the start of an element, or a leaf, that a repair concerns."""
        end = self._origins.rows[node].repair_end
        if bits & origin_bits.FOSTERED:
            end = max(end, self._origins.rows[node].begin + 1)
        if bits & origin_bits.LATE_START:
            self.patcher.no_cuts_before = max(self.patcher.no_cuts_before, end)
        self.rebuild_up_to(end)

    def note_late_end(self, node: int) -> None:
        """Take the end of an element that a repair concerns."""
        end = max(self._origins.rows[node].repair_end, self._origins.rows[node].close + 1)
        self.patcher.no_cuts_before = max(self.patcher.no_cuts_before, end)
        self.rebuild_up_to(end)

    def before_implied_end(self, node: int) -> None:
        """Have the rebuilder at work where a formatting element becomes a leftover."""
        if self.rebuilder is None and content.name_of(self._arena, node) in members.FORMATTING:
            self.rebuild_up_to(self._origins.rows[node].close + 1)

    def rebuild_if_cut(self, node: int) -> Rebuilder:
        """Use the rebuilder's result from here on, if an open element loses or gains any node."""
        rows = self._origins.rows
        if not self._path.id_of(node) or self.patcher.edited_to > rows[node].begin:
            return self.stop_patching()
        self.patcher.no_cuts_before = max(self.patcher.no_cuts_before, rows[node].close + 1)
        return self.rebuild_up_to(rows[node].close + 1)

    def rebuild_up_to(self, end: int) -> Rebuilder:
        """Have the rebuilder work beside the patcher, until the source up to `end` is passed."""
        self._repair_end = max(self._repair_end, end)
        if self.rebuilder is not None:
            return self.rebuilder
        return self._start_rebuilding(False) if self.patcher.cut is None else self.stop_patching()

    def rebuild_rest_of_top(self) -> None:
        """Keep the rebuilder at work until the innermost open element has ended."""
        self._rebuilt_depth = min(self._rebuilt_depth, self._path.depth - 1)

    def stop_patching(self) -> Rebuilder:
        """Leave the work to the rebuilder alone, and return it."""
        rebuilder = self.rebuilder
        if rebuilder is None:
            rebuilder = self._start_rebuilding(True)
        elif self.is_patching:
            del self.patcher.patches[self.first_patch :]
            self._origins.set_claims(rebuilder.patch.begin, self._origins.covered, False)
            for gap in self.written_twice:
                gap.is_claimed = False
        else:
            return rebuilder
        if rebuilder.patch.begin < self.patcher.kept_to:
            raise rebuilder.refusal_at(self.patcher.kept_to, "is repaired late")
        self.patcher.note_cut(rebuilder.patch.begin)
        self._output.claims_early = False
        self.is_patching = False
        if self._arena.nodes[self._path.top.node].name == tags.TEMPLATE:
            self.rebuild_rest_of_top()
        return rebuilder

    def _start_rebuilding(self, is_alone: bool) -> Rebuilder:
        rebuilder = self._idle_rebuilder or Rebuilder(
            self._arena, self._origins, self._path, self._start_tags, self.implied
        )
        patcher = self.patcher
        rebuilder.patch = patcher.cut or patches.new_patch(self._origins, patcher.position)
        closer = self._origins.first_closer
        # A patcher that goes on needs the patches that this would take from it.
        if is_alone and self._output.written_to <= closer < rebuilder.patch.begin:
            self._take_back(rebuilder, closer)
        if patcher.unfinished is not None:
            rebuilder.patch.write(patcher.unfinished, False)
            patcher.unfinished = None
        rebuilder.begin(patcher.position)
        self.written_twice = []
        self.first_patch = len(patcher.patches)
        self.undecided_from = rebuilder.patch.begin
        self._rebuilt_depth = self._path.depth
        self.rebuilder = rebuilder
        return rebuilder

    def _take_back(self, rebuilder: Rebuilder, begin: int) -> None:
        """Have the rebuilder begin at an earlier `</body>`, which it may have to move."""
        last = rebuilder.patch
        earlier: list[Patch] = []
        later: list[Patch] = []
        for patch in patches.in_order(self.patcher.patches):
            (earlier if patch.end <= begin else later).append(patch)
        gaps = self._origins.gaps_in(begin, self._origins.covered)
        if (
            (later and later[0].begin < begin)
            or begin == self.body_begin  # The closer has implied the body.
            or self._repair_end > self.patcher.position
            or any([gap.is_claimed for gap in gaps])  # noqa: C419
        ):
            return
        self.patcher.patches = earlier
        rebuilder.patch = patches.new_patch(self._origins, begin)
        for patch in [*later, last]:
            rebuilder.absorb(begin, patch.begin)
            rebuilder.patch.pieces += patch.pieces
            begin = patch.end

    def after_token(self, node: int, is_in_order: bool) -> None:
        if self.rebuilder is not None and is_in_order:
            self._end_rebuilding_if_safe(self.rebuilder, node)
        if self.implied.tags and self.rebuilder is None:
            self.implied.tags.clear()

    def _end_rebuilding_if_safe(self, rebuilder: Rebuilder, node: int) -> None:
        """Hand back if the output and the source leave a parser in the same state here."""
        path = self._path
        rows = self._origins.rows
        is_start = path.top.node == node
        end = rows[node].tag_end if is_start else rows[node].end
        # Leftovers can last to the end of the page, and nothing is written while both work.
        has_waited_long = self.is_patching and end - self._repair_end > _LEFTOVERS_WAIT
        if (
            rebuilder.position != end
            or end < self._repair_end
            or path.moved_depth
            or path.depth > self._rebuilt_depth + is_start
            or not (path.top.is_in_place and (is_start or path.is_child_as_parsed(node)))
            or not (has_waited_long or rebuilder.leftovers.remain(self._origins.leftovers_at(end)))
            or rebuilder.has_pending_tags()
            or (rebuilder.has_other_state() and not self.is_patching)
            # The patcher looks for half a tag or reference in the source, and not in this patch.
            or (not self.is_patching and rebuilder.patch.could_be_joined())
            or self.has_lost_doctype()
            or path.has_straddler(end)
        ):
            return
        self.rebuilder, self._idle_rebuilder = None, rebuilder
        if self.is_patching:
            self.implied.is_crowding_changed = False
            rebuilder.closers.forget_passed()  # The patcher's result is used instead.
            return
        rebuilder.patch.end = end
        for gap in self._origins.gaps_in(rebuilder.patch.begin, end):
            if gap.kind == origin_bits.DISPLACED_NODE:
                self.left_out.add(gap.owner)
        self.patcher.add(rebuilder.patch)
        self.patcher.resume_at(end)
        self.is_patching = True

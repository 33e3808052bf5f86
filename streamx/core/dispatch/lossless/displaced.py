"""Nodes whose source stands inside their preceding sibling's, such as a comment after `</body>`.

The source of such a node is a gap. If no more than attributes have changed, the node claims the
gap, which is then copied with the rest. Otherwise the gap goes, and the node is written where the
tree has it.
"""

from streamx.core.dispatch.lossless.handover import Handover
from streamx.core.dispatch.lossless.in_place import InPlaceEditor
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins


class DisplacedNodes:
    def __init__(
        self,
        arena: Arena,
        origins: Origins,
        path: Path,
        handover: Handover,
        in_place: InPlaceEditor,
    ) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._handover = handover
        self._in_place = in_place

    def leave_in_source(self, node: int, output: PatchedSource) -> bool:
        """Return False if it cannot stay there."""
        begin = self._begin_of(node, output.kept_from)
        if begin < output.written_to:
            stays = self._origins.is_claimed(node)
            if not stays and begin < output.kept_from:
                self._forget_origins(node)
        else:
            stays = self._handover.is_patching and self._can_stay(node)
            if stays:
                self._claim(node, begin)
        if stays:
            self._path.top.expected = self._path.id_of(node)
        else:
            self._handover.stop_patching()
        return stays

    def _begin_of(self, node: int, kept_from: int) -> int:
        """A clone has its model's offset, so its gap is looked up."""
        rows = self._origins.rows
        if rows[node].bits & origin_bits.CLONE:
            for gap in self._origins.gaps_in(kept_from, self._origins.displaced_end(node) + 1):
                if gap.kind == origin_bits.DISPLACED_NODE and gap.owner == rows[node].id:
                    return gap.begin
        return rows[node].begin

    def _can_stay(self, node: int) -> bool:
        rows = self._origins.rows
        if rows[node].id in self._handover.left_out:
            self._handover.left_out.remove(rows[node].id)
            return False
        if not (self._path.is_child_as_parsed(node) and self._in_place.keep_subtree(node)):
            return False
        patcher = self._handover.patcher
        return patcher.follows(rows[node].previous) and patcher.cut is None

    def _claim(self, node: int, begin: int) -> None:
        """Until the patcher has passed its source, the rebuilder must be ready to move it."""
        handover = self._handover
        end = self._origins.displaced_end(node)
        kind = self._arena.nodes[node].kind
        # An element's source can affect that of the displaced nodes after it, so all go or stay.
        if kind == kinds.ELEMENT or end > handover.patcher.position:
            handover.rebuild_up_to(end + 1)
        self._origins.claim(node)
        if kind == kinds.ELEMENT:
            self._origins.set_claims(begin, end, True)
        rebuilder = handover.rebuilder
        if rebuilder is None or (end <= handover.undecided_from and kind != kinds.ELEMENT):
            return
        handover.undecided_from = min(handover.undecided_from, begin)
        for gap in self._origins.gaps_in(begin, max(end, begin + 1)):
            is_own = kind == kinds.ELEMENT or gap.owner == self._origins.rows[node].id
            if is_own and gap.kind == origin_bits.DISPLACED_NODE:
                handover.written_twice.append(gap)
        if kind == kinds.ELEMENT:
            rebuilder.element(node)
        else:
            rebuilder.leaf(node, self._origins.rows[node].bits, None, kind == kinds.TEXT)

    def _forget_origins(self, root: int) -> None:
        node = root
        while node:
            self._arena.nodes[node].flags &= ~flags.HAS_ORIGIN
            node = self._arena.following(node, root)

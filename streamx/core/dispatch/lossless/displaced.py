"""Nodes whose source stands inside their preceding sibling's, such as a comment after `</body>`.

The source of such a node is a gap. If the node is unchanged it claims the gap, which is then copied
with the rest. Otherwise the gap goes, and the node is written where the tree has it.
"""

from streamx.core.dispatch.lossless.handover import Handover
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins


class DisplacedNodes:
    def __init__(self, arena: Arena, origins: Origins, path: Path, handover: Handover) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._handover = handover

    def leave_in_source(self, node: int, written_to: int) -> bool:
        """Return False if it cannot stay there. The source before `written_to` has gone out."""
        if self._origins.rows[node].begin < written_to:
            stays = self._origins.is_claimed(node)
            if not stays:
                self._forget_origins(node)
        else:
            stays = self._handover.is_patching and self._is_next_and_unchanged(node)
            if stays:
                self._claim(node)
        if stays:
            self._path.top.expected = self._path.id_of(node)
        else:
            self._handover.stop_patching()
        return stays

    def _is_next_and_unchanged(self, node: int) -> bool:
        if not (self._path.is_child_as_parsed(node) and self._path.is_as_parsed(node)):
            return False
        if self._origins.rows[node].begin < self._handover.rebuilt_to:
            return False  # The rebuilder leaves such source out.
        patcher = self._handover.patcher
        return patcher.follows(self._origins.rows[node].previous) and patcher.cut is None

    def _claim(self, node: int) -> None:
        """Until the patcher has passed its source, the rebuilder must be ready to move it."""
        handover = self._handover
        begin, end = self._origins.rows[node].begin, self._origins.displaced_end(node)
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
        if kind == kinds.ELEMENT:
            rebuilder.element(node)
        else:
            rebuilder.leaf(node, self._origins.rows[node].bits, None, kind == kinds.TEXT)

    def _forget_origins(self, root: int) -> None:
        node = root
        while node:
            self._arena.nodes[node].flags &= ~flags.HAS_ORIGIN
            node = self._arena.following(node, root)

"""Closing the formatting elements that a parser of the output would otherwise reopen.

The `Rebuilder` writes each element where the tree has it, so its reader must reopen nothing. An end
tag cannot reach past a marker, and those that a marker hides are closed when its element ends.
"""

from streamx.core.dispatch.lossless.implied_tags import ImpliedTags
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import MARKERS, Path
from streamx.core.records.origins import Leftovers

_RAW_TEXT = ("script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes")


class LeftoverCloser:
    def __init__(self, path: Path, implied: ImpliedTags) -> None:
        self._path = path
        self._implied = implied
        self._hidden: dict[int, Leftovers] = {}  # By the depth of the element that hides them.

    def begin(self, patch: Patch, leftovers: Leftovers) -> None:
        """Close the leftovers that the output has at its last token, and note the hidden ones."""
        self._hidden = {}
        if not leftovers:
            return
        if self._implied.tags and self._implied.tags[0] in _RAW_TEXT:
            patch.write_markup(self._implied.take(1))
        if self._path.can_stream(self._path.top.node):
            _close(patch, _behind(0, leftovers))
        markers = 0
        unwritten = 0  # How many implied tags have been passed and not written.
        for tag in self._implied.tags.copy():
            unwritten += 1
            if tag in MARKERS:
                markers += 1
                if hidden := _behind(markers, leftovers):
                    patch.write_markup(self._implied.take(unwritten))
                    unwritten = 0
                    _close(patch, hidden)
        for depth in range(self._path.depth, 0, -1):
            if self._path.name_at(depth).decode() in MARKERS:
                markers += 1
                if hidden := _behind(markers, leftovers):
                    self._hidden[depth] = hidden

    def are_hidden_by_top(self) -> bool:
        return self._path.depth in self._hidden

    def after_end_of_top(self, patch: Patch) -> None:
        _close(patch, self._hidden.pop(self._path.depth, ()))

    def remain(self, leftovers: Leftovers) -> bool:
        """Whether the source's leftovers are the same as those that the output still has."""
        if not self._hidden:
            return not leftovers
        return are_same(leftovers, sum(self._hidden.values(), ()))


def are_same(one: Leftovers, other: Leftovers) -> bool:
    """Whether they are the same elements, hidden or not."""
    return one is other or [it[1] for it in one] == [it[1] for it in other]


def would_reopen(leftovers: Leftovers) -> bool:
    return bool(leftovers and _behind(0, leftovers))


def _behind(markers: int, leftovers: Leftovers) -> Leftovers:
    return tuple([it for it in leftovers if it[0] and it[2] == markers])


def _close(patch: Patch, leftovers: Leftovers) -> None:
    for name, _, _ in leftovers:
        patch.write(f"</{name}>".encode(), False)

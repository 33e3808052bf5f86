"""Editing a node where its source stands, which is not where the tree has it.

That is the place of a displaced node, and of a table's stray content that comes after the window.
Each method returns False if the edit could change how the source around it is parsed.
"""

from streamx.core.dispatch.lossless import patches, spellings
from streamx.core.dispatch.lossless.patched_source import PatchedSource
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.start_tags import StartTags
from streamx.core.records import content, flags, kinds, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import tags


class InPlaceEditor:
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
        self._has_met_foreign = False

    def keep_subtree(self, root: int) -> bool:
        """Nothing but attributes may have changed in it."""
        if not self._path.has_parsed_shape(root):
            return False
        node = root
        while node and self.keep(node):
            node = self._arena.following(node, root)
        return not node

    def keep(self, node: int) -> bool:
        """Take a leaf, or an element's start tag."""
        if not self._path.id_of(node) or self._arena.nodes[node].flags & flags.RENAMED:
            return False
        rows = self._origins.rows
        self._has_met_foreign |= self._arena.nodes[node].flags & flags.FOREIGN != 0
        if rows[node].bits & origin_bits.CLONE:
            return self._start_tags.is_like_its_model(node)
        if self._path.is_unedited(node):
            return True
        if (
            self._arena.nodes[node].kind != kinds.ELEMENT
            or self._start_tags.spelling_of(node) != spellings.EDITED
            or rows[node].begin < self._output.written_to
            or self._start_tags.may_go_elsewhere(node, self._has_met_foreign)
        ):
            return False
        self._output.edit_in_gap(self._start_tags.patch_for(node))
        return True

    # Text in front of `<html>` or `<body>`, such as `{% load %}`, makes that tag a repeated one.

    def is_edited_implied_root(self, node: int) -> bool:
        wanted = flags.HAS_ORIGIN | flags.EDITED
        return (
            self._arena.nodes[node].flags & (wanted | flags.RENAMED) == wanted
            and self._arena.nodes[node].name in (tags.HTML, tags.BODY)
            and self._origins.rows[node].begin == self._origins.rows[node].tag_end
        )

    def awaits_repeated_tag(self, node: int) -> bool:
        """Whether to hold the element until its end, which is done only for a small page."""
        foresight = self._arena.info.foresight
        return self.is_edited_implied_root(node) and foresight is not None and foresight.is_small()

    def edit_repeated_tag(self, node: int) -> None:
        """If the element has exactly one such tag, edit that, and leave its start implied."""
        if self._arena.nodes[node].flags & flags.OPEN:
            return
        origins = self._origins
        name = content.name_of(self._arena, node).encode()
        found: list[Gap] = []
        for gap in origins.gaps_in(origins.rows[node].begin, origins.covered):
            is_merged = gap.kind == origin_bits.MERGED
            if is_merged and origins.bytes_at(gap.begin + 1, gap.begin + 5).lower() == name:
                found.append(gap)
        if len(found) == 1:
            gap = found[0]
            self._output.edit_in_gap(self._start_tags.patch_for_repeat(node, gap.begin, gap.end))
            self._arena.nodes[node].flags &= ~flags.EDITED

    # Dropping.

    def can_remove(self, node: int) -> bool:
        """Whether an element's source, from its start tag to its end tag, does nothing else."""
        origins = self._origins
        begin, end = origins.rows[node].begin, origins.rows[node].end
        is_whole = origins.rows[node].close < end or self._path.has_no_end(node, True)
        is_repaired = origins.rows[node].bits & (origin_bits.CLONE | origin_bits.LATE_START) != 0
        if is_repaired or not is_whole or begin < self._output.written_to:
            return False
        if self._arena.nodes[self._arena.nodes[node].parent].name == tags.TEMPLATE:
            return False  # Its first child decides how the others are parsed.
        for gap in origins.gaps_in(begin + 1, end):
            if gap.kind in (origin_bits.MERGED, origin_bits.CLOSING):
                return False
        return not (origins.leftovers_at(begin) or origins.leftovers_at(end))

    def remove(self, begin: int, end: int) -> None:
        patch = patches.new_patch(self._origins, begin)
        patch.write(patches.SEPARATOR, False)  # The text that follows is not known yet.
        patch.end = end
        self._output.edit_in_gap(patch)

"""Whether an HTML element's start tag can be copied, and what its edits mean for other tags."""

from streamx.core.dispatch.lossless import patches, spellings, tag_edits
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.dispatch.lossless.path import Path
from streamx.core.dispatch.lossless.tag_edits import TagEditor
from streamx.core.records import content, flags, late_tags, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import forms, names, tags
from streamx.core.tree import members

_MOST_MODELS = 256


class StartTags:
    def __init__(self, arena: Arena, origins: Origins, path: Path, editor: TagEditor) -> None:
        self._arena = arena
        self._origins = origins
        self._path = path
        self._tags = editor
        # The attributes of edited formatting elements that a parser may copy, by offset.
        self.models: dict[int, dict[str, str]] = {}
        self._forgotten_model = -1
        self.rewritten_roots: set[bytes] = set()  # Their repeated tags must go.
        self.edited_repeats: dict[bytes, bytes] = {}  # Serialised, in case the tag has to move.

    def has_own_tags(self, node: int) -> bool:
        """Whether the element's tags in the source, or the lack of them, still describe it."""
        record_bits = self._arena.nodes[node].flags
        if not record_bits & flags.HAS_ORIGIN or record_bits & flags.RENAMED:
            return False
        if (
            self._origins.rows[node].bits & origin_bits.COMPLETE_TAG
            and self._arena.nodes[node].first
        ):
            return False
        return self._path.keeps_meaning(node)

    def keeps_tags(self, node: int) -> bool:
        """Whether its start tag is copied or implied, as opposed to serialised."""
        return self.has_own_tags(node) and self.spelling_of(node) != spellings.NEW

    def spelling_of(self, node: int) -> int:
        rows = self._origins.rows
        is_edited = self._arena.nodes[node].flags & flags.EDITED != 0
        if is_edited and self._is_root(node):
            self._check_merged_attributes(node)
        if rows[node].bits & origin_bits.CLONE:
            return spellings.IMPLIED
        if rows[node].begin == rows[node].tag_end:
            return spellings.NEW if is_edited else spellings.IMPLIED
        if not is_edited:
            return spellings.SOURCE
        return spellings.NEW if rows[node].bits & origin_bits.RESPELL else spellings.EDITED

    def _is_root(self, node: int) -> bool:
        """Whether repeated tags can add attributes to it."""
        is_foreign = self._arena.nodes[node].flags & flags.FOREIGN != 0
        return self._arena.nodes[node].name in (tags.HTML, tags.BODY) and not is_foreign

    def _check_merged_attributes(self, node: int) -> None:
        values = content.attributes_of(self._arena, node)
        added = self._added_to(node)
        has_lost = not self._own_attributes(node).keys() <= values.keys()
        if has_lost or any([values.get(name) != added[name] for name in added]):  # noqa: C419
            self.rewritten_roots.add(content.name_of(self._arena, node).encode())

    def may_go_elsewhere(self, node: int, may_follow_foreign: bool) -> bool:
        """Attributes decide whether a `font` ends SVG, and what an `input` closes or leaves."""
        name = self._arena.nodes[node].name
        if name == tags.FONT:
            return may_follow_foreign
        if name != tags.INPUT or self._path.probe_for(node) == b"<input>":
            return False
        return self._own_attributes(node).get("type", "").lower() != "hidden"

    def _own_attributes(self, node: int) -> dict[str, str]:
        rows = self._origins.rows
        tag = self._origins.bytes_at(rows[node].begin, rows[node].tag_end)
        return tag_edits.attributes_in(tag, forms.ATTRIBUTE) if tag else {}

    def _added_to(self, node: int) -> dict[str, str]:
        own = self._own_attributes(node)
        added = late_tags.added_to(self._arena, node)
        return {name: added[name] for name in added if name not in own}

    def patch_for(self, node: int) -> Patch:
        """Return the patch for a start tag whose spelling is `EDITED`."""
        patch = patches.new_patch(self._origins, self._origins.rows[node].begin)
        patch.end = self._origins.rows[node].tag_end
        patch.is_for_tag = True
        self.write_edited(patch, node)
        return patch

    def patch_for_repeat(self, node: int, begin: int, end: int) -> Patch:
        """Return the patch that gives an implied element's attributes to the tag `begin:end`."""
        name = content.name_of(self._arena, node).encode()
        self.edited_repeats[name] = self._path.start_tag_of(node)
        patch = patches.new_patch(self._origins, begin)
        self._tags.write_as(patch, node, begin, end, None)
        patch.end = end
        return patch

    def write_edited(self, patch: Patch, node: int) -> None:
        rows = self._origins.rows
        if not self._tags.can_write(node):
            self._path.markup_of(node)  # It raises the error.
        name = self._arena.nodes[node].name
        supplied = None
        if self._is_root(node):
            if names.NAMES[name].encode() not in self.rewritten_roots:
                supplied = self._added_to(node)
        elif (
            rows[node].close >= rows[node].end
            and content.name_of(self._arena, node) in members.FORMATTING
        ):
            self.note_model(node)
        self._tags.write(patch, node, supplied)

    def write_new(self, patch: Patch, node: int) -> None:
        """Take the top of the path, whose spelling is `NEW`. A renamed one keeps its attributes."""
        tag = self._path.start_tag_of_top()
        rows = self._origins.rows
        wanted = flags.HAS_ORIGIN | flags.RENAMED
        if (
            self._arena.nodes[node].flags & wanted == wanted
            and self._path.top.is_plain
            and rows[node].begin < rows[node].tag_end
            and not rows[node].bits & origin_bits.RESPELL
        ):
            count = len(patch.pieces)
            self._tags.write_renamed(patch, node, None)
            patch.mark_as_node(count)
        else:
            patch.write_tag(tag)
        patch.end_start_tag(self._path.is_in_pre())

    def note_model(self, node: int) -> None:
        """A formatting element's start tag is written, and a parser may copy it."""
        begin = self._origins.rows[node].begin
        if self._path.is_unedited(node):
            self.models.pop(begin, None)
            return
        self.models[begin] = content.attributes_of(self._arena, node)
        if len(self.models) > _MOST_MODELS:
            self._forgotten_model = next(iter(self.models))
            del self.models[self._forgotten_model]

    def is_like_its_model(self, clone: int) -> bool:
        """A parser of the output gives a clone the attributes that were written in its model."""
        written = self.models.get(self._origins.rows[clone].begin)
        if not self._arena.nodes[clone].flags & flags.EDITED:
            return written is None and self._origins.rows[clone].begin > self._forgotten_model
        values = content.attributes_of(self._arena, clone)
        return written is not None and list(written.items()) == list(values.items())

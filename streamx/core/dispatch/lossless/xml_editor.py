"""Writing an XML tree as its source with changes.

XML's source is in the tree's order and implies no tags, so a node's source can be copied wherever
the namespaces in force are the same.
"""

from streamx.core.base import memory
from streamx.core.dispatch.lossless import patches, tag_edits
from streamx.core.dispatch.lossless.editor import Editor
from streamx.core.dispatch.lossless.splicing import Splice
from streamx.core.records import content, flags, kinds, namespaces, origin_bits
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Origins
from streamx.core.syntax import attributes, forms


class XmlEditor(Editor):
    def __init__(self, arena: Arena, origins: Origins, document: int, splice: Splice) -> None:
        Editor.__init__(self, arena, origins, document, splice)
        self._out = patches.new_patch(origins, 0)
        self._position = 0  # After the last token that was copied in source order.
        self._has_doctype = self._has_lost_doctype = self._has_element = False
        self._end_tags: list[bytes] = []  # Of the open elements whose start tag is serialised.
        # The nodes that an entity reference stands for, serialised in case one of them is changed.
        self._expansion: list[bytes] = []
        self._expansion_end = 0
        self._is_expansion_intact = False

    def can_start(self, node: int, reads_text: bool) -> bool:
        return not self.path.bits_of(node) & (origin_bits.COMPLETE_TAG | origin_bits.FROM_ENTITY)

    def _start_whole(self, node: int, is_untouched: bool) -> int:
        first = self._arena.nodes[node].first
        bits = self.path.bits_of(node)
        self._has_element = True
        if bits & origin_bits.FROM_ENTITY:
            self._add_to_expansion(node)
            return 0
        if not first and not self.path.id_of(node):
            self._write_new(self.path.markup_of(node), False)
            return 0
        self.start(node)
        if is_untouched and self.path.top.is_in_place:
            self._out.copy(self._position, self._origins.rows[node].close)
            self._position = self._origins.rows[node].close
            self.path.top.expected = self._origins.rows[node].last
            return 0
        return first

    def start(self, node: int) -> None:
        rows = self._origins.rows
        self._has_lost_doctype = self._origins.has_doctype and not self._has_doctype
        bits = self._arena.nodes[node].flags
        has_source = bits & flags.HAS_ORIGIN != 0 and not self._has_lost_doctype
        if has_source and rows[node].bits & origin_bits.COMPLETE_TAG:
            has_source = not self._arena.nodes[node].first
        is_in_place = self.path.top.is_in_place and self.path.is_child_as_parsed(node)
        if has_source and is_in_place and not bits & flags.EDITED:
            self._copy_node(node, rows[node].tag_end)
            self.path.push(node, True)
        else:
            self._start_changed(node, has_source)

    def _start_changed(self, node: int, has_source: bool) -> None:
        """The serialiser checks the tag, and tells which namespaces it must declare."""
        rows = self._origins.rows
        tag = self.path.start_tag_of(node) + b">"
        values = tag_edits.attributes_in(tag, forms.WRITTEN_ATTRIBUTE)
        if has_source:
            begin, end = rows[node].begin, rows[node].tag_end
            own = tag_edits.attributes_in(self._origins.bytes_at(begin, end), forms.PLAIN_XML_TAG)
            parsed = self._origins.parsed_attributes.get(begin, own)
            declared = namespaces.declared_in(parsed)
            kept = namespaces.declared_in(content.attributes_of(self._arena, node))
            has_source = namespaces.declared_in(values) == declared == kept
        is_renamed = self._arena.nodes[node].flags & flags.RENAMED != 0
        if has_source and not is_renamed:
            self._move_to(rows[node].previous, begin, end)
            self._tags.write(self._out, node, parsed)
            self.path.push(node, True)
            return
        end_tag = b"</" + tag[1 : attributes.find_name_end(memory.pointer(tag), 1, len(tag))] + b">"
        # A DTD may read the attributes of the new name differently.
        if has_source and not self._origins.has_doctype:
            self._write_new(b"", False)
            self._tags.write_renamed(self._out, node, parsed)
            self._end_tags.append(b"" if rows[node].bits & origin_bits.COMPLETE_TAG else end_tag)
        else:
            self._write_new(tag, False)
            self._end_tags.append(end_tag)
        if self.path.is_child_as_parsed(node):
            self._position = max(self._position, rows[node].tag_end)
        self.path.push(node, False)

    def end(self, node: int) -> None:
        rows = self._origins.rows
        if not self.path.top.has_own_tags:
            self._write_new(self._end_tags.pop(), False)
        elif rows[node].bits & origin_bits.COMPLETE_TAG:
            pass
        elif self.is_stopped:
            self._write_new(b"</" + self.path.name_at(self.path.depth) + b">", False)
        else:
            self._move_to(rows[node].last, rows[node].close, rows[node].end)
            self._out.copy(rows[node].close, rows[node].end)
        self.path.pop()

    def _leaf(self, node: int) -> None:
        kind = self._arena.nodes[node].kind
        is_misplaced = kind == kinds.DOCTYPE and self._has_element  # The serialiser refuses it.
        if not self.path.is_unedited(node) or self._has_lost_doctype or is_misplaced:
            self._write_new(self.path.markup_of(node), kind == kinds.TEXT)
        elif self._origins.rows[node].bits & origin_bits.FROM_ENTITY:
            self._add_to_expansion(node)
        else:
            self._has_doctype |= kind == kinds.DOCTYPE
            self._copy_node(node, self._origins.rows[node].end)
            self.path.top.expected = self._origins.rows[node].id

    def _copy_node(self, node: int, end: int) -> None:
        begin = self._origins.rows[node].begin
        self._move_to(self._origins.rows[node].previous, begin, end)
        if self._arena.nodes[node].kind == kinds.TEXT and self._out.copied_to() != begin:
            begin += self._join_text(self._origins.byte_at(begin))
        self._out.copy(begin, end)

    def _join_text(self, first: int) -> int:
        if first in b"]>" and self._out.tail().endswith(b"]"):  # They could make `]]>`.
            self._out.write(b"&#%d;" % first, False)
            return 1
        return self._out.join_text(first, False)

    def _move_to(self, previous: int, begin: int, end: int) -> None:
        """Write what precedes the token `begin:end`, which followed the node `previous`."""
        if self._expansion:
            self._end_expansion(previous == self.path.top.expected)
        if begin >= self._position:
            if begin > self._position:
                self._copy_gaps(begin, False)
            self._position = end

    def _copy_gaps(self, end: int, only_adjacent: bool) -> None:
        """These are the declaration, white space outside the root, and empty entities."""
        for gap in self._origins.gaps_in(self._position, end):
            if gap.owner == self.path.top.id and (gap.begin == self._position or not only_adjacent):
                if not (self._has_lost_doctype and self.path.depth):
                    self._out.copy(gap.begin, gap.end)
                self._position = gap.end

    def _write_new(self, markup: bytes, is_text: bool) -> None:
        if self._expansion:
            self._end_expansion(False)
        if not self.path.depth:
            self._copy_gaps(self.offered_at, True)
        self._write_markup(markup, is_text)

    def _write_markup(self, markup: bytes, is_text: bool) -> None:
        if is_text and markup:
            self._out.write(markup[self._join_text(markup[0]) :], True)
        else:
            self._out.write_markup(markup)

    def _add_to_expansion(self, node: int) -> None:
        rows = self._origins.rows
        is_next = (
            self.path.is_child_as_parsed(node) and rows[node].previous == self.path.top.expected
        )
        if not self._expansion:
            self._is_expansion_intact = (
                self.path.top.is_in_place and rows[node].begin >= self._position
            )
        self._is_expansion_intact &= is_next and self.path.is_as_parsed(node)
        self._expansion.append(self.path.markup_of(node))
        self._expansion_end = rows[node].end
        self.path.top.expected = rows[node].id

    def _end_expansion(self, is_complete: bool) -> None:
        if is_complete and self._is_expansion_intact:
            self._out.copy(self._position, self._expansion_end)
        else:
            for markup in self._expansion:
                self._write_markup(markup, not markup.startswith(b"<"))
        self._position = max(self._position, self._expansion_end)
        self._expansion = []

    def flush(self) -> None:
        written = self._out
        self._out = written.successor(0)
        written.write_to(self._splice)

    def forget_written(self) -> None:
        self._splice.forget_before(self._position)

    def position(self) -> int:
        return self._position

    def skip_to(self, offset: int) -> None:
        if self._expansion:
            self._end_expansion(False)
        self._copy_gaps(offset, False)
        self._position = offset
        self.flush()

    def finish(self) -> None:
        if not self.is_stopped:
            self._move_to(self._origins.rows[self.path.top.node].last, self._origins.length(), 0)
        self._out.write_to(self._splice)
        self._splice.finish(self.is_stopped)

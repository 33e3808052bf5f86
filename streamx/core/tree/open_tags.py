"""The elements that the fast path is inside, and the making of records for what it reads.

An element gets its record when it may be a handler's subject, when it stands in content that is
read, or when something inside it gets one. For `rewrite`, the source in between becomes folds.
"""

from streamx.core.base import layout, memory
from streamx.core.base.memory import Bytes
from streamx.core.records import flags, folds, kinds, origin_bits
from streamx.core.syntax import forms, tags
from streamx.core.syntax.tokenizer import Tokenizer
from streamx.core.tree import hazards
from streamx.core.tree.state import TreeState

_DEEPEST = 64


class OpenTags:
    """`rows[0]` is the current element of the stack of open elements, and the others are in it."""

    def __init__(self, tree: TreeState) -> None:
        self._tree = tree
        self._block = memory.new_block()
        self.rows = layout.resize_start_tags(self._block, _DEEPEST + 1)
        self.depth = self._deepest = 0
        self._built = 0  # The rows up to this one have records.
        self.content = 0  # That one's `flags.READ_CONTENT`.
        self._traced_to = 0  # The tracer knows of the input before this offset.
        self._sparse = 0  # The origin bit, if new elements are to get it.

    def start(self, position: int) -> None:
        self.rows[0].node = self._tree.stack.entries[self._tree.stack.top].node
        self.depth = 0
        self._deepest = min(_DEEPEST, self._tree.max_depth - self._tree.stack.depth)
        self._stand_in(0)
        self._traced_to = position
        origins = self._tree.arena.origins
        self._sparse = origin_bits.SPARSE if origins is not None and origins.keeps_shape else 0

    def finish(self, position: int) -> None:
        """Make the records of the open elements, and account for the input up to `position`."""
        self._build_open()
        self._fold_up_to(position)
        if self._sparse and self._tree.arena.origins is not None:
            for depth in range(self.depth, 0, -1):
                end = self._tree.arena.input.offset + position
                folds.fill(self._tree.arena, self._tree.arena.origins, self.rows[depth].node, end)
                position = self.rows[depth].begin

    def is_full(self) -> bool:
        return self.depth >= self._deepest

    def current_name(self) -> int:
        return self.rows[self.depth].name

    def _stand_in(self, depth: int) -> None:
        self._built = depth
        self.content = self._tree.arena.nodes[self.rows[depth].node].flags & flags.READ_CONTENT

    # Elements.

    def push(self, data: Bytes, name: int, begin: int, start: int, end: int, around: int) -> None:
        """`name` is as on the stack of open elements, and the offsets are as in the tokenizer."""
        depth = self.depth = self.depth + 1
        self.rows[depth].begin = begin
        self.rows[depth].start = start
        self.rows[depth].end = end
        self.rows[depth].spelling = memory.packed(data, max(begin + 1, start - 8), start)
        self.rows[depth].name = name
        self.rows[depth].hazards = around
        if self.content & flags.NEEDS_NODES:
            self._build_next(True)
        elif self._is_subject(
            data, name - tags.FOREIGN if name >= tags.FOREIGN else name, start, end
        ):
            while self._built < depth:
                self._build_next(self._built + 1 == depth)

    def _is_subject(self, data: Bytes, name: int, start: int, end: int) -> bool:
        if not self._tree.follower.flags_by_name[name] & flags.IS_SUBJECT:
            return False
        if self._tree.follower.screen is None:
            return True
        return self._tree.follower.screen.may_match(name, data, start, end)

    def _build_open(self) -> None:
        while self._built < self.depth:
            self._build_next(False)

    def _build_next(self, may_be_read: bool) -> None:
        depth = self._built + 1
        parent = self.rows[self._built].node
        name = self.rows[depth].name
        namespace = 0
        if name >= tags.FOREIGN:
            name -= tags.FOREIGN
            namespace = self._tree.arena.nodes[parent].flags & flags.FOREIGN
        elif name in (tags.SVG, tags.MATH):
            namespace = flags.SVG if name == tags.SVG else flags.MATHML
        begin, end = self.rows[depth].begin, self.rows[depth].end
        self._fold_up_to(begin)
        node = self._tree.new_element(name, namespace, begin, self.rows[depth].start, end)
        self._tree.place(node, parent, 0)
        if not may_be_read:  # Its name may say otherwise, but the screen has ruled it out.
            self._tree.arena.nodes[node].flags &= ~flags.READ_CONTENT | self.content
        self._trace(node, begin, end + 1, origin_bits.COMPLETE_TAG | self._sparse)
        self.rows[depth].node = node
        self._stand_in(depth)

    def match_end_tag(self, data: Bytes, angle: int, limit: int) -> int:
        """Return the offset after it, or 0 if it is not spelt as the innermost start tag is."""
        if not self.depth:
            return 0
        name_start = self.rows[self.depth].begin + 1
        length = self.rows[self.depth].start - name_start
        end = angle + 2 + length
        if end >= limit or data[end] != ord(">"):
            return 0
        if memory.packed(data, max(angle + 2, end - 8), end) != self.rows[self.depth].spelling:
            return 0
        if length > 8 and not memory.equals(data, name_start, data, angle + 2, end):
            return 0
        return end + 1

    def pop(self, begin: int, end: int) -> int:
        """Take an end tag, which is empty if it is implied. Return the hazards that now hold."""
        if self._tree.tracer is not None and (self._built == self.depth or begin == end):
            self._build_open()  # An implied end tag may have to be written out, so no fold has one.
            self._fold_up_to(begin)
            self._tree.tracer.end_tag(self.rows[self.depth].node, begin, end)
            self._traced_to = end
        self.pop_void()
        return self.rows[self.depth + 1].hazards

    def pop_void(self) -> None:
        self.depth -= 1
        if self._built > self.depth:
            self._stand_in(self.depth)

    # Leaves.

    def add_text(self, start: int, end: int, around: int) -> None:
        if self.content & flags.NEEDS_NODES and start < end:
            form = forms.RCDATA if around & hazards.IN_FOREIGN else forms.DATA
            self._trace(self._add(kinds.TEXT, start, end, form), start, end, self._bits_of_text())

    def add_raw_text(self, start: int, end: int, form: int) -> None:
        if self._built == self.depth and self.content and start < end:
            self._trace(self._add(kinds.TEXT, start, end, form), start, end, 0)

    def add_comment(self, token: Tokenizer) -> None:
        if self.content & flags.NEEDS_NODES:
            if self._tree.follower.sees_comments:
                self._tree.arena.note_match_inside(self.rows[self._built].node)
            node = self._add(kinds.COMMENT, token.start, token.end, token.form)
            self._trace(node, token.begin, token.position, 0)

    def _fold_up_to(self, end: int) -> None:
        start = self._traced_to
        if self._tree.tracer is not None and start < end:
            parent = self.rows[self._built].node
            node = 0
            if self.content and not (self._built and self._sparse):
                node = folds.insert(self._tree.arena, parent, 0, start, end)
            self._trace(node, start, end, self._bits_of_text())

    def _bits_of_text(self) -> int:
        return folds.bits_of_text_in(self._tree.arena, self.rows[self._built].node)

    def _add(self, kind: int, start: int, end: int, form: int) -> int:
        node = self._tree.arena.new(kind, 0, 0, start, end, form)
        self._tree.arena.link(self.rows[self._built].node, node, 0)
        return node

    def _trace(self, node: int, start: int, end: int, bits: int) -> None:
        if self._tree.tracer is not None:
            self._tree.tracer.span(node, self.rows[self._built].node, start, end, bits)
            self._traced_to = end

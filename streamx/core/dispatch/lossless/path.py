"""The elements that are open in the output, and the standard's markup for nodes inside them."""

from streamx.core.dispatch.lossless import unfolding
from streamx.core.dispatch.lossless.patches import Patch
from streamx.core.records import content, flags, kinds, origin_bits, serializer, writing
from streamx.core.records.arena import Arena
from streamx.core.records.origins import Gap, Origins
from streamx.core.syntax import forms, tags

# Each hides the formatting elements around it from those inside it.
MARKERS = frozenset(["td", "th", "caption", "template", "object", "applet", "marquee"])


class Level:
    def __init__(self) -> None:
        self.node = 0
        self.id = 0  # Its origin's, or 0 if it has none that can be used.
        self.expected = 0  # The id that the next child follows in the source, if nothing changed.
        self.has_own_tags = False  # Its start tag is the source's, or is implied as it was there.
        self.is_in_place = False  # It and all its ancestors have their own tags and parents.
        self.is_plain = True  # No SVG, MathML or `noscript` is open, which change how text is read.


class Path:
    """A stack whose levels are reused."""

    def __init__(self, arena: Arena, origins: Origins, document: int) -> None:
        self._arena = arena
        self._origins = origins
        self._serializer = writing.serializer_for(arena, 256)
        self._document = document
        self._entered = 0  # How many levels the serialiser has been told of.
        self.top = Level()
        self.top.node = document
        self.top.id = self.top.expected = self._origins.rows[document].id
        self.top.has_own_tags = self.top.is_in_place = True
        self.top.is_plain = not arena.info.is_xml
        self.depth = 0
        self.moved_depth = 0  # Of the outermost open element that `is_moved`.
        self.has_made_non_ascii = False
        self.has_reached_root = False  # Handlers have been given the root element.
        self._levels = [self.top]
        self._left_open: dict[int, int] = {}  # What each expects next, during a late repair.

    def id_of(self, node: int) -> int:
        has_origin = self._arena.nodes[node].flags & flags.HAS_ORIGIN != 0
        return self._origins.rows[node].id if has_origin else 0

    def bits_of(self, node: int) -> int:
        return self._origins.rows[node].bits if self.id_of(node) else 0

    def is_repaired(self, node: int) -> bool:
        repairs = origin_bits.FOSTERED | origin_bits.HAS_STRAYS | origin_bits.LATE_START
        return self.bits_of(node) & repairs != 0

    def is_moved(self, node: int) -> bool:
        """Whether the node's source stands inside a sibling's."""
        return self.bits_of(node) & (origin_bits.FOSTERED | origin_bits.DISPLACED) != 0

    def is_in_order(self, node: int) -> bool:
        return not (self.moved_depth or self.bits_of(node) & origin_bits.OUT_OF_ORDER)

    def is_unedited(self, node: int) -> bool:
        """Whether the node itself is the source's, whatever has happened to its children."""
        return self._arena.nodes[node].flags & (flags.HAS_ORIGIN | flags.EDITED) == flags.HAS_ORIGIN

    def is_child_as_parsed(self, node: int) -> bool:
        return self.id_of(node) != 0 and self._origins.rows[node].parent == self.top.id

    def keeps_meaning(self, node: int) -> bool:
        """Whether the source of a node that has an origin is read here as it was there."""
        if self.top.has_own_tags and self._origins.rows[node].parent == self.top.id:
            return self.top.is_in_place or not self._may_be_plaintext(node)
        if not self.top.is_plain or self._arena.nodes[self._document].flags & flags.FOREIGN:
            return False
        if self._arena.nodes[node].kind == kinds.TEXT:
            is_movable = self._origins.rows[node].bits & origin_bits.MOVABLE != 0
            return is_movable and not self._has_replaced_nul(node)
        is_root = self._arena.nodes[node].name in (tags.SVG, tags.MATH)
        return is_root or not self._arena.nodes[node].flags & flags.FOREIGN

    def _may_be_plaintext(self, node: int) -> bool:
        """Whether it may be a text that only a `plaintext` further out made literal."""
        return (
            self._arena.nodes[node].kind == kinds.TEXT
            and self.bits_of(self.top.node) & origin_bits.CLONE != 0
            and not self._origins.rows[node].bits & origin_bits.MOVABLE
        )

    def _has_replaced_nul(self, text: int) -> bool:
        """Whether the text has a NUL that SVG or MathML has replaced. HTML would drop it."""
        if self._arena.nodes[text].form & forms.DROP_NUL:
            return False
        rows = self._origins.rows
        return b"\0" in self._origins.bytes_at(rows[text].begin, rows[text].end)

    def is_open(self, origin: int) -> bool:
        for depth in range(self.depth, -1, -1):  # noqa: SIM110
            if self.at(depth).id == origin:
                return True
        return False

    def without_orphans(self, gaps: list[Gap]) -> list[Gap]:
        """Leave out those of displaced nodes whose parent is not open, such as a dropped one."""
        kept = []
        for gap in gaps:
            if gap.kind != origin_bits.DISPLACED_NODE or self.is_open(gap.parent):
                kept.append(gap)
        return kept

    def innermost(self, name: int) -> int:
        """Return the open element of this name, or 0."""
        for depth in range(self.depth, 0, -1):
            if self._arena.nodes[self.at(depth).node].name == name:
                return self.at(depth).node
        return 0

    def takes_root_tags(self) -> bool:
        """Whether a repeated `<html>` or `<body>` would add its attributes here, and do no more."""
        for depth in range(1, self.depth + 1):
            if self._arena.nodes[self.at(depth).node].name in (tags.TEMPLATE, tags.COLGROUP):
                return False
        return self.top.is_plain

    def has_straddler(self, offset: int) -> bool:
        """Whether the source before `offset` has closed an element that is still open here."""
        rows = self._origins.rows
        for depth in range(1, self.depth + 1):
            node = self.at(depth).node
            if rows[node].bits & origin_bits.STRADDLES and rows[node].repair_end < offset:
                return True
        return False

    def is_as_parsed(self, root: int) -> bool:
        return self.is_unedited(root) and self.has_content_as_parsed(root)

    def has_content_as_parsed(self, root: int) -> bool:
        return self._has_source_nodes(root, flags.EDITED)

    def has_parsed_shape(self, root: int) -> bool:
        """Whether it holds the source's nodes in their order, even if some have been edited."""
        return self._has_source_nodes(root, 0)

    def _has_source_nodes(self, root: int, unwanted_flags: int) -> bool:
        rows = self._origins.rows
        node = root
        while node:
            previous = rows[node].id
            child = self._arena.nodes[node].first
            while child and self.id_of(child) and rows[child].previous == previous:
                if self._arena.nodes[child].flags & unwanted_flags:
                    return False
                previous = rows[child].id
                child = self._arena.nodes[child].next
            if child or previous != rows[node].last:
                return False
            node = self._arena.following(node, root)
        return True

    def can_stream(self, node: int) -> bool:
        return self._serializer.can_stream(node)

    def has_no_end(self, node: int, has_own_tags: bool) -> bool:
        if has_own_tags and self._origins.rows[node].bits & origin_bits.COMPLETE_TAG:
            return True
        return serializer.is_void(self._arena, node)

    def is_in_foreign_element(self) -> bool:
        return self._arena.nodes[self.top.node].flags & flags.FOREIGN != 0

    def is_in_pre(self) -> bool:
        node = self.top.node
        is_pre = self._arena.nodes[node].name in (tags.PRE, tags.LISTING, tags.TEXTAREA)
        return is_pre and not self.is_in_foreign_element()

    def drops_newline(self, patch: Patch) -> bool:
        """Whether the output ends in the start tag of a `pre` or the like."""
        if not self.is_in_pre():
            return False
        is_after_tag = (
            self.top.has_own_tags and patch.copied_to() == self._origins.rows[self.top.node].tag_end
        )
        return is_after_tag or patch.ends_in_new_pre()

    def probe_for(self, node: int) -> bytes:
        """Return as much of an element's start tag as decides where a parser puts it."""
        name = content.name_of(self._arena, node).encode()
        if (
            name == b"input"
            and (content.attribute_of(self._arena, node, "type") or "").lower() == "hidden"
        ):
            return b"<input type=hidden>"
        is_raw = not self.can_stream(node) and not serializer.is_void(self._arena, node)
        is_closed = is_raw or name.decode() in MARKERS  # Or the rest of the probe would be hidden.
        return b"<%b></%b>" % (name, name) if is_closed else b"<" + name + b">"

    def push(self, node: int, has_own_tags: bool) -> None:
        is_in_place = has_own_tags and self.top.is_in_place and self.is_child_as_parsed(node)
        is_special = self._arena.nodes[node].name in (tags.SVG, tags.MATH, tags.NOSCRIPT)
        is_plain = self.top.is_plain and not (
            is_special or self._arena.nodes[node].flags & flags.FOREIGN
        )
        self.top.expected = self.id_of(node)
        self.depth += 1
        if self.depth == len(self._levels):
            self._levels.append(Level())
        self.top = self.at(self.depth)
        self.top.node = node
        self.top.id = self.top.expected = self.id_of(node)
        self.top.has_own_tags = has_own_tags
        self.top.is_in_place = is_in_place
        self.top.is_plain = is_plain

    def pop(self) -> None:
        if self._entered == self.depth:
            self._entered -= 1
            self._serializer.write_end_tag(self.top.node)
            self._serializer.out.size = 0
        self.depth -= 1
        self.top = self.at(self.depth)

    def at(self, depth: int) -> Level:
        return self._levels[depth]

    def name_at(self, depth: int) -> bytes:
        return self.noted(content.name_of(self._arena, self.at(depth).node).encode())

    # A late repair takes elements off the path, and enters them again in their new place.

    def leave_open(self) -> None:
        self._left_open[self.top.node] = self.top.expected
        self.pop()

    def hand_over(self, block: int, heir: int) -> None:
        expected = self._left_open.pop(block)
        if expected != self.id_of(block):
            self._left_open[heir] = expected

    def reopen(self, node: int) -> None:
        self.push(node, True)
        self.top.expected = self._left_open.pop(node, self.top.expected)

    # The serialiser also checks that what a user wrote reads back the same.

    def _enter_all(self) -> None:
        while self._entered < self.depth:
            self._entered += 1
            self._serializer.write_start_tag(self.at(self._entered).node)
        self._serializer.write_bytes(b" ")  # A newline that comes next is not the first content.
        self._serializer.out.size = 0

    def noted(self, markup: bytes) -> bytes:
        """Pass on markup that is not copied from the source."""
        self.has_made_non_ascii |= not markup.isascii()
        return markup

    def start_tag_of_top(self) -> bytes:
        self.depth -= 1
        self._enter_all()
        self.depth += 1
        self._entered += 1
        self._serializer.write_start_tag(self.top.node)
        return self.noted(self._serializer.out.to_bytes())

    def start_tag_of(self, node: int) -> bytes:
        """Return the serialised start tag of the next child."""
        expected = self.top.expected
        self.push(node, True)
        tag = self.start_tag_of_top()
        self.pop()
        self.top.expected = expected
        return tag

    def markup_of(self, node: int) -> bytes:
        """Return a leaf or a whole element, as the next child."""
        unfolding.unfold_inside(self._arena, self._origins, node)
        self._enter_all()
        self._serializer.write_child(node)
        return self.noted(self._serializer.out.to_bytes())

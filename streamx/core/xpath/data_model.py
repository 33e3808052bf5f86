"""The records as XPath's data model has them, and the edge of what a streamed node keeps.

An XPath node is an item: a record's index in the high 32 bits, and in the low ones 0 for the record
itself, or the number of one of its namespaces or attributes. Item 0 is the root of a tree that has
no document. Adjacent texts and CDATA sections are one node, for which the first of them stands.
"""

from streamx.core.base import buffer, memory
from streamx.core.base.errors import NotKeptError
from streamx.core.records import content, flags, kinds, late_tags, lineage, namespaces
from streamx.core.records.arena import Arena
from streamx.core.selectors.simple import TagReader
from streamx.core.xpath import codes


def item_of(node: int) -> int:
    return node << 32


def node_of(item: int) -> int:
    return item >> 32


def part_of(item: int) -> int:
    return item - (item >> 32 << 32)


def is_text(arena: Arena, node: int) -> bool:
    return arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA)


def starts_text(arena: Arena, node: int) -> bool:
    """Whether the record is the first of a run of texts that is not empty."""
    if not is_text(arena, node) or is_text(arena, _record_before(arena, node)):
        return False
    while is_text(arena, node) and not arena.nodes[node].length:
        node = arena.nodes[node].next
    return is_text(arena, node)


def item_for(arena: Arena, node: int) -> int:
    """Return the item that a user's node is, or is a part of."""
    while is_text(arena, node) and is_text(arena, _record_before(arena, node)):
        node = _record_before(arena, node)
    return item_of(node)


def _record_before(arena: Arena, node: int) -> int:
    previous = arena.nodes[node].previous  # For a first child, this is the last one.
    return previous if arena.nodes[previous].next == node else 0


def kept_top(arena: Arena, node: int) -> int:
    """Return the highest of the node and its ancestors whose content is all there."""
    parent = arena.nodes[node].parent
    while parent and not arena.nodes[parent].flags & flags.PARTIAL:
        node = parent
        parent = arena.nodes[node].parent
    return node


class TextIndex:
    """All text of a subtree, and where in it the text of each element starts and ends."""

    def fill(self, arena: Arena, top: int) -> None:
        self._blocks = (memory.new_block(), memory.new_block())
        self._starts = memory.resize_words(self._blocks[0], arena.count)
        self._ends = memory.resize_words(self._blocks[1], arena.count)
        texts = []
        size = 0
        node = top
        while node:
            self._starts[node] = size
            if is_text(arena, node):
                text = content.data_of(arena, node)
                texts.append(text)
                size += len(text)
            self._ends[node] = size
            if arena.nodes[node].first:
                node = arena.nodes[node].first
                continue
            while node != top and not arena.nodes[node].next:
                node = arena.nodes[node].parent
                self._ends[node] = size
            node = 0 if node == top else arena.nodes[node].next
        self._text = "".join(texts)

    def text_of(self, node: int) -> str:
        return self._text[self._starts[node] : self._ends[node]]


class Tree:
    """The tree around `origin`, for one evaluation of `expression`."""

    def set_up(self, arena: Arena, origin: int, expression: str) -> None:
        self.arena = arena
        self.origin = origin
        self.expression = expression
        self.tag = TagReader.__new__(TagReader)
        self.tag.set_up(arena)
        self.top = 0  # The document, or else the only child of item 0. Found on first use.
        self._record = self._root_element = 0  # See `confine`.
        self._text_index: TextIndex | None = None
        self._text_steps = 0
        self._last_left = self._last_after = 0

    def confine(self) -> None:
        """Make the origin the top: `/` is just above it, and `following` and `preceding` end there.

        If it is the page's root element, it also has no parent and no siblings.
        """
        self.top = self._record = self.origin
        parent = self.arena.nodes[self.origin].parent
        if self.arena.nodes[parent].kind == kinds.DOCUMENT and self.arena.info.context is None:
            self._root_element = self.origin

    def root(self) -> int:
        if not self.top:
            node = self.origin
            while node:
                self.top = node
                node = lineage.reach_parent(self.arena, node)
        return item_of(self.top) if self.arena.nodes[self.top].kind == kinds.DOCUMENT else 0

    def parent(self, node: int) -> int:
        return 0 if node == self._root_element else lineage.reach_parent(self.arena, node)

    def first_child(self, node: int) -> int:
        if self.arena.nodes[node].flags & flags.PARTIAL:
            raise self._not_kept("content", node)
        return self.arena.nodes[node].first

    def next_sibling(self, node: int) -> int:
        return self.arena.nodes[node].next if self._shows_siblings(node) else 0

    def previous_sibling(self, node: int) -> int:
        return _record_before(self.arena, node) if self._shows_siblings(node) else 0

    def after(self, node: int) -> int:
        """Return the first record that follows the node's subtree, or 0."""
        left = node
        following = 0
        while node and not following:
            if node == self._last_left:  # So nested nodes do not each climb all the way.
                following = self._last_after
                break
            following = self.next_sibling(node)
            node = self._parent_in_record(node)
        self._last_left = left
        self._last_after = following
        return following

    def before(self, node: int) -> int:
        """Return the previous record in document order, or 0."""
        previous = self.previous_sibling(node)
        if not previous:
            return self._parent_in_record(node)
        while self.arena.nodes[previous].first:
            previous = self.arena.child_before(previous, 0)
        return previous

    def _parent_in_record(self, node: int) -> int:
        parent = self.arena.nodes[node].parent
        return 0 if parent == self._record else parent

    def _shows_siblings(self, node: int) -> bool:
        if node == self._root_element:
            return False
        parent = self.arena.nodes[node].parent
        is_cut = self.arena.nodes[node].flags & flags.CUT
        if is_cut or self.arena.nodes[parent].flags & flags.PARTIAL:
            raise self._not_kept("siblings", node)
        return True

    def _not_kept(self, what: str, node: int) -> NotKeptError:
        advice = "Select an element that holds all that it reads, or use the document from parse()."
        if self.arena.nodes[node].kind == kinds.DOCUMENT and node != self.origin:
            advice = "To search inside the node, start the path with a dot, as in .//a."
        return NotKeptError(
            f"The XPath {self.expression!r} needs the {what} of "
            f"{content.describe(self.arena, node)}, but a streamed node keeps only its own subtree "
            f"and the names and attributes of its ancestors. {advice}"
        )

    def complete_attributes(self, node: int, name: str | None) -> None:
        """A later `<html>` or `<body>` tag can add attributes. None stands for any name."""
        if late_tags.may_gain_attributes(self.arena, node) and (
            name is None or content.attribute_of(self.arena, node, name) is None
        ):
            late_tags.complete_attributes(self.arena, node, name, 0)

    def scanned_attribute(self, node: int) -> int:
        """Return the item for the attribute at which the scanner has stopped."""
        offset = self.tag.scanner.name_start - self.arena.nodes[node].start
        return item_of(node) + codes.FIRST_ATTRIBUTE + offset

    def scanned_value(self, node: int) -> str:
        return self.tag.scanner.value(self.arena.bytes_of(node), self.arena.nodes[node].form)

    def _scan(self, item: int) -> None:
        node = node_of(item)
        offset = part_of(item) - codes.FIRST_ATTRIBUTE
        self.tag.scanner.position = self.arena.nodes[node].start + offset
        self.tag.scanner.next(self.arena.bytes_of(node), self.arena.end_of(node))

    def namespaces_of(self, node: int) -> list[tuple[str, str]]:
        """Return the prefix and URI of each of an element's namespace nodes."""
        if not self.arena.nodes[node].flags & flags.XML:
            return [("xml", namespaces.XML_NAMESPACE)]
        return [pair for pair in namespaces.in_force(self.arena, node).items() if pair[1]]

    def string_value(self, item: int) -> str:
        node = node_of(item) or self.top
        part = part_of(item)
        if part >= codes.FIRST_ATTRIBUTE:
            self._scan(item)
            return self.scanned_value(node)
        if part:
            return self.namespaces_of(node)[part - 1][1]
        kind = self.arena.nodes[node].kind
        if kind in (kinds.ELEMENT, kinds.DOCUMENT):
            return self._text_inside(node)
        if kind == kinds.PROCESSING_INSTRUCTION:
            return content.instruction_of(self.arena, node)[1]
        if is_text(self.arena, node) and is_text(self.arena, self.arena.nodes[node].next):
            return self._run_of_text(node)
        return "" if kind == kinds.DOCTYPE else content.data_of(self.arena, node)

    def _run_of_text(self, node: int) -> str:
        out = buffer.with_room(256)
        while is_text(self.arena, node):
            content.write_data(out, self.arena, node)
            node = self.arena.nodes[node].next
        return out.to_str()

    def _text_inside(self, root: int) -> str:
        """Unlike `content.text_of`, this enters templates, as the axes do."""
        arena = self.arena
        node = self.first_child(root)
        if not node:
            return ""
        if is_text(arena, node) and not arena.nodes[node].next:
            return content.data_of(arena, node)
        # Nested elements read the same text again and again. By now an index costs less.
        if self._text_index is None and self._text_steps > arena.count:
            self._text_index = TextIndex()
            self._text_index.fill(arena, kept_top(arena, root))
        if self._text_index is not None:
            return self._text_index.text_of(root)
        out = buffer.with_room(256)
        while node:
            if is_text(arena, node):
                content.write_data(out, arena, node)
            node = arena.following(node, root)
            self._text_steps += 1
        return out.to_str()

    def name(self, item: int) -> str:
        """Return the name with its prefix, or an empty string for a node that has none."""
        node = node_of(item)
        part = part_of(item)
        if part >= codes.FIRST_ATTRIBUTE:
            self._scan(item)
            name = self.tag.scanner.name(self.arena.bytes_of(node), self.arena.nodes[node].form)
            if self.arena.nodes[node].flags & (flags.SVG | flags.MATHML):
                return content.attribute_spellings(self.arena, node).get(name, name)
            return name
        if part:
            return self.namespaces_of(node)[part - 1][0]
        if self.arena.nodes[node].kind == kinds.ELEMENT:
            return content.name_of(self.arena, node)
        if self.arena.nodes[node].kind == kinds.PROCESSING_INSTRUCTION:
            return content.instruction_of(self.arena, node)[0]
        return ""

    def local_name(self, item: int) -> str:
        name = self.name(item)
        is_xml = self.arena.nodes[node_of(item)].flags & flags.XML
        return name.rpartition(":")[2] if is_xml and ":" in name else name

    def namespace_uri(self, item: int) -> str:
        """As in lxml, nothing in an HTML page has a namespace."""
        node = node_of(item)
        if not self.arena.nodes[node].flags & flags.XML:
            return ""
        if not part_of(item):
            return content.namespace_of(self.arena, node)
        prefix = self.name(item).rpartition(":")[0]
        return (namespaces.look_up(self.arena, node, prefix) or "") if prefix else ""

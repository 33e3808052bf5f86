"""`COLLAPSE`: turning each run of white space into one space, as the cursor passes the texts."""

from streamx.core.base import buffer
from streamx.core.layout import boxes, display
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, names, tags, text


class Collapser:
    """A run goes on across comments and dropped elements, and ends at any other tag."""

    def __init__(self, arena: Arena, context: str | None, joins_texts: bool) -> None:
        self._arena = arena
        self._joins_texts = joins_texts  # Not if a function could remove the space that was kept.
        self._is_after_space = False
        self._is_off = _keeps_space(names.IDS.get(names.ascii_lower(context or ""), 0))
        self._preformatted = 0  # The outermost open element whose white space matters.
        self._out = buffer.with_room(256)

    def enter(self, node: int) -> None:
        self._is_after_space = False
        if not self._preformatted and _is_preformatted(self._arena, node):
            self._preformatted = node

    def leave(self, node: int) -> None:
        self._is_after_space = False
        if node == self._preformatted:
            self._preformatted = 0

    def end_run(self) -> None:
        self._is_after_space = False

    def collapse(self, node: int) -> bool:
        """Return False if nothing is left of the text."""
        if self._preformatted or self._is_off:
            return True
        arena = self._arena
        out = self._out
        out.size = 0
        form = arena.nodes[node].form
        text.write_text(
            out, arena.bytes_of(node), arena.nodes[node].start, arena.end_of(node), form
        )
        data = out.data
        size = 0
        is_changed = False
        is_after_space = self._is_after_space
        for at in range(out.size):
            byte = data[at]
            is_space = byte <= ord(" ") and byte in b" \n\t\r\f"
            if is_space and (is_after_space or byte != ord(" ")):
                is_changed = True
            if not (is_space and is_after_space):
                data[size] = ord(" ") if is_space else byte
                size += 1
            is_after_space = is_space
        self._is_after_space = is_after_space and self._joins_texts
        if is_changed:
            arena.set_span(node, data, 0, size, forms.LITERAL)
            arena.nodes[node].flags |= flags.EDITED
        return size > 0


def _keeps_space(tag: int) -> bool:
    return display.box_of(tag) == boxes.PREFORMATTED or tag in (tags.SCRIPT, tags.STYLE)


def _is_preformatted(arena: Arena, node: int) -> bool:
    if _keeps_space(arena.nodes[node].name):
        return True
    is_foreign = arena.nodes[node].flags & flags.FOREIGN != 0
    return is_foreign and content.attribute_of(arena, node, "xml:space") == "preserve"

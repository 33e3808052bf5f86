"""The text of an element as one value, for `get_text`, rule fields and table cells alike.

Unlike a layout of lines, it keeps the source's white space, and adds a separator only where two
words or numbers would otherwise run together.
"""

from __future__ import annotations

from collections.abc import Collection

from streamx.core.base import buffer, memory, patterns
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display
from streamx.core.records import consumer, content, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer
from streamx.core.syntax import tags

# What the edge of an element separates, from the weakest to the strongest.
_NOTHING = 1
_DIGITS = 2
_WORDS = 3

_LOOSE_SPACE = patterns.lazy(r"\s{2,}|[\t-\r\x1c-\x1f]")


class TextWalk(Consumer):
    """Reads the text nodes of a subtree, but not those of nested scripts, styles and templates.

    Make one with `walk`, set any of its options, and call one of `texts`, `joined` and `figures`.
    To use it again, call `set_up`.
    """

    _out: Buffer
    _open_edges: Buffer

    def set_up(self, arena: Arena, root: int, is_deep: bool) -> None:
        self._arena = arena
        self._root = root
        self._is_deep = is_deep
        self._texts: list[str] | None = None
        self._is_number = False
        self._edge = 0  # The strongest that was passed since the last word.
        self._words_end = self._out.size = self._open_edges.size = 0
        self.skips_hidden = False
        self.as_html = False
        self.skipped_names: Collection[str] | None = None

    def texts(self) -> list[str]:
        self._texts = []
        consumer.feed_content(self, self._arena, self._root)
        return self._texts

    def joined(self, line_end: int) -> str:
        """Join the texts, with the byte `line_end` at each `<br>` and block edge that lacks one.

        A space separates digits at the edge of an element such as `sup`.
        """
        self._line_end = line_end
        consumer.feed_content(self, self._arena, self._root)
        return self._out.to_str()

    def figures(self) -> str:
        """Join the texts for a number parser, with ` | ` between digits that are not one number."""
        self._is_number = True
        return self.joined(ord(" "))

    def _open(self, arena: Arena, element: int) -> bool:
        if self.skips_hidden and display.is_hidden(arena, element):
            return False
        tag = display.tag_of(arena, element, self.as_html)
        box = display.box_of(tag)
        edge = _DIGITS if box == boxes.OFFSET else _NOTHING
        if (box >= boxes.BREAK and box != boxes.ROW_GROUP) or tag in (tags.BODY, tags.TITLE):
            edge = _WORDS
        self._edge = max(self._edge, edge)
        if box == boxes.SOURCE or not self._is_deep:
            return False
        if self.skipped_names is not None and content.name_of(arena, element) in self.skipped_names:
            return False
        self._open_edges.write_byte(edge)
        return True

    def _close(self) -> None:
        self._open_edges.size -= 1
        self._edge = max(self._edge, self._open_edges.data[self._open_edges.size])

    def _leaf(self, arena: Arena, node: int) -> None:
        if self._texts is None:
            self._append(arena, node)
        else:
            self._texts.append(content.data_of(arena, node))

    def _append(self, arena: Arena, node: int) -> None:
        start = self._out.size
        content.write_data(self._out, arena, node)
        end = _trimmed_end(self._out.data, start, self._out.size)
        if end > start:  # White space alone leaves the gap open.
            weakest = _NOTHING if self._is_number else _DIGITS
            if self._words_end > 0 and self._edge >= weakest and self._separate(start):
                end += self._out.size - start
                content.write_data(self._out, arena, node)
            self._words_end = end
            self._edge = 0

    def _separate(self, start: int) -> bool:
        """If the text from `start` needs a separator in front, write that in place of the text."""
        data = self._out.data
        left = self._words_end
        right = _trimmed_start(data, start, self._out.size)
        # A space does not end a number, as in `1 000`, so only a number parser needs more.
        may_fuse = left == right or (self._is_number and self._edge > _NOTHING)
        separates_digits = may_fuse and (self._is_number or self._edge < _WORDS)
        if separates_digits and are_digits(data, left, data, right, self._out.size):
            self._out.size = start
            self._out.write_bytes(b" | " if self._is_number else b" ")
            return True
        if self._edge == _WORDS and memory.find_byte(data, self._line_end, left, right) == right:
            self._out.size = start
            self._out.write_byte(self._line_end)
            return True
        return False


def walk(arena: Arena, root: int, is_deep: bool) -> TextWalk:
    """Without `is_deep`, only the root's own text nodes are visited."""
    made = TextWalk.__new__(TextWalk)
    made._out = buffer.with_room(128)
    made._open_edges = buffer.with_room(32)
    made.set_up(arena, root, is_deep)
    return made


def is_text(arena: Arena, node: int) -> bool:
    return arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA)


def only_text(arena: Arena, root: int, is_deep: bool) -> int:
    """Return the text node that is the root or all of its content, or 0. That needs no walk."""
    if is_text(arena, root):
        return root
    node = arena.nodes[root].first
    while node and not arena.nodes[node].next:
        if is_text(arena, node):
            return node
        if not is_deep or arena.nodes[node].kind != kinds.ELEMENT:
            break
        if display.box_of(display.tag_of(arena, node, False)) == boxes.SOURCE:
            break
        node = arena.nodes[node].first
    return 0


def collapsed(text: str) -> str:
    """Return `" ".join(text.split())`. Most texts are that already, and looking costs less."""
    if memory.is_ascii(text):
        data = memory.ascii_pointer(text)
        return _collapsed_ascii(data, len(text)) if _has_loose_space(data, len(text)) else text
    follows_space = True
    for character in text:
        is_space = not " " < character < "\x7f" and character.isspace()
        if is_space and (follows_space or character != " "):
            return " ".join(text.split())
        follows_space = is_space
    return text.rstrip() if follows_space else text


def collapse_space(text: str) -> str:
    """Trim white space, and make each run of it one space. A lone no-break space stays.

    >>> streamx.collapse_space(" Green\\n  tea,\\xa0100 g ")
    'Green tea,\\xa0100 g'
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {text!r:.60}.")
    if memory.is_ascii(text):
        return collapsed(text)
    text = text.strip()
    return text if collapsed(text) == text else str(_LOOSE_SPACE.sub(" ", text))


def _has_loose_space(data: Bytes, size: int) -> bool:
    """The loop has no branch, as a processor cannot guess where words end."""
    found = 0
    previous = ord(" ")
    for at in range(size):
        found |= (data[at] < ord(" ")) | (data[at] | previous == ord(" "))
        previous = data[at]
    return found != 0 or previous == ord(" ")


def _collapsed_ascii(data: Bytes, size: int) -> str:
    out = buffer.with_room(size + 1)
    end = 0
    follows_space = True
    for at in range(size):
        is_space = 0x09 <= data[at] <= 0x0D or 0x1C <= data[at] <= 0x20  # As for `str.split`.
        out.data[end] = ord(" ") if is_space else data[at]
        end += not (is_space and follows_space)
        follows_space = is_space
    return memory.ascii_to_str(out.data, 0, end - 1 if end and follows_space else end)


def _trimmed_start(data: Bytes, start: int, end: int) -> int:
    """Skip white space and no-break spaces."""
    while start < end:
        if data[start] <= ord(" "):
            start += 1
        elif data[start] == 0xC2 and start + 1 < end and data[start + 1] == 0xA0:
            start += 2
        else:
            break
    return start


def _trimmed_end(data: Bytes, start: int, end: int) -> int:
    while start < end:
        if data[end - 1] <= ord(" "):
            end -= 1
        elif data[end - 1] == 0xA0 and start + 1 < end and data[end - 2] == 0xC2:
            end -= 2
        else:
            break
    return end


def are_digits(before: Bytes, left: int, after: Bytes, right: int, end: int) -> bool:
    """Whether the characters that end at `left` and start at `right` are digits, in any script."""
    if before[left - 1] < 0x80 and not ord("0") <= before[left - 1] <= ord("9"):
        return False
    last = memory.to_str(before, max(left - 4, 0), left)
    first = memory.to_str(after, right, min(right + 4, end))
    return last[len(last) - 1].isdigit() and first[:1].isdigit()

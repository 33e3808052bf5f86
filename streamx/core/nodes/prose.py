"""A subtree's text as a reader sees it, for `get_text`, rule fields and table cells alike."""

from __future__ import annotations

from collections.abc import Collection

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.nodes import display, roles
from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena


class TextWalk:
    """Visits the text nodes of a subtree, but not those of nested scripts, styles and templates.

    Make one with `walk`, set any of its options, and call one of `texts`, `joined` and `figures`.
    """

    def set_up(self, arena: Arena, root: int, is_deep: bool) -> None:
        self._arena = arena
        self._root = root
        self._is_deep = is_deep
        self._node = root
        self._gap = 0  # The strongest edge that was passed since the last word.
        self.skips_hidden = False
        self.as_html = False
        self.skipped_names: Collection[str] | None = None

    def texts(self) -> list[str]:
        texts = []
        while self._advance():
            texts.append(content.data_of(self._arena, self._node))
        return texts

    def joined(self, line_end: int) -> str:
        """Join the texts, with the byte `line_end` at each `<br>` and block edge that lacks one.

        A space separates digits at the edge of an element such as `sup`.
        """
        return self._join(line_end, False)

    def figures(self) -> str:
        """Join the texts for a number parser, with ` | ` between digits that are not one number."""
        return self._join(ord(" "), True)

    def _join(self, line_end: int, is_number: bool) -> str:
        out = buffer.with_room(128)
        weakest = roles.INLINE if is_number else roles.NUMBER
        words_end = 0
        while self._advance():
            start = out.size
            content.write_data(out, self._arena, self._node)
            end = _trimmed_end(out.data, start, out.size)
            if end == start:
                continue  # White space alone leaves the gap open.
            has_gap = words_end > 0 and self._gap >= weakest
            if has_gap and self._separate(out, words_end, start, line_end, is_number):
                end += out.size - start
                content.write_data(out, self._arena, self._node)
            words_end = end
            self._gap = 0
        return out.to_str()

    def _separate(self, out: Buffer, left: int, start: int, line_end: int, is_number: bool) -> bool:
        """If the text from `start` needs a separator in front, write that in place of the text.

        `left` is where the words before it end.
        """
        right = _trimmed_start(out.data, start, out.size)
        # A space does not end a number, as in `1 000`, so only a number parser needs more.
        may_fuse = left == right or (is_number and self._gap > roles.INLINE)
        if may_fuse and (is_number or self._gap < roles.LINE) and _are_digits(out, left, right):
            out.size = start
            out.write_bytes(b" | " if is_number else b" ")
            return True
        if self._gap == roles.LINE and memory.find_byte(out.data, line_end, left, right) == right:
            out.size = start
            out.write_byte(line_end)
            return True
        return False

    def _advance(self) -> bool:
        """Move to the next text node. Return False if there is none."""
        node = self._node
        enters = node == self._root
        while True:
            if enters and self._arena.nodes[node].first:
                node = self._arena.nodes[node].first
            else:
                while node != self._root and not self._arena.nodes[node].next:
                    node = self._arena.nodes[node].parent
                    if node != self._root:
                        self._pass_edge(node)
                if node == self._root:
                    return False
                node = self._arena.nodes[node].next
            if is_text(self._arena, node):
                self._node = node
                return True
            enters = self._arena.nodes[node].kind == kinds.ELEMENT and self._open(node)

    def _open(self, element: int) -> bool:
        """Pass an element's start tag. Return whether its content is read."""
        if self.skips_hidden and display.is_hidden(self._arena, element):
            return False
        if self._pass_edge(element) & roles.NO_TEXT or not self._is_deep:
            return False
        skipped = self.skipped_names
        return skipped is None or content.name_of(self._arena, element) not in skipped

    def _pass_edge(self, element: int) -> int:
        role = display.role_of(self._arena, element, self.as_html)
        self._gap = max(self._gap, role & roles.EDGE)
        return role


def walk(arena: Arena, root: int, is_deep: bool) -> TextWalk:
    """Without `is_deep`, only the root's own text nodes are visited."""
    made = TextWalk.__new__(TextWalk)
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
        if display.role_of(arena, node, False) & roles.NO_TEXT:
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


def _are_digits(out: Buffer, left: int, right: int) -> bool:
    """Whether the characters that end at `left` and start at `right` are digits, in any script."""
    if out.data[left - 1] < 0x80 and not ord("0") <= out.data[left - 1] <= ord("9"):
        return False
    before = memory.to_str(out.data, max(left - 4, 0), left)
    after = memory.to_str(out.data, right, min(right + 4, out.size))
    return before[len(before) - 1].isdigit() and after[:1].isdigit()

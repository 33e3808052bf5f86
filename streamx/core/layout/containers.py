"""Markdown's container blocks, list items and quotations, and the prefix that they give a line."""

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.layout import flow, marks
from streamx.core.layout.int_stack import IntStack

# Renderers drop what is nested deeper: markdown-it at 20, with two levels for each list.
_DEEPEST = 18
_LARGEST_NUMBER = 999_999_999


class Containers:
    """A container starts with its first line, so one without text leaves no trace."""

    def __init__(self) -> None:
        self.prefix = buffer.with_room(64)  # Of a line that continues all open containers.
        self._next_prefix = buffer.with_room(64)  # As long, with the markers of new containers.
        self._started = 0  # How much of the prefix belongs to containers that have a line.
        self._saved = IntStack()
        self._depth = 0
        self._has_lines = False
        self._is_tight = False  # Whether the first new container needs no blank line before it.
        # The item that has ended since the last line, if one has.
        self._ended_at = -1  # The size of the prefix outside it.
        self._ended_width = self._ended_delimiter = self._ended_list = 0

    def has_room(self) -> bool:
        return self._depth + 2 <= _DEEPEST

    def is_at_start(self) -> bool:
        """Whether the next line is the first of the page or of a container."""
        return not self._has_lines or self._started < self.prefix.size

    def open_quotation(self) -> None:
        if self._started == self.prefix.size:
            self._is_tight = False
        self._save(0, 0)
        self.prefix.write_bytes(b"> ")
        self._next_prefix.write_bytes(b"> ")

    def open_item(self, list_id: int, is_ordered: bool, number: int) -> None:
        size = self.prefix.size
        delimiter = ord(".") if is_ordered else ord("-")
        is_sibling = self._ended_at == size and self._ended_list == list_id
        if is_sibling:
            delimiter = self._ended_delimiter
        elif self._ended_at == size and self._ended_delimiter == delimiter:
            delimiter = ord(")") if is_ordered else ord("+")  # Or the two lists would be one.
        if self._started == size:
            is_in_item = size > 0 and self.prefix.data[size - 2] != ord(">")
            # Only a list that starts at 1 can interrupt a paragraph.
            self._is_tight = is_sibling or (is_in_item and (number == 1 or not is_ordered))
        self._save(list_id, delimiter)
        if is_ordered:
            self._next_prefix.write_bytes(str(min(max(number, 0), _LARGEST_NUMBER)).encode())
        self._next_prefix.write_byte(delimiter)
        self._next_prefix.write_byte(ord(" "))
        flow.write_repeated(self.prefix, ord(" "), self._next_prefix.size - size)

    def reopen_item(self, list_id: int) -> bool:
        """Go back into the item of this list that has just ended. Return False if there is none."""
        if self._ended_at != self.prefix.size or self._ended_list != list_id:
            return False
        self._save(list_id, self._ended_delimiter)
        flow.write_repeated(self.prefix, ord(" "), self._ended_width)
        flow.write_repeated(self._next_prefix, ord(" "), self._ended_width)
        self._started = self.prefix.size
        self._ended_at = -1
        return True

    def _save(self, list_id: int, delimiter: int) -> None:
        self._saved.push(self.prefix.size)
        self._saved.push(list_id)
        self._saved.push(delimiter)
        self._depth += 2 if delimiter else 1

    def close(self) -> None:
        delimiter = self._saved.pop()
        list_id = self._saved.pop()
        size = self._saved.pop()
        self._depth -= 2 if delimiter else 1
        if self._started > size:
            self._ended_at = size if delimiter else -1
            self._ended_width = self._started - size
            self._ended_delimiter = delimiter
            self._ended_list = list_id
            self._started = size
        self.prefix.size = self._next_prefix.size = size

    def start_line(self, out: Buffer, gap: int) -> None:
        """End the last line, leave a blank one if the gap needs it, and write the prefix."""
        is_new = self._started < self.prefix.size
        if self._has_lines:
            out.write_byte(ord("\n"))
            if gap == marks.PARAGRAPH_BREAK and not (is_new and self._is_tight):
                self.write_blank_prefix(out)
                out.write_byte(ord("\n"))
        out.write(self._next_prefix.data, 0, self._next_prefix.size)
        if is_new:
            memory.copy(self._next_prefix.data, 0, self.prefix.data, 0, self.prefix.size)
            self._started = self.prefix.size
        self._has_lines = True
        self._ended_at = -1

    def write_blank_prefix(self, out: Buffer) -> None:
        end = self._started
        while end and self.prefix.data[end - 1] == ord(" "):
            end -= 1
        if end:
            out.write(self.prefix.data, 0, end)

    def end(self, out: Buffer) -> None:
        if self._has_lines:
            out.write_byte(ord("\n"))

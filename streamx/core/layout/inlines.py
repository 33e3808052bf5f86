"""The text of Markdown's paragraphs and headings, with its emphasis, code spans, links and images.

Markup is written only when text needs it, so none is empty and none has white space at its ends.
A link is always outermost and code innermost. Asterisks are written only where every renderer
reads them as meant: https://spec.commonmark.org/0.31.2/#emphasis-and-strong-emphasis
Where they would not be, the emphasis is given up, and the text is kept.
"""

from streamx.core.base import buffer, memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import characters, flow, marks
from streamx.core.layout.containers import Containers

# A link around blocks is repeated in each. With a longer URL, that could multiply the page's size.
_LONGEST_REPEATED_URL = 2048


class Inlines:
    def __init__(self, out: Buffer, containers: Containers) -> None:
        self._out = out
        self._containers = containers
        # What the next text is to have.
        self.emphasis = 0
        self.is_code = False
        self.heading = 0  # Its level.
        self.gap = marks.PARAGRAPH_BREAK
        self._space = buffer.with_room(4)
        self._url = buffer.with_room(256)
        self._outer_urls: list[bytes] = []
        self._has_link = False
        self._is_link_new = False  # Nothing of it has been written.
        self._link_changed = False
        # What is open in the output.
        self._outer = self._inner = 0  # Emphasis.
        self._code = buffer.with_room(64)  # Held back, as its content decides its delimiters.
        self.code_ended = False  # Its element has.
        self._open_url = buffer.with_room(256)
        self._is_link_open = False
        self._ends_in_text = False
        self._digits = -1  # How many the line has, if it has nothing else.

    def start_link(self, url: Buffer) -> None:
        if self._has_link:  # A table or an object can put one link inside another.
            self._outer_urls.append(self._url.to_bytes())
        self._url.size = 0
        self._url.write(url.data, 0, url.size)
        self._has_link = self._is_link_new = self._link_changed = True

    def end_link(self, keeps_empty: bool) -> None:
        if self._is_link_new and keeps_empty:
            self._start_run(marks.PUNCTUATION, 0)
        self._has_link = len(self._outer_urls) > 0
        self._is_link_new = False
        self._link_changed = True
        if self._has_link:
            self._url.size = 0
            self._url.write_bytes(self._outer_urls.pop())
            self._has_link = self._url.size <= _LONGEST_REPEATED_URL

    def add_space(self) -> None:
        self._space.data[0] = ord(" ")
        self._space.size = 1

    def add_line_break(self) -> None:
        if self.heading:
            self.add_space()
        else:
            self._close_all()
            self._ends_in_text = False
            self.gap = min(self.gap + 1, marks.PARAGRAPH_BREAK)

    def end_paragraph(self) -> None:
        if self.gap == marks.NO_BREAK:
            self._close_all()
            self._ends_in_text = False
        self.gap = marks.PARAGRAPH_BREAK

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        first = utf8.stripped_start(data, start, end)
        if start < first:
            self._note_space(data, start, first)
        if first < end:
            last = utf8.stripped_end(data, first, end)
            # At the start of a line, "[`a]: b`](c)" would define a link reference.
            is_risky = self._has_link and self.is_code and _has_bracket(data, first, last)
            if self.is_code and not is_risky:
                self._add_code(data, first, last)
            else:
                self._add_words(data, first, last)
            if last < end:
                self._note_space(data, last, end)

    def add_image(self, description: bytes, url: Buffer) -> None:
        self._start_run(marks.PUNCTUATION, self.emphasis)
        self._out.write_bytes(b"![")
        characters.write_escaped(self._out, memory.pointer(description), 0, len(description))
        self._write_destination(url)

    def unsettled_size(self) -> int:
        """Return how many of the last bytes written may still have something put before them."""
        if self._outer:
            return min(self._out.size, 4)
        return self._ends_in_text and self._out.data[self._out.size - 1] == ord("!")

    def _note_space(self, data: Bytes, start: int, end: int) -> None:
        """A lone no-break space stays what it is."""
        if not self._space.size and characters.is_special_space(data, start, end):
            self._space.write(data, start, end)
        else:
            self.add_space()

    def _add_words(self, data: Bytes, start: int, end: int) -> None:
        is_changing = self.emphasis != self._outer | self._inner
        first = characters.class_at(data, start, end) if is_changing else marks.WORD
        needs_reference = self._start_run(first, self.emphasis)
        if needs_reference:
            start = self._write_reference(data, start, end)
        elif self._digits >= 0:
            start = self._escape_block_start(data, start, end)
        characters.write_escaped(self._out, data, start, end)
        self._ends_in_text = start < end or not needs_reference

    def _write_reference(self, data: Bytes, start: int, end: int) -> int:
        """Write the first character as a reference, which starts with punctuation."""
        after = start + 1
        while after < end and data[after] & 0xC0 == 0x80:
            after += 1
        for character in memory.to_str(data, start, after):
            self._out.write_bytes(f"&#{ord(character)};".encode())
        return after

    def _escape_block_start(self, data: Bytes, start: int, end: int) -> int:
        """Keep the line from being a list, a quotation, a rule or part of a table or heading."""
        at = start
        while at < end and ord("0") <= data[at] <= ord("9"):
            at += 1
        self._out.write(data, start, at)
        digits = min(self._digits + at - start, 10)
        self._digits = digits if at == end else -1
        if at < end and digits:
            if data[at] in b".)" and (at + 1 == end or characters.is_blank(data[at + 1])):
                self._out.write_byte(ord("\\"))
        elif at < end and data[at] in b">-+=|:":
            self._out.write_byte(ord("\\"))
        return at

    def _add_code(self, data: Bytes, start: int, end: int) -> None:
        is_same_link = not self._link_changed or not (self._has_link or self._is_link_open)
        is_apart = self._space.size > 0 and self.code_ended
        if self._code.size > marks.MOST_HELD:
            self.add_space()
            is_apart = True
        keeps_emphasis = not (self._outer | self._inner) & ~self.emphasis
        if self._code.size and is_same_link and keeps_emphasis and not is_apart:
            self._code.write(self._space.data, 0, self._space.size)  # Two spans cannot touch.
            self._space.size = 0
        else:
            self._start_run(marks.PUNCTUATION, self.emphasis)
            self._digits = -1
        flow.write_collapsed(self._code, data, start, end)
        self.code_ended = False

    def _start_run(self, first: int, emphasis: int) -> bool:
        """Write the gap and the markup before a run whose first character has the class `first`.

        Return whether that character must be written as a reference.
        """
        changes_link = self._link_changed and (self._has_link or self._is_link_open)
        needs_reference = has_closed = False
        if self._code.size:
            self._close_code()
        if changes_link:
            self._close_all()
        elif (self._outer | self._inner) & ~emphasis:
            has_closed = not self._space.size
            needs_reference = self._close_emphasis(emphasis, has_closed and first >= marks.SYMBOL)
        if self.gap != marks.NO_BREAK:
            self._start_line()
        elif self._space.size:
            self._out.write(self._space.data, 0, self._space.size)
            self._digits = -1
            self._ends_in_text = False
        if self._has_link and not self._is_link_open:
            self._open_link()
        if emphasis & ~(self._outer | self._inner) and not has_closed:
            self._open_emphasis(emphasis, first)
        self._space.size = 0
        self._link_changed = self._ends_in_text = False
        return needs_reference

    def _start_line(self) -> None:
        if self.gap == marks.LINE_BREAK:
            self._out.write_bytes(b"  ")
        self._containers.start_line(self._out, self.gap)
        self.gap = marks.NO_BREAK
        self._digits = -1 if self.heading else 0
        if self.heading:
            flow.write_repeated(self._out, ord("#"), self.heading)
            self._out.write_byte(ord(" "))

    def _open_link(self) -> None:
        if self._ends_in_text and self._out.data[self._out.size - 1] == ord("!"):
            self._out.size -= 1
            self._out.write_bytes(b"\\!")  # Or the link would be an image.
        self._out.write_byte(ord("["))
        self._open_url.size = 0
        self._open_url.write(self._url.data, 0, self._url.size)
        self._is_link_open = True
        self._is_link_new = False
        self._digits = -1

    def _open_emphasis(self, emphasis: int, first: int) -> None:
        before = characters.class_before(self._out.data, self._out.size)
        if self._outer:  # The asterisks must not be able to close that.
            can_open = before == marks.SPACE or (
                before == marks.PUNCTUATION and first == marks.WORD
            )
        else:
            can_open = before <= marks.PUNCTUATION or first == marks.WORD
        if can_open:
            flow.write_repeated(self._out, ord("*"), emphasis & ~self._outer)
            self._outer = self._outer or emphasis & marks.BOLD or emphasis
            self._inner = emphasis & ~self._outer
            self._digits = -1

    def _close_emphasis(self, kept: int, precedes_word: bool) -> bool:
        """Close all but `kept`. Return whether the next character must be a reference."""
        count = self._inner
        self._inner = 0
        if not self._outer & kept:
            count += self._outer
            self._outer = 0
        end = at = self._out.size
        # Asterisks between punctuation and a word close nothing: `**a:**b` becomes `**a**:b`.
        is_stuck = precedes_word and characters.class_before(self._out.data, end) != marks.WORD
        if is_stuck and self._ends_in_text:
            start = characters.character_start(self._out.data, end)
            start -= start == end - 1 and self._out.data[start - 1] == ord("\\")
            is_punctuation = characters.class_before(self._out.data, end) == marks.PUNCTUATION
            if is_punctuation and characters.class_before(self._out.data, start) == marks.WORD:
                at = start
                is_stuck = False
        self._out.reserve(count)
        memory.copy(self._out.data, at + count, self._out.data, at, end)
        memory.copy(self._out.data, at, memory.pointer(b"***"), 0, count)
        self._out.size += count
        self._ends_in_text = False
        return is_stuck

    def _close_code(self) -> None:
        size = self._code.size
        backticks = characters.longest_backtick_run(self._code.data, 0, size) + 1
        is_padded = self._code.data[0] == ord("`") or self._code.data[size - 1] == ord("`")
        flow.write_repeated(self._out, ord("`"), backticks)
        flow.write_repeated(self._out, ord(" "), is_padded)
        self._out.write(self._code.data, 0, size)
        flow.write_repeated(self._out, ord(" "), is_padded)
        flow.write_repeated(self._out, ord("`"), backticks)
        self._code.size = 0

    def _close_all(self) -> None:
        if self._code.size:
            self._close_code()
        if self._outer:
            self._close_emphasis(0, False)
        if self._is_link_open:
            self._write_destination(self._open_url)
            self._is_link_open = False
            if not self._is_link_new and self._url.size > _LONGEST_REPEATED_URL:
                self._has_link = False

    def _write_destination(self, url: Buffer) -> None:
        self._out.write_bytes(b"](")
        self._out.write(url.data, 0, url.size)
        self._out.write_byte(ord(")"))
        self._ends_in_text = False
        self._digits = -1


def _has_bracket(data: Bytes, start: int, end: int) -> bool:
    return memory.find_byte(data, ord("]"), start, end) < end

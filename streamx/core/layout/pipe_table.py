"""GitHub's tables: https://github.github.com/gfm/#tables-extension-

Whether a table holds data or lays out the page shows only as it is read. So its cells are first
written as ordinary paragraphs, and held back. If it turns out to hold data, they are rewritten as
rows. A long table is rewritten a batch of rows at a time.
"""

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.layout import marks
from streamx.core.layout.int_stack import IntStack

_MOST_COLUMNS = 1000
_LONGEST_CELL = 500  # Of several paragraphs, in a table of data that has no header cells.
_MOST_BLANKS = 32  # For each cell with text. Padding must not multiply the page's size.
_FIELDS = 4  # Of a held cell: its row, column, start and end.


class PipeTable:
    def __init__(self, out: Buffer, prefix: Buffer) -> None:
        self._out = out
        self._prefix = prefix
        self._held = buffer.with_room(256)
        self._cells = IntStack()  # Those with text. Their offsets count from `held_from`.
        self._spanned_until = IntStack()  # For each column, the first row that no cell above spans.
        self.is_active = False  # Whether a table is open that may hold data.
        self.is_in_cell = False
        self.has_headers = False
        self.held_from = 0  # Where in the output the held cells start, if it is active.
        self._row = self._column = self._cell_column = self._cell_start = 0
        self._written_columns = 0  # Of the rows that earlier batches wrote.
        self._is_in_head = self._is_header_cell = False
        self._starts_with_header = True

    def start(self) -> None:
        self.is_active = True
        self.has_headers = self.is_in_cell = False
        self._row = self._column = self._written_columns = 0
        self._start_batch()
        self.start_group(False)

    def _start_batch(self) -> None:
        self._cells.size = 0
        self.held_from = self._out.size
        self._starts_with_header = True

    def start_group(self, is_head: bool) -> None:
        self._is_in_head = is_head
        self._spanned_until.size = 0

    def start_cell(self, is_header: bool, columns: int, rows: int) -> None:
        """`rows` is 0 for a cell that spans the rest of its group."""
        spans = self._spanned_until
        while self._column < spans.size and spans.items[self._column] > self._row:
            self._column += 1
        self._cell_column = self._column
        self._column += min(max(columns, 1), _MOST_COLUMNS)
        if rows > 1 or rows == 0:
            while spans.size < self._column:
                spans.push(0)
            for column in range(self._cell_column, self._column):
                spans.items[column] = self._row + (rows or 65534)
        if not self._cells.size:
            self.held_from = self._out.size
        self._cell_start = self._out.size - self.held_from
        self.is_in_cell = True
        self._is_header_cell = is_header or self._is_in_head
        self.has_headers |= self._is_header_cell
        if self._cell_column >= _MOST_COLUMNS:
            self.give_up()

    def end_cell(self) -> None:
        self.is_in_cell = False
        end = self._out.size - self.held_from
        if end > self._cell_start:
            if not self._cells.size or self._cells.items[0] == self._row:
                self._starts_with_header &= self._is_header_cell
            self._cells.push(self._row)
            self._cells.push(self._cell_column)
            self._cells.push(self._cell_start)
            self._cells.push(end)
            is_long = end - self._cell_start > _LONGEST_CELL and not self.is_data()
            if is_long and self._has_paragraphs(self.held_from + self._cell_start):
                self.give_up()

    def _has_paragraphs(self, start: int) -> bool:
        """Whether the output has a blank line after the gap at `start`."""
        end = self._out.size
        start = memory.find_byte(self._out.data, ord("\n"), _after_gap(self._out, start), end)
        while start < end:
            after = _after_gap(self._out, start)
            if memory.find_byte(self._out.data, ord("\n"), start + 1, after) < after:
                return True
            start = memory.find_byte(self._out.data, ord("\n"), after, end)
        return False

    def end_row(self) -> None:
        self._column = 0
        self._row += 1
        if self._out.size - self.held_from > marks.MOST_HELD:
            self.is_active = self._rewrite(self._cells.size)
            self._start_batch()

    def is_data(self) -> bool:
        """Whether the table is known to hold data, whatever its other cells have."""
        return self.has_headers or self._written_columns > 0

    def is_full(self) -> bool:
        return self._out.size - self.held_from > 2 * marks.MOST_HELD

    def interrupt(self) -> None:
        """Something other than a cell comes, such as a caption. Later rows are a new table."""
        self._rewrite(self._cells.size)
        self._written_columns = 0
        self._start_batch()

    def end(self) -> None:
        self._rewrite(self._cells.size)
        self.is_active = False

    def give_up(self) -> None:
        """Leave the current row and all later ones as blocks."""
        count = self._cells.size
        while count and self._cells.items[count - _FIELDS] == self._row:
            count -= _FIELDS
        if self.is_data():
            self._rewrite(count)
        self.is_active = self.is_in_cell = False

    def _count_columns(self, count: int) -> int:
        """Return how many columns the first cells need, or 0 if they are no table of data."""
        cells = self._cells.items
        columns = self._written_columns
        rows = 0
        for at in range(0, count, _FIELDS):
            columns = max(columns, cells[at + 1] + 1)
            rows += at == 0 or cells[at] != cells[at - _FIELDS]
        filled = count // _FIELDS
        is_grid = self.is_data() or 1 < rows < filled
        return columns if is_grid and rows * columns <= _MOST_BLANKS * (filled + 32) else 0

    def _rewrite(self, count: int) -> bool:
        """Turn the first held cells into rows, if they are data. Return whether they are."""
        columns = self._count_columns(count) if count else 0
        if columns:
            self._held.size = 0
            self._held.write(self._out.data, self.held_from, self._out.size)
            is_new = columns != self._written_columns
            self._written_columns = columns
            at = 0
            if is_new:
                at = self._write_head(count)
            else:
                self._out.size = self.held_from
            while at < count:
                self._start_line()
                at = self._write_row(at, count)
            self._out.write(self._held.data, self._cells.items[count - 1], self._held.size)
        return columns > 0

    def _write_head(self, count: int) -> int:
        """Write the two lines that start a table. Return where its other cells start."""
        self._out.size = self.held_from + self._text_start()
        at = self._write_row(0, count if self._starts_with_header else 0)
        self._start_line()
        for _ in range(self._written_columns):
            self._out.write_bytes(b"| --- ")
        self._out.write_byte(ord("|"))
        return at

    def _text_start(self) -> int:
        """Return where the first held cell's text starts. Its prefix may have an item's marker."""
        at = line_start = self._cells.items[2]
        while self._held.data[at] in b"\n >":
            at += 1
            if self._held.data[at - 1] == ord("\n"):
                line_start = at
        return line_start + self._prefix.size

    def _start_line(self) -> None:
        self._out.write_byte(ord("\n"))
        self._out.write(self._prefix.data, 0, self._prefix.size)

    def _write_row(self, at: int, count: int) -> int:
        cells = self._cells.items
        row = cells[at]
        for column in range(self._written_columns):
            self._out.write_bytes(b"| ")
            if at < count and cells[at] == row and cells[at + 1] == column:
                start = _after_gap(self._held, cells[at + 2]) if at else self._text_start()
                self._write_cell(start, cells[at + 3])
                self._out.write_byte(ord(" "))
                at += _FIELDS
        self._out.write_byte(ord("|"))
        return at

    def _write_cell(self, start: int, end: int) -> None:
        """Join its lines. A renderer takes one backslash off `\\|` before it reads the cell."""
        while start < end:
            at = memory.find_either(self._held.data, ord("\n"), ord("|"), start, end)
            self._out.write(self._held.data, start, at)
            if at == end:
                break
            if self._held.data[at] == ord("|"):
                self._out.write_bytes(b"\\|")
                start = at + 1
            else:
                while self._out.data[self._out.size - 1] == ord(" "):
                    self._out.size -= 1
                self._out.write_byte(ord(" "))
                start = _after_gap(self._held, at)


def _after_gap(text: Buffer, at: int) -> int:
    """Skip line ends and prefixes. A `>` that starts a line of text has a backslash before it."""
    while at < text.size and text.data[at] in b"\n >":
        at += 1
    return at

"""Knows where the scanner is, and reports faults and repairs with their line and column."""

from collections.abc import Callable

from streamx.core.base import lock, memory
from streamx.core.base.errors import LimitError, ParseError
from streamx.core.base.memory import Bytes
from streamx.core.base.options import Options
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.faults import Fault, Malformed
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower


class Reporter:
    """Offsets are those of the arena's input.

    While `nesting` is above 0, the scanner reads an entity's text, which has no place in the
    input. Whatever it finds there is placed at `position`.
    """

    def __init__(
        self, arena: Arena, follower: Follower, writer: RecordWriter, options: Options
    ) -> None:
        self._arena = arena
        self._follower = follower
        self._writer = writer
        self._options = options
        self.position = 0  # The start of the token that is being read.
        self.nesting = 0
        self.repairs = 0
        self.expanded = 0  # Bytes that entities and defaults have added to the input.
        self.line_shift = 0  # Added to each line, where the input was rewritten by lxml.
        # The last place whose column was counted, so that a long line is counted only once.
        self._counted = self._counted_column = 0
        self._counted_line = 1
        self._first_column = 0  # The number of characters discarded from the first line.

    def line_at(self, at: int) -> int:
        return self._arena.input.line_at(at) + self.line_shift

    def count_columns(self, at: int) -> int:
        """Return the number of characters between the start of the line and this offset."""
        data = self._arena.input.data
        line = self._arena.input.line_at(at)
        if line != self._counted_line:
            start = at
            while start > 0 and data[start - 1] not in b"\r\n":
                start -= 1
            self._counted_column = memory.count_characters(data, start, at)
            self._counted_column += 0 if start else self._first_column
        elif at >= self._counted:
            self._counted_column += memory.count_characters(data, self._counted, at)
        else:
            self._counted_column -= memory.count_characters(data, at, self._counted)
        self._counted = at
        self._counted_line = line
        return self._counted_column

    def discard_input(self) -> None:
        """Drop the input in front of `position`."""
        self._first_column = self.count_columns(self.position)
        self._arena.release_input()
        self._arena.input.discard(self.position)
        self.position = self._counted = 0

    def error(self, fault: Fault, at: int) -> ParseError:
        if at < 0 or self.nesting:
            at = self.position
        return ParseError(fault.code, self.line_at(at), self.count_columns(at) + 1, fault.advice)

    def repair(self, fault: Fault, at: int) -> None:
        """Report a fault that the scanner goes on from. In a strict parse, this raises."""
        self.repairs += 1
        if self._options.on_error is not None:
            self._tell(self._options.on_error, self.error(fault, at))

    def tell_fatal(self, error: ParseError) -> None:
        error.is_fatal = True
        self._tell(self._options.on_fatal_error, error)

    def _tell(self, on_error: Callable[[ParseError], object] | None, error: ParseError) -> None:
        if on_error is not None:
            if self._follower.active:  # Handlers first get the nodes in front of the error.
                self._follower.catch_up()
            with lock.Released():
                on_error(error)

    def unexpected(self, fault: Fault, data: Bytes, at: int, end: int) -> Malformed:
        """Return the error for a byte that may not stand here. It may not even be UTF-8."""
        if xml_chars.code_at(data, at, end) < 0:
            fault = faults.undecodable(self._arena.info.encoding)
        return Malformed(fault, at)

    def pass_unusual(self, data: Bytes, at: int, end: int) -> int:
        """Step over the control character, or the characters above U+007F, at this offset."""
        after = xml_chars.skip_non_ascii(data, at, end)
        if after > at:
            return after
        code = xml_chars.code_at(data, at, end)
        if code < 0:
            raise Malformed(faults.undecodable(self._arena.info.encoding), at)
        self.repair(faults.CONTROL_CHARACTER, at)
        return at + xml_chars.width_of(code)

    def check_characters(self, data: Bytes, at: int, end: int) -> None:
        at = memory.find_xml_unusual(data, at, end)
        while at < end:
            at = memory.find_xml_unusual(data, self.pass_unusual(data, at, end), end)

    def count_expansion(self, size: int, read: int, what: str) -> None:
        """Count `size` bytes towards `Limits.expansion`. `read` is input past `position`."""
        self.expanded += size
        read += self._arena.input.offset + self.position
        # No limit is below 1, so the first test spares most documents the second.
        if self.expanded > read and not self._writer.allows_expansion(self.expanded, read):
            raise self.limit_error("expansion", what)

    def limit_error(self, name: str, what: str) -> LimitError:
        self._writer.line = self.line_at(self.position)
        return self._writer.limit_error(name, what)

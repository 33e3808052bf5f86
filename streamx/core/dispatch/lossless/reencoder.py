"""The output of a lossless `rewrite` in an encoding other than UTF-8."""

from streamx.core.base.buffer import Buffer
from streamx.core.records.origins import Origins
from streamx.core.source import encoder, joiners
from streamx.core.source.original import Original

_ERROR = "\ufffd".encode()


class Reencoder:
    """Copies ranges from the original bytes, and encodes only the markup that is new."""

    def __init__(self, original: Original, origins: Origins, out: Buffer, copied_to: int) -> None:
        self._original = original
        self._encoding = original.encoding or ""
        self._origins = origins
        self._out = out
        self._joiner = joiners.joiner_for(self._encoding)
        self._begin = self._end = copied_to  # The range that is yet to be copied.
        self._is_next = True  # It follows, in the source, what was written last.

    def copy(self, begin: int, end: int) -> None:
        if begin != self._end:
            self._leave_range()
            self._begin = begin
        self._end = end

    def write(self, markup: bytes, allows_references: bool) -> None:
        self._leave_range()
        self._write_new(markup, allows_references)

    def _write_new(self, markup: bytes, allows_references: bool) -> None:
        self._is_next = False
        label = self._original.xml_label
        self._add(encoder.encode(markup, self._encoding, allows_references, label), 0)
        self._is_next = False

    def flush(self) -> None:
        """Hold back a character that the input may end in the middle of."""
        end = self._end - len(_ERROR) if self._ends_in_error() else self._end
        if self._begin < end:
            start = self._original.locate(self._begin, self._origins.source)
            stop = self._original.locate(end, self._origins.source)
            self._add(self._original.between(start.position, stop.position), start.state)
            self._begin = end

    def first_needed(self) -> int:
        """Return the offset from which the source must be kept for the range that is pending."""
        return self._begin if self._begin < self._end else self._origins.length()

    def _ends_in_error(self) -> bool:
        start = self._end - len(_ERROR)
        if self._end != self._origins.length() or start < self._begin:
            return False
        return self._origins.bytes_at(start, self._end) == _ERROR

    def _leave_range(self) -> None:
        self.flush()
        if self._begin < self._end:  # Its bytes would take some of those that follow.
            self._write_new(_ERROR, True)
            self._begin = self._end
        self._is_next = False

    def _add(self, data: bytes, state: int) -> None:
        if data:
            self._out.write_bytes(self._joiner.join(data, state, self._is_next))
            self._is_next = True

    def finish(self, is_at_source_end: bool) -> None:
        """Bytes that give no character, such as a last escape, may follow the last range."""
        self.flush()
        is_at_source_end &= self._is_next or self._begin < self._end
        if is_at_source_end:
            last = self._original.locate(self._begin, self._origins.source)
            self._add(self._original.between(last.position, self._original.size()), last.state)
        self._out.write_bytes(self._joiner.end(is_at_source_end))

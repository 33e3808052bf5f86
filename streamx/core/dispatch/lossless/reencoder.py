"""The output of a lossless `rewrite` in an encoding other than UTF-8."""

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.records.input import Input
from streamx.core.source import encoder, joiners
from streamx.core.source.original import Original

_ERROR = "\ufffd".encode()


class Reencoder:
    """Copies ranges from the original bytes, and encodes only the markup that is new."""

    def __init__(self, original: Original, text: Input, out: Buffer, copied_to: int) -> None:
        self._original = original
        self._encoding = original.encoding or ""
        self._text = text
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
            start = self._original.locate(self._begin, self._text)
            stop = self._original.locate(end, self._text)
            self._add(self._original.between(start.position, stop.position), start.state)
            self._begin = end

    def _ends_in_error(self) -> bool:
        size = self._text.size
        if self._end != self._text.offset + size or self._end - self._begin < len(_ERROR):
            return False
        if size < len(_ERROR):  # The range may begin in text that is no longer kept.
            return False
        return memory.to_bytes(self._text.data, size - len(_ERROR), size) == _ERROR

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
            last = self._original.locate(self._begin, self._text)
            self._add(self._original.between(last.position, self._original.size()), last.state)
        self._out.write_bytes(self._joiner.end(is_at_source_end))

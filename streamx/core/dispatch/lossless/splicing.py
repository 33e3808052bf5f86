"""The output of a lossless `rewrite`: ranges of the source, and new markup between them."""

from streamx.core.base import buffer
from streamx.core.base.errors import MarkupError
from streamx.core.dispatch.lossless.reencoder import Reencoder
from streamx.core.records.origins import Origins
from streamx.core.source import encoder
from streamx.core.source.original import Original

_LONGEST_WAIT = 1 << 20


class Splice:
    """Output as text, or of a source in UTF-8, is a plain copy. A `Reencoder` makes any other.

    While the source is ASCII and has declared nothing, its encoding is unknown. New markup that is
    not ASCII then waits, with the output after it, until that is known or the wait is too long.
    """

    def __init__(self, origins: Origins, original: Original, keeps_encoding: bool) -> None:
        self._origins = origins
        self._original = original
        self._out = buffer.with_room(0)
        self._copied_to = 0
        self.is_changed = False
        self._awaits_encoding = keeps_encoding
        self._waiting: list[tuple[int, bytes, bool]] = []  # Each with its offset in `_out`.
        self._has_assumed_utf8 = False
        self._reencoder: Reencoder | None = None

    def copy(self, begin: int, end: int) -> None:
        """Append a range of the source."""
        self._origins.check_kept(begin, end)
        if self._awaits_encoding and self._original.encoding is not None:
            self._take_encoding()
        self.is_changed |= begin != self._copied_to
        self._copied_to = end
        if self._reencoder is None:
            offset = self._origins.source.offset
            if not self._out.capacity:  # Growing by steps would copy the output once more.
                self._out.reserve(self._origins.source.size * 9 // 8)
            self._out.write(self._origins.source.data, begin - offset, end - offset)
        else:
            self._reencoder.copy(begin, end)

    def write(self, markup: bytes, allows_references: bool) -> None:
        """Append new UTF-8. With `allows_references`, any character in it may be a reference."""
        if self._awaits_encoding and self._original.encoding is not None:
            self._take_encoding()
        self.is_changed = True
        if self._reencoder is not None:
            self._reencoder.write(markup, allows_references)
        elif self._awaits_encoding and not encoder.is_plain(markup):
            self._waiting.append((self._out.size, markup, allows_references))
        else:
            self._out.write_bytes(markup)

    def _take_encoding(self) -> None:
        self._awaits_encoding = False
        encoding = self._original.encoding
        if self._has_assumed_utf8 and encoding != "utf-8":
            raise MarkupError(
                f"The page turns out to be in {encoding}, but too late: new markup is already "
                "written in UTF-8. Pass the page's encoding=, or normalize=True."
            )
        self._end_wait(encoding)
        if encoding != "utf-8":
            self._reencoder = Reencoder(self._original, self._origins, self._out, self._copied_to)

    def _end_wait(self, encoding: str | None) -> None:
        if not self._waiting:
            return
        ascii_part = self._out.to_bytes()
        self._out.size = done = 0
        for at, markup, allows_references in self._waiting:
            if encoding is None:
                markup = encoder.with_references(markup) if allows_references else markup
                self._has_assumed_utf8 |= not markup.isascii()
            else:
                markup = encoder.encode(markup, encoding, allows_references, None)
            self._out.write_bytes(ascii_part[done:at] + markup)
            done = at
        self._out.write_bytes(ascii_part[done:])
        self._waiting = []

    def forget_before(self, offset: int) -> None:
        """Let go of the source that the editor has finished with, unless it is yet to be copied."""
        if self._reencoder is not None:
            self._reencoder.flush()
            offset = min(offset, self._reencoder.first_needed())
        self._origins.forget_before(offset)

    def finish(self, is_stopped: bool) -> None:
        is_at_end = not is_stopped and self._copied_to == self._origins.length()
        self.is_changed |= not is_at_end
        if self._awaits_encoding and self._original.encoding is not None:
            self._take_encoding()
        self._end_wait(None)
        if self._reencoder is not None:
            self._reencoder.finish(is_at_end)

    def take(self) -> bytes:
        """Return the output that is ready, and forget it."""
        if self._awaits_encoding and self._original.encoding is not None:
            self._take_encoding()
        if self._reencoder is not None:
            self._reencoder.flush()
        if self._awaits_encoding or self._reencoder is not None:
            self._original.forget_before(self._origins.source.offset, self._origins.source)
        if self._waiting and self._out.size + len(self._waiting) * 100 < _LONGEST_WAIT:
            return b""
        self._end_wait(None)
        data = self._out.to_bytes()
        self._out.size = 0
        return data

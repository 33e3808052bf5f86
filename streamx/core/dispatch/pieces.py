"""Turning a caller's chunks into the `bytes` that a front end takes."""

from streamx.core.base import buffer, memory
from streamx.core.source.chunks import Chunk

_PIECE = 1 << 20  # How much of a huge chunk is copied at once, if it must be copied.


class Pieces:
    """`take` a chunk, and then call `next` until it returns None."""

    def set_up(self, is_fragment: bool) -> None:
        self.is_text = False
        self.whole_text: str | None = None  # The `str` that the last piece was all of.
        self.ascii: str | None = None  # The first chunk, if it can be read in place.
        self._skips_mark = not is_fragment
        self._chunk: bytes | str | memoryview | None = None  # What is left starts at `_taken`.
        self._taken = 0

    def take(self, chunk: Chunk) -> None:
        self._taken = 0
        if isinstance(chunk, str):
            if not memory.is_ascii(chunk):
                # The byte-order mark of a file that was read as plain UTF-8 is not content.
                self._taken = self._skips_mark and chunk[:1] == "\ufeff"
            elif not self.is_text and type(chunk) is str and len(chunk):
                self.ascii = chunk
            self.is_text = True
        self._chunk = chunk if isinstance(chunk, (bytes, str)) else memoryview(chunk).cast("B")
        self._skips_mark &= not len(chunk)

    def next(self) -> bytes | None:
        self.ascii = None
        chunk = self._chunk
        if chunk is None or self.is_used_up():
            self._chunk = self.whole_text = None
            return None
        if isinstance(chunk, bytes):
            self._chunk = None
            return chunk if type(chunk) is bytes else bytes(chunk)
        piece = chunk[self._taken : self._taken + _PIECE]
        self._taken += _PIECE
        if not isinstance(piece, str):
            return piece.tobytes()
        self.whole_text = piece if piece is chunk else None
        return buffer.encode(piece)

    def is_used_up(self) -> bool:
        return self._chunk is None or self._taken >= len(self._chunk)

    def drop(self) -> None:
        """Let go of the chunk, whose owner may want to resize it."""
        self._chunk = self.whole_text = self.ascii = None

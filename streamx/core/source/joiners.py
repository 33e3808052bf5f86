"""Joining pieces of a page that is not in UTF-8, so that each reads as it did on its own."""

from streamx.core.source import decoders, encodings

_ESCAPE_SIZE = 3
_LONGEST_TRAIL = 3
_FIRST_TRAIL_BYTE = ord("0")
_NEVER_TRAIL_BYTES = b"<=>"


class Joiner:
    """For the encodings in which a piece cannot change how the next one is read."""

    def join(self, data: bytes, state: int, is_next: bool) -> bytes:
        """Return what to write for `data`, which a decoder must read from this `state`.

        `is_next` says that it followed the last piece in the source too.
        """
        return data

    def end(self, is_source_end: bool) -> bytes:
        return b""


class _MultiByteJoiner(Joiner):
    """A stray lead byte at the end of one piece must not take the first byte of the next."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._last = b""

    def join(self, data: bytes, state: int, is_next: bool) -> bytes:
        last, self._last = self._last, data
        if is_next or last[-1:] < b"\x81":
            return data
        if data[0] < _FIRST_TRAIL_BYTE or data[0] in _NEVER_TRAIL_BYTES:
            return data
        tail, head = last[last.rfind(b"<") + 1 :], data[:_LONGEST_TRAIL]
        if self._read(tail + head) == self._read(tail) + self._read(head):
            return data
        return b"\xff" + data  # With this byte, the lead byte is still one error.

    def _read(self, data: bytes) -> str:
        return encodings.decoder_for(self._encoding).decode(data + b"<", True)[:-1]


class _EscapingJoiner(Joiner):
    """In ISO-2022-JP, a piece needs its character set, and two escapes in a row are an error."""

    def __init__(self) -> None:
        from streamx.core.source.iso_2022_jp import ESCAPES

        self._escapes = ESCAPES
        self._in_force = ESCAPES[0]
        self._held = b""  # The escape that the last piece ended with.

    def join(self, data: bytes, state: int, is_next: bool) -> bytes:
        needed = self._escapes[state // 2]
        if is_next:
            data = self._held + data
        elif needed != self._in_force and not data.startswith(self._escapes):
            data = needed + data
        self._held = data[-_ESCAPE_SIZE:] if data.endswith(self._escapes) else b""
        data = data.removesuffix(self._held)
        last = max(map(data.rfind, self._escapes))
        if last >= 0:
            self._in_force = data[last : last + _ESCAPE_SIZE]
        return data

    def end(self, is_source_end: bool) -> bytes:
        if is_source_end:
            return self._held
        return b"" if self._in_force == self._escapes[0] else self._escapes[0]


def joiner_for(encoding: str) -> Joiner:
    if encoding == "iso-2022-jp":
        return _EscapingJoiner()
    return _MultiByteJoiner(encoding) if encoding in decoders.MULTI_BYTE else Joiner()

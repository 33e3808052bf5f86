"""Joining pieces of a page that is not in UTF-8, so that each reads as it did on its own."""

from streamx.core.source import decoders, encodings

SEPARATOR = b"</>"  # The tokenizer drops it. Only HTML can have the invalid bytes that need it.
_ESCAPE_SIZE = 3
_LONGEST_TRAIL = 3
_LONGEST_CONTEXT = 1 << 12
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
    """An unfinished character at the end of one piece must not take the first bytes of the next."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._last = b""

    def join(self, data: bytes, state: int, is_next: bool) -> bytes:
        if not is_next and self._would_join(data[:_LONGEST_TRAIL]):
            data = SEPARATOR + data
        is_short = len(data) < _LONGEST_TRAIL and len(self._last) < _LONGEST_CONTEXT
        self._last = self._last + data if is_short else data
        return data

    def end(self, is_source_end: bool) -> bytes:
        """At the end of the input, all the bytes of an unfinished character are one error."""
        tail = self._tail()
        if is_source_end or not tail:
            return b""
        is_same = encodings.decoder_for(self._encoding).decode(tail, True) == self._read(tail)
        return b"" if is_same else SEPARATOR

    def _would_join(self, head: bytes) -> bool:
        if head[0] < _FIRST_TRAIL_BYTE or head[0] in _NEVER_TRAIL_BYTES:
            return False
        tail = self._tail()
        return bool(tail) and self._read(tail + head) != self._read(tail) + self._read(head)

    def _tail(self) -> bytes:
        """Return the last bytes from a boundary between characters, unless they end in ASCII."""
        if self._last[-_LONGEST_TRAIL:].isascii():
            return b""
        return self._last[self._last.rfind(b"<") + 1 :]

    def _read(self, data: bytes) -> str:
        return encodings.decoder_for(self._encoding).decode(data + b"<", True)[:-1]


class _EscapingJoiner(Joiner):
    """In ISO-2022-JP, a piece needs its character set, and two escapes in a row are an error."""

    def __init__(self) -> None:
        from streamx.core.source.iso_2022_jp import ESCAPES

        self._escapes = ESCAPES
        self._in_force = ESCAPES[0]
        self._held = b""  # The escape that the last piece ended with.
        self._owes_escape = False  # That one was the second in a row, and so stood for an error.

    def join(self, data: bytes, state: int, is_next: bool) -> bytes:
        data = (self._held if is_next else self._lead_in(data, state)) + data
        self._held = data[-_ESCAPE_SIZE:] if data.endswith(self._escapes) else b""
        data = data.removesuffix(self._held)
        if data:
            self._owes_escape = data.endswith(self._escapes)
        last = max(map(data.rfind, self._escapes))
        if last >= 0:
            self._in_force = data[last : last + _ESCAPE_SIZE]
        return data

    def _lead_in(self, data: bytes, state: int) -> bytes:
        needed = self._escapes[state // 2]
        if data.startswith(self._escapes):
            follows_escape = state % 2 == 1
            return needed if follows_escape else b""
        return needed if needed != self._in_force or self._owes_escape else b""

    def end(self, is_source_end: bool) -> bytes:
        return self._held if is_source_end else self._lead_in(b"", 0)


def joiner_for(encoding: str) -> Joiner:
    if encoding == "iso-2022-jp":
        return _EscapingJoiner()
    return _MultiByteJoiner(encoding) if encoding in decoders.MULTI_BYTE else Joiner()

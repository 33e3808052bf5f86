"""Turning a page into UTF-8 with no `str` in between, in the encodings that extend ASCII.

The decoder's result for each character of one or two bytes is cached in a table. Anything else goes
to the decoder, up to the next `<`, which in these encodings is never part of a character.
"""

from functools import cache

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.source import encodings

_BLOCK = 1 << 10  # Room is made for this much input at a time.
_UNASKED = 0
_NO_CHARACTER = -1


class Characters:
    """Maps a byte or big-endian byte pair to its UTF-8, with the length in the high bits."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._block = memory.new_block()
        self._known = memory.resize_ints(self._block, 1 << 16)

    def utf8_for(self, code: int) -> int:
        if self._known[code] == _UNASKED:
            self._known[code] = self._ask(code)
        return self._known[code]

    def _ask(self, code: int) -> int:
        source = bytes([code] if code < 256 else [code >> 8, code & 255])
        text = encodings.decoder_for(self._encoding).decode(source, True)
        data = text.encode()
        if len(text) != 1 or text == "\ufffd" or len(data) > 3:
            return _NO_CHARACTER
        return int.from_bytes(data, "little") | len(data) << 24


_characters_of = cache(Characters)


class Transcoder:
    def __init__(self, encoding: str) -> None:
        self._codec = encodings.decoder_for(encoding)
        self._characters = None if encoding in encodings.NOT_ASCII else _characters_of(encoding)
        self._may_be_in_character = False

    def to_utf8(self, chunk: bytes, start: int, end: int, is_last: bool) -> bytes:
        if self._characters is None:
            return buffer.encode(self._codec.decode(chunk[start:end], is_last))
        data = memory.pointer(chunk)
        out = buffer.with_room((end - start) * 5 // 4 + 4 * _BLOCK)
        while start < end or (is_last and self._may_be_in_character):
            if not self._may_be_in_character:
                start = _write_known(out, self._characters, data, start, end)
                if start == end:
                    break
            stop = memory.find_byte(data, ord("<"), start, end)
            self._may_be_in_character = stop == end and not is_last
            stop = min(stop + 1, end)
            text = self._codec.decode(chunk[start:stop], not self._may_be_in_character)
            out.write_bytes(buffer.encode(text))
            start = stop
        return out.to_bytes()


def _write_known(out: Buffer, characters: Characters, data: Bytes, at: int, end: int) -> int:
    """Return the offset of the first sequence that is not a one- or two-byte character."""
    while at < end:
        stop = min(at + _BLOCK, end)
        out.reserve(3 * _BLOCK + 3)
        target = out.data
        size = out.size
        while at < stop:
            utf8 = data[at]
            if utf8 < 0x80:
                if at + 1 < stop and data[at + 1] < 0x80:
                    run = memory.find_non_ascii(data, at + 1, stop)
                    memory.copy(target, size, data, at, run)
                    size += run - at
                    at = run
                else:  # Such as a space between two words.
                    target[size] = utf8
                    size += 1
                    at += 1
                continue
            utf8 = characters.utf8_for(utf8)
            if utf8 == _NO_CHARACTER:
                if at + 1 < end:
                    utf8 = characters.utf8_for(data[at] << 8 | data[at + 1])
                if utf8 == _NO_CHARACTER:
                    out.size = size
                    return at
                at += 1
            at += 1
            target[size] = utf8 & 255
            target[size + 1] = utf8 >> 8 & 255
            target[size + 2] = utf8 >> 16 & 255
            size += utf8 >> 24
        out.size = size
    return at

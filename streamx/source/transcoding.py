"""Turning a page in an encoding that extends ASCII into UTF-8, with only its other text decoded.

In none of these is `<` part of a character, so what follows one is UTF-8 already, up to the next
byte that is not ASCII. The stretches between are gathered, decoded in one call, and put back.
"""

import codecs

from streamx.base import buffer, memory
from streamx.base.memory import Bytes


def extends_ascii(encoding: str) -> bool:
    return encoding not in ("utf-16le", "utf-16be", "iso-2022-jp", "replacement")


def to_utf8(
    codec: codecs.IncrementalDecoder, chunk: bytes, start: int, end: int, is_last: bool
) -> bytes:
    data = memory.pointer(chunk)
    stretches = buffer.with_room(0)
    at = start  # The first stretch may end a character that the last chunk began.
    while at < end:
        after = _stretch_end(data, at, end)
        stretches.write(data, at, after)
        at = memory.find_non_ascii(data, after, end)
    # A decoder that waited to see what follows a bad byte would hold a `<` back.
    whole, mark, rest = stretches.to_bytes().rpartition(b"<")
    text = buffer.encode(codec.decode(whole + mark, bool(mark)) + codec.decode(rest, is_last))
    decoded = memory.pointer(text)
    out = buffer.with_room(end - start - stretches.size + len(text))
    taken = 0
    at = start
    while at < end or taken < len(text):
        piece_end = _stretch_end(decoded, taken, len(text))
        out.write(decoded, taken, piece_end)
        taken = piece_end
        after = _stretch_end(data, at, end)
        at = memory.find_non_ascii(data, after, end)
        out.write(data, after, at)
    return out.to_bytes()


def _stretch_end(data: Bytes, start: int, end: int) -> int:
    return min(memory.find_either(data, ord("<"), ord("<"), start, end) + 1, end)

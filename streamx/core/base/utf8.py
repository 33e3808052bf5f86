"""String operations on UTF-8 bytes, with the results of Python's own and no `str` made."""

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes

_SHORT_ESCAPES = b"uuuuuuuubtnufruuuuuuuuuuuuuuuuuu"  # JSON's letter for each control character.
_HEX_DIGITS = b"0123456789abcdef"


def character_size(data: Bytes, at: int, end: int) -> int:
    """Return the number of bytes in the character at `at`, or 0 if they are not valid UTF-8.

    https://www.rfc-editor.org/rfc/rfc3629#section-4
    """
    lead = data[at]
    if lead < 0x80:
        return 1
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    if not 0xC2 <= lead <= 0xF4 or at + size > end:
        return 0
    lowest = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    highest = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    if not lowest <= data[at + 1] <= highest:
        return 0
    for later in range(at + 2, at + size):
        if data[later] & 0xC0 != 0x80:
            return 0
    return size


def space_size(data: Bytes, at: int, end: int) -> int:
    """Return the number of bytes in the character at `at` if `str.isspace` accepts it, or 0."""
    lead = data[at]
    if lead < 0x80:
        return 1 if 0x09 <= lead <= 0x0D or 0x1C <= lead <= 0x20 else 0
    if lead == 0xC2:
        return 2 if at + 1 < end and data[at + 1] in (0x85, 0xA0) else 0
    if not 0xE1 <= lead <= 0xE3 or not character_size(data, at, end):
        return 0
    code = (lead & 0x0F) << 12 | (data[at + 1] & 0x3F) << 6 | data[at + 2] & 0x3F
    if 0x2000 <= code <= 0x200A or code in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000):
        return 3
    return 0


def stripped_start(data: Bytes, start: int, end: int) -> int:
    """Return the offset of the first character that is not white space, or `end`."""
    while start < end:
        size = space_size(data, start, end)
        if not size:
            break
        start += size
    return start


def stripped_end(data: Bytes, start: int, end: int) -> int:
    """Return the offset after the last character that is not white space, or `start`."""
    while start < end:
        last = end - 1
        while last > start and last > end - 3 and data[last] & 0xC0 == 0x80:
            last -= 1
        if last + space_size(data, last, end) != end:
            break
        end = last
    return end


def repair(out: Buffer, start: int) -> None:
    """Replace whatever is not valid UTF-8 in `out`, from `start` on, with U+FFFD."""
    at = memory.find_non_ascii(out.data, start, out.size)
    while at < out.size:
        size = character_size(out.data, at, out.size)
        if not size:
            _repair_from(out, at)
            return
        at += size
        if at < out.size and out.data[at] < 0x80:
            at = memory.find_non_ascii(out.data, at, out.size)


def _repair_from(out: Buffer, at: int) -> None:
    rest = memory.to_str(out.data, at, out.size).encode()
    out.size = at
    out.write_bytes(rest)


def write_json(out: Buffer, data: Bytes, start: int, end: int) -> None:
    """Append a span as a JSON string. The span must not lie in `out`."""
    out.write_byte(ord('"'))
    at = start
    while at < end:
        if data[at] < 0x80:
            at = memory.find_unusual_in_json(data, at, end)
        if at == end:
            break
        size = character_size(data, at, end)
        if size > 1:
            at += size
            continue
        out.write(data, start, at)
        if size:
            _write_escape(out, data[at])
            start = at = at + 1
        else:
            repaired = memory.to_str(data, at, end).encode()
            data = memory.pointer(repaired)
            start = at = 0
            end = len(repaired)
    out.write(data, start, end)
    out.write_byte(ord('"'))


def _write_escape(out: Buffer, byte: int) -> None:
    letter = memory.pointer(_SHORT_ESCAPES)[byte] if byte < ord(" ") else byte
    out.write_byte(ord("\\"))
    out.write_byte(letter)
    if letter == ord("u"):
        out.write_bytes(b"00")
        out.write_byte(memory.pointer(_HEX_DIGITS)[byte >> 4])
        out.write_byte(memory.pointer(_HEX_DIGITS)[byte & 15])

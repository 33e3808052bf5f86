"""XML's characters and names in UTF-8, by the fifth edition: https://www.w3.org/TR/xml/#charsets"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes


def code_at(data: Bytes, at: int, end: int) -> int:
    """Return the code point at this offset, or -1 if the bytes there are not UTF-8."""
    lead = data[at]
    if lead < 0x80:
        return lead
    if lead < 0xC2 or at + 1 >= end or data[at + 1] & 0xC0 != 0x80:
        return -1
    code = (lead & 0x3F) << 6 | data[at + 1] & 0x3F
    if lead < 0xE0:
        return code
    if at + 2 >= end or data[at + 2] & 0xC0 != 0x80:
        return -1
    code = (code & 0x7FF) << 6 | data[at + 2] & 0x3F
    if lead < 0xF0:
        return code if code >= 0x800 and not 0xD800 <= code <= 0xDFFF else -1
    if at + 3 >= end or data[at + 3] & 0xC0 != 0x80:
        return -1
    code = (code & 0xFFFF) << 6 | data[at + 3] & 0x3F
    return code if 0x10000 <= code <= 0x10FFFF else -1


def width_of(code: int) -> int:
    """Return the number of bytes that a code point has in UTF-8."""
    return 1 if code < 0x80 else 2 if code < 0x800 else 3 if code < 0x10000 else 4


def is_allowed(code: int) -> bool:
    if code < 0x20:
        return code in (9, 10, 13)
    return code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code <= 0x10FFFF


def skip_non_ascii(data: Bytes, at: int, end: int) -> int:
    """Step over the characters above U+007F that XML allows."""
    while at < end and data[at] >= 0x80:
        code = code_at(data, at, end)
        if not is_allowed(code):
            break
        at += width_of(code)
    return at


def skip_space(data: Bytes, at: int, end: int) -> int:
    while at < end and data[at] <= ord(" ") and data[at] in b" \n\t\r":
        at += 1
    return at


def is_name_start(code: int) -> bool:
    if code < 0x80:
        return ord("a") <= code | 0x20 <= ord("z") or code in (0x3A, 0x5F)
    if code < 0x2000:
        return code >= 0xC0 and code not in (0xD7, 0xF7, 0x37E) and not 0x300 <= code <= 0x36F
    if code <= 0x3000:
        return code in (0x200C, 0x200D) or 0x2070 <= code <= 0x218F or 0x2C00 <= code <= 0x2FEF
    if code < 0x10000:
        return code <= 0xD7FF or 0xF900 <= code <= 0xFDCF or 0xFDF0 <= code <= 0xFFFD
    return code <= 0xEFFFF


def is_name_part(code: int) -> bool:
    """Whether the character may stand in a name, after the first."""
    if ord("0") <= code <= ord("9") or 0x300 <= code <= 0x36F:
        return True
    return code in (0x2D, 0x2E, 0xB7, 0x203F, 0x2040) or is_name_start(code)


def name_end(data: Bytes, start: int, end: int) -> int:
    """Return the offset after the name that starts here, or `start` if none does."""
    if start >= end or not is_name_start(code_at(data, start, end)):
        return start
    at = memory.find_xml_name_stop(data, start, end)
    while at < end:
        code = code_at(data, at, end)
        if not is_name_part(code):
            break
        at = memory.find_xml_name_stop(data, at + width_of(code), end)
    return at

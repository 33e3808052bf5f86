"""Byte and memory primitives. Each has an inline C version in `memory.pxd`.

Compiled modules use the C version, and see a pointer where this module has a `bytearray` or a list.
Call these qualified (`memory.find_byte(...)`): importing the bare name does not compile.
"""

import _thread
import sys
import weakref
from collections.abc import Callable
from typing import Any, TypeAlias

from streamx.core.base import patterns

Bytes: TypeAlias = bytes | bytearray
Block: TypeAlias = Any  # Owns the memory of a table; only this module and `layout` look inside.
Handle: TypeAlias = "weakref.ref[Any] | None"

_searches: dict[tuple[int, int], Callable[[Bytes, int, int], int]] = {}


def new_block() -> Block:
    return []


def resize_ints(block: Block, count: int) -> list[int]:
    """Grow the table to `count` integers; the new ones are zero."""
    table: list[int] = block
    table.extend([0] * (count - len(table)))
    return table


resize_words = resize_ints  # Of 64 bits each.
resize_offsets = resize_ints


def new_bytes() -> bytearray:
    return bytearray()


def resize_bytes(block: bytearray, size: int) -> bytearray:
    block.extend(bytes(size - len(block)))
    return block


def pointer(data: bytes) -> Bytes:
    """Give access to `data` for as long as the caller keeps it alive."""
    return data


def copy(target: bytearray, at: int, data: Bytes, start: int, end: int) -> None:
    target[at : at + end - start] = data[start:end]


def put_int32(target: bytearray, at: int, value: int) -> None:
    """Store four bytes, in the machine's byte order."""
    target[at : at + 4] = value.to_bytes(4, sys.byteorder)


def to_bytes(data: Bytes, start: int, end: int) -> bytes:
    return bytes(data[start:end])


def to_str(data: Bytes, start: int, end: int) -> str:
    return data[start:end].decode("utf-8", "replace")


def utf8_of(text: str) -> bytes:
    return text.encode()


def ascii_to_str(data: Bytes, start: int, end: int) -> str:
    return data[start:end].decode("ascii")


def is_ascii(text: str) -> bool:
    return text.isascii()


def ascii_pointer(text: str) -> Bytes:
    """As `pointer`, for a text that is ASCII."""
    return text.encode("ascii")


def chunk_pointer(chunk: bytes | str) -> Bytes:
    return chunk if isinstance(chunk, bytes) else ascii_pointer(chunk)


def packed(data: Bytes, start: int, end: int) -> int:
    """Return a span of 1 to 8 bytes as one integer, the first byte lowest."""
    return int.from_bytes(data[start:end], "little")


def count_letters(word: int) -> int:
    """Count a packed word's leading bytes that have the bit that all letters have."""
    others = ~word & 0x4040404040404040
    return (others & -others).bit_length() // 8 if others else 8


def first_bytes(word: int, count: int) -> int:
    """Keep 1 to 8 bytes of a packed word."""
    return word & (1 << 8 * count) - 1


def search_for(members: bytes, alternative: bytes = b"") -> Callable[[Bytes, int, int], int]:
    """Each search returns the offset of the first such byte, or `end`."""
    pattern = patterns.lazy(b"[%s]%s" % (members, alternative))

    def search(data: Bytes, start: int, end: int) -> int:
        found = pattern.search(data, start, end)
        return found.start() if found else end

    return search


find_name_end = search_for(rb"\0- /=>")  # Also stops at controls, which end no name.
find_unusual_in_name = search_for(rb"^a-\x7f0-:-")
find_unusual_in_json = search_for(rb'\0-\x1f\x80-\xff"\\')
find_encoded = search_for(rb"&\r\0")  # Bytes that may need decoding.
find_encoded_or_high = search_for(rb"&\r\0\x80-\xff")
find_escaped = search_for(rb'&<>"\r\0\xc2')  # Bytes that may need escaping in HTML.
find_url_stop = search_for(rb"\0-\x1f\\.%")  # Bytes that resolving a URL may change or remove.
# A byte whose meaning depends on the encoding. ISO-2022-JP is written with escapes.
find_non_ascii = search_for(rb"\x1b\x80-\xff")

# The XML scanner must look closer at control characters, at UTF-8 sequences, and at markup.
find_xml_unusual = search_for(rb"^\t\n\r -\x7f")
find_xml_text_stop = search_for(rb"\0-\x08\x0b\x0c\x0e-\x1f\x80-\xff<>&")
find_xml_value_stop = search_for(rb"\0-\x1f\x80-\xff<&\x22'")
find_xml_name_stop = search_for(rb"^A-Za-z0-9_.-")

_TAG_OF_PAGE = patterns.lazy(rb"(?i)<(?:b[ao]|ht)")


def find_tag_of_page(data: Bytes, start: int, end: int) -> int:
    """Return the offset of what starts like `<html`, `<body` or `<base`, or `end`."""
    found = _TAG_OF_PAGE.search(data, start, end)
    return found.start() if found else end


def find_either(data: Bytes, one: int, other: int, start: int, end: int) -> int:
    """As `find_byte`, for two ASCII bytes, and quicker where the span is short."""
    return (_searches.get((one, other)) or _add_search(one, other))(data, start, end)


find_far = find_either  # Compiled, it is quicker where the byte tends to be over 16 bytes away.


def find_last(data: Bytes, byte: int, start: int, end: int) -> int:
    """Return the offset of the last such ASCII byte, or `start - 1`."""
    return max(data.rfind(byte, start, end), start - 1)


def find_all(data: Bytes, byte: int, start: int, end: int, found: list[int]) -> int:
    """Put each offset of an ASCII byte in `found`, which needs four spare places. Count them."""
    count = 0
    while (start := data.find(byte, start, end) + 1) > 0:
        found[count] = start - 1
        count += 1
    return count


def find_pair(data: Bytes, first: int, last: int, distance: int, start: int, end: int) -> int:
    """Return the offset of `first` with `last` at this distance after it, or `end`.

    The data's bytes are compared with the bit 0x20 set, which makes letters lower case.
    """
    for at in range(start, end - distance):
        if data[at] | 0x20 == first and data[at + distance] | 0x20 == last:
            return at
    return end


def _add_search(one: int, other: int) -> Callable[[Bytes, int, int], int]:
    return _searches.setdefault((one, other), search_for(rb"\x%02x\x%02x" % (one, other)))


def find_byte(data: Bytes, byte: int, start: int, end: int) -> int:
    """Return the offset of `byte`, or `end`."""
    found = data.find(byte, start, end)
    return end if found < 0 else found


def count_newlines(data: Bytes, start: int, end: int) -> int:
    """Count each CR, and each LF that does not follow a CR."""
    pairs = data.count(b"\r\n", max(start - 1, 0), end)
    return data.count(10, start, end) + data.count(13, start, end) - pairs


def count_characters(data: Bytes, start: int, end: int) -> int:
    """Count the bytes that do not continue a UTF-8 sequence."""
    return len(data[start:end].translate(None, bytes(range(0x80, 0xC0))))


def equals(other: Bytes, at: int, data: Bytes, start: int, end: int) -> bool:
    """Whether the bytes of `data[start:end]` also stand at offset `at` in `other`."""
    return other[at : at + end - start] == data[start:end]


def no_handle() -> Handle:
    return None


def handle(target: object) -> Handle:
    """Refer to `target` without keeping it alive. In C, its `__dealloc__` must clear this."""
    return weakref.ref(target)


def is_live(reference: Handle) -> bool:
    return reference is not None and reference() is not None


def target(reference: Handle) -> Any:
    """Return the object behind a handle, or None if that is not live."""
    return reference and reference()


def is_handle_of(reference: Handle, target: object) -> bool:
    return reference is not None and reference() is target


def thread_id() -> int:
    return _thread.get_ident()


def check_signals() -> None:
    """Let Ctrl-C through, and give other threads their turn. The interpreter does both itself."""

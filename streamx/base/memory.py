"""Byte and memory primitives. Each has an inline C twin in `memory.pxd`.

Compiled modules get the twin, and see a pointer where this module has a `bytearray` or a list.
Call these qualified (`memory.find_byte(...)`): importing the bare name does not compile.
"""

import weakref
from typing import Any, TypeAlias

from streamx.base import patterns

Bytes: TypeAlias = bytes | bytearray
Block: TypeAlias = Any  # Owns the memory of a table; only this module and `layout` look inside.
Handle: TypeAlias = "weakref.ref[Any] | None"

_NOT_PLAIN_ASCII = patterns.lazy(rb"[\x1b\x80-\xff]")


def new_block() -> Block:
    return []


def resize_ints(block: Block, count: int) -> list[int]:
    """Grow the table to `count` integers; the new ones are zero."""
    table: list[int] = block
    table.extend([0] * (count - len(table)))
    return table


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


def to_bytes(data: Bytes, start: int, end: int) -> bytes:
    return bytes(data[start:end])


def to_str(data: Bytes, start: int, end: int) -> str:
    return data[start:end].decode("utf-8", "replace")


def utf8_of(text: str) -> bytes:
    return text.encode()


def has_any(data: Bytes, start: int, end: int, first: int, second: int, third: int) -> bool:
    span = data[start:end]
    return first in span or second in span or third in span


def find_byte(data: Bytes, byte: int, start: int, end: int) -> int:
    """Return the offset of `byte`, or `end`."""
    found = data.find(byte, start, end)
    return end if found < 0 else found


def find_non_ascii(data: Bytes, start: int, end: int) -> int:
    """Return the offset of the first byte whose meaning depends on the encoding, or `end`.

    Escape counts, because ISO-2022-JP is written with it.
    """
    found = _NOT_PLAIN_ASCII.search(data, start, end)
    return found.start() if found else end


def count_newlines(data: Bytes, start: int, end: int) -> int:
    """Count each CR, and each LF that does not follow a CR."""
    pairs = data.count(b"\r\n", max(start - 1, 0), end)
    return data.count(10, start, end) + data.count(13, start, end) - pairs


def no_handle() -> Handle:
    return None


def handle(target: object) -> Handle:
    """Refer to `target` without keeping it alive. In C, its `__dealloc__` must clear this."""
    return weakref.ref(target)


def is_live(reference: Handle) -> bool:
    return reference is not None and reference() is not None


def target(reference: Handle) -> Any:
    """Return the object behind a live handle."""
    return reference and reference()


def check_signals() -> None:
    """Let Ctrl-C through. The interpreter does this by itself."""

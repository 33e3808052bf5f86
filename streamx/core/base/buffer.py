"""A growable byte buffer, and the encoding of text for it."""

from streamx.core.base import memory, patterns
from streamx.core.base.memory import Bytes

_SURROGATE = patterns.lazy("[\ud800-\udfff]")


class Buffer:
    """`data` moves when the buffer grows: read it again after each write."""

    def __init__(self, capacity: int) -> None:
        self._allocate(capacity)

    def _allocate(self, capacity: int) -> None:
        self._block = memory.new_bytes()
        self.data = memory.resize_bytes(self._block, capacity)
        self.capacity = capacity
        self.size = 0

    def reserve(self, extra: int) -> None:
        if self.size + extra > self.capacity:
            capacity = max(self.size + extra, self.capacity * 2)
            self.data = memory.resize_bytes(self._block, capacity)
            self.capacity = capacity

    def write(self, data: Bytes, start: int, end: int) -> None:
        """Append a span. If it lies in this buffer, `reserve` first."""
        self.reserve(end - start)
        memory.copy(self.data, self.size, data, start, end)
        self.size += end - start

    def write_bytes(self, data: bytes) -> None:
        self.write(memory.pointer(data), 0, len(data))

    def write_byte(self, byte: int) -> None:
        self.reserve(1)
        self.data[self.size] = byte
        self.size += 1

    def to_str(self) -> str:
        return memory.to_str(self.data, 0, self.size)

    def to_bytes(self) -> bytes:
        return memory.to_bytes(self.data, 0, self.size)


def with_room(capacity: int) -> Buffer:
    """`Buffer(capacity)`, without the cost of a Python call."""
    buffer = Buffer.__new__(Buffer)
    buffer._allocate(capacity)
    return buffer


def encode(text: str) -> bytes:
    """Return `text` as UTF-8, with U+FFFD in place of each lone surrogate."""
    try:
        return memory.utf8_of(text)
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()

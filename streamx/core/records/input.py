"""The part of the input that records and the tokenizer still point into, and its line numbers."""

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer

_BLOCK = 128  # Lines are counted once per block, and only if somebody asks for one.


class Input:
    """The first chunk is read in place. It is copied only if another must be appended to it.

    A chunk is `bytes`, or a `str` that is all ASCII.
    """

    def __init__(self) -> None:
        self._chunk: bytes | str = b""
        self._joined: Buffer | None = None
        self.data = memory.chunk_pointer(self._chunk)
        self.size = 0
        self.offset = 0  # Of `data[0]` in the whole input.
        self._first_line = 1
        self._forget_lines()

    def _forget_lines(self) -> None:
        self._line_block = None
        self._blocks_counted = self._block_capacity = 0

    def continues_in(self, chunk: bytes | str, start: int) -> bool:
        """Whether the input can grow over this part of `chunk` without a copy."""
        return self._joined is None and start == self.size and (start == 0 or chunk is self._chunk)

    def is_copied(self) -> bool:
        return self._joined is not None

    def append(self, chunk: bytes | str, start: int, end: int) -> None:
        if self.continues_in(chunk, start):
            if chunk is not self._chunk:
                self._chunk = chunk
                self.data = memory.chunk_pointer(chunk)
            self.size = end
        else:
            joined = self._keep_from(0)
            joined.write(memory.chunk_pointer(chunk), start, end)
            self.data = joined.data
            self.size = joined.size

    def _keep_from(self, start: int) -> Buffer:
        if self._joined is None:
            self._joined = Buffer(self.size - start)
        elif start == 0:
            return self._joined
        self._joined.size = 0
        self._joined.write(self.data, start, self.size)
        self._chunk = b""
        self.data = self._joined.data
        self.size = self._joined.size
        return self._joined

    def discard(self, count: int) -> None:
        """Forget the first `count` bytes. No record may point into the input."""
        self._first_line = self.line_at(count)
        self._forget_lines()
        self._keep_from(count)
        self.offset += count

    def line_at(self, offset: int) -> int:
        block = offset // _BLOCK
        if block >= self._blocks_counted:
            self._count_up_to(block)
        rest = memory.count_newlines(self.data, block * _BLOCK, offset)
        return self._first_line + self._lines[block] + rest

    def _count_up_to(self, last: int) -> None:
        if self._line_block is None:
            self._line_block = memory.new_block()
            self._blocks_counted = 1
        if last >= self._block_capacity:
            self._block_capacity = last * 2 + 1
            self._lines = memory.resize_ints(self._line_block, self._block_capacity)
        for block in range(self._blocks_counted, last + 1):
            newlines = memory.count_newlines(self.data, (block - 1) * _BLOCK, block * _BLOCK)
            self._lines[block] = self._lines[block - 1] + newlines
        self._blocks_counted = last + 1

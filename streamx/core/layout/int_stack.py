"""A growing stack of C integers."""

from streamx.core.base import memory


class IntStack:
    def __init__(self) -> None:
        self._block = memory.new_block()
        self._capacity = 64
        self.items = memory.resize_ints(self._block, self._capacity)
        self.size = 0

    def push(self, value: int) -> None:
        if self.size == self._capacity:
            self._capacity *= 2
            self.items = memory.resize_ints(self._block, self._capacity)
        self.items[self.size] = value
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return self.items[self.size]

"""Node-sets and their order. All sets of one evaluation lie on one stack, the newest on top."""

from streamx.core.base import memory
from streamx.core.records import flags
from streamx.core.records.arena import Arena
from streamx.core.xpath import data_model


class NodeStack:
    """A set is `items[start:size]`. `items` moves when the stack grows."""

    def set_up(self, arena: Arena) -> None:
        self._arena = arena
        self._block = memory.new_block()
        self._capacity = 32
        self.items = memory.resize_words(self._block, self._capacity)
        self.size = 0
        self._rank_block = None
        self._steps = 0  # Links that comparisons have followed so far.

    def push(self, item: int) -> None:
        if self.size == self._capacity:
            self.items = memory.resize_words(self._block, self._capacity * 4)
            self._capacity *= 4
        self.items[self.size] = item
        self.size += 1

    def drop(self, start: int, end: int) -> None:
        """Remove `items[start:end]`, and move what is above them down."""
        for at in range(end, self.size):
            self.items[start + at - end] = self.items[at]
        self.size -= end - start

    def reverse(self, start: int) -> None:
        end = self.size - 1
        while start < end:
            self.items[start], self.items[end] = self.items[end], self.items[start]
            start += 1
            end -= 1

    def sort(self, start: int) -> None:
        """Put the top set in document order, without duplicates, by merging its ordered runs."""
        while self._run_end(start, self.size) < self.size:
            end = self.size
            at = start
            while at < end:
                middle = self._run_end(at, end)
                stop = self._run_end(middle, end)
                self._merge(at, middle, stop)
                at = stop
            self.drop(start, end)

    def _run_end(self, at: int, end: int) -> int:
        at += 1
        while at < end and self.precedes(self.items[at - 1], self.items[at]):
            at += 1
        return min(at, end)

    def _merge(self, left: int, middle: int, end: int) -> None:
        right = middle
        while left < middle or right < end:
            if right == end or (
                left < middle and self.precedes(self.items[left], self.items[right])
            ):
                self.push(self.items[left])
                left += 1
            else:
                if left < middle and self.items[left] == self.items[right]:
                    left += 1
                self.push(self.items[right])
                right += 1

    def precedes(self, item: int, other: int) -> bool:
        """Compare by following links, until that has cost about as much as numbering the tree.

        So a query near one node never pays for the whole document, and a large one pays once.
        """
        one = data_model.node_of(item)
        two = data_model.node_of(other)
        if one == two or not one or not two:
            return item < other
        nodes = self._arena.nodes
        if (nodes[one].flags | nodes[two].flags) & flags.PARTIAL:
            # Such a node is an ancestor of all that is kept.
            return not nodes[two].flags & flags.PARTIAL or self.is_inside(two, one)
        if self._rank_block is None:
            if self._steps * 2 < self._arena.count:
                return self._precedes_by_links(one, two)
            self._rank(data_model.kept_top(self._arena, one))
        return self._ranks[one] < self._ranks[two]

    def is_inside(self, node: int, ancestor: int) -> bool:
        while node and node != ancestor:
            node = self._arena.nodes[node].parent
        return node != 0

    def _rank(self, top: int) -> None:
        self._rank_block = memory.new_block()
        self._ranks = memory.resize_ints(self._rank_block, self._arena.count)
        rank = 0
        node = top
        while node:
            self._ranks[node] = rank
            rank += 1
            node = self._arena.following(node, top)

    def _precedes_by_links(self, one: int, two: int) -> bool:
        nodes = self._arena.nodes
        if nodes[one].parent != nodes[two].parent:
            excess = self._depth(one) - self._depth(two)
            for _ in range(excess):
                one = nodes[one].parent
            for _ in range(-excess):
                two = nodes[two].parent
            if one == two:
                return excess < 0
            while nodes[one].parent != nodes[two].parent:
                one = nodes[one].parent
                two = nodes[two].parent
        # Walk on from both siblings, so that the cost is their distance whichever comes first.
        after_one = one
        after_two = two
        while after_one and after_two and after_one != two and after_two != one:
            after_one = nodes[after_one].next
            after_two = nodes[after_two].next
            self._steps += 1
        return after_one == two or not after_two

    def _depth(self, node: int) -> int:
        depth = 0
        while node:
            node = self._arena.nodes[node].parent
            depth += 1
        self._steps += depth
        return depth

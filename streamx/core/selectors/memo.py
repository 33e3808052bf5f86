"""The matcher's cache: the results of long walks, and where unfinished walks must resume."""

from typing import TypeAlias

from streamx.core.selectors.model import Test

NOT_CACHED = -1  # No answer or count is negative.


class PausedCount:
    """A count of later siblings that is waiting for more input."""

    def set_up(self, last: int, count: int, repairs: int, steps: int) -> None:
        self.last = last  # The last sibling that was examined.
        self.count = count
        # The matcher's counters when the walk began.
        self.repairs = repairs
        self.steps = steps


class PausedSearch:
    """A search inside an element that is waiting for more input."""

    def set_up(self, parent: int, done: int, depth: int, repairs: int) -> None:
        self.parent = parent  # The element whose children are being examined.
        self.done = done  # Its last child that was examined, or 0.
        self.depth = depth  # Of `parent`, below the element where the search began.
        self.repairs = repairs  # The matcher's counter when the search began.


_Key: TypeAlias = Test | tuple[Test]  # `(test,)` stands for the inner test of `test`.
_Entry: TypeAlias = int | PausedCount | PausedSearch


class Memo:
    """At most one entry for each test and node. Its length is the number of nodes with entries."""

    def __len__(self) -> int:
        return 0 if self._by_node is None else len(self._by_node)

    def clear(self) -> None:
        """Call this first. The dict is made on first use, because most searches cache nothing."""
        self._by_node: dict[int, dict[_Key, _Entry]] | None = None

    def forget(self, node: int) -> None:
        if self._by_node:
            self._by_node.pop(node, None)

    def answer(self, test: Test, node: int) -> int:
        """Return the test's answer or, for a position, its count. Otherwise `NOT_CACHED`."""
        entry = self._get(test, node)
        return entry if isinstance(entry, int) else NOT_CACHED

    def set_answer(self, test: Test, node: int, answer: int) -> None:
        self._set(test, node, answer)

    def inner_answer(self, test: Test, node: int) -> int:
        """Return the answer of `test.inner`, or `NOT_CACHED`."""
        entry = self._get((test,), node) if self._by_node and node in self._by_node else None
        return entry if isinstance(entry, int) else NOT_CACHED

    def set_inner_answer(self, test: Test, node: int, answer: int) -> None:
        self._set((test,), node, answer)

    def paused_count(self, test: Test, node: int) -> PausedCount | None:
        entry = self._get(test, node)
        return entry if isinstance(entry, PausedCount) else None

    def pause_count(self, test: Test, node: int) -> PausedCount:
        """Add an entry, which the caller must `set_up`."""
        paused = PausedCount.__new__(PausedCount)
        self._set(test, node, paused)
        return paused

    def paused_search(self, test: Test, node: int) -> PausedSearch | None:
        entry = self._get(test, node)
        return entry if isinstance(entry, PausedSearch) else None

    def pause_search(self, test: Test, node: int) -> PausedSearch:
        """Add an entry, which the caller must `set_up`."""
        paused = PausedSearch.__new__(PausedSearch)
        self._set(test, node, paused)
        return paused

    def _get(self, key: _Key, node: int) -> _Entry | None:
        entries = self._by_node.get(node) if self._by_node else None
        return None if entries is None else entries.get(key)

    def _set(self, key: _Key, node: int, entry: _Entry) -> None:
        if self._by_node is None:
            self._by_node = {}
        entries = self._by_node.get(node)
        if entries is None:
            entries = self._by_node[node] = {}
        entries[key] = entry

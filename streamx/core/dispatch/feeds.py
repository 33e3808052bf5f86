"""Feeding compiled consumers from the cursor, with no Python call or object for a node.

A consumer gets each element as its start-tag handlers leave it. Among the handlers of a text it is
one step, at the place that its set has in the list.
"""

from collections.abc import Callable
from typing import Any

from streamx.core.base import lock
from streamx.core.records import consumer as consumers
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer


class Subscription:
    """In a list of handlers: each parse gets a consumer from `make`, and `emit` gets its output."""

    def __init__(self, make: Callable[[], Consumer], emit: Callable[[Any], object]) -> None:
        self.make = make
        self.emit = emit

    def __reduce__(self) -> tuple[Any, ...]:
        return Subscription, (self.make, self.emit)


class Feed:
    """The consumers of one parse, as a linked list. Each call goes to all of them."""

    def set_up(self, arena: Arena, subscription: Subscription, slot: int) -> None:
        self._arena = arena
        self._consumer = subscription.make()
        self._emit = subscription.emit
        self._slot = slot  # Of its step.
        self._declined = 0  # How many elements are open, from the one that it declined inwards.
        self.next: Feed | None = None

    def open(self, element: int) -> None:
        if self._declined or not self._consumer._open(self._arena, element):
            self._declined += 1
        if self.next is not None:
            self.next.open(element)

    def close(self) -> None:
        if self._declined:
            self._declined -= 1
        else:
            self._consumer._close()
        if self.next is not None:
            self.next.close()

    def subtree(self, root: int) -> None:
        """Pass a finished node, with all that is inside it."""
        if not self._declined:
            consumers.feed(self._consumer, self._arena, root)
        if self.next is not None:
            self.next.subtree(root)

    def text(self, slot: int, node: int) -> None:
        """Pass a text to the one consumer whose step has this slot."""
        if slot == self._slot and not self._declined:
            self._consumer._leaf(self._arena, node)
        if self.next is not None:
            self.next.text(slot, node)

    def ignores(self, element: int) -> bool:
        """Whether all would give the same output if the element's tags stood elsewhere."""
        is_ignored = self._consumer._ignores(self._arena, element)
        return is_ignored and (self.next is None or self.next.ignores(element))

    def flush(self, is_last: bool) -> None:
        output = self._consumer._take(is_last)
        if output:
            lock.release()
            try:
                self._emit(output)
            finally:
                lock.acquire()
        if self.next is not None:
            self.next.flush(is_last)


def feed_for(arena: Arena, functions: list[Any], slots: tuple[int, ...]) -> Feed | None:
    """Return the feed of the subscriptions at these places in `functions`, if there are any."""
    first = None
    for at in range(len(slots) - 1, -1, -1):
        feed = Feed.__new__(Feed)
        feed.set_up(arena, functions[slots[at]], slots[at])
        feed.next = first
        first = feed
    return first

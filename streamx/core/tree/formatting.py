"""The list of active formatting elements. No operation rescans it.

https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements
"""

from collections.abc import Hashable

from streamx.core.base import layout, memory
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_ARK = 3  # How many identical elements the Noah's Ark clause allows.


class FormattingList:
    """A linked list, whose items are also chained by name. Item 0 is its head and its end."""

    def __init__(self) -> None:
        self._block = memory.new_block()
        self._capacity = 16
        self.items = layout.resize_formats(self._block, self._capacity)
        self._name_block = memory.new_block()
        self._last_named = memory.resize_ints(self._name_block, tags.COUNT)
        # Items by name and attributes; only for names that the list holds `_ARK` times.
        self._alike: dict[Hashable, list[int]] = {}

    def is_as_new(self) -> bool:
        return not self.last and self._capacity <= 256

    def set_up(self, arena: Arena) -> None:
        self._arena = arena
        self.items[0].token = self.items[0].entry = 0
        self._count = 1
        self._free = self.last = self.level = 0

    def push_marker(self) -> None:
        """A run of markers is one item, because misnested cells never remove theirs."""
        if not self.last or self.items[self.last].token:
            self._push(0, tags.UNKNOWN, 0)
        self.level += 1

    def pop_marker(self) -> None:
        """The last item must be a marker."""
        self.level -= 1
        if self.level == self.items[self.last].level:
            self.remove(self.last)

    def push(self, node: int, name: int, entry: int) -> int:
        return self._push(self._arena.clone(node), name, entry)

    def _push(self, token: int, name: int, entry: int) -> int:
        item = self._free
        if item:
            self._free = self.items[item].previous
        else:
            item = self._count
            if item == self._capacity:
                self.items = layout.resize_formats(self._block, self._capacity * 2)
                self._capacity *= 2
            self._count += 1
        items = self.items
        items[item].token = token
        items[item].name = name
        items[item].entry = entry
        items[item].level = self.level
        items[item].indexed = False
        self._link_after(item, self.last)
        same = items[item].same_previous = self._last_named[name]
        items[item].same_next = 0
        items[same].same_next = item
        self._last_named[name] = item
        return item

    def _link_after(self, item: int, previous: int) -> None:
        following = 0 if previous == self.last else self.items[previous].next
        self.items[item].previous = previous
        self.items[item].next = following
        self.items[previous].next = item
        if following:
            self.items[following].previous = item
        else:
            self.last = item

    def _unlink(self, item: int) -> None:
        previous = self.items[item].previous
        following = self.items[item].next
        self.items[previous].next = following
        if following:
            self.items[following].previous = previous
        else:
            self.last = previous

    def move_after(self, item: int, previous: int) -> None:
        self._unlink(item)
        self._link_after(item, previous)

    def remove(self, item: int) -> None:
        """The caller must clear the `format` of the item's entry, if it has one."""
        items = self.items
        if items[item].indexed:
            looks = self._looks_of(item)
            self._alike[looks].remove(item)
            if not self._alike[looks]:
                del self._alike[looks]
        self._unlink(item)
        earlier = items[item].same_previous
        later = items[item].same_next
        items[earlier].same_next = later
        if later:
            items[later].same_previous = earlier
        else:
            self._last_named[items[item].name] = earlier
        if items[item].token:
            self._arena.free(items[item].token)
        items[item].previous = self._free
        self._free = item

    def find(self, name: int) -> int:
        """Return the last item of this name after the last marker, or 0."""
        item = self._last_named[name]
        return item if item and self.items[item].level == self.level else 0

    def is_crowded(self, item: int) -> bool:
        """Whether enough earlier items have its name for the Noah's Ark clause to apply."""
        for _ in range(_ARK):
            item = self.items[item].same_previous
            if not item or self.items[item].level != self.level:
                return False
        return True

    def crowded_out(self, newest: int) -> int:
        """Return the item that the clause removes for `newest`, which `is_crowded`, or 0."""
        item = newest
        while self._awaits_index(self.items[item].same_previous):
            item = self.items[item].same_previous
        while True:
            alike = self._alike.setdefault(self._looks_of(item), [])
            alike.append(item)
            self.items[item].indexed = True
            if item == newest:
                return alike[0] if len(alike) > _ARK else 0
            item = self.items[item].same_next

    def _awaits_index(self, item: int) -> bool:
        return item != 0 and not self.items[item].indexed and self.items[item].level == self.level

    def _looks_of(self, item: int) -> Hashable:
        attributes = content.attributes_of(self._arena, self.items[item].token)
        return self.items[item].level, self.items[item].name, frozenset(attributes.items())

    def first_to_reopen(self) -> int:
        """Return the first of the closed elements at the end of the list, or 0."""
        first = 0
        item = self.last
        while self.items[item].token and not self.items[item].entry:
            first = item
            item = self.items[item].previous
        return first

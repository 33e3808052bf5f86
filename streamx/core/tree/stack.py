"""The stack of open elements, with every search in constant time, and what it leaves unsettled.

It is a linked list because the adoption agency edits its middle. Entries are also chained by name.

https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements
"""

from streamx.core.base import layout, memory
from streamx.core.records import flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags
from streamx.core.tree import groups, hazards, nesting
from streamx.core.tree.formatting import FormattingList
from streamx.core.tree.selects import Select
from streamx.core.tree.tracing import Tracer


class Stack:
    """Entry 0 lies under the root, with an order of 0."""

    def __init__(self, formatting: FormattingList) -> None:
        self._formatting = formatting
        self._block = memory.new_block()
        self._capacity = 32
        self.entries = layout.resize_entries(self._block, self._capacity)
        self._name_block = memory.new_block()
        self.named = memory.resize_ints(self._name_block, 2 * tags.COUNT)  # The topmost of each.
        # The same for unknown names, which are forgotten as they close.
        self.labelled: dict[str, int] = {}
        self._labels: dict[int, str] = {}
        self.selects: list[Select] = []

    def is_as_new(self) -> bool:
        return not self.top and self._capacity <= 256

    def set_up(self, arena: Arena, tracer: Tracer | None, content_flags: int) -> None:
        self._content_flags = content_flags
        self._arena = arena
        self._tracer = tracer
        entries = self.entries
        entries[0].node = entries[0].name = entries[0].groups = entries[0].above = 0
        entries[0].order = entries[0].scope = entries[0].special = 0
        entries[0].item_stop = entries[0].html = 0
        entries[0].exposed = False
        entries[0].hazards = hazards.ALWAYS
        self._count = 1
        self._free = self.top = self.depth = 0
        self.form = 0  # The entry of the form element pointer, while that is open.
        self.aged = 0  # This entry and all below it have outlasted the window.
        self.aged_selects = 0  # How many of `selects` have no mirror to wait for.
        self._may_stay_open = 0  # This entry and all below it need no end tag.

    def push(self, node: int, name: int, bits: int, label: str, offset: int) -> int:
        entry = self._free
        if entry:
            self._free = self.entries[entry].below
        else:
            entry = self._count
            if entry == self._capacity:
                self.entries = layout.resize_entries(self._block, self._capacity * 2)
                self._capacity *= 2
            self._count += 1
        entries = self.entries
        below = self.top
        entries[entry].node = node
        entries[entry].name = name
        entries[entry].groups = bits
        entries[entry].below = below
        entries[entry].above = entries[entry].same_above = entries[entry].format = 0
        entries[entry].order = entries[below].order + 1
        entries[entry].opened_at = offset
        entries[below].above = self.top = entry
        self._inherit(entry)
        if name in (tags.UNKNOWN, tags.UNKNOWN + tags.FOREIGN):
            same = self.labelled.get(label, 0)
            self.labelled[label] = entry
            self._labels[entry] = label
        else:
            same = self.named[name]
            self.named[name] = entry
        entries[entry].same_below = same
        entries[same].same_above = entry
        self.depth += 1
        if bits & groups.SPECIAL and entries[entry].exposed:
            # It may move out of an element whose content nobody wants.
            self._arena.nodes[node].flags |= flags.OPEN | flags.UNSETTLED | self._content_flags
        else:
            self._arena.nodes[node].flags |= flags.OPEN
        return entry

    def _inherit(self, entry: int) -> None:
        entries = self.entries
        below = entries[entry].below
        bits = entries[entry].groups
        order = entries[entry].order
        entries[entry].scope = order if bits & groups.SCOPE else entries[below].scope
        entries[entry].special = order if bits & groups.SPECIAL else entries[below].special
        entries[entry].item_stop = order if bits & groups.ITEM_STOP else entries[below].item_stop
        entries[entry].html = entries[below].html if bits & groups.FOREIGN else order
        entries[entry].hazards = nesting.inside(entries[entry].name, entries[below].hazards)
        entries[entry].exposed = bits & groups.FORMATTING != 0 or (
            entries[below].exposed and not bits & groups.SCOPE
        )

    def pop(self) -> None:
        self.take_out(self.top)

    def pop_through(self, entry: int) -> None:
        while self.top != entry:
            self.take_out(self.top)
        self.take_out(entry)

    def remove(self, entry: int) -> None:
        above = self.entries[entry].above
        if above:
            self._arena.nodes[self.entries[entry].node].flags |= flags.STRADDLING
        self.take_out(entry)
        self.refresh(above)

    def take_out(self, entry: int) -> None:
        """Close an entry. If it is not the top one, `refresh` those above it afterwards."""
        entries = self.entries
        self._unlink(entry)
        name = entries[entry].name
        lower = entries[entry].same_below
        higher = entries[entry].same_above
        entries[lower].same_above = higher
        if higher:
            entries[higher].same_below = lower
        if name in (tags.UNKNOWN, tags.UNKNOWN + tags.FOREIGN):
            self._forget_label(entry, lower, higher)
        elif not higher:
            self.named[name] = lower
        if entries[entry].format:
            self._formatting.items[entries[entry].format].entry = 0
        entries[entry].below = self._free
        self._free = entry
        self.depth -= 1
        self.close(entries[entry].node)
        if self._tracer is not None:
            self._tracer.closed(entries[entry].node, name, entries[entry].above != 0)
        if name in (tags.FORM, tags.SELECT, tags.OPTION, tags.SELECTEDCONTENT):
            self._after_closing(entry)
        elif name not in (tags.HTML, tags.HEAD, tags.BODY):
            self._arena.free_if_unnoticed(entries[entry].node)

    def _unlink(self, entry: int) -> None:
        below = self.entries[entry].below
        above = self.entries[entry].above
        self.entries[below].above = above
        if above:
            self.entries[above].below = below
        else:
            self.top = below
        if entry == self.aged:
            self.aged = below
        if entry == self._may_stay_open:
            self._may_stay_open = below

    def close(self, node: int) -> None:
        self._arena.nodes[node].flags &= ~(flags.OPEN | flags.UNSETTLED)

    def _forget_label(self, entry: int, lower: int, higher: int) -> None:
        label = self._labels.pop(entry)
        if not higher and lower:
            self.labelled[label] = lower
        elif not higher:
            del self.labelled[label]

    def _after_closing(self, entry: int) -> None:
        if entry == self.form:
            self.form = 0
        select = self.innermost_select()
        if select is None:
            return
        node = self.entries[entry].node
        if node == select.node:
            self.selects.pop()
            self.aged_selects = min(self.aged_selects, max(len(self.selects) - 1, 0))
            select.close()
        elif node == select.option:
            select.close_option()
        elif node == select.last_mirror:
            self._arena.nodes[node].flags |= flags.UNSETTLED

    def innermost_select(self) -> Select | None:
        return self.selects[len(self.selects) - 1] if self.selects else None

    def move_above(self, entry: int, block: int) -> None:
        """Move a formatting element's entry up. It shares the block's order from then on."""
        entries = self.entries
        self._unlink(entry)
        above = entries[block].above
        entries[entry].below = block
        entries[entry].above = above
        entries[entry].order = entries[block].order
        entries[entry].opened_at = entries[block].opened_at
        entries[block].above = entry
        if above:
            entries[above].below = entry
        else:
            self.top = entry

    def reinherit(self, entry: int) -> bool:
        """Bring one entry up to date with those below it. Return whether that changed it."""
        entries = self.entries
        special = entries[entry].special
        item_stop = entries[entry].item_stop
        html = entries[entry].html
        exposed = entries[entry].exposed
        inside = entries[entry].hazards
        self._inherit(entry)
        if exposed and not entries[entry].exposed and entries[entry].groups & groups.SPECIAL:
            self._arena.nodes[entries[entry].node].flags &= ~flags.UNSETTLED
        return (
            special != entries[entry].special
            or item_stop != entries[entry].item_stop
            or html != entries[entry].html
            or exposed != entries[entry].exposed
            or inside != entries[entry].hazards
        )

    def refresh(self, entry: int) -> None:
        while entry and self.reinherit(entry):
            entry = self.entries[entry].above

    def lacks_end_tags(self) -> bool:
        """Whether an element is open that must be closed before the body ends."""
        entry = self.entries[self._may_stay_open].above
        while entry and self.entries[entry].groups & groups.MAY_STAY_OPEN:
            self._may_stay_open = entry
            entry = self.entries[entry].above
        return entry != 0

    def current_name(self) -> int:
        return self.entries[self.top].name

    def current_is(self, group: int) -> bool:
        return self.entries[self.top].groups & group != 0

    def order_of(self, name: int) -> int:
        """Return the order of the topmost element of this name, or 0."""
        return self.entries[self.named[name]].order

    def higher(self, entry: int, other: int) -> int:
        return entry if self.entries[entry].order >= self.entries[other].order else other

    def entry_in_scope(self, entry: int) -> bool:
        return entry != 0 and self.entries[entry].order >= self.entries[self.top].scope

    def in_scope(self, name: int) -> bool:
        return self.entry_in_scope(self.named[name])

    def in_button_scope(self, name: int) -> bool:
        return self.in_scope(name) and self.order_of(name) > self.order_of(tags.BUTTON)

    def in_list_item_scope(self, name: int) -> bool:
        nearest_list = max(self.order_of(tags.OL), self.order_of(tags.UL))
        return self.in_scope(name) and self.order_of(name) > nearest_list

    def entry_in_table_scope(self, entry: int) -> bool:
        boundary = max(self.order_of(tags.TABLE), self.order_of(tags.TEMPLATE))
        return entry != 0 and self.entries[entry].order >= boundary

    def in_table_scope(self, name: int) -> bool:
        return self.entry_in_table_scope(self.named[name])

    def pop_implied(self, spared: int) -> None:
        # https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags
        while self.current_is(groups.IMPLIED_END) and self.current_name() != spared:
            self.take_out(self.top)

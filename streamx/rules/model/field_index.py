"""Finding all the plain fields of an XML record in one pass over its tag and its elements."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.span_table import SpanTable
from streamx.core.records import content, flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.selectors import simple
from streamx.core.syntax import forms, tags
from streamx.rules.model.extraction import Extraction

_ELEMENT, _ATTRIBUTE = range(2)
# Fields are mostly listed in the document's order, so the next one is compared before any lookup.
# For that each slot has a row: the size of its spelling, its first and last 8 bytes, and the next
# slot of its kind. A spelling of more than 16 bytes gets the size 0, and is never expected.
_SIZE, _HEAD, _TAIL, _NEXT = range(4)


class FieldIndex:
    """Gives each name a slot, which is two words of `Extraction.places` while a record is read.

    An element's slot holds the first node of that name. An attribute's holds the start and end of
    its value. If the record has no such name, the first word is 0.
    """

    def __init__(self) -> None:
        self._slots = SpanTable()
        self._element_count = self._attribute_count = 0
        self._block = memory.new_block()
        self._rows = memory.resize_words(self._block, 4)
        self._first_element = self._first_attribute = 0
        self._last_slots = [0, 0]  # Of elements, and of attributes.

    def add(self, name: bytes, is_attribute: bool) -> int:
        """Return the name's slot, which is above 0."""
        group = _ATTRIBUTE if is_attribute else _ELEMENT
        slot = self._slots.get(group, memory.pointer(name), 0, len(name))
        if not slot:
            self._attribute_count += is_attribute
            self._element_count += not is_attribute
            slot = 2 * (self._attribute_count + self._element_count)
            self._slots.add(group, memory.pointer(name), 0, len(name), slot)
            self._add_row(slot, b' %s="' % name if is_attribute else name)
            if self._last_slots[group]:
                self._rows[2 * self._last_slots[group] + _NEXT] = slot
            elif is_attribute:
                self._first_attribute = slot
            else:
                self._first_element = slot
            self._last_slots[group] = slot
        return slot

    def _add_row(self, slot: int, spelling: bytes) -> None:
        self._rows = memory.resize_words(self._block, 2 * slot + 4)
        size = len(spelling)
        if size <= 16:
            data = memory.pointer(spelling)
            self._rows[2 * slot + _SIZE] = size
            self._rows[2 * slot + _HEAD] = memory.packed(data, 0, min(size, 8))
            self._rows[2 * slot + _TAIL] = memory.packed(data, max(size - 8, 0), size)

    def _after_spelling(self, slot: int, data: Bytes, start: int, end: int) -> int:
        """Return the offset after the slot's spelling, if the span starts with it. Otherwise 0."""
        size = self._rows[2 * slot + _SIZE]
        after = start + size
        if size == 0 or after > end:
            return 0
        if memory.packed(data, start, start + min(size, 8)) != self._rows[2 * slot + _HEAD]:
            return 0
        if size > 8 and memory.packed(data, after - 8, after) != self._rows[2 * slot + _TAIL]:
            return 0
        return after

    def fill(self, extraction: Extraction, arena: Arena, record: int) -> int:
        """Return the offset in `places` that the slots count from, or 0 if they were not filled.

        The caller frees them, by putting `extraction.places_end` back.
        """
        count = self._attribute_count + self._element_count
        is_xml = arena.nodes[record].flags & flags.XML != 0
        if not (count and is_xml) or extraction.firsts is not None:
            return 0
        base = extraction.add_places(2 * count + 2)
        if self._attribute_count:
            self._find_attributes(extraction, arena, record, base)
        if self._element_count and not self._find_elements(extraction, arena, record, base):
            return 0
        return base

    def _find_attributes(
        self, extraction: Extraction, arena: Arena, record: int, base: int
    ) -> None:
        data = arena.bytes_of(record)
        end = arena.end_of(record)
        scanner = extraction.tag_for(arena).scanner
        at = content.attributes_start(arena, record)
        missing = self._attribute_count
        slot = self._first_attribute
        while missing:
            start = self._after_spelling(slot, data, at, end)
            if start:
                stop = memory.find_either(data, ord('"'), ord('"'), start, end)
                at = min(stop + 1, end)
            else:
                scanner.position = at
                if not scanner.next(data, end):
                    break
                start, stop, at = scanner.value_start, scanner.value_end, scanner.position
                found = self._slots.get(_ATTRIBUTE, data, scanner.name_start, scanner.name_end)
                if not found:
                    continue
                slot = found
            if not extraction.places[base + slot]:
                extraction.places[base + slot] = start
                extraction.places[base + slot + 1] = stop
                missing -= 1
            slot = self._rows[2 * slot + _NEXT]

    def _find_elements(self, extraction: Extraction, arena: Arena, record: int, base: int) -> bool:
        """Return False at an HTML element, whose name only the matcher can compare."""
        missing = self._element_count
        expected = self._first_element
        node = arena.nodes[record].first
        while node and missing:
            if arena.nodes[node].kind == kinds.ELEMENT:
                is_xml = arena.nodes[node].flags & flags.XML != 0
                if not is_xml or arena.nodes[node].name != tags.UNKNOWN:
                    return False
                slot = self._slot_of(arena, node, expected)
                if slot and not extraction.places[base + slot]:
                    extraction.places[base + slot] = node
                    expected = self._rows[2 * slot + _NEXT]
                    missing -= 1
            node = arena.following(node, record)
        return True

    def _slot_of(self, arena: Arena, element: int, expected: int) -> int:
        data = arena.bytes_of(element)
        start = arena.nodes[element].start
        if arena.nodes[element].form == forms.PLAIN_XML_TAG:  # It has no prefix.
            end = arena.end_of(element)
            after = self._after_spelling(expected, data, start, end)
            if after and (after == end or data[after] <= ord(" ")):
                return expected
            end = memory.find_name_end(data, start, end)
        else:
            end = content.attributes_start(arena, element)
            start = simple.local_start(data, content.name_start(arena, element), end)
        return self._slots.get(_ELEMENT, data, start, end)

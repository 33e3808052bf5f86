"""Building a batch of records as columns, with no Python object for a value.

The records' shape is not known until the last one, so a batch does not commit to one. It keeps the
values of each place, such as `author` or `author/@id`, together, and notes which object each is in.
Bits, texts and 32-bit offsets are laid out as Arrow does it:
https://arrow.apache.org/docs/format/Columnar.html
"""

from typing import NamedTuple

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.base.memory import Bytes
from streamx.core.nodes import record_builders
from streamx.core.nodes.record_walk import RecordWalk
from streamx.core.records.arena import Arena

_LARGEST_OFFSET = 2**31 - 1
_PLACE_BYTES = 1000  # What a place takes before it has any values.


class Place(NamedTuple):
    """The values at one place in a batch of records. Each is an object, a text or a null."""

    parent: int  # An index in the batch.
    name: str
    is_list: bool  # Whether it is a list in any object.
    is_always_list: bool  # Whether the caller asked for that.
    length: int
    owners: bytes  # For each value, the index of its object among the parent's values.
    present: bytes  # A bit for each value that is not null.
    has_text: bytes  # A bit for each value that is a text, or is an object with a `#text`.
    text_offsets: bytes
    texts: bytes


class PlaceBatch(NamedTuple):
    length: int  # The number of whole records. After an error, the places have part of one more.
    places: list[Place]  # Each comes after its parent. The first has the records themselves.


class GrowingPlace:
    def __init__(self, index: int, parent: int, name: str) -> None:
        self.index = index
        self.parent = parent
        self.name = name
        self.is_list = False
        self.length = 0
        self.member_count = 0
        self._owners = buffer.with_room(0)
        self._present = buffer.with_room(0)
        self._has_text = buffer.with_room(0)
        self._text_offsets = buffer.with_room(0)
        self._texts = buffer.with_room(0)
        _add_int32(self._text_offsets, 0)

    def add(self, owner: int, is_present: bool) -> None:
        if not self.length & 7:
            self._present.write_byte(0)
            self._has_text.write_byte(0)
        self._present.data[self.length >> 3] |= is_present << (self.length & 7)
        self.length += 1
        _add_int32(self._owners, owner)
        _add_int32(self._text_offsets, self._texts.size)

    def set_text(self, data: Bytes, start: int, end: int) -> None:
        """Give the last value its text."""
        if self._texts.size + end - start > _LARGEST_OFFSET:
            raise LimitError(f"A record has over 2 GB in {self.name!r}. Write JSON Lines instead.")
        last = self.length - 1
        self._has_text.data[last >> 3] |= 1 << (last & 7)
        self._texts.write(data, start, end)
        memory.put_int32(self._text_offsets.data, self.length * 4, self._texts.size)

    def finished(self, is_always_list: bool) -> Place:
        return Place(
            self.parent,
            self.name,
            self.is_list,
            is_always_list,
            self.length,
            self._owners.to_bytes(),
            self._present.to_bytes(),
            self._has_text.to_bytes(),
            self._text_offsets.to_bytes(),
            self._texts.to_bytes(),
        )


class ColumnBuilder(RecordWalk):
    def __init__(self, lists: frozenset[str]) -> None:
        RecordWalk.__init__(self, lists, True)
        self._keys: list[str] = []
        self._start_batch()

    def _start_batch(self) -> None:
        self._object = self._place = GrowingPlace(0, 0, "#text")
        self._places = [self._object]
        self._by_path: dict[tuple[int, str], GrowingPlace] = {}
        # By a name's number, the place that it last stood for. That spares most lookups.
        self._latest: list[GrowingPlace | None] = [None] * len(self._keys)
        self._record_count = 0
        self.size = 0  # Roughly the bytes of the batch in Arrow, where an absent value takes room.

    def add_record(self, arena: Arena, root: int) -> None:
        self._object = self._place = self._places[0]
        self._is_own_text = False
        self._depth = 0
        self.walk(arena, root)
        self._record_count += 1

    def take(self) -> PlaceBatch:
        """Return the records that have been added since the last call."""
        batch = PlaceBatch(self._record_count, [])
        for place in self._places:
            batch.places.append(place.finished(place.is_list and place.name in self._lists))
        self._start_batch()
        return batch

    def add_name(self, number: int, name: str) -> None:
        self._keys[number:] = [name]
        self._latest[number:] = [None]

    def begin_object(self) -> None:
        self._descend()
        self._add(True)
        self._object = self._place

    def begin_member(self, name: int) -> None:
        self._is_own_text = not name
        if name:
            place = self._latest[name]
            if place is None or place.parent != self._object.index:
                place = self._latest[name] = self._member(self._keys[name])
            self._place = place

    def _member(self, name: str) -> GrowingPlace:
        path = (self._object.index, name)
        place = self._by_path.get(path)
        if place is None:
            place = self._by_path[path] = GrowingPlace(len(self._places), self._object.index, name)
            self._places.append(place)
            self._object.member_count += 1
            self.size += _PLACE_BYTES + self._object.length * 4
        return place

    def end_object(self) -> None:
        self._depth -= 1
        self._is_own_text = False
        self._place = self._object  # The next item of its list may follow.
        self._object = self._places[self._place.parent]

    def begin_list(self) -> None:
        self._descend()
        self._place.is_list = True

    def end_list(self) -> None:
        self._depth -= 1

    def add_text(self, data: Bytes, start: int, end: int) -> None:
        self.size += end - start
        if self._is_own_text:
            self._object.set_text(data, start, end)
        else:
            self._add(True)
            self._place.set_text(data, start, end)

    def add_null(self) -> None:
        self._add(False)

    def _add(self, is_present: bool) -> None:
        self.size += (1 + self._place.member_count) * 4
        self._place.add(max(self._object.length - 1, 0), is_present)  # A record has no owner.

    def _descend(self) -> None:
        self._depth += 1
        record_builders.check_output_depth(self._depth)


def group_by_owner(owners: bytes, length: int) -> tuple[bytes, bytes]:
    """For a place whose parent has `length` values, return what Arrow needs for a list of each.

    That is a bit for each owner that has any values, and the offsets at which their values start.
    """
    has_values = buffer.with_room(length // 8 + 1)
    offsets = buffer.with_room((length + 1) * 4)
    data = memory.pointer(owners)
    at = 0
    for owner in range(length):
        if not owner & 7:
            has_values.write_byte(0)
        _add_int32(offsets, at // 4)
        while at < len(owners) and memory.packed(data, at, at + 4) == owner:
            has_values.data[owner >> 3] |= 1 << (owner & 7)
            at += 4
    _add_int32(offsets, at // 4)
    return has_values.to_bytes(), offsets.to_bytes()


def _add_int32(target: Buffer, value: int) -> None:
    target.reserve(4)
    memory.put_int32(target.data, target.size, value)
    target.size += 4

"""Turning a batch of `streamx records` into Arrow arrays, once the records' shape is known.

The arrays are made from buffers. `pyarrow.array` would import pandas, which takes a fifth of a
second, so it is left to the rare values that are written as JSON.
"""

from collections import defaultdict
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from streamx.core.nodes.record_columns import Place, PlaceBatch, group_by_owner

_TEXT = "#text"


def record_batch(arrow: Any, batch: PlaceBatch, schema: Any) -> Any:
    reader = _BatchReader(arrow, batch.places)
    columns = [reader.member(0, field) for field in schema]
    return arrow.RecordBatch.from_arrays(columns, schema=schema).slice(0, batch.length)


class _BatchReader:
    """Places are given by their index in the batch."""

    def __init__(self, arrow: Any, places: list[Place]) -> None:
        self._arrow = arrow
        self._places = places
        self._members: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for index, place in enumerate(places[1:], 1):
            self._members[place.parent][place.name] = index
        self._nulls = cache(arrow.nulls)  # Thousands of columns may be absent from a batch.

    def member(self, parent: int, field: Any) -> Any:
        """Return an array of this member of each value at `parent`."""
        arrow, length = self._arrow, self._places[parent].length
        if field.name == _TEXT:
            return self._texts(parent)
        index = self._members[parent].get(field.name)
        if index is None:
            return self._nulls(length, field.type)
        is_list = arrow.types.is_list(field.type)
        values = self._array(index, field.type.value_type if is_list else field.type)
        if not is_list and len(values) == length:
            return values
        buffers = [*map(arrow.py_buffer, group_by_owner(self._places[index].owners, length))]
        if is_list:
            return arrow.Array.from_buffers(field.type, length, buffers, children=[values])
        return values.take(arrow.Array.from_buffers(arrow.int32(), length, buffers))

    def _array(self, index: int, kind: Any) -> Any:
        arrow, place = self._arrow, self._places[index]
        if arrow.types.is_struct(kind):
            members = [self.member(index, field) for field in kind]
            present = arrow.py_buffer(place.present)
            return arrow.Array.from_buffers(kind, place.length, [present], children=members)
        if not self._members[index]:
            return self._texts(index)
        # These objects are past the limits of a shape, so they become JSON.
        from streamx.batch.outputs.values import as_text

        return arrow.array([*map(as_text, self._python_values(index))], kind)

    def _texts(self, index: int) -> Any:
        arrow, place = self._arrow, self._places[index]
        buffers = [*map(arrow.py_buffer, (place.has_text, place.text_offsets, place.texts))]
        return arrow.Array.from_buffers(arrow.string(), place.length, buffers)

    def _python_values(self, index: int) -> list[Any]:
        objects: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        for name, member in self._members[index].items():
            place = self._places[member]
            owners = memoryview(place.owners).cast("i")
            pairs = zip(owners, self._python_values(member), strict=True)
            for owner, group in groupby(pairs, itemgetter(0)):
                items = [item for _, item in group]
                objects[owner][name] = items if place.is_always_list or items[1:] else items[0]
        values: list[Any] = self._texts(index).to_pylist()
        for at, members in objects.items():
            values[at] = members if values[at] is None else members | {_TEXT: values[at]}
        return values

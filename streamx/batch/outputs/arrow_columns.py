"""Turning the columns that rules have filled into Arrow arrays, or into Python values."""

from typing import Any

from streamx.rules.model import cell_kinds
from streamx.rules.model.columns import NO_INTEGER, PackedColumn

_EXAMPLES = {
    cell_kinds.TEXT: "",
    cell_kinds.INTEGER: 0,
    cell_kinds.LONG_INTEGER: 2**62,
    cell_kinds.FLOAT: 0.0,
}


def examples_of(column: PackedColumn) -> list[Any]:
    """Return a few values that need the same type as all of the column's."""
    items = [example for kind, example in _EXAMPLES.items() if column.kinds & kind]
    is_nested = column.list_offsets is not None and any(column.present)
    return [*([items] if is_nested else items), *column.others.values()]


def array_of(arrow: Any, column: PackedColumn | list[Any], length: int, kind: Any) -> Any:
    """Return the column as an array of the type `kind`, or None if that takes Python values."""
    if isinstance(column, list):
        return None
    is_list = arrow.types.is_list(kind)
    item = kind.value_type if is_list else kind
    if item == arrow.float64():
        allowed = cell_kinds.INTEGER | cell_kinds.FLOAT
    elif item == arrow.int64():
        allowed = cell_kinds.INTEGER | cell_kinds.LONG_INTEGER
    elif item == arrow.string():
        allowed = cell_kinds.TEXT
    else:
        return None
    if column.others or column.kinds & ~allowed or is_list != (column.list_offsets is not None):
        return None
    if column.is_numeric == (item == arrow.string()):  # It has only nulls or empty lists.
        return None
    return _array(arrow, column, length, item)


def _array(arrow: Any, column: PackedColumn, length: int, item: Any) -> Any:
    present = arrow.py_buffer(column.present)
    data = [*map(arrow.py_buffer, column.buffers)]
    if column.is_numeric:
        data = data[:1] if item == arrow.int64() else data[1:]
    validity = present if column.list_offsets is None else None
    items = arrow.Array.from_buffers(item, column.item_count, [validity, *data])
    if column.list_offsets is None:
        return items
    buffers = [present, arrow.py_buffer(column.list_offsets)]
    return arrow.Array.from_buffers(arrow.list_(item), length, buffers, children=[items])


def pooled(arrow: Any, data: memoryview) -> Any:
    """Copy to Arrow's memory, which is reused. Fresh pages from the system cost far more."""
    copy = arrow.allocate_buffer(len(data))
    memoryview(copy).cast("B")[:] = data
    return copy


def values_of(arrow: Any, column: PackedColumn | list[Any], length: int) -> list[Any]:
    """Return the values that `extract_all` gives for the column."""
    if isinstance(column, list):
        return column
    item = arrow.int64() if column.is_numeric else arrow.string()
    values: list[Any] = _array(arrow, column, length, item).to_pylist()
    if column.kinds & cell_kinds.FLOAT:
        values = _with_floats(values, _array(arrow, column, length, arrow.float64()).to_pylist())
    for row, value in column.others.items():
        values[row] = value
    return values


def _with_floats(integers: Any, floats: Any) -> Any:
    if isinstance(integers, list):
        return [*map(_with_floats, integers, floats)]
    return floats if integers == NO_INTEGER else integers

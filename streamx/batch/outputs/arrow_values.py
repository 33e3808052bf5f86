"""Turning a field's Python values into an array of the Arrow type that the rules give it."""

from datetime import datetime
from itertools import chain, islice
from typing import Any

from streamx.batch.outputs.values import as_records, as_text
from streamx.core.base.errors import ExtractError


def array_for(arrow: Any, field: Any, values: list[Any]) -> Any:
    try:
        return arrow.array(_fitted(arrow, field.type, values), field.type)
    except (arrow.ArrowException, OverflowError, TypeError, ValueError) as error:
        raise ExtractError(
            f"The field {field.name!r} has a value that its Arrow type {field.type} cannot hold: "
            f"{error}. Read the field as text, or use extract_all.",
            field.name,
        ) from error


def _fitted(arrow: Any, kind: Any, values: list[Any]) -> list[Any]:
    """Make text of what belongs in a text column, and refuse what Arrow would silently change."""
    if kind == arrow.string():
        return (
            values if {str, type(None)}.issuperset(map(type, values)) else [*map(as_text, values)]
        )
    present = [value for value in values if value is not None]
    if arrow.types.is_list(kind):
        if any(isinstance(value, str | dict) for value in present):
            raise ValueError("it is not a list")
        items = iter(_fitted(arrow, kind.value_type, [*chain.from_iterable(present)]))
        return [None if value is None else [*islice(items, len(value))] for value in values]
    if arrow.types.is_struct(kind):
        records = as_records(present)
        members = [_fitted(arrow, m.type, [each.get(m.name) for each in records]) for m in kind]
        rows = zip(*members, strict=True)
        return [None if value is None else next(rows) for value in values]
    if arrow.types.is_timestamp(kind) and _zone_states(present) - {kind.tz is not None}:
        raise ValueError("times with and without a zone are mixed")
    if kind == arrow.int64() and any(type(value) is float and value % 1 for value in present):
        raise ValueError("it is not a whole number")
    return values


def _zone_states(values: list[Any]) -> set[bool]:
    return {value.utcoffset() is not None for value in values if isinstance(value, datetime)}


def with_zones(arrow: Any, kind: Any, values: list[Any]) -> Any:
    """Return `kind`, with UTC as the zone of each timestamp whose values have one."""
    present = [value for value in values if value is not None]
    if arrow.types.is_list(kind):
        return arrow.list_(with_zones(arrow, kind.value_type, [*chain.from_iterable(present)]))
    if arrow.types.is_struct(kind):
        records = as_records(present)
        return arrow.struct(
            {
                m.name: with_zones(arrow, m.type, [each.get(m.name) for each in records])
                for m in kind
            }
        )
    is_zoned = arrow.types.is_timestamp(kind) and True in _zone_states(present)
    return arrow.timestamp("us", "UTC") if is_zoned else kind

"""`extract_arrow`."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import chain, islice
from typing import Any, Unpack

from streamx.batch.outputs import arrow_columns
from streamx.batch.outputs.arrow_schema import SchemaReader
from streamx.batch.outputs.values import as_records, as_text
from streamx.core.base.errors import ExtractError
from streamx.core.base.extras import require
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.rules.column_batches import column_batches
from streamx.rules.compiled import PlainRules, Rules, compile_cached
from streamx.rules.model.columns import Columns
from streamx.rules.reading import OnInvalid, read_call_options


def extract_arrow(
    source: Source,
    rules: type | Rules[Any] | PlainRules,
    *,
    on_invalid: OnInvalid = None,
    **options: Unpack[Keywords],
) -> Any:
    """Return the records of `extract_all` as a `pyarrow.RecordBatchReader`.

    The input is read as the batches are taken. Each field is a column, whose type follows from its
    format or annotation. The arguments are those of `extract`.

    >>> rules = {"each": "li", "fields": {"name": "b", "cups": {"css": "i", "format": "int"}}}
    >>> streamx.extract_arrow("<li><b>Tea</b><i>2</i>", rules).read_all().to_pydict()
    {'name': ['Tea'], 'cups': [2]}
    """
    arrow = require("pyarrow", "parquet", "extract_arrow")
    compiled = compile_cached(rules)
    types = SchemaReader(arrow).column_types(compiled.definition)
    settings = read_call_options(source, on_invalid, options)
    found = column_batches(
        source, compiled, settings, on_invalid, partial(arrow_columns.pooled, arrow)
    )
    batches: Iterator[Columns] = (
        columns for batch in found if (columns := _as_columns(batch, types)).length
    )
    if timed := [name for name, kind in types.items() if "timestamp[" in str(kind)]:
        # An annotation does not say whether its times have a zone, so the first batch decides.
        first = list(islice(batches, 1))
        batches = chain(first, batches)
        for name in timed if first else ():
            values = arrow_columns.values_of(arrow, first[0].by_name[name], first[0].length)
            types[name] = _with_zones(arrow, types[name], values)
    schema = arrow.schema(types)
    converted = (_record_batch(arrow, schema, columns) for columns in batches)
    return arrow.RecordBatchReader.from_batches(schema, converted)


def _as_columns(batch: Columns | list[Any], types: dict[str, Any]) -> Columns:
    if isinstance(batch, Columns):
        return batch
    records = as_records(batch)
    return Columns(len(records), {name: [each.get(name) for each in records] for name in types})


def _record_batch(arrow: Any, schema: Any, columns: Columns) -> Any:
    arrays = []
    for field in schema:
        column = columns.by_name.get(field.name) or [None] * columns.length
        array = arrow_columns.array_of(arrow, column, columns.length, field.type)
        if array is None:
            array = _array(arrow, field, arrow_columns.values_of(arrow, column, columns.length))
        arrays.append(array)
    return arrow.RecordBatch.from_arrays(arrays, schema=schema)


def _array(arrow: Any, field: Any, values: list[Any]) -> Any:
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


def _with_zones(arrow: Any, kind: Any, values: list[Any]) -> Any:
    """Return `kind`, with UTC as the zone of each timestamp whose values have one."""
    present = [value for value in values if value is not None]
    if arrow.types.is_list(kind):
        return arrow.list_(_with_zones(arrow, kind.value_type, [*chain.from_iterable(present)]))
    if arrow.types.is_struct(kind):
        records = as_records(present)
        return arrow.struct(
            {
                m.name: _with_zones(arrow, m.type, [each.get(m.name) for each in records])
                for m in kind
            }
        )
    is_zoned = arrow.types.is_timestamp(kind) and True in _zone_states(present)
    return arrow.timestamp("us", "UTC") if is_zoned else kind

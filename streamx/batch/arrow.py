"""`extract_arrow`. What handles Python values is slow to import, and often not needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, Unpack

from streamx.batch.outputs import arrow_columns
from streamx.batch.outputs.arrow_schema import SchemaReader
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
        from streamx.batch.outputs.arrow_values import with_zones

        # An annotation does not say whether its times have a zone, so the first batch decides.
        first = list(islice(batches, 1))
        batches = chain(first, batches)
        for name in timed if first else ():
            values = arrow_columns.values_of(arrow, first[0].by_name[name], first[0].length)
            types[name] = with_zones(arrow, types[name], values)
    schema = arrow.schema(types)
    converted = (_record_batch(arrow, schema, columns) for columns in batches)
    return arrow.RecordBatchReader.from_batches(schema, converted)


def _as_columns(batch: Columns | list[Any], types: dict[str, Any]) -> Columns:
    if isinstance(batch, Columns):
        return batch
    from streamx.batch.outputs.values import as_records

    records = as_records(batch)
    return Columns(len(records), {name: [each.get(name) for each in records] for name in types})


def _record_batch(arrow: Any, schema: Any, columns: Columns) -> Any:
    arrays = []
    for field in schema:
        column = columns.by_name.get(field.name) or [None] * columns.length
        array = arrow_columns.array_of(arrow, column, columns.length, field.type)
        if array is None:
            from streamx.batch.outputs.arrow_values import array_for

            array = array_for(arrow, field, arrow_columns.values_of(arrow, column, columns.length))
        arrays.append(array)
    return arrow.RecordBatch.from_arrays(arrays, schema=schema)

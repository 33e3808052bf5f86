"""A record's values in the forms that simpler formats can hold."""

from typing import Any

from pydantic_core import SchemaSerializer, core_schema, to_jsonable_python

_serializer = SchemaSerializer(core_schema.any_schema(), {"ser_json_inf_nan": "strings"})
as_json = _serializer.to_json


def as_records(results: list[Any]) -> list[dict[str, Any]]:
    """Turn instances of a record class into dicts. Dates and decimals stay, for Parquet."""
    if {dict}.issuperset(map(type, results)):
        return results
    plain = _serializer.to_python(results)
    return [record if isinstance(record, dict) else {"value": record} for record in plain]


def as_plain(value: object) -> Any:
    """Return dicts, lists, strings, numbers and None in place of classes, dates and the like."""
    return to_jsonable_python(value)


def as_text(value: object) -> str | None:
    """Lists and nested records become JSON."""
    plain = as_plain(value)
    return plain if plain is None or isinstance(plain, str) else as_json(plain).decode()

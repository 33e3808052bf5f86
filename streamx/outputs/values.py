"""A record's values in the forms that simpler formats can hold."""

from typing import Any

from pydantic_core import SchemaSerializer, core_schema, to_jsonable_python

as_json = SchemaSerializer(core_schema.any_schema(), {"ser_json_inf_nan": "strings"}).to_json


def as_plain(value: object) -> Any:
    """Return dicts, lists, strings, numbers and None in place of classes, dates and the like."""
    return to_jsonable_python(value)


def as_text(value: object) -> str | None:
    """Lists and nested records become JSON."""
    plain = as_plain(value)
    return plain if plain is None or isinstance(plain, str) else as_json(plain).decode()

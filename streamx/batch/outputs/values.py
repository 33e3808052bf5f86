"""Converting a record's values to JSON, to plain data or to text.

pydantic does this quickly, but it refuses lone surrogates, bytes that are not UTF-8, objects of
unknown classes and very deep nesting. A value that contains one of those is converted piece by
piece here.
"""

import json
import re
from itertools import repeat
from typing import Any

from pydantic_core import SchemaSerializer, core_schema, to_jsonable_python

SURROGATE = re.compile(r"[\ud800-\udfff]")  # Half a character, which UTF-8 cannot hold.

_DEEPEST = 200  # Levels that the writers can recurse through.
_SEQUENCES = list, tuple, set, frozenset

_serializer = SchemaSerializer(core_schema.any_schema(), {"ser_json_inf_nan": "strings"})


def as_records(results: list[Any]) -> list[dict[str, Any]]:
    """Turn instances of a record class into dicts. Dates and decimals stay, for Parquet."""
    if {dict}.issuperset(map(type, results)):
        return results
    plain = _serializer.to_python(results)
    return [record if isinstance(record, dict) else {"value": record} for record in plain]


def as_json(value: object) -> bytes:
    try:
        return _serializer.to_json(value)
    except ValueError:
        return _json_by_parts(value, _DEEPEST)


def each_as_json(values: list[Any]) -> list[bytes]:
    """As `as_json` for each value. Unless one of them is unusual, no Python code runs for it."""
    try:
        return list(map(_serializer.to_json, values))
    except ValueError:
        return list(map(as_json, values))


def as_plain(value: object) -> Any:
    """Return dicts, lists, strings, numbers and None in place of classes, dates and the like."""
    try:
        return to_jsonable_python(value)
    except ValueError:
        return _plain_by_parts(value, _DEEPEST)


def as_text(value: object) -> str | None:
    """Lists and nested records become JSON."""
    if value is None or type(value) is str:
        return value
    if isinstance(value, dict | list):
        return as_json(value).decode()
    plain = as_plain(value)
    return str(plain) if isinstance(plain, str | float) else as_json(plain).decode()


def _json_by_parts(value: object, levels: int) -> bytes:
    """Serialise with loops, which take one stack frame a level as the JSON parser did.

    Comprehensions would take two, and overflow the stack on a value that could be parsed.
    """
    members = []
    if levels and isinstance(value, dict):
        for key, member in value.items():
            members.append(as_json(as_text(key) or "") + b":" + _json_by_parts(member, levels - 1))
        return b"{" + b",".join(members) + b"}"
    if levels and isinstance(value, _SEQUENCES):
        for member in value:
            members.append(_json_by_parts(member, levels - 1))
        return b"[" + b",".join(members) + b"]"
    if isinstance(value, str | dict | list):
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
        return text.encode(errors="backslashreplace")  # This is JSON's own escape.
    return as_json(_plain_by_parts(value, 0))


def _plain_by_parts(value: object, levels: int) -> Any:
    if levels <= 0 and isinstance(value, dict | list):
        return as_text(value)
    if isinstance(value, dict):
        members = map(_plain_by_parts, value.values(), repeat(levels - 1))
        return dict(zip(map(as_text, value), list(members), strict=True))
    if isinstance(value, _SEQUENCES):
        return list(map(_plain_by_parts, value, repeat(levels - 1)))
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="surrogateescape")
    try:
        return to_jsonable_python(value)
    except ValueError:
        return str(value)

"""The part of a decoded value that the formats `json` and `qs` are asked for."""

import re
from collections.abc import Callable
from typing import Any

from streamx.rules.model.extraction import MISSING

_WILDCARD = "*"
_STEP = re.compile(
    r"""(?:^|[./])([^./\[\]]+) | \.?\[\s*(?:(-?\d+|\*|[^\W\d][\w-]*)|"([^"]*)"|'([^']*)')\s*\]""",
    re.VERBOSE,
)
_ROOT = re.compile(r"^\$(?=[.\[]|$)|^#(?=/)")
_INDEX = re.compile(r"-?\d{1,18}")


def reader(path: str) -> Callable[[Any], Any]:
    """`path` is a JSON Pointer, a name, or names and indexes as in `offers[0].price`."""
    if not path or path.startswith("/"):
        return pointer_reader(path)
    keys = _dotted_keys(path)

    def read(value: Any) -> Any:
        is_name = isinstance(value, dict) and path in value  # A name may have dots of its own.
        return value[path] if is_name else _value_at(value, keys)

    return read


def pointer_reader(pointer: str) -> Callable[[Any], Any]:
    """`pointer` is a JSON Pointer, or a plain name."""
    if pointer.startswith("/"):
        keys = [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]
    else:
        keys = [pointer] if pointer else []
    return lambda value: _value_at(value, keys)


def _dotted_keys(path: str) -> list[str]:
    if "://" in path:  # JSON-LD has URLs for names.
        return [path]
    rest = _ROOT.sub("", path).replace("[]", "[*]")  # As in jq, and in a query's `tags[]`.
    steps = list(_STEP.finditer(rest))
    keys = [step[step.lastindex or 0] for step in steps]
    has_pattern = any(_WILDCARD in name for step in steps if (name := step[1] or "") != _WILDCARD)
    if has_pattern or "".join(step[0] for step in steps) != rest:
        pointer = "/" + path.replace("~", "~0").replace("/", "~1")
        raise ValueError(
            f"{path!r} is not a path such as offers[0].price or offers[*].price: there are no "
            f"filters, slices, patterns or '..'. If it is one name, write {pointer!r}."
        )
    return keys


def _value_at(value: Any, keys: list[str]) -> Any:
    """`*` gives a list of what the other keys find in each member, unless it is itself a key."""
    found = [value]
    is_many = False
    for key in keys:
        if key == _WILDCARD and not any(isinstance(each, dict) and key in each for each in found):
            is_many = True
            found = [member for each in found for member in _members(each)]
        else:
            found = [member for each in found if (member := _member(each, key)) is not MISSING]
        if not found:
            return MISSING
    return found if is_many else found[0]


def _member(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return value.get(key, MISSING)
    if isinstance(value, list) and _INDEX.fullmatch(key) and -len(value) <= int(key) < len(value):
        return value[int(key)]
    return MISSING


def _members(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []

"""Reading a JSON-LD block as sites write it."""

import json
import re
from collections.abc import Iterator
from typing import Any

# What hides a script from old browsers or from XML, alone or inside a JavaScript comment.
_WRAPPER = r"<!--|--\s?>|<!\[CDATA\[|(?:<!)?\]\]>|/\*.*?\*/|//[^\n{\[]*(?:\[CDATA\[)?|[\s;>\ufeff]"
_WRAPPERS = re.compile(rf"(?:{_WRAPPER})*+", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)  # Sites put raw line breaks in strings.


def items_of(source: str) -> Iterator[Any]:
    """Yield the block's items, with arrays and `@graph` flattened. Raise `ValueError` if bad."""
    position = _after_wrappers(source, 0)
    while True:
        data, end = _DECODER.raw_decode(source, position)
        for item in data if isinstance(data, list) else [data]:
            yield from _flattened(item)
        position = _after_wrappers(source, end)
        if position == len(source):
            return


def _after_wrappers(source: str, start: int) -> int:
    match = _WRAPPERS.match(source, start)
    return match.end() if match else start


def _flattened(item: Any) -> list[Any]:
    """Each member of a graph gets the `@context` that applies to it."""
    if not isinstance(item, dict) or not isinstance(item.get("@graph"), list | dict):
        return [item]
    graph = item.pop("@graph")
    context = {"@context": item["@context"]} if "@context" in item else {}
    items = [item] if len(item) > len(context) else []
    for member in graph if isinstance(graph, list) else [graph]:
        items += _flattened(context | member if isinstance(member, dict) else member)
    return items

"""Recognising a piece of a table, such as a template's partial that holds one row.

As a whole page, it would lose its `<tr>` and `<td>` tags, which HTML ignores outside a table.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from streamx.core.base import buffer, patterns
from streamx.core.source import encodings

_LONGEST_START = 1 << 16
_TABLE_PARTS = frozenset(b"caption col colgroup tbody td tfoot th thead tr".split())
# Text, comments and instructions, and then the name of a start tag or the doctype.
_FIRST_TAG = patterns.lazy(
    rb"(?is)(?:[^<]++|<!--.*?-->|<(?:[?/]|!(?!--|doctype))[^>]*+>|<(?=[^a-z!?/]))*+"
    rb"<(!doctype|[a-z][^\s/>]*+(?=.))"
)


def starts_with_table_part(chunks: Iterator[Any], label: str | None) -> tuple[bool, Iterator[Any]]:
    """Return whether the first tag is a part of a table, and all of the chunks."""
    held = []
    start = b""
    for chunk in chunks:
        held.append(chunk)
        part = chunk[: _LONGEST_START - len(start)]
        start += buffer.encode(part) if isinstance(part, str) else part
        wide = None if isinstance(part, str) else encodings.wide_encoding_of(start, label)
        found = _FIRST_TAG.match(start.decode(wide, "ignore").encode() if wide else start)
        if found or len(start) >= _LONGEST_START:
            return bool(found and found[1].lower() in _TABLE_PARTS), chain(held, chunks)
    return False, iter(held)

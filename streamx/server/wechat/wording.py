"""Formatting search hits as one text message."""

import re
from typing import Any

from streamx.batch.outputs.values import SURROGATE
from streamx.search import Hit
from streamx.search.words import leaves, title_field

LONGEST_TEXT = 2000  # Bytes. WeChat shows an error in place of a text of about 2,048.

# Bytes. With very many lines, dropping the last ones is better than cutting all of them shorter.
_SHORTEST_CUT = 100
_ELLIPSIS = "…"
_LINK_TAG = re.compile(r"<(?=\s*/?\s*a\b)", re.IGNORECASE)


def describe(hits: list[Hit]) -> str:
    """Give the best record in full, and the titles of the others. Sources are left out."""
    best, *others = (hit.record for hit in hits)
    lines = _lines(best)
    titles = dict.fromkeys(_lines(record)[0] for record in others)
    titles.pop(lines[0], None)
    if titles:
        lines += ["", *(f"· {title}" for title in titles)]
    lines = [SURROGATE.sub("\ufffd", line) for line in lines]
    # WeChat would make a link of an `a` tag in a page's text.
    return "\n".join(_fitted([_LINK_TAG.sub("\uff1c", line) for line in lines]))


def cut(text: str, size: int) -> str:
    """Return at most `size` bytes of UTF-8."""
    data = text.encode()
    if len(data) <= size:
        return text
    return data[: size - len(_ELLIPSIS.encode())].decode(errors="ignore") + _ELLIPSIS


def _lines(record: dict[str, Any]) -> list[str]:
    title = title_field(record)
    values = {name: ", ".join(leaves(value)) for name, value in record.items()}
    values |= {name: str(value).lower() for name, value in record.items() if type(value) is bool}
    lines = [] if title is None else [values.pop(title)]
    return lines + [f"{name}: {value}" for name, value in values.items() if value] or [_ELLIPSIS]


def _fitted(lines: list[str]) -> list[str]:
    """Shorten the longest lines, so that an article does not push out the link after it."""
    sizes = sorted(len(line.encode()) for line in lines)
    room = LONGEST_TEXT - len(lines)
    for taken, size in enumerate(sizes):
        share = room // (len(sizes) - taken)
        if size > share:
            return [cut(line, max(share, _SHORTEST_CUT)) for line in lines]
        room -= size
    return lines

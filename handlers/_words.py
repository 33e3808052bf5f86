"""The text that a reader sees of an element."""

import re
from collections.abc import Collection

from streamx import CData, Element, Node, Text

from .visible import (
    BLOCKS,
    CELLS,
    NEVER_SHOWN,
    is_hidden,
)

_PARTS_WORDS = BLOCKS | CELLS | {"br"}

MAYBE_HIDDEN = "[hidden], [popover], [style*=none i]"
# Inside an element that has none of these, `text` is what a reader sees.
COMPLICATIONS = ", ".join([*sorted(NEVER_SHOWN | _PARTS_WORDS - CELLS - {"tr"}), MAYBE_HIDDEN])

_LOOSE_SPACE = re.compile(r"\s{2,}|[\t\n\r\f]")


def collapse(text: str) -> str:
    """Trim white space and make each run of it one space. A lone no-break space stays."""
    text = text.strip()
    return _LOOSE_SPACE.sub(" ", text) if "  " in text or not text.isprintable() else text


def line_of(
    element: Element, left_out: Collection[str] = NEVER_SHOWN, include_hidden: bool = False
) -> str:
    """Return the text of a complete element as one line, with a space where a line would end."""
    children = element.children
    if len(children) == 1 and isinstance(children[0], Text):
        return collapse(children[0].data)
    pieces = []
    pending: list[Node | str] = [*reversed(children)]
    while pending:
        node = pending.pop()
        if isinstance(node, Element):
            if not include_hidden and is_hidden(node):
                continue
            name = node.name
            if name in _PARTS_WORDS:
                pieces.append(" ")
                pending.append(" ")
            if name not in left_out:
                pending += reversed(node.children)
        elif isinstance(node, (Text, CData)):
            pieces.append(node.data)
        elif isinstance(node, str):
            pieces.append(node)
    return collapse("".join(pieces))

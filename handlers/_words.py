"""The text that a reader sees of an element."""

import re
from collections.abc import Collection

from streamx import Element

from .visible import BLOCKS, NEVER_SHOWN

MAYBE_HIDDEN = "[hidden], [popover], [style*=none i]"
_SEPARATORS = (BLOCKS - {"tr"}) | {"br", "del", "s", "strike", "sub", "sup"}
SEPARATORS = ", ".join(sorted(_SEPARATORS))
# Inside an element that has none of these, `text` is what a reader sees.
COMPLICATIONS = ", ".join([*sorted(NEVER_SHOWN | _SEPARATORS), MAYBE_HIDDEN])

_LOOSE_SPACE = re.compile(r"\s{2,}|[\t\n\r\f]")


def collapse(text: str) -> str:
    """Trim white space and make each run of it one space. A lone no-break space stays."""
    text = text.strip()
    return _LOOSE_SPACE.sub(" ", text) if "  " in text or not text.isprintable() else text


def line_of(
    element: Element, left_out: Collection[str] = NEVER_SHOWN, include_hidden: bool = False
) -> str:
    """Return the text of a complete element as one line, with a space where a line would end."""
    text = element.readable_text(include_hidden=include_hidden, without=left_out, as_html=True)
    return collapse(text)

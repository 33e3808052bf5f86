"""The layouts' searches of a span. As in `base/memory.py`, each has an inline C twin in the `.pxd`.

Each `find_` function returns the offset of the first byte that it looks for, or `end`.
"""

from streamx.core.base import memory, patterns
from streamx.core.base.memory import Bytes

find_non_space = memory.search_for(rb"^ \t\n\r\f")
find_care_in_url = memory.search_for(rb"\0- \x7f<>|`()\\&")

_EXTRA_SPACE = patterns.lazy(rb"[\0-\x1f]|(?<=[\0- ]) ")
_MARKUP = patterns.lazy(rb"[\0-\x1f\\`*_\[\]<&~#]|(?<=[\0- ]) ")
_HIDING = patterns.lazy(rb"(?i)idd|pov|tyl")


# These two look at the byte before `start` too, so `start` must not be 0.


def find_extra_space(data: Bytes, start: int, end: int) -> int:
    """Look for a control character, or a space after a space or a control character."""
    found = _EXTRA_SPACE.search(data, start, end)
    return found.start() if found else end


def find_markup(data: Bytes, start: int, end: int) -> int:
    """As `find_extra_space`, and look for what Markdown may need escaped within a line."""
    found = _MARKUP.search(data, start, end)
    return found.start() if found else end


def may_hide(data: Bytes, start: int, end: int) -> bool:
    """Return False only if the span has none of the words `hidden`, `popover` and `style`."""
    return _HIDING.search(data, start, end) is not None

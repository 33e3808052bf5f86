"""Finding the URLs in a `srcset`, where a comma may be part of one.

https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute
"""

import re
from collections.abc import Callable

_CANDIDATE = re.compile(
    r"""
    (?P<url> [^ \t\n\r\f,] (?: [^ \t\n\r\f]* [^ \t\n\r\f,] )? )  # Commas at its end are no part.
    (?P<descriptors> (?: [^,(] | \( [^)]* \)? )* )               # A comma in brackets goes on.
    """,
    re.VERBOSE,
)


def replace_urls(srcset: str, replace: Callable[[str], str]) -> str:
    """Return `srcset` with each URL replaced, and all else as it was written."""
    return _CANDIDATE.sub(lambda found: replace(found["url"]) + found["descriptors"], srcset)

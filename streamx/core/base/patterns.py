"""Regular expressions that are compiled on first use. Most runs use few, and start sooner."""

import re
from typing import Any, AnyStr, cast


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """The result has a pattern's methods, but cannot be passed to the functions of `re`."""
    return cast("re.Pattern[AnyStr]", _Lazy(pattern, flags))


class _Lazy:
    def __init__(self, pattern: Any, flags: int) -> None:
        self._recipe = (pattern, flags)

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(*self._recipe), name)
        setattr(self, name, method)
        return method

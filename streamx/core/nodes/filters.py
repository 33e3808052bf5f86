"""One of BeautifulSoup's filters: a string, a pattern, a function, a boolean, or a list of them."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from streamx.core.base import lock
from streamx.core.records.arena import View

_Single: TypeAlias = str | bytes | bool | float | re.Pattern[str] | Callable[[Any], object]
FilterLike: TypeAlias = _Single | Iterable[_Single] | None


class Filter:
    """A list of alternatives, called members. A value passes if any member accepts it."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.patterns: list[Any] = []
        self.functions: list[Callable[[Any], object]] = []
        self.accepts_present = self.accepts_absent = False
        self.runs_user_code = False

    def add(self, member: Any, may_be_list: bool) -> None:
        if isinstance(member, str):
            self.strings.append(str(member))
        elif isinstance(member, bool):
            self.accepts_present |= member
            self.accepts_absent |= not member
        elif isinstance(member, re.Pattern):
            self.patterns.append(member)
        elif isinstance(member, bytes):
            self.strings.append(member.decode())
        elif isinstance(member, View):
            raise TypeError(f"{member!r} cannot be a filter. Pass its name or its text.")
        elif callable(member):
            self.functions.append(member)
            self.runs_user_code = True
        elif hasattr(member, "search"):  # From another regular expression library.
            self.patterns.append(member)
            self.runs_user_code = True
        elif hasattr(member, "__iter__"):
            if not may_be_list:
                raise TypeError(f"A list of filters cannot hold the list {member!r}. Flatten it.")
            for item in member:
                self.add(item, False)
        elif member is not None:
            self.strings.append(str(member))

    def is_only_strings(self) -> bool:
        return not (self.patterns or self.functions or self.accepts_present)

    def accepts_text(self, text: str | None) -> bool:
        """Test `text` against every member that is not a function."""
        if text is None:
            return self.accepts_absent
        if self.accepts_present or text in self.strings:
            return True
        for pattern in self.patterns:  # noqa: SIM110 (a generator is slow when compiled)
            if pattern.search(text) is not None:
                return True
        return False

    def accepts_argument(self, argument: object) -> bool:
        """Call the functions. They, or another thread, may edit the tree before this returns."""
        if not self.functions:
            return False
        with lock.Released():
            for function in self.functions:  # noqa: SIM110
                if function(argument):
                    return True
            return False

    def accepts(self, text: str | None) -> bool:
        return self.accepts_text(text) or self.accepts_argument(text)

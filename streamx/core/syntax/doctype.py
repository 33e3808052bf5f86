"""The parts of a doctype.

https://html.spec.whatwg.org/multipage/parsing.html#doctype-state
"""

import re

from streamx.core.base import patterns
from streamx.core.syntax.names import ascii_lower

_SPACE = patterns.lazy(r"[ \n\t\r\f]*")
_NAME = patterns.lazy(r"[^ \n\t\r\f]*")


class DoctypeToken:
    """Reads what stands between `<!DOCTYPE` and `>`, or the end of the input if not `closed`."""

    def __init__(self, source: str, closed: bool) -> None:
        self.name: str | None = None
        self.identifiers: dict[str, str] = {}  # Under "public" and "system".
        self.errors: list[tuple[int, str]] = []  # With offsets into `source`.
        self._source = source
        self._closed = closed
        self._at = 0
        self.force_quirks = not self._read()

    def _read(self) -> bool:
        spaced = self._skip_space()
        if self._at == len(self._source):
            return self._fail("missing-doctype-name")
        if not spaced:
            self._report("missing-whitespace-before-doctype-name")
        self.name = ascii_lower(self._take(_NAME))
        self._skip_space()
        if self._at == len(self._source):
            return self._finish()
        keyword = ascii_lower(self._source[self._at : self._at + 6])
        if keyword not in ("public", "system"):
            return self._fail("invalid-character-sequence-after-doctype-name")
        self._at += len(keyword)
        if not self._read_identifier(keyword, f"after-doctype-{keyword}-keyword"):
            return False
        more = self._source[self._at :].strip(" \n\t\r\f")
        between = "between-doctype-public-and-system-identifiers"
        if keyword == "public" and more and not self._read_identifier("system", between):
            return False
        self._skip_space()
        if self._at == len(self._source):
            return self._finish()
        self._report("unexpected-character-after-doctype-system-identifier")
        return True

    def _read_identifier(self, which: str, place: str) -> bool:
        spaced = self._skip_space()
        if self._at == len(self._source):
            return self._fail(f"missing-doctype-{which}-identifier")
        quote = self._source[self._at]
        if quote not in "\"'":
            return self._fail(f"missing-quote-before-doctype-{which}-identifier")
        if not spaced:
            self._report(f"missing-whitespace-{place}")
        self.identifiers[which], closing, _ = self._source[self._at + 1 :].partition(quote)
        self._at += 1 + len(self.identifiers[which]) + len(closing)
        return bool(closing) or self._fail(f"abrupt-doctype-{which}-identifier")

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._source, self._at)
        taken = match[0] if match else ""
        self._at += len(taken)
        return taken

    def _skip_space(self) -> bool:
        return bool(self._take(_SPACE))

    def _finish(self) -> bool:
        return self._closed or self._fail("eof-in-doctype")

    def _fail(self, code: str) -> bool:
        at_end_of_file = self._at == len(self._source) and not self._closed
        self._report("eof-in-doctype" if at_end_of_file else code)
        return False

    def _report(self, code: str) -> None:
        self.errors.append((self._at, code))

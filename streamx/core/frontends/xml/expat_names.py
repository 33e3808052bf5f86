"""Lets expat read the names that XML's fifth edition allows.

Expat follows the fourth edition, which allows fewer characters in names. So each non-ASCII name
character in a DTD is replaced by a marker that expat allows in the same places, followed by the
character's number. The replacement is undone in whatever expat reports.
"""

import re

from streamx.core.frontends.xml import xml_chars

_MAY_START, _MAY_FOLLOW = "\u3029", "\u3035"
_NON_ASCII = re.compile("[^\0-\x7f]")
_ESCAPE = re.compile(f"[{_MAY_START}{_MAY_FOLLOW}][0-9a-f]{{5}}")


class NameEscapes:
    def __init__(self) -> None:
        self._originals: dict[str, str] = {}

    def escape(self, markup: bytes) -> bytes:
        if markup.isascii():
            return markup
        return _NON_ASCII.sub(self._escape_one, markup.decode()).encode()

    def _escape_one(self, found: re.Match[str]) -> str:
        code = ord(found[0])
        if not xml_chars.is_name_part(code):
            return found[0]
        escape = f"{_MAY_START if xml_chars.is_name_start(code) else _MAY_FOLLOW}{code:05x}"
        self._originals[escape] = found[0]
        return escape

    def restore(self, text: str) -> str:
        if text.isascii():
            return text
        return _ESCAPE.sub(lambda found: self._originals.get(found[0], found[0]), text)

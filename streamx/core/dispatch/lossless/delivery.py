"""Passing on the output of a lossless `rewrite`, as bytes or as text."""

import codecs

from streamx.core.base import lock
from streamx.core.dispatch.outputs import Output
from streamx.core.source.original import Original
from streamx.core.source.redeclaring import Declaration


class Delivery:
    """Adds the byte-order mark, and keeps the encoding that the output declares true."""

    def __init__(self, output: Output, original: Original) -> None:
        self._output = output
        self._original = original
        self._has_started = False
        self._declaration: Declaration | None = None
        self._unfinished = b""  # The start of a character.

    def write(self, data: bytes, is_changed: bool, is_last: bool) -> None:
        output = self._output
        if not (data or is_last):
            return
        if output.write_bytes is not None:
            output.is_unchanged = not is_changed
            data = self._prepared(data, is_changed, is_last)
            if data:
                with lock.Released():
                    output.write_bytes(data)
        elif (text := self.text_of(data, is_last)) and output.write is not None:
            with lock.Released():
                output.write(text)

    def text_of(self, data: bytes, is_last: bool) -> str:
        data = self._unfinished + self._prepared(data, False, is_last)
        text, size = codecs.utf_8_decode(data, "replace", is_last)
        self._unfinished = data[size:]
        return text

    def _prepared(self, data: bytes, is_changed: bool, is_last: bool) -> bytes:
        original = self._original
        is_utf8 = original.encoding is None or original.encoding == "utf-8"
        keeps_encoding = self._output.write_bytes is not None
        if self._output.is_utf8 and (original.is_text or not (is_utf8 or keeps_encoding)):
            self._declaration = self._declaration or Declaration()
            data = self._declaration.make_utf8(data, is_last)
        elif keeps_encoding and original.is_declared and not is_utf8:
            self._declaration = self._declaration or Declaration()
            self._declaration.check(data, original.encoding or "", is_changed)
        if not self._has_started:
            self._has_started = True
            if original.mark and (keeps_encoding or (is_utf8 and self._output.takes_mark)):
                return original.mark + data
        return data

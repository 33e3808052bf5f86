"""Passing on the output of a lossless `rewrite`, as bytes or as text."""

import codecs

from streamx.core.base import lock
from streamx.core.dispatch.outputs import Output
from streamx.core.source import encoder, encodings, joiners
from streamx.core.source.original import Original
from streamx.core.source.redeclaring import Declaration

_MARKS = tuple([mark for mark, _ in encodings.MARKS])


class Delivery:
    """Adds the byte-order mark, and keeps the encoding that the output declares true."""

    def __init__(self, output: Output, original: Original) -> None:
        self._output = output
        self._original = original
        self._has_started = False
        self._first = b""  # Too little output to tell whether it starts with a mark.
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
        return data if self._has_started else self._started(self._first + data, is_last)

    def _started(self, data: bytes, is_last: bool) -> bytes:
        original = self._original
        encoding = original.encoding or "utf-8"
        keeps_encoding = self._output.write_bytes is not None
        marks = _MARKS if keeps_encoding else (codecs.BOM_UTF8,)
        if not is_last and any([mark.startswith(data) for mark in marks]):  # noqa: C419
            self._first = data
            return b""
        self._has_started = True
        if original.mark:
            has_mark = keeps_encoding or (encoding == "utf-8" and self._output.takes_mark)
            return original.mark + data if has_mark else data
        if data.startswith(marks):  # An edit has brought text to the front that reads as a mark.
            return (
                encoder.encode(
                    joiners.SEPARATOR, encoding if keeps_encoding else "utf-8", False, None
                )
                + data
            )
        return data

"""XML as UTF-8. The encoding is that of the byte-order mark, the transport or the declaration.

An undecodable byte becomes invalid UTF-8, so that the parser reports the error at that position.
"""

import codecs
import re

from streamx.core.base.errors import ParseError
from streamx.core.source import encodings

_STEP = 1 << 16
_LONGEST_HEAD = 1 << 12
# Templates and editors leave these in front of the declaration, where XML allows nothing.
_PADDING = re.compile(rb"(?:[ \n\t\r]|\xef\xbb\xbf)*+")
_DECLARATION = re.compile(rb"""<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']""")
_LOOKS_WIDE = re.compile(rb".?\0|\xff\xfe|\xfe\xff", re.DOTALL)


class XmlReader:
    """A `TextReader`."""

    def __init__(self, label: str | None) -> None:
        self._transport = None if label is None else encodings.name_for_option(label)
        self._codec: codecs.IncrementalDecoder | None = None
        self._chunk = b""
        self._position = 0
        self._has_started = self.is_at_end = False
        self.encoding = encodings.UTF_8
        self.skipped_lines = self.skipped_columns = 0

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        if is_text:
            self._transport = encodings.UTF_8
        self._chunk = chunk if self._has_started else self._chunk + chunk
        self._position = 0
        self.is_at_end = final

    def read(self) -> bytes:
        data = b"" if self._has_started else self._read_head()
        while not data and self._has_started:
            data = self._take(_STEP)
            if self._position == len(self._chunk):
                break
        return data

    def _take(self, size: int) -> bytes:
        data = self._chunk[self._position : self._position + size]
        self._position += len(data)
        if self._codec is None:
            return data
        is_last = self.is_at_end and self._position == len(self._chunk)
        return self._codec.decode(data, is_last).encode("utf-8", "surrogateescape")

    def _read_head(self) -> bytes:
        """Read up to the first `>`, which ends the declaration if there is one."""
        size = self._chunk.find(b">", 0, _LONGEST_HEAD) + 1
        if not size and len(self._chunk) < _LONGEST_HEAD and not self.is_at_end:
            return b""
        size = size or _LONGEST_HEAD
        self._has_started = True
        self.encoding = self._choose(self._chunk[:size])
        if self.encoding != encodings.UTF_8:
            self._codec = encodings.marking_decoder_for(self.encoding)
        head = self._take(size)
        body = _without_padding(head)
        lines = re.split("\r\n?|\n", head[: len(head) - len(body)].decode().replace("\ufeff", ""))
        self.skipped_lines, self.skipped_columns = len(lines) - 1, len(lines[-1])
        if _LOOKS_WIDE.match(body):  # A parser would take it for UTF-16, whatever it is told.
            advice = f"the input is not {self.encoding}: pass the right encoding="
            raise ParseError("undecodable-byte", len(lines), len(lines[-1]) + 1, advice)
        return body

    def _choose(self, head: bytes) -> str:
        for mark, name in encodings.MARKS + (() if self._transport else encodings.UNMARKED):
            if head.startswith(mark):
                return name
        declaration = _DECLARATION.match(_without_padding(head))
        if self._transport or not declaration:
            return self._transport or encodings.UTF_8
        label = declaration[1].decode()
        declared = encodings.name_for_any(label)
        if declared in (None, "replacement"):
            advice = f"{label!r} is not an encoding of the web: decode the input and pass a str"
            raise ParseError("unknown-encoding", 1, 1, advice)
        # A declaration that could be read as ASCII is not in UTF-16.
        return declared if declared and not declared.startswith("utf-16") else encodings.UTF_8


def _without_padding(head: bytes) -> bytes:
    padding = _PADDING.match(head)
    return head[padding.end() :] if padding else head

"""Turns the chunks of an XML document into UTF-8.

The encoding is that of the byte-order mark, else the transport's, else the XML declaration's.
A byte that cannot be decoded becomes one that is not UTF-8, so that the scanner can report where
it is.
"""

import codecs
import re

from streamx.core.base.errors import ParseError
from streamx.core.source import encoder, encodings
from streamx.core.source.original import Original

_STEP = 1 << 16
_LONGEST_HEAD = 1 << 12
_MARK = "\ufeff".encode()
# Templates and editors leave these in front of the declaration, where XML allows nothing.
_PADDING = re.compile(rb"(?:[ \n\t\r]|\xef\xbb\xbf)*+")
_DECLARATION = re.compile(rb"""<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']""")
_LOOKS_WIDE = re.compile(rb".?\0|\xff\xfe|\xfe\xff", re.DOTALL)


class XmlReader:
    """A `TextReader`. If it is strict, it refuses a declaration that names a wrong encoding."""

    def __init__(self, label: str | None, is_strict: bool) -> None:
        self._transport = None if label is None else encodings.name_for_option(label)
        self._is_strict = is_strict
        self.original: Original | None = None
        self._codec: codecs.IncrementalDecoder | None = None
        self._chunk = b""
        self._position = 0
        self._has_started = self.is_at_end = False
        self.encoding = encodings.UTF_8

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        if is_text:
            self._transport = encodings.UTF_8
        self._chunk = chunk if self._has_started else self._chunk + chunk
        self._position = 0
        self.is_at_end = final
        if self.original is not None:
            self.original.append(chunk, final)

    def read(self) -> bytes:
        data = b"" if self._has_started else self._read_head()
        while not data and self._has_started:
            data = self._take(len(self._chunk) if self._codec is None else _STEP)
            if self._position == len(self._chunk):
                break
        return data

    def has_encoding_of(self, declaration: bytes) -> bool:
        """Whether a later document in the input, which has this declaration, is decoded right."""
        if self._transport or self.encoding.startswith("utf-16"):
            return True
        return self._choose(declaration) == self.encoding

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
        if _LOOKS_WIDE.match(body):
            advice = f"the input is not {self.encoding}: pass the right encoding="
            raise ParseError("undecodable-byte", 1, 1, advice)
        if self._is_strict and not self._transport:
            self._check_declared(body)
        padding = head[: len(head) - len(body)]
        if self.original is not None:
            return self._note_head(self.original, padding, body)
        if self._codec is None and _MARK not in padding:
            self._position = 0  # The whole chunk can be used as it is, without a copy.
            return b""
        if self._is_strict:
            return head.removeprefix(_MARK)
        return padding.replace(_MARK, b"") + body

    def _note_head(self, original: Original, padding: bytes, body: bytes) -> bytes:
        """Return the head without any marks, which `original` keeps with what is between them."""
        original.choose(self.encoding)
        declaration = _DECLARATION.match(body)
        is_own = declaration is not None and not self._transport
        original.xml_label = declaration[1].decode() if declaration and is_own else self.encoding
        if self._codec is None and _MARK not in padding:
            self._position = 0
            return b""
        size = padding.rfind(_MARK) + len(_MARK) if _MARK in padding else 0
        if self._is_strict:
            size = len(_MARK) if padding.startswith(_MARK) else 0
        original.mark += encoder.encode(padding[:size], self.encoding, False, None)
        return padding[size:] + body

    def _choose(self, head: bytes) -> str:
        for mark, name in encodings.MARKS + (() if self._transport else encodings.UNMARKED):
            if head.startswith(mark):
                return name
        declared = self._transport or _declared_in(_without_padding(head))
        # A declaration that could be read as ASCII is not in UTF-16.
        if declared is None or (declared.startswith("utf-16") and not self._transport):
            return encodings.UTF_8
        return declared

    def _check_declared(self, body: bytes) -> None:
        declared = _declared_in(body) or self.encoding
        are_wide = declared.startswith("utf-16") and self.encoding.startswith("utf-16")
        if declared != self.encoding and not are_wide:
            advice = f"the input is in {self.encoding}: correct the declaration"
            raise ParseError("encoding-specified-in-xml-declaration-is-incorrect", 1, 1, advice)


def _declared_in(head: bytes) -> str | None:
    declaration = _DECLARATION.match(head)
    if declaration is None:
        return None
    label = declaration[1].decode()
    declared = encodings.name_for_any(label)
    if declared in (None, "replacement"):
        advice = f"{label!r} is not an encoding of the web: decode the input and pass a str"
        raise ParseError("unknown-encoding", 1, 1, advice)
    return declared


def _without_padding(head: bytes) -> bytes:
    padding = _PADDING.match(head)
    return head[padding.end() :] if padding else head

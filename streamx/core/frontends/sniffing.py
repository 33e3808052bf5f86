"""Choosing the parser when the caller names none, as `docs/parsers.md` describes.

The choice depends on a fixed prefix of the input, never on where chunks end. The first tag settles
nearly every case. Input that could be either XML or tag soup is buffered, and tried as XML.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from streamx.core.base import buffer, memory
from streamx.core.base.errors import ParseError
from streamx.core.base.options import Options
from streamx.core.frontends import leading_text, xhtml_signs
from streamx.core.frontends.prolog import Prolog
from streamx.core.source import decoder, encodings, kinds
from streamx.core.syntax import names

_FIRST_LOOK = 1 << 9
_LONGEST_PROLOG = 1 << 16
_SEARCHED_FOR_SIGNS = 1 << 13
_LONGEST_TRIAL = 1 << 23
_SHORTEST_TRIAL = 1 << 18  # Even in UTF-16, it covers the longest prolog.

_HTML, _XHTML, _XML = kinds.HTML, kinds.XHTML, kinds.XML
_XML_ROOTS = kinds.XML_ROOTS
_WIDE = frozenset(("utf-16le", "utf-16be"))
_XHTML_NAMESPACE = names.HTML_NAMESPACE.encode()
_HTML_NAMES = frozenset(map(str.encode, names.IDS))
# What tag soup starts with when it lacks `<html>`. Other HTML names also occur as XML roots.
_PAGE_PARTS = frozenset(b"head body meta title link script style div p span h1 br font".split())


class Sniffer:
    """Holds chunks until `feed` or `finish` returns a parser. Then `held` has them, as one."""

    def set_up(self, options: Options) -> None:
        self._options = options
        media_type, name = options.content_type, options.source_name
        self._served_as = None if media_type is None else kinds.by_media_type(media_type)
        self._label = self._served_as or (None if name is None else kinds.by_suffix(name))
        self._prolog = Prolog.__new__(Prolog)
        self.held: Any = b""
        self._later: list[Any] | None = None  # The chunks since the last look.
        self._size = self._seen = self._needed = 0  # In the chunks' own units.
        self._is_text = self._is_whole = False
        self._data = self._text = b""  # The prefix as it came, and with UTF-16 turned into UTF-8.

    def feed(self, chunk: Any) -> str | None:
        """Take a chunk that is not empty, and return the parser if it is known by now."""
        is_borrowed = not isinstance(chunk, (bytes, str))  # Its owner may overwrite it.
        if is_borrowed:
            chunk = memoryview(chunk).cast("B")
        if not self._size:
            self.held = chunk
            self._is_text = isinstance(chunk, str)
        elif self._later is None:
            self._later = [bytes(chunk) if is_borrowed else chunk]
        else:
            self._later.append(bytes(chunk) if is_borrowed else chunk)
        self._size += len(chunk)
        parser = self._look(False) if self._size >= self._needed else None
        if parser is None and is_borrowed:
            self.held = bytes(self.held)
        return parser

    def finish(self) -> str:
        return self._look(True) or _HTML

    def _look(self, is_final: bool) -> str | None:
        if self._later is not None:
            self.held = self.held[:0].join([self.held, *self._later])
            self._later = None
        if isinstance(self.held, bytes):
            self._seen = self._size
            return self._choose(self.held, is_final)
        while True:  # Convert a growing prefix to bytes, since the first bytes usually decide.
            self._seen = min(max(self._seen * 16, _FIRST_LOOK), self._size)
            is_all = self._seen == self._size
            part = self.held if is_all else self.held[: self._seen]
            data = buffer.encode(part) if self._is_text else bytes(part)
            parser = self._choose(data, is_final and is_all)
            if parser is not None or is_all:
                return parser

    def _choose(self, data: bytes, is_whole: bool) -> str | None:
        self._data = self._text = data
        self._is_whole = is_whole
        if not self._is_text:
            if len(data) < 2 and not is_whole:
                return self._wait()
            self._narrow()
        prolog = self._prolog
        is_read = prolog.read(self._text, min(len(self._text), _LONGEST_PROLOG))
        if not (is_read or is_whole or len(self._text) >= _LONGEST_PROLOG):
            return self._wait()
        starts_with_text = is_read and not (prolog.root or self._is_text) and self._text is data
        if starts_with_text and not leading_text.check(data, is_whole):
            return self._wait()
        root = _lower(prolog.root)
        if root == b"html" or _lower(prolog.doctype) == b"html":
            return self._for_page()
        return self._for_other(root)

    def _narrow(self) -> None:
        """Turn UTF-16 into UTF-8."""
        data = self._data
        is_labelled_wide = decoder.labelled_encoding(self._options) in _WIDE
        if len(data) < 2 or (not is_labelled_wide and 0 < data[0] < 0xFE and data[1] != 0):
            return
        encoding = encodings.wide_encoding_of(data, self._options.encoding)
        if encoding is not None:
            self._text = data[: self._trial_size()].decode(encoding, "ignore").encode()

    def _for_page(self) -> str | None:
        prolog = self._prolog
        has_namespace = prolog.namespace == _XHTML_NAMESPACE
        if self._served_as is _HTML:
            return _HTML
        if self._label is _XML and not has_namespace:
            return self._try(_XML)
        if self._label is _XML or self._label is _XHTML:
            return self._try(_XHTML)
        claims_xhtml = has_namespace or prolog.has_xhtml_doctype
        if not (prolog.is_declared or claims_xhtml):
            return _HTML
        if prolog.has_subset or (prolog.is_declared and has_namespace):
            return self._try(_XHTML)
        # Many ordinary pages have the namespace or doctype, and are written for HTML's rules.
        size = min(len(self._text), _SEARCHED_FOR_SIGNS)
        if size < _SEARCHED_FOR_SIGNS and not self._is_whole:
            return self._wait()
        return self._try(_XHTML) if xhtml_signs.is_misread(self._text, size) else _HTML

    def _for_other(self, root: bytes) -> str | None:
        prolog = self._prolog
        if self._label is _XML:
            return _XML
        if self._label is _XHTML:
            return self._try(_XHTML)
        if not root:  # Text, nothing, or a prolog that goes on and on.
            is_xml = prolog.is_declared or prolog.has_subset
            return _XML if is_xml and len(self._text) >= _LONGEST_PROLOG else _HTML
        has_namespace = len(prolog.namespace) > 0 and prolog.namespace != _XHTML_NAMESPACE
        is_named = root in _XML_ROOTS or prolog.doctype == prolog.root
        if not (is_named or has_namespace or prolog.is_declared or prolog.has_xml_attribute):
            # Files such as `.tmx` or `.csproj`. It is too little to hold back a pipe or URL.
            name = self._options.source_name
            is_file = name is not None and name[:1] not in ("", "<") and "://" not in name
            is_foreign = is_file and self._label is None and root not in _HTML_NAMES
            # Only with a hyphen can the root be a custom element of HTML.
            return self._try(_XML, b"-" not in root) if is_foreign else _HTML
        is_html_name = root in _HTML_NAMES
        is_declared = prolog.is_declared and root not in _PAGE_PARTS
        if is_named or is_declared or (has_namespace and not is_html_name):
            is_doubted = self._served_as is _HTML or (self._label is _HTML and not is_declared)
            return self._try(_XML, not is_html_name) if is_doubted else _XML
        # It may be a piece of a page, such as an icon or an element with RDFa's prefixes.
        may_be_root = prolog.is_declared or has_namespace or not is_html_name or root == b"article"
        return self._try(_XML) if may_be_root and self._label is None else _HTML

    def _try(self, parser: str, allows_repairs: bool = False) -> str | None:
        """Return `parser` if the input is well-formed, or if HTML's rules would lose content."""
        size = self._trial_size()
        is_longer = len(self._data) > size
        if not (is_longer or self._is_whole):
            return self._wait()
        from streamx.core.frontends.xml.xml_front_end import is_readable

        on_error = None if allows_repairs else _refuse_repair
        options = self._options.replace(parser=parser, on_error=on_error, strict=False)
        is_valid = is_readable(self._data[:size], self._is_text, not is_longer, options)
        is_labelled = self._label is _XML or self._label is _XHTML
        if is_valid and (parser is _XML or is_labelled or not is_longer):
            return parser
        if parser is _XML:
            return _HTML
        # It is malformed, or may yet turn out to be. Risk an error only to avoid losing content.
        size = min(len(self._text), size)
        if is_valid or is_labelled:
            return _XHTML if xhtml_signs.loses_content(self._text, size) else _HTML
        return _XHTML if xhtml_signs.loses_body(self._text, size) else _HTML

    def _trial_size(self) -> int:
        return max(min(_LONGEST_TRIAL, self._options.max_held), _SHORTEST_TRIAL)

    def _wait(self) -> str | None:
        """Past the first bytes, each look waits for a sixteenth more, so that time is linear."""
        size = self._seen
        self._needed = size + (1 if size < 4 * _FIRST_LOOK else size // 16)
        return None


def _lower(name: bytes) -> bytes:
    """Most names are in lower case already, and looking costs less than a call of `lower`."""
    is_lower = memory.find_unusual_in_name(memory.pointer(name), 0, len(name)) == len(name)
    return name if is_lower else name.lower()


def sniffer_for(options: Options) -> Sniffer | None:
    """Return None if the options say which parser it is."""
    if options.parser is not None or options.fragment is not None or options.scripting:
        return None
    sniffer = Sniffer.__new__(Sniffer)
    sniffer.set_up(options)
    return sniffer


def choose_parser(chunks: Iterator[Any], options: Options) -> tuple[Any, Iterator[Any]]:
    """Return the parser and all of the chunks, for a caller that must know before it parses."""
    sniffer = sniffer_for(options)
    if sniffer is None:
        return options.parser or _HTML, chunks
    for chunk in filter(None, chunks):
        parser = sniffer.feed(chunk)
        if parser is not None:
            return parser, chain([sniffer.held], chunks)
    parser = sniffer.finish()
    return parser, iter([sniffer.held] if len(sniffer.held) else [])


def _refuse_repair(error: ParseError) -> None:
    raise error

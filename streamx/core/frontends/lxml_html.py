"""libxml2's HTML tree, through lxml's parser target.

A target has none of the limits on depth and size at which libxml2's own tree is cut short.
The input is fed up to each `>`, so that libxml2 sees the same pieces however it arrived.
"""

import re
from collections.abc import Mapping
from itertools import chain

from lxml import etree  # type: ignore[import-untyped]

from streamx.core.base.errors import ParseError
from streamx.core.base.options import Options
from streamx.core.frontends.library import LibraryFrontEnd
from streamx.core.frontends.writer import RecordWriter
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.source.html_text import HtmlReader

_BATCH = 1 << 14
_LONGEST_NAME = 100  # libxml2 keeps this many bytes of a name,
_MAY_BE_CUT = _LONGEST_NAME // 4  # which can be this few characters.
_NOT_VOID_TO_LIBXML2 = {"bgsound", "embed", "keygen", "source", "track", "wbr"}
# Written with no value, these have their own name as one in libxml2's tree.
_BOOLEAN = {
    "checked", "compact", "declare", "defer", "disabled", "ismap", "multiple", "nohref",
    "noresize", "noshade", "nowrap", "readonly", "selected",
}  # fmt: skip
# Since 2.14 libxml2 splits a tag as the standard does.
_ATTRIBUTE = re.compile(
    rb"""[\t\n\f\r /]*+([^\t\n\f\r />][^\t\n\f\r />=]*+)"""
    rb"""([\t\n\f\r ]*+=[\t\n\f\r ]*+(?:"[^"]*+"|'[^']*+'|[^\t\n\f\r >]*+))?"""
)
_TAG = re.compile(rb"</?([a-zA-Z][^\t\n\f\r />]*+)((?:%s)*+)[^>]*+>?" % _ATTRIBUTE.pattern)


class LxmlFrontEnd(LibraryFrontEnd):
    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        reader = HtmlReader(arena.info, options)
        super().__init__(arena, document, follower, options, reader)
        self._target = _Target(self.writer)
        self._parser = etree.HTMLParser(target=self._target, encoding="utf-8", huge_tree=True)
        # lxml keeps back the first four bytes that it is fed, to look for an encoding in them.
        self._parser.feed(b"")
        self._unfed = bytearray()
        self._searched = self._errors_seen = 0

    def step(self) -> bool:
        if self._feed_tags():
            return True
        data = self.reader.read()
        self._unfed += data
        if data or not self.reader.is_at_end:
            return bool(data)
        self._feed(len(self._unfed))
        self._parser.close()
        self._check_errors()
        while self.writer.depth >= 0:
            self.writer.close()
        return True

    def _feed_tags(self) -> bool:
        fed = 0
        while fed < _BATCH and (end := self._unfed.find(b">", self._searched) + 1):
            self._feed(end)
            fed += end
            if self.options.on_error is not None and self._check_errors():
                break
        if not fed:
            self._searched = len(self._unfed)
            self._check_held(self._searched)
        self._check_errors()
        return fed > 0

    def _feed(self, end: int) -> None:
        self._check_held(end)
        piece = bytes(self._unfed[:end])
        del self._unfed[:end]
        self._searched = 0
        self._target.expect(piece)
        self._parser.feed(piece)

    def _check_held(self, more: int) -> None:
        if len(self._target.markup) + more > 2 * self.writer.max_token:  # A text, then a tag.
            raise self.writer.limit_error("token", "A text, tag or comment")

    def _check_errors(self) -> bool:
        entries = list(self._parser.feed_error_log)[self._errors_seen :]
        self._errors_seen += len(entries)
        for entry in entries:
            code = entry.type_name.removeprefix("ERR_").lower().replace("_", "-")
            if entry.level == etree.ErrorLevels.FATAL:
                advice = f"libxml2 gave up: {entry.message.strip()}; pass parser='html'"
                raise ParseError(code, entry.line, entry.column, advice)
            self.report(ParseError(code, entry.line, entry.column, entry.message.strip()))
        return bool(entries)

    def release(self) -> None:
        self._parser = None
        vars(
            self._target
        ).clear()  # lxml's parser is in a cycle of its own, which holds the target.


class _Target:
    def __init__(self, writer: RecordWriter) -> None:
        self._writer = writer
        self.markup = bytearray()  # What was fed since the last start tag, end tag or comment.
        self._is_markup_spent = self._is_past_doctype = False
        self._text_line = self._tag_line = self._next_line = 1

    def expect(self, piece: bytes) -> None:
        if self._is_markup_spent:
            self.markup.clear()
            self._is_markup_spent = False
        if not self.markup:
            self._text_line = self._next_line
        self.markup += piece
        if (start := piece.rfind(b"<")) >= 0:
            self._tag_line = self._next_line + _count_lines(piece[:start])
        self._next_line += _count_lines(piece)

    def _at_markup(self) -> None:
        self._writer.line = self._tag_line
        self._is_markup_spent = True

    def start(self, name: str, values: Mapping[str, str]) -> None:
        self._at_markup()
        self._is_past_doctype = True
        if self._needs_second_look(name, values) and (tag := self._last_tag(name)):
            name, values = self._as_written(tag, values)
        attributes = list(chain.from_iterable(values.items()))
        bits = flags.UNCLOSED if name in _NOT_VOID_TO_LIBXML2 else 0
        self._writer.open_html(name, attributes, bits)

    def _needs_second_look(self, name: str, values: Mapping[str, str]) -> bool:
        for key, value in values.items():
            if len(key) >= _MAY_BE_CUT or (not value and key in _BOOLEAN):
                return True
        return len(name) >= _MAY_BE_CUT or self.markup.count(b"<") > 1

    def _last_tag(self, name: str) -> re.Match[bytes] | None:
        """Find the element's start tag in the markup. An implied element has none."""
        last = None
        for tag in _TAG.finditer(self.markup):
            if _as_cut(_as_name(tag[1])) == name:
                last = tag
        return last

    def _as_written(
        self, tag: re.Match[bytes], values: Mapping[str, str]
    ) -> tuple[str, dict[str, str]]:
        """Recover what libxml2 leaves out: uncut names, valueless attributes and the line."""
        self._writer.line = self._text_line + _count_lines(self.markup[: tag.start()])
        written: dict[str, tuple[str, bool]] = {}
        for spelling, assignment in _ATTRIBUTE.findall(tag[2]):
            whole = _as_name(spelling)
            written.setdefault(_as_cut(whole), (whole, not assignment))
        attributes = {}
        for key, value in values.items():
            whole, is_bare = written.get(key, (key, False))
            attributes[whole] = key if is_bare and key in _BOOLEAN else value
        return _as_name(tag[1]), attributes

    def end(self, name: str) -> None:
        self._is_markup_spent = True
        self._writer.close()

    def data(self, text: str) -> None:
        if self._writer.depth or text.strip(" \n\t\r\f"):
            self._writer.line = self._text_line
            self._writer.add_text(text)

    def comment(self, data: str) -> None:
        self._at_markup()
        self._writer.add_leaf(kinds.COMMENT, data)

    def doctype(self, name: str | None, public_id: str | None, system_id: str | None) -> None:
        self._at_markup()
        if not self._is_past_doctype:
            self._is_past_doctype = True
            self._writer.add_doctype(name, public_id, system_id)

    def close(self) -> None:
        """lxml calls this at the end, also after an error."""


def _as_name(spelling: bytes) -> str:
    return spelling.lower().decode().replace("\0", "\ufffd")


def _as_cut(name: str) -> str:
    """libxml2 leaves out each character that does not fit, and goes on."""
    if len(name) < _MAY_BE_CUT:
        return name
    kept = b""
    for character in map(str.encode, name):
        if len(kept) + len(character) <= _LONGEST_NAME:
            kept += character
    return kept.decode()


def _count_lines(data: bytes | bytearray) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")

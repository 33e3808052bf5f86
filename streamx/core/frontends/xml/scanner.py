"""Reads XML in one pass: it checks that the input is well-formed while it writes the nodes.

Each method that reads a token returns the offset after it. If the token is not complete yet, the
method returns the offset of its start, and has written and reported nothing.
"""

from streamx.core.base import long_searches, memory
from streamx.core.base.memory import Bytes
from streamx.core.base.options import Options
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml import faults, token_end, xml_chars
from streamx.core.frontends.xml.documents import Documents
from streamx.core.frontends.xml.elements import Elements
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.references import References
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.frontends.xml.spans import Spans
from streamx.core.frontends.xml.token_end import TokenEnd
from streamx.core.records import kinds
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.source.xml_text import XmlReader
from streamx.core.syntax import attributes, forms, text

_LONG_TOKEN = 1 << 8  # An unfinished token that is shorter is simply read again.
_BATCH_TOKENS = 1 << 10  # Few enough for their records to stay in the CPU's cache.


class Scanner:
    def __init__(
        self, arena: Arena, document: int, follower: Follower, reader: XmlReader, options: Options
    ) -> None:
        self._arena = arena
        writer = self.writer = RecordWriter(arena, document, follower, options)
        reporter = self.reporter = Reporter(arena, follower, writer, options)
        references = self._references = References(reporter, options.max_token)
        self.spans = Spans(arena, writer, reporter)
        is_xhtml = options.parser == "xhtml"
        self._elements = Elements(writer, follower, reporter, references, self.spans, is_xhtml)
        rewriter = self._elements.rewriter
        self.documents = Documents(writer, reporter, references, rewriter, reader, options)
        self._token_end = TokenEnd()
        self.in_cdata = self._is_waiting = False
        self._may_grow = True  # Whether more input can follow what is being read.

    def run(self, batch: int, is_final: bool) -> bool:
        """Read some tokens, of about `batch` bytes at most. Return False if the input runs out."""
        data = self._arena.input.data
        at = self.reporter.position
        end = self._arena.input.size
        self._may_grow = not is_final
        if not is_final:  # Hold back half a character, and a CR that an LF may follow.
            end = text.safe_cut(data, at, end, forms.LITERAL)
        if self._is_waiting and not is_final and end - at >= _LONG_TOKEN:
            token = self._arena.input.offset + at
            if not self._token_end.may_have_come(data, at, end, token):
                return self._wait(data, at, end)
        self._is_waiting = False
        stop = at + batch + self.reporter.expanded
        count = 0
        while at < end:
            if at + self.reporter.expanded >= stop:
                return True
            count += 1
            # A match is quicker to read if the cursor finds it complete, so a batch may go on.
            if count > _BATCH_TOKENS * (2 if self.writer.wants_content() else 1):
                return True
            after = self._read_token(data, at, end)
            if after == at:
                return self._wait(data, at, end)
            if self.writer.tracer is not None and not self.in_cdata:
                self.writer.tracer.end_token(after, self.writer.parent, self.writer.growing)
            at = self.reporter.position = after
        if is_final:
            self._finish()
        return False

    def _wait(self, data: Bytes, at: int, end: int) -> bool:
        if not self._may_grow:
            self.reporter.check_characters(data, at, end)
            raise Malformed(faults.UNCLOSED_TOKEN)
        if end - at > max(self.writer.max_token, _LONG_TOKEN):
            raise self.reporter.limit_error("token", "A tag or comment")
        self._is_waiting = True
        return False

    def _finish(self) -> None:
        if self.in_cdata:
            raise Malformed(faults.UNCLOSED_CDATA)
        if self.writer.depth or not self.documents.has_root():
            raise Malformed(faults.NO_END)
        self.writer.close()

    def _read_token(self, data: Bytes, at: int, end: int) -> int:
        if self.in_cdata:
            return self._read_cdata(data, at, end)
        if data[at] != ord("<"):
            if not self.writer.depth:
                return self.documents.skip_space(data, at, end)
            return self._read_text(data, at, end)
        if at + 1 == end:
            return at
        if data[at + 1] == ord("/"):
            if not self.writer.depth:
                raise self.documents.misplaced(data, at, end)
            return self._elements.read_end_tag(data, at + 2, end) or at
        if data[at + 1] == ord("!"):
            return self._read_markup(data, at, end)
        if data[at + 1] == ord("?"):
            return self._read_instruction(data, at, end)
        after = self._elements.tag.read(data, at + 1, end)
        if not after:
            return at
        if not self.writer.depth:
            self.documents.begin_root(data, at + 1, self._elements.tag.name_end)
        self._elements.open(data, at + 1, after)
        return after

    def _read_text(self, data: Bytes, start: int, end: int) -> int:
        at = long_searches.find_xml_text_stop(data, start, end)
        while at < end and data[at] != ord("<"):
            if data[at] == ord("&"):
                after = self._references.skip_plain(data, at, end)
                if after == start:
                    return self._read_reference(data, at, end)
                if after == at:
                    break
            elif data[at] != ord(">"):
                after = self.reporter.pass_unusual(data, at, end)
            elif at - start >= 2 and data[at - 1] == ord("]") and data[at - 2] == ord("]"):
                raise Malformed(faults.STRAY_CDATA_END, at)
            else:
                after = at + 1
            at = long_searches.find_xml_text_stop(data, after, end)
        if at == end:
            at = self._before_brackets(data, start, end)
        if at > start:
            self.spans.add_characters(data, start, at, forms.NEWLINES | forms.REFERENCES)
        return at

    def _before_brackets(self, data: Bytes, start: int, end: int) -> int:
        """Hold back the brackets at the end of the input, which may be the start of `]]>`."""
        at = end
        while self._may_grow and at > max(start, end - 2) and data[at - 1] == ord("]"):
            at -= 1
        return at

    def _read_reference(self, data: Bytes, at: int, end: int) -> int:
        after = self._references.read(data, at, end, self._may_grow)
        if self._references.is_entity:
            if self.writer.tracer is not None:
                self.writer.tracer.enter_entity(after)
            self._read_entity(self._references.text)
        elif after > at:
            self.spans.add_literal(self._references.text)
        return after

    def _read_entity(self, markup: bytes) -> None:
        """This recurses, but entities that nest deeply have been refused."""
        may_grow, floor = self._may_grow, self._elements.floor
        self._may_grow = False
        self._elements.floor = self.writer.depth
        self.reporter.nesting += 1
        at = 0
        while at < len(markup):
            after = self._read_token(memory.pointer(markup), at, len(markup))
            if after == at:
                raise Malformed(faults.UNBALANCED_ENTITY)
            at = after
        if self.in_cdata or self.writer.depth != self._elements.floor:
            raise Malformed(faults.UNBALANCED_ENTITY)
        self.reporter.nesting -= 1
        self._may_grow, self._elements.floor = may_grow, floor

    def _read_markup(self, data: Bytes, at: int, end: int) -> int:
        """Read a token that starts with `<!`."""
        is_comment = at + 2 < end and data[at + 2] == ord("-")
        opening = b"<!--" if is_comment else b"<![CDATA[" if self.writer.depth else b"<!DOCTYPE"
        after = min(at + len(opening), end)
        if not memory.equals(memory.pointer(opening), 0, data, at, after):
            if self.writer.depth:
                raise Malformed(faults.BAD_MARKUP)
            raise self.documents.misplaced(data, at, end)
        if after - at < len(opening):
            return at
        if is_comment:
            return self._read_comment(data, at, end)
        if self.writer.depth:
            self.spans.open_cdata(data, after)
            self.in_cdata = True
            return after
        after = self._token_end.find(data, at, end, self._arena.input.offset + at)
        if after:
            self.documents.read_doctype(data, at, after)
        return after or at

    def _read_cdata(self, data: Bytes, start: int, end: int) -> int:
        closing = token_end.find_closing(b"]]>", data, start, end)
        stop = closing if closing < end else self._before_brackets(data, start, end)
        self.reporter.check_characters(data, start, stop)
        if self.writer.growing and stop > start:
            self.spans.add_characters(data, start, stop, forms.NEWLINES)
        if closing == end:
            return stop
        self.spans.close_cdata()
        self.in_cdata = False
        return closing + 3

    def _read_comment(self, data: Bytes, at: int, end: int) -> int:
        closing = token_end.find_closing(b"--", data, at + 4, end)
        if closing + 2 >= end:
            return at
        self.reporter.check_characters(data, at + 4, closing)
        if data[closing + 2] != ord(">"):
            raise Malformed(faults.BAD_COMMENT, closing + 2)
        self.documents.note_leaf()
        self.spans.add_leaf(kinds.COMMENT, data, at + 4, closing)
        return closing + 3

    def _read_instruction(self, data: Bytes, at: int, end: int) -> int:
        start = at + 2
        closing = token_end.find_closing(b"?>", data, start, end)
        if closing == end:
            return at
        name_end = xml_chars.name_end(data, start, closing)
        if name_end == start or (name_end < closing and data[name_end] not in b" \n\t\r"):
            raise self.reporter.unexpected(faults.BAD_INSTRUCTION, data, name_end, end)
        if memory.find_byte(data, ord(":"), start, name_end) < name_end:
            raise Malformed(faults.BAD_COLON)
        if name_end - start == 3 and attributes.starts_with(data, start, end, b"xml", True):
            if self.writer.depth:
                raise Malformed(faults.MISPLACED_DECLARATION)
            self.documents.read_declaration(memory.to_bytes(data, at, closing + 2))
        else:
            self.reporter.check_characters(data, name_end, closing)
            self.documents.note_leaf()
            self.spans.add_leaf(kinds.PROCESSING_INSTRUCTION, data, start, closing)
        return closing + 2

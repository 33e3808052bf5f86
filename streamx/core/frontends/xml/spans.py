"""Makes the records of XML nodes. Wherever it can, a record points into the input."""

from collections.abc import Iterator

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, tags


class Spans:
    def __init__(self, arena: Arena, writer: RecordWriter, reporter: Reporter) -> None:
        self._arena = arena
        self._writer = writer
        self._reporter = reporter
        # Where lxml has rewritten the input: each start tag's line in the original, or 0.
        self.tag_lines: Iterator[int] | None = None

    def begin_element(self) -> None:
        if self.tag_lines is not None:
            line = next(self.tag_lines, 0)
            if line:
                self._reporter.line_shift += line - self._reporter.line_at(self._reporter.position)

    def new(self, kind: int, bits: int, data: Bytes, start: int, end: int, form: int) -> int:
        """Return a detached record for a span of the input, or of the entity being read."""
        if self._reporter.nesting or self._reporter.line_shift:
            return self.copy(kind, tags.UNKNOWN, bits, data, start, end, form)
        return self._arena.new(kind, tags.UNKNOWN, bits, start, end, form)

    def copy(
        self, kind: int, name: int, bits: int, data: Bytes, start: int, end: int, form: int
    ) -> int:
        """Return a detached record with a copy of the span, and the line of the current token."""
        node = self._arena.new_from(kind, name, bits, data, start, end, form)
        at = self._reporter.position
        if self._reporter.line_shift or at >> 31:
            self._arena.nodes[node].line = self._reporter.line_at(at)
        else:
            self._arena.nodes[node].line = at
            self._arena.nodes[node].flags |= flags.LINE_PENDING
        return node

    def add_characters(self, data: Bytes, start: int, end: int, form: int) -> None:
        """Add a span to the growing text or CDATA section, or start a text with it."""
        if self._reporter.nesting:
            form &= ~forms.NEWLINES  # A carriage return in an entity was written as a reference.
        if self._writer.growing:
            self._writer.check_growth(end - start)
            self._arena.extend_text(self._writer.growing, data, start, end, form)
        elif self._writer.wants_content():
            if end - start > self._writer.max_token:
                raise self._reporter.limit_error("token", "A text")
            self._writer.append(self.new(kinds.TEXT, 0, data, start, end, form))

    def add_literal(self, text: bytes) -> None:
        """Add what a reference stands for."""
        data = memory.pointer(text)
        if self._writer.growing:
            self._writer.check_growth(len(text))
            self._arena.make_literal(self._writer.growing)
            self._arena.extend_span(self._writer.growing, data, 0, len(text))
        elif self._writer.wants_content():
            node = self.copy(kinds.TEXT, tags.UNKNOWN, 0, data, 0, len(text), forms.LITERAL)
            self._writer.append(node)

    def open_cdata(self, data: Bytes, at: int) -> None:
        """The section stays detached until it is whole, so that the cursor cannot reach it."""
        self._writer.growing = 0
        if self._writer.wants_content():
            self._writer.growing = self.new(kinds.CDATA, 0, data, at, at, forms.NEWLINES)

    def close_cdata(self) -> None:
        if self._writer.growing:
            self._writer.append(self._writer.growing)

    def add_leaf(self, kind: int, data: Bytes, start: int, end: int) -> None:
        """Add a comment or a processing instruction."""
        if end - start > self._writer.max_token:
            raise self._reporter.limit_error("token", "A tag or comment")
        self._writer.growing = 0
        if self._writer.wants_content():
            node = self.new(kind, 0, data, start, end, forms.NEWLINES)
            self._arena.make_literal(node)  # The HTML serialiser checks only literal comments.
            self._writer.append(node)

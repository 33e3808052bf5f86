"""Opens and closes elements as the scanner meets their tags."""

from streamx.core.base import buffer, memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.prefixes import Prefixes
from streamx.core.frontends.xml.references import References
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.frontends.xml.spans import Spans
from streamx.core.frontends.xml.start_tag import StartTag
from streamx.core.frontends.xml.tag_rewriter import TagRewriter
from streamx.core.records import flags, follower, kinds
from streamx.core.records.follower import Follower
from streamx.core.syntax import forms, names, tags

_FREE_NAMESPACE = 1 << 10  # A longer one counts towards `Limits.expansion` in each element.
_HTML_NAMESPACE, _SVG_NAMESPACE, _ = map(str.encode, names.NAMESPACES)
_HTML_NAMES = {name.encode(): number for name, number in names.IDS.items()}
# In an XHTML page, the text of these SVG elements is not part of the running text either.
_SVG_NAMES = {name: _HTML_NAMES[name] for name in (b"script", b"style", b"title")}


class Elements:
    def __init__(
        self,
        writer: RecordWriter,
        cursor: Follower,
        reporter: Reporter,
        references: References,
        spans: Spans,
        is_xhtml: bool,
    ) -> None:
        self._writer = writer
        self._follower = cursor
        self._reporter = reporter
        self._spans = spans
        self._is_xhtml = is_xhtml
        self._prefixes = Prefixes(_HTML_NAMESPACE if is_xhtml else b"", reporter)
        self.tag = StartTag(reporter, references, self._prefixes)
        self.rewriter = TagRewriter(reporter, references, self._prefixes)
        self.floor = 0  # The depth at which the entity that is being read began.
        # Two words for each open element: its name's size, and the first 8 bytes of that name.
        self._block = memory.new_block()
        self._capacity = 32
        self._names = memory.resize_words(self._block, 2 * self._capacity)
        self._name_tails = buffer.with_room(0)  # The rest of those names, outermost first.

    def open(self, data: Bytes, start: int, after: int) -> None:
        """Open the element whose tag `tag` has just read. `start` is the offset of its name."""
        if self._writer.depth >= self._writer.max_depth:
            raise self._reporter.limit_error("depth", "The nesting of elements")
        if after - start >= self._writer.max_token:
            raise self._reporter.limit_error("token", "A tag")
        self._spans.begin_element()
        is_simple = self.tag.is_plain and self.tag.local_start == start
        if is_simple and not (self._prefixes.has_default or self._is_declared(data, start)):
            bits = self._flags_for(tags.UNKNOWN, data)
            if self.tag.is_empty and bits == flags.XML and not self._writer.wants_content():
                self._writer.growing = 0  # Nothing can notice the element, so it gets no record.
            else:
                end = self.tag.attributes_end
                node = self._spans.new(kinds.ELEMENT, bits, data, start, end, forms.PLAIN_XML_TAG)
                self._enter(node, data, start)
        else:
            self._enter(self._new_with_namespace(data, start), data, start)

    def _enter(self, node: int, data: Bytes, start: int) -> None:
        self._writer.open(node)
        if self.tag.is_empty:
            self._close()
        else:
            self._push_name(data, start, self.tag.name_end)

    def _is_declared(self, data: Bytes, start: int) -> bool:
        """Whether the DTD gives the element's attributes defaults, or types that change them."""
        if not self.rewriter.declared:
            return False
        return memory.to_bytes(data, start, self.tag.name_end) in self.rewriter.declared

    def _flags_for(self, known: int, data: Bytes) -> int:
        slot = follower.xml_name_slot(data, self.tag.local_start, self.tag.name_end)
        return flags.XML | self._follower.flags_by_name[known] | self._follower.flags_by_name[slot]

    def _new_with_namespace(self, data: Bytes, start: int) -> int:
        name_end, end = self.tag.name_end, self.tag.attributes_end
        namespace = self._prefixes.find(data, start, name_end)
        bits = 0
        if namespace is not None and self.tag.is_plain and not self._is_declared(data, start):
            self.rewriter.copy(namespace, data, start, end)
        else:
            repairs = self._reporter.repairs
            namespace = self.rewriter.rewrite(data, start, name_end, end, self._writer.depth + 1)
            if self._writer.tracer is not None:
                self._writer.tracer.is_tag_rewritten = True
            bits = flags.REPAIRED if self._reporter.repairs > repairs else 0
        if len(namespace) > _FREE_NAMESPACE:
            self._reporter.count_expansion(len(namespace), 0, "Copying namespaces")
        if self.rewriter.span.size > self._writer.max_token:
            raise self._reporter.limit_error("token", "A tag")
        known = tags.UNKNOWN
        if namespace == _HTML_NAMESPACE:
            known = _HTML_NAMES.get(memory.to_bytes(data, start, name_end), tags.UNKNOWN)
        elif self._is_xhtml and namespace == _SVG_NAMESPACE:
            known = _SVG_NAMES.get(memory.to_bytes(data, start, name_end), tags.UNKNOWN)
        bits |= self._flags_for(known, data)
        span, size = self.rewriter.span.data, self.rewriter.span.size
        return self._spans.copy(kinds.ELEMENT, known, bits, span, 0, size, forms.WRITTEN_ATTRIBUTE)

    def _push_name(self, data: Bytes, start: int, end: int) -> None:
        if self._writer.depth == self._capacity:
            self._capacity *= 2
            self._names = memory.resize_words(self._block, 2 * self._capacity)
        self._names[2 * self._writer.depth] = end - start
        self._names[2 * self._writer.depth + 1] = memory.packed(data, start, min(start + 8, end))
        if end - start > 8:
            self._name_tails.write(data, start + 8, end)

    def read_end_tag(self, data: Bytes, start: int, end: int) -> int:
        """Return the offset after the tag whose name is at `start`, or 0 if it is not complete."""
        size = self._names[2 * self._writer.depth]
        name_end = closing = start + size
        if closing >= end or data[closing] != ord(">") or not self._is_innermost(data, start, size):
            name_end = xml_chars.name_end(data, start, end)
            closing = xml_chars.skip_space(data, name_end, end) if name_end > start else start
            if closing == end:
                return 0
            if name_end == start or data[closing] != ord(">"):
                raise self._reporter.unexpected(faults.BAD_TAG, data, closing, end)
            if name_end - start != size or not self._is_innermost(data, start, size):
                raise Malformed(faults.MISMATCHED_TAG, start)
        if self._writer.depth == self.floor:
            raise Malformed(faults.UNBALANCED_ENTITY)
        self._name_tails.size -= max(size - 8, 0)
        self._close()
        return closing + 1

    def _is_innermost(self, data: Bytes, start: int, size: int) -> bool:
        head = memory.packed(data, start, start + min(size, 8))
        if head != self._names[2 * self._writer.depth + 1]:
            return False
        at = self._name_tails.size - (size - 8)
        return size <= 8 or memory.equals(self._name_tails.data, at, data, start + 8, start + size)

    def _close(self) -> None:
        if self._writer.depth == self._prefixes.depth:
            self._prefixes.leave()
        self._writer.close()

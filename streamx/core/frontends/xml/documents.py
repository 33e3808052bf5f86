"""What stands outside the root element: the XML declaration, the doctype, and further documents."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.options import Options
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.doctype import Doctype, DoctypeReader, read_declaration
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.references import References
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.frontends.xml.tag_rewriter import TagRewriter
from streamx.core.records import kinds
from streamx.core.source.xml_text import XmlReader
from streamx.core.syntax import attributes

# How far the current document has come.
_AT_START, _AFTER_SPACE, _IN_PROLOG, _AFTER_DOCTYPE, _AFTER_ROOT_START = range(5)


class Documents:
    """A file can hold several documents. Their roots become children of the one document node."""

    def __init__(
        self,
        writer: RecordWriter,
        reporter: Reporter,
        references: References,
        rewriter: TagRewriter,
        reader: XmlReader,
        options: Options,
    ) -> None:
        self._writer = writer
        self._reporter = reporter
        self._references = references
        self._rewriter = rewriter
        self._reader = reader
        self._options = options
        self._is_xhtml = options.parser == "xhtml"
        self._doctypes = DoctypeReader(reporter, options.dtd, writer.max_token)
        self._stage = _AT_START
        self._is_first = True
        self._is_standalone = False
        self.may_be_html = self._is_xhtml

    def has_root(self) -> bool:
        return self._stage == _AFTER_ROOT_START

    def skip_space(self, data: Bytes, at: int, end: int) -> int:
        """Step over characters outside the root. White space there is not a node."""
        after = xml_chars.skip_space(data, at, end)
        if after > at:
            self._stage = max(self._stage, _AFTER_SPACE)
            return after
        if self.has_root():
            code = xml_chars.code_at(data, at, end)
            if code == 0xFEFF:  # The byte-order mark of a file that was appended to this one.
                self._begin_another()
                return at + 3
            if 0 <= code < ord(" "):
                return self._reporter.pass_unusual(data, at, end)
        raise self.misplaced(data, at, end)

    def misplaced(self, data: Bytes, at: int, end: int) -> Malformed:
        fault = faults.AFTER_ROOT if self.has_root() else faults.BEFORE_ROOT
        return self._reporter.unexpected(fault, data, at, end)

    def note_leaf(self) -> None:
        """A comment or a processing instruction has been read."""
        self._stage = max(self._stage, _IN_PROLOG)

    def _begin_another(self) -> None:
        self._reporter.repair(faults.ANOTHER_DOCUMENT, self._reporter.position)
        self._stage = _AT_START
        self._is_first = self._is_standalone = False

    def read_declaration(self, declaration: bytes) -> None:
        if self.has_root():
            self._begin_another()
        # Templates and editors leave white space in front of the declaration.
        if self._stage > (_AT_START if self._options.strict else _AFTER_SPACE):
            raise Malformed(faults.MISPLACED_DECLARATION)
        self._stage = _IN_PROLOG
        self._is_standalone = read_declaration(declaration, self._reporter.position)
        if not self._is_first:
            if not self._reader.has_encoding_of(declaration):
                raise Malformed(faults.OTHER_ENCODING)
        elif self._is_xhtml:  # It may be all that says that the file is XHTML, or is in UTF-8.
            self._writer.line = self._reporter.line_at(self._reporter.position)
            self._writer.add_leaf(
                kinds.PROCESSING_INSTRUCTION, 'xml version="1.0" encoding="UTF-8"'
            )

    def read_doctype(self, data: Bytes, start: int, end: int) -> None:
        if self.has_root():
            self._begin_another()
        if self._stage == _AFTER_DOCTYPE:
            raise self.misplaced(data, start, end)
        if end - start > self._writer.max_token:
            raise self._reporter.limit_error("token", "The doctype")
        self._stage = _AFTER_DOCTYPE
        at = memory.find_xml_unusual(data, start, end)
        while at < end:
            code = xml_chars.code_at(data, at, end)
            if code < 0:
                raise self.misplaced(data, at, end)
            at = memory.find_xml_unusual(data, at + xml_chars.width_of(code), end)
        source = memory.to_bytes(data, start, end)
        doctype = self._doctypes.read(source, start, self._is_standalone)
        self._use(doctype)
        if self._is_first:
            self._writer.line = self._reporter.line_at(start)
            self._writer.add_doctype(doctype.name, doctype.public_id, doctype.system_id)

    def _use(self, doctype: Doctype) -> None:
        self._references.use(doctype.entities, self._is_xhtml or doctype.has_html_entities())
        self._rewriter.declared = doctype.attributes

    def begin_root(self, data: Bytes, start: int, end: int) -> None:
        """`data[start:end]` is the root's name. A root that directly follows one shares its DTD."""
        if self.has_root():
            self._begin_another()
        else:
            if self._stage != _AFTER_DOCTYPE:
                self._use(self._doctypes.without_doctype())
            is_html = end - start == 4 and attributes.starts_with(data, start, end, b"html", True)
            self.may_be_html |= is_html
        self._stage = _AFTER_ROOT_START

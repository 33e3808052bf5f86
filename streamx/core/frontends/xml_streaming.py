"""XML, as judged by the standard library's expat. Nothing that the document names is ever read."""

import codecs
import re
from collections import Counter
from xml.parsers import expat

from streamx.core.base.errors import LimitError, ParseError, StreamxError
from streamx.core.base.options import Options
from streamx.core.frontends import xml_entities, xml_errors
from streamx.core.frontends.library import LibraryFrontEnd
from streamx.core.frontends.xml_content import XmlContent
from streamx.core.frontends.xml_entities import Entities
from streamx.core.frontends.xml_errors import Fault, Malformed
from streamx.core.frontends.xml_pieces import CONTEXT, Pieces
from streamx.core.records import kinds
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.records.follower import Follower
from streamx.core.source.xml_text import XmlReader

_EXPANDED_AT_ONCE = 1 << 20
# Expat goes over an element's declarations for each new one, and for each of its tags.
_MOST_DECLARED_ATTRIBUTES = 256
_MARKUP = re.compile(rb"""<(?:[^"'>]++|"[^"]*+"|'[^']*+')*+|"[^"]*+|'[^']*+|&[^;]*+;|""")
_LINE_END = re.compile(rb"[\r\n]")


class XmlFrontEnd(LibraryFrontEnd):
    reader: XmlReader

    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        super().__init__(arena, document, follower, options, XmlReader(options.encoding))
        self.info.is_xml = True
        self._pieces = Pieces(self.writer.max_token)
        self._entities = Entities()
        self._expanded = 0
        self._column = 0  # Of `pieces.done`.
        self._root: int | None = None  # Its offset. In front of it, expat reports the nodes.
        self._in_doctype = False
        self._declared: Counter[str] = Counter()
        self._is_xhtml = options.parser == "xhtml"
        self.content = XmlContent(self.writer, self._entities, self._is_xhtml)
        parser = self._parser = expat.ParserCreate("utf-8", intern=None)
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.StartDoctypeDeclHandler = self._on_doctype
        parser.EndDoctypeDeclHandler = self._on_doctype_end
        parser.EntityDeclHandler = self._on_entity
        parser.AttlistDeclHandler = self._on_attribute
        parser.ExternalEntityRefHandler = self._on_external
        parser.CommentHandler = self._on_comment
        parser.ProcessingInstructionHandler = self._on_instruction
        parser.StartElementHandler = self._on_root
        if self._is_xhtml:
            self._entities.add_html_entities()
            parser.UseForeignDTD(True)
            parser.XmlDeclHandler = self._on_declaration

    def read(self) -> bytes:
        """Return the next UTF-8 for expat: none if there is no more for now."""
        data = self.reader.read()
        self.info.encoding = self.reader.encoding
        return data

    def step(self) -> bool:
        pieces = self._pieces
        token_end = pieces.token_end(False)
        if token_end == pieces.fed:
            data = self.read()
            pieces.data += data
            if data or not self.reader.is_at_end:
                return bool(data)
            token_end = pieces.token_end(True)
        if token_end == pieces.fed:
            self._parse(pieces.fed, True)
            self.writer.close()
            return True
        end = pieces.piece_end(token_end, self._root is None)
        if self._entities.texts:
            end = self._screen_references(token_end, end)
        self._parse(end, False)
        if pieces.fed - pieces.done >= self.writer.max_token:
            raise self.writer.limit_error("token", "A tag or comment")
        return True

    def _parse(self, end: int, is_final: bool) -> None:
        pieces, parser = self._pieces, self._parser
        piece = pieces.data[pieces.fed : end]
        pieces.fed = end
        try:
            if hasattr(parser, "SetReparseDeferralEnabled"):
                # Python hands expat a megabyte at a time, so a longer token still needs deferral.
                parser.SetReparseDeferralEnabled(True)
                parser.Parse(piece, False)
                parser.SetReparseDeferralEnabled(False)
                piece.clear()
            parser.Parse(piece, is_final)
        except expat.ExpatError as error:
            raise self._explain(expat.errors.messages[error.code]) from None
        self._read_content()
        self._column = parser.CurrentColumnNumber
        pieces.finish_up_to(parser.CurrentByteIndex)

    def _read_content(self) -> None:
        """Write what expat has passed since the last piece."""
        pieces = self._pieces
        if self._root is None:
            self._note_line()
            return
        start = max(self._root - pieces.offset, pieces.done)
        end = pieces.locate(self._parser.CurrentByteIndex)
        if start < end <= pieces.fed:
            try:
                self.content.read(bytes(pieces.data[:end]), start, pieces.offset)
            except Malformed as error:
                before = pieces.data[pieces.done : self.content.position]
                *lines, last = _LINE_END.split(before)
                column = len(last.decode()) + (0 if lines else self._column)
                raise self._error_at(error.fault, column) from None

    # In front of the root.

    def _note_line(self) -> None:
        self.writer.line = self._parser.CurrentLineNumber + self.reader.skipped_lines

    def _on_declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        """It is kept, as it may be all that says that a file is XHTML, or is in UTF-8."""
        self._note_line()
        self.writer.add_leaf(kinds.PROCESSING_INSTRUCTION, 'xml version="1.0" encoding="UTF-8"')

    def _on_comment(self, data: str) -> None:
        if not self._in_doctype:
            self._note_line()
            self.writer.add_leaf(kinds.COMMENT, data)

    def _on_instruction(self, target: str, data: str) -> None:
        if ":" in target:
            raise self._error(xml_errors.BAD_COLON)
        if not self._in_doctype:
            self._note_line()
            self.writer.add_leaf(kinds.PROCESSING_INSTRUCTION, f"{target} {data}")

    def _on_root(self, name: str, attributes: object) -> None:
        parser = self._parser
        self._note_line()
        self._root = self._pieces.offset + self._pieces.locate(parser.CurrentByteIndex)
        parser.StartElementHandler = None
        parser.CommentHandler = parser.ProcessingInstructionHandler = None

    # Entities.

    def _screen_references(self, token_end: int, end: int) -> int:
        """Return where the piece must end: before a reference that is refused, or one too many."""
        pieces, writer = self._pieces, self.writer
        size = 0
        start = max(pieces.fed - CONTEXT, 0)
        for found in xml_entities.REFERENCE.finditer(pieces.data, start, end):
            if found.end() <= pieces.fed:
                continue
            expansion = self._entities.expand(bytes(found[0]))
            size += expansion.size
            refusal: StreamxError | None = None
            if expansion.depth > xml_entities.DEEPEST:
                refusal = self._error(xml_errors.NESTED_ENTITIES)
            elif not writer.allows_expansion(self._expanded + size, pieces.offset + found.end()):
                refusal = writer.limit_error("expansion", "Expanding entities")
            elif size > writer.max_token:
                refusal = writer.limit_error("token", "An entity's text")
            if found.start() >= token_end and (refusal or size > _EXPANDED_AT_ONCE):
                end = found.start()
                size -= expansion.size
                break
            if refusal:
                raise refusal
        self._expanded += size
        return end

    def _undefined_here(self) -> bytes:
        """Return a reference to an undefined entity in the markup that expat is at."""
        pieces = self._pieces
        markup = _MARKUP.match(pieces.data, pieces.locate(self._parser.CurrentByteIndex))
        return self._entities.measure(bytes(markup[0]) if markup else b"").undefined

    def _on_doctype(
        self, name: str, system_id: str | None, public_id: str | None, has_subset: bool
    ) -> None:
        self._in_doctype = True
        self._note_line()
        self.writer.add_doctype(name, public_id, system_id)

    def _on_doctype_end(self) -> None:
        self._in_doctype = False

    def _on_entity(self, name: str, is_parameter: bool, text: str | None, *source: object) -> None:
        if len(name.encode()) > xml_entities.LONGEST_NAME:
            raise self._error(xml_errors.LONG_ENTITY_NAME)
        if ":" in name:
            raise self._error(xml_errors.BAD_COLON)
        encoded = (text or "").encode()
        if is_parameter and xml_entities.hides_references(encoded):
            raise self._error(xml_errors.NESTED_PARAMETERS)
        self._entities.declare(f"{'%' if is_parameter else '&'}{name};".encode(), encoded)

    def _on_attribute(
        self, element: str, name: str, kind: str, default: str | None, is_required: bool
    ) -> None:
        self._declared[element] += 1
        if self._declared[element] > _MOST_DECLARED_ATTRIBUTES:
            raise self._error(xml_errors.MANY_DECLARATIONS)
        if default is not None and (reference := self._undefined_here()):
            raise self._error(xml_errors.undefined_entity(reference))
        declaration = (kind != "CDATA", None if default is None else default.encode())
        declared = self.content.declared.setdefault(element.encode(), {})
        declared.setdefault(name.encode(), declaration)

    def _on_external(
        self, context: str | None, base: str | None, system_id: str | None, public_id: str | None
    ) -> int:
        if context is not None:
            raise self._error(xml_errors.external_entity(system_id))
        # After any DTD, expat passes over the entities that it does not know, and we look them up.
        if dtd := b" " if self._is_xhtml else self._entities.built_in_dtd(public_id):
            parser = self._parser.ExternalEntityParserCreate(None)
            parser.EntityDeclHandler = None
            parser.Parse(dtd, True)
        return 1

    # Errors.

    def _explain(self, message: str) -> StreamxError:
        if "amplification" in message or message == expat.errors.XML_ERROR_NO_MEMORY:
            self._read_content()
            return LimitError(
                f"The XML at line {self.writer.line} passes expat's own limit on expansion: "
                f"{message}. If the input is sound, expand its entities before parsing it."
            )
        if message == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
            return self._error(xml_errors.undefined_entity(self._undefined_here()))
        at = self._pieces.locate(self._parser.CurrentByteIndex)
        text, _ = codecs.utf_8_decode(self._pieces.data[at : at + 4], "replace", False)
        if text.startswith("\ufffd") or message == expat.errors.XML_ERROR_PARTIAL_CHAR:
            return self._error(xml_errors.undecodable(self.info.encoding))
        return self._error(xml_errors.from_expat(message))

    def _error(self, fault: Fault) -> ParseError:
        """Place a fault where expat is, after writing the nodes in front of it."""
        self._read_content()
        return self._error_at(fault, self._parser.CurrentColumnNumber)

    def _error_at(self, fault: Fault, column: int) -> ParseError:
        line = self.writer.line
        column += self.reader.skipped_columns if line == self.reader.skipped_lines + 1 else 0
        return ParseError(fault.code, line, column + 1, fault.advice)

    def release(self) -> None:
        vars(self).pop("_parser", None)


def is_well_formed(data: bytes, is_text: bool, is_whole: bool, options: Options) -> bool:
    """Whether the front end reads `data` with no fault. Nothing is built."""
    front_end = XmlFrontEnd(Arena(DocumentInfo(), 2), 0, Follower(), options)
    front_end.writer.discards = True
    front_end.reader.push(data, is_text, is_whole)
    try:
        while front_end.writer.depth >= 0 and front_end.step():
            pass
    except (ParseError, LimitError):
        return False
    finally:
        front_end.release()
    return True

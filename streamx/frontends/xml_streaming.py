"""XML by the standard library's expat. Nothing that the document names is ever read."""

import re
from xml.parsers import expat

from streamx.base.errors import LimitError, ParseError, StreamxError
from streamx.base.options import Options
from streamx.frontends import xml_entities, xml_errors
from streamx.frontends.library import LibraryFrontEnd
from streamx.frontends.xml_entities import Entities
from streamx.frontends.xml_errors import Fault
from streamx.frontends.xml_events import SEPARATOR, XmlEvents
from streamx.frontends.xml_pieces import CONTEXT, Pieces
from streamx.source.xml_text import XmlReader
from streamx.store.follower import Follower
from streamx.store.store import Store

_EXPANDED_AT_ONCE = 1 << 20
_OWN_ENTITY = re.compile(rb"&(?!#|amp;|lt;|gt;|quot;|apos;)")
_MARKUP = re.compile(rb"""<(?:[^"'>]++|"[^"]*+"|'[^']*+')*+|"[^"]*+|'[^']*+|&[^;]*+;|""")


class XmlFrontEnd(LibraryFrontEnd):
    reader: XmlReader

    def __init__(self, store: Store, document: int, follower: Follower, options: Options) -> None:
        super().__init__(store, document, follower, options, XmlReader(options.encoding))
        self.info.is_xml = True
        self._pieces = Pieces(self.writer.max_token)
        self._entities = Entities()
        self._expanded = 0
        self._has_doctype = False
        # With no table of interned names, which would grow with the document.
        parser = self._parser = expat.ParserCreate("utf-8", SEPARATOR, intern=None)
        parser.namespace_prefixes = parser.ordered_attributes = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.StartDoctypeDeclHandler = self._on_doctype
        parser.EndDoctypeDeclHandler = self._on_doctype_end
        parser.EntityDeclHandler = self._on_entity
        parser.AttlistDeclHandler = self._on_attribute
        parser.ExternalEntityRefHandler = self._on_external
        parser.SkippedEntityHandler = self._on_skipped
        self.events = XmlEvents(parser, self.writer, self._bytes_read)

    def read(self) -> bytes:
        """Return the next UTF-8 for expat: none if there is no more for now."""
        data = self.reader.read()
        self.info.encoding = self.reader.encoding
        self.events.line_shift = self.reader.skipped_lines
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
        end = pieces.piece_end(token_end, self.events.in_prolog)
        if self._has_doctype:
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
        self.events.note_line()
        pieces.finish_up_to(parser.CurrentByteIndex)

    def _bytes_read(self) -> int:
        return self._pieces.offset + self._pieces.locate(self._parser.CurrentByteIndex)

    # Entities.

    def _screen_references(self, token_end: int, end: int) -> int:
        """Return where the piece must end: before a reference that is refused, or one too many."""
        pieces, writer = self._pieces, self.writer
        if self.events.before_tag in (None, self._check_defined):
            in_doubt = _OWN_ENTITY.search(pieces.data, pieces.done, end)
            self.events.before_tag = self._check_defined if in_doubt else None
        if not self._entities.texts:
            return end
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

    def _check_defined(self, values: list[str]) -> None:
        if values and (reference := self._undefined_here()):
            raise self._error(xml_errors.undefined_entity(reference))

    def _on_doctype(
        self, name: str, system_id: str | None, public_id: str | None, has_subset: bool
    ) -> None:
        self._has_doctype = self.events.in_doctype = True
        self.events.note_line()
        self.writer.add_doctype(name, public_id, system_id)

    def _on_doctype_end(self) -> None:
        self.events.in_doctype = False

    def _on_entity(self, name: str, is_parameter: bool, text: str | None, *source: object) -> None:
        if len(name.encode()) > xml_entities.LONGEST_NAME:
            raise self._error(xml_errors.LONG_ENTITY_NAME)
        encoded = (text or "").encode()
        if is_parameter and xml_entities.hides_references(encoded):
            raise self._error(xml_errors.NESTED_PARAMETERS)
        self._entities.declare(f"{'%' if is_parameter else '&'}{name};".encode(), encoded)

    def _on_attribute(
        self, element: str, name: str, kind: str, default: str | None, is_required: bool
    ) -> None:
        if default is not None:
            self.events.has_defaults = True
            self._check_defined([default])

    def _on_external(
        self, context: str | None, base: str | None, system_id: str | None, public_id: str | None
    ) -> int:
        if context is not None:
            raise self._error(xml_errors.external_entity(system_id))
        if dtd := self._entities.built_in_dtd(public_id):
            parser = self._parser.ExternalEntityParserCreate(None)
            parser.EntityDeclHandler = None
            parser.Parse(dtd, True)
        return 1

    def _on_skipped(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            raise self._error(xml_errors.undefined_entity(f"&{name};".encode()))

    # Errors.

    def _explain(self, message: str) -> StreamxError:
        if "amplification" in message or message == expat.errors.XML_ERROR_NO_MEMORY:
            self.events.note_line()
            return LimitError(
                f"The XML at line {self.writer.line} passes expat's own limit on expansion: "
                f"{message}. If the input is sound, expand its entities before parsing it."
            )
        if message == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
            return self._error(xml_errors.undefined_entity(self._undefined_here()))
        at = self._pieces.locate(self._parser.CurrentByteIndex)
        is_undecodable = self._pieces.data[at : at + 4].decode("utf-8", "replace")[:1] == "\ufffd"
        if is_undecodable or message == expat.errors.XML_ERROR_PARTIAL_CHAR:
            return self._error(xml_errors.undecodable(self.info.encoding))
        return self._error(xml_errors.from_expat(message))

    def _error(self, fault: Fault) -> ParseError:
        line = self._parser.CurrentLineNumber
        column = self._parser.CurrentColumnNumber + 1
        column += self.reader.skipped_columns if line == 1 else 0
        return ParseError(fault.code, line + self.events.line_shift, column, fault.advice)

    def release(self) -> None:
        self.events.release()
        vars(self).pop("_parser", None)

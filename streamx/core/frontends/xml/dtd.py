"""Reads a DTD with expat, and collects its entities and attribute defaults.

Expat expands parameter entities and the entities in defaults by itself, and versions before 2.7
recurse on nested ones. So it gets one declaration at a time, after the references in that
declaration have been measured.
"""

import re
from collections import Counter
from xml.parsers import expat

from streamx.core.base.errors import LimitError
from streamx.core.frontends.xml import entities, faults
from streamx.core.frontends.xml.entities import DeclaredAttributes, Entities
from streamx.core.frontends.xml.expat_names import NameEscapes
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.reporter import Reporter

# Expat goes over all of an element's declared attributes for each new one.
_MOST_DECLARED_ATTRIBUTES = 256
# A comment, an instruction, a declaration, a reference, white space, or anything else.
PIECE = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<(?:[^"'<>]++|"[^"]*+"|'[^']*+')*+>?"""
    rb"""|%[^ \n\t\r<%;]++;|[ \n\t\r]++|[^<][^<%]*+""",
    re.DOTALL,
)


class Unparsed(Malformed):
    """Expat has found a syntax error, which dropping a declaration may repair."""


class Dtd:
    """A `Malformed` from here has the offset that the caller gave for the piece at fault."""

    def __init__(self, reporter: Reporter, max_token: int, is_standalone: bool) -> None:
        self._reporter = reporter
        self._max_token = max_token
        self._escapes = NameEscapes()
        self.name = self.public_id = self.system_id = ""
        self.entities = Entities()
        self.attributes: dict[bytes, DeclaredAttributes] = {}
        self._declared: Counter[str] = Counter()
        self._undefined = b""  # The first undefined entity in the piece that expat is reading.
        self._read = 0
        self._external: bytes | None = None
        self._is_closing = False
        self.external_at: int | None = None  # While the external subset is read: where in it.
        parser = self._parser = expat.ParserCreate("utf-8", intern=None)
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        self._prolog = b'<?xml version="1.0" standalone="yes"?>' if is_standalone else b""

    def read(self, pieces: list[tuple[int, bytes]], external: bytes | None) -> None:
        """Read a doctype, cut into pieces with their offsets, and then its external subset."""
        parser = self._parser
        self._external = external
        parser.UseForeignDTD(external is not None)
        parser.StartDoctypeDeclHandler = self._on_doctype
        parser.EntityDeclHandler = self._on_entity
        parser.AttlistDeclHandler = self._on_attribute
        parser.NotationDeclHandler = parser.ProcessingInstructionHandler = _refuse_colon
        parser.ExternalEntityRefHandler = self._on_external
        try:
            parser.Parse(self._prolog, False)
            for number, (at, piece) in enumerate(pieces, 1):
                self._is_closing = number == len(pieces)
                # A root makes expat say so if the doctype is not complete.
                self._feed(parser, piece + b"<_/>" if self._is_closing else piece, at)
        finally:
            del self._parser  # Its handlers refer to this object.

    def _feed(self, parser: expat.XMLParserType, piece: bytes, at: int) -> None:
        self._read += len(piece)
        escaped = self._escapes.escape(piece)
        is_final = self._is_closing and self.external_at is None
        try:
            self._measure_references(piece)
            if hasattr(parser, "SetReparseDeferralEnabled"):
                # From 2.6, expat puts off reading an unfinished token. That keeps a long one
                # linear, but each declaration must be read before the next is measured.
                parser.SetReparseDeferralEnabled(True)
                parser.Parse(escaped, False)
                parser.SetReparseDeferralEnabled(False)
                escaped = b""
            parser.Parse(escaped, is_final)
        except expat.ExpatError as error:
            raise self._explain(expat.errors.messages[error.code], at) from None
        except Malformed as malformed:
            malformed.at = at
            raise

    def _measure_references(self, piece: bytes) -> None:
        self._undefined = b""
        if piece.startswith((b"<!--", b"<?")):
            return
        size = 0
        for reference in entities.REFERENCE.findall(piece):
            is_parameter = reference.startswith(b"%")
            if not is_parameter and not piece.startswith(b"<!ATTLIST"):
                continue
            expansion = self.entities.expand(reference)
            if expansion.depth > entities.DEEPEST:
                raise Malformed(faults.NESTED_ENTITIES)
            if not is_parameter or expansion.undefined != reference:
                self._undefined = self._undefined or expansion.undefined
            elif self.external_at is not None:  # Expat would skip all further declarations.
                raise Malformed(faults.undefined_parameter(reference))
            size += expansion.size
            self._reporter.count_expansion(
                min(expansion.size, 1 << 60), self._read, "Expanding entities"
            )
            if size > self._max_token:
                raise self._reporter.limit_error("token", "An entity's text")

    def _explain(self, message: str, at: int) -> Exception:
        if "amplification" in message or message == expat.errors.XML_ERROR_NO_MEMORY:
            return LimitError(
                f"The DTD passes expat's own limit on expansion: {message}. If the input is "
                "sound, expand its entities before parsing it."
            )
        if message == expat.errors.XML_ERROR_UNDEFINED_ENTITY and self._undefined:
            return Malformed(faults.undefined_entity(self._undefined), at)
        return Unparsed(faults.from_expat(message), at)

    def _on_doctype(
        self, name: str, system_id: str | None, public_id: str | None, has_subset: bool
    ) -> None:
        self.name = self._escapes.restore(name)
        self.system_id = self._escapes.restore(system_id or "")
        self.public_id = public_id or ""

    def _on_entity(
        self,
        name: str,
        is_parameter: bool,
        text: str | None,
        base: str | None,
        system_id: str | None,
        *rest: object,
    ) -> None:
        restore = self._escapes.restore
        name = restore(name)
        if len(name.encode()) > entities.LONGEST_NAME:
            raise Malformed(faults.LONG_ENTITY_NAME)
        _refuse_colon(name)
        encoded = None if text is None else restore(text).encode()
        if is_parameter and entities.hides_references(encoded or b""):
            raise Malformed(faults.NESTED_PARAMETERS)
        reference = f"{'%' if is_parameter else '&'}{name};".encode()
        self.entities.declare(reference, encoded, restore(system_id or ""))

    def _on_attribute(
        self, element: str, name: str, kind: str, default: str | None, is_required: bool
    ) -> None:
        restore = self._escapes.restore
        self._declared[element] += 1
        if self._declared[element] > _MOST_DECLARED_ATTRIBUTES:
            raise Malformed(faults.MANY_DECLARATIONS)
        if default is not None and self._undefined:  # Expat may have left the reference out.
            raise Malformed(faults.undefined_entity(self._undefined))
        declaration = (kind != "CDATA", None if default is None else restore(default).encode())
        declared = self.attributes.setdefault(restore(element).encode(), {})
        declared.setdefault(restore(name).encode(), declaration)

    def _on_external(self, *identifiers: str | None) -> int:
        """Expat asks for the external subset or an external parameter entity. Neither is opened.

        The caller's own DTD takes the place of the external subset. With such a DTD, a parameter
        entity counts as empty, because expat skips all declarations after one that is not read.
        """
        if self._external is None:
            return 1
        parser = self._parser.ExternalEntityParserCreate(None, "utf-8")
        if self._is_closing and self.external_at is None:
            for piece in PIECE.finditer(self._external):
                self.external_at = piece.start()
                self._feed(parser, piece[0], 0)
            parser.Parse(b" ", True)
            self.external_at = None
        else:
            parser.Parse(b" ", True)
        return 1


def _refuse_colon(name: str, *rest: object) -> None:
    if ":" in name:
        raise Malformed(faults.BAD_COLON)


def is_declaration(piece: bytes) -> bool:
    """Whether expat accepts this piece of a DTD on its own. It expands no entity to decide."""
    markup = b"<!DOCTYPE a SYSTEM '' [%s]><a/>" % NameEscapes().escape(piece)
    try:
        expat.ParserCreate("utf-8").Parse(markup, True)
    except expat.ExpatError:
        return False
    return True

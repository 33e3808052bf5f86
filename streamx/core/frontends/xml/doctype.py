"""Reads the XML declaration and the doctype, and repairs broken declarations in the DTD."""

import os
import re
from typing import NamedTuple
from xml.parsers import expat

from streamx.core.base.errors import ParseError, SourceError
from streamx.core.frontends.xml import dtd, faults
from streamx.core.frontends.xml.dtd import Dtd, Unparsed
from streamx.core.frontends.xml.entities import DeclaredAttributes, Entities
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.source.xml_text import XmlReader

_BEFORE_SUBSET = re.compile(rb"""(?:[^"'\[]++|"[^"]*+"|'[^']*+')*+\[""")
_BARE_AMPERSAND = re.compile(rb"&(?![#\w.\x80-\xff-]++;)")
_STANDALONE = re.compile(rb"""standalone\s*=\s*["']yes""")
# https://html.spec.whatwg.org/multipage/xhtml.html#parsing-xhtml-documents, and RSS 0.91.
_HAVE_HTML_ENTITIES = (
    "-//W3C//DTD XHTML",
    "-//W3C//DTD MathML",
    "-//WAPFORUM//DTD XHTML",
    "-//Netscape Communications//DTD RSS 0.91",
)


class Doctype(NamedTuple):
    name: str
    public_id: str
    system_id: str
    entities: Entities
    attributes: dict[bytes, DeclaredAttributes]  # Only those that can change a tag, by element.

    def has_html_entities(self) -> bool:
        return self.public_id.startswith(_HAVE_HTML_ENTITIES)


class DoctypeReader:
    """`path` is the user's DTD file, which takes the place of each document's external subset."""

    def __init__(
        self, reporter: Reporter, path: str | os.PathLike[str] | None, max_token: int
    ) -> None:
        self._reporter = reporter
        self._max_token = max_token
        self._path = "" if path is None else os.fspath(path)
        self._external = None if path is None else _load(self._path)
        # The documents in one file tend to have the same doctype.
        self._last: tuple[bytes, bool, Doctype] | None = None

    def without_doctype(self) -> Doctype:
        if self._external is None:
            return Doctype("", "", "", Entities(), {})
        return self.read(b"<!DOCTYPE _>", 0, False)

    def read(self, source: bytes, start: int, is_standalone: bool) -> Doctype:
        """Read the doctype `source`, which is at the offset `start` in the input."""
        if self._last is not None and self._last[:2] == (source, is_standalone):
            return self._last[2]
        pieces = _cut(source, start)
        try:
            doctype = self._read_pieces(pieces, is_standalone)
        except Unparsed:
            repaired = [pieces[0], *map(self._repaired, pieces[1:-1]), pieces[-1]]
            if len(pieces) < 3 or repaired == pieces:
                raise
            return self._read_pieces(repaired, is_standalone)
        self._last = (source, is_standalone, doctype)
        return doctype

    def _repaired(self, located: tuple[int, bytes]) -> tuple[int, bytes]:
        """Mend a declaration that lacks its `>` or has a bare `&`. Drop any other broken one."""
        at, piece = located
        if piece.isspace() or dtd.is_declaration(piece):
            return located
        self._reporter.repair(faults.BROKEN_DECLARATION, at)
        escaped = _BARE_AMPERSAND.sub(b"&amp;", piece)
        return at, next(filter(dtd.is_declaration, (piece + b">", escaped, escaped + b">")), b"")

    def _read_pieces(self, pieces: list[tuple[int, bytes]], is_standalone: bool) -> Doctype:
        found = Dtd(self._reporter, self._max_token, is_standalone)
        try:
            found.read(pieces, self._external)
        except Malformed as malformed:
            if self._external is None or found.external_at is None:
                raise
            code, advice = malformed.fault
            line = self._external.count(b"\n", 0, found.external_at) + 1
            raise SourceError(
                f"Cannot use the DTD {self._path!r}: {code} at line {line} ({advice})."
            ) from None
        attributes = {
            element: changing
            for element, declared in found.attributes.items()
            if (changing := {key: kind for key, kind in declared.items() if kind != (False, None)})
        }
        return Doctype(found.name, found.public_id, found.system_id, found.entities, attributes)


def _cut(source: bytes, start: int) -> list[tuple[int, bytes]]:
    """Cut a doctype into its head, its declarations and its end. Each piece has its offset."""
    head = _BEFORE_SUBSET.match(source)
    end = source.rfind(b"]")
    if head is None or end < head.end():
        return [(start, source)]
    inside = dtd.PIECE.finditer(source, head.end(), end)
    declarations = [(start + piece.start(), piece[0]) for piece in inside]
    return [(start, head[0]), *declarations, (start + end, source[end:])]


def _load(path: str) -> bytes:
    """Return a DTD file as UTF-8."""
    reader = XmlReader(None, False)
    try:
        with open(path, "rb") as file:
            reader.push(file.read(), False, True)
        data = b"".join(iter(reader.read, b""))
        data.decode()
    except OSError as error:
        raise SourceError(f"Cannot read the DTD {path!r}: {error.strerror}.") from error
    except (ParseError, UnicodeDecodeError) as error:
        raise SourceError(
            f"Cannot read the DTD {path!r}: it is not in {reader.encoding}. Save it as UTF-8, or "
            'name its encoding in its first line, as in <?xml encoding="ISO-8859-1"?>.'
        ) from error
    # Expat allows no white space in front of a text declaration.
    return data.lstrip() if data.lstrip().startswith(b"<?xml") else data


def read_declaration(declaration: bytes, at: int) -> bool:
    """Check an XML declaration, and return whether it says that the document is standalone."""
    try:
        expat.ParserCreate("utf-8").Parse(declaration + b"<a/>", True)
    except expat.ExpatError as error:
        raise Malformed(faults.from_expat(expat.errors.messages[error.code]), at) from None
    return _STANDALONE.search(declaration) is not None

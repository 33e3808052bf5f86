"""The expat handlers that run for every node."""

from collections.abc import Callable
from typing import Any, TypeVar
from xml.parsers.expat import XMLParserType

from streamx.frontends.writer import RecordWriter
from streamx.store import flags, kinds
from streamx.syntax import tags

SEPARATOR = "\x01"  # Between namespace, local name and prefix. No XML document can hold it.
_Spelling = TypeVar("_Spelling", str, bytes)
_MOST_NAMES = 1 << 10
_LONGEST_NAME = 1 << 10


class XmlEvents:
    """`bytes_read` tells the offset in the input of the event that expat is reporting."""

    def __init__(
        self, parser: XMLParserType, writer: RecordWriter, bytes_read: Callable[[], int]
    ) -> None:
        self._parser: Any = parser
        self._writer = writer
        self._bytes_read: Any = bytes_read
        self.line_shift = 0  # From expat's lines to the input's.
        self.in_prolog = True
        self.in_doctype = False
        self.before_tag: Callable[[list[str]], None] | None = None  # Gets the tag's attributes.
        self.has_defaults = False  # Whether the DTD adds attributes that a tag does not have.
        self._copied = 0
        self._declarations: list[str] = []
        self._heads: dict[str, bytes] = {}
        self._attribute_names: dict[str, str] = {}
        self._hears_text = False
        self._on_text: Any = self.on_text
        parser.StartNamespaceDeclHandler = self.on_namespace
        parser.StartElementHandler = self.on_start
        parser.EndElementHandler = self.on_end
        parser.StartCdataSectionHandler = self.on_cdata
        parser.EndCdataSectionHandler = writer.close_cdata
        parser.CommentHandler = self.on_comment
        parser.ProcessingInstructionHandler = self.on_instruction

    def note_line(self) -> None:
        line = self._parser.CurrentLineNumber
        self._writer.line = line + self.line_shift

    def on_namespace(self, prefix: str | None, uri: str | None) -> None:
        self._declarations += (f"xmlns:{prefix}" if prefix else "xmlns", uri or "")

    def on_start(self, name: str, attributes: list[str]) -> None:
        self.in_prolog = False
        self.note_line()
        for index in range(0, len(attributes), 2):
            key = attributes[index]
            if SEPARATOR in key:
                attributes[index] = self._attribute_names.get(key) or self._learn_attribute(key)
        if self._declarations:
            attributes = self._declarations + attributes
            self._declarations = []
        if self.before_tag is not None:
            self.before_tag(attributes)
        if self.has_defaults and attributes:
            self._count_copies(sum(map(len, attributes)))
        head = self._heads.get(name) or self._learn_element(name)
        self._writer.open(head, tags.UNKNOWN, attributes, flags.XML)
        self._listen_for_text()

    def _learn_element(self, name: str) -> bytes:
        head = f"{name.rpartition(SEPARATOR)[0].partition(SEPARATOR)[0]}\0{_qualified(name)}"
        return self._remember(self._heads, name, head.encode())

    def _learn_attribute(self, name: str) -> str:
        return self._remember(self._attribute_names, name, _qualified(name))

    def _remember(self, known: dict[str, _Spelling], name: str, spelling: _Spelling) -> _Spelling:
        if len(known) == _MOST_NAMES:
            known.clear()
        if len(name) > _LONGEST_NAME:
            self._count_copies(len(name))
        else:
            known[name] = spelling
        return spelling

    def _count_copies(self, size: int) -> None:
        """A default value or a namespace is written once, and copied into any number of tags."""
        self._copied += size
        if not self._writer.allows_expansion(self._copied, self._bytes_read()):
            raise self._writer.limit_error("expansion", "Copying defaults and namespaces")

    def on_end(self, name: str) -> None:
        self._writer.close()
        self._listen_for_text()

    def _listen_for_text(self) -> None:
        """Spare expat from making strings that nobody can read."""
        if self._writer.wants_content() != self._hears_text:
            self._hears_text = not self._hears_text
            self._parser.CharacterDataHandler = self._on_text if self._hears_text else None

    def on_text(self, text: str) -> None:
        if not self._writer.is_in_text():
            self.note_line()
        self._writer.add_text(text)

    def on_cdata(self) -> None:
        self.note_line()
        self._writer.open_cdata()

    def on_comment(self, data: str) -> None:
        self._add_leaf(kinds.COMMENT, data)

    def on_instruction(self, target: str, data: str) -> None:
        self._add_leaf(kinds.PROCESSING_INSTRUCTION, f"{target} {data}")

    def _add_leaf(self, kind: int, data: str) -> None:
        if not self.in_doctype:
            self.note_line()
            self._writer.add_leaf(kind, data)

    def release(self) -> None:
        self._parser = self._on_text = self._bytes_read = self.before_tag = None


def _qualified(name: str) -> str:
    parts = name.split(SEPARATOR)
    return f"{parts[2]}:{parts[1]}" if len(parts) == 3 else parts[len(parts) - 1]

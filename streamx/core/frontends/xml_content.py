"""The root element and what follows it, from the bytes that expat has found well-formed.

Expat's callbacks would make Python objects for each event, which costs several times as much as
its parsing. So it only judges, and tells what the DTD declares.
"""

from collections.abc import Iterator

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.frontends import writer, xml_errors
from streamx.core.frontends.writer import RecordWriter
from streamx.core.frontends.xml_entities import PREDEFINED, Entities
from streamx.core.frontends.xml_errors import Malformed
from streamx.core.frontends.xml_names import Names
from streamx.core.frontends.xml_prefixes import Prefixes
from streamx.core.records import flags, kinds
from streamx.core.syntax import attributes, names, tags
from streamx.core.syntax.attributes import AttributeScanner

_CDATA_OPENING = 9  # The length of `<![CDATA[`.
_FREE_NAMESPACE = 1 << 10  # A longer one counts towards `Limits.expansion` in each element.
_XML_CHARACTERS = PREDEFINED  # Here its type is known to the compiler.
_HTML_NAMESPACE, _SVG_NAMESPACE, _ = map(str.encode, names.NAMESPACES)
_HTML_NAMES = {name.encode(): number for name, number in names.IDS.items()}
# In a page's pictures, these are no more a part of the running text than HTML's are.
_SVG_NAMES = {name: _HTML_NAMES[name] for name in (b"script", b"style", b"title")}


class XmlContent:
    """After `Malformed`, `position` is the offset in the piece of the markup that caused it."""

    def __init__(self, records: RecordWriter, entities: Entities, is_xhtml: bool) -> None:
        self._writer = records
        self._entities = entities
        self._is_xhtml = is_xhtml
        self._prefixes = Prefixes(_HTML_NAMESPACE if is_xhtml else b"")
        self._names = Names(records)
        self._scanner = AttributeScanner()
        self._tag = buffer.with_room(0)
        self._decoded = buffer.with_room(0)
        # From the DTD, by element and attribute: whether a value is a list of tokens; its default.
        self.declared: dict[bytes, dict[bytes, tuple[bool, bytes | None]]] = {}
        self.tag_lines: Iterator[int] | None = None  # For each start tag: its line, or 0 to count.
        self._in_cdata = False
        self._nesting = 0  # Of entities. A carriage return in one was written as a reference.
        self._copied = self._offset = self.position = 0

    def read(self, piece: bytes, start: int, offset: int) -> None:
        """Write the nodes from `start` on. `offset` is that of the piece in the input."""
        self._offset = offset
        self.position = start
        self._read(piece, start)
        self._move_to(memory.pointer(piece), len(piece))

    def _move_to(self, data: Bytes, at: int) -> None:
        if at > self.position and not self._nesting:
            newline = memory.find_either(data, ord("\n"), ord("\r"), self.position, at)
            if newline < at:
                self._writer.line += memory.count_newlines(data, newline, at)
            self.position = at

    def _read(self, piece: bytes, at: int) -> None:
        """Only in front of an error does a piece end inside markup. That markup is left out."""
        data = memory.pointer(piece)
        end = len(piece)
        while at < end:
            self._move_to(data, at)
            if self._in_cdata:
                at = self._cdata(piece, at)
            elif data[at] != ord("<"):
                at = self._text(data, at, end)
            elif at + 1 == end:
                break
            elif data[at + 1] == ord("/"):
                at = memory.find_either(data, ord(">"), ord(">"), at, end) + 1
                if at <= end and self._writer.depth:
                    self._close()
            elif data[at + 1] == ord("?"):
                at = self._instruction(piece, at + 2)
            elif data[at + 1] != ord("!"):
                at = self._start_tag(data, at + 1, end)
            elif at + 2 < end and data[at + 2] == ord("["):
                self._writer.open_cdata()
                self._in_cdata = True
                at += _CDATA_OPENING
            else:
                at = self._comment(piece, at + 4)

    # Characters.

    def _text(self, data: Bytes, start: int, end: int) -> int:
        if not self._writer.depth:  # After the root, white space is no node.
            # Anything else is an error, which expat may place far into it, past unchecked markup.
            return start + 1 if data[start] in b" \t\r\n" else end
        if data[start] == ord("&"):
            return self._reference(data, start, end)
        stop = memory.find_either(data, ord("<"), ord("&"), start, end)
        self._add_lines(data, start, stop)
        return stop

    def _add_lines(self, data: Bytes, start: int, end: int) -> None:
        if _has_byte(data, start, end, ord("\r")) and not self._nesting:
            self._writer.add_bytes(_with_line_feeds(memory.to_bytes(data, start, end)))
        else:
            self._writer.add_characters(data, start, end)

    def _reference(self, data: Bytes, start: int, end: int) -> int:
        after = memory.find_byte(data, ord(";"), start, end) + 1
        if after <= end:
            reference = memory.to_bytes(data, start, after)
            characters = self._characters_of(reference)
            if characters is None:
                self._nesting += 1
                self._read(self._entities.texts[reference], 0)
                self._nesting -= 1
            else:
                self._writer.add_bytes(characters)
        return after

    def _characters_of(self, reference: bytes) -> bytes | None:
        """Return None for an entity of the document's own, whose text must be read in turn."""
        characters = _XML_CHARACTERS.get(reference)
        if characters is not None:
            return characters
        if reference[1] == ord("#"):
            digits = reference[2 : len(reference) - 1]
            return chr(int(digits.lstrip(b"x0"), 16 if digits[0] == ord("x") else 10)).encode()
        if reference in self._entities.texts:
            return None
        characters = self._entities.from_html(reference)
        if characters is None:
            raise Malformed(xml_errors.undefined_entity(reference))
        return characters

    def _cdata(self, piece: bytes, start: int) -> int:
        end = _find_closing(piece, b"]]>", start)
        self._add_lines(memory.pointer(piece), start, end)
        if end < len(piece):
            self._writer.close_cdata()
            self._in_cdata = False
        return end + 3

    def _comment(self, piece: bytes, start: int) -> int:
        end = _find_closing(piece, b"-->", start)
        if end < len(piece):
            self._writer.add_encoded_leaf(kinds.COMMENT, _with_line_feeds(piece[start:end]))
        return end + 3

    def _instruction(self, piece: bytes, start: int) -> int:
        end = _find_closing(piece, b"?>", start)
        if end < len(piece):
            words = _with_line_feeds(piece[start:end]).split(None, 1)
            if b":" in words[0]:
                raise Malformed(xml_errors.BAD_COLON)
            data = words[0] + b" " + (words[1] if len(words) > 1 else b"")
            self._writer.add_encoded_leaf(kinds.PROCESSING_INSTRUCTION, data)
        return end + 2

    # Tags.

    def _start_tag(self, data: Bytes, start: int, end: int) -> int:
        scanner = self._scanner
        name_end = attributes.find_name_end(data, start, end)
        namespace = self._write_tag(data, start, name_end, end)
        closing = (
            scanner.find_tag_end(data, name_end, end) if namespace is None else scanner.position
        )
        after, is_empty = closing + 1, scanner.self_closing
        if after > end:
            return end
        self._names.count(data, start, name_end)
        if namespace is None:
            namespace = self._resolve_tag(data, start, name_end, after)
        if len(namespace) > _FREE_NAMESPACE:
            self._count_copy(len(namespace))
        if self.tag_lines is not None:
            self._writer.line = next(self.tag_lines, 0) or self._writer.line
        name = tags.UNKNOWN
        if namespace == _HTML_NAMESPACE:
            name = _HTML_NAMES.get(memory.to_bytes(data, start, name_end), tags.UNKNOWN)
        elif self._is_xhtml and namespace == _SVG_NAMESPACE:
            name = _SVG_NAMES.get(memory.to_bytes(data, start, name_end), tags.UNKNOWN)
        self._writer.open(self._tag, name, flags.XML)
        if is_empty:
            self._close()
        return after

    def _write_tag(self, data: Bytes, start: int, name_end: int, end: int) -> bytes | None:
        """Return the tag's namespace; None if its attributes must be considered together."""
        namespace = self._prefixes.find(data, start, name_end)
        if namespace is None:
            return None
        if self.declared and memory.to_bytes(data, start, name_end) in self.declared:
            return None
        self._begin_tag(namespace, data, start, name_end)
        scanner = self._scanner
        scanner.position = name_end
        while scanner.next(data, end) and scanner.position < end:
            first, last = scanner.name_start, scanner.name_end
            if data[first] == ord("x") and attributes.starts_with(
                data, first, last, b"xmlns", False
            ):
                return None
            if _has_byte(data, first, last, ord(":")) and (
                self._prefixes.may_clash or self._prefixes.find(data, first, last) is None
            ):
                return None
            self._names.count(data, first, last)
            value = self._value(data, scanner.value_start, scanner.value_end)
            self._tag.write_byte(ord(" "))
            self._tag.write(data, first, last)
            writer.write_quoted(self._tag, value.data, 0, value.size)
        return namespace

    def _begin_tag(self, namespace: bytes, data: Bytes, start: int, end: int) -> None:
        tag = self._tag
        tag.size = 0
        tag.write_bytes(namespace)
        tag.write_byte(0)
        tag.write(data, start, end)

    def _resolve_tag(self, data: Bytes, start: int, name_end: int, end: int) -> bytes:
        """Write the tag with what prefixes and the DTD add to it. Return its namespace."""
        name = memory.to_bytes(data, start, name_end)
        scanner = self._scanner
        scanner.position = name_end
        values = {}
        while scanner.next(data, end):
            self._names.count(data, scanner.name_start, scanner.name_end)
            key = memory.to_bytes(data, scanner.name_start, scanner.name_end)
            values[key] = self._value(data, scanner.value_start, scanner.value_end).to_bytes()
        if name in self.declared:
            self._apply_declarations(self.declared[name], values)
        values = self._prefixes.enter(values, self._writer.depth + 1)
        namespace = self._prefixes.namespace_of(name)
        self._begin_tag(namespace, data, start, name_end)
        for key, value in values.items():
            writer.write_pair(self._tag, key, value)
        return namespace

    def _apply_declarations(
        self, declared: dict[bytes, tuple[bool, bytes | None]], values: dict[bytes, bytes]
    ) -> None:
        """https://www.w3.org/TR/xml/#AVNormalize"""
        for key, (has_tokens, default) in declared.items():
            if key in values:
                if has_tokens:
                    values[key] = b" ".join(filter(None, values[key].split(b" ")))
            elif default is not None:
                self._count_copy(len(key) + len(default))
                values[key] = default

    def _count_copy(self, size: int) -> None:
        """A default value or a namespace is written once, and copied into any number of tags."""
        self._copied += size
        if not self._writer.allows_expansion(self._copied, self._offset + self.position):
            raise self._writer.limit_error("expansion", "Copying defaults and namespaces")

    def _value(self, data: Bytes, start: int, end: int) -> Buffer:
        self._decoded.size = 0
        self._decode_value(data, start, end)
        return self._decoded

    def _decode_value(self, data: Bytes, start: int, end: int) -> None:
        out = self._decoded
        at = start
        while at < end:
            if data[at] not in b"&\t\n\r":
                at += 1
                continue
            out.write(data, start, at)
            start = at + 1
            if data[at] == ord("&"):
                start = min(memory.find_byte(data, ord(";"), at, end) + 1, end)
                self._decode_reference(memory.to_bytes(data, at, start))
            elif self._nesting or not attributes.starts_with(data, at, end, b"\r\n", False):
                out.write_byte(ord(" "))
            at = start
        out.write(data, start, end)

    def _decode_reference(self, reference: bytes) -> None:
        characters = self._characters_of(reference)
        if characters is None:
            text = self._entities.texts[reference]
            self._nesting += 1
            self._decode_value(memory.pointer(text), 0, len(text))
            self._nesting -= 1
        else:
            self._decoded.write_bytes(characters)

    def _close(self) -> None:
        if self._writer.depth == self._prefixes.depth:
            self._prefixes.leave()
        self._writer.close()


def _find_closing(piece: bytes, closing: bytes, start: int) -> int:
    """Return the offset of `closing`, or the piece's length."""
    data = memory.pointer(piece)
    end = len(piece)
    while start < end:
        start = memory.find_byte(data, closing[0], start, end)
        if attributes.starts_with(data, start, end, closing, False):
            return start
        start += 1
    return end


def _with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _has_byte(data: Bytes, start: int, end: int, byte: int) -> bool:
    return memory.find_either(data, byte, byte, start, end) < end

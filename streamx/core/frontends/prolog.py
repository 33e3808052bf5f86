"""Reads a document up to its first tag, leniently enough for both HTML and XML."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.syntax import attributes, forms, text
from streamx.core.syntax.attributes import AttributeScanner


class Prolog:
    def read(self, head: bytes, end: int) -> bool:
        """Return False if `head[:end]` ends before the first tag or the first text does."""
        self.is_declared = False  # It has an XML declaration.
        self.has_subset = False  # Its doctype holds declarations.
        self.has_xhtml_doctype = False
        self.has_xml_attribute = False  # The root declares a prefix, or is that of a JATS article.
        self.doctype = self.root = self.namespace = b""
        data = memory.pointer(head)
        at = 0
        while at < end:
            if data[at] in b" \n\t\r\f\xef\xbb\xbf":  # With the bytes of a byte-order mark.
                at += 1
            elif data[at] != ord("<"):
                if not self.is_declared:
                    return True
                at = memory.find_byte(data, ord("<"), at, end)
            elif at + 1 == end:
                break
            elif data[at + 1] == ord("?"):
                self.is_declared |= _is_declaration(data, at, end)
                at = memory.find_byte(data, ord(">"), at, end) + 1
            elif data[at + 1] != ord("!"):
                return self._read_root(data, at + 1, end)
            elif attributes.starts_with(data, at, end, b"<!--", False):
                at = _after_comment(data, at + 4, end)
            elif attributes.starts_with(data, at, end, b"<!doctype", True):
                at = self._read_doctype(data, at + 9, end)
            else:
                at = memory.find_byte(data, ord(">"), at, end) + 1
        return False

    def _read_doctype(self, data: Bytes, at: int, end: int) -> int:
        start = text.skip_space(data, at, end, forms.LITERAL)
        at = memory.find_either(data, ord("["), ord(">"), start, end)
        self.doctype = memory.to_bytes(data, start, attributes.find_name_end(data, start, at))
        self.has_subset = at < end and data[at] == ord("[")
        quote = memory.find_either(data, ord('"'), ord("'"), start, at)
        self.has_xhtml_doctype = attributes.starts_with(
            data, quote + 1, at, b"-//W3C//DTD XHTML", False
        )
        while at < end and data[at] != ord(">"):
            at = min(memory.find_byte(data, ord("]"), at, end) + 1, end)
            at = text.skip_space(data, at, end, forms.LITERAL)
        return at + 1

    def _read_root(self, data: Bytes, start: int, end: int) -> bool:
        if data[start] < 0x80 and not ord("A") <= data[start] <= ord("z"):
            return True
        name_end = attributes.find_name_end(data, start, end)
        self.root = memory.to_bytes(data, start, name_end)
        if name_end == end or data[name_end] == ord(">"):
            return name_end < end
        scanner = AttributeScanner.__new__(AttributeScanner)
        scanner.position = name_end
        while scanner.next(data, end):
            if attributes.starts_with(data, scanner.name_start, end, b"xmlns", False):
                if scanner.name_end - scanner.name_start == 5:
                    self.namespace = memory.to_bytes(data, scanner.value_start, scanner.value_end)
                else:
                    self.has_xml_attribute = True
            elif attributes.starts_with(data, scanner.name_start, end, b"article-type", False):
                self.has_xml_attribute = True
        return scanner.position < end


def _is_declaration(data: Bytes, at: int, end: int) -> bool:
    """Word's `<?xml:namespace>` and PHP's `<?xml encoding="utf-8">` stand in front of HTML."""
    if not attributes.starts_with(data, at, end, b"<?xml", False):
        return False
    at = text.skip_space(data, at + 5, end, forms.LITERAL)
    return attributes.starts_with(data, at, end, b"version", False) or attributes.starts_with(
        data, at, end, b"-stylesheet", False
    )


def _after_comment(data: Bytes, at: int, end: int) -> int:
    at = memory.find_byte(data, ord(">"), at, end)
    while at < end and not (data[at - 1] == ord("-") and data[at - 2] == ord("-")):
        at = memory.find_byte(data, ord(">"), at + 1, end)
    return at + 1

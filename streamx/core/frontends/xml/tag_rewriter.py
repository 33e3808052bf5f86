"""Rewrites a start tag that cannot be stored as it is written.

It expands entities, normalises values, applies the DTD's defaults, and binds namespaces.
"""

from streamx.core.base import buffer, memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends import writer
from streamx.core.frontends.xml import faults
from streamx.core.frontends.xml.entities import DeclaredAttributes
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.prefixes import Prefixes
from streamx.core.frontends.xml.references import References
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.syntax.attributes import AttributeScanner


class TagRewriter:
    """Builds an element's span in `span`: its namespace, a NUL, its name and its attributes."""

    def __init__(self, reporter: Reporter, references: References, prefixes: Prefixes) -> None:
        self._reporter = reporter
        self._references = references
        self._prefixes = prefixes
        self._scanner = AttributeScanner()
        self._values = buffer.with_room(0)
        self.span = buffer.with_room(0)
        self.declared: dict[bytes, DeclaredAttributes] = {}  # From the DTD, by element.

    def copy(self, namespace: bytes, data: Bytes, start: int, end: int) -> None:
        """Start the span with the namespace and `data[start:end]`."""
        self.span.size = 0
        self.span.write_bytes(namespace)
        self.span.write_byte(0)
        self.span.write(data, start, end)

    def rewrite(self, data: Bytes, start: int, name_end: int, end: int, depth: int) -> bytes:
        """Build the span of the element that opens at `depth`, and return its namespace."""
        name = memory.to_bytes(data, start, name_end)
        values = self._read_values(data, name_end, end)
        if name in self.declared:
            self._apply_declarations(self.declared[name], values)
        values = self._prefixes.enter(values, depth)
        namespace = self._prefixes.namespace_of(name)
        self.copy(namespace, data, start, name_end)
        for key, value in values.items():
            writer.write_attribute(self.span, key, value)
        return namespace

    def _read_values(self, data: Bytes, start: int, end: int) -> dict[bytes, bytes]:
        scanner = self._scanner
        scanner.position = start
        out = self._values  # It holds all of the values, so that the limit applies to their sum.
        out.size = 0
        values = {}
        while scanner.next(data, end):
            key = memory.to_bytes(data, scanner.name_start, scanner.name_end)
            if key in values:
                raise Malformed(faults.DUPLICATE_ATTRIBUTE, scanner.name_start)
            start = out.size
            self._references.write_value(out, data, scanner.value_start, scanner.value_end)
            values[key] = memory.to_bytes(out.data, start, out.size)
        return values

    def _apply_declarations(self, declared: DeclaredAttributes, values: dict[bytes, bytes]) -> None:
        """https://www.w3.org/TR/xml/#AVNormalize"""
        for key, (has_tokens, default) in declared.items():
            if key in values:
                if has_tokens:
                    values[key] = b" ".join(filter(None, values[key].split(b" ")))
            elif default is not None:
                self._reporter.count_expansion(len(key) + len(default), 0, "Copying defaults")
                values[key] = default

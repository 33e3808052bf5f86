"""The namespaces in force while XML is read: https://www.w3.org/TR/xml-names/"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.records.namespaces import UNDECLARED_NAMESPACE, XML_NAMESPACE, XMLNS_NAMESPACE

_FOR_XML_PREFIX = XML_NAMESPACE.encode()
_FOR_XMLNS_PREFIX = XMLNS_NAMESPACE.encode()
_UNDECLARED = UNDECLARED_NAMESPACE.encode()
_MOST_COMPARED = 64


class Prefixes:
    """The element at `depth` is the innermost that declares any. Call `leave` when it ends."""

    def __init__(self, default: bytes, reporter: Reporter) -> None:
        self._reporter = reporter
        self._set_default(default)
        self.depth = -1
        self.may_clash = False  # Whether two prefixes may stand for one namespace.
        self._bound = {b"": self._default, b"xml": _FOR_XML_PREFIX}
        self._outer: list[tuple[int, bool, dict[bytes, bytes | None]]] = []

    def _set_default(self, namespace: bytes) -> None:
        self._default = namespace
        self.has_default = len(namespace) > 0

    def enter(self, values: dict[bytes, bytes], depth: int) -> dict[bytes, bytes]:
        """Bind and check an element's attributes. Return them with the declarations first."""
        declarations = {}
        prefixed = []
        for name in values:
            if name == b"xmlns" or name.startswith(b"xmlns:"):
                declarations[name] = values[name]
            elif b":" in name:
                prefixed.append(name)
        if declarations:
            self._bind(declarations, depth)
            values = declarations | values
        expanded = set()
        for name in prefixed:
            expanded.add((self.namespace_of(name), _local_part(name)))
        if len(expanded) < len(prefixed):
            raise Malformed(faults.SAME_ATTRIBUTE)
        return values

    def _bind(self, declarations: dict[bytes, bytes], depth: int) -> None:
        hidden: dict[bytes, bytes | None] = {}
        for name, namespace in declarations.items():
            prefix = _local_part(name) if name != b"xmlns" else b""
            _check_binding(prefix, namespace)
            hidden[prefix] = self._bound.get(prefix)
            self._bound[prefix] = namespace
        self._outer.append((self.depth, self.may_clash, hidden))
        self.depth = depth
        count = len(self._bound)
        self.may_clash = count > _MOST_COMPARED or len(set(self._bound.values())) < count
        self._set_default(self._bound[b""])

    def leave(self) -> None:
        self.depth, self.may_clash, hidden = self._outer.pop()
        for prefix, namespace in hidden.items():
            if namespace is None:
                del self._bound[prefix]
            else:
                self._bound[prefix] = namespace
        self._set_default(self._bound[b""])

    def namespace_of(self, name: bytes) -> bytes:
        """As `find`, but a prefix that is not declared gets a namespace made from itself."""
        namespace = self.find(memory.pointer(name), 0, len(name))
        if namespace is not None:
            return namespace
        if name.startswith(b"xmlns:"):
            raise Malformed(faults.RESERVED_PREFIX)
        self._reporter.repair(faults.UNBOUND_PREFIX, self._reporter.position)
        return _UNDECLARED + name.partition(b":")[0]

    def find(self, data: Bytes, start: int, end: int) -> bytes | None:
        """Return the namespace of the name's prefix, or the default one if it has none."""
        if memory.find_either(data, ord(":"), ord(":"), start, end) == end:
            return self._default
        return self._bound.get(memory.to_bytes(data, start, _find_colon(data, start, end)))


def _find_colon(data: Bytes, start: int, end: int) -> int:
    """Return the offset of the colon in a name that has one. It must stand between two names."""
    colon = memory.find_byte(data, ord(":"), start, end)
    local = colon + 1
    if colon == start or local >= end or memory.find_byte(data, ord(":"), local, end) < end:
        raise Malformed(faults.BAD_COLON)
    if not xml_chars.is_name_start(xml_chars.code_at(data, local, end)):
        raise Malformed(faults.BAD_COLON)
    return colon


def _local_part(name: bytes) -> bytes:
    return name[_find_colon(memory.pointer(name), 0, len(name)) + 1 :]


def _check_binding(prefix: bytes, namespace: bytes) -> None:
    if prefix and not namespace:
        raise Malformed(faults.EMPTY_NAMESPACE)
    if b"\0" in namespace:  # In a record, a NUL ends the namespace.
        raise Malformed(faults.NUL_IN_NAMESPACE)
    is_reserved = prefix in (b"xml", b"xmlns") or namespace in (_FOR_XML_PREFIX, _FOR_XMLNS_PREFIX)
    if is_reserved and not (prefix == b"xml" and namespace == _FOR_XML_PREFIX):
        raise Malformed(faults.RESERVED_PREFIX)

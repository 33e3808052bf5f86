"""Well-formed XML for any tree, with the namespace declarations that it needs.

What came from an HTML page and does not fit XML is coerced. What a user wrote reads back the
same or raises `MarkupError`, except that an HTML element's names are always coerced.
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.records import content, flags, infoset, kinds, lineage, namespaces, serializer
from streamx.core.records.arena import Arena
from streamx.core.records.namespaces import (
    UNDECLARED_NAMESPACE,
    XLINK_NAMESPACE,
    XML_NAMESPACE,
    XMLNS_NAMESPACE,
)
from streamx.core.records.serializer import Serializer
from streamx.core.syntax import attributes, names, tags

_XML_ATTRIBUTES_OF_HTML = ("xml:lang", "xml:space", "xml:base")


class XmlSerializer(Serializer):
    def __init__(self, arena: Arena, capacity: int) -> None:
        Serializer.__init__(self, arena, capacity)
        self.coerces_all = False  # Whether to coerce what a user wrote, too.
        self._open_names: list[bytes] = []
        self._in_start_tag = False  # Its `>` waits, in case the element is empty.
        self._had_element = False
        self._is_at_start = True
        self._is_page = False  # It is XHTML, whose tags must mean the same to an HTML parser.
        self._in_source = False  # In XHTML's `script` or `style`, which a browser may read as HTML.
        self._bound = {"": "", "xml": XML_NAMESPACE}  # The prefixes declared in the output so far.
        self._default = b""  # `_bound[""]`, as it stands in a span.
        self._shadowed: list[tuple[int, dict[str, str | None]]] = []  # By depth.
        self._shadowed_depth = -1
        self._bound_outside: dict[str, str] = {}  # The prefixes that ancestors declare.

    def _start_at(self, root: int, with_root: bool) -> None:
        if self._arena.info.is_xml or self._arena.nodes[root].flags & flags.XML:
            outside = lineage.parent_of(self._arena, root) if with_root else root
            self._bound_outside = namespaces.in_force(self._arena, outside)
            self._is_page = self._bound_outside.get("") == names.HTML_NAMESPACE

    def write_bytes(self, data: bytes) -> None:
        if data:
            self._finish_start_tag()
            self.out.write_bytes(data)

    def _finish_start_tag(self) -> None:
        self._is_at_start = False
        if self._in_start_tag:
            self._in_start_tag = False
            self.out.write_byte(ord(">"))

    def write_start_tag(self, node: int) -> None:
        self._finish_start_tag()
        self.out.write_byte(ord("<"))
        if not self._copy_tag(node):
            self._compose_tag(node)
        self._in_start_tag = self._had_element = True
        if self._arena.nodes[node].flags & flags.XML:
            name = self._arena.nodes[node].name
            self._is_page |= name == tags.HTML
            self._in_source = self._is_page and name in (tags.SCRIPT, tags.STYLE)

    def write_end_tag(self, node: int) -> None:
        name = self._open_names.pop()
        is_html = not self._arena.nodes[node].flags & flags.FOREIGN
        is_xhtml = self._is_page and self._arena.nodes[node].flags & flags.XML != 0
        known = self._arena.nodes[node].name if is_xhtml else tags.UNKNOWN
        if self._in_start_tag and not is_html and (not known or serializer.is_void_name(known)):
            self.out.write_bytes(b"/>")
        elif self._in_start_tag and serializer.is_void(self._arena, node):
            self.out.write_bytes(b" />")
        else:  # An HTML parser would take `<p/>` for a start tag.
            self._finish_start_tag()
            self.out.write_bytes(b"</")
            self.out.write_bytes(name)
            self.out.write_byte(ord(">"))
        self._in_start_tag = self._in_source = False
        if self._shadowed_depth == len(self._open_names):
            self._unbind()

    def _copy_tag(self, node: int) -> bool:
        """Write a parsed XML element from its span. Return False if namespaces need work."""
        arena = self._arena
        if arena.nodes[node].flags & (flags.XML | flags.EDITED) != flags.XML:
            return False
        data = arena.bytes_of(node)
        start = content.name_start(arena, node)
        end = arena.end_of(node)
        scanner = self._scanner
        scanner.position = content.attributes_start(arena, node)
        if (
            max(start - 1 - arena.nodes[node].start, 0) != len(self._default)
            or not attributes.starts_with(data, arena.nodes[node].start, end, self._default, False)
            or memory.find_byte(data, ord(":"), start, scanner.position) < scanner.position
        ):
            return False
        name = memory.to_bytes(data, start, scanner.position)
        if self.declares_utf8 and name == b"meta":
            return False
        mark = self.out.size
        self.out.write_bytes(name)
        while scanner.next(data, end):
            start = scanner.name_start
            has_prefix = (
                memory.find_byte(data, ord(":"), start, scanner.name_end) < scanner.name_end
            )
            if has_prefix or attributes.starts_with(data, start, end, b"xmlns", False):
                self.out.size = mark
                return False
            self.out.write_byte(ord(" "))
            self.out.write(data, start, scanner.name_end)
            self.out.write_bytes(b'="')
            form = arena.nodes[node].form
            self._write_escaped(node, data, scanner.value_start, scanner.value_end, form)
            self.out.write_byte(ord('"'))
        self._open_names.append(name)
        return True

    def _compose_tag(self, node: int) -> None:
        arena = self._arena
        bits = arena.nodes[node].flags
        name = content.name_of(arena, node)
        namespace = content.namespace_of(arena, node)
        values = self._attributes(node)
        if bits & flags.XML:
            name = self._xml_name(node, name)
            declared = namespaces.declared_in(values)
        else:
            declared = {}
            if bits & flags.UNQUALIFIED and arena.info.is_xml:  # No namespace was in force for it.
                namespace = self._bound[""]
                if ":" in name:
                    self._allow_coercion(node, "a prefix that nothing declares")
            name = infoset.local_name(name)
        prefix = name.rpartition(":")[0]
        if declared.get(prefix, self._bound.get(prefix)) != namespace:
            if prefix in declared:
                self._allow_coercion(node, f"a declaration against its namespace {namespace!r}")
            declared[prefix] = namespace
        written = self._named_attributes(node, values, declared)
        if declared:
            self._bind(node, declared)
            declarations = {namespaces.declaration_for(key): declared[key] for key in declared}
            added = {key: declarations[key] for key in declarations if key not in written}
            written = added | written | declarations
        self._open_names.append(name.encode())
        self.out.write_bytes(name.encode())
        self._write_attributes(node, written)

    def _xml_name(self, node: int, name: str) -> str:
        if not self._arena.nodes[node].flags & flags.EDITED:
            return name
        coerced = infoset.qualified_name(name)
        if coerced != name:
            self._allow_coercion(node, f"the name {name!r}")
        return coerced

    def _named_attributes(
        self, node: int, values: dict[str, str], declared: dict[str, str]
    ) -> dict[str, str]:
        """Return the attributes under their XML names. Add the prefixes they need to `declared`."""
        is_xml = self._arena.nodes[node].flags & flags.XML
        written = {}
        seen = set()
        for name, value in values.items():
            if namespaces.is_declaration(name):
                if is_xml:
                    written[name] = value
                continue
            prefix, _, local = name.partition(":")
            namespace = self._attribute_namespace(node, name, declared) if prefix and local else ""
            if namespace:
                name = self._xml_name(node, name) if is_xml else infoset.qualified_name(name)
                if declared.get(prefix, self._bound.get(prefix)) != namespace:
                    declared[prefix] = namespace
            elif is_xml and ":" not in name:
                name = self._xml_name(node, name)
            else:
                if is_xml and not self.coerces_all:
                    problem = f"has the attribute {name!r}, whose prefix nothing declares"
                    raise self._error(node, problem, f"Give it an attribute xmlns:{prefix}")
                name = infoset.local_name(name)
            identity = (namespace, name.rpartition(":")[2])
            if identity in seen:
                raise self._error(node, f"has two attributes that XML reads as {name}", "Drop one")
            seen.add(identity)
            written[name] = value
        return written

    def _attribute_namespace(self, node: int, name: str, declared: dict[str, str]) -> str:
        """Return the namespace of an attribute with a prefix; "" if the prefix means nothing."""
        bits = self._arena.nodes[node].flags
        prefix = name.partition(":")[0]
        if bits & flags.XML:
            for bound in (declared, self._bound, self._bound_outside):
                if prefix in bound:
                    return bound[prefix]
            if bits & flags.REPAIRED:
                return UNDECLARED_NAMESPACE + prefix
        if name in _XML_ATTRIBUTES_OF_HTML:
            return XML_NAMESPACE
        return XLINK_NAMESPACE if prefix == "xlink" and bits & flags.FOREIGN else ""

    def _bind(self, node: int, declared: dict[str, str]) -> None:
        for prefix, uri in declared.items():
            is_reserved = prefix == "xmlns" or uri == XMLNS_NAMESPACE
            if (
                is_reserved
                or (prefix == "xml") != (uri == XML_NAMESPACE)
                or (prefix and (not uri or self._xml_name(node, prefix) != prefix or ":" in prefix))
            ):
                problem = f"needs {namespaces.declaration_for(prefix)}={uri!r}, which XML forbids"
                raise self._error(node, problem, "Change the prefix or the namespace")
        self._shadowed_depth = len(self._open_names)
        shadowed = {key: self._bound.get(key) for key in declared}
        self._shadowed.append((self._shadowed_depth, shadowed))
        self._bound.update(declared)
        self._default = self._bound[""].encode()

    def _unbind(self) -> None:
        for prefix, uri in self._shadowed.pop()[1].items():
            if uri is None:
                del self._bound[prefix]
            else:
                self._bound[prefix] = uri
        self._shadowed_depth = self._shadowed[len(self._shadowed) - 1][0] if self._shadowed else -1
        self._default = self._bound[""].encode()

    def _write_text(self, node: int) -> None:
        arena = self._arena
        if arena.nodes[node].length:
            self._finish_start_tag()
            start = arena.nodes[node].start
            form = arena.nodes[node].form
            self._write_escaped(node, arena.bytes_of(node), start, arena.end_of(node), form)

    def _escape(self, node: int, data: Bytes, start: int, end: int) -> None:
        in_attribute = self._arena.nodes[node].kind == kinds.ELEMENT
        for at in range(start, end):
            byte = data[at]
            stop = at
            if ord(">") < byte < 0xBE:
                continue
            if byte == ord("&"):
                escape = b"&amp;"
            elif byte == ord("<"):
                escape = b"&lt;"
            elif byte == ord(">"):
                if self._in_source and not in_attribute and at > start and data[at - 1] != ord("]"):
                    continue
                escape = b"&gt;"
            elif byte == ord("\r"):
                escape = b"&#13;"
            elif byte in b'"\t\n':
                if not in_attribute:
                    continue
                escape = b"&quot;" if byte == ord('"') else b"&#9;" if byte == 9 else b"&#10;"
            elif byte < ord(" "):
                self._allow_coercion(node, f"U+{byte:04X}")
                escape = b" " if byte == ord("\f") else b"\xef\xbf\xbd"
            elif byte in b"\xbe\xbf" and at > start + 1 and _starts_noncharacter(data, at - 2):
                self._allow_coercion(node, f"U+{0xFF40 + byte:04X}")
                escape = b"\xef\xbf\xbd"
                stop -= 2
            else:
                continue
            self.out.write(data, start, stop)
            self.out.write_bytes(escape)
            start = at + 1
        self.out.write(data, start, end)

    def _write_other_leaf(self, node: int) -> None:
        arena = self._arena
        kind = arena.nodes[node].kind
        if kind == kinds.DOCTYPE:
            markup = self._doctype(node)
        elif kind == kinds.PROCESSING_INSTRUCTION:
            parts = content.instruction_of(arena, node)
            if parts[0] == "xml" and not arena.nodes[node].flags & flags.EDITED:
                # XHTML's declaration, which is allowed only at the very start.
                self.write_bytes(f"<?xml {parts[1]}?>\n".encode() if self._is_at_start else b"")
                return
            target, data = infoset.instruction(*parts)
            self._check_kept(node, parts, (target, data))
            markup = f"<?{target} {data}?>" if data else f"<?{target}?>"
        elif kind == kinds.COMMENT:
            source = content.data_of(arena, node)
            data = infoset.comment(source)
            self._check_kept(node, source, data)
            markup = f"<!--{data}-->"
        else:
            source = content.data_of(arena, node)
            data = infoset.characters(source)
            self._check_kept(node, source, data)
            data = data.replace("]]>", "]]]]><![CDATA[>").replace("\r", "]]>&#13;<![CDATA[")
            markup = f"<![CDATA[{data}]]>"
        self.write_bytes(markup.encode())

    def _doctype(self, node: int) -> str:
        if self._had_element:
            raise self._error(node, "comes after a start tag", "Move it in front of the root")
        parts = tuple(content.doctype_of(self._arena, node))
        name, public_id, system_id = infoset.doctype(*parts)
        self._check_kept(node, parts, (name, public_id, system_id))
        system = f"'{system_id}'" if '"' in system_id else f'"{system_id}"'
        if public_id:
            return f'<!DOCTYPE {name} PUBLIC "{public_id}" {system}>'
        return f"<!DOCTYPE {name} SYSTEM {system}>" if system_id else f"<!DOCTYPE {name}>"

    def _check_kept(self, node: int, original: object, coerced: object) -> None:
        if original != coerced:
            self._allow_coercion(node, f"{original!r:.60}")

    def _allow_coercion(self, node: int, what: str) -> None:
        bits = self._arena.nodes[node].flags & (flags.EDITED | flags.REPAIRED)
        if bits == flags.EDITED and not self.coerces_all:
            raise self._error(node, f"holds {what}, which XML cannot write there", "Change it")


def _starts_noncharacter(data: Bytes, at: int) -> bool:
    """Whether the two bytes are the first of U+FFFE and U+FFFF."""
    return data[at] == 0xEF and data[at + 1] == 0xBF

"""Reads and writes the content of a record's span: names, attributes and data.

An element's span is the source of its start tag, without the name if that is a known, parsed one.
An XML element's name is `tags.UNKNOWN`, unless it is to behave as HTML's element of that name.
"""

from collections.abc import Mapping

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import attributes, forms, names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

_NAMES = names.NAMES


def name_start(arena: Arena, node: int) -> int:
    start = arena.nodes[node].start
    if arena.nodes[node].flags & flags.XML and not arena.nodes[node].form & forms.NO_NAMESPACE:
        return memory.find_either(arena.bytes_of(node), 0, 0, start, arena.end_of(node)) + 1
    return start


def attributes_start(arena: Arena, node: int) -> int:
    if arena.nodes[node].name != tags.UNKNOWN and arena.nodes[node].form == forms.ATTRIBUTE:
        return arena.nodes[node].start
    start = name_start(arena, node)
    return attributes.find_name_end(arena.bytes_of(node), start, arena.end_of(node))


def namespace_of(arena: Arena, node: int) -> str:
    """Return the element's namespace; an empty string if it has none."""
    if arena.nodes[node].flags & flags.XML:
        start = arena.nodes[node].start
        return memory.to_str(arena.bytes_of(node), start, max(name_start(arena, node) - 1, start))
    return names.NAMESPACES[arena.nodes[node].flags & flags.FOREIGN]


def name_of(arena: Arena, node: int) -> str:
    """Return the element's name, with its prefix if it has one."""
    known = arena.nodes[node].name
    if (
        known not in (tags.UNKNOWN, tags.FOREIGNOBJECT)
        and arena.nodes[node].form == forms.ATTRIBUTE
    ):
        return _NAMES[known]
    return _spelt_name_of(arena, node)


def _spelt_name_of(arena: Arena, node: int) -> str:
    start = name_start(arena, node)
    end = attributes_start(arena, node)
    form = arena.nodes[node].form
    if start == end:
        name = _NAMES[arena.nodes[node].name]
    else:
        name = attributes.read_name(arena.bytes_of(node), start, end, form)
    if arena.nodes[node].flags & flags.SVG and form == forms.ATTRIBUTE:
        return names.SVG_TAGS.get(name, name)
    return name


def is_html(arena: Arena, node: int, name: int) -> bool:
    """Whether the node is the HTML element with this known name."""
    return arena.nodes[node].name == name and not arena.nodes[node].flags & (
        flags.SVG | flags.MATHML
    )


def attributes_of(arena: Arena, node: int) -> dict[str, str]:
    form = arena.nodes[node].form
    found = attributes.read_attributes(
        arena.bytes_of(node), attributes_start(arena, node), arena.end_of(node), form
    )
    if form != forms.ATTRIBUTE or not arena.nodes[node].flags & flags.FOREIGN:
        return found
    spellings = attribute_spellings(arena, node)
    return {spellings.get(name, name): value for name, value in found.items()}


def attribute_spellings(arena: Arena, node: int) -> dict[str, str]:
    """Return the case that a parsed SVG or MathML element gives to its attributes' names."""
    return names.SVG_ATTRIBUTES if arena.nodes[node].flags & flags.SVG else names.MATHML_ATTRIBUTES


def attribute_of(arena: Arena, node: int, name: str) -> str | None:
    """Return one attribute's value without reading the others, where its name allows."""
    form = arena.nodes[node].form
    is_respelt = arena.nodes[node].flags & (flags.SVG | flags.MATHML)
    if is_respelt or not memory.is_ascii(name):
        return attributes_of(arena, node).get(name)
    scanner = AttributeScanner.__new__(AttributeScanner)
    letters = memory.ascii_pointer(name)
    if find_attribute(arena, node, scanner, letters, len(name), form == forms.ATTRIBUTE):
        return scanner.value(arena.bytes_of(node), form)
    return None


def find_attribute(
    arena: Arena, node: int, scanner: AttributeScanner, name: Bytes, size: int, fold_case: bool
) -> bool:
    """Leave the spans of the first attribute with this ASCII name in `scanner`.

    A handler often reads the attribute that its selector has just tested, so the arena remembers
    the last one found. It knows the tag by its offset in the input, whose bytes never change.
    """
    data = arena.bytes_of(node)
    tag = arena.input.offset + arena.nodes[node].start
    is_in_input = not arena.nodes[node].flags & flags.OWNED
    if is_in_input and arena.found_in == tag:
        scanner.name_start, scanner.name_end = arena.found_name, arena.found_name_end
        if scanner.is_called(data, name, size, fold_case):
            scanner.value_start, scanner.value_end = arena.found_value, arena.found_value_end
            return True
    start = attributes_start(arena, node)
    if not scanner.find_letters(data, start, arena.end_of(node), name, size, fold_case):
        return False
    arena.found_in = tag if is_in_input else -1
    arena.found_name, arena.found_name_end = scanner.name_start, scanner.name_end
    arena.found_value, arena.found_value_end = scanner.value_start, scanner.value_end
    return True


def data_of(arena: Arena, node: int) -> str:
    start = arena.nodes[node].start
    return text.read_data(arena.bytes_of(node), start, arena.end_of(node), arena.nodes[node].form)


def text_of(arena: Arena, root: int) -> str:
    """Return the DOM's `textContent`, which does not reach into a nested template."""
    node = only = arena.nodes[root].first
    while only and not arena.nodes[only].next and arena.nodes[only].name != tags.TEMPLATE:
        if arena.nodes[only].kind == kinds.TEXT:
            return data_of(arena, only)
        only = arena.nodes[only].first
    out = buffer.with_room(256)
    while node:
        if not node & 0xFFF:
            memory.check_signals()
        if arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA):
            write_data(out, arena, node)
        if is_html(arena, node, tags.TEMPLATE):
            node = arena.after(node, root)
        else:
            node = arena.following(node, root)
    return out.to_str()


def write_data(out: Buffer, arena: Arena, node: int) -> None:
    data = arena.bytes_of(node)
    start = arena.nodes[node].start
    end = arena.end_of(node)
    if start < end and data[start] & 0xC0 == 0x80:
        # The data must not complete a broken UTF-8 character at the end of `out`.
        out.write_bytes(data_of(arena, node).encode())
    elif text.is_plain(data, start, end, arena.nodes[node].form):
        out.write(data, start, end)
    else:
        text.write_text(out, data, start, end, arena.nodes[node].form)


def set_data(arena: Arena, node: int, data: str) -> None:
    encoded = buffer.encode(data)
    arena.set_span(node, memory.pointer(encoded), 0, len(encoded), forms.LITERAL)
    arena.nodes[node].flags &= ~flags.HAS_ORIGIN


def trim(arena: Arena, node: int) -> None:
    """Take ASCII white space off both ends of a node's data."""
    start = arena.nodes[node].start
    if not text.is_plain(arena.bytes_of(node), start, arena.end_of(node), arena.nodes[node].form):
        arena.make_literal(node)
    arena.own_span(node)
    data = arena.bytes_of(node)
    end = arena.end_of(node)
    start = text.skip_space(data, arena.nodes[node].start, end, forms.LITERAL)
    while end > start and data[end - 1] in b" \n\t\r\f":
        end -= 1
    arena.narrow_span(node, start, end)


def is_blank(arena: Arena, node: int) -> bool:
    data = arena.bytes_of(node)
    end = arena.end_of(node)
    form = arena.nodes[node].form
    at = text.skip_space(data, arena.nodes[node].start, end, form)
    return at == end or (form & forms.DROP_NUL != 0 and text.is_blank(data, at, end, form))


def set_tag(arena: Arena, node: int, name: str, values: Mapping[str, str]) -> None:
    """Give an element a name and attributes, all of which must be valid in a tag."""
    if arena.nodes[node].flags & flags.XML:
        set_xml_tag(arena, node, namespace_of(arena, node), name, values)
    else:
        arena.nodes[node].name = names.IDS.get(names.ascii_lower(name), 0)
        _write_tag(arena, node, name + _attribute_syntax(values))


def set_xml_tag(
    arena: Arena, node: int, namespace: str, name: str, values: Mapping[str, str]
) -> None:
    """As `set_tag`, making the element an XML one."""
    arena.nodes[node].name = names.IDS.get(name, 0) if namespace == names.HTML_NAMESPACE else 0
    arena.nodes[node].flags &= ~(flags.FOREIGN | flags.UNQUALIFIED)
    arena.nodes[node].flags |= flags.XML
    _write_tag(arena, node, f"{namespace}\0{name}{_attribute_syntax(values)}")


def _write_tag(arena: Arena, node: int, tag: str) -> None:
    encoded = buffer.encode(tag)
    arena.set_span(node, memory.pointer(encoded), 0, len(encoded), forms.WRITTEN_ATTRIBUTE)


def add_attributes(arena: Arena, node: int, values: Mapping[str, str]) -> None:
    """Append attributes. An existing attribute of the same name keeps its value."""
    if arena.nodes[node].form == forms.ATTRIBUTE:
        set_tag(arena, node, name_of(arena, node), attributes_of(arena, node))
    encoded = buffer.encode(_attribute_syntax(values))
    arena.own_span(node)
    arena.extend_span(node, memory.pointer(encoded), 0, len(encoded))


def _attribute_syntax(values: Mapping[str, str]) -> str:
    parts = []
    for name, value in values.items():
        escaped = value.replace("&", "&amp;").replace('"', "&quot;")
        parts.append(f' {name}="{escaped}"')
    return "".join(parts)


def instruction_of(arena: Arena, node: int) -> tuple[str, str]:
    """Return a processing instruction's target and data."""
    source = data_of(arena, node)
    at = 0
    while at < len(source) and source[at] not in " \n\t\r\f?":
        at += 1
    if arena.nodes[node].flags & flags.EDITED:
        return source[:at], source[at + 1 :]
    return source[:at], source[at:].lstrip(" \n\t\r\f")


def doctype_of(arena: Arena, node: int) -> list[str]:
    """Return a doctype's name, public identifier and system identifier."""
    return data_of(arena, node).split("\0")


def set_doctype(arena: Arena, node: int, name: str, public_id: str, system_id: str) -> None:
    set_data(arena, node, f"{name}\0{public_id}\0{system_id}")


_DESCRIPTIONS = {
    kinds.DOCUMENT: "the document",
    kinds.TEXT: "a text",
    kinds.COMMENT: "a comment",
    kinds.CDATA: "a CDATA section",
    kinds.PROCESSING_INSTRUCTION: "a processing instruction",
    kinds.DOCTYPE: "the doctype",
}


def describe(arena: Arena, node: int) -> str:
    """Name a node and its place, for an error message."""
    kind = arena.nodes[node].kind
    what = f"<{name_of(arena, node)[:80]}>" if kind == kinds.ELEMENT else _DESCRIPTIONS[kind]
    line = arena.line_of(node)
    return f"{what} at line {line}" if line and kind != kinds.DOCUMENT else what

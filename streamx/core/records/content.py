"""Reading and writing what a record's span holds: names, attributes and data.

An element's span is its start tag's syntax. A known name from the input is left out of it.
An XML element's name is `tags.UNKNOWN`, unless it is to behave as HTML's element of that name.
"""

from collections.abc import Mapping

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.records import flags, kinds
from streamx.core.records.store import Store
from streamx.core.syntax import attributes, forms, names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

_NAMES = names.NAMES


def name_start(store: Store, node: int) -> int:
    start = store.nodes[node].start
    if store.nodes[node].flags & flags.XML:
        return memory.find_either(store.bytes_of(node), 0, 0, start, store.end_of(node)) + 1
    return start


def attributes_start(store: Store, node: int) -> int:
    if store.nodes[node].name != tags.UNKNOWN and store.nodes[node].form == forms.ATTRIBUTE:
        return store.nodes[node].start
    start = name_start(store, node)
    return attributes.find_name_end(store.bytes_of(node), start, store.end_of(node))


def namespace_of(store: Store, node: int) -> str:
    """Return the element's namespace; an empty string if it has none."""
    if store.nodes[node].flags & flags.XML:
        end = name_start(store, node) - 1
        return memory.to_str(store.bytes_of(node), store.nodes[node].start, end)
    return names.NAMESPACES[store.nodes[node].flags & flags.FOREIGN]


def name_of(store: Store, node: int) -> str:
    """Return the element's name, with its prefix if it has one."""
    known = store.nodes[node].name
    if (
        known not in (tags.UNKNOWN, tags.FOREIGNOBJECT)
        and store.nodes[node].form == forms.ATTRIBUTE
    ):
        return _NAMES[known]
    return _spelt_name_of(store, node)


def _spelt_name_of(store: Store, node: int) -> str:
    start = name_start(store, node)
    end = attributes_start(store, node)
    form = store.nodes[node].form
    if start == end:
        name = _NAMES[store.nodes[node].name]
    else:
        name = attributes.read_name(store.bytes_of(node), start, end, form)
    if store.nodes[node].flags & flags.SVG and form == forms.ATTRIBUTE:
        return names.SVG_TAGS.get(name, name)
    return name


def is_html(store: Store, node: int, name: int) -> bool:
    """Whether the node is the HTML element with this known name."""
    return store.nodes[node].name == name and not store.nodes[node].flags & (
        flags.SVG | flags.MATHML
    )


def attributes_of(store: Store, node: int) -> dict[str, str]:
    form = store.nodes[node].form
    found = attributes.read_attributes(
        store.bytes_of(node), attributes_start(store, node), store.end_of(node), form
    )
    if form != forms.ATTRIBUTE or not store.nodes[node].flags & flags.FOREIGN:
        return found
    spellings = attribute_spellings(store, node)
    return {spellings.get(name, name): value for name, value in found.items()}


def attribute_spellings(store: Store, node: int) -> dict[str, str]:
    """Return the case that a parsed SVG or MathML element gives to its attributes' names."""
    return names.SVG_ATTRIBUTES if store.nodes[node].flags & flags.SVG else names.MATHML_ATTRIBUTES


def attribute_of(store: Store, node: int, name: str) -> str | None:
    """Return one attribute's value without reading the others, where its name allows."""
    form = store.nodes[node].form
    is_respelt = store.nodes[node].flags & (flags.SVG | flags.MATHML)
    if is_respelt or not memory.is_ascii(name):
        return attributes_of(store, node).get(name)
    data = store.bytes_of(node)
    scanner = AttributeScanner.__new__(AttributeScanner)
    start = attributes_start(store, node)
    letters = memory.ascii_pointer(name)
    folds = form == forms.ATTRIBUTE
    if scanner.find_letters(data, start, store.end_of(node), letters, len(name), folds):
        return scanner.value(data, form)
    return None


def data_of(store: Store, node: int) -> str:
    start = store.nodes[node].start
    return text.read_text(store.bytes_of(node), start, store.end_of(node), store.nodes[node].form)


def text_of(store: Store, root: int) -> str:
    """Return the DOM's `textContent`, which does not reach into a nested template."""
    node = only = store.nodes[root].first
    while only and not store.nodes[only].next and store.nodes[only].name != tags.TEMPLATE:
        if store.nodes[only].kind == kinds.TEXT:
            return data_of(store, only)
        only = store.nodes[only].first
    out = buffer.with_room(256)
    while node:
        if store.nodes[node].kind in (kinds.TEXT, kinds.CDATA):
            write_data(out, store, node)
        if is_html(store, node, tags.TEMPLATE):
            node = store.after(node, root)
        else:
            node = store.following(node, root)
    return out.to_str()


def write_data(out: Buffer, store: Store, node: int) -> None:
    data = store.bytes_of(node)
    start = store.nodes[node].start
    end = store.end_of(node)
    if start < end and data[start] & 0xC0 == 0x80:
        # It must not complete a broken character at the end of `out`.
        out.write_bytes(data_of(store, node).encode())
    elif text.is_plain(data, start, end, store.nodes[node].form):
        out.write(data, start, end)
    else:
        text.write_text(out, data, start, end, store.nodes[node].form)


def set_data(store: Store, node: int, data: str) -> None:
    encoded = buffer.encode(data)
    store.set_span(node, memory.pointer(encoded), 0, len(encoded), forms.LITERAL)


def trim(store: Store, node: int) -> None:
    """Take ASCII white space off both ends of a node's data."""
    start = store.nodes[node].start
    if not text.is_plain(store.bytes_of(node), start, store.end_of(node), store.nodes[node].form):
        store.make_literal(node)
    store.own_span(node)
    data = store.bytes_of(node)
    end = store.end_of(node)
    start = text.skip_space(data, store.nodes[node].start, end, forms.LITERAL)
    while end > start and data[end - 1] in b" \n\t\r\f":
        end -= 1
    store.narrow_span(node, start, end)


def is_blank(store: Store, node: int) -> bool:
    data = store.bytes_of(node)
    end = store.end_of(node)
    form = store.nodes[node].form
    at = text.skip_space(data, store.nodes[node].start, end, form)
    return at == end or (form & forms.DROP_NUL != 0 and text.is_blank(data, at, end, form))


def set_tag(store: Store, node: int, name: str, values: Mapping[str, str]) -> None:
    """Give an element a name and attributes, all of which must be valid in a tag."""
    if store.nodes[node].flags & flags.XML:
        set_xml_tag(store, node, namespace_of(store, node), name, values)
    else:
        store.nodes[node].name = names.IDS.get(names.ascii_lower(name), 0)
        _write_tag(store, node, name + _attribute_syntax(values))


def set_xml_tag(
    store: Store, node: int, namespace: str, name: str, values: Mapping[str, str]
) -> None:
    """As `set_tag`, making the element an XML one."""
    store.nodes[node].name = names.IDS.get(name, 0) if namespace == names.HTML_NAMESPACE else 0
    store.nodes[node].flags &= ~(flags.FOREIGN | flags.UNQUALIFIED)
    store.nodes[node].flags |= flags.XML
    _write_tag(store, node, f"{namespace}\0{name}{_attribute_syntax(values)}")


def _write_tag(store: Store, node: int, tag: str) -> None:
    encoded = buffer.encode(tag)
    store.set_span(node, memory.pointer(encoded), 0, len(encoded), forms.WRITTEN_ATTRIBUTE)


def add_attributes(store: Store, node: int, values: Mapping[str, str]) -> None:
    """Append attributes; where the element has one of the name already, that one still counts."""
    if store.nodes[node].form == forms.ATTRIBUTE:
        set_tag(store, node, name_of(store, node), attributes_of(store, node))
    encoded = buffer.encode(_attribute_syntax(values))
    store.extend_span(node, memory.pointer(encoded), 0, len(encoded))


def _attribute_syntax(values: Mapping[str, str]) -> str:
    parts = []
    for name, value in values.items():
        escaped = value.replace("&", "&amp;").replace('"', "&quot;")
        parts.append(f' {name}="{escaped}"')
    return "".join(parts)


def instruction_of(store: Store, node: int) -> tuple[str, str]:
    """Return a processing instruction's target and data."""
    source = data_of(store, node)
    at = 0
    while at < len(source) and source[at] not in " \n\t\r\f?":
        at += 1
    if store.nodes[node].flags & flags.EDITED:
        return source[:at], source[at + 1 :]
    return source[:at], source[at:].lstrip(" \n\t\r\f")


def doctype_of(store: Store, node: int) -> list[str]:
    """Return a doctype's name, public identifier and system identifier."""
    return data_of(store, node).split("\0")


def set_doctype(store: Store, node: int, name: str, public_id: str, system_id: str) -> None:
    set_data(store, node, f"{name}\0{public_id}\0{system_id}")


_DESCRIPTIONS = {
    kinds.DOCUMENT: "the document",
    kinds.TEXT: "a text",
    kinds.COMMENT: "a comment",
    kinds.CDATA: "a CDATA section",
    kinds.PROCESSING_INSTRUCTION: "a processing instruction",
    kinds.DOCTYPE: "the doctype",
}


def describe(store: Store, node: int) -> str:
    """Name a node and its place, for an error message."""
    kind = store.nodes[node].kind
    what = f"<{name_of(store, node)[:80]}>" if kind == kinds.ELEMENT else _DESCRIPTIONS[kind]
    line = store.line_of(node)
    return f"{what} at line {line}" if line and kind != kinds.DOCUMENT else what

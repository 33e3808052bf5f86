"""Resolves prefixes to namespaces within a tree. The default namespace has the prefix ""."""

from streamx.core.base import memory
from streamx.core.records import content, flags, kinds, lineage
from streamx.core.records.arena import Arena
from streamx.core.syntax.attributes import AttributeScanner

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"
UNDECLARED_NAMESPACE = "urn:undeclared:"  # Followed by a prefix that the document did not declare.


def prefix_of(arena: Arena, node: int) -> str:
    """Return an XML element's prefix. In HTML a colon is part of the name."""
    if not arena.nodes[node].flags & flags.XML:
        return ""
    return content.name_of(arena, node).rpartition(":")[0]


def declared_in(values: dict[str, str]) -> dict[str, str]:
    """Return the namespaces that these attributes declare, by prefix."""
    return {name[6:]: uri for name, uri in values.items() if is_declaration(name)}


def is_declaration(name: str) -> bool:
    return name == "xmlns" or (name.startswith("xmlns:") and len(name) > 6)


def declaration_for(prefix: str) -> str:
    return f"xmlns:{prefix}" if prefix else "xmlns"


def bound_by(arena: Arena, node: int) -> dict[str, str]:
    """Return the prefixes that an element binds, by its attributes and by its own name."""
    bits = arena.nodes[node].flags
    bound = declared_in(content.attributes_of(arena, node)) if bits & flags.XML else {}
    if not bits & flags.UNQUALIFIED:
        bound[prefix_of(arena, node)] = content.namespace_of(arena, node)
    return bound


def in_force(arena: Arena, node: int) -> dict[str, str]:
    """Return the prefixes bound inside `node`. A detached tree may have no default namespace."""
    bound = {"xml": XML_NAMESPACE}
    while arena.nodes[node].kind == kinds.ELEMENT:
        bound = bound_by(arena, node) | bound
        node = lineage.parent_of(arena, node)
    if node:
        bound.setdefault("", "")
    return bound


def look_up(arena: Arena, node: int, prefix: str) -> str | None:
    """Return one entry of `in_force`, looking no further up than it takes."""
    while arena.nodes[node].kind == kinds.ELEMENT:
        namespace = bound_by(arena, node).get(prefix)
        if namespace is not None:
            return namespace
        node = lineage.parent_of(arena, node)
    return XML_NAMESPACE if prefix == "xml" else "" if node and not prefix else None


def borrowed_declarations(arena: Arena, root: int) -> dict[str, str]:
    """Return the ancestors' declarations of the prefixes that the subtree's attributes use."""
    if not arena.nodes[root].flags & flags.XML:
        return {}
    prefixes = set()
    scanner = AttributeScanner()
    node = root
    while node:
        if arena.nodes[node].flags & flags.XML:
            data = arena.bytes_of(node)
            scanner.position = content.attributes_start(arena, node)
            while scanner.next(data, arena.end_of(node)):
                colon = memory.find_byte(data, ord(":"), scanner.name_start, scanner.name_end)
                if scanner.name_start < colon < scanner.name_end:
                    prefixes.add(memory.to_str(data, scanner.name_start, colon))
        node = arena.following(node, root)
    borrowed = {}
    for prefix in sorted(prefixes - {"xml", "xmlns"} - bound_by(arena, root).keys()):
        namespace = look_up(arena, root, prefix)
        if namespace:
            borrowed[declaration_for(prefix)] = namespace
    return borrowed


def is_plain_element(arena: Arena, node: int) -> bool:
    """Whether it is an element with no prefixes to hand down."""
    if not arena.nodes[node].flags & flags.XML:
        return arena.nodes[node].kind == kinds.ELEMENT
    return not declared_in(content.attributes_of(arena, node)).keys() - {""}


def hand_down(arena: Arena, node: int, heir: int) -> bool:
    """Copy the declarations of `node` to its replacement `heir`. Return whether it had any."""
    if not arena.nodes[node].flags & arena.nodes[heir].flags & flags.XML:
        return False
    values = content.attributes_of(arena, node)
    declarations = {name: values[name] for name in values if name.startswith("xmlns:")}
    if declarations:
        for name in content.attributes_of(arena, heir):
            declarations.pop(name, None)
        content.add_attributes(arena, heir, declarations)
    return bool(declarations)


def adopt(arena: Arena, root: int) -> None:
    """Turn the elements that a user created into XML elements, once they are inserted in XML."""
    node = root
    while node:
        bits = arena.nodes[node].flags
        is_made = arena.nodes[node].kind == kinds.ELEMENT and not arena.line_of(node)
        if is_made and not bits & flags.XML:
            goes_on = _adopt_element(arena, node)
        else:  # Under a name with no prefix, the default namespace was known all along.
            goes_on = is_made and bits & flags.EDITED != 0 and prefix_of(arena, node) != ""
        node = arena.following(node, root) if goes_on else arena.after(node, root)


def _adopt_element(arena: Arena, node: int) -> bool:
    """Return False if the namespace is not known until the tree is inserted somewhere."""
    name = content.name_of(arena, node)
    values = content.attributes_of(arena, node)
    namespace: str | None = content.namespace_of(arena, node)
    if arena.nodes[node].flags & flags.UNQUALIFIED:
        prefix = name.rpartition(":")[0]
        namespace = declared_in(values).get(prefix)
        if namespace is None:
            namespace = look_up(arena, arena.nodes[node].parent, prefix)
    if namespace is not None:
        content.set_xml_tag(arena, node, namespace, name, values)
    return namespace is not None

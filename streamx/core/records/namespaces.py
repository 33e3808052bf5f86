"""Which namespace a prefix stands for at a place in a tree. The default one's prefix is ""."""

from streamx.core.base import memory
from streamx.core.records import content, flags, kinds, lineage
from streamx.core.records.store import Store
from streamx.core.syntax.attributes import AttributeScanner

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"


def prefix_of(store: Store, node: int) -> str:
    """Only an XML element has one: in HTML a colon is part of the name."""
    if not store.nodes[node].flags & flags.XML:
        return ""
    return content.name_of(store, node).rpartition(":")[0]


def declared_in(values: dict[str, str]) -> dict[str, str]:
    """Return the namespaces that these attributes declare, by prefix."""
    return {name[6:]: uri for name, uri in values.items() if is_declaration(name)}


def is_declaration(name: str) -> bool:
    return name == "xmlns" or (name.startswith("xmlns:") and len(name) > 6)


def declaration_for(prefix: str) -> str:
    return f"xmlns:{prefix}" if prefix else "xmlns"


def bound_by(store: Store, node: int) -> dict[str, str]:
    """Return the prefixes that an element binds, by its attributes and by its own name."""
    bits = store.nodes[node].flags
    bound = declared_in(content.attributes_of(store, node)) if bits & flags.XML else {}
    if not bits & flags.UNQUALIFIED:
        bound[prefix_of(store, node)] = content.namespace_of(store, node)
    return bound


def in_force(store: Store, node: int) -> dict[str, str]:
    """Return the prefixes bound inside `node`. A detached tree may have no default namespace."""
    bound = {"xml": XML_NAMESPACE}
    while store.nodes[node].kind == kinds.ELEMENT:
        bound = bound_by(store, node) | bound
        node = lineage.parent_of(store, node)
    if node:
        bound.setdefault("", "")
    return bound


def look_up(store: Store, node: int, prefix: str) -> str | None:
    """Return one entry of `in_force`, looking no further up than it takes."""
    while store.nodes[node].kind == kinds.ELEMENT:
        namespace = bound_by(store, node).get(prefix)
        if namespace is not None:
            return namespace
        node = lineage.parent_of(store, node)
    return XML_NAMESPACE if prefix == "xml" else "" if node and not prefix else None


def borrowed_declarations(store: Store, root: int) -> dict[str, str]:
    """Return the ancestors' declarations of the prefixes that the subtree's attributes use."""
    if not store.nodes[root].flags & flags.XML:
        return {}
    prefixes = set()
    scanner = AttributeScanner()
    node = root
    while node:
        if store.nodes[node].flags & flags.XML:
            data = store.bytes_of(node)
            scanner.position = content.attributes_start(store, node)
            while scanner.next(data, store.end_of(node)):
                colon = memory.find_byte(data, ord(":"), scanner.name_start, scanner.name_end)
                if scanner.name_start < colon < scanner.name_end:
                    prefixes.add(memory.to_str(data, scanner.name_start, colon))
        node = store.following(node, root)
    borrowed = {}
    for prefix in sorted(prefixes - {"xml", "xmlns"} - bound_by(store, root).keys()):
        namespace = look_up(store, root, prefix)
        if namespace:
            borrowed[declaration_for(prefix)] = namespace
    return borrowed


def is_plain_element(store: Store, node: int) -> bool:
    """Whether it is an element with no prefixes to hand down."""
    if not store.nodes[node].flags & flags.XML:
        return store.nodes[node].kind == kinds.ELEMENT
    return not declared_in(content.attributes_of(store, node)).keys() - {""}


def hand_down(store: Store, node: int, heir: int) -> bool:
    """Give `heir` the prefixes that `node` declares, as `node` is going. Return whether any."""
    if not store.nodes[node].flags & store.nodes[heir].flags & flags.XML:
        return False
    values = content.attributes_of(store, node)
    declarations = {name: values[name] for name in values if name.startswith("xmlns:")}
    if declarations:
        for name in content.attributes_of(store, heir):
            declarations.pop(name, None)
        content.add_attributes(store, heir, declarations)
    return bool(declarations)


def adopt(store: Store, root: int) -> None:
    """Turn the elements that a user made into XML ones, now that they stand in XML."""
    node = root
    while node:
        bits = store.nodes[node].flags
        is_made = store.nodes[node].kind == kinds.ELEMENT and not store.line_of(node)
        if is_made and not bits & flags.XML:
            goes_on = _adopt_element(store, node)
        else:  # Under a name with no prefix, the default namespace was known all along.
            goes_on = is_made and bits & flags.EDITED != 0 and prefix_of(store, node) != ""
        node = store.following(node, root) if goes_on else store.after(node, root)


def _adopt_element(store: Store, node: int) -> bool:
    """Return False if the namespace is not known until the tree has been put somewhere."""
    name = content.name_of(store, node)
    values = content.attributes_of(store, node)
    namespace: str | None = content.namespace_of(store, node)
    if store.nodes[node].flags & flags.UNQUALIFIED:
        prefix = name.rpartition(":")[0]
        namespace = declared_in(values).get(prefix)
        if namespace is None:
            namespace = look_up(store, store.nodes[node].parent, prefix)
    if namespace is not None:
        content.set_xml_tag(store, node, namespace, name, values)
    return namespace is not None

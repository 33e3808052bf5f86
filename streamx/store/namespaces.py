"""Which namespace a prefix stands for at a place in a tree. The default one's prefix is ""."""

from streamx.store import content, flags, kinds, lineage
from streamx.store.store import Store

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

"""A subtree as plain Python values."""

from typing import Any

from streamx.core.records import content, kinds
from streamx.core.records.store import Store

_TYPES_WITH_DATA = {kinds.TEXT: "text", kinds.COMMENT: "comment", kinds.CDATA: "cdata"}


def dict_of(store: Store, root: int) -> dict[str, Any]:
    top = _fields(store, root)
    pending = [(root, top)] if store.nodes[root].first else []
    while pending:
        parent, fields = pending.pop()
        children = fields["children"]
        node = store.nodes[parent].first
        while node:
            child = _fields(store, node)
            children.append(child)
            if store.nodes[node].first:
                pending.append((node, child))
            node = store.nodes[node].next
    return top


def _fields(store: Store, node: int) -> dict[str, Any]:
    kind = store.nodes[node].kind
    if kind == kinds.ELEMENT:
        return {
            "type": "element",
            "name": content.name_of(store, node),
            "namespace": content.namespace_of(store, node),
            "attrs": content.attributes_of(store, node),
            "children": [],
        }
    if kind == kinds.DOCUMENT:
        return {"type": "document", "children": []}
    if kind == kinds.DOCTYPE:
        name, public_id, system_id = content.doctype_of(store, node)
        return {"type": "doctype", "name": name, "public_id": public_id, "system_id": system_id}
    if kind == kinds.PROCESSING_INSTRUCTION:
        target, data = content.instruction_of(store, node)
        return {"type": "processing-instruction", "target": target, "data": data}
    return {"type": _TYPES_WITH_DATA[kind], "data": content.data_of(store, node)}

"""A subtree as plain Python values."""

from typing import Any

from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena

_TYPES_WITH_DATA = {kinds.TEXT: "text", kinds.COMMENT: "comment", kinds.CDATA: "cdata"}


def dict_of(arena: Arena, root: int) -> dict[str, Any]:
    top = _fields(arena, root)
    pending = [(root, top)] if arena.nodes[root].first else []
    while pending:
        parent, fields = pending.pop()
        children = fields["children"]
        node = arena.nodes[parent].first
        while node:
            child = _fields(arena, node)
            children.append(child)
            if arena.nodes[node].first:
                pending.append((node, child))
            node = arena.nodes[node].next
    return top


def _fields(arena: Arena, node: int) -> dict[str, Any]:
    kind = arena.nodes[node].kind
    if kind == kinds.ELEMENT:
        return {
            "type": "element",
            "name": content.name_of(arena, node),
            "namespace": content.namespace_of(arena, node),
            "attrs": content.attributes_of(arena, node),
            "children": [],
        }
    if kind == kinds.DOCUMENT:
        return {"type": "document", "children": []}
    if kind == kinds.DOCTYPE:
        name, public_id, system_id = content.doctype_of(arena, node)
        return {"type": "doctype", "name": name, "public_id": public_id, "system_id": system_id}
    if kind == kinds.PROCESSING_INSTRUCTION:
        target, data = content.instruction_of(arena, node)
        return {"type": "processing-instruction", "target": target, "data": data}
    return {"type": _TYPES_WITH_DATA[kind], "data": content.data_of(arena, node)}

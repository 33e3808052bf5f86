"""Calling the handlers of `sax`, which get plain values."""

from streamx.core.dispatch.caller import Caller
from streamx.core.dispatch.program import Step
from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena


def fire(caller: Caller, arena: Arena, node: int, steps: tuple[Step, ...], is_end: bool) -> None:
    kind = arena.nodes[node].kind
    for step in steps:
        if is_end:
            caller.call(step, node, content.name_of(arena, node), None, None)
        elif kind == kinds.ELEMENT:
            name = content.name_of(arena, node)
            caller.call(step, node, name, content.attributes_of(arena, node), None)
        elif kind == kinds.PROCESSING_INSTRUCTION:
            target, data = content.instruction_of(arena, node)
            caller.call(step, node, target, data, None)
        elif kind == kinds.DOCTYPE:
            name, public_id, system_id = content.doctype_of(arena, node)
            caller.call(step, node, name, public_id, system_id)
        else:
            caller.call(step, node, content.data_of(arena, node), None, None)
        if caller.stopped:
            return

"""Calling the handlers of `sax`, which get plain values."""

from streamx.dispatch.caller import Caller
from streamx.dispatch.program import Step
from streamx.store import content, kinds
from streamx.store.store import Store


def fire(caller: Caller, store: Store, node: int, steps: tuple[Step, ...], is_end: bool) -> None:
    kind = store.nodes[node].kind
    for step in steps:
        function = caller.begin(step, node)
        if is_end:
            result = function(content.name_of(store, node))
        elif kind == kinds.ELEMENT:
            result = function(content.name_of(store, node), content.attributes_of(store, node))
        elif kind == kinds.PROCESSING_INSTRUCTION:
            result = function(*content.instruction_of(store, node))
        elif kind == kinds.DOCTYPE:
            result = function(*content.doctype_of(store, node))
        else:
            result = function(content.data_of(store, node))
        if caller.end(step, result):
            return

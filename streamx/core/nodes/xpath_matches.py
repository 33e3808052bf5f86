"""XPath results that say which element each attribute belongs to, as the command needs."""

from typing import Any

from streamx.core.base import lock
from streamx.core.nodes.node import Document, view_of
from streamx.core.xpath.compiler import compile_as_written


def xpath_matches(document: Document, expression: str) -> Any:
    """Return what `Query.evaluate_inside` does, with nodes in place of records."""
    query = compile_as_written(expression)
    with lock.HELD:
        arena = document._arena
        result = query.evaluate_inside(arena, document._index)
        if not isinstance(result, list):
            return result
        return [(view_of(arena, node), attribute, text) for node, attribute, text in result]

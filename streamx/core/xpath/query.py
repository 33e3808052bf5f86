"""A compiled expression, and the conversion of its variables and results."""

from typing import Any

from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena, View
from streamx.core.xpath import codes, data_model
from streamx.core.xpath.expressions import Context, Expression


class Query:
    """Its methods need the lock. They return a bool, a float, a str, or a list for a node-set."""

    def __init__(self, text: str, expression: Expression) -> None:
        self._text = text
        self._expression = expression
        self.kind = expression.kind
        self.may_select_elements = expression.may_select_elements()

    def evaluate(self, arena: Arena, node: int, variables: dict[str, Any]) -> Any:
        """In a list, an attribute or a text is a str, and a namespace is its prefix and URI.

        Any other node is the index of its record.
        """
        context = self._context(arena, node)
        for name, value in variables.items():
            is_nodes = isinstance(value, (View, list, tuple))
            context.variables[name] = _items_of(context, name, value) if is_nodes else value
        item = data_model.item_for(arena, node)
        if self.kind != codes.NODES:
            return self._scalar(context, item)
        tree = context.tree
        found: list[Any] = []
        for at in range(self._expression.count(context, item)):
            item = context.stack.items[at]
            node = data_model.node_of(item) or tree.top
            part = data_model.part_of(item)
            if 0 < part < codes.FIRST_ATTRIBUTE:
                found.append((tree.name(item) or None, tree.string_value(item)))
            elif part or data_model.is_text(arena, node):
                found.append(tree.string_value(item))
            else:
                found.append(node)
        return found

    def evaluate_inside(self, arena: Arena, node: int) -> Any:
        """Evaluate at `node`, with `/` just above it unless it is the document.

        A list has three things for each node: its record, its name if it is an attribute or else
        "", and its text, which is None for an element or a document.
        """
        context = self._context(arena, node)
        tree = context.tree
        tree.confine()
        if self.kind != codes.NODES:
            return self._scalar(context, data_model.item_of(node))
        found = []
        for at in range(self._expression.count(context, data_model.item_of(node))):
            item = context.stack.items[at]
            node = data_model.node_of(item) or tree.top
            part = data_model.part_of(item)
            is_parent = not part and arena.nodes[node].kind in (kinds.ELEMENT, kinds.DOCUMENT)
            name = tree.name(item) if part >= codes.FIRST_ATTRIBUTE else ""
            found.append((node, name, None if is_parent else tree.string_value(item)))
        return found

    def _context(self, arena: Arena, node: int) -> Context:
        context = Context.__new__(Context)
        context.set_up(arena, node, self._text)
        return context

    def _scalar(self, context: Context, item: int) -> Any:
        if self.kind == codes.STRING:
            return self._expression.string(context, item)
        if self.kind == codes.NUMBER:
            return float(self._expression.number(context, item))
        return self._expression.boolean(context, item)


def _items_of(context: Context, name: str, nodes: Any) -> list[int]:
    """Return a variable's nodes as a node-set."""
    arena = context.tree.arena
    top = data_model.kept_top(arena, context.tree.origin)
    for view in [nodes] if isinstance(nodes, View) else nodes:
        view._check_initialised()
        if view._arena is not arena or not (
            context.stack.is_inside(top, view._index)
            if arena.nodes[view._index].flags & flags.PARTIAL
            else data_model.kept_top(arena, view._index) == top
        ):
            raise ValueError(
                f"${name} holds a node of another tree. Pass nodes of the tree that is searched, "
                "or the node's text."
            )
        context.stack.push(data_model.item_for(arena, view._index))
    context.stack.sort(0)
    items = [context.stack.items[at] for at in range(context.stack.size)]
    context.stack.size = 0
    return items

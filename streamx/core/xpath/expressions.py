"""What every expression has, and the simplest ones. An expression never changes once it is built.

Types are known when an expression is compiled. Each class implements the method for its own type,
and inherits the conversions to the others.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from streamx.core.records.arena import Arena
from streamx.core.xpath import codes, scalars
from streamx.core.xpath.data_model import Tree
from streamx.core.xpath.node_sets import NodeStack


class Context:
    """The state of one evaluation. The context node is not here: it is passed as `item`."""

    def set_up(self, arena: Arena, origin: int, expression: str) -> None:
        self.tree = Tree.__new__(Tree)
        self.tree.set_up(arena, origin, expression)
        self.stack = NodeStack.__new__(NodeStack)
        self.stack.set_up(arena)
        self.position = self.size = 1
        self.searched = 0  # Nodes that searches for a first descendant have passed.
        self.variables: dict[str, Any] = {}
        self._memos: dict[object, dict[Any, Any]] = {}

    def memo_of(self, owner: object) -> dict[Any, Any]:
        """Return a dict in which `owner` can keep results until the evaluation ends."""
        memo = self._memos.get(owner)
        if memo is None:
            memo = self._memos[owner] = {}
        return memo


class Expression:
    def __init__(self, kind: int, operands: Sequence[Expression] = (), reads: int = 0) -> None:
        self.kind = kind
        self.reads = reads
        self.height = 1  # Evaluation recurses this deep.
        for operand in operands:
            self.reads |= operand.reads
            self.height = max(self.height, operand.height + 1)

    def may_select_elements(self) -> bool:
        return self.kind == codes.NODES

    def push(self, context: Context, item: int) -> None:
        """Put the node-set on the stack, in document order and without duplicates."""
        raise NotImplementedError

    def boolean(self, context: Context, item: int) -> bool:
        if self.kind == codes.STRING:
            return len(self.string(context, item)) > 0
        if self.kind == codes.NUMBER:
            number = self.number(context, item)
            return number > 0 or number < 0
        return self.count(context, item) > 0

    def number(self, context: Context, item: int) -> float:
        if self.kind == codes.BOOLEAN:
            return 1.0 if self.boolean(context, item) else 0.0
        return scalars.to_number(self.string(context, item))

    def string(self, context: Context, item: int) -> str:
        if self.kind == codes.BOOLEAN:
            return scalars.as_text(self.boolean(context, item))
        if self.kind == codes.NUMBER:
            return scalars.to_string(self.number(context, item))
        start = context.stack.size
        if not self.count(context, item):
            return ""
        return context.tree.string_value(context.stack.items[start])

    def count(self, context: Context, item: int) -> int:
        """Return the node-set's size. Until the next push, its items lie just above the stack."""
        start = context.stack.size
        self.push(context, item)
        count = context.stack.size - start
        context.stack.size = start
        return count

    def strings(self, context: Context, item: int) -> list[str]:
        """Return the string-value of each node."""
        start = context.stack.size
        strings = []
        for at in range(start, start + self.count(context, item)):
            strings.append(context.tree.string_value(context.stack.items[at]))
        return strings

    def distinct_strings(self, context: Context, item: int) -> set[str]:
        return set(self.strings(context, item))


class StringLiteral(Expression):
    def __init__(self, value: str) -> None:
        Expression.__init__(self, codes.STRING)
        self.value = value

    def string(self, context: Context, item: int) -> str:
        return self.value


class NumberLiteral(Expression):
    def __init__(self, value: float) -> None:
        Expression.__init__(self, codes.NUMBER)
        self.value = value

    def number(self, context: Context, item: int) -> float:
        return self.value


class ContextItem(Expression):
    def __init__(self) -> None:
        Expression.__init__(self, codes.NODES, (), codes.READS_ITEM)

    def push(self, context: Context, item: int) -> None:
        context.stack.push(item)


class Root(Expression):
    def __init__(self) -> None:
        Expression.__init__(self, codes.NODES, (), codes.READS_TREE)

    def push(self, context: Context, item: int) -> None:
        context.stack.push(context.tree.root())


class Variable(Expression):
    def __init__(self, name: str, kind: int) -> None:
        Expression.__init__(self, kind)
        self._name = name

    def push(self, context: Context, item: int) -> None:
        for member in context.variables[self._name]:
            context.stack.push(member)

    def boolean(self, context: Context, item: int) -> bool:
        if self.kind == codes.BOOLEAN:
            return bool(context.variables[self._name])
        return Expression.boolean(self, context, item)

    def number(self, context: Context, item: int) -> float:
        if self.kind == codes.NUMBER:
            return float(context.variables[self._name])
        return Expression.number(self, context, item)

    def string(self, context: Context, item: int) -> str:
        if self.kind == codes.STRING:
            return str(context.variables[self._name])
        return Expression.string(self, context, item)


class Invariant(Expression):
    """A part of a predicate that is the same for every node, and so is evaluated only once."""

    def __init__(self, inner: Expression) -> None:
        Expression.__init__(self, inner.kind, [inner])
        self._inner = inner

    def push(self, context: Context, item: int) -> None:
        memo = context.memo_of(self)
        if "items" not in memo:
            start = context.stack.size
            end = start + self._inner.count(context, item)
            memo["items"] = [context.stack.items[at] for at in range(start, end)]
        for member in memo["items"]:
            context.stack.push(member)

    def boolean(self, context: Context, item: int) -> bool:
        memo = context.memo_of(self)
        if "boolean" not in memo:
            memo["boolean"] = self._inner.boolean(context, item)
        return bool(memo["boolean"])

    def number(self, context: Context, item: int) -> float:
        memo = context.memo_of(self)
        if "number" not in memo:
            memo["number"] = self._inner.number(context, item)
        return float(memo["number"])

    def string(self, context: Context, item: int) -> str:
        memo = context.memo_of(self)
        if "string" not in memo:
            memo["string"] = self._inner.string(context, item)
        return str(memo["string"])

    def distinct_strings(self, context: Context, item: int) -> set[str]:
        memo = context.memo_of(self)
        if "strings" not in memo:
            memo["strings"] = self._inner.distinct_strings(context, item)
        strings: set[str] = memo["strings"]
        return strings

"""XPath's functions, with parsel's `has-class` and EXSLT's `re:test`."""

import math
import re

from streamx.core.base.errors import SelectorError
from streamx.core.records import content, kinds
from streamx.core.xpath import codes, data_model, scalars
from streamx.core.xpath.expressions import Context, Expression

_ABSENT = Expression(codes.STRING)  # In the place of an argument that a call does not have.


class Call(Expression):
    """A call with valid arguments. `position` is its offset in the expression."""

    def __init__(
        self, function: int, kind: int, arguments: list[Expression], reads: int, position: int
    ) -> None:
        Expression.__init__(self, kind, arguments, reads)
        self.function = function
        self._arguments = arguments
        self._position = position
        self._first, self._second, self._third = [*arguments, _ABSENT, _ABSENT, _ABSENT][:3]

    def boolean(self, context: Context, item: int) -> bool:
        if self.kind != codes.BOOLEAN:
            return Expression.boolean(self, context, item)
        if self.function in (codes.TRUE, codes.FALSE):
            return self.function == codes.TRUE
        if self.function in (codes.CONVERT, codes.NOT):
            return self._first.boolean(context, item) == (self.function == codes.CONVERT)
        text = self._first.string(context, item)
        if self.function == codes.CONTAINS:
            return self._second.string(context, item) in text
        if self.function == codes.STARTS_WITH:
            return text.startswith(self._second.string(context, item))
        if self.function == codes.LANG:
            return _has_language(context, data_model.node_of(item), text)
        if self.function == codes.REGEX_TEST:
            return self._matches_pattern(context, item, text)
        for at in range(1, len(self._arguments)):  # `has-class`, whose first argument is `@class`.
            name = self._arguments[at]
            if not scalars.has_word(text, name.string(context, item)):
                return False
        return True

    def _matches_pattern(self, context: Context, item: int, text: str) -> bool:
        flags = self._third.string(context, item) if len(self._arguments) == 3 else ""
        key = (self._second.string(context, item), flags)
        memo = context.memo_of(self)
        search = memo.get(key)
        if search is None:
            pattern = compile_pattern(key[0], flags, context.tree.expression, self._position)
            search = memo[key] = pattern.search
        return search(text) is not None

    def number(self, context: Context, item: int) -> float:
        if self.kind != codes.NUMBER:
            return Expression.number(self, context, item)
        if self.function == codes.POSITION:
            return context.position
        if self.function == codes.LAST:
            return context.size
        if self.function == codes.COUNT:
            return self._first.count(context, item)
        if self.function == codes.STRING_LENGTH:
            return len(self._first.string(context, item))
        if self.function == codes.SUM:
            total = 0.0
            for text in self._first.strings(context, item):
                total += scalars.to_number(text)
            return total
        number = self._first.number(context, item)
        if self.function == codes.FLOOR:
            return scalars.floor(number)
        if self.function == codes.CEILING:
            return -scalars.floor(-number)
        return scalars.rounded(number) if self.function == codes.ROUND else number

    def string(self, context: Context, item: int) -> str:
        if self.kind != codes.STRING:
            return Expression.string(self, context, item)
        if self.function in (codes.NAME, codes.LOCAL_NAME, codes.NAMESPACE_URI):
            return self._name(context, item)
        if self.function == codes.CONCAT:
            texts = []
            for argument in self._arguments:
                texts.append(argument.string(context, item))
            return "".join(texts)
        text = self._first.string(context, item)
        if self.function == codes.CONVERT:
            return text
        if self.function == codes.NORMALIZE_SPACE:
            return scalars.normalize_space(text)
        if self.function == codes.SUBSTRING:
            first = scalars.rounded(self._second.number(context, item))
            if len(self._arguments) == 2:
                return scalars.substring(text, first, math.inf)
            length = scalars.rounded(self._third.number(context, item))
            return scalars.substring(text, first, first + length)
        other = self._second.string(context, item)
        if self.function == codes.TRANSLATE:
            return self._translate(context, text, other, self._third.string(context, item))
        at = text.find(other)
        if at < 0:
            return ""
        return text[:at] if self.function == codes.SUBSTRING_BEFORE else text[at + len(other) :]

    def _translate(self, context: Context, text: str, old: str, new: str) -> str:
        memo = context.memo_of(self)
        if (old, new) not in memo:
            memo.clear()
            memo[old, new] = scalars.translation(old, new)
        return text.translate(memo[old, new])

    def _name(self, context: Context, item: int) -> str:
        start = context.stack.size
        if not self._first.count(context, item):
            return ""
        item = context.stack.items[start]
        if self.function == codes.NAME:
            return context.tree.name(item)
        if self.function == codes.LOCAL_NAME:
            return context.tree.local_name(item)
        return context.tree.namespace_uri(item)

    def push(self, context: Context, item: int) -> None:
        """`id` is the only function that returns nodes."""
        if self._first.kind == codes.NODES:
            text = " ".join(self._first.strings(context, item))
        else:
            text = self._first.string(context, item)
        memo = context.memo_of(self)
        if not memo:
            memo["elements"] = _elements_by_id(context)
        start = context.stack.size
        for name in scalars.normalize_space(text).split(" "):
            if name in memo["elements"]:
                context.stack.push(data_model.item_of(memo["elements"][name]))
        context.stack.sort(start)


def compile_pattern(pattern: str, flags: str, expression: str, position: int) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE if "i" in flags else 0)
    except (re.error, OverflowError, RecursionError) as error:
        problem = f"{pattern!r} is not a valid regular expression: {error}"
        raise SelectorError(expression, position, problem) from None


def _elements_by_id(context: Context) -> dict[str, int]:
    tree = context.tree
    elements: dict[str, int] = {}
    node = tree.first_child(tree.top) if tree.root() else tree.top
    while node:
        if tree.arena.nodes[node].kind == kinds.ELEMENT:
            for name in ("id", "xml:id"):
                value = content.attribute_of(tree.arena, node, name)
                if value:
                    elements.setdefault(value, node)
        node = tree.arena.following(node, tree.top)
    return elements


def _has_language(context: Context, node: int, wanted: str) -> bool:
    arena = context.tree.arena
    while node:
        if arena.nodes[node].kind == kinds.ELEMENT:
            context.tree.complete_attributes(node, "xml:lang")
            language = content.attribute_of(arena, node, "xml:lang")
            if language is not None:
                return f"{language}-".lower().startswith(f"{wanted}-".lower())
        node = context.tree.parent(node)
    return False

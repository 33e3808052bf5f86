"""The operators: logic, comparison, arithmetic and union."""

import math

from streamx.core.xpath import codes, scalars
from streamx.core.xpath.expressions import Context, Expression

_MIRRORED = {
    codes.LESS: codes.GREATER,
    codes.LESS_OR_EQUAL: codes.GREATER_OR_EQUAL,
    codes.GREATER: codes.LESS,
    codes.GREATER_OR_EQUAL: codes.LESS_OR_EQUAL,
}


class Logical(Expression):
    """A chain of `or`, or of `and`."""

    def __init__(self, operator: int, operands: list[Expression]) -> None:
        Expression.__init__(self, codes.BOOLEAN, operands)
        self._deciding = operator == codes.OR  # The value of an operand that ends the chain.
        self._operands = operands

    def boolean(self, context: Context, item: int) -> bool:
        for operand in self._operands:
            if operand.boolean(context, item) == self._deciding:
                return self._deciding
        return not self._deciding


class Union(Expression):
    def __init__(self, operands: list[Expression]) -> None:
        Expression.__init__(self, codes.NODES, operands)
        self._operands = operands

    def may_select_elements(self) -> bool:
        return True in [operand.may_select_elements() for operand in self._operands]

    def push(self, context: Context, item: int) -> None:
        start = context.stack.size
        for operand in self._operands:
            operand.push(context, item)
        context.stack.sort(start)

    def boolean(self, context: Context, item: int) -> bool:
        for operand in self._operands:  # noqa: SIM110
            if operand.boolean(context, item):
                return True
        return False


class Arithmetic(Expression):
    def __init__(self, operator: int, left: Expression, right: Expression) -> None:
        Expression.__init__(self, codes.NUMBER, [left, right])
        self._operator = operator
        self._left = left
        self._right = right

    def number(self, context: Context, item: int) -> float:
        left = self._left.number(context, item)
        right = self._right.number(context, item)
        if self._operator == codes.PLUS:
            return left + right
        if self._operator == codes.MINUS:
            return left - right
        if self._operator == codes.TIMES:
            return left * right
        if self._operator == codes.DIV:
            return scalars.divide(left, right)
        return scalars.remainder(left, right)


class Comparison(Expression):
    """https://www.w3.org/TR/1999/REC-xpath-19991116/#booleans"""

    def __init__(self, operator: int, left: Expression, right: Expression) -> None:
        Expression.__init__(self, codes.BOOLEAN, [left, right])
        # A node-set goes on the left. Of two, the one that depends on the context node does.
        if right.kind == codes.NODES and not (
            left.kind == codes.NODES and left.reads & codes.READS_ITEM
        ):
            operator, left, right = _MIRRORED.get(operator, operator), right, left
        self.operator = operator
        self.left = left
        self.right = right
        is_equality = operator in (codes.EQUAL, codes.UNEQUAL)
        if codes.BOOLEAN in (left.kind, right.kind) and (is_equality or left.kind == codes.NODES):
            self._compares = codes.BOOLEAN
        elif not is_equality or codes.NUMBER in (left.kind, right.kind):
            self._compares = codes.NUMBER
        else:
            self._compares = right.kind

    def boolean(self, context: Context, item: int) -> bool:
        if self._compares == codes.BOOLEAN:
            return self._holds(self.left.boolean(context, item), self.right.boolean(context, item))
        if self._compares == codes.NODES:
            return self._compare_sets(context, item)
        if self._compares == codes.NUMBER:
            return self._compare_numbers(context, item)
        wants_equal = self.operator == codes.EQUAL
        text = self.right.string(context, item)
        if self.left.kind != codes.NODES:
            return (self.left.string(context, item) == text) == wants_equal
        start = context.stack.size
        for at in range(start, start + self.left.count(context, item)):
            if (context.tree.string_value(context.stack.items[at]) == text) == wants_equal:
                return True
        return False

    def _compare_sets(self, context: Context, item: int) -> bool:
        others = self.right.distinct_strings(context, item)
        for text in self.left.strings(context, item):
            equal = 1 if text in others else 0
            if equal if self.operator == codes.EQUAL else len(others) > equal:
                return True
        return False

    def _compare_numbers(self, context: Context, item: int) -> bool:
        if self.right.kind == codes.NODES:
            bound = self._easiest_bound(self.right.distinct_strings(context, item))
        else:
            bound = self.right.number(context, item)
        if self.left.kind != codes.NODES:
            return self._holds(self.left.number(context, item), bound)
        for text in self.left.strings(context, item):
            if self._holds(scalars.to_number(text), bound):
                return True
        return False

    def _easiest_bound(self, texts: set[str]) -> float:
        """Return the largest of the numbers for `<` and `<=`, and otherwise the smallest."""
        bound = math.nan
        for text in texts:
            number = scalars.to_number(text)
            if bound != bound or self._holds(bound, number):  # Only NaN differs from itself.
                bound = number
        return bound

    def _holds(self, left: float, right: float) -> bool:
        if self.operator == codes.EQUAL:
            return left == right
        if self.operator == codes.UNEQUAL:
            return left != right
        if self.operator == codes.LESS:
            return left < right
        if self.operator == codes.LESS_OR_EQUAL:
            return left <= right
        if self.operator == codes.GREATER:
            return left > right
        return left >= right

"""The expressions that select nodes by steps and predicates."""

from streamx.core.xpath import axes, codes, data_model
from streamx.core.xpath.axes import Step
from streamx.core.xpath.expressions import Context, Expression
from streamx.core.xpath.node_tests import NodeTest


class Path(Expression):
    """Steps from the nodes of `start`. `probe` is steps that find a node exactly when those do."""

    def __init__(self, start: Expression, steps: list[Step], probe: list[Step]) -> None:
        Expression.__init__(self, codes.NODES, [start])
        self._start = start
        self._steps = steps
        self._probe = probe
        for step in steps + probe:
            for predicate in step.conditions + step.positional:
                self.height = max(self.height, predicate.height + 2)

    def may_select_elements(self) -> bool:
        last = self._steps[len(self._steps) - 1]
        return last.axis not in (codes.ATTRIBUTE, codes.NAMESPACE) and last.test.kind <= codes.NAMED

    def push(self, context: Context, item: int) -> None:
        self._follow(context, item, False)

    def boolean(self, context: Context, item: int) -> bool:
        start = context.stack.size
        self._follow(context, item, True)
        is_found = context.stack.size > start
        context.stack.size = start
        return is_found

    def _follow(self, context: Context, item: int, needs_one: bool) -> None:
        start = context.stack.size
        self._start.push(context, item)
        steps = self._probe if needs_one else self._steps
        for at in range(len(steps)):
            if context.stack.size == start:
                break
            step = steps[at]
            step.apply(context, start, needs_one and at == len(steps) - 1)


class OwnAttribute(Expression):
    """`@name`. Most predicates have such a path, so it is read without a step."""

    def __init__(self, test: NodeTest) -> None:
        Expression.__init__(self, codes.NODES, (), codes.READS_ITEM)
        self._test = test

    def may_select_elements(self) -> bool:
        return False

    def boolean(self, context: Context, item: int) -> bool:
        if data_model.part_of(item):
            return False
        return self._test.find_attribute(context.tree, data_model.node_of(item))

    def push(self, context: Context, item: int) -> None:
        if self.boolean(context, item):
            context.stack.push(context.tree.scanned_attribute(data_model.node_of(item)))

    def string(self, context: Context, item: int) -> str:
        if self.boolean(context, item):
            return context.tree.scanned_value(data_model.node_of(item))
        return ""


class Filtered(Expression):
    """Predicates on a whole node-set, as in `(//a)[1]`."""

    def __init__(self, nodes: Expression, predicates: list[Expression]) -> None:
        Expression.__init__(self, codes.NODES, [nodes, *predicates])
        self.reads = nodes.reads  # The predicates have a context of their own.
        self._nodes = nodes
        self._predicates = predicates

    def may_select_elements(self) -> bool:
        return self._nodes.may_select_elements()

    def push(self, context: Context, item: int) -> None:
        start = context.stack.size
        self._nodes.push(context, item)
        axes.keep_passing(context, start, self._predicates)

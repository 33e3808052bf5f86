"""Building steps and paths in the form that is quickest to evaluate."""

from streamx.core.xpath import codes
from streamx.core.xpath.axes import Step
from streamx.core.xpath.expressions import ContextItem, Expression, Invariant, NumberLiteral
from streamx.core.xpath.functions import Call
from streamx.core.xpath.node_tests import NodeTest
from streamx.core.xpath.operators import Comparison
from streamx.core.xpath.paths import OwnAttribute, Path


def step(axis: int, test: NodeTest, predicates: list[Expression]) -> Step:
    for at, predicate in enumerate(predicates):
        if predicate.kind == codes.NUMBER or predicate.reads & codes.READS_POSITION:
            return Step(axis, test, predicates[:at], predicates[at:], _last_position(predicate))
    return Step(axis, test, predicates, [], codes.NO_LIMIT)


def _last_position(predicate: Expression) -> int:
    """Return a position after which the predicate keeps no node."""
    if (
        isinstance(predicate, Comparison)
        and predicate.operator in (codes.EQUAL, codes.LESS, codes.LESS_OR_EQUAL)
        and isinstance(predicate.left, Call)
        and predicate.left.function == codes.POSITION
    ):
        predicate = predicate.right
    if isinstance(predicate, NumberLiteral) and 0 <= predicate.value < codes.NO_LIMIT:
        return int(predicate.value)
    return codes.NO_LIMIT


def path(start: Expression, written: list[Step]) -> Expression:
    steps: list[Step] = []
    for each in written:
        if each.axis == codes.CHILD and steps and _is_bare(steps[-1], codes.DESCENDANT_OR_SELF):
            steps[-1:] = _at_any_depth(each)
        elif not _is_bare(each, codes.SELF):
            steps.append(each)
    if not steps:
        return start
    first = steps[0]
    is_attribute = first.axis == codes.ATTRIBUTE and first.test.is_plain_name
    is_alone = len(steps) == 1 and not first.conditions and not first.positional
    if is_attribute and is_alone and isinstance(start, ContextItem):
        return OwnAttribute(first.test)
    return Path(start, steps, _probe(steps))


def _probe(steps: list[Step]) -> list[Step]:
    """Turn `a/b` into `a[b]`, which can stop at the first `a` that leads somewhere."""
    first, *rest = steps
    # Each step that is turned into a predicate adds to the depth of recursion.
    if not 0 < len(rest) <= 3 or first.positional or first.axis == codes.PARENTS_OF_DESCENDANTS:
        return steps
    return [step(first.axis, first.test, [*first.conditions, path(ContextItem(), rest)])]


def _is_bare(each: Step, axis: int) -> bool:
    """Whether the step is `axis::node()`, with no predicate."""
    is_any = each.axis == axis and each.test.kind == codes.ANY_NODE
    return is_any and not each.conditions and not each.positional


def _at_any_depth(child: Step) -> list[Step]:
    """Return the steps for `//child`, without the set of all nodes that `//` stands for."""
    if child.positional:  # Positions count among the children of each parent.
        return [step(codes.PARENTS_OF_DESCENDANTS, child.test, []), child]
    return [step(codes.DESCENDANT, child.test, child.conditions)]


def in_predicate(expression: Expression) -> Expression:
    is_invariant = expression.reads == codes.READS_TREE and not isinstance(expression, Invariant)
    return Invariant(expression) if is_invariant else expression

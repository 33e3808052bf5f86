"""One step of a path: an axis, a node test and predicates.

The work stays near linear in three ways. Where positions do not matter, the walks from a set of
nodes visit no node twice. A walk stops once it has as many nodes as a predicate like `[1]` can use.
And such short-cut walks remember their long gaps, which the walks from other nodes then jump.
"""

from streamx.core.base import memory
from streamx.core.xpath import codes, data_model
from streamx.core.xpath.expressions import Context, Expression
from streamx.core.xpath.node_tests import NodeTest

_SHORT_GAP = 16  # Walking this many nodes again costs less than remembering them.


def keep_passing(context: Context, start: int, predicates: list[Expression]) -> None:
    """Filter the top set of the stack, whose order gives the positions."""
    stack = context.stack
    outer_position = context.position
    outer_size = context.size
    for predicate in predicates:
        kept = start
        context.size = stack.size - start
        for at in range(start, stack.size):
            context.position = at - start + 1
            item = stack.items[at]
            if predicate.kind == codes.NUMBER:
                passes = predicate.number(context, item) == at - start + 1
            else:
                passes = predicate.boolean(context, item)
            if passes:
                stack.items[kept] = item
                kept += 1
        stack.size = kept
    context.position = outer_position
    context.size = outer_size


def _is_checkpoint(node: int) -> bool:
    """Pick about one node in 32, by a hash, so that no regular layout of a page avoids them all."""
    return (node * 40503) & 0xF800 == 0


class Step:
    """`conditions` are the leading predicates that ignore positions, and `positional` the rest.

    Those can keep only nodes among the first `limit`.
    """

    def __init__(
        self,
        axis: int,
        test: NodeTest,
        conditions: list[Expression],
        positional: list[Expression],
        limit: int,
    ) -> None:
        self.axis = axis
        self.test = test
        self.conditions = conditions
        self.positional = positional
        self._limit = limit

    def apply(self, context: Context, start: int, needs_one: bool) -> None:
        """Replace the top set by where the step leads. With `needs_one`, a part of that will do."""
        end = context.stack.size
        if end - start == 1:
            limit = 1 if needs_one and not self.positional else self._limit
            self._push_from(context, context.stack.items[start], limit, None)
        elif self.positional or self.axis <= codes.PARENT:
            for at in range(start, end):
                self._push_from(context, context.stack.items[at], self._limit, None)
        elif self.axis <= codes.PARENTS_OF_DESCENDANTS:
            self._push_from_outermost(context, start, end)
        elif self.axis == codes.FOLLOWING:
            self._push_from(context, self._first_to_end(context, start), codes.NO_LIMIT, None)
        elif self.axis == codes.PRECEDING:
            self._push_from(context, context.stack.items[end - 1], codes.NO_LIMIT, None)
        else:
            visited: set[int] = set()
            for at in range(start, end):
                self._push_from(context, context.stack.items[at], codes.NO_LIMIT, visited)
        if self._may_be_unordered(context, start, end):
            context.stack.sort(end)
        context.stack.drop(start, end)

    def _may_be_unordered(self, context: Context, start: int, end: int) -> bool:
        if self.axis == codes.PARENTS_OF_DESCENDANTS:
            return True
        if end - start == 1 or self.axis <= codes.NAMESPACE:
            return False
        if self.positional:
            return True
        if self.axis in (codes.DESCENDANT, codes.DESCENDANT_OR_SELF):
            for at in range(start, end):
                item = context.stack.items[at]
                if not item or data_model.part_of(item):
                    return True
            return False
        return self.axis not in (codes.FOLLOWING, codes.PRECEDING)

    def _first_to_end(self, context: Context, start: int) -> int:
        """Return the item of the top set whose following nodes include those of all the others."""
        stack = context.stack
        if not stack.items[start]:
            start += 1
        item = stack.items[start]
        for at in range(start + 1, stack.size):
            node = data_model.node_of(stack.items[at])
            if data_model.part_of(item) or not stack.is_inside(node, data_model.node_of(item)):
                break
            item = stack.items[at]
        return item

    def _push_from(self, context: Context, item: int, limit: int, visited: set[int] | None) -> None:
        """Push the step's nodes from one item, in document order."""
        memory.check_signals()
        start = context.stack.size
        node = data_model.node_of(item)
        axis = self.axis
        full = start + limit  # The size of the stack at which a walk stops.
        if axis in (codes.SELF, codes.DESCENDANT_OR_SELF, codes.ANCESTOR_OR_SELF):
            self._push_self(context, item)
        if axis == codes.SELF:
            pass
        elif axis == codes.PARENT or axis >= codes.FOLLOWING_SIBLING:
            if node:
                self._push_outside(context, item, full, visited)
        elif data_model.part_of(item):
            pass
        elif axis <= codes.NAMESPACE:
            if axis == codes.ATTRIBUTE:
                self.test.push_attributes(context.tree, context.stack, node)
            else:
                self.test.push_namespaces(context.tree, context.stack, node)
            if self.conditions:
                keep_passing(context, start, self.conditions)
        elif axis == codes.CHILD:
            self._push_children(context, node, full)
        elif limit == 1 and node and context.stack.size == start:
            node = self._first_descendant(context, node)
            if node:
                context.stack.push(data_model.item_of(node))
        else:
            self._push_descendants(context, node, full, 0, 0)
        if self.positional and context.stack.size > start:
            keep_passing(context, start, self.positional)
        if axis >= codes.ANCESTOR:
            context.stack.reverse(start)

    def _accepts(self, context: Context, node: int) -> bool:
        return self.test.passes(context.tree, node) and self._meets_conditions(
            context, data_model.item_of(node)
        )

    def _meets_conditions(self, context: Context, item: int) -> bool:
        for condition in self.conditions:  # noqa: SIM110
            if not condition.boolean(context, item):
                return False
        return True

    def _push_self(self, context: Context, item: int) -> None:
        if data_model.part_of(item):
            passes = self.test.kind == codes.ANY_NODE
        else:
            passes = self.test.passes(context.tree, data_model.node_of(item))
        if passes and self._meets_conditions(context, item):
            context.stack.push(item)

    def _push_children(self, context: Context, parent: int, full: int) -> None:
        node = context.tree.first_child(parent) if parent else context.tree.top
        may_jump = parent != 0 and full < codes.NO_LIMIT
        while node and context.stack.size < full:
            if may_jump:
                node = self._first_accepted(context, node)
            if node and (may_jump or self._accepts(context, node)):
                context.stack.push(data_model.item_of(node))
            node = context.tree.arena.nodes[node].next if parent else 0

    def _push_from_outermost(self, context: Context, at: int, end: int) -> None:
        while at < end:
            item = context.stack.items[at]
            at += 1
            if self.axis == codes.DESCENDANT_OR_SELF:
                self._push_self(context, item)
            if not data_model.part_of(item):
                full = context.stack.size + codes.NO_LIMIT
                at = self._push_descendants(context, data_model.node_of(item), full, at, end)

    def _push_descendants(self, context: Context, root: int, full: int, at: int, end: int) -> int:
        """Return the first place on the stack, from `at` to `end`, whose item is not in `root`."""
        tree = context.tree
        arena = tree.arena
        stack = context.stack
        node = tree.first_child(root) if root else tree.top
        top = root or tree.top
        start = stack.size
        while node and stack.size < full:
            if not node & 0xFFF:
                memory.check_signals()
            if self._accepts(context, node):
                if self.axis != codes.PARENTS_OF_DESCENDANTS:
                    stack.push(data_model.item_of(node))
                else:
                    parent = data_model.item_of(0 if node == top else arena.nodes[node].parent)
                    if stack.size == start or stack.items[stack.size - 1] != parent:
                        stack.push(parent)
            while at < end and data_model.node_of(stack.items[at]) == node:
                if data_model.part_of(stack.items[at]) and self.axis == codes.DESCENDANT_OR_SELF:
                    self._push_self(context, stack.items[at])
                at += 1
            node = arena.following(node, top)
        return at

    def _first_descendant(self, context: Context, root: int) -> int:
        arena = context.tree.arena
        node = context.tree.first_child(root)
        # Once searches have covered the tree a few times, each one answers for what it enters too.
        firsts = context.memo_of(self) if context.searched >> 2 > arena.count else None
        if firsts is not None and root in firsts:
            return int(firsts[root])
        while node and not self._accepts(context, node):
            if firsts is not None and arena.nodes[node].first:
                firsts[node] = 0
            node = arena.following(node, root)
            context.searched += 1
        above = node
        while firsts is not None and above and above != root:
            above = arena.nodes[above].parent
            firsts[above] = node
        return node

    def _push_outside(
        self, context: Context, item: int, full: int, visited: set[int] | None
    ) -> None:
        """Walk an axis that leaves the item. It ends at a node that is in `visited`."""
        tree = context.tree
        stack = context.stack
        above = data_model.node_of(item)
        may_jump = full < codes.NO_LIMIT
        node = self._start(context, item) if stack.size < full else 0
        while node:
            if visited is not None:
                if node in visited:
                    break
                visited.add(node)
            if may_jump:
                node = self._first_accepted(context, node)
            if node and (may_jump or self._accepts(context, node)):
                found = data_model.item_of(node)
                if self.axis == codes.PRECEDING:  # Its walk meets the ancestors too.
                    while stack.precedes(found, data_model.item_of(above)):
                        above = tree.arena.nodes[above].parent
                if self.axis != codes.PRECEDING or node != above:
                    stack.push(found)
            node = self._advance(context, node) if node and stack.size < full else 0

    def _first_accepted(self, context: Context, node: int) -> int:
        """Return the first match on the axis from `node` on, and note it at the checkpoints."""
        passed = None
        steps = 0
        while node and not self._accepts(context, node):
            steps += 1
            if steps > _SHORT_GAP and _is_checkpoint(node):
                known = context.memo_of(self).get(node)
                if known is not None:
                    node = known
                    break
                if passed is None:
                    passed = []
                passed.append(node)
            node = self._advance(context, node)
        if passed is not None:
            context.memo_of(self).update(dict.fromkeys(passed, node))
        return node

    def _start(self, context: Context, item: int) -> int:
        node = data_model.node_of(item)
        is_record = data_model.part_of(item) == 0
        if self.axis == codes.FOLLOWING:
            return context.tree.after(node) if is_record else self._advance(context, node)
        if self.axis in (codes.PARENT, codes.ANCESTOR, codes.ANCESTOR_OR_SELF):
            return context.tree.parent(node) if is_record else node
        return self._advance(context, node) if is_record or self.axis == codes.PRECEDING else 0

    def _advance(self, context: Context, node: int) -> int:
        if self.axis == codes.CHILD:
            return context.tree.arena.nodes[node].next
        if self.axis == codes.FOLLOWING_SIBLING:
            return context.tree.next_sibling(node)
        if self.axis == codes.PRECEDING_SIBLING:
            return context.tree.previous_sibling(node)
        if self.axis == codes.FOLLOWING:
            return context.tree.first_child(node) or context.tree.after(node)
        if self.axis == codes.PRECEDING:
            return context.tree.before(node)
        return 0 if self.axis == codes.PARENT else context.tree.parent(node)
